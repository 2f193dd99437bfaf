"""Ranking tables as the core lays them out, and the strengths of hands."""

import os
import struct
from typing import Any, TypeAlias

from pokerodds import _core

Table: TypeAlias = "_core.Table"
Buffer: TypeAlias = Any  # anything C-contiguous

# These take one or two plain values, and a call through Python would double their cost.
evaluate = _core.evaluate
use_for_evaluate = _core.use_for_evaluate
plain_set = _core.plain_set
plain_cards = _core.plain_cards
strength = _core.strength
has_avx2 = _core.has_avx2
use_simd = _core.use_simd

use_simd(not os.environ.get("POKERODDS_PORTABLE"))

ROWS = 8192  # of the perfect hash: about six hands of seven cards to a row
SLOTS = {5: 8192, 6: 32768, 7: 65536}  # by hand size, for 6,175, 18,395 and 49,205 hands

# Where each sum is in a hand's key. pokerodds.h explains them.
COUNT_SHIFT, SUITS_SHIFT, ROW_SUM_SHIFT, ROW_SHIFT = 24, 32, 48, 51
EMPTY_KEY = 0x3333 << SUITS_SHIFT  # each suit counts from 3 ...
FIVE_CLUBS = 8 << SUITS_SHIFT  # ... so that its fifth card sets the top bit of its four
FIVE_OF_A_SUIT = 0x1111 * FIVE_CLUBS
_OUTSIDE_DECK_BIT = 63  # marks a card that the game's deck does not have


def table_members(fields: dict[str, bytes]) -> dict[str, tuple[str, bytes]]:
    """Each member of `po_table` in order: its `struct` type code, and its little-endian bytes."""
    rows, columns = (struct.unpack("<13H", fields[name]) for name in ("rows", "columns"))
    keys, bits = [], []
    for card in range(52):
        rank, suit = divmod(card, 4)
        counts = 1 << SUITS_SHIFT + 4 * suit | 1 << COUNT_SHIFT
        keys.append(rows[rank] << ROW_SUM_SHIFT | counts | columns[rank])
        bits.append(
            1 << (16 * suit + rank if rank >= fields["lowest_rank"][0] else _OUTSIDE_DECK_BIT)
        )
    return {
        "key": ("Q", struct.pack("<52Q", *keys)),
        "bit": ("Q", struct.pack("<52Q", *bits)),
        "flush_test": ("Q", struct.pack("<Q", FIVE_OF_A_SUIT if any(fields["flush"]) else 0)),
        "offset": ("H", fields["offsets"]),
        "plain": ("H", fields["plain"]),
        "flush": ("H", fields["flush"]),
        "category": ("B", fields["category"]),
    }


def compile_table(fields: dict[str, bytes]) -> Table:
    """The core's ranking table, from the fields of a table file."""
    return _core.table(b"".join(data for _, data in table_members(fields).values()))


def compile_pair_table(table: Table, *, two_play: bool) -> bytes:
    """A table of the strength that every two hole ranks make with every five board ranks."""
    return _core.pair_table(table, two_play)


def rank_rows(table: Table, cards: Buffer, out: Buffer, *, two_of: int = 0) -> int:
    """Ranks rows of one-byte cards, up to the first bad one, and returns how many that is.

    With `two_of`, a row is that many hole cards, of which exactly two play, and then the board.
    """
    return _core.rank_rows(table, cards, cards.shape[1], two_of, out)
