"""Runs a kernel that takes one part of the boards at a time."""

from collections.abc import Callable
from functools import reduce

from pokerodds.base.jobs import Runner, slices_for
from pokerodds.cards.suits import Twins
from pokerodds.core.sums import Sums

from . import costs
from .spot import Spot


def sum_over_boards(
    kernel: Callable[[Spot, Twins, int, int], Sums],
    spot: Spot,
    twins: Twins,
    seconds: float,
    runner: Runner,
) -> Sums:
    parts = slices_for(seconds, costs.RANK_GROUPS[spot.board.bit_count()])
    if parts == 1 and runner.progress is None:
        return kernel(spot, twins, 0, 1)
    return reduce(
        Sums.plus, runner.each(kernel, ((spot, twins, part, parts) for part in range(parts)), parts)
    )
