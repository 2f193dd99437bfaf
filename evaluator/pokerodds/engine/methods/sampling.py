"""Sampled equity. The seed alone decides the answer: each block of samples has its own stream.

The numbers here are part of what a seed means, so none of them is an estimate from `costs`.
"""

from contextlib import closing
from math import sqrt
from typing import NamedTuple

from pokerodds.base.jobs import Runner, seeded_blocks
from pokerodds.base.limits import MAX_SAMPLES
from pokerodds.core.kernels import Chain, Draw, sample_deals
from pokerodds.core.sums import Sums
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Spot
from pokerodds.engine.tally import Tally

DEFAULT_STDERR = 0.0005
LEAST_SHARE = 2e-5  # with fewer legal deals than this, they are dealt seat by seat

_GROWTH = 300  # of the sample, from one round to the next
_BLOCK = 1 << 18  # showdowns, for two-card hands that seldom clash
_BLOCK_TRIES = 1 << 23  # to deal at once
_BLOCK_SEATS = 1 << 14  # drawn one by one
_BLOCK_CANDIDATES = 1 << 20  # for sieves
_FEWEST_CHAINS = 12_000  # in a sample whose chains are long, so that its error can be trusted
_LONGEST_CHAIN = 64
_FEWEST_DRAWS = 1024  # before the error is first looked at
# A deal gets more runouts while the cards to come are most of the luck. By their number:
_RUNOUTS = (1, 1, 1, 2, 2, 2)


class Goal(NamedTuple):
    """Sampling stops at whichever it reaches first."""

    seed: int
    samples: int | None
    stderr: float | None


class _Plan(NamedTuple):
    spot: Spot
    draws: tuple[Draw, ...]
    chain: Chain
    block: int  # chains


def run(job: Job, runner: Runner, goal: Goal) -> Tally:
    plan = _plan(Job(job.spot.listed()) if job.spot.wanted.combos else job, goal)
    each, most = plan.chain.showdowns, (goal.samples or MAX_SAMPLES) // plan.chain.showdowns
    # Each round aims at the chains that the rounds before it suggest are needed, so no thread
    # works ahead in vain. A round is capped, as a small sample can be far out on that.
    sums, chains = None, 0
    needed = most if goal.stderr is None else min(_FEWEST_DRAWS, most)
    while chains < needed:
        stop = min(needed, _GROWTH * chains) if chains else needed
        blocks = seeded_blocks(goal.seed, chains, stop, plan.block)
        with closing(runner.map(_block, ((plan, *block) for block in blocks))) as results:
            for more, played in results:
                sums, chains = sums.plus(more) if sums else more, chains + played
                if chains < needed:
                    runner.report(chains * each, needed * each)
        if sums and goal.stderr is not None:
            needed = min(most, _chains_needed(Tally(plan.spot, sums), chains, goal.stderr))
    runner.report(chains * each, chains * each)
    assert sums is not None
    return Tally(plan.spot, sums, samples=chains * each, seed=goal.seed)


def _plan(job: Job, goal: Goal) -> _Plan:
    spot, share, longest = job.spot, job.legal_share, _longest_chain(job.spot, goal)
    lists = sum(bool(seat.holdings) for seat in spot.seats)
    if share >= LEAST_SHARE:
        draws, chains = job.draws, int(_BLOCK_TRIES * share)
    else:
        from pokerodds.engine.proposals import steered

        (spot, draws), chains = steered(spot), _BLOCK_SEATS // lists
    candidates = sum(draw.candidates for draw in draws)
    if share < LEAST_SHARE or candidates:
        # A deal is dear, and cannot be moved on, so it gets as many runouts as are of any use.
        useful = 1 << max(spot.to_come, 2 * any(s.missing and not s.sieve for s in spot.seats))
        chain = _repeated(2 * useful if longest else 1)
        chains = min(chains, _BLOCK_CANDIDATES // (candidates or 1))
    elif lists:
        runouts = min(longest or 1, _RUNOUTS[spot.to_come])
        chain = Chain((longest or 1) // runouts, _sweeps(share, lists), runouts)
    else:
        chain = _repeated(longest or 1)
    block = _BLOCK // (1 if spot.game.has_combos else 4) // chain.showdowns
    return _Plan(spot, draws, chain, max(64, min(chains, block)))


def _longest_chain(spot: Spot, goal: Goal) -> int:
    """0 where every showdown must be independent: for so many samples, or for combos and cards."""
    if goal.samples or not goal.stderr or spot.wanted.next_cards or spot.wanted.combos:
        return 0
    share = 1 / len(spot.seats)
    showdowns = share * (1 - share) / goal.stderr**2
    return max(1, min(_LONGEST_CHAIN, int(showdowns / _FEWEST_CHAINS)))


def _repeated(runouts: int) -> Chain:
    """One deal of the ranges, played on about so many runouts."""
    return Chain(deals=max(1, runouts // 8), runouts=min(runouts, 8))


def _sweeps(share: float, lists: int) -> int:
    """Enough that most ranges take a new holding between deals. Of `lists` ranges that all fit
    with chance `share`, one fits the others with about that chance to the power 2 / lists."""
    sweeps = 1
    while sweeps < 24 and share**2 * sweeps**lists < 1:
        sweeps += 1
    return sweeps


def _block(plan: _Plan, seed: int, chains: int) -> tuple[Sums, int]:
    tries = 100 * int(chains / LEAST_SHARE)  # never reached, but it bounds the slice
    return sample_deals(
        plan.spot.for_core(pair_tables=True),
        plan.draws,
        plan.chain,
        seed=seed,
        chains=chains,
        tries=tries,
    )


def _chains_needed(so_far: Tally, chains: int, stderr: float) -> int:
    cells = so_far.shares()
    if not cells[0].weight:
        return 2 * chains
    shortfall = max(cell.stderr for cell in cells) / stderr
    if shortfall <= 1:
        return chains
    # The spread falls as 1 / chains, and the allowance for one more draw as its square.
    spread, allowance = (
        max(parts) / stderr**2 for parts in zip(*(c.variances for c in cells), strict=True)
    )
    return int(1.01 * chains * (spread + sqrt(spread**2 + 4 * allowance)) / 2) + 1
