"""pokerodds batch"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import pokerodds as po

from ..render import screen
from . import options


def batch(
    file: Annotated[
        str, Argument(metavar="FILE", help="CSV, TSV or a plain list. Default: standard input.")
    ] = "-",
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Replaced only by a complete result."),
    ] = None,
    opponents: Annotated[
        int | None, Option("--opponents", "-n", metavar="N", help="For rows that give none.")
    ] = None,
    game: options.Game = "holdem",
    as_json: Annotated[
        bool, Option("--json", "--jsonl", help="Write JSON Lines, as an output named .jsonl does.")
    ] = False,
) -> None:
    """Rank every hand in a file, and add its odds.

    It reads the columns hand, board, opponents and dead, and keeps the rest. It adds category and
    strength given five cards or more, and win, tie and equity given opponents. A bad row keeps its
    place, with the reason in the error column, and the run ends with status 2.

    \b
    Examples:
      pokerodds batch hands.csv --output ranked.csv
      echo AhKh | pokerodds batch -n 3 --json
    """
    from ..files.annotate import Annotator
    from ..files.sheets import Sheet
    from ..files.textfile import open_text
    from ..files.writers import open_writer

    if file == "-" and sys.stdin.isatty():
        raise po.PokerError("give a file, or pipe hands in; see `pokerodds batch --help`")
    suffix = output.suffix.lower() if output else ""
    as_json = as_json or suffix in (".jsonl", ".ndjson")
    if suffix in (".tsv", ".xls", ".xlsx", ".parquet", ".gz") or (
        suffix == ".json" and not as_json
    ):
        raise po.PokerError(f"batch writes .csv or .jsonl, not {suffix}")
    # The output is replaced only once the input, which may be the same file, is closed.
    with ExitStack() as outputs, open_text(file) as source:
        sheet = Sheet(source)
        annotator = Annotator(sheet, game, opponents)
        for note in sheet.notes:
            screen.note(f"note: {note}")
        write = outputs.enter_context(open_writer(output, annotator.header, as_json))
        with screen.progress("Reading") as progress:
            for rows in annotator.chunks():
                write(rows)
                if progress and (output or not sys.stdout.isatty()):
                    progress(source.raw.position, source.size)
    if annotator.unanswered:
        rows_left = screen.plural(annotator.unanswered, "row")
        screen.note(
            f"note: nothing to add to {rows_left} without a flop or opponents; -n gives odds"
        )
    if annotator.bad_rows:
        lines = ", ".join(f"{line}" for line in annotator.first_bad_lines)
        more = ", ..." if annotator.bad_rows > len(annotator.first_bad_lines) else ""
        screen.note(
            f"error: {annotator.bad_rows:,} of {screen.plural(annotator.rows, 'row')} could not be "
            f"used (line{'s' * (annotator.bad_rows > 1)} {lines}{more}); see the error column"
        )
        raise typer.Exit(2)
