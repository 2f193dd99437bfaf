"""The errors that bad input raises, and how they quote it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self

_LONGEST_QUOTE = 60
_notes = ContextVar[list[str] | None]("notes", default=None)


class PokerError(ValueError):
    """Bad input of any kind. The message quotes it and says what would be right."""


class CardError(PokerError):
    """A card is unknown, out of range or given twice."""


class RepeatedCardError(CardError):
    """One text or list has a card twice, so it is cards, and not some other notation."""


class RangeError(PokerError):
    """A range cannot be read."""


class DealError(PokerError):
    """The cards are fine but the deal is not: wrong counts, too many players, no legal deal."""


class TableError(PokerError):
    """A table file is missing, damaged or of another format."""


class ChoiceError(PokerError):
    """A name is needed. A caller that can ask for it has the `fault` alone, and the `choices`."""

    fault: str
    choices: list[str]
    settled: list[str]  # the names to give again, beside the one that is chosen

    @classmethod
    def among(
        cls, choices: Iterable[str], fault: str, advice: str, settled: Iterable[str] = ()
    ) -> Self:
        error = cls(fault + advice)
        error.fault, error.choices, error.settled = fault, list(choices), list(settled)
        return error


class RangeWarning(UserWarning):
    """A range was read in one way, and other tools read it in another."""


def warn(message: str, kind: type[Warning] = RangeWarning) -> None:
    """Blames the first caller outside the library."""
    if (notes := _notes.get()) is not None:
        notes.append(message)
        return
    import warnings

    frame, depth = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pokerodds."):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, kind, stacklevel=depth)


@contextmanager
def noting() -> Iterator[list[str]]:
    """Gathers this thread's warnings. `catch_warnings` would take those of every thread."""
    token = _notes.set(notes := list[str]())
    try:
        yield notes
    finally:
        _notes.reset(token)


def quote(value: object) -> str:
    """A user's value for a message: short, with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    text = repr(value[: _LONGEST_QUOTE + 1] if isinstance(value, str) else value)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def printable(text: str) -> str:
    """A user's text on one line, with control characters escaped."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def listing(items: "list[str]", word: str = "and") -> str:
    """The items as a sentence lists them: "a, b and c"."""
    return f" {word} ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)
