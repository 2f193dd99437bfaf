"""What a view is made of. A table's rows hold plain values, and its columns say how they read."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from pokerodds.base.results import Record

from .heat import HeatGrid
from .words import Line, Span, percent, player_line


class Column(NamedTuple):
    """A column of text: the key that it reads from each row, and how it writes the value."""

    key: str
    title: str = ""
    show: Callable[[Any], str | Line] = str
    right: bool = True  # how it is aligned
    style: str = ""

    def cell(self, row: Record) -> Line:
        shown = "-" if row[self.key] is None else self.show(row[self.key])
        return (Span(shown, self.style),) if isinstance(shown, str) else shown


class BarColumn(NamedTuple):
    """A column that draws each row's value as a bar."""

    key: str
    width: int  # in characters, of a value that is `full`
    full: float = 1
    title: str | Line = ""

    def length(self, row: Record) -> float:
        """The bar's length, as a share of the column's width."""
        return float(row[self.key] or 0) / self.full


class Table(NamedTuple):
    columns: Sequence[Column | BarColumn]
    rows: list[Record]
    header: bool = True


class Facts(NamedTuple):
    """Labelled lines. Empty ones are left out."""

    lines: Mapping[str, str | Line | None]


class Command(NamedTuple):
    """A line to copy, which must not be broken however long it is."""

    text: str


class Together(NamedTuple):
    """Blocks with no gap between them."""

    blocks: "list[Block]"


Block: TypeAlias = "Table | Facts | Together | Command | HeatGrid | Line | None"


def label_column(key: str, title: str = "", show: Callable[[Any], str | Line] = str) -> Column:
    """A column that is aligned to the left."""
    return Column(key, title, show, right=False)


def percent_column(key: str, title: str | None = None, digits: int = 2, style: str = "") -> Column:
    """A column of shares, written as percentages. The title defaults to the key in words."""
    title = key.replace("_", " ").capitalize() if title is None else title
    return Column(key, title, partial(percent, digits=digits), style=style)


def player_columns() -> list[Column]:
    return [Column("seat", style="faint"), label_column("player", "Player", player_line)]
