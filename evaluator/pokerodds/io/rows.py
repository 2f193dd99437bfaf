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

from .text import Source

MAX_LINE = 100_000  # characters
MAX_KEYS = 1000
_BLOCK = 1 << 16  # characters, and fewer than a line may have

_decode = json.JSONDecoder(parse_constant=lambda _: None).decode


class Block(NamedTuple):
    lines: Sequence[int]  # where each row starts
    rows: list[list[str]]


class JsonCell(str):
    """A value that was not text, as its JSON. JSON output gives it back as it came."""

    __slots__ = ()


def read_rows(text: str, name: str, separator: str, skipped: int = 0) -> Iterator[Block]:
    """CSV that is already in memory."""
    lines = Lines(Source(name, io.StringIO(text), 0))
    lines.take(len(list(islice(lines.ahead(), skipped))))
    return csv_blocks(lines, separator)


class Lines:
    """A text's lines, read many at a time. They wait to be taken, so a reader can look ahead."""

    def __init__(self, source: Source) -> None:
        self._stream, self._name = source.stream, source.name
        self.waiting: list[str] = []
        self.number = 1  # of the first that waits

    def __bool__(self) -> bool:
        return bool(self.waiting) or self._read_more()

    def ahead(self) -> Iterator[str]:
        at = 0
        while at < len(self.waiting) or self._read_more():
            yield self.waiting[at]
            at += 1

    def take(self, count: int) -> range:
        """Returns their numbers."""
        del self.waiting[:count]
        self.number += count
        return range(self.number - count, self.number)

    def error(self, at: int, fault: str) -> PokerError:
        return PokerError(f"line {self.number + at:,} of {self._name} {fault}")

    def _read_more(self) -> bool:
        block = self._stream.read(_BLOCK) + self._stream.readline(MAX_LINE + 1)
        self.waiting += io.StringIO(block).readlines()
        if "\0" in block:
            at = next(at for at, line in enumerate(self.waiting) if "\0" in line)
            raise self.error(at, "is not text; save it as CSV")
        if block and len(self.waiting[-1].rstrip("\n")) > MAX_LINE:  # no other can be as long
            raise self.error(len(self.waiting) - 1, f"passes the limit of {MAX_LINE:,} characters")
        return bool(block)


def is_comment(line: str) -> bool:
    """Or blank. JSON has no comments, but people write them."""
    return not line.strip() or line.lstrip().startswith(("#", "//"))


def whole_line(line: str) -> str:
    return line.strip().rstrip(",;").strip('"')


def list_blocks(lines: Lines) -> Iterator[Block]:
    while lines:
        rows = [[whole_line(line)] for line in lines.waiting]
        yield Block(lines.take(len(rows)), rows)


def csv_blocks(lines: Lines, separator: str) -> Iterator[Block]:
    """A block with a well-formed row on each line is read at once, and any other row by row."""
    while lines:
        try:
            rows = list(_strict(lines.waiting, separator))
        except csv.Error:
            rows = []
        if len(rows) == len(lines.waiting):
            yield Block(lines.take(len(rows)), rows)
            continue
        starts, rows, end = [], [], lines.number + len(lines.waiting)
        while lines.number < end:
            starts.append(lines.number)
            rows.append(_take_row(lines, separator))
        yield Block(starts, rows)


def _strict(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)


def _take_row(lines: Lines, separator: str) -> list[str]:
    """It can span several lines, or else break the rules as people do."""
    reader = _strict(lines.ahead(), separator)
    try:
        row, count = next(reader), reader.line_num
    except csv.Error:
        row, count = _hand_typed(lines.waiting[0].rstrip("\n"), separator), 1
    if row is None:
        advice = 'close it, and write a quote inside a cell as ""'
        raise lines.error(0, f"opens a quote that does not close at the end of its cell; {advice}")
    lines.take(count)
    return list(row)


def _hand_typed(line: str, separator: str) -> list[str] | None:
    """Allows a space after a quoted cell, and keeps the quotes of `"big" pot` as they are."""
    gap = re.escape(separator)
    quoted, loose = r'"((?:[^"]|"")*+)" *+', rf'("[^"]*+"[^{gap}]*+|(?!")[^{gap}]*+)'
    match = re.compile(rf" *+(?:{quoted}|{loose})({gap}|\Z)").match
    cells, at = [], 0
    while cell := match(line, at):
        cells.append(cell[2] if cell[1] is None else cell[1].replace('""', '"'))
        if not cell[3]:
            return cells
        at = cell.end()
    return None


def json_blocks(lines: Lines, spool: IO[bytes]) -> tuple[list[str], Iterator[Block]]:
    """The keys and the rows. Any line can bring a new key, so the rows wait in `spool`."""
    keys, count = dict[str, object](), 0
    while lines:
        filled = [at for at, line in enumerate(lines.waiting) if not is_comment(line)]
        objects = {lines.number + at: _json_object(lines, at) for at in filled}
        for at, found in zip(filled, objects.values(), strict=True):
            keys |= found
            if len(keys) > MAX_KEYS:
                raise lines.error(at, f"brings more keys than the limit of {MAX_KEYS:,}")
        marshal.dump(objects, spool)
        lines.take(len(lines.waiting))
        count += 1
    spool.seek(0)
    return list(keys), (_json_block(marshal.load(spool), keys) for _ in range(count))


def _json_object(lines: Lines, at: int) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := _decode(lines.waiting[at]), dict):
            return found
    raise lines.error(at, "is not one JSON object; put each on a line of its own")


def _json_block(objects: dict[int, dict[str, object]], keys: Iterable[str]) -> Block:
    rows = [[_as_cell(found.get(key)) for key in keys] for found in objects.values()]
    return Block(list(objects), rows)


def _as_cell(value: object) -> str:
    if isinstance(value, str):
        return value
    return JsonCell("" if value is None else json.dumps(value, ensure_ascii=False))
