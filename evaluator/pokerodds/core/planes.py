"""A small integer code for each hand of one size, kept as bit planes.

Plane p is a set of hands: those whose code has bit p set. Hands are given by their numbers in colex
order, packed as 64-bit integers.
"""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

from pokerodds import _core


class Planes(NamedTuple):
    packed: bytes
    words: int  # of 64 bits, in each plane

    @classmethod
    def of_ints(cls, planes: Iterable[int], words: int) -> "Planes":
        return cls(b"".join([plane.to_bytes(8 * words, "little") for plane in planes]), words)

    @classmethod
    def of_hands(cls, hands: bytes, codes: list[int], words: int) -> "Planes":
        """The planes that give these hands these codes, and every other hand 0.

        Each code is for an equal run of the hands. If a hand comes twice, its last code holds.
        """
        depth = max(codes, default=0).bit_length()
        return cls(_core.planes_of(hands, array("Q", codes).tobytes(), words, depth), words)

    def ints(self) -> list[int]:
        """Each plane as an int, with a bit for each hand."""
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
        """The planes with each code replaced. `codes` must map every key of `counts`."""
        depth = max(codes.values(), default=0).bit_length()
        return Planes(_core.recode(self, codes, depth), self.words)

    def weights_at(self, hands: bytes, palette: bytes) -> bytes:
        """Each hand's weight: the double in `palette` that its code indexes."""
        return _core.weights_at(self, palette, hands)
