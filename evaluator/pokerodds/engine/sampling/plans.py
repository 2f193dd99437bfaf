"""A plan for sampling a spot: how its seats are dealt, and the shape of its Markov chains.

A chain is a fresh deal and the showdowns that follow from it. The numbers here, in chains.py and in
strength_tables.py are part of what a seed means, so none of them is an estimate from costs.py.
"""

from math import inf
from typing import NamedTuple

from pokerodds.core.kernels import Chain, Dealing, Sample, SeatDealing, sample_deals

from ..job import Job
from ..spot import Spot

LEAST_SHARE = 2e-5  # with a smaller share of legal deals, ranges are dealt seat by seat
_TRIES_WORTH_PROPOSALS = 12_000_000  # at Omaha deals: as long as preparing to deal seat by seat
FEWEST_CHAINS = 12_000  # in a sample whose chains are long, so that its error can be trusted
FEWEST_FOR_A_TRIAL_RUN = (
    100_000  # showdowns: a smaller sample would spend too much of its time on one
)

# A block is the chains that one thread plays at a time. Each of these is about 10 ms of work.
_BLOCK_SHOWDOWNS = 1 << 18  # of two-card hands; larger hands take about four times as long
_BLOCK_TRIES = 1 << 23  # to deal from pools
_BLOCK_SEATS = 1 << 14  # dealt seat by seat
_BLOCK_CANDIDATES = 1 << 20  # looked up in unlisted ranges

_SMALLEST_BLOCK = 64  # chains, which fill the sampler's 32 SIMD lanes twice
_TRIAL_CHAINS = 64
_MOST_TRIES = 100  # times those that the rarest deals need: never reached, but it bounds a slice


class Plan(NamedTuple):
    """All that the sampler needs to play a spot, a block of chains at a time."""

    spot: Spot
    seat_dealings: tuple[SeatDealing, ...]
    chain: Chain
    block_deals: int  # the most fresh deals in a block
    block_showdowns: int  # the most showdowns in a block
    fewest_chains: int = 1024  # before the error is first looked at
    growth: int = 300  # the most times that a sample can grow from one round to the next
    independent_showdowns: int = 1  # how many in one chain are sure to be independent

    @property
    def block(self) -> int:
        """How many chains make one block."""
        chains = min(self.block_deals, self.block_showdowns // self.chain.showdowns)
        return max(_SMALLEST_BLOCK, chains)

    def play(self, seed: int, chains: int) -> Sample:
        tries = _MOST_TRIES * int(chains / LEAST_SHARE)
        spot = self.spot.for_core(pair_tables=True)
        return sample_deals(
            spot, self.seat_dealings, self.chain, seed=seed, chains=chains, tries=tries
        )

    def effective_sample_size(self) -> float:
        """How many independent showdowns would give the error of one chain, by a short trial.

        The trial has a fixed seed and its showdowns are not kept, so it cannot bias the sample.
        """
        sample = self.play(seed=0, chains=_TRIAL_CHAINS)
        cells = [sample.sums.seat(seat) for seat in range(len(self.spot.seats))]
        if not cells[0].weight:
            return 0
        chain_variance = sample.chains * max(cell.variances()[0] for cell in cells)
        showdown_variance = max(cell.equity * (1 - cell.equity) for cell in cells)
        return showdown_variance / chain_variance if chain_variance else 0


def single_showdowns(job: Job, showdowns: float = inf) -> Plan:
    """The plan in which every chain is one showdown, for a sample of about so many.

    Larger hands cost more to try, so a sample that would need many tries deals them seat by seat.
    """
    least_share = LEAST_SHARE
    if not job.spot.game.has_combos:
        least_share = max(LEAST_SHARE, min(showdowns, FEWEST_CHAINS) / _TRIES_WORTH_PROPOSALS)
    if job.legal_share < least_share:
        return seat_by_seat(job.spot)
    return _plan(job.spot, job.seat_dealings, int(_BLOCK_TRIES * job.legal_share))


def seat_by_seat(spot: Spot) -> Plan:
    """The plan that deals the seats in turn, by importance sampling.

    A few heavy deals make an early error unsure, so the sample starts larger and grows more slowly.
    """
    from .proposals import with_proposals

    plan = _plan(*with_proposals(spot), _BLOCK_SEATS // spot.lists)
    return plan._replace(fewest_chains=4096, growth=4)


def _plan(spot: Spot, seat_dealings: tuple[SeatDealing, ...], deals: int) -> Plan:
    unlisted = [seat for seat in seat_dealings if seat.dealing == Dealing.FROM_UNLISTED_RANGE]
    if candidates := sum(seat.candidates for seat in unlisted):
        deals = min(deals, _BLOCK_CANDIDATES // candidates)
    showdowns = _BLOCK_SHOWDOWNS if spot.game.hole == 2 else _BLOCK_SHOWDOWNS // 4
    return Plan(spot, seat_dealings, Chain(), block_deals=deals, block_showdowns=showdowns)
