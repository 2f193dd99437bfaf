"""How a spot is sampled: how its ranges are drawn, and which showdowns make one independent draw.

The choice depends on the spot and the goal alone. The numbers here are part of what a seed means,
so none of them is an estimate from `costs`.
"""

from typing import NamedTuple

from pokerodds.core.kernels import SHEET_RUNOUTS, Chain, Draw, Sample, sample_deals

from .job import Job
from .spot import Spot

LEAST_SHARE = 2e-5  # with fewer legal deals than this, they are dealt seat by seat

# A block is one slice of the job. It is bounded by each kind of work in it:
_BLOCK = 1 << 18  # showdowns, for two-card hands that seldom clash
_BLOCK_SHARING = 1 << 19  # deals on sheets
_BLOCK_TRIES = 1 << 23  # to deal at once
_BLOCK_SEATS = 1 << 14  # drawn one by one
_BLOCK_CANDIDATES = 1 << 20  # for sieves

_FEWEST_CHAINS = 12_000  # in a sample whose chains are long, so that its error can be trusted
_LONGEST_CHAIN = 64
_RUNOUTS = (1, 1, 1, 2, 2, 2)  # for a deal, by the cards to come: more where those are most luck

_PILOT_CHAINS = 64
_WORTH_A_PILOT = 100_000  # showdowns
_LEAST_WORTH = 0.7  # of a showdown that the caller counts, beside an independent one

_SHARING = (312, 78)  # deals to a sheet: many if the runouts make little difference to the ranges
_SHEET_COST, _SHARING_COST = 70, 0.7  # of a sheet and of a deal on it, in showdowns that share none


class Plan(NamedTuple):
    spot: Spot
    draws: tuple[Draw, ...]
    chain: Chain
    most_dealt: int  # fresh deals in a block

    @property
    def block(self) -> int:
        """In chains."""
        if self.chain.shares_sheet:
            most = _BLOCK_SHARING // self.chain.deals
        else:
            most = _BLOCK // (1 if self.spot.game.has_combos else 4) // self.chain.showdowns
        return max(64, min(self.most_dealt, most))

    @property
    def parts(self) -> int:
        """A sheet's runouts each have their own luck, however little its deals may differ."""
        return SHEET_RUNOUTS if self.chain.shares_sheet else 1

    def play(self, seed: int, chains: int) -> Sample:
        tries = 100 * int(chains / LEAST_SHARE)  # never reached, but it bounds the slice
        spot = self.spot.for_core(pair_tables=True)
        return sample_deals(spot, self.draws, self.chain, seed=seed, chains=chains, tries=tries)


def plan_for(job: Job, showdowns: float, *, counted: bool) -> Plan:
    """For a sample as good as so many independent showdowns. If they are `counted`, there will be
    just that many, so each must be nearly as good as an independent one."""
    single = single_showdowns(job)
    spot = single.spot
    if spot.wanted.next_cards or spot.wanted.combos:  # their sums are over single showdowns
        return single
    longest = max(1, min(_LONGEST_CHAIN, int(showdowns / _FEWEST_CHAINS)))
    if not any(seat.is_range for seat in spot.seats):
        return single._replace(chain=Chain(runouts=longest))
    if any(draw.proposal or draw.candidates for draw in single.draws):
        # A deal is dear, and cannot be moved on, so it gets as many runouts as are of any use.
        useful = 2 << max(spot.to_come, 2 * any(s.missing and not s.sieve for s in spot.seats))
        return single if counted else single._replace(chain=Chain(runouts=useful))

    sweeps = _sweeps(job)
    if counted:
        moving = single._replace(chain=Chain(longest, 2 * sweeps))
        fits = showdowns >= _WORTH_A_PILOT and _worth(moving) >= _LEAST_WORTH * longest
        return moving if fits else single
    runouts = min(longest, _RUNOUTS[spot.to_come])
    own = single._replace(chain=Chain(longest // runouts, sweeps, runouts))
    if showdowns >= _WORTH_A_PILOT and _can_share_sheets(spot):
        own_worth = min(1, _worth(own) / own.chain.showdowns)
        for deals in _SHARING:
            sharing = single._replace(chain=Chain(deals, sweeps, SHEET_RUNOUTS, shares_sheet=True))
            if _worth(sharing) > own_worth * (_SHEET_COST + _SHARING_COST * deals):
                return sharing
    return own


def single_showdowns(job: Job) -> Plan:
    """The plan in which every showdown is a draw."""
    spot, share = job.spot, job.legal_share
    if share >= LEAST_SHARE:
        draws, most = job.draws, int(_BLOCK_TRIES * share)
    else:
        from .proposals import steered

        (spot, draws), most = steered(spot), _BLOCK_SEATS // spot.lists
    if candidates := sum(draw.candidates for draw in draws):
        most = min(most, _BLOCK_CANDIDATES // candidates)
    return Plan(spot, draws, Chain(), most)


def _sweeps(job: Job) -> int:
    """Enough that most ranges take a new holding between deals, and one more once the holdings are
    most of the luck. Of `lists` ranges that all fit with chance `share`, one fits the others with
    about that chance to the power 2 / lists."""
    share, lists, sweeps = job.legal_share, job.spot.lists, 1
    while sweeps < 24 and share**2 * sweeps**lists < 1:
        sweeps += 1
    return sweeps + (lists > 2 and job.spot.to_come < 3)


def _can_share_sheets(spot: Spot) -> bool:
    """Not with a known hand or for categories, which hang on the runout more than on the deal."""
    unknown = all(seat.holdings or seat.missing for seat in spot.seats)
    return spot.game.has_combos and spot.to_come > 0 and unknown and not spot.wanted.categories


def _worth(plan: Plan) -> float:
    """How many independent showdowns would give the error of one chain, by a short trial. It has a
    seed of its own, and its showdowns are not kept, so the choice cannot bias the sample."""
    sample = plan.play(seed=0, chains=_PILOT_CHAINS)
    cells = [sample.sums.seat(seat) for seat in range(len(plan.spot.seats))]
    if not cells[0].weight:
        return 0
    of_a_chain = sample.chains * max(cell.variances()[0] for cell in cells)
    return max(cell.equity * (1 - cell.equity) for cell in cells) / of_a_chain if of_a_chain else 0
