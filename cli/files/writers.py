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

Rows = list[list[Any]]

_FORMULA = r"""(?=\s*+[=@]|\s*+[+-](?![\d.,\s%$€£]*+(?:[eE][+-]?\d+)?(?:;|\Z)))"""
_MAYBE_FORMULA = re.compile(r'[,;\t\n]["\s]*+[=@+-]').search


class Dialect(NamedTuple):
    separator: str = ","
    decimal_sign: str = "."
    for_excel: bool = False


@contextmanager
def open_writer(
    path: Path | None, header: list[str], dialect: Dialect | None
) -> Iterator[Callable[[Rows], None]]:
    """With no dialect, it writes JSON Lines."""
    on_screen, names = path is None and sys.stdout.isatty(), _distinct(header, dialect is not None)
    with replacing(path) if path else nullcontext(sys.stdout.buffer) as file:

        def write(rows: Rows) -> None:
            text = _csv_lines(rows, dialect) if dialect else _json_lines(names, rows)
            if on_screen:
                print(printable_lines(text.replace("\r\n", "\n")), end="")
            else:
                file.write(text.encode(errors="backslashreplace"))

        if dialect:
            file.write(codecs.BOM_UTF8 * (dialect.for_excel and not on_screen))
            write([list(names)])
        yield write


def _csv_lines(rows: Rows, dialect: Dialect) -> str:
    if dialect.decimal_sign != ".":
        rows = [[_with_comma(cell) for cell in row] for row in rows]
    text = _plain_csv(rows, dialect)
    # One search of the whole text is much cheaper than a look at each cell.
    if any(sign in text for sign in "=@+-") and _MAYBE_FORMULA("\n" + text):
        rows = [[_inert(cell, dialect.separator) for cell in row] for row in rows]
        return _plain_csv(rows, dialect)
    return text


def _plain_csv(rows: Rows, dialect: Dialect) -> str:
    buffer, ending = io.StringIO(), "\r\n" if dialect.for_excel else "\n"
    csv.writer(buffer, delimiter=dialect.separator, lineterminator=ending).writerows(rows)
    return buffer.getvalue()


def _with_comma(cell: object) -> object:
    return repr(cell).replace(".", ",") if isinstance(cell, float) else cell


def _inert(cell: object, separator: str) -> object:
    """An apostrophe makes a spreadsheet take a cell as text. Signed numbers need none.

    A spreadsheet that expects another separator starts a new cell at each one, quoted or not.
    """
    if not isinstance(cell, str):
        return cell
    others = ",;".replace(separator, "")
    return re.sub(rf'(?:\A|[{others}](?:\s*+"++)?){_FORMULA}', r"\g<0>'", cell)


def _json_lines(keys: list[str], rows: Rows) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    objects = (dict(zip(keys, map(_json_value, row), strict=True)) for row in rows)
    return "".join([encode(one) + "\n" for one in objects])


def _json_value(cell: object) -> object:
    return json.loads(cell or "null") if type(cell) is JsonCell else cell


def _distinct(header: list[str], one_may_be_empty: bool) -> list[str]:
    """Names must differ, or one column would hide another."""
    names: dict[str, None] = {}
    for place, name in enumerate(header, 1):
        if not name and ("" in names or not one_may_be_empty):
            name = f"column_{place}"
        while name in names:
            name += f"_{place}"
        names[name] = None
    return list(names)
