"""Exact equity of known two-card hands: by the board's ranks, and then corrected for flushes."""

from pokerodds.base.jobs import Runner
from pokerodds.core.kernels import play_known
from pokerodds.engine.job import Job
from pokerodds.engine.tally import Tally


def applies(job: Job) -> bool:
    spot, last = job.spot, job.spot.seats[-1]
    plain = not (spot.wanted.categories or spot.wanted.next_cards or spot.wanted.pots)
    return plain and spot.game.has_combos and not (last.missing or last.holdings)


def cost(job: Job) -> float:
    """Zero, since only the table of match-ups is quicker where this method applies."""
    return 0.0


def run(job: Job, runner: Runner) -> Tally:
    sums = play_known(job.spot.for_core())
    runner.report(1, 1)
    return Tally(job.spot, sums)
