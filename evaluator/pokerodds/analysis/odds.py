"""The exact odds of a hold'em hand against random opponents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

from pokerodds.base.errors import CardError, DealError, Hint, quote, warn
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.limits import MAX_OPPONENTS, first_items, flag, whole_number
from pokerodds.base.public import public
from pokerodds.base.question import Question, question_field
from pokerodds.base.results import Plottable, Tabular
from pokerodds.cards.card import (
    FULL_DECK,
    Cards,
    CardSet,
    card_set,
    format_cards,
    format_in_order,
    parse_cards,
    union,
)
from pokerodds.cards.combos import STARTING_HANDS
from pokerodds.core.deal_counts import CountJob
from pokerodds.engine import counting
from pokerodds.engine.counting import CountingTask
from pokerodds.rules.games import HOLDEM, count_cards
from pokerodds.rules.shape import HIGH, Category

from .values import ByCategory, Chance

Categories = Mapping[Any, Fraction]  # by Category, or by its name

_POT = lcm(*range(1, MAX_OPPONENTS + 2))  # chips that any number of players can split evenly


@public
@dataclass(frozen=True, repr=False)
class Odds(Tabular):
    """Exact chances against random opponents. A tie is not a win."""

    _view = "analysis.odds.OddsView"

    opponents: int
    win: Fraction
    tie: Fraction
    lose: Fraction
    equity: Fraction  # the expected share of the pot
    deals: int  # distinct ones: swapping two opponents gives the same deal
    deals_by_ties: tuple[int, ...]  # item j: nobody has a better hand, and j opponents tie
    categories: Categories | None = None  # on request: what the hand ends as
    opponent_categories: Categories | None = None  # and what any one opponent's does
    exact: bool = True
    question: Question = question_field()

    def __repr__(self) -> str:
        chances = (
            f"{name}={float(getattr(self, name)):.4%}" for name in ("win", "tie", "lose", "equity")
        )
        return f"Odds(opponents={self.opponents}, {', '.join(chances)})"


class OddsTable(tuple[Odds, ...], Plottable):
    """The odds for each number of opponents."""

    # It has no `__slots__`, as released pickles restore a `__dict__`.
    _view = "analysis.odds.OddsTableView"

    @property
    def question(self) -> Question:
        return self[0].question

    def __repr__(self) -> str:
        equities = ", ".join(f"{odds.opponents}: {float(odds.equity):.2%}" for odds in self)
        return f"<Odds by opponents, with equity {equities}>"


def odds_from_counts(
    question: Question, deals: int, by_ties: tuple[int, ...], *categories: Categories
) -> Odds:
    """The odds that counts of deals amount to. `by_ties` is as in `Odds.deals_by_ties`.

    `categories`, if given, are the hand's and then an opponent's.
    """
    unbeaten = sum(by_ties)
    pots = sum([_POT // ways * count for ways, count in enumerate(by_ties, 1)])
    hero_categories, opponent_categories = categories or (None, None)
    return Odds(
        opponents=len(by_ties) - 1,
        win=Chance(by_ties[0], deals),
        tie=Chance(unbeaten - by_ties[0], deals),
        lose=Chance(deals - unbeaten, deals),
        equity=Chance(pots, _POT * deals),
        deals=deals,
        deals_by_ties=by_ties,
        categories=hero_categories,
        opponent_categories=opponent_categories,
        question=question,
    )


def odds(
    hole: Cards,
    board: Cards = "",
    opponents: int = 1,
    dead: Cards = "",
    *,
    categories: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> Odds:
    """The exact chances of a hold'em hand against 1 to 22 random hands, with 0 to 5 board cards."""
    runner = Runner(threads, progress, executor)
    return _odds_by_table_size(hole, board, [opponents], dead, categories, runner)[0]


