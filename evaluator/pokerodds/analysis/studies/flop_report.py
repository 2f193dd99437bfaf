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
from pokerodds.cards.suits import isomorphic_suits_of, relabellings
from pokerodds.core.classes import CLASSES
from pokerodds.core.sums import Cell, as_share
from pokerodds.engine.job import Job
from pokerodds.engine.methods import sweep
from pokerodds.engine.planner import cheapest
from pokerodds.engine.spot import Seat, Spot
from pokerodds.hands.classes import class_groups, class_rules
from pokerodds.ranges.filters import Filter, read_streets
from pokerodds.ranges.range import Range, unblocked, weights_of
from pokerodds.ranges.weights import Weights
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
    """One flop of a report. The shares are of the range's hands that it leaves possible."""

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
    """How a range hits a set of flops, in all and flop by flop.

    The chances are over the legal deals of a hand of the range and a flop of the set.
    """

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


class _ReportSetup(NamedTuple):
    """What every flop of a report is worked out from."""

    ranges: list[Range]  # with the opponent's second, if there is one
    streets: tuple[Street, ...]
    dead: CardSet


class _FlopSums(NamedTuple):
    """The summed weights on one flop: of the live hands, of each class, and of showdowns."""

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
    """The lineup and ranges that `line_up_range` gives, for a board that is not dealt yet.

    The filters are not applied, but kept in the question until there is a flop.
    """
    game.check_has_combos("a report on flops is")
    streets = list[Street]()

    def defer_filters(number: int, player: Given) -> Given | str:
        if not isinstance(player, str):
            return player
        text, filters = read_streets(player, game)
        if any(street_filter.street != "flop" for street_filter in filters):
            raise RangeError(
                f"{quote(player)} filters a street after the flop, which is not dealt yet"
            )
        for street_filter in filters:
            streets.append(Street(number, street_filter.street, street_filter.filter.text))
        return NamedText(text, str(label_for(player)))

    first, opponents = defer_filters(0, hands), [defer_filters(1, player) for player in others]
    lineup, whole, live = line_up_range(first, opponents, "", dead, game)
    return lineup._replace(question=replace(lineup.question, streets=tuple(streets))), whole, live


def report_on(
    lineup: Lineup, live: Range, flops: str | Iterable[Cards], runner: Runner
) -> FlopReport:
    """The report on a set of flops for a lineup's first player, whose range is `live`."""
    game, (first, *others) = lineup.game, lineup.entrants
    ranges = [live, *[unblocked(other.as_range(game), lineup.dead) for other in others]]
    named: list[Weights] = []  # the ranges that filters name
    for street in lineup.question.streets:
        named += Filter(street.filter, game).named_hands
    isomorphic_suits = isomorphic_suits_of(lineup.seen, lineup.dead)
    for hands in filter(None, [*map(weights_of, ranges), *named]):
        isomorphic_suits = hands.holdings().isomorphic_suits(isomorphic_suits)
    counts = flop_classes(flops, game, lineup.seen, isomorphic_suits)
    if not others and runner.executor is None:  # only Python would run, which threads slow down
        runner = Runner(1, runner.progress)
    setup, boards = _ReportSetup(ranges, lineup.question.streets, lineup.dead), list(counts)
    swept = _showdowns_by_flop(setup, len(boards), runner) if others and not setup.streets else {}
    cells = list(zip(boards, map(swept.get, boards), strict=True))
    starts = range(0, len(boards), _FLOPS_TO_A_SLICE)
    slices = [(setup, cells[start : start + _FLOPS_TO_A_SLICE]) for start in starts]
    sums = list(chain.from_iterable(runner.each(_sum_flops, slices, len(slices))))

    def sum_over_flops(figures: Iterable[float]) -> float:
        return fsum(map(mul, counts.values(), figures))

    total = sum_over_flops(flop_sums.live for flop_sums in sums)
    showdowns = sum_over_flops(flop_sums.showdowns for flop_sums in sums)
    if not total:
        raise DealError(f"no hand of {quote(str(first.label))} is left on any of these flops")
    if others and not showdowns:
        raise DealError(
            "the range and its opponent cannot both hold their hands on any of these flops"
        )
    by_class = zip(*[flop_sums.classes for flop_sums in sums], strict=True)
    made, draws, features = _class_shares(game, list(map(sum_over_flops, by_class)), total)
    equity = sum_over_flops(flop_sums.pots for flop_sums in sums) / showdowns if others else None
    title = str(label_for(flops)) if isinstance(flops, str) else ",".join(map(format_cards, boards))
    question = replace(lineup.question, flops=title)
    rows = [
        _flop_row(flop, counts[flop], flop_sums, total, question)
        for flop, flop_sums in zip(boards, sums, strict=True)
    ]
    return FlopReport(made, draws, features, equity, tuple(rows), game.name, question=question)


