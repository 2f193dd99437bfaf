"""Each player's share of the pot, for any hands and ranges in any game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter, truediv
from typing import Any

from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.limits import flag
from pokerodds.base.public import public
from pokerodds.base.question import Question, question_field
from pokerodds.base.results import Plottable, Shown
from pokerodds.cards.card import Cards
from pokerodds.cards.combos import combo_names
from pokerodds.core.sums import as_share
from pokerodds.engine.planner import MethodName, read_effort, solve
from pokerodds.engine.pot_winners import pot_winners_of
from pokerodds.engine.spot import Wanted
from pokerodds.engine.tally import Tally
from pokerodds.rules.shape import Category

from .entrants import Player
from .hand_vs_range import Standing, hand_vs_range
from .lineup import read_lineup
from .outcomes import on_two_boards
from .values import ByCategory, ByHand


@public
@dataclass(frozen=True)
class HandEquity(Shown):
    """How one combo, or one starting hand, of a range does."""

    _view = "analysis.equity.EquityPartView"

    chance: float  # that the player holds it, after card removal
    win: float
    tie: float
    equity: float
    stderr: float


@public
@dataclass(frozen=True, repr=False)
class PlayerEquity(Shown):
    """One player's chances to win and to tie, and expected share of the pot.

    In a split game `win` and `tie` are about the high hand, and `high + low == equity`. On two
    boards they are the means over the two.
    """

    _view = "analysis.equity.EquityPartView"

    win: float
    tie: float
    equity: float
    stderr: float  # of the equity; 0 if exact
    high: float | None = None  # split games: the share of the pot won with the high hand
    low: float | None = None
    scoop: float | None = None  # the chance of taking the whole pot alone
    categories: Mapping[Any, float] | None = None  # by Category, or by its name
    combos: Mapping[str, HandEquity] | None = None
    boards: tuple[float, float] | None = None  # two boards: the share of each one's half
    shares: Mapping[float, float] | None = None  # the chance of each share of the pot

    def __repr__(self) -> str:
        names = ("win", "tie", "equity", "high", "low", "scoop")
        shown = [
            f"{name}={getattr(self, name):.4%}" for name in names if getattr(self, name) is not None
        ]
        shown += [f"stderr={self.stderr:.4%}"] if self.stderr else []
        return f"PlayerEquity({', '.join(shown)})"


@public
@dataclass(frozen=True)
class Equity(Plottable):
    """Every player's equity in one spot, and whether it is exact or sampled."""

    _view = "analysis.equity.EquityView"

    players: tuple[PlayerEquity, ...]
    game: str
    exact: bool
    samples: int | None  # None if exact
    seed: int | None
    question: Question = question_field()

    @cached_property
    def standing(self) -> Standing | None:
        """How a known hand compares with the one range that it faces; None in other spots.

        It can take longer than the equity, so it is worked out on first use.
        """
        return hand_vs_range(vars(self)["_lineup"]) if "_lineup" in vars(self) else None

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self) | {"standing": self.standing}
        return {name: value for name, value in state.items() if name != "_lineup"}


def equity(
    players: Iterable[Player],
    board: Cards = "",
    dead: Cards = "",
    game: str = "holdem",
    *,
    second_board: Cards | None = None,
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
    A `second_board` takes half the pot, and shares the cards that lead both boards.
    """
    effort, runner = read_effort(method, samples, stderr, seed), Runner(threads, progress, executor)
    wanted = Wanted(flag("categories", categories), combos=flag("combos", combos))
    lineup = read_lineup(players, board, dead, game, second_board)
    result = equity_of(solve(lineup.spot(wanted), effort, runner), lineup.question)
    vars(result)["_lineup"] = lineup
    return result


def equity_of(tally: Tally, question: Question) -> Equity:
    """The result that an engine's tally amounts to, with the players in the order given."""
    players = [_player_equity(tally, seat) for seat in tally.spot.order]
    if tally.spot.second_board is not None:
        results = on_two_boards(pot_winners_of(tally), len(players))
        players = [
            replace(player, scoop=shares.get(1.0, 0.0), boards=boards, shares=shares)
            for player, (boards, shares) in zip(players, results, strict=True)
        ]
    return Equity(
        players=tuple(players),
        game=question.game,
        exact=tally.exact,
        samples=tally.samples,
        seed=tally.seed,
        question=question,
    )


def _player_equity(tally: Tally, seat: int) -> PlayerEquity:
    cell, wanted = tally.sums.seat(seat), tally.spot.wanted
    high = low = scoop = None
    if tally.spot.game.low:
        high, low, scoop = map(cell.chance, (cell.high, cell.low, cell.scoop))
    categories = _category_shares(tally.sums.seat_categories(seat)) if wanted.categories else None
    return PlayerEquity(
        win=cell.chance(cell.win),
        tie=cell.chance(cell.tie),
        equity=cell.equity,
        stderr=tally.stderr(cell),
        high=high,
        low=low,
        scoop=scoop,
        categories=categories,
        combos=_combo_equities(tally, seat) if wanted.combos else None,
    )


def _category_shares(weights: tuple[float, ...]) -> Mapping[Category, float]:
    """Each category's share of the total weight. Rounding noise counts as 0."""
    total = sum(weights)
    shares = (weight / total if weight > 1e-14 * total else 0.0 for weight in weights)
    return ByCategory(zip(Category, shares, strict=True))


def _combo_equities(tally: Tally, seat: int) -> Mapping[str, HandEquity] | None:
    """The equity of each of a seat's combos, or None if the seat is dealt random cards.

    Combos that no legal deal (or no sample) gives the player are left out.
    """
    names, player = combo_names(), tally.spot.seats[seat]
    if player.missing:
        return None
    cells, total = tally.combos(seat), tally.sums.seat(seat).weight
    weights = player.holdings.weights or [1.0]
    noise = tally.noise * max(map(truediv, map(itemgetter(0), cells.values()), weights))
    by_combo = {}
    for (combo, cell), range_weight in zip(cells.items(), weights, strict=True):
        weight, win, tie, pots = cell[:4]
        if weight > noise * range_weight:
            chances = as_share(win / weight), as_share(tie / weight), as_share(pots / weight)
            by_combo[names[combo]] = HandEquity(weight / total, *chances, tally.stderr(cell))
    return ByHand(by_combo)
