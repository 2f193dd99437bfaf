"""Exact equity in any game, by playing every deal of the hole cards."""

from array import array
from collections.abc import Iterator
from contextlib import closing
from math import prod

from . import _core
from .counting import BOARD_CLASSES, RANK_GROUPS
from .jobs import SLICE_SECONDS, Runner
from .spots import Spot
from .tally import Tally, Wanted, add_up


def seconds(spot: Spot) -> float:
    """A rough cost, on one core."""
    return _seconds_per_deal(spot) * min(prod(spot.choices()), 10**100) / spot.relabellings


def tally(spot: Spot, wanted: Wanted, runner: Runner) -> Tally:
    if wanted.combos:
        spot = spot.listed()
    choices = spot.choices()
    if prod(choices) == 1 and runner.progress is None:
        return Tally(spot, wanted, _play(spot, wanted, [0] * 2 * len(choices), 1)[0])
    slices = ((spot, wanted, *ends) for ends in _stretches(spot, choices))
    data = b""
    with closing(runner.map(_play, slices)) as results:
        for more, done in results:
            data = add_up((data, more)) if data else more
            runner.report(done, prod(choices))
    return Tally(spot, wanted, data)


def _seconds_per_deal(spot: Spot) -> float:
    game, seats = spot.game, len(spot.seats)
    rankings = 2 if game.low else 1
    if not spot.to_come:
        return 8e-9 * seats + rankings * (4e-8 * game.hole if game.two_play else 1e-8)
    known = spot.board.bit_count()
    by_ranks = RANK_GROUPS[known] * rankings * (4e-9 * game.hole if game.two_play else 2e-9)
    return 2e-7 + seats * (by_ranks + BOARD_CLASSES[known] * 2e-9)


def _stretches(spot: Spot, choices: list[int]) -> Iterator[tuple[list[int], int]]:
    """Cuts the deals, read as an odometer, into runs: their first and last digits, and their end.

    A run that would start inside a clash starts after it, which saves most of the slices of
    ranges that overlap.
    """
    total = prod(choices)
    length = max(1, int(SLICE_SECONDS / _seconds_per_deal(spot)) * min(spot.relabellings, 4))
    start = 0
    while start < total:
        first = _digits(start, choices)
        clash = _first_clash(spot, first)
        block = 1 if clash is None else prod(choices[clash + 1 :])
        end = min(total, (start // block + 1) * block - 1 + length)
        yield first + _digits(end - 1, choices), end
        start = end


def _digits(number: int, choices: list[int]) -> list[int]:
    digits = []
    for choice in reversed(choices):
        number, digit = divmod(number, choice)
        digits.append(digit)
    return digits[::-1]


def _first_clash(spot: Spot, digits: list[int]) -> int | None:
    used = 0
    for at, (seat, digit) in enumerate(zip(spot.seats, digits, strict=True)):
        holding = memoryview(seat.holdings).cast("Q")[digit] if seat.count else 0
        if used & holding:
            return at
        used |= holding
    return None


def _play(spot: Spot, wanted: Wanted, ends: list[int], done: int) -> tuple[bytes, int]:
    packed = array("I", ends).tobytes()
    return _core.enumerate(spot.for_core(), wanted.for_core(spot), packed), done