def odds_table(
    hole: Cards,
    board: Cards = "",
    opponents: Iterable[int] = range(1, 10),
    dead: Cards = "",
    *,
    categories: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> OddsTable:
    """The `odds` for several numbers of opponents, at the cost of the largest alone."""
    sizes = first_items(opponents, MAX_OPPONENTS + 1) or []
    if not 0 < len(sizes) <= MAX_OPPONENTS:
        raise DealError(
            f"opponents must list numbers from 1 to {MAX_OPPONENTS}, such as range(1, 10), "
            f"not {quote(opponents)}"
        )
    runner = Runner(threads, progress, executor)
    return OddsTable(_odds_by_table_size(hole, board, sizes, dead, categories, runner))


def read_odds_question(
    hole: Cards, board: Cards, sizes: list[int], dead: Cards
) -> tuple[Question, CountingTask, list[int]]:
    """Checks an odds question, and returns it with what to count and its numbers of opponents."""
    board, dead = parse_cards(board), parse_cards(dead)
    board_cards, dead_cards = card_set(board), card_set(dead)
    hole_cards = read_hole(hole, suits_matter=bool(board_cards | dead_cards))
    seen = union({"the hand": hole_cards, "the board": board_cards, "the dead cards": dead_cards})
    if hole_cards.bit_count() != 2:
        card_count = count_cards(hole_cards.bit_count())
        fault = f"the hand {quote(format_cards(hole_cards))} has {card_count}, but hold'em deals 2"
        if hole_cards.bit_count() == 4:
            omaha = Hint("game", ("omaha",), "for Omaha in equity")
            raise DealError(f"{fault}; for hand against hand, use equity", omaha)
        if hole_cards.bit_count() > 4 and not board_cards:
            raise DealError(f"{fault}; give the board apart from the hand")
        raise DealError(fault)
    if board_cards.bit_count() > 5:
        card_count = count_cards(board_cards.bit_count())
        board_text = quote(format_cards(board_cards))
        raise DealError(f"the board {board_text} has {card_count}, but hold'em has at most 5")
    sizes = [whole_number("opponents", size, 1, MAX_OPPONENTS, DealError) for size in sizes]
    max_opponents = max(0, 45 - dead_cards.bit_count()) // 2
    if max(sizes) > max_opponents:
        raise DealError(
            f"with {count_cards(dead_cards.bit_count())} dead, "
            f"the deck seats {max_opponents} opponents, not {max(sizes)}"
        )
    warn_of_short_board(board_cards.bit_count())
    job = CountJob(hole_cards, board_cards, FULL_DECK ^ seen, min(sizes), max(sizes))
    typed = hole if isinstance(hole, str) else format_cards(hole_cards)
    question = Question(HOLDEM.name, [typed], format_in_order(board), format_in_order(dead))
    return question, CountingTask(HIGH.name, job), sizes


def warn_of_short_board(cards: int) -> None:
    if cards in (1, 2):
        advice = "If that is an opponent's hand, ask `equity`, which plays hand against hand"
        warn(f"a board of {count_cards(cards)} is read as part of a flop. {advice}", UserWarning)


def read_hole(hole: Cards, suits_matter: bool) -> CardSet:
    """The hole cards, which may be a starting hand such as "AKs" unless `suits_matter`."""
    try:
        return card_set(hole)
    except CardError:
        typed = hole.strip().upper().replace("10", "T") if isinstance(hole, str) else ""
        typed = typed[:2] if typed == typed[:1] * 2 + "O" else typed  # 77o
        for hand in STARTING_HANDS:
            if str(hand).upper() in (typed, typed[1::-1] + typed[2:]):
                if not suits_matter:
                    return hand.example
                example = format_cards(hand.example)
                reason = f"needs its suits once other cards are known, as in {example}"
                raise CardError(f"{quote(hole)} {reason}") from None
        raise


def _odds_by_table_size(
    hole: Cards, board: Cards, sizes: list[int], dead: Cards, categories: bool, runner: Runner
) -> list[Odds]:
    question, task, sizes = read_odds_question(hole, board, sizes, dead)
    holes = (task.job.hole, 0) if flag("categories", categories) else ()
    counts = counting.count(task, runner)
    category_chances = [_category_chances(task, known, runner) for known in holes]
    return [
        odds_from_counts(question, task.deals(size), counts.by_ties(size), *category_chances)
        for size in sizes
    ]


def _category_chances(task: CountingTask, known: CardSet, runner: Runner) -> Categories:
    """The chance that a hand with the `known` hole cards ends in each category."""
    from pokerodds.engine.methods.enumeration import count_categories

    counts = count_categories(HOLDEM, known, task.job.board, task.job.deck, runner.quiet())
    total = sum(counts)
    return ByCategory(zip(Category, [Chance(count, total) for count in counts], strict=True))
