"""Odds against random opponents, for many hands at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerodds.analysis.odds import odds
from pokerodds.base.errors import DealError
from pokerodds.base.jobs import Progress, Runner
from pokerodds.base.limits import MAX_OPPONENTS, whole_number
from pokerodds.base.slices import SLICE_SECONDS
from pokerodds.core.deal_counts import new_scratch, odds_rows
from pokerodds.engine import costs
from pokerodds.rules.card_rows import CHUNK, Rows
from pokerodds.rules.games import HOLDEM, count_cards
from pokerodds.tables.rankings import load_table

_CACHED_GRAPHS = 2048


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
    for start in range(0, rows.count, CHUNK):
        rows.checked(start, start + CHUNK, HOLDEM)
    chances = np.empty((rows.count, 3))
    if rows.board < 3:
        _odds_one_by_one(rows, opponents, chances, runner)
        return chances
    table = load_table(HOLDEM.high.name)
    size = max(1, int(SLICE_SECONDS / costs.count_seconds(rows.board, opponents)))

    def count(start: int) -> None:
        chunk, out = rows.chunk(start, start + size), chances[start : start + size]
        odds_rows(table, new_scratch(_CACHED_GRAPHS), chunk, opponents, out)

    runner.do(count, range(0, rows.count, size))
    return chances


def _odds_one_by_one(
    rows: Rows, opponents: int, chances: NDArray[np.float64], runner: Runner
) -> None:
    """Fills `chances` by calling `odds` once for each distinct row.

    Before the flop a row is either in the table or a long job, and rows repeat.
    """
    cached: dict[tuple[int, ...], tuple[float, ...]] = {}
    for start in range(0, rows.count, CHUNK):
        chunk = rows.chunk(start, start + CHUNK)
        if not rows.board:  # only the ranks matter, and whether the suits match
            ranks = np.sort(chunk // 4, axis=1)
            chunk = 4 * ranks + np.outer(chunk[:, 0] % 4 != chunk[:, 1] % 4, [1, 0])
        codes = chunk @ 52 ** np.arange(rows.width)
        _, firsts, inverse = np.unique(codes, return_index=True, return_inverse=True)
        distinct = [tuple(row) for row in chunk[firsts].tolist()]
        for done, row in enumerate(distinct, 1):
            if row not in cached:
                result = odds(row[:2], row[2:], opponents, threads=runner.threads)
                cached[row] = float(result.win), float(result.tie), float(result.equity)
            runner.report(start + len(chunk) * done // len(distinct), rows.count)
        chances[start : start + CHUNK] = np.array([cached[row] for row in distinct])[inverse]
