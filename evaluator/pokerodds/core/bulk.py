"""The kernels that read and write arrays. Fields are in the order that binding/arrays.c reads."""

from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import reduce
from typing import NamedTuple

from pokerodds import _core

from .kernels import CoreRules, CoreSpot
from .ranking import Buffer, Table

MAX_VECTOR_WEIGHT = 1e290  # the largest weight in a vector, so that no sum overflows
_RANKED_AT_ONCE = 1 << 20  # hands, between chances for Ctrl-C
_HANDS_IN_A_BOARD = 2000  # setting up a board takes as long as ranking this many hands


class Answer(IntEnum):
    """What to work out for each combo against a vector: `po_answer` in sweeps/sweeps.h."""

    EQUITIES = 0
    OUTCOMES = 1
    MOMENTS = 2
    HISTOGRAMS = 3


class VectorJob(NamedTuple):
    """The question that `answer_vectors` answers for every vector of weights."""

    table: Table
    board: int
    deck: int
    answer: Answer
    bins: int = 1


class Configuration(NamedTuple):
    """One way to share the rounds' cards among the suits: `po_configuration` in arrays/index.h.

    Every field but `first` has an item for each suit.
    """

    shapes: Sequence[Sequence[int]]  # cards in each round
    first: int  # the index of its first hand
    suits_left: Sequence[int]
    scales: Sequence[int]
    group_sizes: Sequence[int]


class Indexer(NamedTuple):
    """The packed tables of a hand index: `po_indexer` in arrays/index.h."""

    rounds: bytes
    configurations: bytes

    @classmethod
    def of(cls, rounds: Sequence[int], configurations: Iterable[Configuration]) -> "Indexer":
        words = array("Q")
        for shapes, first, suits_left, scales, group_sizes in configurations:
            a, b, c, d = (reduce(lambda code, n: 16 * code + n, shape) for shape in shapes)
            words.extend([a << 32 | b, c << 32 | d, first])
            words.extend([*suits_left, *scales, *group_sizes])
        return cls(bytes(rounds), words.tobytes())

    def index_rows(self, cards: Buffer, out: Buffer) -> int:
        """Writes each row's index, up to the first bad row, and returns how many it wrote."""
        return _core.index_rows(self, cards, out, False)

    def unindex_rows(self, indexes: Buffer, out: Buffer) -> None:
        """Writes the canonical hand of each index."""
        _core.index_rows(self, indexes, out, True)


def answer_vectors(job: VectorJob, weights: Buffer, out: Buffer, part: int, parts: int) -> int:
    """Answers the job for each vector of weights, and returns how many it answered.

    It stops at the first vector with a bad weight.
    """
    return _core.answer_vectors(job, part, parts, weights, out)


def equity_rows(rules: CoreRules, deck: int, cards: Buffer, cells: Buffer) -> None:
    """Adds the showdowns of known hands to a cell for each row and seat.

    Each row of `cards` is every seat's whole hand and then the board, and must be valid.
    """
    _core.equity_rows(rules, deck, cells.shape[1], cards, cards.shape[1], cells)


def sweep_rows(
    spot: CoreSpot, boards: Buffer, hands: Buffer, most_unswept: int, part: int, parts: int
) -> bytes:
    """A packed cell for each hand, on the board in its row, against the spot's only seat.

    `boards` and `hands` are sets of cards, sorted by board, and in Omaha then by hand. A board
    with no more than `most_unswept` Omaha hands plays them one by one.
    """
    return _core.sweep_rows(spot, boards.tobytes(), hands.tobytes(), most_unswept, part, parts)


def copy_rows(source: Buffer, out: Buffer, column: int) -> None:
    """Copies rows of bytes, with any strides, into `out` from that column on."""
    _core.copy_rows(source, out, column, out.shape[1])


def check_rows(deck: int, cards: Buffer) -> int:
    """How many rows come before the first with a card that repeats or is not in the deck."""
    return _core.check_rows(deck, cards, cards.shape[1]) if cards.size else len(cards)


def pay_rows(high: Buffer, low: Buffer | None, bets: Buffer, out: Buffer, *, whole: bool) -> None:
    """Writes what each seat is paid in each row's showdown.

    Every array has a column for each seat. `high` and `low` are strengths, with a high of 0 for a
    folded hand. `bets` and `out` are doubles, and with `whole` no chip is split.
    """
    _core.pay_rows(high.shape[1], whole, high, b"" if low is None else low, bets, out)


class RankedShowdown:
    """Two lists of hands, ranked on each board: `po_showdown` in sweeps/showdown.h.

    `hands` has a `po_listed` for each of my hands, of which there are `mine`, and then of theirs.
    """

    def __init__(self, table: Table, size: int, hands: bytes, mine: int, boards: Buffer) -> None:
        self._core = _core.new_showdown(size, hands, mine, len(boards))
        step = 1 + _RANKED_AT_ONCE // (len(hands) // 8 + _HANDS_IN_A_BOARD)
        for first in range(0, len(boards), step):
            _core.rank_showdown(self._core, table, first, boards[first : first + step].tobytes())

    def score(self, weights: Buffer, out: Buffer, first: int, rows: int, wants_reach: bool) -> bool:
        """Writes my hands' values, or their reach, for rows of the opponent's weights.

        Row r is for board (first + r) % boards, and weights of one dimension serve every row.
        Returns False, and writes nothing, unless the weights are finite, and both arrays are
        C-ordered, apart in memory, and of float64, or for two-card hands both of float32.
        """
        return _core.score_showdown(self._core, weights, out, first, rows, wants_reach)
