"""The counting method: one two-card hand against random opponents, in exact integers."""

import threading
from functools import cache
from math import comb, prod
from typing import NamedTuple

from pokerodds.base.jobs import Runner
from pokerodds.base.slices import slices_for
from pokerodds.cards.card import FULL_DECK
from pokerodds.cards.combos import starting_hand
from pokerodds.core.deal_counts import CountJob, Counts, Scratch, count_deals, new_scratch
from pokerodds.rules.shape import HIGH
from pokerodds.tables.preflop import TABLE_OPPONENTS, stored_counts
from pokerodds.tables.rankings import load_table

from . import costs

_CACHED_GRAPHS = 512  # at 1 KB each
_thread_local = threading.local()


class CountingTask(NamedTuple):
    """One hand to count against random opponents, and the name of the ranking to count by."""

    ranking: str
    job: CountJob

    @property
    def in_table(self) -> bool:
        """Whether the preflop table has the answer."""
        job = self.job
        is_plain_preflop = job.deck | job.hole == FULL_DECK and self.ranking == HIGH.name
        return is_plain_preflop and job.most <= TABLE_OPPONENTS

    @property
    def seconds(self) -> float:
        """The estimated cost of counting."""
        return costs.count_seconds(self.job.board.bit_count(), self.job.most, self.job.rivals)

    @property
    def parts(self) -> int:
        """How many parts to cut the boards into."""
        groups = costs.RANK_GROUPS[self.job.board.bit_count()]
        return 1 if groups == 1 else slices_for(self.seconds, groups)

    def deals(self, opponents: int) -> int:
        """The number of ways to deal the runout and the opponents, whose order does not count."""
        return _deals(self.job.deck.bit_count(), 5 - self.job.board.bit_count(), opponents)


def count(task: CountingTask, runner: Runner) -> Counts:
    """The task's counts, from the preflop table if it has them."""
    if task.in_table:
        return stored_counts(starting_hand(task.job.hole))
    return runner.total(count_slice, (task,), task.parts)


def count_slice(task: CountingTask, part: int, parts: int, graphs: int = _CACHED_GRAPHS) -> Counts:
    """The counts over one part of the boards, with a cache for the walks of so many graphs."""
    walks_many = task.job.most > 2 and task.job.board.bit_count() < 5
    scratch = _scratch_of_thread(graphs) if walks_many else new_scratch(0)
    return count_deals(load_table(task.ranking), task.job, scratch, part, parts)


def _scratch_of_thread(graphs: int) -> Scratch:
    """This thread's scratch memory, whose cache lasts from slice to slice."""
    if getattr(_thread_local, "graphs", None) != graphs:
        _thread_local.graphs, _thread_local.scratch = graphs, new_scratch(graphs)
    scratch: Scratch = _thread_local.scratch
    return scratch


@cache
def _deals(unseen: int, to_come: int, opponents: int) -> int:
    pairings = prod(range(1, 2 * opponents, 2))
    return comb(unseen, to_come) * comb(unseen - to_come, 2 * opponents) * pairings
