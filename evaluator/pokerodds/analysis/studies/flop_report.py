"""How a range hits every flop of a set, and how it then does against another."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import fsum
from operator import mul
from typing import NamedTuple, TypeAlias, TypeVar

from pokerodds.base.errors import DealError, RangeError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.public import public
from pokerodds.base.question import Question, Street, question_field
from pokerodds.base.results import Plottable, Tabular
from pokerodds.cards.card import Cards, CardSet, cards_in, format_cards
from pokerodds.cards.holdings import Holdings
from pokerodds.cards.suits import relabellings, twins_of
from pokerodds.core.classes import CLASSES
from pokerodds.core.sums import Cell, as_share
from pokerodds.engine.job import Job
from pokerodds.engine.methods import sweep
from pokerodds.engine.planner import cheapest
from pokerodds.engine.spot import Seat, Spot
from pokerodds.hands.classes import class_groups, class_rules
from pokerodds.ranges.filters import Filter, read_streets
from pokerodds.ranges.range import Range, unblocked, weights_of
from pokerodds.rules.flops import flop_classes
from pokerodds.rules.games import Game, find_game

from ..entrants import NamedText, Player, label_for
from ..lineup import Lineup, game_of, line_up_range

Shares: TypeAlias = Mapping[str, float]
Given = TypeVar("Given")

_FLOPS_TO_A_SLICE = 32
_FLOPS_IN_A_SWEEP = 2210  # have as many runouts as there are boards


@public
@dataclass(frozen=True, repr=False)
class FlopRow(Tabular):
    """One flop. The shares are of the range's hands that it leaves possible."""

    _view = "studies.flops.FlopRowView"

    flop: str
    count: float  # the flops that it stands for, which differ only by suits; or its listed weight
    chance: float  # that the player sees one of them, given that the flop is of the set
    made: Shares
    draws: Shares
    features: Shares
    equity: float | None  # None with no opponent, or where no deal is legal
    question: Question = question_field()

    def __repr__(self) -> str:
        return f"<FlopRow {self.flop} for {self.count:g}{_equity_text(self.equity)}>"


@public
@dataclass(frozen=True, repr=False)
class FlopReport(Plottable):
    """Chances over the legal deals of a hand of the range and a flop of the set."""

    _view = "studies.flops.FlopReportView"

    made: Shares
    draws: Shares
    features: Shares
    equity: float | None
    rows: tuple[FlopRow, ...]
    game: str
    exact: bool = True
    question: Question = question_field()

    def __repr__(self) -> str:
        size = f"{sum(row.count for row in self.rows):,g} flops in {len(self.rows):,} rows"
        return f"<FlopReport on {size}{_equity_text(self.equity)}>"


def _equity_text(equity: float | None) -> str:
    return "" if equity is None else f", equity {equity:.4%}"


class _Task(NamedTuple):
    ranges: list[Range]  # with the opponent's second, if there is one
    streets: tuple[Street, ...]
    dead: CardSet


class _Sums(NamedTuple):
    """Weights on one flop."""

    live: float
    classes: Sequence[float]  # in the order of CLASSES
    showdowns: float
    pots: float


