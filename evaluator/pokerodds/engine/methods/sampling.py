"""Monte Carlo equity, from independent Markov chains of deals.

The seed alone decides the answer, because each block of chains has a separate random stream.
"""

from contextlib import closing
from math import sqrt
from typing import NamedTuple

from pokerodds.base.jobs import Runner
from pokerodds.base.limits import MAX_SAMPLES
from pokerodds.base.slices import seeded_blocks
from pokerodds.core.kernels import Sample
from pokerodds.engine.job import Job
from pokerodds.engine.tally import Tally

from ..sampling.chains import plan_for
from ..sampling.plans import Plan

DEFAULT_STDERR = 0.0005


class Goal(NamedTuple):
    """The seed, and when to stop: at so many samples or at this error, whichever comes first."""

    seed: int
    samples: int | None
    stderr: float | None


def run(job: Job, runner: Runner, goal: Goal) -> Tally:
    return run_plan(choose_plan(job, goal), runner, goal)


def run_plan(plan: Plan, runner: Runner, goal: Goal) -> Tally:
    """Samples by the plan, in rounds, until the goal is reached."""
    most_chains, left_over = divmod(goal.samples or MAX_SAMPLES, plan.chain.showdowns)
    # Each round aims at the chains that the rounds before it suggest are needed, so no thread
    # works ahead in vain. A round is capped, as a small sample can be far out on that.
    sample, chains = None, 0
    needed = most_chains if goal.stderr is None else min(plan.fewest_chains, most_chains)
    while chains < needed:
        stop = min(needed, plan.growth * chains) if chains else needed
        blocks = seeded_blocks(goal.seed, chains, stop, plan.block)
        with closing(runner.map(Plan.play, ((plan, *block) for block in blocks))) as results:
            for block_sample in results:
                sample = sample.plus(block_sample) if sample else block_sample
                chains = sample.chains
                if chains < needed:
                    runner.report(sample.showdowns, sample.showdowns * needed // (chains or 1))
        if sample and goal.stderr is not None:
            needed = min(
                most_chains, _chains_needed(_tally(plan, sample, goal), chains, goal.stderr)
            )
    assert sample is not None
    if chains == most_chains and left_over:
        ((seed, _),) = seeded_blocks(goal.seed, most_chains, most_chains + 1, 1)
        short = plan.chain._replace(deals=left_over, runouts=1)
        sample = sample.plus(plan._replace(chain=short).play(seed, 1))
    runner.report(sample.showdowns, sample.showdowns)
    return _tally(plan, sample, goal)


def choose_plan(job: Job, goal: Goal) -> Plan:
    """The plan for the number of showdowns that the goal is likely to need."""
    job = Job(job.spot.listed()) if job.spot.wanted.combos else job
    share = 1 / len(job.spot.seats)
    needed_for_stderr = share * (1 - share) / goal.stderr**2 if goal.stderr else MAX_SAMPLES
    showdowns = min(needed_for_stderr, goal.samples or MAX_SAMPLES)
    return plan_for(job, showdowns, is_size_fixed=goal.samples is not None)


def _tally(plan: Plan, sample: Sample, goal: Goal) -> Tally:
    return Tally(
        plan.spot,
        sample.sums,
        samples=sample.showdowns,
        seed=goal.seed,
        independent_showdowns=plan.independent_showdowns,
    )


def _chains_needed(so_far: Tally, chains: int, stderr: float) -> int:
    """An estimate of how many chains in all will bring every share's error down to `stderr`."""
    cells = so_far.shares()
    if not cells[0].weight:
        return 2 * chains
    if max(map(so_far.stderr, cells)) <= stderr:
        return chains
    # The spread falls as 1 / chains, and the allowance for one more sample as its square.
    variances = [cell.variances(so_far.independent_showdowns) for cell in cells]
    spread, allowance = (max(kind) / stderr**2 for kind in zip(*variances, strict=True))
    return int(1.01 * chains * (spread + sqrt(spread**2 + 4 * allowance)) / 2) + 1
