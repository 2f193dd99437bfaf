"""Finds a key for each rank, and a perfect hash from sums of keys to table slots.

A key is two 16-bit numbers, a row and a column, that add up separately. A hand's slot is its
column plus the offset of its row. The search draws keys until no two hands of one size share both
row and column, then slides each row, fullest first, to the first place where it fits.
"""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, count

import numpy as np
from numpy.typing import NDArray

from pokerodds.core.ranking import ROWS, SLOTS

Ints = NDArray[np.int64]


@cache
def rank_multisets(size: int) -> Ints:
    """Every way to hold `size` cards, suits aside: one sorted row of ranks each."""
    ranks = np.array(list(combinations_with_replacement(range(13), size)), dtype=np.int64)
    five_of_a_kind = (ranks[:, 4:] == ranks[:, :-4]).any(axis=1)
    return np.compress(~five_of_a_kind, ranks, axis=0)


@dataclass(frozen=True)
class PerfectHash:
    rows: Ints  # by rank
    columns: Ints
    offsets: dict[int, Ints]  # by hand size, then row

    def slots(self, ranks: Ints) -> Ints:
        """The slot of each row of ranks."""
        size = ranks.shape[1]
        row, column = _cells(self.rows, self.columns, ranks)
        return (column + self.offsets[size][row]) % SLOTS[size]


@cache
def find_hash() -> PerfectHash:
    for attempt in count():
        # Drawn from SHAKE rather than a library's generator, so that they never change.
        drawn = hashlib.shake_128(f"pokerodds keys {attempt}".encode()).digest(52)
        rows, columns = np.frombuffer(drawn, "<u2").astype(np.int64).reshape(2, 13)
        cells = {size: _cells(rows, columns, rank_multisets(size)) for size in SLOTS}
        if all(_distinct(*cells[size], SLOTS[size]) for size in SLOTS):
            placed = {size: _place_rows(*cells[size], SLOTS[size]) for size in SLOTS}
            offsets = {size: found for size, found in placed.items() if found is not None}
            if len(offsets) == len(SLOTS):
                return PerfectHash(rows, columns, offsets)
    raise AssertionError("unreachable")


def _cells(rows: Ints, columns: Ints, ranks: Ints) -> tuple[Ints, Ints]:
    row = rows[ranks].sum(axis=1) % 65536 // (65536 // ROWS)
    return row, columns[ranks].sum(axis=1) % SLOTS[ranks.shape[1]]


def _distinct(row: Ints, column: Ints, slots: int) -> bool:
    return len(np.unique(row * slots + column)) == len(row)


def _place_rows(row: Ints, column: Ints, slots: int) -> Ints | None:
    members = defaultdict(list)
    for its_row, its_column in zip(row.tolist(), column.tolist(), strict=True):
        members[its_row].append(its_column)
    offsets = np.zeros(ROWS, dtype=np.int64)
    free = (1 << 2 * slots) - 1  # a bit for each slot, written twice so that shifts wrap around
    for its_row in sorted(members, key=lambda r: (-len(members[r]), r)):
        fits = (1 << slots) - 1
        for its_column in members[its_row]:
            fits &= free >> its_column
        if not fits:
            return None
        offsets[its_row] = offset = (fits & -fits).bit_length() - 1
        for its_column in members[its_row]:
            free ^= (1 << slots | 1) << (its_column + offset) % slots
    return offsets
