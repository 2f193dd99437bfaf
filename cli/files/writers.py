"""Writes the rows of `batch` as UTF-8: CSV that is safe to open in a spreadsheet, or JSON Lines."""

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from pokerodds.base.files import replacing

from ..render.screen import printable

Rows = list[list[Any]]

_FORMULA = re.compile(r"\s*[=@]|\s*[+-](?![\d.,\s%$€£]*(?:[eE][+-]?\d+)?\Z)").match
_MAYBE_FORMULA = re.compile(r'[,\n]"?\s*[=@+-]').search


@contextmanager
def open_writer(
    path: Path | None, header: list[str], as_json: bool
) -> Iterator[Callable[[Rows], None]]:
    on_screen, keys = path is None and sys.stdout.isatty(), _distinct(header)
    with replacing(path) if path else nullcontext(sys.stdout.buffer) as file:

        def write(rows: Rows) -> None:
            text = _json_lines(keys, rows) if as_json else _csv_lines(rows)
            if on_screen:
                print(printable(text), end="")
            else:
                file.write(text.encode())

        if not as_json:
            write([list(header)])
        yield write


def _csv_lines(rows: Rows) -> str:
    text = _plain_csv(rows)
    # One search of the whole text is much cheaper than a look at each cell.
    if any(sign in text for sign in "=@+-") and _MAYBE_FORMULA("\n" + text):
        return _plain_csv([list(map(_inert, row)) for row in rows])
    return text


def _plain_csv(rows: Rows) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(rows)
    return buffer.getvalue()


def _inert(cell: object) -> object:
    """An apostrophe makes a spreadsheet take a cell as text. Signed numbers need none."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA(cell) else cell


def _json_lines(keys: list[str], rows: Rows) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return "".join([encode(dict(zip(keys, row, strict=True))) + "\n" for row in rows])


def _distinct(header: list[str]) -> list[str]:
    """JSON keys must differ, or one column would hide another."""
    keys: dict[str, None] = {}
    for place, name in enumerate(header, 1):
        key = name or f"column_{place}"
        while key in keys:
            key += f"_{place}"
        keys[key] = None
    return list(keys)
