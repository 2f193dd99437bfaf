"""How results look in a terminal. Users' text is only ever printed as plain, escaped text."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import SupportsFloat

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

import pokerodds as po

WIDTH = 80

# A four-colour deck. Spades keep the terminal's own colour, to show on light and dark alike.
_SUIT_STYLES = ("bold color(34)", "bold color(33)", "bold color(196)", "bold")
_BAR_STYLE = "color(32)"
_PROGRESS_DELAY = 0.3  # seconds: quicker jobs show no bar

Cell = str | Text


def console() -> Console:
    screen = Console(highlight=False, markup=False, emoji=False)
    screen.width = min(screen.width, WIDTH) if screen.is_terminal else WIDTH
    return screen


def show(*blocks: RenderableType | None) -> None:
    """Prints blocks with a blank line between them, and no spaces at the ends of lines."""
    screen = console()
    with screen.capture() as capture:
        for block in filter(None, blocks):
            screen.print(block, end="\n")
            screen.print()
    text = "\n".join(line.rstrip() for line in capture.get().splitlines()).rstrip()
    if screen.legacy_windows and screen.is_terminal:  # it would show escape codes as they are
        screen.print(Text.from_ansi(text), soft_wrap=True)
    else:
        print(text)


def note(message: str) -> None:
    if sys.stderr:  # None if it is closed, which `print` would take for standard output
        print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def symbol(fancy: str, plain: str) -> str:
    """The fancy text on a terminal that can show it."""
    return fancy if sys.stdout.isatty() and "utf" in (sys.stdout.encoding or "").lower() else plain


def suit(number: int) -> Text:
    return Text(symbol("♣♦♥♠", "cdhs")[number], _SUIT_STYLES[number])


def cards(shown: str | Iterable[int]) -> Text:
    return Text(" ").join(
        Text(str(card)[0] + suit(card.suit).plain, _SUIT_STYLES[card.suit])
        for card in po.parse_cards(shown)
    )


def player(text: str, width: int = 24) -> Text:
    """Cards as cards; anything else as typed, on one short line."""
    try:
        if 0 < len(po.parse_cards(text)) <= 7 and "," not in text:
            return cards(text)
    except po.CardError:
        pass
    line = printable(" ".join(text.split())) or "random"
    return Text(line if len(line) <= width else line[: width - 3] + "...")


def percent(share: SupportsFloat, digits: int = 2) -> str:
    """Only what is certain shows as 0 or 100%."""
    value, step = 100 * float(share), 10.0**-digits
    if share != 0 and value < step / 2:
        return f"<{step:.{digits}f}%"
    if share != 1 and value >= 100 - step / 2:
        return f">{100 - step:.{digits}f}%"
    return f"{value:.{digits}f}%"


def amount(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def bar(share: float, width: int) -> Text:
    whole, part = divmod(round(8 * width * share), 8)
    blocks = "█" * whole + " ▏▎▍▌▋▊▉"[part].strip()
    return Text(symbol(blocks, "#" * round(width * share)), _BAR_STYLE)


def facts(rows: Mapping[str, Cell | None]) -> Table | None:
    """Labelled lines. Empty ones are left out."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in rows.items():
        if value:
            grid.add_row(label, value)
    return grid if grid.row_count else None


def table(headers: Sequence[Cell], rows: Iterable[Sequence[object]], align: str) -> Table:
    """`align` has "<" or ">" for each column."""
    result = Table(box=None, pad_edge=False, header_style="dim")
    for header, side in zip(headers, align, strict=True):
        result.add_column(header, justify="left" if side == "<" else "right", overflow="fold")
    for row in rows:
        result.add_row(*(cell if isinstance(cell, Text) else str(cell) for cell in row))
    return result


def bold(text: str) -> Text:
    return Text(text, "bold")


def faint(text: str) -> Text:
    return Text(text, "dim")


def method(result: "po.Equity | po.Outs | po.Grid", stderr: float) -> Text:
    if result.samples is None:
        return faint("Exact.")
    samples = plural(result.samples, "showdown")
    return faint(f"Sampled: {samples}, standard error {stderr:.3%}, seed {result.seed}.")


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None] | None]:
    """A bar with the time remaining, on standard error if that is a terminal."""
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


def title(players: Sequence[str], board: str) -> str:
    """A spot in one plain line, for a picture."""

    def short(text: str) -> str:
        shown = player(text, 44 // len(players)).plain
        return shown.translate(str.maketrans("♣♦♥♠", "cdhs"))

    on = f" on {' '.join(map(str, po.parse_cards(board)))}" if po.parse_cards(board) else ""
    return " vs ".join(map(short, players)) + on


def spot(game: str, board: str, dead: str, first: Mapping[str, Cell] | None = None) -> Table | None:
    """The lines that say what was asked."""
    named = None if game == "holdem" else game
    return facts({"Game": named, **(first or {}), "Board": cards(board), "Dead": cards(dead)})
