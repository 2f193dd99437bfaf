"""Exact equity of two or three ranges of two-card hands, runout by runout."""

from math import comb, prod

from . import _core
from .counting import RANK_GROUPS
from .jobs import Runner, slices_for
from .spots import Spot
from .tally import Tally, Wanted, add_up

_NOISE = 1e-11  # the sweep subtracts what clashes, and so leaves rounding where it should leave 0


def has_faint_weights(spot: Spot) -> bool:
    """Whether some deals weigh so little beside the rest that rounding could show in them."""
    weights = [memoryview(seat.weights).cast("d") for seat in spot.seats if seat.count]
    return prod(min(own) / max(own) for own in weights) < 1e-5


def applies(spot: Spot) -> bool:
    return spot.game.hole == 2 and len(spot.seats) <= 3


def seconds(spot: Spot) -> float:
    """A rough cost, on one core."""
    runouts, choices = comb(spot.deck.bit_count(), spot.to_come), spot.choices()
    if len(choices) == 2:
        sweep = 3e-7 + 6e-9 * sum(choices)
    else:
        sweep = 1e-6 + sum(choices) * (3e-8 + 2e-10 * min(sorted(choices)[1], 600))
    return 2e-5 + runouts * (2e-8 + sweep / spot.relabellings)


def tally(spot: Spot, wanted: Wanted, runner: Runner) -> Tally:
    parts = slices_for(seconds(spot), RANK_GROUPS[spot.board.bit_count()])
    spot = spot.listed()
    slices = ((spot, wanted, part, parts) for part in range(parts))
    return Tally(spot, wanted, add_up(runner.each(_sweep, slices, parts)), _NOISE)


def _sweep(spot: Spot, wanted: Wanted, part: int, parts: int) -> bytes:
    return _core.sweep(spot.for_core(), wanted.for_core(spot), part, parts)
