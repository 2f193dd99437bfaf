"""All the hands of one size, in a fixed order, so that a set of them is the bits of one int.

The order is colex: by the highest card, then the next. Two cards low < high are therefore hand
number high * (high - 1) / 2 + low, as in PioSOLVER.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Protocol

from .card import CardSet, HandBits, cards_in
from .combos import combo_bits, combo_names, combos_in, combos_with


class HandSpace(Protocol):
    """All the hands of one size, numbered in colex order."""

    size: int
    words: int  # how many 64-bit words a set of its hands fills

    def holding(self, cards: CardSet, count: int = 1) -> HandBits:
        """The hands that have at least `count` of the cards."""

    def number(self, hand: CardSet) -> int:
        """The hand's position in colex order."""

    def names(self, hands: HandBits) -> Iterator[str]:
        """The text of each hand in the set, from the highest number down."""


class ComboSpace:
    """The 1,326 combos, which are few enough to do without NumPy."""

    size, words = 2, 21

    def holding(self, cards: CardSet, count: int = 1) -> HandBits:
        return _combos_holding(cards)[count] if count <= 2 else 0

    def number(self, hand: CardSet) -> int:
        return combo_bits([hand]).bit_length() - 1

    def names(self, hands: HandBits) -> Iterator[str]:
        return map(combo_names().__getitem__, reversed(list(combos_in(hands))))


COMBOS = ComboSpace()


def space_of(size: int) -> HandSpace:
    """The space of hands with `size` cards. Only sizes above two import NumPy."""
    if size == 2:
        return COMBOS
    from .wide_spaces import wide_space

    return wide_space(size)


def avoiding(space: HandSpace, seen: CardSet) -> HandBits:
    """The hands that have none of the cards."""
    return space.holding(0, 0) ^ (seen and space.holding(seen))


@lru_cache(1024)
def _combos_holding(cards: CardSet) -> tuple[HandBits, HandBits, HandBits]:
    """The combos that have at least none, at least one, and two of the cards."""
    at_least_one = both = 0
    for card in cards_in(cards):
        both |= at_least_one & combos_with(card)
        at_least_one |= combos_with(card)
    return (1 << len(combo_names())) - 1, at_least_one, both
