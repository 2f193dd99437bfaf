"""The hands that a seat can hold, with their weights, packed as the kernels read them.

A holding is one hand, of any size, in a seat's list.
"""

from array import array
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from pokerodds.core.kernels import isomorphic_suits_in_holdings, live_holdings

from .card import BITS, CardSet, cards_in
from .suits import IsomorphicSuits


class Holdings:
    """A weighted list of hands of one size.

    The hands are sorted, so that how a range was typed makes no difference to an answer.
    """

    __slots__ = ("packed_hands", "packed_weights")

    def __init__(self, hands: bytes = b"", weights: bytes = b"") -> None:
        self.packed_hands, self.packed_weights = hands, weights

    @classmethod
    def every(cls, size: int, deck: CardSet) -> "Holdings":
        """Every hand of `size` cards from the deck, each with a weight of 1."""
        bits = [BITS[card] for card in cards_in(deck)]
        hands = array("Q", sorted(map(sum, combinations(bits, size))))
        return cls(hands.tobytes(), array("d", [1]).tobytes() * len(hands))

    def __len__(self) -> int:
        return len(self.packed_hands) // 8

    @property
    def hands(self) -> Sequence[CardSet]:
        return memoryview(self.packed_hands).cast("Q")

    @property
    def weights(self) -> Sequence[float]:
        return memoryview(self.packed_weights).cast("d")

    @property
    def evenly_weighted(self) -> bool:
        return self.packed_weights[:8] * len(self) == self.packed_weights

    def without(self, seen: CardSet) -> "Holdings":
        """The holdings that are left after card removal."""
        return Holdings(*live_holdings(self.packed_hands, self.packed_weights, seen))

    def part(self, part: int, parts: int) -> "Holdings":
        """Every `parts`-th holding, from the one numbered `part`."""
        hands, weights = memoryview(self.packed_hands), memoryview(self.packed_weights)
        chosen = slice(part, None, parts)
        return Holdings(hands.cast("Q")[chosen].tobytes(), weights.cast("d")[chosen].tobytes())

    def isomorphic_suits(self, among: IsomorphicSuits) -> IsomorphicSuits:
        """The pairs of suits in `among` that can be swapped without changing the list."""
        return isomorphic_suits_in_holdings(self.packed_hands, self.packed_weights, among)


NO_HOLDINGS = Holdings()


class UnlistedRange(NamedTuple):
    """A range that is too wide to list, kept as a look-up from any hand to its weight.

    The sampler deals it by rejection sampling. The look-up is a stack of bit planes: a hand has one
    bit in each plane, at its number in colex order, and together those bits index `packed_weights`.
    """

    hands: int  # how many are in the range
    density: float  # the mean weight of the hands that the deck can deal; the greatest is 1
    planes: bytes  # each is filled up to whole 64-bit words
    packed_weights: bytes
