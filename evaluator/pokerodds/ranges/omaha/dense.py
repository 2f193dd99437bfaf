"""The weights of a range of four to six cards, which can have twenty million hands."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, reduce
from itertools import islice
from math import comb, fsum
from operator import or_
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerodds.cards.card import CardSet, HandBits, cards_in
from pokerodds.cards.holdings import Holdings, Sieve
from pokerodds.cards.notation import SUITS
from pokerodds.cards.wide_spaces import (
    bits_of,
    relabelled_numbers,
    sets_of,
    spell_rows,
    stand_for_their_class,
    wide_space,
)
from pokerodds.ranges.layers import Layers
from pokerodds.ranges.weights import DECIMALS, Merge, times
from pokerodds.rules.games import Game

Codes: TypeAlias = NDArray[np.unsignedinteger[Any]]

_CHUNK = 1 << 16  # hands spelled out at a time


class DenseWeights:
    """A bit says whether a hand is held. If the weights differ, each hand of the whole space also
    has a code into a palette of them. Parts of a range share its codes, so they are small."""

    def __init__(
        self, size: int, bits: HandBits, palette: NDArray[np.float64], codes: Codes | None = None
    ) -> None:
        self._size, self.bits, self._palette, self._codes = size, bits, palette, codes
        self._space, self._count = wide_space(size), bits.bit_count()

    @classmethod
    def of_layers(cls, size: int, layers: Layers) -> "DenseWeights":
        space, palette, codes = wide_space(size), np.array([*layers] or [1.0], float), None
        if len(layers) > 1:
            codes = np.zeros(space.count, np.min_scalar_type(len(layers)))
            for code, hands in islice(enumerate(layers.values()), 1, None):
                np.putmask(codes, space.flags(hands), code)
        return cls(size, reduce(or_, layers.values(), 0), palette, codes)

    @classmethod
    def of_numbers(
        cls, size: int, numbers: Iterable[NDArray[Any]], weights: NDArray[np.float64]
    ) -> "DenseWeights":
        """Each array of numbers has one hand for each weight. Of a hand's weights, the last
        holds."""
        space = wide_space(size)
        palette, own = np.unique(np.append(weights, 0), return_inverse=True)
        places = np.zeros(space.count, np.min_scalar_type(len(weights)))
        for some in numbers:
            np.maximum.at(places, some, np.arange(1, len(weights) + 1, dtype=places.dtype))
        codes = np.roll(own, 1).astype(np.min_scalar_type(len(palette)))[places]
        bits = bits_of(codes != 0)
        return (
            cls(size, bits, palette[1:]) if len(palette) == 2 else cls(size, bits, palette, codes)
        )

    def __reduce__(self) -> tuple[object, ...]:
        codes = (
            None
            if self._codes is None
            else (self._codes.dtype.str, zlib.compress(self._codes.tobytes(), 1))
        )
        held = zlib.compress(self.bits.to_bytes(-(-self._space.count // 8), "little"), 1)
        return _unpack, (self._size, held, self._palette.astype("<f8").tobytes(), codes)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        numbers = self.numbers()[::-1]
        for start in range(0, len(numbers), _CHUNK):
            yield from spell_rows(self._space.cards(numbers[start : start + _CHUNK]))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DenseWeights) or (self._size, self.bits) != (
            other._size,
            other.bits,
        ):
            return False
        return all(
            np.array_equal(a, b) for a, b in zip(self._chunks(), other._chunks(), strict=True)
        )

    def __hash__(self) -> int:
        return hash(self.bits)

    def get(self, hand: CardSet) -> float | None:
        cards = cards_in(hand)
        number = sum(
            comb(card, self._size - place) for place, card in enumerate(cards[: self._size])
        )
        if len(cards) != self._size or not self._bytes[number // 8] >> number % 8 & 1:
            return None
        return float(self._palette[0 if self._codes is None else self._codes[number]])

    @cached_property
    def _bytes(self) -> bytes:
        return self.bits.to_bytes(-(-self._space.count // 8), "little")

    def numbers(self) -> NDArray[np.intp]:
        return self._space.numbers(self.bits)

    def weights_at(self, numbers: NDArray[Any]) -> NDArray[np.float64]:
        if self._codes is None:
            return np.full(len(numbers), self._palette[0])
        return np.asarray(self._palette[self._codes[numbers]])

    def _chunks(self) -> Iterator[NDArray[np.float64]]:
        """Every hand's weight, or 0, a million at a time."""
        flags, step = self._space.flags(self.bits), 1 << 20
        for start in range(0, len(flags), step):
            part = slice(start, start + step)
            yield flags[part] * self._palette[0 if self._codes is None else self._codes[part]]

    def _counts(self, hands: HandBits = -1) -> NDArray[np.intp]:
        """How many of the hands have each weight of the palette."""
        bits = self.bits & hands
        if self._codes is None:
            return np.array([bits.bit_count()])
        flags, counts = self._space.flags(bits), np.zeros(len(self._palette), np.intp)
        for start in range(0, len(flags), 1 << 20):
            part = slice(start, start + (1 << 20))
            counts += np.bincount(
                self._codes[part][flags[part]].astype(np.intp), minlength=len(counts)
            )
        return counts

    @property
    def extremes(self) -> tuple[float, float]:
        used = self._palette[self._counts() > 0]
        return float(used.min(initial=1)), float(used.max(initial=0))

    def total(self, hands: HandBits = -1) -> float:
        return fsum((self._counts(hands) * self._palette).tolist())

    def kept(self, hands: HandBits) -> "DenseWeights":
        return DenseWeights(self._size, self.bits & hands, self._palette, self._codes)

    def scaled(self, factor: float) -> "DenseWeights":
        palette = np.array([times(weight, factor) for weight in self._palette.tolist()])
        return DenseWeights(self._size, self.bits, palette, self._codes)

    def merged(self, other: "DenseWeights", how: Merge) -> "DenseWeights":
        merges: dict[str, Callable[[Any, Any], Any]] = {
            "or": np.maximum,
            "and": np.minimum,
            "minus": lambda own, taken: np.where(taken, np.round(own - taken, DECIMALS), own).clip(
                0
            ),
        }
        if self._codes is None and other._codes is None:
            (own,), (others,), both = self._palette, other._palette, self.bits & other.bits
            parts = (
                (self.bits ^ both, own, 0),
                (other.bits ^ both, 0, others),
                (both, own, others),
            )
            layers: Layers = {}
            for hands, a, b in parts:
                if hands and (weight := float(merges[how](a, b))):
                    layers[weight] = layers.get(weight, 0) | hands
            return DenseWeights.of_layers(self._size, layers)

        def chunks() -> Iterator[NDArray[np.float64]]:
            return map(merges[how], self._chunks(), other._chunks())

        palette = np.unique(np.concatenate([[0.0], *map(np.unique, chunks())]))
        kind = np.min_scalar_type(len(palette))
        codes = np.concatenate([np.searchsorted(palette, chunk).astype(kind) for chunk in chunks()])
        return DenseWeights(self._size, bits_of(codes != 0), palette, codes)

    def holdings(self) -> Holdings:
        numbers = self.numbers()
        hands = sets_of(self._space.cards(numbers))
        order = np.argsort(hands)
        return Holdings(hands[order].tobytes(), self.weights_at(numbers[order]).tobytes())

    def sieve(self, deals: int) -> Sieve:
        """For a range that is too wide to list, among so many hands that the deck can deal."""
        counts, size = self._counts(), -(-self._space.count // 64) * 8
        used = np.flatnonzero(counts)
        weights = self._palette[used] / self._palette[used].max()
        planes = [self.bits]
        if self._codes is not None and len(used) > 1:
            codes = np.zeros(len(self._palette), np.intp)
            codes[used] = np.arange(1, len(used) + 1)
            parts, planes = np.array_split(self._codes, 32), []
            for plane in range(len(used).bit_length()):
                ones = codes >> plane & 1 == 1
                planes.append(self.bits & bits_of(np.concatenate([ones[part] for part in parts])))
        return Sieve(
            hands=self._count,
            density=fsum((counts[used] * weights).tolist()) / deals,
            planes=b"".join([plane.to_bytes(size, "little") for plane in planes]),
            packed_weights=np.append(0, weights).tobytes(),
        )

    def text(self, game: Game) -> str:
        """A list of hands, or where suits make no difference, of classes such as AwAxKwKx."""
        numbers, suits = self.numbers()[::-1], SUITS
        if self._ignores_suits(numbers):
            numbers, suits = numbers[stand_for_their_class(self._space.cards(numbers))], "zyxw"
        hands, weights = (
            spell_rows(self._space.cards(numbers), suits),
            self.weights_at(numbers).tolist(),
        )
        items = [
            hand if w == 1 else f"{hand}:{w!r}" for hand, w in zip(hands, weights, strict=True)
        ]
        return ",".join(items) or "none"

    def _ignores_suits(self, numbers: NDArray[np.intp]) -> bool:
        """A swap and a rotation together bring about every order of the suits."""
        flags = self._space.flags(self.bits)
        for start in range(0, len(numbers), 16 * _CHUNK):
            some = numbers[start : start + 16 * _CHUNK]
            rows, weights = self._space.cards(some), self.weights_at(some)
            for others in relabelled_numbers(rows, [(1, 0, 2, 3), (1, 2, 3, 0)]):
                if not flags[others].all() or not np.array_equal(self.weights_at(others), weights):
                    return False
        return True


def _unpack(
    size: int, held: bytes, palette: bytes, codes: tuple[str, bytes] | None
) -> DenseWeights:
    """Pickles name this function."""
    bits = int.from_bytes(zlib.decompress(held), "little")
    unpacked = None if codes is None else np.frombuffer(zlib.decompress(codes[1]), codes[0])
    return DenseWeights(size, bits, np.frombuffer(palette, "<f8"), unpacked)
