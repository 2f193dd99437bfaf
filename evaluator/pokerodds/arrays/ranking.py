"""Strengths for many hands at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.errors import PokerError
from pokerodds.base.jobs import Runner
from pokerodds.core.ranking import rank_rows
from pokerodds.rules.card_rows import Rows
from pokerodds.rules.games import find_game
from pokerodds.tables.rankings import load_table

_SLICE = 1 << 20  # rows for a thread: a few milliseconds, below which threads do not pay


def evaluate_many(
    cards: Any,
    boards: Any = None,
    *,
    game: str = "holdem",
    low: bool = False,
    threads: int | None = None,
    out: NDArray[np.uint16] | None = None,
) -> NDArray[np.uint16]:
    """The strength of each row of an integer array or data frame.

    A row is five to seven cards, or a hole with its board in `boards`. In Omaha the board can
    also follow the hole in the row. With `low`, the strengths are those of a split game's low
    half, and 0 where no low qualifies.
    """
    rules, rows, runner = find_game(game), Rows(cards, boards), Runner(threads)
    table = load_table(rules.ranking(low).name)
    # An Omaha row that is longer than a hole goes on with its board.
    held = min(rows.hole, rules.hole) if rules.two_play and boards is None else rows.hole
    if rows.count or rows.width:
        rules.check_showdown(held, rows.width - held, "each hand")
    strengths = _output(out, rows.count)
    hole = held if rules.two_play else 0
    size = _SLICE // 16 if rules.two_play else _SLICE

    def rank(first: int) -> None:
        last, step = min(first + size, rows.count), rows.at_once
        for start in range(first, last, step):
            chunk = rows.chunk(start, min(start + step, last))
            target = strengths[start : start + len(chunk)]
            in_place = target.flags.c_contiguous and target.flags.aligned
            buffer = target if in_place else np.empty_like(target)
            done = rank_rows(table, chunk, buffer, two_of=hole)
            if done < len(chunk):
                rows.fail(start + done, rules)
            if not in_place:
                target[:] = buffer

    runner.do(rank, range(0, rows.count, size))
    return strengths


def _output(out: NDArray[np.uint16] | None, rows: int) -> NDArray[np.uint16]:
    """The caller's `out`, checked, or else a new array."""
    if out is None:
        return np.empty(rows, np.uint16)
    if not isinstance(out, np.ndarray) or out.shape != (rows,) or out.dtype != np.uint16:
        raise PokerError(f"out must be a uint16 array of shape ({rows},)")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
    return out
