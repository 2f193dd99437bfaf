"""A dense index of hands, up to suit isomorphism. docs/table-format.md defines the numbers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, product
from math import comb, prod
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.errors import DealError, PokerError, quote
from pokerodds.base.jobs import Runner
from pokerodds.base.limits import first_items, whole_number
from pokerodds.base.public import public
from pokerodds.cards.card import Card, parse_cards
from pokerodds.core.bulk import Configuration, Indexer
from pokerodds.rules.card_rows import ManyHands, OneHand, Rows, is_one_hand
from pokerodds.rules.games import HOLDEM, count_cards

MAX_ROUNDS, MAX_CARDS = 7, 12

_SLICE = 1 << 18  # rows

SuitShape: TypeAlias = tuple[int, ...]  # one suit's cards in each round


@public
class HandIndex:
    """Numbers the hands that have so many cards in each round, such as [2, 3] for a flop.

    Hands that differ only by suits, or by order within a round, share an index in `range(size)`.
    The numbers never change, so tables can be stored by them.
    """

    __slots__ = ("_indexer", "_rounds", "_size")

    def __init__(self, rounds: Iterable[int]) -> None:
        listed = first_items(rounds, MAX_ROUNDS + 1) or []
        sizes = [whole_number("a round's cards", n, 1, MAX_CARDS, DealError) for n in listed]
        self._rounds = tuple(sizes)
        if not 0 < len(listed) <= MAX_ROUNDS or sum(self._rounds) > MAX_CARDS:
            raise DealError(
                f"rounds must list the cards in each, as in [2, 3], with at most {MAX_ROUNDS} "
                f"rounds and {MAX_CARDS} cards, not {quote(rounds)}"
            )
        self._indexer, self._size = _indexer(self._rounds)

    @property
    def rounds(self) -> tuple[int, ...]:
        """The number of cards in each round."""
        return self._rounds

    @property
    def size(self) -> int:
        """The number of distinct indexes."""
        return self._size

    @overload
    def index(self, cards: OneHand, *, threads: int | None = None) -> int: ...
    @overload
    def index(self, cards: ManyHands, *, threads: int | None = None) -> NDArray[np.int64]: ...
    def index(self, cards: Any, *, threads: int | None = None) -> Any:
        """One hand's index as an int, or an int64 array for a hand in each row.

        The cards are in the order of the rounds.
        """
        if is_one_hand(cards):
            return int(self.index(np.array([parse_cards(cards)], np.uint8))[0])
        rows = Rows(cards, None)
        if rows.width != sum(self._rounds) and (rows.count or rows.width):
            size = count_cards(rows.width)
            raise DealError(f"a hand has {size}, but {self!r} takes {sum(self._rounds)}")
        out = np.empty(rows.count, np.int64)

        def fill(start: int) -> None:
            chunk = rows.chunk(start, start + _SLICE)
            done = self._indexer.index_rows(chunk, out[start : start + _SLICE])
            if done < len(chunk):
                rows.fail(start + done, HOLDEM)

        Runner(threads).do(fill, range(0, rows.count, _SLICE))
        return out

    @overload
    def cards(
        self, numbers: "int | np.integer[Any]", *, threads: int | None = None
    ) -> tuple[Card, ...]: ...
    @overload
    def cards(
        self, numbers: NDArray[Any] | Sequence[int], *, threads: int | None = None
    ) -> NDArray[np.uint8]: ...
    def cards(self, numbers: Any, *, threads: int | None = None) -> Any:
        """A hand that has the index, as Cards; or for an array of indexes, a uint8 row for each."""
        indexes = self._read_indexes(numbers)
        flat = np.array(indexes, np.int64).reshape(-1)
        out = np.empty((len(flat), sum(self._rounds)), np.uint8)

        def fill(start: int) -> None:
            self._indexer.unindex_rows(flat[start : start + _SLICE], out[start : start + _SLICE])

        Runner(threads).do(fill, range(0, len(flat), _SLICE))
        shaped = out.reshape(*indexes.shape, out.shape[1])
        return shaped if indexes.ndim else parse_cards(shaped.tolist())

    def _read_indexes(self, numbers: Any) -> NDArray[Any]:
        try:
            indexes = np.asarray(numbers)
        except ValueError:
            indexes = np.array(None)
        span = f"from 0 to {self._size - 1:,}"
        if indexes.dtype.kind not in "iuf" or np.ma.is_masked(numbers):
            raise PokerError(f"indexes must be whole numbers {span}, not {quote(numbers)}")
        valid = (indexes >= 0) & (indexes < self._size)
        if indexes.dtype.kind == "f":
            valid &= indexes == np.floor(indexes)
        if not valid.all():
            row = int(np.argmin(valid))
            where = f"row {row}: " if indexes.ndim else ""
            raise PokerError(f"{where}{indexes.flat[row]} is not an index {span}")
        return indexes

    def __eq__(self, other: object) -> bool:
        return self._rounds == other._rounds if isinstance(other, HandIndex) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rounds)

    def __reduce__(self) -> tuple[object, ...]:
        return HandIndex, (self._rounds,)

    def __repr__(self) -> str:
        return f"HandIndex({list(self._rounds)})"


@lru_cache(16)
def _indexer(rounds: tuple[int, ...]) -> tuple[Indexer, int]:
    """The core's indexer for these rounds, and how many indexes it has."""
    configurations, size = [], 0
    for shapes in sorted(_sorted_shapes(rounds)):
        suits_left, scales, group_sizes, scale = list[int](), list[int](), list[int](), 1
        for shape, group in groupby(shapes):
            suits = len(list(group))
            multisets = comb(_rank_sets(shape) + suits - 1, suits)
            suits_left += range(suits, 0, -1)
            scales += [scale] * suits
            group_sizes += [multisets] * suits
            scale *= multisets
        configurations.append(
            Configuration(
                shapes, first=size, suits_left=suits_left, scales=scales, group_sizes=group_sizes
            )
        )
        size += scale
    if size >= 1 << 58:
        raise DealError(f"the rounds {list(rounds)} have {size:.1e} classes; the limit is 2**58")
    return Indexer.of(rounds, configurations), size


def _sorted_shapes(rounds: tuple[int, ...]) -> set[tuple[SuitShape, ...]]:
    """Each way to share the rounds' cards among four suits, from the greatest shape down."""
    configurations: set[tuple[SuitShape, ...]] = {((),) * 4}
    for cards in rounds:
        splits = [split for split in product(range(cards + 1), repeat=4) if sum(split) == cards]
        extended = set()
        for shapes, split in product(configurations, splits):
            grown = [(*shape, count) for shape, count in zip(shapes, split, strict=True)]
            extended.add(tuple(sorted(grown, reverse=True)))
        configurations = extended
    return configurations


def _rank_sets(shape: SuitShape) -> int:
    """The number of ways to give one suit its ranks, round by round."""
    return prod(comb(13 - sum(shape[:index]), cards) for index, cards in enumerate(shape))
