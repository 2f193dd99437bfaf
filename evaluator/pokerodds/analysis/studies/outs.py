"""What each possible next card does to the first player's equity."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pokerodds.base.errors import DealError
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.public import public
from pokerodds.base.question import Question, question_field
from pokerodds.base.results import Plottable
from pokerodds.cards.card import BITS, Card, Cards, cards_in
from pokerodds.core.ranking import strength
from pokerodds.engine.planner import MethodName, read_effort, solve
from pokerodds.engine.spot import Spot, Wanted
from pokerodds.engine.tally import Tally
from pokerodds.rules.games import count_cards, find_game
from pokerodds.rules.shape import Ranking
from pokerodds.tables.rankings import category_numbers, load_table

from ..entrants import Player
from ..lineup import read_lineup
from ..values import ByCard, ByCategory

Lead = Literal["ahead", "tied", "behind"]
CardsByCategory = Mapping[Any, tuple[Card, ...]]  # by Category, or by its name

_LEADS: tuple[Lead, ...] = ("tied", "ahead", "behind")  # by the sign of the lead


@public
@dataclass(frozen=True, repr=False)
class Outs(Plottable):
    """The first player's equity after each next card, and the cards that change the lead.

    `standing`, `outs`, `ties` and `threats` need every hand known, and go by the high hand.
    """

    _view = "studies.outs.OutsView"

    equity: float  # now
    stderr: float
    equities: Mapping[Any, float]  # after each card that can come
    stderrs: Mapping[Any, float]
    chances: Mapping[Any, float]  # that each comes next, given what the ranges block
    standing: Lead | None
    outs: CardsByCategory | None  # the cards that put the player ahead, by the hand they make
    ties: CardsByCategory | None  # those that only bring the player level
    game: str
    exact: bool
    samples: int | None
    seed: int | None
    # The cards that put a player who is ahead or level behind, by the hand that then leads.
    threats: CardsByCategory | None = field(default=None, compare=False)
    question: Question = question_field()

    def __repr__(self) -> str:
        count = sum(map(len, (self.outs or {}).values()))
        outs = f", {self.standing}, {count} outs" if self.standing else ""
        cards = f"{len(self.equities)} next cards"
        return f"<Outs: equity {self.equity:.4%}{outs}, {cards}, exact={self.exact}>"


def outs(
    players: Iterable[Player],
    board: Cards,
    dead: Cards = "",
    game: str = "holdem",
    *,
    method: MethodName = "auto",
    samples: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> Outs:
    """The first player's equity after each next card, and the outs, on a flop or a turn."""
    effort, runner = read_effort(method, samples, stderr, seed), Runner(threads, progress, executor)
    if not find_game(game).has_board:
        raise DealError(f"outs are board cards, and {find_game(game).name} has no board")
    lineup = read_lineup(players, board, dead, game)
    spot = lineup.spot(Wanted(next_cards=True))
    if spot.to_come not in (1, 2):
        card_count = count_cards(spot.board.bit_count())
        raise DealError(
            f"outs need a flop or a turn (3 or 4 cards), but the board has {card_count}"
        )
    return outs_of(solve(spot, effort, runner), spot, lineup.question)


def outs_of(tally: Tally, spot: Spot, question: Question) -> Outs:
    """The result that a tally by next card amounts to."""
    now, (cards, weights, equities) = tally.pot_share(0, 0), tally.next_cards()
    errors = [0.0 if tally.exact else tally.stderr(tally.sums.next_card(card)) for card in cards]
    total, changes = sum(weights), _find_lead_changes(spot)
    return Outs(
        equity=now.equity,
        stderr=tally.stderr(now),
        equities=ByCard(zip(cards, equities, strict=True)),
        stderrs=ByCard(zip(cards, errors, strict=True)),
        chances=ByCard(zip(cards, [weight / total for weight in weights], strict=True)),
        standing=changes and changes.lead,
        outs=changes and changes.cards["ahead"],
        ties=changes and changes.cards["tied"],
        threats=changes and changes.cards["behind"],
        game=spot.game.name,
        exact=tally.exact,
        samples=tally.samples,
        seed=tally.seed,
        question=question,
    )


class _LeadChanges(NamedTuple):
    lead: Lead  # of the first player, now
    cards: dict[Lead, CardsByCategory]  # that change it, by the best hand after them


def _find_lead_changes(spot: Spot) -> _LeadChanges | None:
    """Whether the first player is ahead, and the cards that change that.

    It is None unless every hand is known.
    """
    if any(seat.holdings or seat.missing for seat in spot.seats):
        return None
    ranking, two_play = spot.game.high, spot.game.two_play
    table, category = load_table(ranking.name), category_numbers(ranking.name)
    cards = cards_in(spot.deck)
    boards = [spot.board, *[spot.board | BITS[card] for card in cards]]

    def strengths(seat: int) -> list[int]:
        hole = spot.seats[seat].known
        return [strength(table, two_play, hole, board) for board in boards]

    hero_strengths, *others = map(strengths, spot.order)
    best_opposing = list(map(max, zip(*others, strict=True)))
    now, *afterwards = [
        _LEADS[(hero > villain) - (hero < villain)]
        for hero, villain in zip(hero_strengths, best_opposing, strict=True)
    ]
    changing_cards: dict[Lead, dict[int, list[Card]]] = {lead: {} for lead in _LEADS}
    for index, after in enumerate(afterwards, 1):
        if after != now and (after, now) != ("tied", "ahead"):
            best = max(hero_strengths[index], best_opposing[index])
            changing_cards[after].setdefault(category[best], []).append(cards[index - 1])
    by_lead = {lead: _best_first(changing_cards[lead], ranking) for lead in _LEADS}
    return _LeadChanges(now, by_lead)


def _best_first(cards: dict[int, list[Card]], ranking: Ranking) -> CardsByCategory:
    return ByCategory(
        (category, tuple(cards[category]))
        for category in reversed(ranking.order)
        if category in cards
    )
