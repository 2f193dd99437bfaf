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

Standing = Literal["ahead", "tied", "behind"]
CardsByCategory = Mapping[Any, tuple[Card, ...]]  # by Category, or by its name

_STANDINGS: tuple[Standing, ...] = ("tied", "ahead", "behind")  # by the sign of the lead


@public
@dataclass(frozen=True, repr=False)
class Outs(Plottable):
    """`standing`, `outs`, `ties` and `threats` need every hand known, and go by the high hand."""

    _view = "studies.outs.OutsView"

    equity: float  # now
    stderr: float
    equities: Mapping[Any, float]  # after each card that can come
    stderrs: Mapping[Any, float]
    chances: Mapping[Any, float]  # that each comes next, given what the ranges block
    standing: Standing | None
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
    """On the flop or the turn: the first player's equity after each next card, and the outs."""
    effort, runner = read_effort(method, samples, stderr, seed), Runner(threads, progress, executor)
    if not find_game(game).has_board:
        raise DealError(f"outs are board cards, and {find_game(game).name} has no board")
    lineup = read_lineup(players, board, dead, game)
    spot = lineup.spot(Wanted(next_cards=True))
    if spot.to_come not in (1, 2):
        found = count_cards(spot.board.bit_count())
        raise DealError(f"outs need a flop or a turn (3 or 4 cards), but the board has {found}")
    return outs_of(solve(spot, effort, runner), spot, lineup.question)


def outs_of(tally: Tally, spot: Spot, question: Question) -> Outs:
    now, (cards, weights, equities) = tally.pot_share(0, 0), tally.next_cards()
    errors = [0.0 if tally.exact else tally.stderr(tally.sums.next_card(card)) for card in cards]
    total, swings = sum(weights), _find_swings(spot)
    return Outs(
        equity=now.equity,
        stderr=tally.stderr(now),
        equities=ByCard(zip(cards, equities, strict=True)),
        stderrs=ByCard(zip(cards, errors, strict=True)),
        chances=ByCard(zip(cards, [weight / total for weight in weights], strict=True)),
        standing=swings and swings.standing,
        outs=swings and swings.cards["ahead"],
        ties=swings and swings.cards["tied"],
        threats=swings and swings.cards["behind"],
        game=spot.game.name,
        exact=tally.exact,
        samples=tally.samples,
        seed=tally.seed,
        question=question,
    )


class _Swings(NamedTuple):
    standing: Standing  # of the first player, now
    cards: dict[Standing, CardsByCategory]  # that change it, by the best hand after them


def _find_swings(spot: Spot) -> _Swings | None:
    """None unless every hand is known."""
    if any(seat.holdings or seat.missing for seat in spot.seats):
        return None
    ranking, two_play = spot.game.high, spot.game.two_play
    table, category = load_table(ranking.name), category_numbers(ranking.name)
    cards = cards_in(spot.deck)
    boards = [spot.board, *[spot.board | BITS[card] for card in cards]]

    def strengths(seat: int) -> list[int]:
        hole = spot.seats[seat].known
        return [strength(table, two_play, hole, board) for board in boards]

    heroes, *others = map(strengths, spot.order)
    rivals = list(map(max, zip(*others, strict=True)))
    now, *afterwards = [
        _STANDINGS[(hero > rival) - (hero < rival)]
        for hero, rival in zip(heroes, rivals, strict=True)
    ]
    found: dict[Standing, dict[int, list[Card]]] = {standing: {} for standing in _STANDINGS}
    for at, after in enumerate(afterwards, 1):
        if after != now and (after, now) != ("tied", "ahead"):
            best = max(heroes[at], rivals[at])
            found[after].setdefault(category[best], []).append(cards[at - 1])
    return _Swings(now, {after: _best_first(found[after], ranking) for after in _STANDINGS})


def _best_first(cards: dict[int, list[Card]], ranking: Ranking) -> CardsByCategory:
    return ByCategory((one, tuple(cards[one])) for one in reversed(ranking.order) if one in cards)
