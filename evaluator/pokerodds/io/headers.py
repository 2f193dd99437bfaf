"""Finds a table's header and separator, among the title and notes that can stand above them."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pokerodds.base.errors import PokerError, listing

from .rows import line_as_cell

LINES_SEARCHED = 100
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# As R, pandas and people write no value.
BLANKS = {"", "-", "--", "[]", "na", "n/a", "nan", "none", "null"}


class Vocabulary(NamedTuple):
    """The tests by which a reader knows its table's header from its rows."""

    main_name: str  # of the column that matters most, such as "hand"
    is_name: Callable[[str], object]  # whether a cell is a known column name
    is_data: Callable[[str], object]  # whether a cell belongs in a row


class _HeaderScore(NamedTuple):
    """How much a line looks like the header. Scores compare field by field, in this order."""

    has_data_below: bool  # there is data below one of its known names
    has_main_name: bool
    known_names: int
    has_several_cells: bool
    data_follows: bool  # on the very next row
    earliness: int


class Header(NamedTuple):
    score: _HeaderScore
    start: int  # the index of its first line
    end: int  # the index of the line after it
    separator: str
    cells: list[str]


def find_header(head: list[str], file: str, vocabulary: Vocabulary) -> Header | None:
    """The likeliest header among a file's first lines, or None if the file has no header."""
    candidates: list[Header] = []
    for separator in SEPARATORS:
        candidates += _possible_headers(head, separator, vocabulary)
    best = max(candidates, key=lambda header: header.score, default=None)
    if not best or (
        not best.score.known_names and vocabulary.is_data(line_as_cell(first_nonblank_line(head)))
    ):
        return None
    rivals = [SEPARATORS[header.separator] for header in candidates if header.score == best.score]
    if best.score.has_several_cells and len(rivals) > 1:
        raise PokerError(
            f"the header on line {best.start + 1} of {file} mixes {listing(rivals)}; "
            "separate the columns with one of them"
        )
    return best


def _possible_headers(head: list[str], separator: str, vocabulary: Vocabulary) -> Iterator[Header]:
    """Each line that could be the header if the file has this separator, with its score."""
    records = [_record(head, line, separator) for line in range(len(head))]
    data_columns = [_columns_where(vocabulary.is_data, cells[:200]) for cells, _ in records]
    for start, (cells, end) in enumerate(records):
        named_columns = _columns_where(vocabulary.is_name, cells)
        filled = sum(map(bool, cells))
        # A name such as c2 is also a card, so only other data shows that this is a row.
        if not filled or data_columns[start] - named_columns or len(data_columns[start]) == filled:
            continue
        below = [line for line in range(end, len(head)) if any(records[line][0])]
        follows = bool(below and data_columns[below[0]])
        if named_columns or (follows and filled > 1 and len(records[below[0]][0]) == len(cells)):
            score = _HeaderScore(
                has_data_below=any(data_columns[line] & named_columns for line in below),
                has_main_name=vocabulary.main_name in map(normalize_name, cells),
                known_names=len(named_columns),
                has_several_cells=len(cells) > 1,
                data_follows=follows,
                earliness=-start,
            )
            yield Header(score, start, end, separator, cells)


def _columns_where(test: Callable[[str], object], cells: list[str]) -> set[int]:
    return {column for column, cell in enumerate(cells) if test(cell)}


def _record(head: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells that start on a line, and the line after them: a quoted cell can take several."""
    reader = csv.reader(head[start : start + 10], delimiter=separator, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)], start + reader.line_num
    except csv.Error:
        return [], start + 1


def first_nonblank_line(head: list[str]) -> str:
    """The first line that has a letter or a digit, or "" if none has."""
    return next((line for line in head if normalize_name(line)), "")


def normalize_name(name: str) -> str:
    """A name in lower case with only its letters and digits: "holecards" for "Hole Cards"."""
    return re.sub(r"[\W_]+", "", name).lower()
