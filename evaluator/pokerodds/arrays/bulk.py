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
from pokerodds.base.slices import SLICE_SECONDS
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
_ROW_SECONDS = 1e-7  # the cost of one row, besides that of sweeping its board


def whole_hands(game: Game, hands_and_boards: list[Bytes], dead: CardSet) -> Floats:
    """The chances of known hands against each other, as an (N, seats, 3) array.

    `hands_and_boards` has an array for each seat, and then one of boards. No row may repeat a card.
    """
    cells = np.zeros((len(hands_and_boards[0]), len(hands_and_boards) - 1, _CELL))
    equity_rows(core_rules(game), game.deck ^ dead, np.concatenate(hands_and_boards, axis=1), cells)
    return _chances(cells, 0)


def can_sweep_rows(game: Game, board: int) -> bool:
    """Whether `rows_against_range` serves this game, with so many board cards."""
    return game.has_board and game.hole <= 4 and board >= 3


def rows_against_range(
    game: Game, holes: Bytes, boards: Bytes, theirs: Holdings, dead: CardSet, runner: Runner
) -> Floats:
    """The chances of each row's hand against one range, as an (N, 3) array.

    No row may repeat a card. Isomorphic boards are swept once, for all their hands: a sweep visits
    each river's hands from weakest to strongest. A board's few Omaha hands are played one by one.
    """
    spot = Spot(game, 0, game.deck ^ dead, (Seat(0, holdings=theirs),))
    hands, board_sets = sets_of(holes), sets_of(boards)
    sort_suits(spot.isomorphic_suits(), board_sets, hands)
    order = np.argsort(board_sets) if game.has_combos else np.lexsort((hands, board_sets))
    hands, board_sets = hands[order], board_sets[order]
    runouts = comb(spot.deck.bit_count() - boards.shape[1], 5 - boards.shape[1])
    least_weight, chances = (
        LEAST_WEIGHT * runouts * np.sum(theirs.weights),
        np.empty((len(order), 3)),
    )
    first_spot = spot._replace(board=int(board_sets[0]))
    most_unswept = 0 if game.has_combos else costs.most_unswept_hands(first_spot, len(theirs))
    cuts = list(_cuts(first_spot, board_sets, most_unswept, runouts))
    slices = (
        (spot, board_sets[rows], hands[rows], most_unswept, part, parts)
        for rows, parts in cuts
        for part in range(parts)
    )
    results = iter(runner.each(_sweep, slices, sum(parts for _, parts in cuts)))
    for rows, parts in cuts:
        cells = sum((next(results) for _ in range(parts - 1)), next(results))
        chances[order[rows]] = _chances(cells, least_weight)
    next(results, None)  # which lets the runner finish
    return chances


def _cuts(spot: Spot, boards: Sets, most_unswept: int, runouts: int) -> Iterator[tuple[slice, int]]:
    """Runs of rows that split no board, each with how many parts to cut its work into.

    The `spot` has any one of the boards.
    """
    game, theirs = spot.game, len(spot.seats[0].holdings)
    firsts = np.flatnonzero(np.append(True, boards[1:] != boards[:-1]))
    sizes, kinds = np.unique(np.diff(firsts, append=len(boards)), return_inverse=True)
    each = [
        size * costs.against_range_seconds(spot, theirs)
        if size <= most_unswept
        else runouts * costs.river_seconds(game, size, theirs)
        for size in sizes.tolist()
    ]
    before = np.append(0, np.cumsum((np.array(each) + sizes * _ROW_SECONDS)[kinds]))
    _, starts = np.unique(before[:-1] // SLICE_SECONDS, return_index=True)
    firsts = np.append(firsts, len(boards))
    for start, end in pairwise([*starts.tolist(), len(kinds)]):
        seconds = float(before[end] - before[start])
        parts = 1 if game.has_combos else costs.parts_of_boards(spot, seconds / 2)
        yield slice(firsts[start], firsts[end]), parts


def _sweep(
    spot: Spot, boards: Sets, hands: Sets, most_unswept: int, part: int, parts: int
) -> Floats:
    cells = sweep_rows(spot.for_core(), boards, hands, most_unswept, part, parts)
    return np.frombuffer(cells).reshape(-1, _CELL)


def _chances(cells: Floats, least_weight: float) -> Floats:
    """Win, tie and equity from cells, or NaN where the deals weigh `least_weight` or less."""
    weight, win, tie, high, low = np.moveaxis(cells[..., :5], -1, 0)
    chances = np.stack([win, tie, high + low], axis=-1)
    chances /= np.where(weight > least_weight, weight, np.nan)[..., None]
    chances[chances < NEAR_AN_END], chances[chances > 1 - NEAR_AN_END] = 0, 1  # as `as_share`
    return chances
