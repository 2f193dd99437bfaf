"""How a range hits every flop of a set, and how it then does against another."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from math import fsum
from operator import and_
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from pokerodds.base.display import Plottable, Tabular
from pokerodds.base.errors import DealError, RangeError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.jobs import Progress, Runner
from pokerodds.cards.card import Cards, CardSet, card_set, spell, union
from pokerodds.cards.holdings import Holdings
from pokerodds.cards.suits import twins_of
from pokerodds.core.sums import Cell, as_share
from pokerodds.engine.job import Job
from pokerodds.engine.planner import cheapest
from pokerodds.engine.spot import Seat, Spot
from pokerodds.hands.classes import Classes
from pokerodds.ranges.filters import read_filter, read_streets
from pokerodds.ranges.range import Range, unblocked, weights_of
from pokerodds.rules.flops import flop_classes
from pokerodds.rules.games import Game, find_game

from .breakdown import game_of, live_range
from .players import Player, as_range, known_cards

if TYPE_CHECKING:
    from concurrent.futures import Executor

Shares: TypeAlias = Mapping[str, float]

_FLOPS_TO_A_SLICE = 32


@dataclass(frozen=True, repr=False)
class FlopRow(Tabular):
    """One flop. The shares are of the range's hands that it leaves possible."""

    flop: str
    count: int  # how many flops it stands for, which differ only by suits that make no difference
    chance: float  # that the player sees one of them, given that the flop is of the set
    made: Shares
    draws: Shares
    features: Shares
    equity: float | None  # None with no opponent, or where no deal is legal

    def __repr__(self) -> str:
        return f"<FlopRow {self.flop} for {self.count}{_equity_text(self.equity)}>"


@dataclass(frozen=True, repr=False)
class FlopReport(Plottable):
    """Chances over the legal deals of a hand of the range and a flop of the set."""

    made: Shares
    draws: Shares
    features: Shares
    equity: float | None
    rows: tuple[FlopRow, ...]
    game: str
    exact: bool = True

    def __repr__(self) -> str:
        flops = sum(row.count for row in self.rows)
        return (
            f"<FlopReport on {flops:,} flops in {len(self.rows):,} rows{_equity_text(self.equity)}>"
        )


def _equity_text(equity: float | None) -> str:
    return "" if equity is None else f", equity {equity:.4%}"


class _Question(NamedTuple):
    hands: Range
    filters: list[tuple[str, str]]  # as text, which can pass to another process
    against: Range | None
    against_filters: list[tuple[str, str]]
    seen: CardSet  # the dead cards, and the opponent's if they are known
    dead: CardSet


class _Sums(NamedTuple):
    """Weights on one flop."""

    live: float
    groups: list[dict[str, float]]  # made hands, draws and features
    showdowns: float
    pots: float


def flop_report(
    hands: Range | str,
    flops: str | Iterable[Cards] = "all",
    dead: Cards = "",
    against: Player | None = None,
    game: str | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | None" = None,
) -> FlopReport:
    """A range's classes over a set of flops, as `pokerodds.flops` names them, and flop by flop.

    With `against`, a hand or a range, each row also has the range's equity on that flop.
    """
    runner, rules = Runner(threads, progress, executor), game_of(hands, game)
    rules.check_has_combos("a report on flops is")
    question = _read_question(hands, dead, against, rules)
    twins = twins_of(question.seen, question.dead)
    for listed in filter(None, (question.hands, question.against)):
        twins = weights_of(listed).holdings().twins(twins)
    counts = flop_classes(flops, rules, question.seen, twins)
    boards, size = list(counts), _FLOPS_TO_A_SLICE
    slices = [(question, boards[start : start + size]) for start in range(0, len(boards), size)]
    if against is None and executor is None:  # only Python would run, which threads slow down
        runner = Runner(1, progress)
    sums = dict(
        zip(boards, chain.from_iterable(runner.each(_sum_flops, slices, len(slices))), strict=True)
    )
    total = fsum(counts[flop] * own.live for flop, own in sums.items())
    if not total:
        raise DealError(f"no hand of {quote(str(hands))} is left on any of these flops")
    rows = tuple(_row(flop, counts[flop], own, total) for flop, own in sums.items())
    made, draws, features = (
        FrozenMap(
            (name, fsum(counts[f] * own.groups[at][name] for f, own in sums.items()) / total)
            for name in group
        )
        for at, group in enumerate(sums[boards[0]].groups)
    )
    showdowns = fsum(counts[flop] * own.showdowns for flop, own in sums.items())
    pots = fsum(counts[flop] * own.pots for flop, own in sums.items())
    if against is not None and not showdowns:
        raise DealError(
            "the range and its opponent cannot both hold their hands on any of these flops"
        )
    equity = pots / showdowns if showdowns else None
    return FlopReport(made, draws, features, equity, rows, rules.name)