def flop_report(
    hands: Range | str,
    flops: str | Iterable[Cards] = "all",
    dead: Cards = "",
    against: "Player | None" = None,
    game: str | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> FlopReport:
    """A range's classes over a set of flops, as `pokerodds.flops` names them, and flop by flop.

    With `against`, a hand or a range, each row also has the range's equity on that flop.
    """
    runner, others = Runner(threads, progress, executor), [] if against is None else [against]
    lineup, _, live = line_up_for_flops(hands, others, dead, game_of(hands, game))
    return report_on(lineup, live, flops, runner)


def line_up_for_flops(
    hands: Range | str, others: Sequence[Player], dead: Cards, game: Game
) -> tuple[Lineup, Range, Range]:
    """As `line_up_range`, but the filters wait in the question until there is a flop."""
    game.check_has_combos("a report on flops is")
    streets = list[Street]()

    def unfiltered(number: int, player: Given) -> Given | str:
        if not isinstance(player, str):
            return player
        text, filters = read_streets(player, game)
        if any(one.street != "flop" for one in filters):
            raise RangeError(
                f"{quote(player)} filters a street after the flop, which is not dealt yet"
            )
        streets.extend(Street(number, one.street, one.filter.text) for one in filters)
        return NamedText(text, str(label_for(player)))

    own, rest = unfiltered(0, hands), [unfiltered(1, player) for player in others]
    lineup, whole, live = line_up_range(own, rest, "", dead, game)
    return lineup._replace(question=replace(lineup.question, streets=tuple(streets))), whole, live


def report_on(
    lineup: Lineup, live: Range, flops: str | Iterable[Cards], runner: Runner
) -> FlopReport:
    game, (first, *others) = lineup.game, lineup.entrants
    ranges = [live, *[unblocked(other.as_range(game), lineup.dead) for other in others]]
    named = [own for one in lineup.question.streets for own in Filter(one.filter, game).named_hands]
    isomorphic_suits = twins_of(lineup.seen, lineup.dead)
    for hands in filter(None, [*map(weights_of, ranges), *named]):
        isomorphic_suits = hands.holdings().isomorphic_suits(isomorphic_suits)
    counts = flop_classes(flops, game, lineup.seen, isomorphic_suits)
    if not others and runner.executor is None:  # only Python would run, which threads slow down
        runner = Runner(1, runner.progress)
    task, boards = _Task(ranges, lineup.question.streets, lineup.dead), list(counts)
    swept = _swept_at_once(task, len(boards), runner) if others and not task.streets else {}
    cells = list(zip(boards, map(swept.get, boards), strict=True))
    starts = range(0, len(boards), _FLOPS_TO_A_SLICE)
    slices = [(task, cells[start : start + _FLOPS_TO_A_SLICE]) for start in starts]
    sums = list(chain.from_iterable(runner.each(_sum_flops, slices, len(slices))))

    def over_all(figures: Iterable[float]) -> float:
        return fsum(map(mul, counts.values(), figures))

    total, showdowns = over_all(own.live for own in sums), over_all(own.showdowns for own in sums)
    if not total:
        raise DealError(f"no hand of {quote(str(first.label))} is left on any of these flops")
    if others and not showdowns:
        raise DealError(
            "the range and its opponent cannot both hold their hands on any of these flops"
        )
    by_class = zip(*[own.classes for own in sums], strict=True)
    made, draws, features = _shares(game, list(map(over_all, by_class)), total)
    equity = over_all(own.pots for own in sums) / showdowns if others else None
    title = str(label_for(flops)) if isinstance(flops, str) else ",".join(map(format_cards, boards))
    question = replace(lineup.question, flops=title)
    rows = [_row(b, counts[b], own, total, question) for b, own in zip(boards, sums, strict=True)]
    return FlopReport(made, draws, features, equity, tuple(rows), game.name, question=question)


def _swept_at_once(task: _Task, flops: int, runner: Runner) -> dict[CardSet, Cell]:
    """Each river follows ten flops, so for many flops it is quicker to visit the rivers once."""
    game, lists = find_game(task.ranges[0].game), [weights_of(r).holdings() for r in task.ranges]
    seats = tuple([Seat(number, holdings=own) for number, own in enumerate(lists)])
    job = Job(Spot(game, 0, game.deck ^ task.dead, seats))
    pays = all(lists) and flops > _FLOPS_IN_A_SWEEP / relabellings(job.isomorphic_suits)
    return sweep.by_flop(job, runner.quiet()) if pays else {}


def _sum_flops(task: _Task, flops: list[tuple[CardSet, Cell | None]]) -> list[_Sums]:
    """Each flop comes with its showdowns, if they are known."""
    game, weights, found = find_game(task.ranges[0].game), list(map(weights_of, task.ranges)), []
    filters = [(one.player, Filter(one.filter, game)) for one in task.streets]
    lists, rules = [own.holdings() for own in weights], class_rules(game)
    for flop, known in flops:
        going_on, kept = list(weights), list(lists)
        for player, keeping in filters:
            going_on[player] = keeping.keep(going_on[player], cards_in(flop))
            kept[player] = going_on[player].holdings()
        *in_classes, live = rules.weigh(flop, kept[0].packed_hands, kept[0].packed_weights)
        cell = known or Cell(0)
        if kept[1:] and not known:
            deck = game.deck ^ task.dead ^ flop
            cell = _showdowns(game, flop, deck, [own.without(flop) for own in kept])
        found.append(_Sums(live, in_classes, cell.weight, cell.high))
    return found


def _showdowns(game: Game, flop: CardSet, deck: CardSet, lists: list[Holdings]) -> Cell:
    """The first seat's sums. Every method counts each runout of a deal once, by the deal's
    weight."""
    if not all(lists):
        return Cell(0)
    spot = Spot(game, flop, deck, ())
    job = Job(spot.with_seats(Seat(n, holdings=own) for n, own in enumerate(lists)))
    tally = cheapest(job)[1].run(job, Runner(1))
    return tally.pot_share(0, 0)


def _shares(game: Game, weights: Sequence[float], total: float) -> list[Shares]:
    share = dict(zip(CLASSES, [weight / total for weight in weights], strict=True))
    return [FrozenMap({name: share[name] for name in names}) for names in class_groups(game, 3)]


def _row(flop: CardSet, count: float, sums: _Sums, total: float, question: Question) -> FlopRow:
    made, draws, features = _shares(find_game(question.game), sums.classes, sums.live or 1)
    equity = as_share(sums.pots / sums.showdowns) if sums.showdowns else None
    chance = count * sums.live / total
    return FlopRow(format_cards(flop), count, chance, made, draws, features, equity, question)
