"""Exact equity of two or three ranges of two-card hands, runout by runout.

The sweep subtracts the deals that clash. That leaves rounding where it should leave 0, and loses
its precision if nearly all deals clash.
"""

from math import prod

from pokerodds.base.jobs import Runner
from pokerodds.cards.suits import Twins
from pokerodds.core.kernels import sweep_runouts
from pokerodds.core.sums import Sums
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Spot
from pokerodds.engine.tally import Tally

NOISE = 1e-11
_LEAST_SHARE = 1e-4  # of the deals, by weight, that must be legal
_FAINT = 1e-5  # rounding can show in deals that weigh less than this beside the heaviest


def applies(job: Job) -> bool:
    spot = job.spot
    return spot.game.has_combos and len(spot.seats) <= 3 and job.clashes_seldom(_LEAST_SHARE)


def cost(job: Job) -> float:
    return allowing_for_noise(job.spot, costs.sweep_seconds(job.spot, job.twins))


def allowing_for_noise(spot: Spot, seconds: float) -> float:
    if not (spot.wanted.combos or spot.wanted.next_cards):
        return seconds
    # One combo or one card can be left with nothing but faint deals.
    weights = [seat.holdings.weights for seat in spot.seats if seat.holdings]
    faint = prod(min(own) / max(own) for own in weights) < _FAINT
    return costs.last_resort(seconds) if faint else seconds


def run(job: Job, runner: Runner) -> Tally:
    spot = job.spot.listed()
    return Tally(spot, sweep(spot, job.twins, runner), job.twins, NOISE)


def sweep(spot: Spot, twins: Twins, runner: Runner) -> Sums:
    """The seats must list their hands."""
    parts = costs.parts_of_boards(spot, costs.sweep_seconds(spot, twins))
    return runner.total(_sweep, (spot, twins), parts)


def _sweep(spot: Spot, twins: Twins, part: int, parts: int) -> Sums:
    return sweep_runouts(spot.for_core(twins), part, parts)
