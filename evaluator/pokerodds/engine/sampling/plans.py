"""A plan for sampling a spot: how its seats are dealt, and which showdowns make one chain.

The numbers here, in `chains` and in `sheets` are part of what a seed means, so none of them is an
estimate from `costs`.
"""

from typing import NamedTuple

from pokerodds.core.kernels import Chain, Draw, Sample, sample_deals

from ..job import Job
from ..spot import Spot

LEAST_SHARE = 2e-5  # with fewer legal deals than this, they are dealt seat by seat
WORTH_A_TRIAL = 100_000  # showdowns: a smaller sample would spend too much of its time on one

# A block is one slice of a sample. Each of these is about a slice's worth of one kind of work.
_BLOCK_SHOWDOWNS = 1 << 18  # of two-card hands; larger hands take about four times as long
_BLOCK_TRIES = 1 << 23  # to deal from pools
_BLOCK_SEATS = 1 << 14  # dealt seat by seat
_BLOCK_CANDIDATES = 1 << 20  # put through sieves

_SMALLEST_BLOCK = 64  # chains, which fill the lanes twice
_TRIAL_CHAINS = 64
_MOST_TRIES = 100  # times those that the rarest deals need: never reached, but it bounds a slice


class Plan(NamedTuple):
    spot: Spot
    draws: tuple[Draw, ...]
    chain: Chain
    block_deals: int  # the most fresh ones in a block
    block_showdowns: int
    fewest_chains: int = 1024  # before the error is first looked at
    lucks: int = 1  # of a chain: how many of its showdowns are sure to be independent

    @property
    def block(self) -> int:
        """In chains."""
        chains = min(self.block_deals, self.block_showdowns // self.chain.showdowns)
        return max(_SMALLEST_BLOCK, chains)

    def play(self, seed: int, chains: int) -> Sample:
        tries = _MOST_TRIES * int(chains / LEAST_SHARE)
        spot = self.spot.for_core(pair_tables=True)
        return sample_deals(spot, self.draws, self.chain, seed=seed, chains=chains, tries=tries)

    def worth(self) -> float:
        """How many independent showdowns would give the error of one chain, by a short trial. It
        has a seed of its own and its showdowns are not kept, so it cannot bias the sample."""
        sample = self.play(seed=0, chains=_TRIAL_CHAINS)
        cells = [sample.sums.seat(seat) for seat in range(len(self.spot.seats))]
        if not cells[0].weight:
            return 0
        of_a_chain = sample.chains * max(cell.variances()[0] for cell in cells)
        of_a_showdown = max(cell.equity * (1 - cell.equity) for cell in cells)
        return of_a_showdown / of_a_chain if of_a_chain else 0


def single_showdowns(job: Job) -> Plan:
    """The plan in which every chain is one showdown."""
    if job.legal_share < LEAST_SHARE:
        return seat_by_seat(job.spot)
    return _plan(job.spot, job.draws, int(_BLOCK_TRIES * job.legal_share))


def seat_by_seat(spot: Spot) -> Plan:
    from .proposals import steered

    return _plan(*steered(spot), _BLOCK_SEATS // spot.lists)


def _plan(spot: Spot, draws: tuple[Draw, ...], deals: int) -> Plan:
    if candidates := sum(draw.candidates for draw in draws):
        deals = min(deals, _BLOCK_CANDIDATES // candidates)
    return Plan(spot, draws, Chain(), deals, _BLOCK_SHOWDOWNS // (1 if spot.game.hole == 2 else 4))
