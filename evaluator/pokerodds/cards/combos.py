"""The 1,326 two-card combos, and the 169 starting hands that they fall into."""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import compress
from operator import or_
from typing import NamedTuple

from .card import BITS, CardSet
from .notation import RANKS, SUITS

_DEUCES = 0x0001_0001_0001_0001
_FEW_COMBOS = 60  # up to this many, picking out each bit is quicker than scanning all 1,326
_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")


class StartingHand(NamedTuple):
    """One of the 169 classes of combos that differ only by suits, such as AKs."""

    high: int  # ranks
    low: int
    suited: bool

    def __str__(self) -> str:
        suffix = "" if self.high == self.low else "s" if self.suited else "o"
        return RANKS[self.high] + RANKS[self.low] + suffix

    @property
    def row(self) -> int:
        """The hand's row in the preflop tables."""
        return 13 * self.high + self.low if self.suited else 13 * self.low + self.high

    @property
    def example(self) -> CardSet:
        """The combo that represents it in the preflop tables: a club, and a club or diamond."""
        return BITS[4 * self.high] | BITS[4 * self.low + (not self.suited)]


def grid_hand(row: int, column: int) -> StartingHand:
    """The hand in a cell of the usual grid: aces first, suited hands above the diagonal."""
    return StartingHand(12 - min(row, column), 12 - max(row, column), column > row)


STARTING_HANDS = tuple(grid_hand(row, column) for row in range(13) for column in range(13))


@cache
def combos_of(high: int, low: int, suited: bool) -> tuple[CardSet, ...]:
    """The combos of one starting hand."""
    return tuple(
        BITS[4 * high + first] | BITS[4 * low + second]
        for first in range(3, -1, -1)
        for second in range(3, -1, -1)
        if (first == second) == suited and (high != low or first > second)
    )


@cache
def combo_names() -> dict[CardSet, str]:
    """Every combo's text, in the order 2d2c, 2h2c, 2h2d, 2s2c ... of tables and of PioSOLVER."""
    names = [rank + suit for rank in RANKS for suit in SUITS]
    return {BITS[a] | BITS[b]: names[a] + names[b] for a in range(52) for b in range(a)}


@cache
def _combo_bits() -> dict[CardSet, int]:
    return {combo: 1 << index for index, combo in enumerate(combo_names())}


def combo_bits(combos: Iterable[CardSet]) -> int:
    """A set of combos as an int, with a bit for each in the order of `combo_names`."""
    return reduce(or_, map(_combo_bits().__getitem__, combos), 0)


@cache
def combos_with(card: int) -> int:
    """The bits of the 51 combos that hold the card."""
    below = (1 << card) - 1 << card * (card - 1) // 2
    return below | sum(1 << high * (high - 1) // 2 + card for high in range(card + 1, 52))


@cache
def _combo_list() -> tuple[CardSet, ...]:
    return tuple(combo_names())


def combos_in(bits: int) -> Iterable[CardSet]:
    """The combos in a set from `combo_bits`, in the order of `combo_names`."""
    combos = _combo_list()
    if bits.bit_count() > _FEW_COMBOS:
        return compress(combos, f"{bits:b}".encode().translate(_AS_FLAGS)[::-1])
    members = []
    while bits:
        index = bits.bit_length() - 1
        members.append(combos[index])
        bits ^= 1 << index
    return members[::-1]


def starting_hand(combo: CardSet) -> StartingHand:
    first, second = combo.bit_length() - 1, (combo & -combo).bit_length() - 1
    ranks = first % 16, second % 16
    return StartingHand(max(ranks), min(ranks), first // 16 == second // 16)


def of_rank(rank: int) -> CardSet:
    """The four cards of a rank."""
    return _DEUCES << rank
