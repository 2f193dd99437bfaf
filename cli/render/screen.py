"""Draws a view's blocks in a terminal. Users' text is only ever printed as plain, escaped text."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rich.console import Console, Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from pokerodds.base.results import Record, Shown, view_of
from pokerodds.views.blocks import BarColumn, Block, Column, Command, Facts, Table, Together
from pokerodds.views.heat import HeatGrid
from pokerodds.views.words import Line, Span, line, printable_lines

WIDTH = 80

# A four-colour deck. Spades keep the terminal's text colour, to show on light and dark alike.
_STYLES = {"c": "bold color(34)", "d": "bold color(33)", "h": "bold color(196)", "s": "bold"}
_STYLES |= {"bold": "bold", "faint": "dim", "": ""}
_BAR_STYLE = "color(32)"
_PROGRESS_DELAY = 0.3  # seconds: quicker jobs show no bar


def show(result: Shown, as_json: bool, plot: Path | None = None, **options: object) -> None:
    """Prints a result as text or JSON, and draws it to `plot` if that is given.

    `options` are those that the result's view takes.
    """
    view = view_of(result, **options)
    if plot:
        from pokerodds.views.plots import save

        save(view.picture(), plot)
    if as_json:
        print_json(view.json())
    else:
        print_blocks(*view.blocks())


def print_json(record: Record) -> None:
    import json

    print(json.dumps(record, allow_nan=False))


def print_blocks(*blocks: Block) -> None:
    """Prints blocks with a blank line between them, and no spaces at the ends of lines."""
    screen = console()
    with screen.capture() as capture:
        for block in blocks:
            if drawn := _draw(block):
                screen.print(drawn, end="\n", soft_wrap=isinstance(block, Command))
                screen.print()
    text = "\n".join(row.rstrip() for row in capture.get().splitlines()).rstrip()
    if screen.legacy_windows and screen.is_terminal:  # it would show escape codes as they are
        screen.print(Text.from_ansi(text), soft_wrap=True)
    else:
        print(text)


def console() -> Console:
    screen = Console(highlight=False, markup=False, emoji=False)
    screen.width = min(screen.width, WIDTH) if screen.is_terminal else WIDTH
    return screen


def note(message: str) -> None:
    """Prints a message on standard error."""
    if sys.stderr:  # None if it is closed, which `print` would take for standard output
        print(printable_lines(message), file=sys.stderr)


def symbol(fancy: str, plain: str) -> str:
    """The fancy text on a terminal that can show it, or else the plain one."""
    return fancy if sys.stdout.isatty() and "utf" in (sys.stdout.encoding or "").lower() else plain


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None] | None]:
    """Yields a callback that shows a progress bar, or None unless standard error is a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    begin = time.monotonic() + _PROGRESS_DELAY
    with ExitStack() as stack:
        update: Callable[[int, int], None] | None = None

        def report(done: int, total: int) -> None:
            nonlocal update
            if update is None and time.monotonic() > begin:
                from .progress_bar import progress_bar

                update = stack.enter_context(progress_bar(description, begin - _PROGRESS_DELAY))
            if update:
                update(done, total)

        yield report


def _draw(block: Block) -> RenderableType | None:
    match block:
        case Table():
            return _table(block)
        case Facts():
            return _facts(block)
        case Together(blocks):
            return Group(*filter(None, map(_draw, blocks)))
        case Command(text):
            return Text(text)
        case HeatGrid():
            return _grid(block)
    return _text(block) if block else None


def _text(words: str | Line) -> Text:
    suits = str.maketrans("cdhs", symbol("♣♦♥♠", "cdhs"))
    drawn = Text()
    for text, style in line(words):
        drawn.append(text.translate(suits) if len(style) == 1 else text, _STYLES[style])
    return drawn


def _cell(column: Column | BarColumn, row: Record) -> Text:
    if isinstance(column, Column):
        return _text(column.cell(row))
    share, width = column.length(row), column.width
    whole, part = divmod(round(8 * width * share), 8)
    blocks = "█" * whole + " ▏▎▍▌▋▊▉"[part].strip()
    return Text(symbol(blocks, "#" * round(width * share)), _BAR_STYLE)


def _facts(facts: Facts) -> RichTable | None:
    grid = RichTable.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in facts.lines.items():
        if value:
            grid.add_row(Text(label), _text(value))
    return grid if grid.row_count else None


def _table(table: Table) -> RichTable:
    drawn = RichTable(box=None, pad_edge=False, header_style="dim", show_header=table.header)
    for column in table.columns:
        right = isinstance(column, Column) and column.right
        drawn.add_column(_text(column.title), justify="right" if right else "left", overflow="fold")
    for row in table.rows:
        drawn.add_row(*[_cell(column, row) for column in table.columns])
    return drawn


def _grid(grid: HeatGrid) -> Text:
    lines = [Text("  " + "".join(f"{label:>4} " for label in grid.columns), "dim")]
    for label, row in zip(grid.rows, grid.cells, strict=True):
        drawn = _text(line((Span(label, label if label.islower() else "faint"),), " "))
        for _, heat in row:
            if heat is None:
                drawn.append(f"{symbol('·', '.'):>4} ", "dim")
            else:
                drawn.append(f"{heat.text:>4} ", f"{heat.ink} on {heat.colour}")
        lines.append(drawn)
    lines += [Text(), Text(grid.caption, "dim")]
    screen = console()
    if screen.color_system and not screen.no_color:
        swatches = [(f"{heat.text:>4} ", f"{heat.ink} on {heat.colour}") for heat in grid.legend]
        lines.append(Text.assemble("  ", *swatches, (f"  {grid.meaning}", "dim")))
    return Text("\n").join(lines)
