"""Loads each ranking's table when it is first needed, and hands it to the C core."""

import struct
from functools import cache

from . import _core, tablefile

ROWS = 8192  # of the perfect hash: about six hands of seven cards to a row
SLOTS = {5: 8192, 6: 32768, 7: 65536}  # by hand size, for 6,175, 18,395 and 49,205 hands
STRENGTHS = 8192
NO_CATEGORY = 255  # for a number that is no hand's strength

_SIZES = {
    "lowest_rank": 1,
    "rows": 2 * 13,
    "columns": 2 * 13,
    "offsets": 2 * ROWS * len(SLOTS),
    "plain": 2 * sum(SLOTS.values()),
    "flush": 2 << 13,
    "category": STRENGTHS,
}


@cache
def fields(name: str) -> dict[str, bytes]:
    found = tablefile.read(name, _SIZES)
    categories = found["category"][1:].rstrip(bytes([NO_CATEGORY]))
    if max(categories, default=NO_CATEGORY) > 9 or found["lowest_rank"][0] > 8:
        raise tablefile.damaged(name, "holds impossible values")
    return found


@cache
def table(name: str) -> "_core.Table":
    return compile_table(fields(name))


@cache
def top_strength(name: str) -> int:
    categories = fields(name)["category"]
    return len(categories.rstrip(bytes([NO_CATEGORY]))) - 1


def members(fields: dict[str, bytes]) -> dict[str, tuple[str, bytes]]:
    """Each member of `po_table` in order: its `struct` type code, and its little-endian bytes."""
    rows, columns = (struct.unpack("<13H", fields[name]) for name in ("rows", "columns"))
    keys, bits = [], []
    for card in range(52):
        rank, suit = divmod(card, 4)
        keys.append(rows[rank] << 48 | 1 << 32 + 4 * suit | 1 << 24 | columns[rank])
        bits.append(1 << (16 * suit + rank if rank >= fields["lowest_rank"][0] else 63))
    return {
        "key": ("Q", struct.pack("<52Q", *keys)),
        "bit": ("Q", struct.pack("<52Q", *bits)),
        "flush_test": ("Q", struct.pack("<Q", 0x8888 << 32 if any(fields["flush"]) else 0)),
        "offset": ("H", fields["offsets"]),
        "plain": ("H", fields["plain"]),
        "flush": ("H", fields["flush"]),
        "category": ("B", fields["category"]),
    }


def compile_table(fields: dict[str, bytes]) -> "_core.Table":
    return _core.table(b"".join(data for _, data in members(fields).values()))