def _showdowns_by_flop(setup: _ReportSetup, flops: int, runner: Runner) -> dict[CardSet, Cell]:
    """The first seat's showdown sums on every flop, from one sweep; empty if that is slower.

    Each river follows ten flops, so for many flops it is quicker to visit the rivers once.
    """
    game = find_game(setup.ranges[0].game)
    all_holdings = [weights_of(hands).holdings() for hands in setup.ranges]
    seats = tuple([Seat(number, holdings=holdings) for number, holdings in enumerate(all_holdings)])
    job = Job(Spot(game, 0, game.deck ^ setup.dead, seats))
    if all(all_holdings) and flops > _FLOPS_IN_A_SWEEP / relabellings(job.isomorphic_suits):
        return sweep.by_flop(job, runner.quiet())
    return {}


def _sum_flops(setup: _ReportSetup, flops: list[tuple[CardSet, Cell | None]]) -> list[_FlopSums]:
    """The sums on each of some flops. Each comes with its showdown sums, if they are known."""
    game = find_game(setup.ranges[0].game)
    rules = class_rules(game)
    filters = [(street.player, Filter(street.filter, game)) for street in setup.streets]
    preflop_weights = list(map(weights_of, setup.ranges))
    preflop_holdings = [weights.holdings() for weights in preflop_weights]
    sums = []
    for flop, swept in flops:
        kept_weights, kept = list(preflop_weights), list(preflop_holdings)
        for player, flop_filter in filters:
            kept_weights[player] = flop_filter.keep(kept_weights[player], cards_in(flop))
            kept[player] = kept_weights[player].holdings()
        *in_classes, live = rules.weigh(flop, kept[0].packed_hands, kept[0].packed_weights)
        cell = swept or Cell(0)
        if len(kept) > 1 and not swept:
            deck = game.deck ^ setup.dead ^ flop
            cell = _showdowns_on_flop(game, flop, deck, [hands.without(flop) for hands in kept])
        sums.append(_FlopSums(live, in_classes, showdowns=cell.weight, pots=cell.high))
    return sums


def _showdowns_on_flop(
    game: Game, flop: CardSet, deck: CardSet, all_holdings: list[Holdings]
) -> Cell:
    """The first seat's showdown sums on one flop.

    Every method counts each runout of a deal once, by the deal's weight.
    """
    if not all(all_holdings):
        return Cell(0)
    seats = [Seat(number, holdings=holdings) for number, holdings in enumerate(all_holdings)]
    job = Job(Spot(game, flop, deck, ()).with_seats(seats))
    tally = cheapest(job)[1].run(job, Runner(1))
    return tally.pot_share(0, 0)


def _class_shares(game: Game, weights: Sequence[float], total: float) -> list[Shares]:
    """The shares of the made hands, the draws and the features, from each class's weight."""
    share = dict(zip(CLASSES, [weight / total for weight in weights], strict=True))
    return [FrozenMap({name: share[name] for name in names}) for names in class_groups(game, 3)]


def _flop_row(
    flop: CardSet, count: float, sums: _FlopSums, total: float, question: Question
) -> FlopRow:
    made, draws, features = _class_shares(find_game(question.game), sums.classes, sums.live or 1)
    equity = as_share(sums.pots / sums.showdowns) if sums.showdowns else None
    return FlopRow(
        flop=format_cards(flop),
        count=count,
        chance=count * sums.live / total,
        made=made,
        draws=draws,
        features=features,
        equity=equity,
        question=question,
    )
