"""Exact equity of known hands against one random hand, by counting its hands on each board."""

from pokerodds.base.jobs import Runner
from pokerodds.cards.suits import IsomorphicSuits
from pokerodds.core.kernels import count_against_one
from pokerodds.core.sums import Sums
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Spot
from pokerodds.engine.tally import Tally


def applies(job: Job) -> bool:
    spot, wanted = job.spot, job.spot.wanted
    *known, last = spot.seats
    if last.missing != spot.game.hole or last.unlisted_range or not spot.game.has_board:
        return False
    plain = not (wanted.categories or wanted.combos or wanted.pots)
    return plain and not any(seat.missing or seat.holdings for seat in known)


def cost(job: Job) -> float:
    return costs.against_one_seconds(job.spot)


def run(job: Job, runner: Runner) -> Tally:
    isomorphic_suits = 0 if job.spot.wanted.next_cards else job.isomorphic_suits
    parts = costs.parts_of_boards(job.spot, cost(job))
    return Tally(job.spot, runner.total(_count, (job.spot, isomorphic_suits), parts))


def _count(spot: Spot, isomorphic_suits: IsomorphicSuits, part: int, parts: int) -> Sums:
    return count_against_one(spot.for_core(isomorphic_suits, pair_tables=True), part, parts)
