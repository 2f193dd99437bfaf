"""Each player's share of the pot, for any hands and ranges in any game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import itemgetter, truediv
from typing import Any

from pokerodds.base.display import Plottable, Shown
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.limits import flag
from pokerodds.base.question import Question, question_field
from pokerodds.cards.card import Cards
from pokerodds.cards.combos import combo_names
from pokerodds.core.sums import as_share
from pokerodds.engine.planner import MethodName, read_effort, solve
from pokerodds.engine.spot import Wanted
from pokerodds.engine.tally import Tally
from pokerodds.rules.shape import Category

from .lineup import read_lineup
from .players import Player
from .values import ByCategory, ByHand


@dataclass(frozen=True)
class HandEquity(Shown):
    """How one combo, or one starting hand, of a range does."""

    chance: float  # that the player holds it, after card removal
    win: float
    tie: float
    equity: float
    stderr: float


@dataclass(frozen=True, repr=False)
class PlayerEquity(Shown):
    """In a split game `win` and `tie` are about the high hand, and `high + low == equity`."""

    win: float
    tie: float
    equity: float
    stderr: float  # of the equity; 0 if exact
    high: float | None = None  # split games: the share of the pot won with the high hand
    low: float | None = None
    scoop: float | None = None  # the chance of taking the whole pot alone
    categories: Mapping[Any, float] | None = None  # by Category, or by its name
    combos: Mapping[str, HandEquity] | None = None

    def __repr__(self) -> str:
        names = ("win", "tie", "equity", "high", "low", "scoop")
        shown = [f"{n}={getattr(self, n):.4%}" for n in names if getattr(self, n) is not None]
        shown += [f"stderr={self.stderr:.4%}"] if self.stderr else []
        return f"PlayerEquity({', '.join(shown)})"


@dataclass(frozen=True)
class Equity(Plottable):
    _view = "equity.EquityView"

    players: tuple[PlayerEquity, ...]
    game: str
    exact: bool
    samples: int | None  # None if exact
    seed: int | None
    question: Question = question_field()


def equity(
    players: Iterable[Player],
    board: Cards = "",
    dead: Cards = "",
    game: str = "holdem",
    *,
    method: MethodName = "auto",
    samples: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    categories: bool = False,
    combos: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> Equity:
    """Win, tie and equity for 2 to 10 players: each a hand, part of one, a range or "random".

    `auto` is exact when that is quick, and otherwise samples down to `stderr` (0.0005 unless
    given). Giving `samples` asks for sampling. `categories` and `combos` add those breakdowns.
    """
    effort, runner = read_effort(method, samples, stderr, seed), Runner(threads, progress, executor)
    wanted = Wanted(flag("categories", categories), combos=flag("combos", combos))
    lineup = read_lineup(players, board, dead, game)
    return equity_of(solve(lineup.spot(wanted), effort, runner), lineup.question)


def equity_of(tally: Tally, question: Question) -> Equity:
    players = tuple([_player(tally, seat) for seat in tally.spot.order])
    return Equity(players, question.game, tally.exact, tally.samples, tally.seed, question)


def _player(tally: Tally, seat: int) -> PlayerEquity:
    cell, wanted = tally.sums.seat(seat), tally.spot.wanted
    win, tie, high, low, scoop = cell.chance(cell.win), cell.chance(cell.tie), None, None, None
    if tally.spot.game.low:
        high, low, scoop = map(cell.chance, (cell.high, cell.low, cell.scoop))
    categories = _categories(tally.sums.seat_categories(seat)) if wanted.categories else None
    combos = _combos(tally, seat) if wanted.combos else None
    stderr = tally.stderr(cell)
    return PlayerEquity(win, tie, cell.equity, stderr, high, low, scoop, categories, combos)


def _categories(weights: tuple[float, ...]) -> Mapping[Category, float]:
    total = sum(weights)
    shares = (weight / total if weight > 1e-14 * total else 0.0 for weight in weights)
    return ByCategory(zip(Category, shares, strict=True))


def _combos(tally: Tally, seat: int) -> Mapping[str, HandEquity] | None:
    """Leaves out the combos that no legal deal (or no sample) gives the player."""
    names, own = combo_names(), tally.spot.seats[seat]
    if own.missing:
        return None
    cells, total = tally.combos(seat), tally.sums.seat(seat).weight
    weights = own.holdings.weights or [1.0]
    noise = tally.noise * max(map(truediv, map(itemgetter(0), cells.values()), weights))
    found = {}
    for (combo, cell), in_range in zip(cells.items(), weights, strict=True):
        weight, win, tie, pots = cell[:4]
        if weight > noise * in_range:
            chances = as_share(win / weight), as_share(tie / weight), as_share(pots / weight)
            found[names[combo]] = HandEquity(weight / total, *chances, tally.stderr(cell))
    return ByHand(found)
