"""Sampled equity. The seed alone decides the answer: each block of samples has its own stream."""

from contextlib import closing
from typing import NamedTuple

from pokerodds.base.jobs import Runner, seeded_blocks
from pokerodds.base.limits import MAX_SAMPLES
from pokerodds.core.kernels import Draw, sample_deals
from pokerodds.core.sums import Cell, Sums
from pokerodds.engine.job import Job, draws_by_weight
from pokerodds.engine.spot import Spot
from pokerodds.engine.tally import Tally

DEFAULT_STDERR = 0.0005

_LEAST_FIT = 1 / 200  # below this, dealing seat by seat is faster than starting over on a clash
_GROWTH = 300
# Deals to a block. A seed's answer depends on these, so they are fixed, and no estimate of speed.
_BLOCK_AT_ONCE = 1 << 16  # with few clashes, and two hole cards
_BLOCK_BY_SEAT = 1 << 11
# Dealing ranges costs several times what a runout does, so a deal gets several runouts while the
# cards to come are most of the luck. By the number of board cards to come:
_RUNOUTS = (1, 1, 2, 3, 4, 8)


class Goal(NamedTuple):
    """Sampling stops at whichever it reaches first."""

    seed: int
    samples: int | None
    stderr: float | None


def run(job: Job, runner: Runner, goal: Goal) -> Tally:
    wanted = job.spot.wanted
    spot = job.spot.listed() if wanted.combos else job.spot
    # A chosen number of samples means that many independent ones.
    plain = goal.samples is None and not (wanted.next_cards or wanted.combos)
    runouts = _RUNOUTS[spot.to_come] if plain else 1
    legal = (job if spot is job.spot else Job(spot)).legal_share
    if legal < _LEAST_FIT:
        from pokerodds.engine.proposals import steered

        (spot, draws), block = steered(spot), _BLOCK_BY_SEAT * runouts
    else:
        draws = draws_by_weight(spot)
        block = (
            int(_BLOCK_AT_ONCE * min(1, 8 * legal)) * runouts // (8 if spot.game.two_play else 1)
        )
    # Each round aims at the samples that the rounds before it suggest are needed, so no thread
    # works ahead in vain. A round is capped, as a small sample can be far out on that.
    sums, samples = None, 0
    needed = goal.samples if goal.stderr is None else min(block // 8, goal.samples or block)
    while needed and samples < needed:
        stop = min(needed, _GROWTH * samples) if samples else needed
        blocks = seeded_blocks(goal.seed, samples, stop, block)
        with closing(runner.map(_block, ((spot, draws, runouts, *b) for b in blocks))) as results:
            for more, played in results:
                sums, samples = sums.plus(more) if sums else more, samples + played
                if samples < needed:
                    runner.report(samples, needed)
        assert sums is not None
        needed = _samples_needed([sums.seat(s) for s in range(len(spot.seats))], samples, goal)
    runner.report(samples, samples)
    assert sums is not None
    return Tally(spot, sums, samples=samples, seed=goal.seed)


def _block(
    spot: Spot, draws: tuple[Draw, ...], runouts: int, seed: int, size: int
) -> tuple[Sums, int]:
    tries = 100 * int(size / _LEAST_FIT)  # never reached, but it bounds the slice
    return sample_deals(
        spot.for_core(), draws, seed=seed, showdowns=size, runouts=runouts, tries=tries
    )


def _samples_needed(cells: list[Cell], samples: int, goal: Goal) -> int:
    most = goal.samples or MAX_SAMPLES
    if goal.stderr is None or not cells[0].weight:
        return most
    shortfall = max(cell.stderr for cell in cells) / goal.stderr
    return samples if shortfall <= 1 else min(most, int(1.02 * samples * shortfall**2) + 1)
