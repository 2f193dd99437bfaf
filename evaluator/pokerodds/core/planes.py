"""A code for each hand of one size, as bit planes. binding/planes.c has the layout.

Hands are given by their numbers, packed as 64-bit integers.
"""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

from pokerodds import _core


class Planes(NamedTuple):
    packed: bytes
    words: int  # in each plane

    @classmethod
    def of_ints(cls, planes: Iterable[int], words: int) -> "Planes":
        return cls(b"".join([plane.to_bytes(8 * words, "little") for plane in planes]), words)

    @classmethod
    def of_hands(cls, hands: bytes, codes: list[int], words: int) -> "Planes":
        """Each code is for an equal run of the hands. Of the codes for one hand, the last holds."""
        depth = max(codes, default=0).bit_length()
        return cls(_core.planes_of(hands, array("Q", codes).tobytes(), words, depth), words)

    def ints(self) -> list[int]:
        size = 8 * self.words
        starts = range(0, len(self.packed), size)
        return [int.from_bytes(self.packed[start : start + size], "little") for start in starts]

    def counts(self) -> dict[int, int]:
        """How many hands have each code above 0."""
        return _core.count_codes(self)

    def listing(self, size: int) -> tuple[bytes, bytes]:
        """The hands with a code above 0, as sorted sets of cards, and the number of each."""
        return _core.list_hands(self, size)

    def recoded(self, codes: dict[int, int]) -> "Planes":
        """`codes` has a new one for each of `counts`."""
        depth = max(codes.values(), default=0).bit_length()
        return Planes(_core.recode(self, codes, depth), self.words)

    def weights_at(self, hands: bytes, palette: bytes) -> bytes:
        """For each hand, the double that its code picks."""
        return _core.weights_at(self, palette, hands)
