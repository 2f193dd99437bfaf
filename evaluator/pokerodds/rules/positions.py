"""The names of the seats at a table with blinds."""

from functools import cache

POSITIONS = "UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB"


@cache
def positions(seats: int) -> tuple[str, ...]:
    """The names of that many seats, in the order of acting. All before the last eight are UTG."""
    return (POSITIONS[:1] * (seats - len(POSITIONS)) + POSITIONS)[-seats:]
