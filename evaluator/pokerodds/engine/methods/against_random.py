"""Exact equity of one hand or range against only random opponents, by the counting method."""

from collections.abc import Iterator
from math import comb

from pokerodds.base.jobs import Runner
from pokerodds.cards.card import BITS, CardSet
from pokerodds.core.deal_counts import CountJob, Counts
from pokerodds.core.sums import Cell, Sums
from pokerodds.engine import costs, counting
from pokerodds.engine.counting import Task
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Seat, Spot
from pokerodds.engine.tally import Tally

from .enumeration import count_categories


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
    unlisted = _hero(spot)
    hero = unlisted.listed(spot.deck)
    listed = spot.with_seats(hero if seat is unlisted else seat for seat in spot.seats)
    tasks = [_task(spot, hole) for hole, _ in hero.holes()]
    weights = [weight for _, weight in hero.holes()]
    answers = list(zip(tasks, _count_all(tasks, runner), weights, strict=True))
    own = [_hero_cell(*answer) for answer in answers]
    totals = _sum([_opponent_cell(*answer) for answer in answers]), _sum(own)
    is_hero = [seat is hero for seat in listed.seats]
    categories = _categories(spot, unlisted, runner) if wanted.categories else ()
    sums = Sums.of(
        seats=[totals[which] for which in is_hero],
        categories=[categories[which] for which in is_hero] if categories else (),
        next_cards=_next_card_cells(answers) if wanted.next_cards else (),
        holdings=own if wanted.combos and hero.holdings else (),
        side_pots=_side_pot_cells(listed, hero, answers) if wanted.pots else (),
    )
    return Tally(listed, sums)


def _hero(spot: Spot) -> Seat:
    """The first seat that is not random, or else the first player."""
    return min(spot.seats, key=lambda seat: (seat.missing == 2, seat.number))


def _task(spot: Spot, hole: CardSet) -> Task:
    opponents, wanted = len(spot.seats) - 1, spot.wanted
    rivals = opponents > 1 and not wanted.next_cards
    fewest, deck = 1 if wanted.pots else opponents, spot.deck & ~hole
    job = CountJob(hole, spot.board, deck, fewest, opponents, rivals, wanted.next_cards)
    return Task(spot.game.high.name, job)


def _count_all(tasks: list[Task], runner: Runner) -> list[Counts]:
    if len(tasks) == 1 or tasks[0].in_table:
        return [counting.count(task, runner) for task in tasks]
    parts = tasks[0].parts
    slices = ((task, part, parts) for task in tasks for part in range(parts))
    found: list[Counts] = []
    for at, counts in enumerate(runner.each(counting.count_slice, slices, parts * len(tasks))):
        found.append(found.pop().plus(counts) if at % parts else counts)
    return found


def _hero_cell(task: Task, counts: Counts, weight: float, opponents: int = 0) -> Cell:
    opponents = opponents or task.job.most
    by_ties, deals = counts.by_ties(opponents), task.deals(opponents)
    pots = sum(count / deals / sharing for sharing, count in enumerate(by_ties, 1))
    win, tie = by_ties[0] / deals, sum(by_ties[1:]) / deals
    return Cell(weight, weight * win, weight * tie, weight * pots)


def _opponent_cell(task: Task, counts: Counts, weight: float) -> Cell:
    """The opponents are alike, so each has an equal part of what they have together."""
    opponents, deals = task.job.most, task.deals(task.job.most)
    with_hero, alone = counts.by_ties(opponents), counts.split_by_rivals(opponents)
    win = (deals - sum(with_hero) - sum(alone)) / deals
    tie = sum(j * (with_hero[j] + alone[j]) for j in range(opponents + 1)) / deals
    pots = 1 - _hero_cell(task, counts, 1.0).high
    return Cell(weight, *(weight * part / opponents for part in (win, tie, pots)))


def _side_pot_cells(
    spot: Spot, hero: Seat, answers: list[tuple[Task, Counts, float]]
) -> Iterator[Cell]:
    """Random hands that are out of a pot change nobody's chances in it."""
    total = sum(weight for _, _, weight in answers)
    for pot in spot.wanted.pots[1:]:
        others = len(set(pot.seats) - {hero.number})
        plays = hero.number in pot.seats
        own = sum(_hero_cell(*one, others).high for one in answers) if plays else 0
        for seat in spot.seats:
            share = own if seat is hero else (total - own) / others
            yield Cell(total, high=share if seat.number in pot.seats else 0)


def _next_card_cells(answers: list[tuple[Task, Counts, float]]) -> list[Cell]:
    weights, pots = [0.0] * 52, [0.0] * 52
    for task, counts, weight in answers:
        runouts = comb(task.job.deck.bit_count() - 1, 4 - task.job.board.bit_count())
        for card, equities in enumerate(counts.equity_sums()):
            if BITS[card] & task.job.deck:
                weights[card] += weight * runouts
                pots[card] += weight * equities
    return [Cell(weight, high=high) for weight, high in zip(weights, pots, strict=True)]


def _sum(cells: list[Cell]) -> Cell:
    return Cell._make(map(sum, zip(*cells, strict=True)))


def _categories(spot: Spot, hero: Seat, runner: Runner) -> list[tuple[int, ...]]:
    """An opponent's, and the hero's."""
    return [
        count_categories(spot.game, known, spot.board, spot.deck, runner.quiet())
        for known in (0, hero.known)
    ]
