"""pokerodds review, and pokerodds grade"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import pokerodds as po
from pokerodds.base.command_lines import command_line_argument
from pokerodds.base.errors import printable
from pokerodds.base.jobs import cores
from pokerodds.base.results import Record
from pokerodds.io.writing import OutputKind
from pokerodds.review.leaks import GROUPINGS, STATISTICS, check_grouping
from pokerodds.review.totals import find_hand
from pokerodds.views.review.units import unit_name
from pokerodds.views.words import plural

from ..amounts import AmountReader, read_prizes
from ..files.writers import Dialect, open_writer
from ..render import screen
from . import options

_FIRST_COLUMNS = "id,site,time", "street,cards,board", *[f"{by},hands" for by in GROUPINGS]
_COLUMNS = [*po.ReviewRow._fields, *po.Decision._fields, *po.GradeRow._fields, *po.LeakRow._fields]
_COLUMNS += [f"{name}_{what}" for name in STATISTICS for what in ("chances", "stderr")]
# A column that the user has added makes it the user's file.
_REVIEW_CSV = OutputKind(
    "a CSV that review wrote",
    rf"({'|'.join(_FIRST_COLUMNS)})(,({'|'.join(_COLUMNS)}))+\r?\n".encode(),
)

Paths = Annotated[
    list[str],
    Argument(metavar="PATH", help="Files, folders or zip archives, or - for standard input."),
]
Player = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help="For the sites where that name played; repeat it for other names. "
        "Default: whoever saved the files.",
    ),
]


def review(
    paths: Paths,
    player: Player = None,
    by: Annotated[
        str | None,
        Option(metavar="GROUP", help="Win rates and statistics by position, hand, stakes or site."),
    ] = None,
    unit: Annotated[
        str | None,
        Option("--unit", metavar="UNIT", help="With --by: such as EUR. Default: the most played."),
    ] = None,
    hand: Annotated[str | None, Option(metavar="ID", help="Replay this one hand.")] = None,
    vs: Annotated[
        str | None,
        Option(metavar="RANGE", help="With --hand: what the opponents hold. Filters work."),
    ] = None,
    plot: options.Plot = None,
    csv: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also write a row for each hand, group or decision."),
    ] = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Winnings, leaks and all-in luck, from your hand histories.

    It reads PokerStars, GGPoker, Winamax, WPN, 888, partypoker, iPoker, CoinPoker, Ignition,
    Bovada, PokerNow, Open Hand History and PHH. A hand that cannot be read for certain is
    skipped, and listed.

    \b
    Examples:
      pokerodds review HandHistory/ --plot graph.png
      pokerodds review HandHistory/ --by position
      pokerodds review download.zip --csv hands.csv
      pokerodds review log.csv --player Marlow
      pokerodds review session.txt --hand 2041 --vs "12% / flop: pair+,fd"
    """
    if hand is None and vs is not None:
        raise po.PokerError("--vs is for one hand, so it needs --hand")
    if hand is not None and plot is not None:
        raise po.PokerError("--plot draws many hands, so it does not go with --hand")
    if hand is not None and by is not None:
        raise po.PokerError("--by groups many hands, so it does not go with --hand")
    if by is None and unit is not None:
        raise po.PokerError("--unit chooses the hands that --by groups, so it needs --by")
    group = by is not None and check_grouping(by.strip().lower())
    if csv is not None:
        options.check_output("--csv", csv, _REVIEW_CSV)
    with screen.progress("Reading") as progress:
        if hand is None:
            threads = cores() if threads is None else threads
            result: po.Review | po.Replay | po.Leaks
            result = po.review(paths, player, threads=threads, progress=progress)
            result = _leaks(result, group, unit) if group else result
        else:
            played, name = find_hand(paths, hand, player, progress)
            result = po.replay(played, vs and options.player_text(vs, played.game), name)
    if csv is not None:
        _write_csv(csv, result.to_rows(), po.Decision._fields if hand else [f"{group}", "hands"])
    screen.show(result, as_json, plot)


def _leaks(report: po.Review, group: str, unit: str | None) -> po.Leaks:
    """The table of one unit, after a note of what the review has besides."""
    units = {
        name.casefold(): known for known in report.totals for name in (known, unit_name(known))
    }
    table = report.by(group, unit and units.get(unit.casefold(), unit))
    for other, totals in report.totals.items():
        if other != table.unit and unit is None:
            choice = command_line_argument("unit", unit_name(other))
            screen.note(f"{choice} shows {plural(totals.hands, 'other hand')}")
    if report.skipped:
        screen.note(f"{len(report.skipped):,} skipped, which review lists without --by")
    return table


def grade(
    paths: Paths,
    player: Player = None,
    prizes: options.Prizes = None,
    chips: Annotated[
        str | None,
        Option(
            "--chips",
            metavar="CHIPS",
            help="With --prizes: all that are in play, to find the final table. A single-table "
            "tournament needs none.",
        ),
    ] = None,
    opens: Annotated[
        str | None,
        Option(metavar="RANGE", help="What others make a small raise with, to grade reshoves."),
    ] = None,
    depth: Annotated[
        float,
        Option(metavar="BB", help="The deepest stack that is graded, unless it faces an all-in."),
    ] = 20,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a row for each decision.")
    ] = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """What your shoves, calls and folds cost you, from your tournament histories.

    Each decision's table is solved as `shove` does, in about a second.

    \b
    Examples:
      pokerodds grade HandHistory/
      pokerodds grade sng.txt --prizes 50,30,20
      pokerodds grade final.txt --prizes 900,600,400 --chips 4500000 --opens 25%
    """
    if csv is not None:
        options.check_output("--csv", csv, _REVIEW_CSV)
    with screen.progress("Grading") as progress:
        result = po.grade(
            paths,
            player,
            None if prizes is None else read_prizes("--prizes", options.list_text(prizes)),
            None if chips is None else AmountReader().read_one("--chips", chips),
            None if opens is None else options.player_text(opens, "holdem"),
            depth,
            threads=cores() if threads is None else threads,
            progress=progress,
        )
    if csv is not None:
        _write_csv(csv, result.to_rows(), po.GradeRow._fields)
    screen.show(result, as_json)


def _write_csv(path: Path, rows: list[Record], header_if_empty: Iterable[str]) -> None:
    with open_writer(path, list(rows[0] if rows else header_if_empty), Dialect()) as write:
        write([list(map(_cell, row.values())) for row in rows])


def _cell(value: object) -> object:
    """A value for the CSV. Names come from other people, and could hold control characters."""
    return printable(value) if isinstance(value, str) else value
