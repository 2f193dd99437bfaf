"""Equity by starting hand, and the equity distribution of a range."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import sqrt

from pokerodds.base.jobs import OptionalExecutor, Progress
from pokerodds.base.public import public
from pokerodds.base.question import Question, question_field
from pokerodds.base.results import Plottable
from pokerodds.cards.card import Cards
from pokerodds.cards.combos import STARTING_HANDS, combo_names, combos_of
from pokerodds.engine.planner import MethodName

from ..entrants import Player
from ..equity import Equity, HandEquity, equity
from ..values import ByHand

BANDS = 10
SAMPLES_FOR_A_BAND = 2500  # of a hand whose band is estimated: a standard error of 1% at most


@public
@dataclass(frozen=True, repr=False)
class PlayerGrid(Plottable):
    """One player's equity by starting hand and by combo, and its distribution.

    A random opponent that was counted, not dealt, has no hands, combos or distribution.
    """

    _view = "studies.grid.PlayerGridView"

    equity: float
    stderr: float
    hands: Mapping[str, HandEquity] | None  # by starting hand, such as "AKs"
    combos: Mapping[str, HandEquity] | None
    distribution: tuple[float, ...] | None  # the share of the range at 0-10% equity, 10-20% ...
    seat: int = field(default=0, compare=False)  # among the question's players, from 0
    question: Question = question_field()

    def __repr__(self) -> str:
        return f"<PlayerGrid: equity {self.equity:.4%}, {len(self.hands or ())} starting hands>"


@public
@dataclass(frozen=True)
class Grid(Plottable):
    """Every player's equity by starting hand."""

    _view = "studies.grid.GridView"

    players: tuple[PlayerGrid, ...]
    game: str
    exact: bool
    samples: int | None
    seed: int | None
    question: Question = question_field()


def grid(
    players: Iterable[Player],
    board: Cards = "",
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
) -> Grid:
    """Each starting hand's equity against the other players, for every player's range."""
    result = equity(
        players, board, dead, game, method=method, samples=samples, stderr=stderr, seed=seed,
        combos=True, threads=threads, progress=progress, executor=executor,
    )  # fmt: skip
    return grid_of(result)


def grid_of(result: Equity) -> Grid:
    """The grid of an equity result that has each combo's equity."""
    grids = tuple(_player_grid(result, seat) for seat in range(len(result.players)))
    return Grid(grids, result.game, result.exact, result.samples, result.seed, result.question)


@cache
def _hand_names() -> dict[str, str]:
    """The starting hand of each combo, both by name: "AKs" for "AhKh"."""
    names = combo_names()
    return {names[combo]: str(hand) for hand in STARTING_HANDS for combo in combos_of(*hand)}


def _player_grid(result: Equity, seat: int) -> PlayerGrid:
    player, question = result.players[seat], result.question
    if player.combos is None:
        return PlayerGrid(player.equity, player.stderr, None, None, None, seat, question)
    by_hand, bands, hand_of = defaultdict(list), [0.0] * (BANDS + 1), _hand_names()
    for name, combo in player.combos.items():
        by_hand[hand_of[name]].append(combo)
        bands[int(combo.equity * BANDS + 1e-9)] += combo.chance
    bands[BANDS - 1] += bands.pop()  # an equity of 1
    hands = ByHand((hand, _pool_combos(combos)) for hand, combos in by_hand.items())
    return PlayerGrid(
        equity=player.equity,
        stderr=player.stderr,
        hands=hands,
        combos=player.combos,
        distribution=tuple(bands),
        seat=seat,
        question=question,
    )


def _pool_combos(combos: list[HandEquity]) -> HandEquity:
    """A starting hand's figures: the means of its combos', weighted by their chances."""
    chance = win = tie = pots = variance = 0.0
    for combo in combos:
        weight = combo.chance
        chance += weight
        win += weight * combo.win
        tie += weight * combo.tie
        pots += weight * combo.equity
        variance += (weight * combo.stderr) ** 2
    return HandEquity(chance, win / chance, tie / chance, pots / chance, sqrt(variance) / chance)
