"""Writes the command that asks a question again."""

import re
import shlex
from collections.abc import Iterable, Mapping
from decimal import Decimal

SEED = 0  # of the estimates that come with a command, so that it gives the same ones

COULD_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}").fullmatch  # as 12.500 could
_DEFAULTS = {"board": "", "dead": "", "game": "holdem"}


def command_line(command: str, players: Iterable[str], arguments: Mapping[str, object]) -> str:
    """The command for the shell that asks what the library is asked with those arguments.

    An argument that is None, false or at its default is left out.
    """
    words = ["pokerodds", command, *players]
    for name, value in arguments.items():
        if value is not None and value is not False and _DEFAULTS.get(name) != value:
            words.append(f"--{name.replace('_', '-')}")
            words += [] if value is True else [format_argument(value)]
    return shlex.join(words)


def format_argument(value: object) -> str:
    """A text, an amount or a list of amounts as it can be typed again, with only one reading."""
    if isinstance(value, list | tuple):
        return "/".join(map(format_argument, value))
    return format_amount(value) if isinstance(value, float | Decimal) else str(value)


def command_line_argument(name: str, value: str | None) -> str:
    """An argument of the library as the command line takes it, for the hint of an error."""
    if name == "name":  # of a range in a file
        return "@file#name"
    return f"--{name}" if value is None else f"--{name} {shlex.quote(value)}"


def format_amount(amount: float | Decimal) -> str:
    """An amount as it can be typed again, with only one reading."""
    text = f"{amount:f}" if isinstance(amount, Decimal) else f"{amount:.15g}"
    return f"{text}0" if COULD_BE_THOUSANDS(text) else text
