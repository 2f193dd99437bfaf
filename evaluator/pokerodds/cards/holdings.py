"""A weighted list of hands of any one size, packed as the kernels read it."""

from array import array
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from pokerodds.core.kernels import holdings_twins, live_holdings

from .card import BITS, CardSet, cards_in
from .suits import IsomorphicSuits


class Holdings:
    """The hands are sorted, so that how a range was typed makes no difference to an answer."""

    __slots__ = ("packed_hands", "packed_weights")

    def __init__(self, hands: bytes = b"", weights: bytes = b"") -> None:
        self.packed_hands, self.packed_weights = hands, weights

    @classmethod
    def every(cls, size: int, deck: CardSet) -> "Holdings":
        """Each way to take so many cards of the deck."""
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
        return Holdings(*live_holdings(self.packed_hands, self.packed_weights, seen))

    def isomorphic_suits(self, among: IsomorphicSuits) -> IsomorphicSuits:
        return holdings_twins(self.packed_hands, self.packed_weights, among)


UNLISTED = Holdings()


class Sieve(NamedTuple):
    """The weight of any hand of a range that is too wide to list.

    A hand has one bit in each plane, at its number in colex order. Together they index `weights`.
    """

    hands: int  # that it lets through
    density: float  # the mean weight of the hands that the deck can deal; the greatest is 1
    planes: bytes  # each is filled up to whole 64-bit words
    packed_weights: bytes
