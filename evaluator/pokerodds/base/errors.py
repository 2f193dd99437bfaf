"""The errors that bad input raises, and how they quote it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeAlias

from .public import public

# Writes an argument and its value, or with None only its name, as one front end takes it.
ArgumentWriter: TypeAlias = Callable[[str, str | None], str]

_LONGEST_QUOTE = 60
_MAX_CHOICES = 100  # that a message lists
_collected_warnings = ContextVar[list[str] | None]("notes", default=None)


class Hint(NamedTuple):
    """An argument that would put an error right. Each front end says how to give one."""

    argument: str  # such as "game"
    choices: tuple[str, ...]  # the values to choose among
    purpose: str = ""  # such as "for 4 hole cards", if there is only one value to give
    notes: tuple[str, ...] = ()  # one on each choice, if any
    settled: tuple[str, ...] = ()  # values that must be given again, as well as the chosen one

    def advice(self, write_argument: ArgumentWriter) -> str:
        """The advice, as the end of a sentence."""
        if self.purpose:
            return f"{self.purpose}, give {write_argument(self.argument, self.choices[0])}"
        notes = [f" ({note})" for note in self.notes] or [""] * len(self.choices)
        listed = [quote(choice) + note for choice, note in zip(self.choices, notes, strict=True)]
        if len(listed) > _MAX_CHOICES:
            listed[_MAX_CHOICES:] = [f"{len(listed) - _MAX_CHOICES:,} more"]
        also = f", as well as {listing(list(map(quote, self.settled)))}" if self.settled else ""
        return f"choose with {write_argument(self.argument, None)}{also}: {listing(listed, 'or')}"


def python_argument(name: str, value: str | None) -> str:
    """An argument as a Python call has it."""
    return f"{name}=" if value is None else f"{name}={value!r}"


@public
class PokerError(ValueError):
    """Bad input of any kind. The message quotes it and says what would be right.

    The parts of the message are kept too, so that each front end can word them to suit.
    """

    def __init__(
        self, reason: str = "", hint: Hint | None = None, *, field: str = "", excerpt: str = ""
    ) -> None:
        self.reason = reason  # what is wrong
        self.hint = hint
        self.field = field  # the part of the question that is wrong, such as "player 2"
        self.excerpt = excerpt  # a line of the input, and below it one that points at the fault
        super().__init__(error_message(self, python_argument))


def error_message(error: PokerError, write_argument: ArgumentWriter) -> str:
    """An error's whole message, with any hint's argument as `write_argument` puts it."""
    field = f"{error.field}: " if error.field else ""
    hint = f"; {error.hint.advice(write_argument)}" if error.hint else ""
    excerpt = f"\n{error.excerpt}" if error.excerpt else ""
    return field + error.reason + hint + excerpt


def error_in(field: str, error: PokerError) -> PokerError:
    """The same error, found in that part of a larger question."""
    fields = f"{field}: {error.field}" if error.field else field
    return type(error)(error.reason, error.hint, field=fields, excerpt=error.excerpt)


@public
class CardError(PokerError):
    """A card is unknown, out of range or given twice."""


class RepeatedCardError(CardError):
    """One text or list has a card twice, so it is cards, and not some other notation."""


@public
class RangeError(PokerError):
    """A range cannot be read."""


@public
class DealError(PokerError):
    """The cards are fine but the deal is not: wrong counts, too many players, no legal deal."""


@public
class TableError(PokerError):
    """A table file is missing, damaged or of another format."""


@public
class RangeWarning(UserWarning):
    """A range was read in one way, and other tools read it in another."""


def warn(message: str, kind: type[Warning] = RangeWarning) -> None:
    """Issues a warning at the first caller outside the library, unless it is being collected."""
    if (notes := _collected_warnings.get()) is not None:
        notes.append(message)
        return
    import warnings

    frame, depth = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pokerodds."):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, kind, stacklevel=depth)


@contextmanager
def collect_warnings() -> Iterator[list[str]]:
    """Gathers this thread's warnings. `catch_warnings` would take those of every thread."""
    token = _collected_warnings.set(notes := list[str]())
    try:
        yield notes
    finally:
        _collected_warnings.reset(token)


def quote(value: object) -> str:
    """A user's value for a message: short, with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    text = repr(value[: _LONGEST_QUOTE + 1] if isinstance(value, str) else value)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def printable(text: str) -> str:
    """A user's text on one line, with control characters escaped."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def listing(items: "list[str]", word: str = "and") -> str:
    """The items as a sentence lists them: "a, b and c"."""
    return f" {word} ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)
