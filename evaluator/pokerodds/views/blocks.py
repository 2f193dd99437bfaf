"""What a view is made of. A table's rows hold plain values, and its columns say how they read."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from pokerodds.base.display import Record
from pokerodds.base.errors import CardError
from pokerodds.cards.card import Cards

from .heat import HeatGrid
from .words import Line, Span, card_line, faint, line, percent, player_line, plural


class Column(NamedTuple):
    key: str
    title: str = ""
    show: Callable[[Any], str | Line] = str
    right: bool = True  # how it is aligned
    style: str = ""

    def cell(self, row: Record) -> Line:
        shown = "-" if row[self.key] is None else self.show(row[self.key])
        return (Span(shown, self.style),) if isinstance(shown, str) else shown


class BarColumn(NamedTuple):
    key: str
    width: int  # in characters, of a value that is `full`
    full: float = 1
    title: str | Line = ""

    def length(self, row: Record) -> float:
        return float(row[self.key] or 0) / self.full


class Table(NamedTuple):
    columns: list[Column | BarColumn]
    rows: list[Record]
    header: bool = True


class Facts(NamedTuple):
    """Labelled lines. Empty ones are left out."""

    lines: Mapping[str, str | Line | None]


class Together(NamedTuple):
    """Blocks with no gap between them."""

    blocks: "list[Block]"


Block: TypeAlias = "Table | Facts | Together | HeatGrid | Line | None"


def label_column(key: str, title: str = "", show: Callable[[Any], str | Line] = str) -> Column:
    return Column(key, title, show, right=False)


def percent_column(key: str, title: str | None = None, digits: int = 2, style: str = "") -> Column:
    return Column(
        key, key.title() if title is None else title, partial(percent, digits=digits), style=style
    )


def spot_facts(
    game: str, board: Cards, dead: Cards, first: Mapping[str, str | Line] | None = None
) -> Facts:
    """The lines that say what was asked."""
    named = None if game == "holdem" else game
    try:
        gone = card_line(dead)
    except CardError:  # in razz, they can have no suits
        gone = player_line(str(dead), 70)
    return Facts({"Game": named, **(first or {}), "Board": card_line(board), "Dead": gone})


def versus_facts(players: Sequence[str]) -> dict[str, str | Line]:
    others = line(
        *(
            part
            for text in players[1:]
            for part in (",  ", player_line(text, 60 // (len(players) - 1) + 4))
        )
    )
    return {"You": player_line(players[0], 60), "Against": others[1:]}


def method_line(result: Any, stderr: float, of: str = "") -> Line:
    """`result` has `samples` and `seed`. `of` says whose error it is."""
    if result.samples is None:
        return faint("Exact.")
    samples = plural(result.samples, "showdown")
    return faint(f"Sampled: {samples}, standard error {stderr:.3%}{of}, seed {result.seed}.")
