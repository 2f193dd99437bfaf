"""The order of the 16,432 classes of four-card hands, in each game that has one."""

from functools import cache
from math import comb
from typing import TYPE_CHECKING

from . import tablefile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ORDER_TABLE = "omaha-order"
ORDERED_GAMES = ("omaha", "omaha8")
CLASSES = 16_432
EQUITY_SCALE = 1 << 16


@cache
def order_fields() -> dict[str, bytes]:
    """The table's fields: one hand of each class, and each game's equities for them."""
    sizes = {"hands": 4 * CLASSES} | dict.fromkeys(ORDERED_GAMES, 2 * CLASSES)
    fields = tablefile.read(ORDER_TABLE, sizes)
    if max(fields["hands"]) > 51:
        raise tablefile.damaged(ORDER_TABLE, "holds impossible values")
    return fields


@cache
def hand_percentiles(game: str) -> "NDArray[np.float64]":
    """The percentile of each four-card hand in colex order, where the best are near 0.

    It is the percentage of all hands from the best down to the middle of the hand's class.
    """
    import numpy as np

    from pokerodds.cards.wide_spaces import relabelled_numbers

    hands = np.frombuffer(order_fields()["hands"], np.uint8).reshape(-1, 4)
    equities = np.frombuffer(order_fields()[game], "<u2").astype(np.int32)
    class_ranks = np.zeros(comb(52, 4), np.intp)
    for numbers in relabelled_numbers(hands[np.argsort(-equities, kind="stable")]):
        class_ranks[numbers] = np.arange(CLASSES)
    sizes = np.bincount(class_ranks)
    middles: NDArray[np.float64] = 100 * (np.cumsum(sizes) - sizes / 2) / len(class_ranks)
    return middles[class_ranks]