def _read_question(
    hands: Range | str, dead: Cards, against: Player | None, game: Game
) -> _Question:
    def split(player: Any) -> tuple[Any, list[tuple[str, str]]]:
        if not isinstance(player, str):
            return player, []
        text, filters = read_streets(player, game)
        if any(one.street != "flop" for one in filters):
            raise RangeError(
                f"{quote(player)} filters a street after the flop, which is not dealt yet"
            )
        return text, [(one.street, one.text) for one in filters]

    (own, filters), (other, other_filters), gone = split(hands), split(against), card_set(dead)
    known = 0 if other is None else known_cards([other], "", game)
    seen = union({"the opponent's hand": known, "the dead cards": gone})
    live = live_range(Range(own, game.name), 0, seen)
    opposing = None if other is None else unblocked(as_range(other, game), gone)
    return _Question(live, filters, opposing, other_filters, seen, gone)


def _sum_flops(question: _Question, boards: list[CardSet]) -> list[_Sums]:
    game, weights, found = find_game(question.hands.game), weights_of(question.hands), []
    own, others = (
        [read_filter(text, game) for _, text in f]
        for f in (question.filters, question.against_filters)
    )
    lists = [
        weights_of(one).holdings() for one in (question.hands, question.against) if one is not None
    ]
    for flop in boards:
        classes = Classes(game, flop)
        live = reduce(and_, [selection(classes) for selection in own], classes.live)
        groups = [
            {name: weights.total(bits & live) for name, bits in group.items()}
            for group in (classes.made, classes.draws, classes.features)
        ]
        cell = Cell(0)
        if question.against is not None:
            seats = [listed.without(flop) for listed in lists]
            if own:
                seats[0] = weights.kept(live).holdings()
            if others:
                kept = reduce(and_, [selection(classes) for selection in others])
                seats[1] = weights_of(question.against).kept(kept).holdings()
            cell = _showdowns(game, flop, game.deck ^ question.dead ^ flop, seats)
        found.append(_Sums(weights.total(live), groups, cell.weight, cell.high))
    return found


def _showdowns(game: Game, flop: CardSet, deck: CardSet, lists: list[Holdings]) -> Cell:
    """The first seat's sums. Every method counts each runout of a deal once, by the deal's
    weight."""
    if not all(lists):
        return Cell(0)
    spot = Spot(game, flop, deck, ()).with_seats(
        Seat(n, holdings=own) for n, own in enumerate(lists)
    )
    job = Job(spot)
    tally = cheapest(job)[1].run(job, Runner(1))
    return tally.pot_share(0, 0)


def _row(flop: CardSet, count: int, sums: _Sums, total: float) -> FlopRow:
    live = sums.live or 1
    made, draws, features = (
        FrozenMap({name: w / live for name, w in group.items()}) for group in sums.groups
    )
    equity = as_share(sums.pots / sums.showdowns) if sums.showdowns else None
    return FlopRow(spell(flop), count, count * sums.live / total, made, draws, features, equity)
