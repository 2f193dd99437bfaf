"""Exact equity runout by runout: of two or three ranges of two-card hands, or of two players in
four-card Omaha, stud or draw.

The sweep subtracts the deals that clash. That leaves rounding where it should leave 0, and loses
its precision if nearly all deals clash.
"""

from collections import Counter, defaultdict
from math import prod

from pokerodds.base.jobs import Runner
from pokerodds.cards.card import FULL_DECK, CardSet
from pokerodds.cards.suits import IsomorphicSuits, class_leaders
from pokerodds.core.kernels import sweep_flops, sweep_runouts
from pokerodds.core.sums import Cell, FlopSums, Sums
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Spot
from pokerodds.engine.tally import Tally
from pokerodds.rules.flops import flops_in

NOISE = 1e-11
_LEAST_SHARE = 1e-4  # of the deals, by weight, that must be legal
LEAST_WEIGHT = 1e-5  # of one hand or flop, beside the most that it could have
_FAINT = 1e-5  # rounding can show in deals that weigh less than this beside the heaviest


def applies(job: Job) -> bool:
    spot = job.spot
    fits = len(spot.seats) <= 3 if spot.game.has_combos else _fits_wide(spot)
    return fits and job.clashes_seldom(_LEAST_SHARE)


def _fits_wide(spot: Spot) -> bool:
    """The unknown part of each hand must be four cards at most."""
    wanted = spot.wanted
    if len(spot.seats) != 2 or wanted.categories or wanted.pots:
        return False
    if spot.game.has_board:
        return spot.game.hole == 4 and not any(seat.sieve for seat in spot.seats)
    return all(seat.missing <= 4 and not seat.is_range for seat in spot.seats)


def cost(job: Job) -> float:
    return allowing_for_noise(job.spot, costs.sweep_seconds(job.spot, job.isomorphic_suits))


def allowing_for_noise(spot: Spot, seconds: float) -> float:
    if not (spot.wanted.combos or spot.wanted.next_cards):
        return seconds
    # One combo or one card can be left with nothing but faint deals.
    weights = [seat.holdings.weights for seat in spot.seats if seat.holdings]
    faint = prod(min(own) / max(own) for own in weights) < _FAINT
    return costs.last_resort(seconds) if faint else seconds


def run(job: Job, runner: Runner) -> Tally:
    spot = job.spot.listed() if job.spot.game.has_combos else job.spot
    return Tally(spot, sweep(spot, job.isomorphic_suits, runner), job.isomorphic_suits, NOISE)


def sweep(spot: Spot, isomorphic_suits: IsomorphicSuits, runner: Runner) -> Sums:
    """In a two-card game, the seats must list their hands."""
    parts = costs.parts_of_sweep(spot, isomorphic_suits)
    return runner.total(_sweep, (spot, isomorphic_suits), parts)


def _sweep(spot: Spot, isomorphic_suits: IsomorphicSuits, part: int, parts: int) -> Sums:
    return sweep_runouts(spot.for_core(isomorphic_suits), part, parts)


def by_flop(job: Job, runner: Runner) -> dict[CardSet, Cell]:
    """The first seat's weight and pots after each flop, for two lists of combos and no board. It
    leaves out the flops that have too few deals to be precise."""
    spot, isomorphic_suits, flops = job.spot, job.isomorphic_suits, flops_in(FULL_DECK)[::-1]
    parts = costs.parts_of_sweep(spot, isomorphic_suits)
    sums, leaders = (
        runner.total(_sweep_flops, (spot, isomorphic_suits), parts),
        class_leaders(flops, isomorphic_suits),
    )
    # One river is played for all that swaps of twins give, so a class of flops pools its sums.
    deals, pots = defaultdict[CardSet, float](float), defaultdict[CardSet, float](float)
    for leader, (own_deals, own_pots) in zip(leaders, sums.pairs(), strict=True):
        deals[leader] += own_deals
        pots[leader] += own_pots
    most = 1000 * prod(sum(seat.holdings.weights) for seat in spot.seats)  # about the runouts
    cells = {
        leader: Cell(deals[leader] / size, high=pots[leader] / size)
        for leader, size in Counter(leaders).items()
        if deals[leader] / size > LEAST_WEIGHT * most
    }
    return {flop: cells[own] for flop, own in zip(flops, leaders, strict=True) if own in cells}


def _sweep_flops(spot: Spot, isomorphic_suits: IsomorphicSuits, part: int, parts: int) -> FlopSums:
    return sweep_flops(spot.for_core(isomorphic_suits), part, parts)
