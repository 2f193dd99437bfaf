"""Chains whose deals all share one sheet, which has every combo's strength on sixteen runouts."""

from pokerodds.core.kernels import SHEET_RUNOUTS, Chain

from ..spot import Spot
from .plans import Plan

# Deals to a sheet: many if the runouts make little difference to the ranges, and else fewer. The
# kernel's 16-bit counts hold 26 deals at a time.
DEALS = (12 * 26, 3 * 26)

# As measured, in showdowns that share nothing:
_SHEET_COST = 70
_DEAL_COST = 0.7

_BLOCK_SHOWDOWNS = 1 << 23
_FEWEST_SHEETS = 256


def applies(spot: Spot) -> bool:
    """Not with a known hand or for categories, which hang on the runout more than on the deal."""
    unknown = all(seat.holdings or seat.missing for seat in spot.seats)
    return spot.game.has_combos and spot.to_come > 0 and unknown and not spot.wanted.categories


def on_sheets(plan: Plan, deals: int) -> Plan:
    return plan._replace(
        chain=Chain(deals, plan.chain.steps, SHEET_RUNOUTS, shares_sheet=True),
        block_showdowns=_BLOCK_SHOWDOWNS,
        fewest_chains=_FEWEST_SHEETS,
        lucks=SHEET_RUNOUTS,  # however little its deals may differ
    )


def if_they_pay(plan: Plan) -> Plan:
    """The same plan on sheets, if a trial shows that they bring the error down sooner."""
    worth_of_a_showdown = min(1, plan.worth() / plan.chain.showdowns)
    for deals in DEALS:
        sharing = on_sheets(plan, deals)
        if sharing.worth() > worth_of_a_showdown * (_SHEET_COST + _DEAL_COST * deals):
            return sharing
    return plan
