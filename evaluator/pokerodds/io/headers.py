"""Finds a table's header and separator, among the title and notes that can stand above them."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pokerodds.base.errors import PokerError, listing

from .rows import whole_line

LINES_SEARCHED = 100
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# As R, pandas and people write no value.
BLANKS = {"", "-", "--", "[]", "na", "n/a", "nan", "none", "null"}


class Vocabulary(NamedTuple):
    """How a reader tells its header from its rows."""

    chief_name: str
    is_name: Callable[[str], object]
    is_data: Callable[[str], object]


class _Merit(NamedTuple):
    """How much a line looks like the header, with the weightiest sign first."""

    heads_data: bool  # there is some below one of its known names
    has_chief_name: bool
    known_names: int
    several: bool  # cells
    data_follows: bool  # on the very next row
    earliness: int


class Header(NamedTuple):
    merit: _Merit
    start: int  # lines
    end: int
    separator: str
    cells: list[str]


def find_header(head: list[str], file: str, words: Vocabulary) -> Header | None:
    """Among a file's first lines."""
    found = [one for separator in SEPARATORS for one in _possible_headers(head, separator, words)]
    best = max(found, key=lambda one: one.merit, default=None)
    if not best or (not best.merit.known_names and words.is_data(whole_line(first_text(head)))):
        return None
    rivals = [SEPARATORS[one.separator] for one in found if one.merit == best.merit]
    if best.merit.several and len(rivals) > 1:
        raise PokerError(
            f"the header on line {best.start + 1} of {file} mixes {listing(rivals)}; "
            "separate the columns with one of them"
        )
    return best


def _possible_headers(head: list[str], separator: str, words: Vocabulary) -> Iterator[Header]:
    records = [_record(head, at, separator) for at in range(len(head))]
    data = [{at for at, cell in enumerate(row[:200]) if words.is_data(cell)} for row, _ in records]
    for start, (cells, end) in enumerate(records):
        known = {at for at, cell in enumerate(cells) if words.is_name(cell)}
        filled = sum(map(bool, cells))
        # A name such as c2 is also a card, so only other data shows that this is a row.
        if not filled or data[start] - known or len(data[start]) == filled:
            continue
        below = [at for at in range(end, len(head)) if any(records[at][0])]
        follows = bool(below and data[below[0]])
        if known or (follows and filled > 1 and len(records[below[0]][0]) == len(cells)):
            merit = _Merit(
                heads_data=any(data[at] & known for at in below),
                has_chief_name=words.chief_name in map(squashed, cells),
                known_names=len(known),
                several=len(cells) > 1,
                data_follows=follows,
                earliness=-start,
            )
            yield Header(merit, start, end, separator, cells)


def _record(head: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells that start on a line, and the line after them: a quoted cell can take several."""
    reader = csv.reader(head[start : start + 10], delimiter=separator, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)], start + reader.line_num
    except csv.Error:
        return [], start + 1


def first_text(head: list[str]) -> str:
    return next((line for line in head if squashed(line)), "")


def squashed(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).lower()
