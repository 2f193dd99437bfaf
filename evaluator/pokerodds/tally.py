"""Reads the sums that the equity kernels return. `po_tally` in the core defines their layout."""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import sqrt
from struct import Struct
from typing import NamedTuple

from . import _core
from .cards import BITS, DECK, Card, CardSet
from .combos import swap_suits
from .spots import SUIT_PAIRS, Spot

CELL = Struct("9d")
CATEGORIES = Struct("10d")


class Wanted(NamedTuple):
    """The optional parts of a tally."""

    categories: bool = False
    next_cards: bool = False  # of the first player
    combos: bool = False

    def for_core(self, spot: Spot) -> tuple[bool, int, bool]:
        return self.categories, spot.order[0] if self.next_cards else -1, self.combos


class Cell(NamedTuple):
    """Sums over showdowns, each by its weight."""

    weight: float
    win: float = 0.0
    tie: float = 0.0
    high: float = 0.0
    low: float = 0.0
    scoop: float = 0.0
    xx: float = 0.0  # over independent draws with pot share x and weight y
    xy: float = 0.0
    yy: float = 0.0

    def chance(self, part: float) -> float:
        """A sum as a share of the weight, kept in 0..1 against rounding."""
        share = part / self.weight
        return 0.0 if share < 1e-15 else 1.0 if share > 1 - 1e-15 else share

    @property
    def equity(self) -> float:
        return self.chance(self.high + self.low)

    @property
    def stderr(self) -> float:
        """Of a sampled equity. It allows for one more draw going the other way, so that a small
        or one-sided sample does not look certain."""
        mean, squared_weight = self.equity, self.weight * self.weight
        spread = max(0.0, self.xx - 2 * mean * self.xy + mean * mean * self.yy) / squared_weight
        return min(0.5, sqrt(spread + (self.yy / squared_weight) ** 2))


class Tally(NamedTuple):
    spot: Spot
    wanted: Wanted
    data: bytes

    def seat(self, seat: int) -> Cell:
        return Cell._make(CELL.unpack_from(self.data, seat * CELL.size))

    def categories(self, seat: int) -> tuple[float, ...]:
        return CATEGORIES.unpack_from(self.data, (seat - len(self.spot.seats)) * CATEGORIES.size)

    def next_cards(self) -> dict[Card, Cell]:
        cells = self._cells(len(self.spot.seats), BITS)
        noise = 1e-12 * self.seat(0).weight  # on a card that every deal blocks
        return {
            card: cell
            for card, cell in zip(DECK, cells.values(), strict=True)
            if cell.weight > noise
        }

    def combos(self, seat: int) -> dict[CardSet, Cell]:
        seats = self.spot.seats
        if not seats[seat].count:
            return {seats[seat].known: self.seat(seat)}
        start = len(seats) + 52 * self.wanted.next_cards + sum(s.count for s in seats[:seat])
        return self._cells(start, [hole for hole, _ in seats[seat].holes()])

    def _cells(self, start: int, keys: Sequence[CardSet]) -> dict[CardSet, Cell]:
        rows = CELL.iter_unpack(memoryview(self.data)[start * CELL.size :][: len(keys) * CELL.size])
        cells = dict(zip(keys, map(Cell._make, rows), strict=True))
        return _share_among_twins(cells, self.spot.twins) if self.spot.twins else cells


def _share_among_twins(cells: dict[CardSet, Cell], twins: int) -> dict[CardSet, Cell]:
    """A kernel credits one deal for all its relabellings. This spreads the credit back."""
    swaps = [pair for bit, pair in enumerate(SUIT_PAIRS) if twins >> bit & 1]
    shared: dict[CardSet, Cell] = {}
    for key, cell in cells.items():
        if key in shared:
            continue
        alike = [key]
        for member in alike:
            alike.extend({swap_suits(member, *pair) for pair in swaps}.difference(alike))
        if len(alike) > 1:
            columns = zip(*map(cells.__getitem__, alike), strict=True)
            cell = Cell._make([total / len(alike) for total in map(sum, columns)])
        shared.update(dict.fromkeys(alike, cell))
    return cells | shared


def add_up(tallies: Iterable[bytes]) -> bytes:
    return reduce(_core.add_tallies, tallies)
