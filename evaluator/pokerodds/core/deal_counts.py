"""The counting method's kernels: a two-card hand against random opponents, in exact integers."""

from array import array
from typing import NamedTuple, TypeAlias

from pokerodds import _core

from .ranking import Buffer, Table

Scratch: TypeAlias = "_core.Counter"

COUNT_BYTES = 16


class CountJob(NamedTuple):
    """One hand to count against random opponents, in the order that binding/odds.c reads."""

    hole: int
    board: int
    deck: int  # the unseen cards
    fewest: int  # opponents
    most: int  # opponents
    rivals: bool = False  # also count the pots that opponents split
    next_cards: bool = False


class Counts(NamedTuple):
    """The numbers of deals that the hero wins or ties, and that the opponents split.

    Each set of counts is packed in one long integer, so that one addition sums two slices.
    """

    fewest: int
    hero: int
    rivals: int
    next_cards: bytes = b""

    @classmethod
    def unpack(cls, fewest: int, hero: bytes, rivals: bytes, next_cards: bytes = b"") -> "Counts":
        hero_counts, rival_counts = int.from_bytes(hero, "little"), int.from_bytes(rivals, "little")
        return cls(fewest, hero_counts, rival_counts, next_cards)

    def by_ties(self, opponents: int) -> tuple[int, ...]:
        """The deals in which nobody beats the hero, by how many opponents tie."""
        return self._row(self.hero, opponents)

    def split_by_rivals(self, opponents: int) -> tuple[int, ...]:
        """The deals in which opponents beat the hero and split the pot, by how many split it.

        Items 0 and 1 are always 0.
        """
        return (0, 0, *self._row(self.rivals, opponents)[2:])

    def equity_sums(self) -> "array[float]":
        """The hero's equity for each card, summed over the runouts that hold the card."""
        return array("d", self.next_cards)

    def plus(self, other: "Counts") -> "Counts":
        next_cards = _core.add_doubles(self.next_cards, other.next_cards)
        return Counts(self.fewest, self.hero + other.hero, self.rivals + other.rivals, next_cards)

    def _row(self, packed: int, opponents: int) -> tuple[int, ...]:
        """The counts against so many opponents.

        The row for b opponents has b + 1 counts, and follows the rows for fewer.
        """
        bits = 8 * COUNT_BYTES
        packed >>= bits * (opponents - self.fewest) * (opponents + self.fewest + 1) // 2
        mask = (1 << bits) - 1
        return tuple([packed >> bits * ties & mask for ties in range(opponents + 1)])


def new_scratch(graphs: int) -> Scratch:
    """Scratch memory for one thread, which caches the counts of so many graphs at 1 KB each."""
    return _core.counter(graphs)


def count_deals(table: Table, job: CountJob, scratch: Scratch, part: int, parts: int) -> Counts:
    """The counts over one of `parts` equal shares of the boards."""
    return Counts.unpack(job.fewest, *_core.count_deals(table, job, scratch, part, parts))


def odds_rows(table: Table, scratch: Scratch, cards: Buffer, opponents: int, out: Buffer) -> None:
    """Writes win, tie and equity for each valid row of two hole cards and a board."""
    _core.odds_rows(table, scratch, cards, cards.shape[1], opponents, out)
