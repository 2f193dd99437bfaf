"""Exact equity in any game, by playing every deal of the hole cards."""

from collections.abc import Iterator
from contextlib import closing
from math import prod
from typing import NamedTuple

from pokerodds.base.jobs import SLICE_SECONDS, Runner
from pokerodds.cards.card import CardSet
from pokerodds.cards.suits import Twins, relabellings
from pokerodds.core.kernels import play_deals
from pokerodds.core.sums import Sums
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Seat, Spot, Wanted
from pokerodds.engine.tally import Tally
from pokerodds.rules.games import Game


def applies(job: Job) -> bool:
    return True


def cost(job: Job) -> float:
    return costs.enumeration_seconds(job.spot, job.twins)


def run(job: Job, runner: Runner) -> Tally:
    spot, twins = job.spot.listed() if job.spot.wanted.combos else job.spot, job.twins
    choices = spot.choices()
    if prod(choices) == 1 and runner.progress is None:
        only = [0] * len(choices)
        return Tally(spot, play_deals(spot.for_core(twins), only, only), twins)
    slices = ((spot, twins, stretch) for stretch in _stretches(spot, twins, choices))
    sums = None
    with closing(runner.map(_play, slices)) as results:
        for more, done in results:
            sums = sums.plus(more) if sums else more
            runner.report(done, prod(choices))
    assert sums is not None
    return Tally(spot, sums, twins)


class _Stretch(NamedTuple):
    first: list[int]  # a digit for each seat
    last: list[int]
    end: int  # how many deals are behind once it is played


def _stretches(spot: Spot, twins: Twins, choices: list[int]) -> Iterator[_Stretch]:
    """Cuts the deals, read as an odometer, into runs.

    A run that would start inside a clash starts after it, which saves most of the slices of
    ranges that overlap.
    """
    total = prod(choices)
    length = max(1, int(SLICE_SECONDS / costs.deal_seconds(spot)) * min(relabellings(twins), 4))
    start = 0
    while start < total:
        first = _digits(start, choices)
        clash = _first_clash(spot, first)
        block = 1 if clash is None else prod(choices[clash + 1 :])
        end = min(total, (start // block + 1) * block - 1 + length)
        yield _Stretch(first, _digits(end - 1, choices), end)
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
        holding = seat.holdings.hands[digit] if seat.holdings else 0
        if used & holding:
            return at
        used |= holding
    return None


def _play(spot: Spot, twins: Twins, stretch: _Stretch) -> tuple[Sums, int]:
    return play_deals(spot.for_core(twins), stretch.first, stretch.last), stretch.end


def count_categories(
    game: Game, known: CardSet, board: CardSet, deck: CardSet, runner: Runner
) -> tuple[int, ...]:
    """One player's final category, over every way to complete the hole and the board."""
    seat = Seat(0, known=known, missing=game.hole - known.bit_count())
    tally = run(Job(Spot(game, board, deck, (seat,), Wanted(categories=True))), runner)
    return tuple(map(round, tally.sums.seat_categories(0)))
