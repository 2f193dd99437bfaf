"""Writes the command that asks a question again."""

import re
import shlex
from collections.abc import Iterable, Mapping
from decimal import Decimal

SEED = 0  # of the estimates that come with a command, so that it gives the same ones

COULD_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}").fullmatch  # as 12.500 could


def command_line(words: Iterable[str], options: Mapping[str, str | None]) -> str:
    """A command for the shell. An option that is None is left out."""
    given = [(f"--{name}", value) for name, value in options.items() if value is not None]
    return shlex.join(["pokerodds", *words, *[word for option in given for word in option]])


def command_line_argument(name: str, value: str | None) -> str:
    """An argument of the library as the command line takes it, for the hint of an error."""
    if name == "name":  # of a range in a file
        return "@file#name"
    return f"--{name}" if value is None else f"--{name} {shlex.quote(value)}"


def format_amount(amount: float | Decimal) -> str:
    """An amount as it can be typed again, with only one reading."""
    text = f"{amount:f}" if isinstance(amount, Decimal) else f"{amount:.15g}"
    return f"{text}0" if COULD_BE_THOUSANDS(text) else text


def format_amounts(amounts: Iterable[float | Decimal]) -> str:
    return "/".join(map(format_amount, amounts))
