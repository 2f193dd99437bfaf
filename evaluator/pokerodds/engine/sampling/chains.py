"""Chooses the shape of the Markov chains that a sample is made of.

A chain is a fresh deal, and the deals that follow from it by Metropolis steps. Its later showdowns
cost less than a fresh deal, but are correlated, so each is worth less. The choice depends on the
spot and the goal alone.
"""

from pokerodds.core.kernels import Chain, Dealing

from ..job import Job
from ..spot import Spot
from . import strength_tables
from .plans import FEWEST_CHAINS, FEWEST_FOR_A_TRIAL_RUN, Plan, single_showdowns

_LONGEST_CHAIN = 64  # showdowns: by then the fresh deal is a small part of the cost
_MIN_EFFICIENCY = 0.7  # of a showdown against an independent one, in a sample of fixed size
_MOST_STEPS = 24  # between two deals, so that the most crowded tables still make progress
_MOST_STEPS_OF_LARGER_HANDS = 8  # of more than two cards: more would cost as much as a fresh deal


def plan_for(job: Job, showdowns: float, *, is_size_fixed: bool) -> Plan:
    """The plan for a sample that should be as good as so many independent showdowns.

    If the size is fixed, there will be just that many, so each must be nearly as good as an
    independent one.
    """
    single = single_showdowns(job, showdowns)
    spot, dealings = single.spot, {seat.dealing for seat in single.seat_dealings}
    longest = max(1, min(_LONGEST_CHAIN, int(showdowns / FEWEST_CHAINS)))
    if spot.wanted.next_cards or spot.wanted.combos or spot.wanted.outcomes:
        return single  # these sums need independent showdowns
    if dealings == {Dealing.FROM_DECK}:  # with no ranges, every runout is a fresh deal
        return single._replace(chain=Chain(runouts=longest))
    if Dealing.FROM_UNLISTED_RANGE in dealings:
        # These deals are costly and cannot take a Metropolis step, so only the runout changes.
        runouts = _useful_runouts(spot)
        return single if is_size_fixed else single._replace(chain=Chain(runouts=runouts))

    if is_size_fixed:  # twice the steps make each deal nearly a fresh one
        stepping = single._replace(chain=Chain(deals=longest, steps=2 * _metropolis_steps(job)))
        fits = (
            showdowns >= FEWEST_FOR_A_TRIAL_RUN
            and stepping.effective_sample_size() >= _MIN_EFFICIENCY * longest
        )
        return stepping if fits else single
    runouts_before_flop = 4 if Dealing.SEAT_BY_SEAT in dealings else 2  # as its steps seldom fit
    runouts = min(longest, runouts_before_flop if _before_the_flop(spot) else 1)
    chain = Chain(deals=longest // runouts, steps=_metropolis_steps(job), runouts=runouts)
    stepping = single._replace(chain=chain)
    fits = showdowns >= FEWEST_FOR_A_TRIAL_RUN and strength_tables.applies(spot)
    return strength_tables.if_they_pay(stepping) if fits else stepping


def _before_the_flop(spot: Spot) -> bool:
    """Whether the flop is still to come.

    The runout is then most of the variance, and afterwards the hole cards are.
    """
    return spot.to_come > 2


def _useful_runouts(spot: Spot) -> int:
    """How many runouts to play for each costly deal.

    They double with each card to come. Random hands are dealt with the runout, and count as two
    cards.
    """
    has_random = any(seat.missing and not seat.unlisted_range for seat in spot.seats)
    return 2 * 2 ** max(spot.to_come, 2 if has_random else 0)


def _metropolis_steps(job: Job) -> int:
    """How many Metropolis steps to take between two deals.

    They are enough that most ranges take a new holding, and one more where the holdings are most of
    the variance. If n ranges share no card with some chance, one of them fits the others with about
    that chance to the power 2 / n.
    """
    chance_to_fit, ranges, steps = job.legal_share, job.spot.lists, 1
    most = _MOST_STEPS if job.spot.game.has_combos else _MOST_STEPS_OF_LARGER_HANDS
    while steps < most and chance_to_fit**2 * steps**ranges < 1:
        steps += 1
    return steps + 1 if ranges > 2 and not _before_the_flop(job.spot) else steps
