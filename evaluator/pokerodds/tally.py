"""Reads the sums that the equity kernels return. `po_tally` in the core defines their layout."""

from collections.abc import Iterable
from functools import reduce
from math import sqrt
from struct import Struct
from typing import NamedTuple

from . import _core
from .cards import DECK, Card, CardSet
from .combos import swap_suits
from .spots import SUIT_PAIRS, Spot

CELL = Struct("9d")
CATEGORIES = Struct("10d")
_CARD_CELLS = Struct("d16xd40x" * 52)  # of each card's cell, just `weight` and `high`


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
        return _share(part / self.weight)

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
    noise: float = 0.0  # the rounding left on what no deal allows, as a share of the largest weight

    def seat(self, seat: int) -> Cell:
        return Cell._make(CELL.unpack_from(self.data, seat * CELL.size))

    def categories(self, seat: int) -> tuple[float, ...]:
        return CATEGORIES.unpack_from(self.data, (seat - len(self.spot.seats)) * CATEGORIES.size)

    def next_cards(self) -> tuple[list[Card], list[float], list[float]]:
        """The cards that can come, each one's weight, and the first player's equity after it."""
        sums = _CARD_CELLS.unpack_from(self.data, len(self.spot.seats) * CELL.size)
        weights = _pool_twin_cards(list(sums[::2]), self.spot.twins)
        pots = _pool_twin_cards(list(sums[1::2]), self.spot.twins)
        noise = self.noise * max(weights)
        cards = [card for card in DECK if weights[card] > noise]
        return cards, [weights[c] for c in cards], [_share(pots[c] / weights[c]) for c in cards]

    def next_card_stderr(self, card: Card) -> float:
        return self.seat(len(self.spot.seats) + card).stderr

    def combos(self, seat: int) -> dict[CardSet, Cell]:
        seats = self.spot.seats
        if not seats[seat].count:
            return {seats[seat].known: self.seat(seat)}
        start = len(seats) + 52 * self.wanted.next_cards + sum(s.count for s in seats[:seat])
        holes = [hole for hole, _ in seats[seat].holes()]
        rows = memoryview(self.data)[start * CELL.size :][: len(holes) * CELL.size]
        cells = dict(zip(holes, map(Cell._make, CELL.iter_unpack(rows)), strict=True))
        return _share_among_twins(cells, self.spot.twins) if self.spot.twins else cells


def _share(ratio: float) -> float:
    """Kept in 0..1, and exactly at either end, against rounding."""
    return 0.0 if ratio < 1e-15 else 1.0 if ratio > 1 - 1e-15 else ratio


def _pool_twin_cards(values: list[float], twins: int) -> list[float]:
    """`_share_among_twins` for a value by card."""
    for suit in range(3) if twins else ():
        alike = [
            suit,
            *(b for bit, (a, b) in enumerate(SUIT_PAIRS) if twins >> bit & 1 and a == suit),
        ]
        if len(alike) > 1:
            means = [
                sum(row) / len(alike) for row in zip(*(values[s::4] for s in alike), strict=True)
            ]
            for twin in alike:
                values[twin::4] = means
    return values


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
