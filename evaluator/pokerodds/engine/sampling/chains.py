"""Chooses the chain for a sample. Its later showdowns cost less than a fresh deal, but tell less.

The choice depends on the spot and the goal alone.
"""

from pokerodds.core.kernels import Chain, Dealing

from ..job import Job
from ..spot import Spot
from . import strength_tables
from .plans import WORTH_A_TRIAL, Plan, single_showdowns

_FEWEST_CHAINS = 12_000  # in a sample whose chains are long, so that its error can be trusted
_LONGEST_CHAIN = 64  # showdowns, by which the fresh deal is a small part of the cost
_LEAST_WORTH = 0.7  # of a showdown that the caller counts, beside an independent one
_MOST_STEPS = 24  # between two deals, so that the most crowded tables still get on


def plan_for(job: Job, showdowns: float, *, counted: bool) -> Plan:
    """For a sample as good as so many independent showdowns. If they are `counted`, there will be
    just that many, so each must be nearly as good as an independent one."""
    single = single_showdowns(job)
    spot, dealings = single.spot, {draw.dealing for draw in single.draws}
    longest = max(1, min(_LONGEST_CHAIN, int(showdowns / _FEWEST_CHAINS)))
    if spot.wanted.next_cards or spot.wanted.combos or spot.wanted.outcomes:
        return single  # as their sums are over single showdowns
    if dealings == {Dealing.FROM_DECK}:  # with no ranges, every runout is a fresh deal
        return single._replace(chain=Chain(runouts=longest))
    if dealings & {Dealing.SEAT_BY_SEAT, Dealing.THROUGH_SIEVE}:  # dear, and cannot take a step
        return single if counted else single._replace(chain=Chain(runouts=_useful_runouts(spot)))

    if counted:  # twice the steps make each deal nearly a fresh one
        moving = single._replace(chain=Chain(longest, 2 * _steps(job)))
        fits = showdowns >= WORTH_A_TRIAL and moving.worth() >= _LEAST_WORTH * longest
        return moving if fits else single
    runouts = min(longest, 2 if _before_the_flop(spot) else 1)
    moving = single._replace(chain=Chain(longest // runouts, _steps(job), runouts))
    fits = showdowns >= WORTH_A_TRIAL and strength_tables.applies(spot)
    return strength_tables.if_they_pay(moving) if fits else moving


def _before_the_flop(spot: Spot) -> bool:
    """The runout is then most of the luck, and afterwards the deal is."""
    return spot.to_come > 2


def _useful_runouts(spot: Spot) -> int:
    """They double with each card to come. Random hands are dealt with them, and count as two."""
    has_random = any(seat.missing and not seat.sieve for seat in spot.seats)
    return 2 * 2 ** max(spot.to_come, 2 if has_random else 0)


def _steps(job: Job) -> int:
    """Enough that most ranges take a new holding between deals, and one more where the holdings
    are most of the luck. Of `lists` ranges that all fit with chance `share`, one fits the others
    with about that chance to the power 2 / lists."""
    share, lists, steps = job.legal_share, job.spot.lists, 1
    while steps < _MOST_STEPS and share**2 * steps**lists < 1:
        steps += 1
    return steps + (lists > 2 and not _before_the_flop(job.spot))
