"""Markov chains whose deals all share one strength table.

A strength table has every combo's strength on sixteen runouts, so a deal is played on all of them
with a few look-ups.
"""

from pokerodds.core.kernels import TABLE_RUNOUTS, Chain

from ..spot import Spot
from .plans import Plan

# Deals to a table: many if the runouts make little difference to the ranges, and else fewer. The
# kernel's 16-bit counts hold 26 deals at a time.
DEALS = (12 * 26, 3 * 26)

# Measured costs, in units of one showdown that shares nothing.
_TABLE_COST = 70
_DEAL_COST = 0.7

_BLOCK_SHOWDOWNS = 1 << 23
_FEWER_CHAINS = 4  # times, before the error is first looked at, as each is long


def applies(spot: Spot) -> bool:
    """Whether strength tables can serve the spot.

    They are not used with a known hand or for categories, which depend on the runout more than on
    the deal.
    """
    unknown = all(seat.holdings or seat.missing for seat in spot.seats)
    return spot.game.has_combos and spot.to_come > 0 and unknown and not spot.wanted.categories


def with_strength_tables(plan: Plan, deals: int) -> Plan:
    """The plan with chains of so many deals, each chain on one strength table."""
    return plan._replace(
        chain=Chain(
            deals, steps=plan.chain.steps, runouts=TABLE_RUNOUTS, shares_strength_table=True
        ),
        block_showdowns=_BLOCK_SHOWDOWNS,
        fewest_chains=plan.fewest_chains // _FEWER_CHAINS,
        independent_showdowns=TABLE_RUNOUTS,  # however little its deals may differ
    )


def if_they_pay(plan: Plan) -> Plan:
    """The plan on strength tables if a trial shows that they converge sooner, or else unchanged."""
    efficiency = min(1, plan.effective_sample_size() / plan.chain.showdowns)
    for deals in DEALS:
        sharing = with_strength_tables(plan, deals)
        if sharing.effective_sample_size() > efficiency * (_TABLE_COST + _DEAL_COST * deals):
            return sharing
    return plan
