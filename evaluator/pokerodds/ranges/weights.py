"""How a range keeps its weights, whether it has 1,326 hands or twenty million.

Each hand has a code, which picks its weight from a palette. The codes are kept as bit planes, and a
plane is a set of hands. So a range of one weight is one int, and to keep a part of it is an `&`.
"""

import struct
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from math import fsum
from operator import and_, or_
from typing import TypeAlias

from pokerodds.base.errors import RangeError, quote
from pokerodds.base.limits import MIN_WEIGHT
from pokerodds.cards.card import CardSet, HandBits
from pokerodds.cards.holdings import Holdings, UnlistedRange
from pokerodds.cards.spaces import space_of
from pokerodds.core.planes import Planes

Layers: TypeAlias = dict[float, HandBits]  # by weight; no hand is in two
Merge: TypeAlias = Callable[[float, float], float]  # a hand's two weights, of which one can be 0

COMBO_NUMBERS = array("Q", range(1326)).tobytes()


class Weights:
    """A weight above 0 for each of some hands of one size. It never changes, and it hashes."""

    def __init__(self, size: int, planes: Sequence[HandBits], palette: Sequence[float]) -> None:
        """Takes a palette that starts with 0, for the hands that are not held.

        The palette can have weights that no hand uses.
        """
        self.space, self._planes, self._palette = space_of(size), planes, palette
        self.bits: HandBits = reduce(or_, planes, 0)

    @classmethod
    def of_layers(cls, size: int, layers: Layers) -> "Weights":
        planes = [0] * len(layers).bit_length()
        for code, hands in enumerate(layers.values(), 1):
            for bit in range(code.bit_length()):
                if code >> bit & 1:
                    planes[bit] |= hands
        return cls(size, planes, [0.0, *layers])

    @classmethod
    def of_numbers(cls, size: int, numbers: bytes, weights: Sequence[float]) -> "Weights":
        """The weights of hands that are given by their 64-bit numbers.

        Each weight is for an equally long run of the numbers. If a hand repeats, its last weight
        holds.
        """
        palette, codes = _palette_and_codes(weights)
        return cls(size, Planes.of_hands(numbers, codes, space_of(size).words).ints(), palette)

    @classmethod
    def of_combos(cls, weights: Sequence[float], deck: CardSet) -> "Weights":
        """The weights of the 1,326 combos, in their order, but for those that the deck lacks."""
        return cls.of_numbers(2, COMBO_NUMBERS, weights).kept(space_of(2).holding(deck, 2))

    @classmethod
    def of_hands(cls, size: int, hands: Iterable[CardSet], weights: Sequence[float]) -> "Weights":
        numbers = array("Q", map(space_of(size).number, hands))
        return cls.of_numbers(size, numbers.tobytes(), weights)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.space.size, zlib.compress(self._packed.packed, 1), self._palette)

    def __len__(self) -> int:
        return self._count

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Weights) or self.space is not other.space:
            return False
        return self.bits == other.bits and not self.merged(other, lambda a, b: abs(a - b))

    def __hash__(self) -> int:
        return hash(self.bits)

    def get(self, hand: CardSet) -> float:
        """A hand's weight, or 0 if it is not held."""
        if hand.bit_count() != self.space.size:
            return 0.0
        return float(*struct.unpack("d", self.at(struct.pack("Q", self.space.number(hand)))))

    def at(self, numbers: bytes) -> bytes:
        """The weights, as packed doubles, of the hands with these packed 64-bit numbers."""
        return self._packed.weights_at(numbers, self._packed_palette)

    def total(self, hands: HandBits = -1) -> float:
        """The sum of the weights of these hands, or by default of all."""
        if len(self._planes) == 1:
            return self._palette[1] * (self.bits & hands).bit_count()
        counts = self.kept(hands)._counts
        return fsum([self._palette[code] * count for code, count in counts.items()])

    @property
    def extremes(self) -> tuple[float, float]:
        """The least and the greatest weight."""
        used = [self._palette[code] for code in self._counts]
        return min(used, default=1), max(used, default=0)

    def kept(self, hands: HandBits) -> "Weights":
        """The same weights for only these hands."""
        return Weights(self.space.size, [plane & hands for plane in self._planes], self._palette)

    def layers(self) -> Layers:
        """The set of hands at each weight."""
        layers = defaultdict[float, HandBits](int)
        for code in self._counts:
            sides = [plane if code >> bit & 1 else ~plane for bit, plane in enumerate(self._planes)]
            layers[self._palette[code]] |= reduce(and_, sides)
        return layers

    def scaled(self, factors: Layers) -> "Weights":
        """The weights, each times its hand's factor. A hand that has no factor is dropped."""
        if factors.keys() <= {1.0}:
            return self.kept(factors.get(1.0, 0))
        return self.merged(Weights.of_layers(self.space.size, factors), times)

    def mapped(self, change: Callable[[float], float]) -> "Weights":
        """The weights, each put through `change`. A hand whose weight becomes 0 is dropped."""
        changed = {code: change(self._palette[code]) for code in self._counts}
        return self._recoded(self._packed, changed)

    def merged(self, other: "Weights", merge: Merge) -> "Weights":
        """The weights that `merge` gives for each hand's weight here and in `other`.

        The two stacks of planes are joined, so that a hand's code holds both of its codes.
        """
        both = Planes(self._packed.packed + other._packed.packed, self.space.words)
        merged = {}
        for code in both.counts():
            other_code, self_code = divmod(code, 1 << len(self._planes))
            merged[code] = merge(self._palette[self_code], other._palette[other_code])
        return self._recoded(both, merged)

    def holdings(self, seen: CardSet = 0) -> Holdings:
        """The hands that have none of the seen cards."""
        hands, numbers = self._packed.listing(self.space.size)
        return Holdings(hands, self.at(numbers)).without(seen)

    def items(self) -> Iterator[tuple[str, float]]:
        """Each hand's name and weight, in the order of the names."""
        _, numbers = self._packed.listing(self.space.size)
        downwards = array("Q", sorted(array("Q", numbers), reverse=True))
        held = array("d", self.at(downwards.tobytes()))
        return zip(self.space.names(self.bits), held, strict=True)

    def unlisted_range(self, deals: int) -> UnlistedRange:
        """The form in which the sampler takes a range that is too wide to list.

        `deals` is the number of hands that the deck can deal.
        """
        greatest = self.extremes[1]
        scaled = array("d", [weight / greatest for weight in self._palette]).tobytes()
        return UnlistedRange(
            len(self), self.total() / greatest / deals, self._packed.packed, scaled
        )

    def _recoded(self, planes: Planes, weights: dict[int, float]) -> "Weights":
        """New weights, from planes of codes and the weight that each code is to have."""
        palette, codes = _palette_and_codes(weights.values())
        recoded = planes.recoded(dict(zip(weights, codes, strict=True)))
        return Weights(self.space.size, recoded.ints(), palette)

    @cached_property
    def _counts(self) -> dict[int, int]:
        """How many hands have each code that is in use."""
        return {1: len(self)} if len(self._planes) == 1 and self.bits else self._packed.counts()

    @cached_property
    def _count(self) -> int:
        return self.bits.bit_count()

    @cached_property
    def _packed(self) -> Planes:
        return Planes.of_ints(self._planes, self.space.words)

    @cached_property
    def _packed_palette(self) -> bytes:
        return array("d", self._palette).tobytes()


def times(weight: float, factor: float) -> float:
    """The product, rounded to fifteen digits so that 0.1 times 3 is 0.3."""
    return float(f"{weight * factor:.15g}")


def _palette_and_codes(weights: Iterable[float]) -> tuple[list[float], list[int]]:
    """A palette for the weights, and the code of each."""
    known = {0.0: 0}
    codes = [known.setdefault(weight, len(known)) for weight in weights]
    return list(known), codes


def _unpickled(size: int, planes: bytes, palette: list[float]) -> Weights:
    """Weights from their compressed planes. Pickles name this function."""
    return Weights(size, Planes(zlib.decompress(planes), space_of(size).words).ints(), palette)


def check_not_too_light(key: object, weight: float, hands: Weights) -> None:
    """Raises if `weight` would scale some hand to under MIN_WEIGHT. The error quotes `key`."""
    if 0 < weight * hands.extremes[0] < MIN_WEIGHT:
        raise RangeError(f"{quote(key)} weighs less than the limit, {MIN_WEIGHT:g}")
