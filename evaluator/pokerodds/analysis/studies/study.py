"""A study of one range: its live hands, how it hits a board or many flops, and its equity."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from pokerodds.base.errors import DealError, PokerError, quote
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.limits import MAX_PLAYERS, first_items
from pokerodds.base.public import public
from pokerodds.base.question import Question, question_field
from pokerodds.base.results import Plottable
from pokerodds.cards.card import Card, Cards, cards_in, parse_cards
from pokerodds.engine.planner import Effort, MethodName, read_effort, solve
from pokerodds.engine.spot import Wanted
from pokerodds.ranges.range import Range
from pokerodds.ranges.reading import is_range_array

from ..entrants import Player, with_range
from ..equity import Equity, equity_of
from ..lineup import Lineup, game_of, line_up_range
from .breakdown import Breakdown, breakdown_of
from .flop_report import FlopReport, line_up_for_flops, report_on
from .grid import Grid, grid_of


@public
@dataclass(frozen=True, repr=False)
class Study(Plottable):
    """All that is known of one range in a spot. A part that does not apply is None."""

    _view = "studies.study.StudyView"

    hands: Range  # before any filter
    live: Range  # after them, and without the hands that `seen` blocks
    seen: tuple[Card, ...]  # the board, the dead cards, and the opponents' known cards
    breakdown: Breakdown | None = None  # on a board
    equity: Equity | None = None  # against opponents, as are the next three
    grid: Grid | None = None  # in two-card games
    distribution: tuple[float, ...] | None = None  # the share of the range at 0-10% equity ...
    tried: int | None = None  # if that is an estimate, the hands that it is from
    report: FlopReport | None = None  # on a set of flops
    exact: bool = True
    question: Question = question_field()

    def __repr__(self) -> str:
        equity = f", equity {self.equity.players[0].equity:.4%}" if self.equity else ""
        return f"<Study of {len(self.live):,} hands{equity}, exact={self.exact}>"


def study(
    hands: Range | str,
    board: Cards = "",
    against: "Player | Iterable[Player]" = (),
    dead: Cards = "",
    game: str | None = None,
    *,
    flops: str | Iterable[Cards] | None = None,
    method: MethodName = "auto",
    samples: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> Study:
    """All that `pokerodds range` shows. `against` is a list of players, or one as text or a Range.

    `game` defaults to the range's. `flops` asks for a `flop_report` in place of one board.
    The other arguments are those of `equity`.
    """
    effort, runner = read_effort(method, samples, stderr, seed), Runner(threads, progress, executor)
    rules, others = game_of(hands, game), _opponents(against)
    if flops is not None:
        if parse_cards(board) or len(others) > 1 or effort.method == "sample":
            raise PokerError(
                "a report on flops is exact and deals its own boards, so it takes no board or "
                "samples, and one opponent at most"
            )
        lineup, whole, live = line_up_for_flops(hands, others, dead, rules)
        report = report_on(lineup, live, flops, runner)
        seen = tuple(cards_in(lineup.seen))
        return Study(whole, live, seen, report=report, question=report.question)
    lineup, whole, live = line_up_range(hands, others, board, dead, rules)
    result = Study(
        hands=whole,
        live=live,
        seen=tuple(cards_in(lineup.seen)),
        breakdown=breakdown_of(live, lineup) if lineup.board else None,
        question=lineup.question,
    )
    return _with_equity(result, lineup, effort, runner) if others else result


def _opponents(against: Any) -> list[Player]:
    """The `against` argument as a list, whether it is one player or several."""
    if isinstance(against, str | Range) or is_range_array(against):
        return [against]
    listed = first_items(against, MAX_PLAYERS)
    if listed is None or len(listed) == MAX_PLAYERS:
        raise DealError(f"give a list of up to {MAX_PLAYERS - 1} opponents, not {quote(against)}")
    return listed


def _with_equity(result: Study, lineup: Lineup, effort: Effort, runner: Runner) -> Study:
    """The study, with the range's equity against the opponents and its distribution."""
    first, *others = lineup.entrants
    playing = lineup._replace(entrants=[with_range(first, result.live, lineup.game), *others])
    wanted = Wanted(combos=lineup.game.has_combos)
    spot = playing.spot(wanted)
    equity = equity_of(solve(spot, effort, runner), lineup.question)
    if wanted.combos:
        grid = grid_of(equity)
        bands = grid.players[0].distribution
        return replace(result, equity=equity, grid=grid, distribution=bands, exact=equity.exact)
    from .equity_distribution import omaha_distribution

    bands, tried = omaha_distribution(lineup, result.live, equity.exact, runner)
    return replace(result, equity=equity, distribution=bands, tried=tried, exact=tried is None)
