"""Each player's share of the pot, for any hands and ranges in any game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .cards import Cards
from .combos import combo_names
from .errors import DealError
from .frozen import FrozenMap
from .jobs import Progress, Runner
from .limits import flag
from .seats import Player
from .shape import Category
from .solving import Solution, read_effort, solve
from .spots import read_spot
from .tally import Wanted

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True)
class HandEquity:
    """How one combo, or one starting hand, of a range does."""

    chance: float  # that the player holds it, after card removal
    win: float
    tie: float
    equity: float
    stderr: float


@dataclass(frozen=True, repr=False)
class PlayerEquity:
    """In a split game `win` and `tie` are about the high hand, and `high + low == equity`."""

    win: float
    tie: float
    equity: float
    stderr: float  # of the equity; 0 if exact
    high: float | None = None  # split games: the share of the pot won with the high hand
    low: float | None = None
    scoop: float | None = None  # the chance of taking the whole pot alone
    categories: Mapping[Category, float] | None = None
    combos: Mapping[str, HandEquity] | None = None

    def __repr__(self) -> str:
        names = ("win", "tie", "equity", "high", "low", "scoop")
        shown = [f"{n}={getattr(self, n):.4%}" for n in names if getattr(self, n) is not None]
        shown += [f"stderr={self.stderr:.4%}"] if self.stderr else []
        return f"PlayerEquity({', '.join(shown)})"


@dataclass(frozen=True)
class Equity:
    players: tuple[PlayerEquity, ...]
    game: str
    exact: bool
    samples: int | None  # None if exact
    seed: int | None


def equity(
    players: Iterable[Player],
    board: Cards = "",
    dead: Cards = "",
    game: str = "holdem",
    *,
    method: str = "auto",
    samples: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    categories: bool = False,
    combos: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | None" = None,
) -> Equity:
    """Win, tie and equity for 2 to 10 players: each a hand, part of one, a range or "random".

    `auto` is exact when that is quick, and otherwise samples down to `stderr` (0.0005 unless
    given). Giving `samples` asks for sampling. `categories` and `combos` add those breakdowns.
    """
    effort, runner = read_effort(method, samples, stderr, seed), Runner(threads, progress, executor)
    spot = read_spot(players, board, dead, game)
    wanted = Wanted(flag("categories", categories), combos=flag("combos", combos))
    if combos and spot.game.hole != 2:
        raise DealError(f"equity by combo is for two-card games, not {spot.game.name}")
    solution = solve(spot, wanted, effort, runner)
    results = tuple([_player(solution, seat) for seat in solution.tally.spot.order])
    return Equity(results, spot.game.name, solution.exact, solution.samples, solution.seed)


def _player(solution: Solution, seat: int) -> PlayerEquity:
    tally = solution.tally
    cell = tally.seat(seat)
    split = tally.spot.game.low is not None
    return PlayerEquity(
        cell.chance(cell.win),
        cell.chance(cell.tie),
        cell.equity,
        0.0 if solution.exact else cell.stderr,
        cell.chance(cell.high) if split else None,
        cell.chance(cell.low) if split else None,
        cell.chance(cell.scoop) if split else None,
        _categories(tally.categories(seat)) if tally.wanted.categories else None,
        _combos(solution, seat) if tally.wanted.combos else None,
    )


def _categories(weights: tuple[float, ...]) -> Mapping[Category, float]:
    total = sum(weights)
    shares = (weight / total if weight > 1e-14 * total else 0.0 for weight in weights)
    return FrozenMap(zip(Category, shares, strict=True))


def _combos(solution: Solution, seat: int) -> Mapping[str, HandEquity] | None:
    """Leaves out the combos that no legal deal (or no sample) gives the player."""
    tally, names, exact = solution.tally, combo_names(), solution.exact
    if tally.spot.seats[seat].missing:
        return None
    cells, total = tally.combos(seat), tally.seat(seat).weight
    weights = dict(tally.spot.seats[seat].holes())
    noise = tally.noise * max(cell.weight / weights[combo] for combo, cell in cells.items())
    found = {}
    for combo, cell in cells.items():
        if cell.weight > noise * weights[combo]:
            win, tie, error = (
                cell.chance(cell.win),
                cell.chance(cell.tie),
                0.0 if exact else cell.stderr,
            )
            found[names[combo]] = HandEquity(cell.weight / total, win, tie, cell.equity, error)
    return FrozenMap(found)
