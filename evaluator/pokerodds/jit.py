"""The hold'em evaluator for Numba: call `evaluate` inside your own `@njit` functions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pokerodds.base.errors import CardError, DealError
from pokerodds.cards.card import ALL_RANKS
from pokerodds.core.ranking import EMPTY_KEY, FIVE_CLUBS, ROW_SHIFT, SLOTS
from pokerodds.tables.embedding import table_arrays

try:
    import numba
except ImportError as error:
    raise ImportError("pokerodds.jit needs Numba; install it with `pip install numba`") from error

__all__ = ["evaluate"]

# Numba compiles global arrays in as constants. pokerodds.h explains the lookup.
_TABLE = table_arrays()
_KEY, _BIT, _OFFSET, _PLAIN, _FLUSH = (
    _TABLE[name] for name in ("key", "bit", "offset", "plain", "flush")
)
_SLOTS = np.array(list(SLOTS.values()), np.uint64)
_FIRST_SLOT, _SLOT_MASK = np.cumsum(_SLOTS) - _SLOTS, _SLOTS - np.uint64(1)
_EMPTY, _FLUSH_TEST = np.uint64(EMPTY_KEY), np.uint64(_TABLE["flush_test"])


def _evaluate(cards: Any) -> int:
    """The strength of 5, 6 or 7 cards, in an integer array or a tuple."""
    count = len(cards)
    if count < 5 or count > 7:
        raise DealError("evaluate needs 5, 6 or 7 cards")
    key, held, total = _EMPTY, np.uint64(0), np.uint64(0)
    for index in range(count):
        card = np.uint64(cards[index] | 0)  # `| 0` makes floats a typing error, not a truncation
        if card > np.uint64(51):
            raise CardError("a card is outside 0 (2c) to 51 (As)")
        key += _KEY[card]
        held |= _BIT[card]
        total += _BIT[card]
    if total != held:
        raise CardError("a card appears twice")
    if key & _FLUSH_TEST:
        while not key & np.uint64(FIVE_CLUBS):
            key >>= np.uint64(4)
            held >>= np.uint64(16)
        return int(_FLUSH[held & np.uint64(ALL_RANKS)])
    size = np.uint64(count - 5)
    slot = (key + _OFFSET[size, key >> np.uint64(ROW_SHIFT)]) & _SLOT_MASK[size]
    return int(_PLAIN[_FIRST_SLOT[size] + slot])


# Inlined, or each call would pay for counting references to its array.
evaluate: Callable[[Any], int] = numba.njit(nogil=True, inline="always")(_evaluate)
