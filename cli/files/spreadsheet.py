"""Opens a table of hands as people save it: finds its format, its header and its separator."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import NamedTuple

import pokerodds as po
from pokerodds.base.errors import listing, quote
from pokerodds.base.textfile import Source

from .names import is_cards, role_of, squashed
from .records import Block, Lines, csv_blocks, json_blocks, list_blocks, whole_line

SAMPLE_ROWS = 500  # that are looked at before the first is written
_LINES_SEARCHED = 100  # for the header
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_DECIMAL = re.compile(r"\s*[-+]?(?:\d+[.,](?=\d{3}\D))?\d+([.,])(?!\d{3}\b)\d+\s*%?").fullmatch


class Spreadsheet:
    """CSV or TSV, JSON Lines, or a plain list with one hand to a line."""

    def __init__(self, source: Source, files: ExitStack, named: Collection[str] = ()) -> None:
        """`named` are the columns that the user asked for, which help to find the header. `files`
        is given any temporary one to close."""
        self.name, self.notes, self.separator = source.name, list[str](), ""
        lines = Lines(source)
        head = list(islice(lines.ahead(), _LINES_SEARCHED))
        if not _first_text(lines.waiting):
            raise po.PokerError(f"{self.name} is empty")
        if re.match(r'\s*+\[?\s*+\{\s*+"', "".join(head)):
            spool = files.enter_context(TemporaryFile())  # noqa: SIM115
            self.header, blocks = json_blocks(lines, spool)
        else:
            skipped, self.separator, self.header = self._find_header(head, named)
            lines.take(skipped)
            blocks = csv_blocks(lines, self.separator) if self.separator else list_blocks(lines)
        early: list[Block] = []
        while sum(len(one.rows) for one in early) < SAMPLE_ROWS and (block := next(blocks, None)):
            early.append(block)
        self.sample = [row for block in early for row in block.rows]
        self.blocks = chain(early, blocks)
        # Spreadsheets leave empty columns at the end, but one with no name can still be in use.
        while self.header[1:] and not self.header[-1] and not any(self.cells(len(self.header) - 1)):
            self.header.pop()
        self.decimal_sign = self._decimal_sign()

    def cells(self, column: int) -> Iterator[str]:
        """Of the first rows."""
        return (row[column].strip() for row in self.sample if column < len(row))

    def _decimal_sign(self) -> str:
        """Failing any numbers, semicolons suggest a country that writes a decimal comma."""
        cells = chain.from_iterable(self.sample[:SAMPLE_ROWS])
        signs = Counter(number[1] for number in map(_DECIMAL, cells) if number)
        return max(signs, key=signs.__getitem__, default="," if self.separator == ";" else ".")

    def _find_header(self, head: list[str], named: Collection[str]) -> tuple[int, str, list[str]]:
        """The lines before the rows, the separator ("" for one column) and the column names."""
        found = [one for gap in _SEPARATORS for one in _possible_headers(head, gap, named)]
        best = max(found, key=lambda one: one.merit, default=None)
        if best is None or (not best.merit.known_names and is_cards(whole_line(_first_text(head)))):
            self._check_plain_list(head)
            return 0, "", ["hand"]
        rivals = [_SEPARATORS[one.separator] for one in found if one.merit == best.merit]
        if best.merit.several and len(rivals) > 1:
            raise po.PokerError(
                f"the header on line {best.start + 1} of {self.name} mixes {listing(rivals)}; "
                "separate the columns with one of them"
            )
        if any(squashed(line) and not line.startswith("sep=") for line in head[: best.start]):
            number = best.start + 1
            self.notes.append(f"the header is on line {number}; the lines above it are left out")
        if not best.merit.several:
            return best.end, "", best.cells[:1]
        return best.end, best.separator, best.cells

    def _check_plain_list(self, head: list[str]) -> None:
        lines = [whole_line(line) for line in head if squashed(line)]
        first = lines[0] if lines else ""
        looks_like_header = not is_cards(first) and re.search("[,;\t|]", first)
        if looks_like_header or not any(map(is_cards, lines)):
            raise po.PokerError(
                f"{self.name} has no column named hand, and is not a list of hands; "
                f"its first line is {quote(first)}. Name the column with the cards hand"
            )


class _Merit(NamedTuple):
    """How much a line looks like the header, with the weightiest sign first."""

    heads_cards: bool  # there are cards below one of its known names
    says_hand: bool
    known_names: int
    several: bool  # cells
    cards_follow: bool  # on the very next row
    earliness: int


class _Header(NamedTuple):
    merit: _Merit
    start: int  # lines
    end: int
    separator: str
    cells: list[str]


def _possible_headers(head: list[str], separator: str, named: Collection[str]) -> Iterator[_Header]:
    records = [_record(head, at, separator) for at in range(len(head))]
    with_cards = [{at for at, cell in enumerate(row[:200]) if is_cards(cell)} for row, _ in records]
    for start, (cells, end) in enumerate(records):
        known = {at for at, cell in enumerate(cells) if role_of(cell) or squashed(cell) in named}
        filled = sum(map(bool, cells))
        # A name such as c2 is also a card, so only other cards show that this is a row.
        if not filled or with_cards[start] - known or len(with_cards[start]) == filled:
            continue
        below = [at for at in range(end, len(head)) if any(records[at][0])]
        follow = bool(below and with_cards[below[0]])
        if known or (follow and filled > 1 and len(records[below[0]][0]) == len(cells)):
            merit = _Merit(
                heads_cards=any(with_cards[at] & known for at in below),
                says_hand="hand" in map(squashed, cells),
                known_names=len(known),
                several=len(cells) > 1,
                cards_follow=follow,
                earliness=-start,
            )
            yield _Header(merit, start, end, separator, cells)


def _record(head: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells that start on a line, and the line after them: a quoted cell can take several."""
    reader = csv.reader(head[start : start + 10], delimiter=separator, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)], start + reader.line_num
    except csv.Error:
        return [], start + 1


def _first_text(head: list[str]) -> str:
    return next((line for line in head if squashed(line)), "")
