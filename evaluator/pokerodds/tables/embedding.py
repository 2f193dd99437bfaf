"""The ranking tables for callers outside Python: as NumPy arrays, and as C source."""

import os
import struct
from collections.abc import Mapping
from string import Template
from typing import TYPE_CHECKING, Any

from pokerodds.base.frozen import FrozenMap
from pokerodds.core.ranking import ROWS, table_members
from pokerodds.io.writing import OutputKind, replacing
from pokerodds.rules.games import find_game

from . import tablefile
from .rankings import table_fields

if TYPE_CHECKING:
    from numpy.typing import NDArray

_HEADER = "pokerodds.h"
_EXPORTED = OutputKind(
    "a file that pokerodds exported", rb"/\* (pokerodds: |Written by `pokerodds export`)"
)
_NUMBERS_PER_LINE = 16
_FUNCTIONS = Template("""
int ${table}_evaluate(const uint8_t *cards, int count) {
    return po_evaluate(&$table, cards, count);
}

size_t ${table}_evaluate_many(const uint8_t *cards, int count, size_t hands, uint16_t *out) {
    for (size_t i = 0; i < hands; i++, cards += count) {
        const int strength = po_evaluate(&$table, cards, count);
        if (strength < 0) return i;
        out[i] = (uint16_t)strength;
    }
    return hands;
}
""")


def get_include() -> str:
    """The folder that holds pokerodds.h, for a C compiler's -I."""
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), "include")


def table_arrays(game: str = "holdem", *, low: bool = False) -> "Mapping[str, NDArray[Any]]":
    """The game's table as read-only arrays, named like the members of `po_table` in pokerodds.h."""
    import numpy as np

    members = table_members(table_fields(find_game(game).ranking(low).name))
    arrays = {name: np.frombuffer(data, "<" + code) for name, (code, data) in members.items()}
    arrays["offset"] = arrays["offset"].reshape(-1, ROWS)
    arrays["flush_test"] = arrays["flush_test"].reshape(())
    return FrozenMap(arrays)


def export_tables(folder: str | os.PathLike[str], game: str = "holdem") -> tuple[str, ...]:
    """Writes pokerodds.h and a C file for each of the game's rankings. Returns their paths."""
    rules = find_game(game)
    with open(os.path.join(get_include(), _HEADER), "rb") as header:
        files = {_HEADER: header.read().replace(b"\r\n", b"\n")}
    for ranking in filter(None, (rules.high, rules.low)):
        name = ranking.name.replace("-", "_")
        members = table_members(table_fields(ranking.name))
        files[f"pokerodds_{name}.c"] = _c_source(name, members).encode()
    for name in files:
        _EXPORTED.check_replaceable(os.path.join(folder, name))
    os.makedirs(folder, exist_ok=True)
    for name, data in files.items():
        with replacing(os.path.join(folder, name)) as file:
            file.write(data)
    return tuple(os.path.join(folder, name) for name in files)


def _c_source(name: str, members: dict[str, tuple[str, bytes]]) -> str:
    """A C file that defines the table `po_<name>`, and two functions that evaluate with it."""
    version = tablefile.FORMAT_VERSION
    lines = [
        "/* Written by `pokerodds export`. Compile it as C or C++. */",
        f'#include "{_HEADER}"',
        f"#if PO_FORMAT != {version}",
        f'#error "this table needs the {_HEADER} that was exported with it"',
        "#endif",
        f"const po_table po_{name} = {{",
    ]
    for member, (code, data) in members.items():
        form = "{:#x}u" if code == "Q" else "{}"
        numbers = [form.format(n) for (n,) in struct.iter_unpack("<" + code, data)]
        if member == "offset":
            rows = [numbers[start : start + ROWS] for start in range(0, len(numbers), ROWS)]
            numbers = list(map(_braced, rows))
        lines.append(f"/* {member} */ {_braced(numbers) if len(numbers) > 1 else numbers[0]},")
    return "\n".join([*lines, "};", _FUNCTIONS.substitute(table=f"po_{name}")])


def _braced(items: list[str]) -> str:
    """The items as a C initializer."""
    starts = range(0, len(items), _NUMBERS_PER_LINE)
    lines = [",".join(items[start : start + _NUMBERS_PER_LINE]) for start in starts]
    return "{\n" + ",\n".join(lines) + "\n}"
