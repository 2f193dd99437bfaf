"""Exact equity of one hand or range against only random opponents, by the counting method."""

from math import comb

from . import counting
from .cards import BITS, CardSet
from .counting import Counts, Question
from .jobs import Runner
from .seats import Seat
from .spots import Spot
from .tally import CATEGORIES, CELL, Cell, Tally, Wanted


def applies(spot: Spot, wanted: Wanted) -> bool:
    if spot.game.hole != 2 or sum(seat.missing != 2 for seat in spot.seats) > 1:
        return False
    hero = _hero(spot)
    # An opponent's categories are counted from fixed cards, and next cards for the hero alone.
    if wanted.categories and (hero.count or hero.missing == 1):
        return False
    return not (wanted.next_cards and hero.number)


def seconds(spot: Spot) -> float:
    """A rough cost, on one core."""
    hero = _hero(spot)
    holes = hero.count or comb(spot.deck.bit_count(), hero.missing)
    question = _question(spot, hero.known, Wanted())
    return holes * (1e-5 + (0 if question.in_table else question.seconds))


def tally(spot: Spot, wanted: Wanted, runner: Runner) -> Tally:
    """Random seats get no tally by combo."""
    unlisted = _hero(spot)
    hero = unlisted.listed(spot.deck)
    listed = spot.with_seats(hero if seat == unlisted else seat for seat in spot.seats)
    questions = [_question(spot, hole, wanted) for hole, _ in hero.holes()]
    own, other, next_cards = [], [], [[0.0, 0.0] for _ in BITS]
    for question, (_, weight), counts in zip(
        questions, hero.holes(), _count_all(questions, runner), strict=True
    ):
        own.append(_hero_cell(question, counts, weight))
        other.append(_opponent_cell(question, counts, weight))
        if wanted.next_cards:
            _credit_next_cards(next_cards, question, counts, weight)
    totals = {False: _sum(other), True: _sum(own)}
    parts = [totals[seat.number == hero.number] for seat in listed.seats]
    if wanted.next_cards:
        parts += [CELL.pack(weight, 0, 0, pots, 0, 0, 0, 0, 0) for weight, pots in next_cards]
    if wanted.combos and hero.count:
        parts += [CELL.pack(*cell) for cell in own]
    if wanted.categories:
        parts += _categories(spot, unlisted, listed, runner)
    return Tally(listed, wanted, b"".join(parts))


def _hero(spot: Spot) -> Seat:
    """The first seat that is not random, or else the first player."""
    return min(spot.seats, key=lambda seat: (seat.missing == 2, seat.number))


def _question(spot: Spot, hole: CardSet, wanted: Wanted) -> Question:
    opponents = len(spot.seats) - 1
    rivals = opponents > 1 and not wanted.next_cards
    cards = hole, spot.board, spot.deck & ~hole
    return Question(spot.game.high.name, *cards, opponents, opponents, rivals, wanted.next_cards)


def _count_all(questions: list[Question], runner: Runner) -> list[Counts]:
    if len(questions) == 1 or questions[0].in_table:
        return [counting.count(question, runner) for question in questions]
    parts = questions[0].parts
    slices = ((question, part, parts) for question in questions for part in range(parts))
    found: list[Counts] = []
    for at, counts in enumerate(runner.each(counting.count_slice, slices, parts * len(questions))):
        found.append(found.pop().plus(counts) if at % parts else counts)
    return found


def _hero_cell(question: Question, counts: Counts, weight: float) -> Cell:
    by_ties, deals = counts.by_ties(question.most), question.deals(question.most)
    pots = sum(count / deals / sharing for sharing, count in enumerate(by_ties, 1))
    win, tie = by_ties[0] / deals, sum(by_ties[1:]) / deals
    return Cell(weight, weight * win, weight * tie, weight * pots)


def _opponent_cell(question: Question, counts: Counts, weight: float) -> Cell:
    """The opponents are alike, so each has an equal part of what they have together."""
    opponents, deals = question.most, question.deals(question.most)
    with_hero, alone = counts.by_ties(opponents), counts.split_by_rivals(opponents)
    win = (deals - sum(with_hero) - sum(alone)) / deals
    tie = sum(j * (with_hero[j] + alone[j]) for j in range(opponents + 1)) / deals
    pots = 1 - _hero_cell(question, counts, 1.0).high
    return Cell(weight, *(weight * part / opponents for part in (win, tie, pots)))


def _credit_next_cards(
    cells: list[list[float]], question: Question, counts: Counts, weight: float
) -> None:
    runouts = comb(question.deck.bit_count() - 1, 4 - question.board.bit_count())
    for cell, bit, pots in zip(cells, BITS, counts.equity_sums(), strict=True):
        if bit & question.deck:
            cell[0] += weight * runouts
            cell[1] += weight * pots


def _sum(cells: list[Cell]) -> bytes:
    return CELL.pack(*map(sum, zip(*cells, strict=True)))


def _categories(spot: Spot, hero: Seat, listed: Spot, runner: Runner) -> list[bytes]:
    from .census import count_categories

    own, other = (
        count_categories(spot.game, known, spot.board, spot.deck, runner.quiet())
        for known in (hero.known, 0)
    )
    return [
        CATEGORIES.pack(*(own if s.number == hero.number else other).values()) for s in listed.seats
    ]
