"""Exact equity of ranges, runout by runout.

A sweep visits one river's hands from weakest to strongest, with running totals of their weights. It
serves two or three ranges of two-card hands, or two players in four-card Omaha, stud or draw. Three
ranges can also face known hands and a fourth range, and are swept for each of that one's combos.

Deals that share a card are taken away by inclusion-exclusion. That leaves rounding where it should
leave 0, and loses its precision if nearly all deals clash.
"""

from collections import Counter, defaultdict
from math import prod

from pokerodds.base.jobs import Runner
from pokerodds.base.slices import slices_for
from pokerodds.cards.card import FULL_DECK, CardSet
from pokerodds.cards.suits import IsomorphicSuits, canonical_forms
from pokerodds.core.kernels import sweep_flops, sweep_runouts
from pokerodds.core.sums import Cell, FlopSums, Sums
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Spot, Wanted
from pokerodds.engine.tally import Tally
from pokerodds.rules.flops import flops_in

NOISE = 1e-11  # the rounding left where 0 belongs, as a share of the largest weight
_LEAST_LEGAL_SHARE = 1e-4  # of the deals, by weight, that must be legal
LEAST_WEIGHT = 1e-5  # of one hand or flop, as a share of the most that it could have
_FAINT = 1e-5  # rounding can show in deals that weigh less than this share of the heaviest


def applies(job: Job) -> bool:
    spot = job.spot
    fits = _fits_combos(spot) if spot.game.has_combos else _fits_wide(spot)
    return fits and job.clashes_seldom(_LEAST_LEGAL_SHARE)


def _fits_combos(spot: Spot) -> bool:
    """Whether a two-card game can be swept. Past three seats, that gives only each seat's sums."""
    are_known = not any(seat.holdings or seat.missing for seat in spot.seats[:-4])
    return len(spot.seats) <= 3 or (are_known and spot.wanted == Wanted())


def _fits_wide(spot: Spot) -> bool:
    """Whether a game with more than two hole cards can be swept.

    The unknown part of each hand must be four cards at most.
    """
    wanted = spot.wanted
    if len(spot.seats) != 2 or wanted.categories or wanted.pots:
        return False
    if spot.game.has_board:
        return spot.game.hole == 4 and not any(seat.unlisted_range for seat in spot.seats)
    return all(seat.missing <= 4 and not seat.is_range for seat in spot.seats)


def cost(job: Job) -> float:
    return allowing_for_noise(job.spot, costs.sweep_seconds(job.spot, job.isomorphic_suits))


def allowing_for_noise(spot: Spot, seconds: float) -> float:
    """The cost, raised to that of a last resort if rounding could show in the answer."""
    if not (spot.wanted.combos or spot.wanted.next_cards):
        return seconds
    # One combo or one card can be left with nothing but faint deals.
    by_seat = [seat.holdings.weights for seat in spot.seats if seat.holdings]
    faint = prod(min(weights) / max(weights) for weights in by_seat) < _FAINT
    return costs.last_resort(seconds) if faint else seconds


def run(job: Job, runner: Runner) -> Tally:
    spot = job.spot.listed() if job.spot.game.has_combos else job.spot
    return Tally(spot, sweep(spot, job.isomorphic_suits, runner), job.isomorphic_suits, NOISE)


def sweep(spot: Spot, isomorphic_suits: IsomorphicSuits, runner: Runner) -> Sums:
    """The sums over all runouts. In a two-card game, the seats must list their hands."""
    boards, hands = costs.parts_of_sweep(spot, isomorphic_suits), 1
    if len(spot.seats) > 3:
        seconds = costs.sweep_seconds(spot, isomorphic_suits) / boards
        hands = slices_for(seconds, len(spot.seats[-4].holdings))
    return runner.total(_sweep, (spot, isomorphic_suits, boards), boards * hands)


def _sweep(
    spot: Spot, isomorphic_suits: IsomorphicSuits, board_parts: int, part: int, parts: int
) -> Sums:
    """The sums over one part of the boards, and one part of the fourth widest range."""
    hand_part, board_part = divmod(part, board_parts)
    if parts > board_parts:
        seats = list(spot.seats)
        seats[-4] = seats[-4].part(hand_part, parts // board_parts)
        spot = spot._replace(seats=tuple(seats))
    return sweep_runouts(spot.for_core(isomorphic_suits), board_part, board_parts)


def by_flop(job: Job, runner: Runner) -> dict[CardSet, Cell]:
    """The first seat's weight and pots after each flop, for two lists of combos and no board.

    It leaves out the flops that have too few deals to be precise.
    """
    spot, isomorphic_suits, flops = job.spot, job.isomorphic_suits, flops_in(FULL_DECK)[::-1]
    parts = costs.parts_of_sweep(spot, isomorphic_suits)
    sums = runner.total(_sweep_flops, (spot, isomorphic_suits), parts)
    canonical_flops = canonical_forms(flops, isomorphic_suits)
    # One river is played for all that are isomorphic to it, so a class of flops pools its sums.
    deals, pots = defaultdict[CardSet, float](float), defaultdict[CardSet, float](float)
    for canonical, (flop_deals, flop_pots) in zip(canonical_flops, sums.pairs(), strict=True):
        deals[canonical] += flop_deals
        pots[canonical] += flop_pots
    most = 1000 * prod(sum(seat.holdings.weights) for seat in spot.seats)  # about the runouts
    cells = {
        canonical: Cell(deals[canonical] / size, high=pots[canonical] / size)
        for canonical, size in Counter(canonical_flops).items()
        if deals[canonical] / size > LEAST_WEIGHT * most
    }
    return {
        flop: cells[canonical]
        for flop, canonical in zip(flops, canonical_flops, strict=True)
        if canonical in cells
    }


def _sweep_flops(spot: Spot, isomorphic_suits: IsomorphicSuits, part: int, parts: int) -> FlopSums:
    return sweep_flops(spot.for_core(isomorphic_suits), part, parts)
