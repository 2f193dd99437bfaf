"""Opens a table of hands as people save it: finds its format, its header and its separator."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from itertools import chain, filterfalse, islice
from tempfile import TemporaryFile

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.io.headers import (
    LINES_SEARCHED,
    Vocabulary,
    find_header,
    first_nonblank_line,
    normalize_name,
)
from pokerodds.io.rows import (
    LineBuffer,
    RowBlock,
    csv_blocks,
    is_comment,
    json_blocks,
    line_as_cell,
    list_blocks,
)
from pokerodds.io.text import TextSource

from .names import is_cards, role_of

SAMPLE_ROWS = 500  # that are looked at before the first is written
# A number with decimals, such as "0,5" or "1,250.50". Its group is the decimal sign.
_DECIMAL = re.compile(r"\s*[-+]?(?:\d+[.,](?=\d{3}\D))?\d+([.,])(?!\d{3}\b)\d+\s*%?").fullmatch


class Spreadsheet:
    """A table of hands: CSV or TSV, JSON Lines, or a plain list with one hand to a line."""

    def __init__(self, source: TextSource, files: ExitStack, named: Collection[str] = ()) -> None:
        """Reads the header and the first rows.

        `named` are the columns that the user asked for, which help to find the header. Any
        temporary file is added to `files`, which closes it.
        """
        self.name, self.notes, self.separator = source.name, list[str](), ""
        lines = LineBuffer(source)
        head = list(islice(lines.ahead(), LINES_SEARCHED))
        if not first_nonblank_line(lines.waiting):
            raise po.PokerError(f"{self.name} is empty")
        if re.match(r'\s*+\[?\s*+\{\s*+"', "".join(filterfalse(is_comment, head))):
            spool = files.enter_context(TemporaryFile())  # noqa: SIM115
            self.header, blocks = json_blocks(lines, spool)
        else:
            skipped, self.separator, self.header = self._find_header(head, named)
            lines.take(skipped)
            blocks = csv_blocks(lines, self.separator) if self.separator else list_blocks(lines)
        first_blocks: list[RowBlock] = []
        self.sample: list[list[str]] = []
        while len(self.sample) < SAMPLE_ROWS and (block := next(blocks, None)):
            first_blocks.append(block)
            self.sample += block.rows
        self.blocks = chain(first_blocks, blocks)
        # Spreadsheets leave empty columns at the end, but one with no name can still be in use.
        while self.header[1:] and not self.header[-1] and not any(self.cells(len(self.header) - 1)):
            self.header.pop()
        self.decimal_sign = self._decimal_sign()

    def cells(self, column: int) -> Iterator[str]:
        """A column's cells in the first rows."""
        return (row[column].strip() for row in self.sample if column < len(row))

    def _decimal_sign(self) -> str:
        """The decimal sign that the file's numbers mostly use.

        With no such numbers, semicolons suggest a country that writes a decimal comma.
        """
        cells = chain.from_iterable(self.sample[:SAMPLE_ROWS])
        signs = Counter(number[1] for number in map(_DECIMAL, cells) if number)
        return max(signs, key=signs.__getitem__, default="," if self.separator == ";" else ".")

    def _find_header(self, head: list[str], named: Collection[str]) -> tuple[int, str, list[str]]:
        """The lines before the rows, the separator ("" for one column) and the column names."""
        vocabulary = Vocabulary(
            "hand", lambda cell: role_of(cell) or normalize_name(cell) in named, is_cards
        )
        header = find_header(head, self.name, vocabulary)
        if header is None:
            self._check_plain_list(head)
            return 0, "", ["hand"]
        if any(
            normalize_name(line) and not line.startswith("sep=") for line in head[: header.start]
        ):
            number = header.start + 1
            self.notes.append(f"the header is on line {number}; the lines above it are left out")
        return header.end, header.separator if header.cells[1:] else "", header.cells

    def _check_plain_list(self, head: list[str]) -> None:
        """Raises unless a file with no header is a list with one hand to a line."""
        lines = [line_as_cell(line) for line in head if normalize_name(line)] or [""]
        cells = re.split("[,;\t|]", lines[0])
        if is_cards(lines[0]) or (not cells[1:] and any(map(is_cards, lines))):
            return
        if any(is_cards(cell.strip('" ')) for cell in cells):
            raise po.PokerError(
                f"{self.name} has no header: its first line, {quote(lines[0])}, is a row. Add a "
                "line above it that names the columns, such as hand,board,opponents"
            )
        raise po.PokerError(
            f"{self.name} has no column named hand, and is not a list of hands; "
            f"its first line is {quote(lines[0])}. Name the column with the cards hand"
        )
