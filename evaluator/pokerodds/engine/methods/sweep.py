"""Exact equity of two or three ranges of two-card hands, runout by runout.

The sweep subtracts the deals that clash. That leaves rounding where it should leave 0, and loses
its precision if nearly all deals clash.
"""

from functools import reduce
from math import prod

from pokerodds.base.jobs import Runner, slices_for
from pokerodds.cards.suits import Twins
from pokerodds.core.kernels import sweep_runouts
from pokerodds.core.sums import Sums
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Spot
from pokerodds.engine.tally import Tally

_NOISE = 1e-11
_FAINT = 1e-5  # rounding can show in deals that weigh less than this beside the heaviest


def applies(job: Job) -> bool:
    return job.spot.game.has_combos and len(job.spot.seats) <= 3 and job.legal_share > 0


def cost(job: Job) -> float:
    spot = job.spot
    seconds = costs.sweep_seconds(spot, job.twins)
    if not (spot.wanted.combos or spot.wanted.next_cards):
        return seconds
    # One combo or one card can be left with nothing but faint deals.
    weights = [seat.holdings.weights for seat in spot.seats if seat.holdings]
    faint = prod(min(own) / max(own) for own in weights) < _FAINT
    return costs.last_resort(seconds) if faint else seconds


def run(job: Job, runner: Runner) -> Tally:
    groups = costs.RANK_GROUPS[job.spot.board.bit_count()]
    parts = slices_for(costs.sweep_seconds(job.spot, job.twins), groups)
    spot = job.spot.listed()
    slices = ((spot, job.twins, part, parts) for part in range(parts))
    return Tally(spot, reduce(Sums.plus, runner.each(_sweep, slices, parts)), job.twins, _NOISE)


def _sweep(spot: Spot, twins: Twins, part: int, parts: int) -> Sums:
    return sweep_runouts(spot.for_core(twins), part, parts)
