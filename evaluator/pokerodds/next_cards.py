"""What each possible next card does to the first player's equity."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _core, tables
from .cards import BITS, DECK, Card, Cards, CardSet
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
    now, cells = solution.tally.seat(solution.tally.spot.order[0]), solution.tally.next_cards()
    total = sum([cell.weight for cell in cells.values()])
    errors = dict.fromkeys(cells, 0.0) if solution.exact else {c: cells[c].stderr for c in cells}
    standing, ahead, level = _list_outs(spot)
    return Outs(
        now.equity,
        0.0 if solution.exact else now.stderr,
        FrozenMap({card: cell.equity for card, cell in cells.items()}),
        FrozenMap(errors),
        FrozenMap({card: cell.weight / total for card, cell in cells.items()}),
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
    hero, *others = (spot.seats[seat].known for seat in spot.order)

    def lead(board: CardSet) -> tuple[int, int]:
        """The hero's strength, and by how much it leads."""
        own = _core.strength(table, two_play, hero, board)
        return own, own - max([_core.strength(table, two_play, hole, board) for hole in others])

    _, now = lead(spot.board)
    found: dict[bool, dict[Category, tuple[Card, ...]]]
    found = {True: defaultdict(tuple), False: defaultdict(tuple)}
    for card in reversed(DECK) if now <= 0 else ():
        if BITS[card] & spot.deck:
            own, after = lead(spot.board | BITS[card])
            if after > 0 or after == 0 > now:
                found[after > 0][_CATEGORIES[category[own]]] += (card,)
    best_first = spot.game.high.order[::-1]
    ahead, level = (FrozenMap({c: f[c] for c in best_first if c in f}) for f in found.values())
    return "ahead" if now > 0 else "behind" if now else "tied", ahead, level
