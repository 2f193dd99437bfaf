"""The equity distribution of an Omaha range: exact where a sweep is quick, or else estimated."""

from contextlib import suppress

import numpy as np

from pokerodds.base.errors import DealError
from pokerodds.base.jobs import Runner
from pokerodds.cards.card import CardSet
from pokerodds.cards.wide_spaces import sets_of, wide_space
from pokerodds.core.sums import Cell
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.methods import sweep
from pokerodds.engine.planner import Effort, solve
from pokerodds.engine.spot import Seat, Spot, Wanted
from pokerodds.ranges.range import Range, weights_of

from ..entrants import Entrant, with_range
from ..lineup import Lineup
from .grid import BANDS, SAMPLES_FOR_A_BAND

_REPRESENTATIVES = 400  # hands that stand for the range in an estimate
_MAX_WEIGHED = 200_000  # hands that those are picked from


def omaha_distribution(
    lineup: Lineup, live: Range, may_be_exact: bool, runner: Runner
) -> tuple[tuple[float, ...], int | None]:
    """The share of the first player's `live` hands in each band of equity.

    It also gives how many hands an estimate tried, or None if the shares are exact. `may_be_exact`
    is whether the spot's equity was.
    """
    first, *others = lineup.entrants
    if may_be_exact:
        playing = lineup._replace(entrants=[with_range(first, live, lineup.game), *others])
        if bands := _exact_distribution(playing.spot(Wanted()), runner.quiet()):
            return bands, None
    spot = lineup._replace(entrants=[Entrant(0, "random"), *others]).spot(Wanted())
    return _estimated_distribution(live, spot, Runner(1, runner.progress))


def _exact_distribution(spot: Spot, runner: Runner) -> tuple[float, ...] | None:
    """The share of the first player's range in each band; None if that would take long."""
    seats = tuple([spot.seats[seat] for seat in spot.order])
    job = Job(spot._replace(seats=seats, wanted=Wanted(combos=True)))
    holdings = job.spot.seats[0].holdings
    if not holdings or not sweep.applies(job):
        return None
    if costs.sweep_seconds(job.spot, 0) > costs.QUICK_SECONDS:
        return None
    sums = sweep.sweep(job.spot, 0, runner)
    cells = np.frombuffer(sums.holdings).reshape(-1, len(Cell._fields))[: len(holdings)]
    weights, pots = cells[:, 0], cells[:, 3] + cells[:, 4]
    dealt = weights > sweep.NOISE * weights.max()
    # An equity on the edge of a band must not fall below it by rounding.
    bands = (BANDS * pots[dealt] / weights[dealt] + 1e-9).astype(int).clip(0, BANDS - 1)
    return tuple((np.bincount(bands, weights[dealt], BANDS) / weights[dealt].sum()).tolist())


def _estimated_distribution(
    hands: Range, spot: Spot, runner: Runner
) -> tuple[tuple[float, ...], int]:
    """The share of live hands in each band, as the spot's first player, and how many were tried.

    A hand counts by its weight, and by how much of each listed range it leaves possible.
    """
    opponents = [seat for seat in spot.seats if seat.number]
    bands, representatives = [0.0] * BANDS, _representatives(hands)
    for done, (hand, weight) in enumerate(representatives.items(), 1):
        seats = [seat._replace(holdings=seat.holdings.without(hand)) for seat in opponents]
        for before, after in zip(opponents, seats, strict=True):
            weight *= np.sum(after.holdings.weights) if before.holdings else 1
        if weight:
            seats = [Seat(0, known=hand), *seats]
            hand_spot = spot._replace(deck=spot.deck ^ hand).with_seats(seats)
            effort = Effort("sample", samples=SAMPLES_FOR_A_BAND, stderr=None, seed=done)
            with suppress(DealError):  # the others cannot all be dealt along with this hand
                tally = solve(hand_spot, effort, Runner(1))
                equity = tally.pot_share(0, 0).equity
                bands[min(int(equity * BANDS), BANDS - 1)] += weight
        runner.report(done, len(representatives))
    return tuple(float(band / (sum(bands) or 1)) for band in bands), len(representatives)


def _representatives(hands: Range) -> dict[CardSet, float]:
    """The hands that stand for a range, each with its weight.

    They are all of a small range, and of a large one, hands at even steps of its weight.
    """
    range_weights = weights_of(hands)
    space = wide_space(range_weights.space.size)
    numbers = space.numbers(range_weights.bits)[:: 1 + len(hands) // _MAX_WEIGHED]
    weights = np.frombuffer(range_weights.at(numbers.tobytes()))
    if len(numbers) > _REPRESENTATIVES:
        totals = np.cumsum(weights)
        steps = (np.arange(_REPRESENTATIVES) + 0.5) * totals[-1] / _REPRESENTATIVES
        picks = np.searchsorted(totals, steps)
        indices, repeats = np.unique(picks, return_counts=True)
        numbers, weights = numbers[indices], repeats.astype(float)
    sets = sets_of(space.cards(numbers))
    return dict(zip(sets.tolist(), weights.tolist(), strict=True))
