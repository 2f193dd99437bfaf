"""What the equity kernels return: `po_tally` in kernels/tally.h."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat
from struct import Struct, iter_unpack, unpack
from typing import NamedTuple

from pokerodds import _core

NEAR_AN_END = 1e-13  # a share so close to 0 or 1 is only rounding away from it
_CELL = Struct("9d")
_CATEGORIES = Struct("10d")
_OUTCOME = Struct("2I2d")
_SEAT_BITS = 10  # the low bits of a finishing order, which have one for each seat


class Cell(NamedTuple):
    """Weighted sums over the showdowns of one seat, combo or card."""

    weight: float
    win: float = 0.0
    tie: float = 0.0
    high: float = 0.0
    low: float = 0.0
    scoop: float = 0.0
    xx: float = 0.0  # these three are over independent samples, with pot share x and weight y
    xy: float = 0.0
    yy: float = 0.0

    def chance(self, part: float) -> float:
        """One of the cell's sums, as a share of its weight."""
        return as_share(part / self.weight)

    @property
    def equity(self) -> float:
        return as_share((self.high + self.low) / self.weight)

    def variances(self, independent_showdowns: int = 1) -> tuple[float, float]:
        """The two terms of a sampled equity's variance.

        The first comes from the spread of the samples. The second allows for one more sample going
        the other way, so that a small or one-sided run does not look certain. Where a sample has
        several `independent_showdowns`, the allowance is for one of them.
        """
        mean, squared_weight = self.equity, self.weight * self.weight
        spread = max(0.0, self.xx - 2 * mean * self.xy + mean * mean * self.yy) / squared_weight
        return spread, (self.yy / squared_weight / independent_showdowns) ** 2


class Sums(NamedTuple):
    """The packed doubles that a kernel adds up. A field that was not asked for is empty."""

    seats: bytes  # a cell for each
    categories: bytes  # ten weights for each seat
    next_cards: bytes  # a cell for each card, in which `high` is the focus seat's whole share
    holdings: bytes  # a cell for each holding of each seat in turn
    side_pots: bytes  # a row of seats for each, and in a sample a last row for all pots together
    outcomes: bytes = b""  # not doubles, but `po_outcome` in kernels/outcomes.h

    @classmethod
    def of(
        cls,
        seats: Iterable[Cell],
        categories: Iterable[Iterable[float]] = (),
        next_cards: Iterable[Cell] = (),
        holdings: Iterable[Cell] = (),
        side_pots: Iterable[Cell] = (),
    ) -> "Sums":
        """Packs the cells of a method that works its sums out in Python."""
        weights = b"".join([_CATEGORIES.pack(*row) for row in categories])
        return cls(_pack(seats), weights, _pack(next_cards), _pack(holdings), _pack(side_pots))

    def plus(self, other: "Sums") -> "Sums":
        outcomes = _core.merge_outcomes(self.outcomes + other.outcomes)
        return Sums._make([*map(_core.add_doubles, self[:-1], other), outcomes])

    def minus(self, other: "Sums") -> "Sums":
        """The difference of two sums, neither of which may list outcomes."""
        return Sums(*map(_core.add_doubles, self[:-1], other, repeat(-1)))

    def each_outcome(self) -> list[tuple[int, int, float, float]]:
        """Each outcome's two finishing orders, weight, and sum of squared sample weights."""
        return sorted(_OUTCOME.iter_unpack(self.outcomes))

    def seat(self, seat: int) -> Cell:
        return Cell._make(_CELL.unpack_from(self.seats, seat * _CELL.size))

    def side_pot(self, pot: int, seat: int) -> Cell:
        """A seat's cell for one side pot, in which `high` is its whole share.

        The weights are those of the seat's cell for the main pot.
        """
        main_cell, start = self.seat(seat), pot * len(self.seats) + seat * _CELL.size
        side_cell = Cell._make(_CELL.unpack_from(self.side_pots, start))
        return side_cell._replace(weight=main_cell.weight, yy=main_cell.yy)

    def seat_categories(self, seat: int) -> tuple[float, ...]:
        return _CATEGORIES.unpack_from(self.categories, seat * _CATEGORIES.size)

    def next_card(self, card: int) -> Cell:
        return Cell._make(_CELL.unpack_from(self.next_cards, card * _CELL.size))

    def by_next_card(self, field: str) -> list[float]:
        """One field of every card's cell, which is much quicker than making the cells."""
        doubles = array("d", self.next_cards)
        return doubles[Cell._fields.index(field) :: len(Cell._fields)].tolist()

    def holding_cells(
        self, start: int, hands: list[int], relabellings: list[tuple[int, ...]]
    ) -> dict[int, Cell]:
        """The cell of each of one seat's hands, which begin at holding number `start`.

        Each row of `relabellings` has every hand's image under one permutation of the suits. If
        there are any, a hand's cell is the mean of its images' cells.
        """
        rows = self.holdings[start * _CELL.size : (start + len(hands)) * _CELL.size]
        if relabellings:
            packed = dict(zip(hands, unpack(f"{_CELL.size}s" * len(hands), rows), strict=True))
            rows = bytes(len(rows))
            for images in relabellings:
                image_rows = b"".join(map(packed.__getitem__, images))
                rows = _core.add_doubles(rows, image_rows, 1 / len(relabellings))
        return dict(zip(hands, map(Cell._make, _CELL.iter_unpack(rows)), strict=True))


class FlopSums(NamedTuple):
    """The deals' weight and the first seat's pots, for each of the 22,100 flops in colex order."""

    packed: bytes

    def plus(self, other: "FlopSums") -> "FlopSums":
        return FlopSums(_core.add_doubles(self.packed, other.packed))

    def pairs(self) -> Iterable[tuple[float, float]]:
        return iter_unpack("2d", self.packed)


def winners_by_pot(finishing_order: int, fields: Sequence[int]) -> list[int]:
    """Each pot's winners, decoded from a finishing order as kernels/outcomes.h encodes it.

    A pot's field is the seats that play for it. Fields and winners have a bit for each seat.
    """
    by_pot, winners, joined = list[int](), 0, 0
    for pot, field in reversed(list(enumerate(fields))):
        still_winning = winners if finishing_order >> _SEAT_BITS + pot & 1 else 0
        winners = still_winning | finishing_order & field & ~joined
        joined = field
        by_pot.append(winners)
    return by_pot[::-1]


def as_share(ratio: float) -> float:
    """The ratio clamped to 0..1, and snapped to either end if it is only rounding away."""
    return 0.0 if ratio < NEAR_AN_END else 1.0 if ratio > 1 - NEAR_AN_END else ratio


def _pack(cells: Iterable[Cell]) -> bytes:
    return b"".join([_CELL.pack(*cell) for cell in cells])
