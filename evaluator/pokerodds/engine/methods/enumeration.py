"""Exact equity in any game, by playing every deal of the hole cards."""

from collections.abc import Iterator
from contextlib import closing
from math import prod
from typing import NamedTuple

from pokerodds.base.jobs import Runner
from pokerodds.base.slices import SLICE_SECONDS
from pokerodds.cards.card import CardSet
from pokerodds.cards.suits import IsomorphicSuits, relabellings
from pokerodds.core.kernels import play_deals
from pokerodds.core.sums import Sums
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Seat, Spot, Wanted
from pokerodds.engine.tally import Tally
from pokerodds.rules.games import Game

from ..pot_winners import winners_follow_from_sums

_FEWEST_DEALS = 8
_MOST_RANKED = 300_000  # hands of the last seat, which each slice ranks afresh


def applies(job: Job) -> bool:
    return True


def cost(job: Job) -> float:
    return costs.enumeration_seconds(job.spot, job.isomorphic_suits, _counts_last_seat(job.spot))


def run(job: Job, runner: Runner) -> Tally:
    spot = job.spot.listed() if job.spot.wanted.combos else job.spot
    isomorphic_suits = job.isomorphic_suits
    choices, last_at_once = spot.choices(), _counts_last_seat(spot)
    if prod(choices) == 1 and runner.progress is None:
        only_deal = [0] * len(choices)
        core_spot = spot.for_core(isomorphic_suits)
        return Tally(spot, play_deals(core_spot, only_deal, only_deal), isomorphic_suits)
    speed_up = min(relabellings(isomorphic_suits), 4)  # as isomorphic deals are skipped
    deals = costs.deals_to_a_slice(spot, last_at_once, SLICE_SECONDS) * speed_up
    if last_at_once:
        choices[-1] = 1
    stretches = _stretches(spot, choices, deals)
    slices = ((spot, isomorphic_suits, last_at_once, stretch) for stretch in stretches)
    sums, done, total = None, 0, prod(choices)
    with closing(runner.map(_play, slices)) as results:
        for slice_sums, last in results:
            sums = sums.plus(slice_sums) if sums else slice_sums
            runner.report(done := _deals_up_to(last, choices), total)
    if done < total:  # the last deals all clash
        runner.report(total, total)
    assert sums is not None
    return Tally(spot, sums, isomorphic_suits)


def _counts_last_seat(spot: Spot) -> bool:
    """Whether to rank the last seat's hands once, and count them against each deal of the rest.

    That needs a complete board.
    """
    if spot.to_come or len(spot.seats) < 2 or spot.wanted.categories or spot.wanted.combos:
        return False
    if spot.wanted.outcomes and not winners_follow_from_sums(spot):
        return False
    last = spot.seats[-1]
    others, hands = spot.choices()[:-1], last.ways(spot.deck)
    worth_it = prod(others) >= _FEWEST_DEALS and _FEWEST_DEALS <= hands <= _MOST_RANKED
    return worth_it and not last.unlisted_range and last.holdings.evenly_weighted


class _Stretch(NamedTuple):
    """A run of consecutive deals, which one slice plays."""

    first: list[int]  # a digit for each seat
    last: list[int]


def _stretches(
    spot: Spot, choices: list[int], length: int, dealt: tuple[int, ...] = (), used: CardSet = 0
) -> Iterator[_Stretch]:
    """Cuts the deals, read as an odometer, into runs of about `length` deals that may be legal.

    The deals are those that begin with the digits `dealt`, whose holdings have the cards `used`.
    """
    seat, later = spot.seats[len(dealt)], choices[len(dealt) + 1 :]
    hands = choices[len(dealt)]
    unblocked, *unblocked_later = [
        min(choice, len(other.holdings.without(used))) if other.holdings else choice
        for other, choice in zip(spot.seats[len(dealt) :], [hands, *later], strict=True)
    ]
    for_each_hand = prod(unblocked_later)
    if for_each_hand > length:
        for digit in range(hands):
            holding = seat.holdings.hands[digit] if seat.holdings else 0
            if not holding & used:
                yield from _stretches(spot, choices, length, (*dealt, digit), used | holding)
    elif unblocked and for_each_hand:
        step = length // for_each_hand * hands // unblocked
        for digit in range(0, hands, step):
            last = [*dealt, min(digit + step, hands) - 1, *[choice - 1 for choice in later]]
            yield _Stretch([*dealt, digit, *[0] * len(later)], last)


def _deals_up_to(digits: list[int], choices: list[int]) -> int:
    """How many deals an odometer has counted once it shows those digits."""
    return 1 + sum(digit * prod(choices[seat + 1 :]) for seat, digit in enumerate(digits))


def _play(
    spot: Spot, isomorphic_suits: IsomorphicSuits, last_at_once: bool, stretch: _Stretch
) -> tuple[Sums, list[int]]:
    sums = play_deals(
        spot.for_core(isomorphic_suits), stretch.first, stretch.last, last_at_once=last_at_once
    )
    return sums, stretch.last


def count_categories(
    game: Game, known: CardSet, board: CardSet, deck: CardSet, runner: Runner
) -> tuple[int, ...]:
    """Counts one player's final categories, over every way to complete the hole and the board."""
    seat = Seat(0, known=known, missing=game.hole - known.bit_count())
    tally = run(Job(Spot(game, board, deck, (seat,), Wanted(categories=True))), runner)
    return tuple(map(round, tally.sums.seat_categories(0)))
