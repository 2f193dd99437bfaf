"""Exact hold'em equity of two ranges before the flop, from the table of all match-ups.

The table counts every board. With dead cards, those boards that hold one are swept and taken away.
"""

from pokerodds.base.jobs import Runner
from pokerodds.cards.card import FULL_DECK, CardSet
from pokerodds.cards.suits import IsomorphicSuits, isomorphic_suits_of
from pokerodds.core.kernels import sum_matchups
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Spot
from pokerodds.engine.tally import Tally
from pokerodds.rules.games import HOLDEM
from pokerodds.tables.preflop import matchup_wins

from . import sweep

_MOST_DEAD = 6  # with more, it is about as quick to sweep the boards that are left


def applies(job: Job) -> bool:
    spot = job.spot
    if spot.board or spot.game != HOLDEM or len(spot.seats) != 2 or spot.wanted.categories:
        return False
    dead = _dead(spot)
    return not dead or (dead.bit_count() <= _MOST_DEAD and sweep.applies(job))


def cost(job: Job) -> float:
    """The cost of sweeping the boards that hold a dead card.

    The table alone counts as free, since it is far quicker than any other method.
    """
    seconds = sum([costs.sweep_seconds(*boards) for boards in _dead_boards(job, job.spot)])
    return seconds and sweep.allowing_for_noise(job.spot, seconds)


def run(job: Job, runner: Runner) -> Tally:
    spot = job.spot.listed()
    sums, dead_boards = sum_matchups(spot.for_core(), matchup_wins()), _dead_boards(job, spot)
    for done, boards in enumerate(dead_boards):
        sums = sums.minus(sweep.sweep(*boards, runner.stage(done, len(dead_boards))))
    runner.report(1, 1)
    if dead_boards:
        return Tally(spot, sums, job.isomorphic_suits, noise=sweep.NOISE)
    return Tally(spot, sums)


def _dead(spot: Spot) -> CardSet:
    return FULL_DECK ^ (spot.deck | spot.seats[0].known | spot.seats[1].known)


def _dead_boards(job: Job, spot: Spot) -> list[tuple[Spot, IsomorphicSuits]]:
    """A spot for each dead card, whose boards hold it and none of the dead cards before it."""
    spots, later = [], _dead(spot)
    while later:
        card = later & -later
        later ^= card
        boards = spot._replace(board=card, deck=spot.deck | later)
        spots.append((boards, job.isomorphic_suits & isomorphic_suits_of(card, later)))
    return spots
