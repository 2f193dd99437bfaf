"""Checks the stacks, blinds and prizes that a tournament is described by."""

from collections.abc import Iterable, Mapping, Set

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.limits import MAX_FIELD, MIN_STACK, first_items, real_number
from pokerodds.hands.pots import MAX_CHIPS


def check_amounts(name: str, amounts: Iterable[float], least: int = 1) -> tuple[float, ...]:
    """A list of at least `least` amounts, as floats. `name` is the list's, for messages."""
    listed = None if isinstance(amounts, Mapping | Set) else first_items(amounts, MAX_FIELD + 1)
    if listed is None or isinstance(amounts, bytes) or len(listed) < least:
        raise PokerError(f"{name} must be a list of numbers, not {quote(amounts)}")
    if len(listed) > MAX_FIELD:
        raise PokerError(f"{name} has more than the limit of {MAX_FIELD:,} numbers")
    return tuple([check_amount(f"each of the {name}", amount) for amount in listed])


def check_amount(name: str, amount: float) -> float:
    """One amount as a float, which is 0 or large enough to compute with."""
    number = real_number(name, amount, 0, MAX_CHIPS)
    if 0 < number < MIN_STACK:
        raise PokerError(f"{name} must be 0 or at least {MIN_STACK:g}, not {number:g}")
    return number
