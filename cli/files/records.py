"""Splits a stream into rows of cells, a block at a time: as CSV, JSON Lines or a plain list."""

import csv
import io
import json
import marshal
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import pokerodds as po
from pokerodds.base.textfile import Source

MAX_LINE = 100_000  # characters
MAX_KEYS = 1000
_BLOCK = 1 << 16


class Block(NamedTuple):
    lines: Sequence[int]  # where each row starts
    rows: list[list[str]]


class JsonCell(str):
    """A value that was not text, as its JSON. JSON output gives it back as it came."""

    __slots__ = ()


def line_blocks(source: Source) -> Iterator[list[str]]:
    """Whole lines, many at a time, none of them past the limit."""
    lines = 0
    while block := source.stream.read(_BLOCK):
        block += source.stream.readline(MAX_LINE + 1)
        if "\0" in block:
            line = lines + block.count("\n", 0, block.index("\0")) + 1
            raise po.PokerError(f"line {line:,} of {source.name} is not text; save it as CSV")
        start = block.rfind("\n", 0, -1) + 1
        if len(block[start:].rstrip("\n")) > MAX_LINE:
            line = lines + block.count("\n", 0, start) + 1
            raise po.PokerError(
                f"line {line:,} of {source.name} passes the limit of {MAX_LINE:,} characters"
            )
        lines += block.count("\n")
        yield io.StringIO(block).readlines()


def whole_line(line: str) -> str:
    return line.strip().rstrip(",;").strip('"')


def list_blocks(blocks: Iterator[list[str]], first: int) -> Iterator[Block]:
    for lines in blocks:
        yield Block(range(first, first + len(lines)), [[whole_line(line)] for line in lines])
        first += len(lines)


def csv_blocks(
    blocks: Iterator[list[str]], first: int, separator: str, file: str
) -> Iterator[Block]:
    """`first` is the number of the first line."""
    for lines in blocks:
        try:
            rows = list(_strict(lines, separator))
        except csv.Error:
            rows = []
        if len(rows) == len(lines):
            yield Block(range(first, first + len(lines)), rows)
        else:
            yield _row_by_row(lines, blocks, first, separator, file)
        first += len(lines)


def _strict(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)


def _row_by_row(
    lines: list[str], more: Iterator[list[str]], first: int, separator: str, file: str
) -> Block:
    """For rows that take several lines, or break the rules. `lines` grows to finish the last."""

    def lines_from(at: int) -> Iterator[str]:
        while at < len(lines):
            yield lines[at]
            at += 1
            if at == len(lines):
                lines.extend(next(more, ()))

    starts, rows, at = [], [], 0
    while at < len(lines):
        reader = _strict(lines_from(at), separator)
        try:
            row, taken = next(reader), reader.line_num
        except csv.Error:
            row, taken = _hand_typed(lines[at].rstrip("\n"), separator), 1
        if row is None:
            raise po.PokerError(
                f"line {first + at:,} of {file} opens a quote that does not close at the end of "
                'its cell; close it, and write a quote inside a cell as ""'
            )
        starts.append(first + at)
        rows.append(row)
        at += taken
    return Block(starts, rows)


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


def json_blocks(blocks: Iterator[list[str]], file: str) -> tuple[list[str], Iterator[Block]]:
    """The keys and the rows. Any line can bring a new key, so the rows wait on disk meanwhile."""
    keys: dict[str, None] = {}

    def read() -> Iterator[Block]:
        with tempfile.TemporaryFile() as waiting:
            first = count = 0
            for lines in blocks:
                numbered = [(n, line) for n, line in enumerate(lines, first + 1) if line.strip()]
                objects = {n: _json_object(line, n, file) for n, line in numbered}
                for found in objects.values():
                    keys.update(dict.fromkeys(found))
                if len(keys) > MAX_KEYS:
                    raise po.PokerError(f"{file} has more keys than the limit of {MAX_KEYS:,}")
                marshal.dump(objects, waiting)
                first, count = first + len(lines), count + 1
            yield Block((), [])
            waiting.seek(0)
            for _ in range(count):
                objects = marshal.load(waiting)
                rows = [[_as_cell(one.get(key)) for key in keys] for one in objects.values()]
                yield Block(list(objects), rows)

    rows = read()
    next(rows)
    return list(keys), rows


def _json_object(line: str, number: int, file: str) -> dict[str, object]:
    try:
        found = _decode(line)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise po.PokerError(
            f"line {number:,} of {file} is not one JSON object; put each on a line of its own"
        )
    return found


_decode = json.JSONDecoder(parse_constant=lambda _: None).decode


def _as_cell(value: object) -> str:
    return (
        value
        if isinstance(value, str)
        else JsonCell("" if value is None else json.dumps(value, ensure_ascii=False))
    )
