"""The hands of two to six cards with NumPy: sets of them, and their numbers in colex order.

In that order the hands below a card come first. So the hands whose top card is t are a prefix of
the hands one card smaller, and a fact about all hands is built by joining such prefixes.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .card import BITS, CardSet, HandBits, cards_in
from .notation import RANKS, SUITS
from .suits import suit_orders

Words: TypeAlias = NDArray[np.uint64]  # a set of hands, in which each top card starts a new word
Flags: TypeAlias = NDArray[np.bool_]
CardRows: TypeAlias = NDArray[np.uint8]

_CHOOSE = np.array([[comb(card, size) for card in range(53)] for size in range(7)], np.int32)
_CARD_BITS = np.array(BITS, np.uint64)
_FORMATTED_AT_ONCE = 1 << 16  # hands
_CACHE_BYTES = 20_000_000  # for each of a space's two caches


class WideSpace:
    """A `HandSpace` for hands of any size. The hands with one top card are a block."""

    def __init__(self, size: int) -> None:
        self.size, self.count = size, comb(52, size)
        self.words = -(-self.count // 64)
        self._blocks = [comb(top, size - 1) for top in range(52)]  # hands, by their top card
        self._block_words = [-(-hands // 64) for hands in self._blocks]
        remembered = min(2048, 8 * _CACHE_BYTES // self.count)
        self.holding_words = lru_cache(remembered)(self._holding_words)
        remembered = min(2048, 8 * _CACHE_BYTES // self._blocks[-1])
        self._smaller = lru_cache(remembered)(self._pack_smaller)

    def holding(self, cards: CardSet, count: int = 1) -> HandBits:
        return self.as_bits(self.holding_words(cards, count)) if count else (1 << self.count) - 1

    def number(self, hand: CardSet) -> int:
        return sum(map(comb, cards_in(hand), range(self.size, 0, -1)))

    def names(self, hands: HandBits) -> Iterator[str]:
        numbers = self.numbers(hands)[::-1]
        for start in range(0, len(numbers), _FORMATTED_AT_ONCE):
            yield from format_card_rows(self.cards(numbers[start : start + _FORMATTED_AT_ONCE]))

    def no_words(self) -> Words:
        """The empty set of hands."""
        return np.zeros(sum(self._block_words), np.uint64)

    def as_bits(self, words: Words) -> HandBits:
        """The same set of hands as one int, without the padding between blocks."""
        blocks = np.split(words.view(np.uint8), 8 * np.cumsum(self._block_words))
        flags = np.empty(self.count, np.uint8)
        for top, hands in enumerate(self._blocks):
            block = np.unpackbits(blocks[top], count=hands, bitorder="little")
            flags[_CHOOSE[self.size, top] :][:hands] = block
        return bits_of(flags.view(np.bool_))

    def numbers(self, bits: HandBits) -> NDArray[np.int64]:
        """The numbers of the hands in a set, in rising order."""
        packed = np.frombuffer(bits.to_bytes(8 * self.words, "little"), np.uint8)
        found = np.flatnonzero(np.unpackbits(packed, bitorder="little").view(np.bool_))
        return found.astype(np.int64, copy=False)  # as the core reads them, in WebAssembly too

    def cards(self, numbers: NDArray[Any]) -> CardRows:
        """The hands with these numbers, each from its highest card down."""
        rows, left = np.empty((len(numbers), self.size), np.uint8), numbers.astype(np.int32)
        for column in range(self.size):
            below = _CHOOSE[self.size - column]
            rows[:, column] = top = np.searchsorted(below, left, "right") - 1
            left -= below[top]
        return rows

    def _holding_words(self, cards: CardSet, count: int) -> Words:
        """The hands that have at least `count` of the cards."""
        smaller = self._smaller(cards, count), self._smaller(cards, count - 1)
        blocks = [smaller[bool(cards & BITS[top])][: self._block_words[top]] for top in range(52)]
        return np.concatenate(blocks)

    def _pack_smaller(self, cards: CardSet, count: int) -> Words:
        """The hands one card smaller that have at least `count` of the cards, with no padding."""
        held = np.zeros(1, np.uint8)
        for size in range(self.size - 1):
            prefixes = [held, held + np.uint8(1)]
            blocks = [prefixes[bool(cards & BITS[top])][: comb(top, size)] for top in range(51)]
            held = np.concatenate(blocks)
        packed = np.packbits(held >= count, bitorder="little")
        return np.concatenate([packed, np.zeros(-len(packed) % 8, np.uint8)]).view(np.uint64)


@cache
def wide_space(size: int) -> WideSpace:
    return WideSpace(size)


def bits_of(flags: Flags) -> HandBits:
    """A set of hands as an int, from a flag for each hand."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def numbers_of(rows: CardRows) -> NDArray[np.int32]:
    """The colex number of each row's hand, whose cards can be in any order."""
    columns = list(rows.T.copy())
    numbers = np.zeros(len(rows), np.int32)
    for column in columns:
        position = sum((other <= column).view(np.uint8) for other in columns)
        numbers += _CHOOSE[position, column]
    return numbers


def sets_of(rows: CardRows) -> NDArray[np.uint64]:
    """Each row's cards as a `CardSet`."""
    sets = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        sets |= _CARD_BITS[column]
    return sets


def clashes(columns: Sequence[NDArray[np.uint64]], dead: CardSet = 0) -> Flags:
    """Whether each row uses a card twice, or a dead one. A column has a `CardSet` for each row."""
    seen = np.full(len(columns[0]), dead, np.uint64)
    clashing = np.zeros(len(columns[0]), np.bool_)
    for sets in columns:
        clashing |= seen & sets != 0
        seen |= sets
    return clashing


def relabelled_numbers(
    rows: CardRows, orders: Iterable[Sequence[int]] = ()
) -> Iterator[NDArray[np.int32]]:
    """The hands' numbers under each of these permutations of the suits, or else under all 24."""
    for suits in orders or suit_orders():
        renamed = np.array([card & ~3 | suits[card & 3] for card in range(52)], np.uint8)
        yield numbers_of(renamed[rows])


def format_card_rows(rows: CardRows, suits: str = SUITS) -> list[str]:
    """Each row of cards as text, such as "AhKh", with these letters for the suits."""
    letters = np.array([[ord(rank), ord(suit)] for rank in RANKS for suit in suits], np.uint8)
    text, size = letters[rows].tobytes().decode(), 2 * rows.shape[1]
    return [text[row * size : (row + 1) * size] for row in range(len(rows))]


def are_canonical(rows: CardRows) -> Flags:
    """Whether each hand is canonical: of those that differ only by suits, its suits ascend."""
    suits = sets_of(rows).view(np.uint16).reshape(-1, 4)
    return np.asarray((suits[:, :-1] <= suits[:, 1:]).all(axis=1))
