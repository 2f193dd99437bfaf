"""The kernels that read and write arrays. Fields are in the order that binding/arrays.c reads."""

from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import reduce
from typing import NamedTuple

from pokerodds import _core

from .kernels import CoreRules
from .ranking import Buffer, Table

HEAVIEST = 1e290  # of a weight in a vector, so that no sum overflows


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


def equity_rows(rules: CoreRules, cards: Buffer, out: Buffer) -> None:
    """Each row of `cards` is every seat's whole hand and then the board, which must be valid."""
    _core.equity_rows(rules, out.shape[1], cards, cards.shape[1], out)
