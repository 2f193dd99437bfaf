"""Strengths and odds for many hands at once."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, counting, tables
from .card_arrays import Rows
from .errors import DealError, PokerError
from .games import HOLDEM, count_cards, find_game
from .jobs import SLICE_SECONDS, Progress, Runner
from .limits import MAX_OPPONENTS, whole_number

_SIMD = not os.environ.get("POKERODDS_PORTABLE")
_CHUNK = 1 << 14  # rows converted at a time, which stay in L2 cache even at eight bytes a card
_SLICE = 1 << 20  # rows for a thread: a few milliseconds, below which threads do not pay
_ODDS_MEMORIES = 2048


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

    A row is five to seven cards, or a hole with its board in `boards`. With `low`, the strengths
    are those of a split game's low half, and 0 where no low qualifies.
    """
    rules, rows, runner = find_game(game), Rows(cards, boards), Runner(threads)
    table = tables.table(rules.ranking(low).name)
    if rows.count or rows.width:
        rules.check_showdown(rows.hole, rows.board, "each hand")
    strengths = _output(out, rows.count)
    hole = rows.hole if rules.two_play else 0
    size = _SLICE // 16 if rules.two_play else _SLICE

    def rank(first: int) -> None:
        last, step = min(first + size, rows.count), size if rows.is_direct else _CHUNK
        for start in range(first, last, step):
            chunk = rows.chunk(start, min(start + step, last))
            part = strengths[start : start + len(chunk)]
            found = part if part.flags.c_contiguous and part.flags.aligned else np.empty_like(part)
            done = _core.rank_rows(table, chunk, rows.width, hole, _SIMD, found)
            if done < len(chunk):
                rows.fail(start + done, rules)
            if found is not part:
                part[:] = found

    for _ in runner.map(rank, ((first,) for first in range(0, rows.count, size))):
        pass
    return strengths


def odds_many(
    holes: Any,
    boards: Any = None,
    opponents: int = 1,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """Exact hold'em win, tie and equity for each row, as an (N, 3) array."""
    rows, runner = Rows(holes, boards), Runner(threads, progress)
    opponents = whole_number("opponents", opponents, 1, MAX_OPPONENTS, DealError)
    if rows.hole != 2 and (rows.count or rows.hole):
        raise DealError(f"each hand has {count_cards(rows.hole)}, but hold'em deals 2")
    HOLDEM.check_board(rows.board)
    for start in range(0, rows.count, _CHUNK):
        rows.check(start, rows.chunk(start, start + _CHUNK), HOLDEM)
    chances = np.empty((rows.count, 3))
    if rows.board < 3:
        _odds_one_by_one(rows, opponents, chances, runner)
        return chances
    table = tables.table(HOLDEM.high.name)
    size = max(1, int(SLICE_SECONDS / counting.seconds(rows.board, opponents)))

    def count(start: int) -> None:
        chunk, part = rows.chunk(start, start + size), chances[start : start + size]
        _core.odds_rows(table, _core.counter(_ODDS_MEMORIES), chunk, rows.width, opponents, part)

    starts = range(0, rows.count, size)
    for _ in runner.each(count, ((start,) for start in starts), len(starts)):
        pass
    return chances


def _odds_one_by_one(
    rows: Rows, opponents: int, chances: NDArray[np.float64], runner: Runner
) -> None:
    """Before the flop a row is either in the table or a long job, and rows repeat."""
    from .chances import odds

    known: dict[tuple[int, ...], tuple[float, ...]] = {}
    for start in range(0, rows.count, _CHUNK):
        chunk = rows.chunk(start, start + _CHUNK)
        if not rows.board:  # only the ranks matter, and whether the suits match
            ranks = np.sort(chunk // 4, axis=1)
            chunk = 4 * ranks + np.outer(chunk[:, 0] % 4 != chunk[:, 1] % 4, [1, 0])
        codes = chunk @ 52 ** np.arange(rows.width)
        _, firsts, inverse = np.unique(codes, return_index=True, return_inverse=True)
        distinct = [tuple(row) for row in chunk[firsts].tolist()]
        for at, row in enumerate(distinct, 1):
            if row not in known:
                result = odds(row[:2], row[2:], opponents, threads=runner.threads)
                known[row] = float(result.win), float(result.tie), float(result.equity)
            runner.report(start + len(chunk) * at // len(distinct), rows.count)
        chances[start : start + _CHUNK] = np.array([known[row] for row in distinct])[inverse]


def _output(out: NDArray[np.uint16] | None, rows: int) -> NDArray[np.uint16]:
    if out is None:
        return np.empty(rows, np.uint16)
    if not isinstance(out, np.ndarray) or out.shape != (rows,) or out.dtype != np.uint16:
        raise PokerError(f"out must be a uint16 array of shape ({rows},)")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
    return out
