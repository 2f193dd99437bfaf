"""Sampled equity. The seed alone decides the answer: each block of samples has its own stream."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from . import _core
from .jobs import SLICE_SECONDS, Runner
from .limits import MAX_SAMPLES
from .spots import Spot
from .tally import Tally, Wanted, add_up

DEFAULT_STDERR = 0.0005

_FIT_TRIES = (64, 8192)  # a quick look, and a closer one if that finds few legal deals
_LEAST_FIT = 1 / 200  # below this, dealing seat by seat is faster than starting over on a clash
_GROWTH = 300
# Dealing ranges costs several times what a runout does, so a deal gets several runouts while the
# cards to come are most of the luck. By the number of board cards to come:
_RUNOUTS = (1, 1, 2, 3, 4, 8)


class Goal(NamedTuple):
    """Sampling stops at whichever it reaches first."""

    seed: int
    samples: int | None
    stderr: float | None


def with_alias_tables(spot: Spot) -> Spot:
    """Readies the seats whose weights differ for drawing by weight."""
    return spot._replace(
        seats=tuple(
            seat
            if seat.alias or seat.weights[:8] * seat.count == seat.weights
            else seat._replace(alias=_core.alias_table(seat.weights))
            for seat in spot.seats
        )
    )


def fit(spot: Spot) -> float:
    """Roughly the chance that holdings drawn by weight share no card; 0 if it is very small."""
    if sum(seat.count > 0 for seat in spot.seats) < 2:
        return 1.0
    ready = with_alias_tables(spot).for_core()
    for tries in _FIT_TRIES:
        _, legal = _core.sample(ready, (False, -1, False), 0, tries, 1, tries)
        if legal >= 8:
            break
    return legal / tries


def tally(spot: Spot, wanted: Wanted, runner: Runner, goal: Goal) -> tuple[Tally, int]:
    """The tally, and the number of samples in it."""
    spot = with_alias_tables(spot.listed() if wanted.combos else spot)
    chance = fit(spot)
    if chance < _LEAST_FIT:
        from .pricing import with_proposals

        spot = with_proposals(spot)
    # A chosen number of samples means that many independent ones.
    plain = goal.samples is None and not (wanted.next_cards or wanted.combos)
    runouts = _RUNOUTS[spot.to_come] if plain else 1
    seconds = _seconds_per_deal(spot, chance, runouts)
    block = runouts * max(64, int(SLICE_SECONDS / seconds))
    # Each round aims at the samples that the rounds before it suggest are needed, so no thread
    # works ahead in vain. A round is capped, as a small sample can be far out on that.
    data, samples = b"", 0
    needed = goal.samples if goal.stderr is None else min(block // 8, goal.samples or block)
    while needed and samples < needed:
        stop = min(needed, _GROWTH * samples) if samples else needed
        slices = ((spot, wanted, runouts, *one) for one in _blocks(goal.seed, samples, stop, block))
        with closing(runner.map(_block, slices)) as results:
            for more, played in results:
                data, samples = add_up((data, more)) if data else more, samples + played
                if samples < needed:
                    runner.report(samples, needed)
        needed = _samples_needed(Tally(spot, wanted, data), samples, goal)
    runner.report(samples, samples)
    return Tally(spot, wanted, data), samples


def _seconds_per_deal(spot: Spot, chance: float, runouts: int) -> float:
    game, seats = spot.game, len(spot.seats)
    if any(seat.proposal for seat in spot.seats):
        dealing = 1e-9 * sum(min(seat.count, 2048) + 50 for seat in spot.seats)
    else:
        dealing = 2e-9 * seats / chance
    ranking = (2e-8 * game.hole if game.two_play else 3e-9) * (2 if game.low else 1)
    return dealing + 4e-8 + runouts * (1e-8 + seats * ranking)


def _blocks(seed: int, start: int, stop: int, largest: int) -> Iterator[tuple[int, int]]:
    """Cuts the samples from `start` to `stop` into equal blocks: each one's stream and size."""
    blocks = -(-(stop - start) // largest)
    blocks += blocks % 2 if blocks > 1 else 0  # so that two threads finish together
    for number in range(blocks):
        first, end = (start + (stop - start) * at // blocks for at in (number, number + 1))
        stream = hashlib.blake2b(f"{seed} {first}".encode(), digest_size=8).digest()
        yield int.from_bytes(stream), end - first


def _block(spot: Spot, wanted: Wanted, runouts: int, seed: int, size: int) -> tuple[bytes, int]:
    tries = 100 * int(size / _LEAST_FIT)  # never reached, but it bounds the slice
    return _core.sample(spot.for_core(), wanted.for_core(spot), seed, size, runouts, tries)


def _samples_needed(so_far: Tally, samples: int, goal: Goal) -> int:
    most = goal.samples or MAX_SAMPLES
    cells = [so_far.seat(seat) for seat in range(len(so_far.spot.seats))]
    if goal.stderr is None or not cells[0].weight:
        return most
    shortfall = max(cell.stderr for cell in cells) / goal.stderr
    return samples if shortfall <= 1 else min(most, int(1.02 * samples * shortfall**2) + 1)
