"""The rules that rank five cards. Every table is derived from this file.

A hand's *shape* is its (rank, count) groups, ordered by count and then rank. Two hands compare by
category and then by shape.
"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from pokerodds.base.public import public

Shape = tuple[tuple[int, int], ...]

DEUCE, SIX, EIGHT, TEN, ACE = 0, 4, 6, 8, 12


@public
class Category(IntEnum):
    """The kinds of hand, in hold'em's order."""

    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    @property
    def label(self) -> str:
        """The name in words, such as "two pair"."""
        return self.name.lower().replace("_", " ")

    def __str__(self) -> str:
        return self.label

    @classmethod
    def _missing_(cls, name: object) -> "Category | None":
        """Lets Category("two pair") work."""
        key = name.strip().upper().replace(" ", "_") if isinstance(name, str) else ""
        return cls.__members__.get(key)


_BY_COUNTS = {
    (1, 1, 1, 1, 1): Category.HIGH_CARD,
    (2, 1, 1, 1): Category.ONE_PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


class Ranking(NamedTuple):
    """One way to order five-card hands. The defaults are hold'em's."""

    name: str
    order: tuple[Category, ...] = tuple(Category)
    lowest_rank: int = DEUCE  # of the deck
    wheel: bool = True  # the ace can also start the lowest straight
    ace_to_five: bool = False  # the ace is always low, and straights and flushes do not count
    lowball: bool = False  # the worst hand wins
    qualifier: int | None = None  # only five different ranks up to this one make a hand

    @property
    def best_first(self) -> tuple[Category, ...]:
        """The categories, from the one that wins down."""
        return self.order if self.lowball else self.order[::-1]

    def classify(self, ranks: Sequence[int], suited: bool) -> tuple[Category, Shape]:
        """The category and shape of five cards, which are `suited` if all have one suit."""
        shape = self._shape(ranks, ace_low=self.ace_to_five)
        category = _BY_COUNTS[tuple(count for _, count in shape)]
        if category != Category.HIGH_CARD or self.ace_to_five:
            return category, shape
        top, second, *_, bottom = (rank for rank, _ in shape)
        wheel = self.wheel and top == ACE and second == self.lowest_rank + 3
        if wheel:
            shape = self._shape(ranks, ace_low=True)
        straight = wheel or top - bottom == 4
        if straight and suited:
            return Category.ROYAL_FLUSH if bottom == TEN else Category.STRAIGHT_FLUSH, shape
        return Category.STRAIGHT if straight else Category.FLUSH if suited else category, shape

    def value(self, category: Category, shape: Shape) -> tuple[int, ...] | None:
        """The key that hands compare by, where higher wins.

        It is None for a hand that does not qualify.
        """
        heights = [_height(rank, self.ace_to_five) for rank, _ in shape]
        if self.qualifier is not None and (len(shape) < 5 or heights[0] > self.qualifier):
            return None
        value = (self.order.index(category), *heights)
        return tuple(-part for part in value) if self.lowball else value

    @staticmethod
    def _shape(ranks: Sequence[int], ace_low: bool) -> Shape:
        groups = Counter(ranks).items()
        return tuple(sorted(groups, key=lambda g: (g[1], _height(g[0], ace_low)), reverse=True))


def _height(rank: int, ace_low: bool) -> int:
    """The rank for comparing, which puts a low ace below the deuce."""
    return -1 if ace_low and rank == ACE else rank


def _swapped(order: tuple[Category, ...], a: Category, b: Category) -> tuple[Category, ...]:
    return tuple({a: b, b: a}.get(category, category) for category in order)


_FLUSH_OVER_FULL = _swapped(tuple(Category), Category.FLUSH, Category.FULL_HOUSE)
_TRIPS_OVER_STRAIGHT = _swapped(_FLUSH_OVER_FULL, Category.THREE_OF_A_KIND, Category.STRAIGHT)

HIGH = Ranking("holdem")
SHORT = Ranking("shortdeck", _FLUSH_OVER_FULL, lowest_rank=SIX)
SHORT_TRIPS = Ranking("shortdeck-trips", _TRIPS_OVER_STRAIGHT, lowest_rank=SIX)
RAZZ = Ranking("razz", ace_to_five=True, lowball=True)
LOW8 = Ranking("low8", ace_to_five=True, lowball=True, qualifier=EIGHT)
DEUCE7 = Ranking("deuce7", wheel=False, lowball=True)

RANKINGS = {ranking.name: ranking for ranking in (HIGH, SHORT, SHORT_TRIPS, RAZZ, LOW8, DEUCE7)}

_PARTS = {
    Category.TWO_PAIR: (Category.ONE_PAIR,),
    Category.THREE_OF_A_KIND: (Category.ONE_PAIR,),
    Category.FULL_HOUSE: (Category.THREE_OF_A_KIND, Category.TWO_PAIR),
    Category.FOUR_OF_A_KIND: (Category.THREE_OF_A_KIND,),
    Category.STRAIGHT_FLUSH: (Category.STRAIGHT, Category.FLUSH),
    Category.ROYAL_FLUSH: (Category.STRAIGHT_FLUSH,),
}


def contains(whole: Category, part: Category) -> bool:
    """Whether a hand of one category holds the other, as four of a kind holds a pair."""
    return part in (whole, Category.HIGH_CARD) or any(
        contains(inner, part) for inner in _PARTS.get(whole, ())
    )
