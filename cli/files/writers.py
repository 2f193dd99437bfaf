"""Writes rows as UTF-8: CSV that is safe to open in a spreadsheet, or JSON Lines."""

import codecs
import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from pokerodds.io.rows import JsonCell
from pokerodds.io.writing import replacing
from pokerodds.views.words import printable_lines

_OutputRows = list[list[Any]]

# Matches where a spreadsheet would see a formula: before "=", "@", or a sign that does not start a
# plain number such as "-1.5%".
_FORMULA = r"""(?=\s*+[=@]|\s*+[+-](?![\d.,\s%$€£]*+(?:[eE][+-]?\d+)?(?:;|\Z)))"""
_MAYBE_FORMULA = re.compile(r'[,;\t\n]["\s]*+[=@+-]').search


class Dialect(NamedTuple):
    """How CSV is written. For Excel, it has a byte order mark and CRLF line ends."""

    separator: str = ","
    decimal_sign: str = "."
    for_excel: bool = False


@contextmanager
def open_writer(
    path: Path | None, header: list[str], dialect: Dialect | None
) -> Iterator[Callable[[_OutputRows], None]]:
    """Gives a function that writes rows to the path, or with none, to standard output.

    With no dialect, the rows are written as JSON Lines.
    """
    on_screen = path is None and sys.stdout.isatty()
    names = _distinct_names(header, one_may_be_empty=dialect is not None)
    with replacing(path) if path else nullcontext(sys.stdout.buffer) as file:

        def write(rows: _OutputRows) -> None:
            text = _csv_lines(rows, dialect) if dialect else _json_lines(names, rows)
            if on_screen:
                print(printable_lines(text.replace("\r\n", "\n")), end="")
            else:
                file.write(text.encode(errors="backslashreplace"))

        if dialect:
            if dialect.for_excel and not on_screen:
                file.write(codecs.BOM_UTF8)
            write([list(names)])
        yield write


def _csv_lines(rows: _OutputRows, dialect: Dialect) -> str:
    """The rows as CSV text, with any formulas escaped."""
    if dialect.decimal_sign != ".":
        rows = [[_with_decimal_comma(cell) for cell in row] for row in rows]
    text = _plain_csv(rows, dialect)
    # One search of the whole text is much cheaper than a look at each cell.
    if any(sign in text for sign in "=@+-") and _MAYBE_FORMULA("\n" + text):
        rows = [[_escape_formulas(cell, dialect.separator) for cell in row] for row in rows]
        return _plain_csv(rows, dialect)
    return text


def _plain_csv(rows: _OutputRows, dialect: Dialect) -> str:
    buffer, ending = io.StringIO(), "\r\n" if dialect.for_excel else "\n"
    csv.writer(buffer, delimiter=dialect.separator, lineterminator=ending).writerows(rows)
    return buffer.getvalue()


def _with_decimal_comma(cell: object) -> object:
    return repr(cell).replace(".", ",") if isinstance(cell, float) else cell


def _escape_formulas(cell: object, separator: str) -> object:
    """The cell with an apostrophe before any formula, so that a spreadsheet takes it as text.

    Signed numbers need none. A spreadsheet that expects another separator starts a new cell at each
    one, quoted or not, so a formula after one is escaped too.
    """
    if not isinstance(cell, str):
        return cell
    others = ",;".replace(separator, "")
    return re.sub(rf'(?:\A|[{others}](?:\s*+"++)?){_FORMULA}', r"\g<0>'", cell)


def _json_lines(keys: list[str], rows: _OutputRows) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    objects = (dict(zip(keys, map(_json_value, row), strict=True)) for row in rows)
    return "".join([encode(record) + "\n" for record in objects])


def _json_value(cell: object) -> object:
    return json.loads(cell or "null") if type(cell) is JsonCell else cell


def _distinct_names(header: list[str], one_may_be_empty: bool) -> list[str]:
    """The column names, made to differ so that no column hides another."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        if not name and ("" in names or not one_may_be_empty):
            name = f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)
