"""Loads each ranking's table when it is first needed, and hands it to the C core."""

from functools import cache

from pokerodds.core.ranking import ROWS, SLOTS, Table, compile_pair_table, compile_table

from . import tablefile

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
def table_fields(name: str) -> dict[str, bytes]:
    """The checked fields of a ranking's table file."""
    fields = tablefile.read(name, _SIZES)
    categories = fields["category"][1:].rstrip(bytes([NO_CATEGORY]))
    if max(categories, default=NO_CATEGORY) > 9 or fields["lowest_rank"][0] > 8:
        raise tablefile.damaged(name, "holds impossible values")
    return fields


@cache
def load_table(name: str) -> Table:
    return compile_table(table_fields(name))


@cache
def load_pair_table(name: str, two_play: bool) -> bytes:
    return compile_pair_table(load_table(name), two_play=two_play)


@cache
def top_strength(name: str) -> int:
    """The strength of the best hand in a ranking."""
    return len(category_numbers(name).rstrip(bytes([NO_CATEGORY]))) - 1


def category_numbers(name: str) -> bytes:
    """The `Category` number of each strength in a ranking."""
    return table_fields(name)["category"]
