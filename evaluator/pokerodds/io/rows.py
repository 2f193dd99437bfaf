"""Splits a stream into rows of cells, a block at a time: as CSV, JSON Lines or a plain list."""

import csv
import io
import json
import marshal
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import IO, Any, NamedTuple

from pokerodds.base.errors import PokerError

from .text import TextSource

MAX_LINE = 100_000  # characters
MAX_KEYS = 1000
_BLOCK_CHARACTERS = 1 << 16  # read at a time, which must be fewer than MAX_LINE

_decode = json.JSONDecoder(parse_constant=lambda _: None).decode


class RowBlock(NamedTuple):
    """Consecutive rows of a table, which were read together."""

    lines: Sequence[int]  # where each row starts
    rows: list[list[str]]


class JsonCell(str):
    """A value that was not text, held as its JSON so that JSON output gives it back as it came."""

    __slots__ = ()


def read_rows(text: str, name: str, separator: str, skipped: int = 0) -> Iterator[RowBlock]:
    """The rows of CSV that is already in memory, after its first `skipped` lines."""
    lines = LineBuffer(TextSource(name, io.StringIO(text), 0))
    lines.take(len(list(islice(lines.ahead(), skipped))))
    return csv_blocks(lines, separator)


class LineBuffer:
    """A text's lines, read many at a time. They wait to be taken, so a reader can look ahead."""

    def __init__(self, source: TextSource) -> None:
        self._stream, self._name = source.stream, source.name
        self.waiting: list[str] = []
        self.number = 1  # of the first waiting line in the file

    def __bool__(self) -> bool:
        return bool(self.waiting) or self._read_more()

    def ahead(self) -> Iterator[str]:
        """The lines that are not yet taken, to the end of the text. It takes none of them."""
        index = 0
        while index < len(self.waiting) or self._read_more():
            yield self.waiting[index]
            index += 1

    def take(self, count: int) -> range:
        """Drops the first `count` waiting lines, and returns their line numbers."""
        del self.waiting[:count]
        self.number += count
        return range(self.number - count, self.number)

    def error(self, index: int, fault: str) -> PokerError:
        """An error about the waiting line with this index."""
        return PokerError(f"line {self.number + index:,} of {self._name} {fault}")

    def _read_more(self) -> bool:
        """Adds a block of lines to those that wait, and returns whether there were any."""
        block = self._stream.read(_BLOCK_CHARACTERS) + self._stream.readline(MAX_LINE + 1)
        self.waiting += io.StringIO(block).readlines()
        if "\0" in block:
            index = next(index for index, line in enumerate(self.waiting) if "\0" in line)
            raise self.error(index, "is not text; save it as CSV")
        if block and len(self.waiting[-1].rstrip("\n")) > MAX_LINE:  # no other can be as long
            raise self.error(len(self.waiting) - 1, f"passes the limit of {MAX_LINE:,} characters")
        return bool(block)


def is_comment(line: str) -> bool:
    """Whether a line is blank or a comment. JSON has no comments, but people write them."""
    return not line.strip() or line.lstrip().startswith(("#", "//"))


def line_as_cell(line: str) -> str:
    """A line of a plain list as one cell, without its quotes or a separator at its end."""
    return line.strip().rstrip(",;").strip('"')


def list_blocks(lines: LineBuffer) -> Iterator[RowBlock]:
    """The rows of a plain list, in which each line is one cell."""
    while lines:
        rows = [[line_as_cell(line)] for line in lines.waiting]
        yield RowBlock(lines.take(len(rows)), rows)


def csv_blocks(lines: LineBuffer, separator: str) -> Iterator[RowBlock]:
    """The rows of CSV, a block at a time.

    A block with a well-formed row on each line is read at once, and any other row by row.
    """
    while lines:
        try:
            rows = list(_strict_reader(lines.waiting, separator))
        except csv.Error:
            rows = []
        if len(rows) == len(lines.waiting):
            yield RowBlock(lines.take(len(rows)), rows)
            continue
        starts, rows, end = [], [], lines.number + len(lines.waiting)
        while lines.number < end:
            starts.append(lines.number)
            rows.append(_take_row(lines, separator))
        yield RowBlock(starts, rows)


def _strict_reader(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)


def _take_row(lines: LineBuffer, separator: str) -> list[str]:
    """Takes one row, which can span several lines or break CSV's rules as people do."""
    reader = _strict_reader(lines.ahead(), separator)
    try:
        row, count = next(reader), reader.line_num
    except csv.Error:
        row, count = _split_loosely(lines.waiting[0].rstrip("\n"), separator), 1
    if row is None:
        advice = 'close it, and write a quote inside a cell as ""'
        raise lines.error(0, f"opens a quote that does not close at the end of its cell; {advice}")
    lines.take(count)
    return list(row)


def _split_loosely(line: str, separator: str) -> list[str] | None:
    """The cells of a line that is not strict CSV, or None if a quote does not close.

    It allows a space after a quoted cell, and keeps the quotes of `"big" pot` as they are.
    """
    gap = re.escape(separator)
    quoted, loose = r'"((?>[^"]|"")*+)" *+', rf'("[^"]*+"[^{gap}]*+|(?!")[^{gap}]*+)'
    match = re.compile(rf" *+(?:{quoted}|{loose})({gap}|\Z)").match
    cells, position = [], 0
    while cell := match(line, position):
        cells.append(cell[2] if cell[1] is None else cell[1].replace('""', '"'))
        if not cell[3]:
            return cells
        position = cell.end()
    return None


def json_blocks(lines: LineBuffer, spool: IO[bytes]) -> tuple[list[str], Iterator[RowBlock]]:
    """The keys and the rows of JSON Lines.

    Any line can bring a new key, so all are read first, and the rows wait in `spool`.
    """
    keys, count = dict[str, object](), 0
    while lines:
        filled = [index for index, line in enumerate(lines.waiting) if not is_comment(line)]
        objects = {lines.number + index: _json_object(lines, index) for index in filled}
        for index, record in zip(filled, objects.values(), strict=True):
            keys |= record
            if len(keys) > MAX_KEYS:
                raise lines.error(index, f"brings more keys than the limit of {MAX_KEYS:,}")
        marshal.dump(objects, spool)
        lines.take(len(lines.waiting))
        count += 1
    spool.seek(0)
    return list(keys), (_json_block(marshal.load(spool), keys) for _ in range(count))


def _json_object(lines: LineBuffer, index: int) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(record := _decode(lines.waiting[index]), dict):
            return record
    raise lines.error(index, "is not one JSON object; put each on a line of its own")


def _json_block(objects: dict[int, dict[str, object]], keys: Iterable[str]) -> RowBlock:
    rows = [[_as_cell(record.get(key)) for key in keys] for record in objects.values()]
    return RowBlock(list(objects), rows)


def _as_cell(value: object) -> str:
    if isinstance(value, str):
        return value
    return JsonCell("" if value is None else json.dumps(value, ensure_ascii=False))
