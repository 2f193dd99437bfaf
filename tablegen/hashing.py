"""Finds a key for each rank, and a perfect hash from sums of keys to table slots.

The method is row displacement. A key is two 16-bit numbers, a row and a column, that add up
separately. A hand's slot is its column plus the offset of its row. The search draws keys until no
two hands of one size share both row and column, then slides each row, fullest first, to the first
offset where it fits.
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
    """The first perfect hash in a fixed sequence of random keys."""
    for attempt in count():
        # Drawn from SHAKE rather than a library's generator, so that they never change.
        drawn = hashlib.shake_128(f"pokerodds keys {attempt}".encode()).digest(52)
        rows, columns = np.frombuffer(drawn, "<u2").astype(np.int64).reshape(2, 13)
        cells = {size: _cells(rows, columns, rank_multisets(size)) for size in SLOTS}
        if all(_distinct(*cells[size], SLOTS[size]) for size in SLOTS):
            placed = {size: _place_rows(*cells[size], SLOTS[size]) for size in SLOTS}
            offsets = {size: by_row for size, by_row in placed.items() if by_row is not None}
            if len(offsets) == len(SLOTS):
                return PerfectHash(rows, columns, offsets)
    raise AssertionError("unreachable")


def _cells(rows: Ints, columns: Ints, ranks: Ints) -> tuple[Ints, Ints]:
    """The row and the column of each hand of ranks."""
    row = rows[ranks].sum(axis=1) % 65536 // (65536 // ROWS)
    return row, columns[ranks].sum(axis=1) % SLOTS[ranks.shape[1]]


def _distinct(row: Ints, column: Ints, slots: int) -> bool:
    return len(np.unique(row * slots + column)) == len(row)


def _place_rows(hand_rows: Ints, hand_columns: Ints, slots: int) -> Ints | None:
    """An offset for each row such that no two hands share a slot, or None if a row fits nowhere."""
    members = defaultdict(list)
    for row, column in zip(hand_rows.tolist(), hand_columns.tolist(), strict=True):
        members[row].append(column)
    offsets = np.zeros(ROWS, dtype=np.int64)
    free = (1 << 2 * slots) - 1  # a bit for each slot, written twice so that shifts wrap around
    for row in sorted(members, key=lambda r: (-len(members[r]), r)):
        fits = (1 << slots) - 1
        for column in members[row]:
            fits &= free >> column
        if not fits:
            return None
        offsets[row] = offset = (fits & -fits).bit_length() - 1
        for column in members[row]:
            free ^= (1 << slots | 1) << (column + offset) % slots
    return offsets
