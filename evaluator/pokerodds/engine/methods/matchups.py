"""Exact hold'em equity of two ranges before the flop, from the table of all match-ups."""

from pokerodds.base.jobs import Runner
from pokerodds.cards.card import FULL_DECK
from pokerodds.core.kernels import sum_matchups
from pokerodds.engine.job import Job
from pokerodds.engine.tally import Tally
from pokerodds.rules.games import HOLDEM
from pokerodds.tables.preflop import matchup_wins


def applies(job: Job) -> bool:
    spot = job.spot
    if spot.game != HOLDEM or len(spot.seats) != 2 or spot.wanted.categories:
        return False
    return spot.deck | spot.seats[0].known | spot.seats[1].known == FULL_DECK


def cost(job: Job) -> float:
    """Always far below that of any other method."""
    return 0.0


def run(job: Job, runner: Runner) -> Tally:
    spot = job.spot.listed()
    sums = sum_matchups(spot.for_core(), matchup_wins())
    runner.report(1, 1)
    return Tally(spot, sums)
