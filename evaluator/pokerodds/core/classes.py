"""The classes of hands on a board, as arrays/classes.c works them out."""

from collections.abc import Callable
from mmap import ACCESS_COPY, mmap
from struct import Struct
from typing import NamedTuple

from pokerodds import _core

from .ranking import Buffer, Table

# Together these are `po_class` in arrays/classes.h.
BIG_HANDS = ("straight_flush", "four_of_a_kind", "full_house", "flush", "straight", "set", "trips")
PAIRS = ("overpair", "top_pair", "middle_pair", "weak_pair")
SMALL_HANDS = ("two_pair", *PAIRS, "no_pair", "board_plays")
DRAWS = ("combined", "flush_draw", "open_ended", "gutshot")
FEATURES = ("top_kicker", "overcards", "nut_flush_draw", "backdoor_flush_draw", "nuts", "wrap")
MISSED_DRAWS = ("missed_flush_draw", "missed_straight_draw", "missed_draw")
CLASSES = (*BIG_HANDS, *SMALL_HANDS, *DRAWS, *FEATURES, *MISSED_DRAWS)

_TOTALS = Struct(f"{len(CLASSES) + 1}d")
_SLICE_WORDS = 8192  # of 64 hands, between chances for Ctrl-C


class ClassRules(NamedTuple):
    """What the core needs to know about a game to classify its hands."""

    table: Table
    hole: int
    deck: int
    weakest_straight: int
    weakest_flush: int

    def of_rows(self, cards: Buffer, out: Buffer) -> None:
        """Writes 32 bits for each row of a valid hole and board, with one for each of `CLASSES`."""
        _core.classify_rows(self, cards, cards.shape[1], out)

    def of_hands(
        self, board: int, before_river: int, hands: int, words: int
    ) -> Callable[[str], int]:
        """A function from a class's name to those of the hands that are in the class.

        Both sets have a bit for each hand in colex order, and fill `words` 64-bit words.
        """
        size = 8 * words
        packed = hands.to_bytes(size, "little")
        # Mapped memory costs only where it is written, and six cards' planes would take 68 MB.
        planes = memoryview(mmap(-1, len(CLASSES) * size, access=ACCESS_COPY))
        for first in range(0, words, _SLICE_WORDS):
            end = min(first + _SLICE_WORDS, words)
            _core.classify_plane(self, board, before_river, packed, first, end, planes)
        return lambda name: int.from_bytes(planes[CLASSES.index(name) * size :][:size], "little")

    def weigh(self, board: int, hands: bytes, weights: bytes) -> tuple[float, ...]:
        """The hands' weight in each of `CLASSES`, and then their total weight.

        A combined draw counts only as that, and not as its parts.
        """
        return _TOTALS.unpack(_core.weigh_classes(self, board, hands, weights))
