"""What each possible next card does to the first player's equity."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import sub
from typing import TYPE_CHECKING, Literal

from . import _core, tables
from .cards import BITS, DECK, Card, Cards
from .errors import DealError
from .frozen import FrozenMap
from .games import count_cards, find_game
from .jobs import Progress, Runner
from .seats import Player
from .shape import Category
from .solving import read_effort, solve
from .spots import Spot, read_spot
from .tally import Wanted

if TYPE_CHECKING:
    from concurrent.futures import Executor

Standing = Literal["ahead", "tied", "behind"]
CardsByCategory = Mapping[Category, tuple[Card, ...]]

_CATEGORIES = tuple(Category)


@dataclass(frozen=True)
class Outs:
    """`standing`, `outs` and `ties` need every hand known, and go by the high hand."""

    equity: float  # now
    stderr: float
    equities: Mapping[Card, float]  # after each card that can come
    stderrs: Mapping[Card, float]
    chances: Mapping[Card, float]  # that each comes next, given what the ranges block
    standing: Standing | None
    outs: CardsByCategory | None  # the cards that put the player ahead, by the hand they make
    ties: CardsByCategory | None  # those that only bring the player level
    game: str
    exact: bool
    samples: int | None
    seed: int | None


def outs(
    players: Iterable[Player],
    board: Cards,
    dead: Cards = "",
    game: str = "holdem",
    *,
    method: str = "auto",
    samples: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | None" = None,
) -> Outs:
    """On the flop or the turn: the first player's equity after each next card, and the outs."""
    effort, runner = read_effort(method, samples, stderr, seed), Runner(threads, progress, executor)
    if not find_game(game).board:
        raise DealError(f"outs are board cards, and {find_game(game).name} has no board")
    spot = read_spot(players, board, dead, game)
    if spot.to_come not in (1, 2):
        found = count_cards(spot.board.bit_count())
        raise DealError(f"outs need a flop or a turn (3 or 4 cards), but the board has {found}")
    solution = solve(spot, Wanted(next_cards=True), effort, runner)
    tally, exact = solution.tally, solution.exact
    now, (cards, weights, equities) = tally.seat(tally.spot.order[0]), tally.next_cards()
    errors = dict.fromkeys(cards, 0.0) if exact else {c: tally.next_card_stderr(c) for c in cards}
    total = sum(weights)
    standing, ahead, level = _list_outs(spot)
    return Outs(
        now.equity,
        0.0 if exact else now.stderr,
        FrozenMap(zip(cards, equities, strict=True)),
        FrozenMap(errors),
        FrozenMap(zip(cards, [weight / total for weight in weights], strict=True)),
        standing,
        ahead,
        level,
        spot.game.name,
        solution.exact,
        solution.samples,
        solution.seed,
    )


def _list_outs(
    spot: Spot,
) -> tuple[Standing, CardsByCategory, CardsByCategory] | tuple[None, None, None]:
    if any(seat.count or seat.missing for seat in spot.seats):
        return None, None, None
    name, two_play = spot.game.high.name, spot.game.two_play
    table, category = tables.table(name), tables.fields(name)["category"]
    cards = [card for card in DECK if BITS[card] & spot.deck]
    boards = [spot.board, *[spot.board | BITS[card] for card in cards]]
    strength = _core.strength
    hero, *others = (
        [strength(table, two_play, hole, board) for board in boards]
        for hole in [spot.seats[seat].known for seat in spot.order]
    )
    now, *leads = map(sub, hero, map(max, *others) if len(others) > 1 else others[0])
    found: dict[bool, dict[Category, tuple[Card, ...]]]
    found = {True: defaultdict(tuple), False: defaultdict(tuple)}
    for card, own, lead in zip(cards[::-1], hero[:0:-1], leads[::-1], strict=True):
        if lead > 0 >= now or lead == 0 > now:
            found[lead > 0][_CATEGORIES[category[own]]] += (card,)
    best_first = spot.game.high.order[::-1]
    ahead, level = (FrozenMap({c: f[c] for c in best_first if c in f}) for f in found.values())
    return "ahead" if now > 0 else "behind" if now else "tied", ahead, level
