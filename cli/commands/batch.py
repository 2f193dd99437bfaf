"""pokerodds batch"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import pokerodds as po
from pokerodds.io.writing import OutputKind
from pokerodds.rules.games import find_game
from pokerodds.views.words import plural

from ..render import screen
from . import options

_BATCH_OUTPUT = OutputKind(
    "a file that batch wrote",
    # The added columns end the header of a CSV, where only a quoted name can hold a line break.
    rb'(?:"[^"]*+"|[^"\n])*?\Wcategory\Wstrength\W(win\Wtie\Wequity\W)?error'
    rb"(\Wlow\Wlow_strength)?\r?\n"
    rb'|\{.*"category": [^,]+, "strength": [^{}\n]+, "error": ',
)


def batch(
    file: Annotated[
        str,
        Argument(metavar="FILE", help="CSV, TSV, JSON Lines or a list. Default: standard input."),
    ] = "-",
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A new file, or one that batch wrote. - is standard output.",
        ),
    ] = None,
    opponents: Annotated[
        int | None, Option("--opponents", "-n", metavar="N", help="For rows that give none.")
    ] = None,
    versus: Annotated[
        str | None,
        Option("--vs", metavar="PLAYER", help="A hand or range to play, for rows with no villain."),
    ] = None,
    game: options.GameName = "holdem",
    hand: Annotated[
        list[str] | None,
        Option("--hand", metavar="COLUMNS", help="The column with the hand, or several: c1,c2."),
    ] = None,
    board: Annotated[
        list[str] | None,
        Option("--board", metavar="COLUMNS", help="The column with the board, or several."),
    ] = None,
    excel: Annotated[
        bool,
        Option(
            "--excel", help="Write a byte-order mark, and the input's separator and decimal sign."
        ),
    ] = False,
    as_json: Annotated[
        bool, Option("--json", "--jsonl", help="Write JSON Lines, as an output named .jsonl does.")
    ] = False,
) -> None:
    """Rank every hand in a file, and add its odds.

    It finds the columns with the hand and the board, reads opponents, villain and dead, and keeps
    the rest. It adds category and strength given five cards or more, and win, tie and equity given
    opponents or a villain. A bad row keeps its place, with the reason in the error column, and the
    run ends with status 2.

    \b
    Examples:
      pokerodds batch hands.csv --output ranked.csv
      pokerodds batch log.csv --hand c1,c2 --board table --excel -o out.csv
      echo AhKh | pokerodds batch -n 3 --json
    """
    from pokerodds.io.headers import normalize_name
    from pokerodds.io.text import open_text

    from ..files.annotate import Annotator
    from ..files.columns import Layout
    from ..files.spreadsheet import Spreadsheet
    from ..files.writers import Dialect, open_writer

    if file == "-" and sys.stdin and sys.stdin.isatty():
        raise po.PokerError("give a file, or pipe hands in; see `pokerodds batch --help`")
    output = None if str(output) == "-" else output
    as_json, rules = _check_output(output, as_json, excel), find_game(game)
    asked = {"hand": hand and ",".join(hand), "board": board and ",".join(board)}
    if versus is not None:
        from pokerodds.analysis.entrants import read_player
        from pokerodds.ranges.filters import read_streets

        versus = options.player_text(versus, game)
        read_player(1, read_streets(versus, rules)[0], rules)  # fails once, not in every row
    named = {
        normalize_name(name) for text in asked.values() if text for name in [text, *text.split(",")]
    }
    # The output is replaced only once the input, which may be an earlier output, is closed.
    with ExitStack() as outputs, open_text(file) as source:
        table = Spreadsheet(source, outputs, named)
        columns = {role: text or None for role, text in asked.items()}
        layout = Layout(table, rules, columns, plays_villains=versus is not None)
        annotator = Annotator(table, layout, rules, opponents, versus)
        _print_notes(table.notes)
        dialect = Dialect(table.separator or ",", table.decimal_sign, True) if excel else Dialect()
        writer = open_writer(output, annotator.header, None if as_json else dialect)
        write = outputs.enter_context(writer)
        with screen.progress("Reading") as progress:
            for rows in annotator.chunks():
                write(rows)
                if progress and (output or not sys.stdout.isatty()):
                    done = source.stream.buffer.tell() if source.size else annotator.rows
                    progress(done, source.size)
    if annotator.swallowed.count:
        table.notes.append(
            f'one quoted cell takes up {annotator.swallowed}. If a " there is a ditto mark, the '
            "rows between two of them were read as that cell's text"
        )
    if annotator.unanswered:
        unanswered = plural(annotator.unanswered, "row")
        table.notes.append(
            f"nothing to add to {unanswered} without a flop or opponents; -n gives odds"
        )
    _print_notes(table.notes)
    if annotator.bad.count:
        bad_rows = f"{annotator.bad.count:,} of {plural(annotator.rows, 'row')}"
        screen.note(f"error: {bad_rows} could not be used ({annotator.bad}); see the error column")
        raise typer.Exit(2)


def _check_output(output: Path | None, as_json: bool, excel: bool) -> bool:
    """Checks the output options before any work, and returns whether to write JSON Lines."""
    suffix = output.suffix.lower() if output else ""
    as_json = as_json or suffix in (".jsonl", ".ndjson")
    is_other = suffix in (".tsv", ".xls", ".xlsx", ".parquet", ".gz")
    if is_other or (suffix == ".json" and not as_json):
        raise po.PokerError(f"batch writes .csv or .jsonl, not {suffix}")
    if as_json and excel:
        raise po.PokerError("--excel writes CSV, so it does not go with JSON Lines")
    if output:
        options.check_output("--output", output, _BATCH_OUTPUT)
    return as_json


def _print_notes(notes: list[str]) -> None:
    while notes:
        screen.note(f"note: {notes.pop(0)}")
