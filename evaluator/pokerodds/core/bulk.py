"""The kernels that read and write arrays. Fields are in the order that binding/arrays.c reads."""

from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import reduce
from typing import NamedTuple

from pokerodds import _core

from .kernels import CoreRules, CoreSpot
from .ranking import Buffer, Table

HEAVIEST = 1e290  # of a weight in a vector, so that no sum overflows
_RANKED_AT_ONCE = 1 << 20  # hands, between chances for Ctrl-C
_HANDS_IN_A_BOARD = 2000  # a board takes as long to set up


class Answer(IntEnum):
    """`po_answer` in sweeps/sweeps.h."""

    EQUITIES = 0
    OUTCOMES = 1
    MOMENTS = 2
    HISTOGRAMS = 3


class VectorJob(NamedTuple):
    table: Table
    board: int
    deck: int
    answer: Answer
    bins: int = 1


class Configuration(NamedTuple):
    """`po_configuration` in arrays/index.h. All but `first` are by suit."""

    shapes: Sequence[Sequence[int]]  # cards in each round
    first: int
    suits_left: Sequence[int]
    scales: Sequence[int]
    group_sizes: Sequence[int]


class Indexer(NamedTuple):
    rounds: bytes
    configurations: bytes

    @classmethod
    def of(cls, rounds: Sequence[int], configurations: Iterable[Configuration]) -> "Indexer":
        words = array("Q")
        for one in configurations:
            a, b, c, d = (reduce(lambda code, n: 16 * code + n, shape) for shape in one.shapes)
            words.extend([a << 32 | b, c << 32 | d, one.first])
            words.extend([*one.suits_left, *one.scales, *one.group_sizes])
        return cls(bytes(rounds), words.tobytes())

    def index_rows(self, cards: Buffer, out: Buffer) -> int:
        """Stops at the first bad row, and returns how many it did."""
        return _core.index_rows(self, cards, out, False)

    def unindex_rows(self, indexes: Buffer, out: Buffer) -> None:
        _core.index_rows(self, indexes, out, True)


def answer_vectors(job: VectorJob, weights: Buffer, out: Buffer, part: int, parts: int) -> int:
    """Stops at the first vector with a bad weight, and returns how many it did."""
    return _core.answer_vectors(job, part, parts, weights, out)


def equity_rows(rules: CoreRules, deck: int, cards: Buffer, cells: Buffer) -> None:
    """Each row of `cards` is every seat's whole hand and then the board, which must be valid.
    It adds to a cell for each row and seat."""
    _core.equity_rows(rules, deck, cells.shape[1], cards, cards.shape[1], cells)


def sweep_rows(spot: CoreSpot, boards: Buffer, hands: Buffer, part: int, parts: int) -> bytes:
    """A cell for each hand, on its own board, against the spot's only seat. Both are sets of
    cards, sorted by board, and in Omaha then by hand."""
    return _core.sweep_rows(spot, boards.tobytes(), hands.tobytes(), part, parts)


def copy_rows(source: Buffer, out: Buffer, column: int) -> None:
    """Rows of bytes with any strides, into `out` from that column on."""
    _core.copy_rows(source, out, column, out.shape[1])


def check_rows(deck: int, cards: Buffer) -> int:
    """How many rows come before the first with a card that repeats or is not in the deck."""
    return _core.check_rows(deck, cards, cards.shape[1]) if cards.size else len(cards)


def pay_rows(high: Buffer, low: Buffer | None, bets: Buffer, out: Buffer, *, whole: bool) -> None:
    """Each has a row of seats: strengths, with a high of 0 for a folded hand, and doubles."""
    _core.pay_rows(high.shape[1], whole, high, b"" if low is None else low, bets, out)


class RankedShowdown:
    """`po_showdown` in sweeps/showdown.h. `hands` is a `po_listed` for each of mine and theirs."""

    def __init__(self, table: Table, size: int, hands: bytes, mine: int, boards: Buffer) -> None:
        self._core = _core.new_showdown(size, hands, mine, len(boards))
        step = 1 + _RANKED_AT_ONCE // (len(hands) // 8 + _HANDS_IN_A_BOARD)
        for first in range(0, len(boards), step):
            _core.rank_showdown(self._core, table, first, boards[first : first + step].tobytes())

    def score(self, weights: Buffer, out: Buffer, some: range, rows: int, reach: bool) -> None:
        """Row r of the weights is for board r % boards."""
        single = weights.itemsize == 4
        _core.score_showdown(self._core, single, reach, some.start, some.stop, rows, weights, out)
