"""How much a call accepts, and the checks of its plainer arguments.

Each limit is far above real use. docs/library.md lists them.
"""

import operator
import os
from collections.abc import Iterable
from itertools import islice
from typing import SupportsFloat, SupportsIndex, TypeVar

from .errors import PokerError, quote

MAX_OPPONENTS = 22  # all that one deck can seat
MAX_PLAYERS = 10
MAX_SHOVE_SEATS = 9
MAX_FIELD = 10_000  # players in a tournament
MIN_STACK = 1e-9
MAX_CARD_TEXT = 1000  # characters
MAX_RANGE_TEXT = 100_000  # characters; every combo written out with a weight takes 30,000
MAX_RANGE_FILE = 64_000_000  # every four-card hand with a weight and an EV takes 8 million
MAX_HAND_LINE = 10_000  # characters, as are the next three
MAX_HAND_TEXT = 200_000  # a long hand takes 5,000, or as JSON 30,000
MAX_HANDLESS_TEXT = 10_000_000  # after which a file is given up
MAX_LOG = 64_000_000  # a PokerNow log is read whole
MAX_UNPACKED = 1_000_000_000  # bytes of one archive: about a million hands
MAX_ARCHIVE_DEPTH = 4  # zip archives, each within the last
MAX_HANDS_WRITTEN = 3_000_000  # hands of a range, written one by one: more than all five-card ones
MAX_ARRAY = 1 << 34  # bytes of a result
MAX_NESTING = 20
MIN_WEIGHT = 1e-12  # the square of a product of ten weights must fit a float
MAX_SAMPLES = 10**12
MIN_STDERR = 1e-6
MAX_THREADS = 256

Value = TypeVar("Value")


def whole_number(
    name: str, value: SupportsIndex, low: int, high: int, error: type[PokerError] = PokerError
) -> int:
    """The value as an int from `low` to `high`, or else an error that calls it `name`."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not low <= number <= high:
        given = quote(value if number is None else number)
        raise error(f"{name} must be a whole number from {low:,} to {high:,}, not {given}")
    return number


def real_number(name: str, value: SupportsFloat, low: float, high: float) -> float:
    """The value as a float from `low` to `high`, or else an error that calls it `name`."""
    try:
        if not isinstance(value, bool | str) and low <= float(value) <= high:
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise PokerError(f"{name} must be a number from {low:g} to {high:g}, not {quote(value)}")


def flag(name: str, value: bool) -> bool:
    """The value, which must be a real bool: truthiness would take `low="high"` for yes."""
    if type(value).__name__ not in ("bool", "bool_"):  # NumPy's are as good as Python's
        raise PokerError(f"{name} must be True or False, not {quote(value)}")
    return bool(value)


def first_items(values: Iterable[Value], count: int) -> list[Value] | None:
    """Up to `count` items, so that endless input ends; None for text or what has no items."""
    try:
        iterator = None if isinstance(values, str) else iter(values)
    except TypeError:
        iterator = None
    return None if iterator is None else list(islice(iterator, count))


def seed_or_random(seed: int | None) -> int:
    """The seed, checked, or a fresh one that is small enough to retype and to pass through JSON."""
    if seed is None:
        return int.from_bytes(os.urandom(4))
    return whole_number("seed", seed, 0, 2**64 - 1)
