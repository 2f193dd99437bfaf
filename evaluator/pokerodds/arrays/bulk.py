"""Exact showdowns for rows of valid cards: whole hands against each other, or against one range.

Each gives win, tie and equity in its last axis, and NaN for a row that it cannot settle.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.jobs import Runner
from pokerodds.base.slices import SLICE_SECONDS, slices_for
from pokerodds.cards.card import CardSet
from pokerodds.cards.holdings import Holdings
from pokerodds.cards.wide_spaces import sets_of
from pokerodds.core.bulk import equity_rows, sweep_rows
from pokerodds.core.kernels import sort_suits
from pokerodds.core.sums import NEAR_AN_END, Cell
from pokerodds.engine import costs
from pokerodds.engine.methods.sweep import LEAST_WEIGHT
from pokerodds.engine.spot import Seat, Spot, core_rules
from pokerodds.rules.card_rows import Bytes
from pokerodds.rules.games import Game

Floats: TypeAlias = NDArray[np.float64]
Sets: TypeAlias = NDArray[np.uint64]

_CELL = len(Cell._fields)
_ROW_SECONDS = 1e-7  # besides its board's


def whole_hands(game: Game, places: list[Bytes], dead: CardSet) -> Floats:
    """(N, seats, 3), for each seat's hands and then the boards. No row may clash."""
    cells = np.zeros((len(places[0]), len(places) - 1, _CELL))
    equity_rows(core_rules(game), game.deck ^ dead, np.concatenate(places, axis=1), cells)
    return _chances(cells, 0)


def sweeps_rows(game: Game, board: int) -> bool:
    return game.has_board and game.hole <= 4 and board >= 3


def against_range(
    game: Game, holes: Bytes, boards: Bytes, theirs: Holdings, dead: CardSet, runner: Runner
) -> Floats:
    """(N, 3). No row may clash. Boards that differ only by suits that make no difference are swept
    once, for all their hands."""
    spot = Spot(game, 0, game.deck ^ dead, (Seat(0, holdings=theirs),))
    hands, shown = sets_of(holes), sets_of(boards)
    sort_suits(spot.isomorphic_suits(), shown, hands)
    order = np.argsort(shown) if game.has_combos else np.lexsort((hands, shown))
    hands, shown = hands[order], shown[order]
    runouts = comb(spot.deck.bit_count() - boards.shape[1], 5 - boards.shape[1])
    least, found = LEAST_WEIGHT * runouts * np.sum(theirs.weights), np.empty((len(order), 3))
    cuts = list(_cuts(game, shown, len(theirs), runouts))
    slices = (
        (spot, shown[some], hands[some], part, parts)
        for some, parts in cuts
        for part in range(parts)
    )
    results = iter(runner.each(_sweep, slices, sum(parts for _, parts in cuts)))
    for some, parts in cuts:
        cells = sum((next(results) for _ in range(parts - 1)), next(results))
        found[order[some]] = _chances(cells, least)
    next(results, None)  # which lets the runner finish
    return found


def _cuts(game: Game, boards: Sets, theirs: int, runouts: int) -> Iterator[tuple[slice, int]]:
    """Runs of rows with whole boards, and into how many parts to cut each one's runouts."""
    firsts = np.flatnonzero(np.append(True, boards[1:] != boards[:-1]))
    sizes, kinds = np.unique(np.diff(firsts, append=len(boards)), return_inverse=True)
    each = [runouts * costs.river_seconds(game, size, theirs) for size in sizes.tolist()]
    before = np.append(0, np.cumsum((np.array(each) + sizes * _ROW_SECONDS)[kinds]))
    _, starts = np.unique(before[:-1] // SLICE_SECONDS, return_index=True)
    firsts = np.append(firsts, len(boards))
    for start, end in pairwise([*starts.tolist(), len(kinds)]):
        seconds = float(before[end] - before[start])
        parts = 1 if game.has_combos else slices_for(seconds / 2, runouts)
        yield slice(firsts[start], firsts[end]), parts


def _sweep(spot: Spot, boards: Sets, hands: Sets, part: int, parts: int) -> Floats:
    return np.frombuffer(sweep_rows(spot.for_core(), boards, hands, part, parts)).reshape(-1, _CELL)


def _chances(cells: Floats, least: float) -> Floats:
    """NaN where the deals weigh no more than `least`."""
    weight, win, tie, high, low = np.moveaxis(cells[..., :5], -1, 0)
    found = np.stack([win, tie, high + low], axis=-1)
    found /= np.where(weight > least, weight, np.nan)[..., None]
    found[found < NEAR_AN_END], found[found > 1 - NEAR_AN_END] = 0, 1  # as `as_share`
    return found
