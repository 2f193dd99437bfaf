"""Exact equity of one hand or range against only random opponents, by the counting method."""

from collections.abc import Iterator
from math import comb
from typing import TypeAlias

from pokerodds.base.jobs import Runner
from pokerodds.cards.card import BITS, CardSet
from pokerodds.core.deal_counts import CountJob, Counts
from pokerodds.core.sums import Cell, Sums
from pokerodds.engine import costs, counting
from pokerodds.engine.counting import CountingTask
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Seat, Spot
from pokerodds.engine.tally import Tally

from .enumeration import count_categories

_CountedHand: TypeAlias = tuple[
    CountingTask, Counts, float
]  # one of the hero's hands, and its weight


def applies(job: Job) -> bool:
    spot = job.spot
    if not spot.game.has_combos or sum([seat.missing != 2 for seat in spot.seats]) > 1:
        return False
    hero = _hero(spot)
    # An opponent's categories are counted from fixed cards, and next cards for the hero alone.
    if spot.wanted.categories and (hero.holdings or hero.missing == 1):
        return False
    return not (spot.wanted.next_cards and hero.number)


def cost(job: Job) -> float:
    spot, hero = job.spot, _hero(job.spot)
    holes = hero.ways(spot.deck)
    task = _task(spot, hero.known)
    seconds = costs.holes_seconds(holes, 0 if task.in_table else task.seconds)
    return costs.last_resort(seconds) if spot.wanted.combos else seconds  # random seats get none


def run(job: Job, runner: Runner) -> Tally:
    spot, wanted = job.spot, job.spot.wanted
    hero_as_given = _hero(spot)
    hero = hero_as_given.listed(spot.deck)
    listed = spot.with_seats(hero if seat is hero_as_given else seat for seat in spot.seats)
    tasks = [_task(spot, hole) for hole, _ in hero.holes()]
    weights = [weight for _, weight in hero.holes()]
    counted_hands = list(zip(tasks, _count_all(tasks, runner), weights, strict=True))
    hero_cells = [_hero_cell(*hand) for hand in counted_hands]
    hero_total = _sum(hero_cells)
    opponent_total = _sum([_opponent_cell(*hand) for hand in counted_hands])
    categories = []
    if wanted.categories:
        of_opponent, of_hero = _categories(spot, hero_as_given, runner)
        categories = [of_hero if seat is hero else of_opponent for seat in listed.seats]
    sums = Sums.of(
        seats=[hero_total if seat is hero else opponent_total for seat in listed.seats],
        categories=categories,
        next_cards=_next_card_cells(counted_hands) if wanted.next_cards else (),
        holdings=hero_cells if wanted.combos and hero.holdings else (),
        side_pots=_side_pot_cells(listed, hero, counted_hands) if wanted.pots else (),
    )
    return Tally(listed, sums)


def _hero(spot: Spot) -> Seat:
    """The first seat that is not random, or else the first player."""
    return min(spot.seats, key=lambda seat: (seat.missing == 2, seat.number))


def _task(spot: Spot, hole: CardSet) -> CountingTask:
    opponents, wanted = len(spot.seats) - 1, spot.wanted
    rivals = opponents > 1 and not wanted.next_cards
    job = CountJob(
        hole=hole,
        board=spot.board,
        deck=spot.deck & ~hole,
        fewest=1 if wanted.pots else opponents,
        most=opponents,
        rivals=rivals,
        next_cards=wanted.next_cards,
    )
    return CountingTask(spot.game.high.name, job)


def _count_all(tasks: list[CountingTask], runner: Runner) -> list[Counts]:
    """The counts of each task, with all their slices run as one job."""
    if len(tasks) == 1 or tasks[0].in_table:
        return [counting.count(task, runner) for task in tasks]
    parts = tasks[0].parts
    slices = ((task, part, parts) for task in tasks for part in range(parts))
    totals: list[Counts] = []
    for index, counts in enumerate(runner.each(counting.count_slice, slices, parts * len(tasks))):
        totals.append(totals.pop().plus(counts) if index % parts else counts)
    return totals


def _hero_cell(task: CountingTask, counts: Counts, weight: float, opponents: int = 0) -> Cell:
    """The hero's sums for one hand, against so many opponents, or by default all of them."""
    opponents = opponents or task.job.most
    by_ties, deals = counts.by_ties(opponents), task.deals(opponents)
    pots = sum(count / deals / sharing for sharing, count in enumerate(by_ties, 1))
    win, tie = by_ties[0] / deals, sum(by_ties[1:]) / deals
    return Cell(weight, weight * win, weight * tie, weight * pots)


def _opponent_cell(task: CountingTask, counts: Counts, weight: float) -> Cell:
    """One opponent's sums against one of the hero's hands.

    The opponents are alike, so each has an equal part of what they have together.
    """
    opponents, deals = task.job.most, task.deals(task.job.most)
    with_hero, without_hero = counts.by_ties(opponents), counts.split_by_rivals(opponents)
    win = (deals - sum(with_hero) - sum(without_hero)) / deals
    tie = sum(j * (with_hero[j] + without_hero[j]) for j in range(opponents + 1)) / deals
    pots = 1 - _hero_cell(task, counts, 1.0).high
    return Cell(weight, *(weight * part / opponents for part in (win, tie, pots)))


def _side_pot_cells(spot: Spot, hero: Seat, counted_hands: list[_CountedHand]) -> Iterator[Cell]:
    """Each seat's cell in each side pot.

    Random hands that are out of a pot change nobody's chances in it.
    """
    total = sum(weight for _, _, weight in counted_hands)
    for pot in spot.wanted.pots[1:]:
        opponents = len(set(pot.seats) - {hero.number})
        hero_plays = hero.number in pot.seats
        hero_share = (
            sum(_hero_cell(*hand, opponents).high for hand in counted_hands) if hero_plays else 0
        )
        for seat in spot.seats:
            share = hero_share if seat is hero else (total - hero_share) / opponents
            yield Cell(total, high=share if seat.number in pot.seats else 0)


def _next_card_cells(counted_hands: list[_CountedHand]) -> list[Cell]:
    """The hero's cell for each card that can come next."""
    weights, pots = [0.0] * 52, [0.0] * 52
    for task, counts, weight in counted_hands:
        runouts = comb(task.job.deck.bit_count() - 1, 4 - task.job.board.bit_count())
        for card, equities in enumerate(counts.equity_sums()):
            if BITS[card] & task.job.deck:
                weights[card] += weight * runouts
                pots[card] += weight * equities
    return [Cell(weight, high=high) for weight, high in zip(weights, pots, strict=True)]


def _sum(cells: list[Cell]) -> Cell:
    return Cell._make(map(sum, zip(*cells, strict=True)))


def _categories(spot: Spot, hero: Seat, runner: Runner) -> list[tuple[int, ...]]:
    """The counts of the final categories for one opponent, and then for the hero."""
    return [
        count_categories(spot.game, known, spot.board, spot.deck, runner.quiet())
        for known in (0, hero.known)
    ]
