"""The counting method: one two-card hand against random opponents, in exact integers."""

import threading
from array import array
from functools import cache, reduce
from math import comb, prod
from typing import NamedTuple

from . import _core, tablefile, tables
from .cards import FULL_DECK, CardSet
from .combos import starting_hand
from .jobs import Runner, slices_for
from .shape import HIGH

TABLE = "preflop-odds"
TABLE_OPPONENTS = 9
COUNT_BYTES = 16
TABLE_ROW_BYTES = COUNT_BYTES * sum(size + 1 for size in range(1, TABLE_OPPONENTS + 1))

# By the number of board cards: the sets of ranks that can come, and roughly the classes of board.
RANK_GROUPS = (6175, 1820, 455, 91, 13, 1)
BOARD_CLASSES = (90_000, 20_000, 2500, 300, 25, 1)

_BUILD_MEMORIES = 1 << 17  # graphs, at 1 KB each
_build_scratch = threading.local()


class Question(NamedTuple):
    ranking: str
    hole: CardSet
    board: CardSet
    deck: CardSet  # the unseen cards
    fewest: int  # opponents
    most: int
    rivals: bool = False  # also count the pots that opponents split
    next_cards: bool = False

    @property
    def in_table(self) -> bool:
        unseen = self.deck | self.hole == FULL_DECK and self.ranking == HIGH.name
        return unseen and self.most <= TABLE_OPPONENTS

    @property
    def seconds(self) -> float:
        levels = (25 if self.most <= 2 else 60) if self.rivals else 1  # each a count of its own
        return seconds(self.board.bit_count(), self.most) * levels

    @property
    def parts(self) -> int:
        return slices_for(self.seconds, RANK_GROUPS[self.board.bit_count()])

    def deals(self, opponents: int) -> int:
        """Swapping two opponents gives the same deal."""
        return _deals(self.deck.bit_count(), 5 - self.board.bit_count(), opponents)


class Counts(NamedTuple):
    """The core's counts, each set of them packed in one long integer so that slices add at once."""

    fewest: int
    hero: int
    rivals: int
    next_cards: bytes

    def by_ties(self, opponents: int) -> tuple[int, ...]:
        """Item j: the deals in which nobody beats the hero, and j opponents tie."""
        return self._row(self.hero, opponents)

    def split_by_rivals(self, opponents: int) -> tuple[int, ...]:
        """Item j, from 2 up: the deals in which j opponents share a hand that beats the hero."""
        return (0, 0, *self._row(self.rivals, opponents)[2:])

    def equity_sums(self) -> "array[float]":
        """By card: the hero's equity, summed over the runouts that hold the card."""
        return array("d", self.next_cards)

    def plus(self, other: "Counts") -> "Counts":
        next_cards = _core.add_tallies(self.next_cards, other.next_cards)
        return Counts(self.fewest, self.hero + other.hero, self.rivals + other.rivals, next_cards)

    def _row(self, packed: int, opponents: int) -> tuple[int, ...]:
        packed >>= 64 * (opponents - self.fewest) * (opponents + self.fewest + 1)
        return tuple([packed >> 128 * ties & (1 << 128) - 1 for ties in range(opponents + 1)])


def seconds(board: int, opponents: int) -> float:
    """A rough cost, on one core, with so many board cards."""
    return BOARD_CLASSES[board] * (1.5e-6 if opponents <= 2 else 20e-6)


def count(question: Question, runner: Runner) -> Counts:
    if question.in_table:
        return _from_table(question.hole)
    parts = question.parts
    if parts == 1 and runner.progress is None:
        return count_slice(question, 0, 1)
    slices = ((question, part, parts) for part in range(parts))
    return reduce(Counts.plus, runner.each(count_slice, slices, parts))


def count_slice(question: Question, part: int, parts: int, building: bool = False) -> Counts:
    """While `building` the preflop table, a thread remembers its graphs from slice to slice."""
    if building:
        if not hasattr(_build_scratch, "counter"):
            _build_scratch.counter = _core.counter(_BUILD_MEMORIES)
        counter = _build_scratch.counter
    else:
        walks_many = question.most > 2 and question.board.bit_count() < 5
        counter = _core.counter(512 if walks_many else 0)
    ranking, hole, board, deck, fewest, most, rivals, next_cards = question
    hero, split, by_card = _core.count_deals(
        tables.table(ranking), counter, hole, board, deck, fewest, most, part, parts, rivals,
        next_cards,
    )  # fmt: skip
    return Counts(fewest, int.from_bytes(hero, "little"), int.from_bytes(split, "little"), by_card)


@cache
def _deals(unseen: int, to_come: int, opponents: int) -> int:
    pairings = prod(range(1, 2 * opponents, 2))
    return comb(unseen, to_come) * comb(unseen - to_come, 2 * opponents) * pairings


@cache
def _table() -> dict[str, bytes]:
    return tablefile.read(TABLE, dict.fromkeys(("hero", "rivals"), 169 * TABLE_ROW_BYTES))


def _from_table(hole: CardSet) -> Counts:
    start = starting_hand(hole).row * TABLE_ROW_BYTES
    hero, rivals = (
        int.from_bytes(_table()[field][start : start + TABLE_ROW_BYTES], "little")
        for field in ("hero", "rivals")
    )
    return Counts(1, hero, rivals, b"")
