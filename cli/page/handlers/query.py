"""One query from the page, and the messages that go back to its fields."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import pokerodds as po
from pokerodds.base.errors import collect_warnings
from pokerodds.base.results import Record
from pokerodds.io.text import Upload

from .host import Host

MAX_BYTES = 256_000_000  # of a query with its files: about 200,000 hands as text

Value = TypeVar("Value")


class Query:
    """The fields and files that the page sent. A field that was left out is empty."""

    def __init__(
        self,
        fields: Mapping[str, Any],
        content: bytes | memoryview,
        host: Host,
        progress: Callable[[int, int], object],
    ) -> None:
        """Cuts `content` into the files that the fields `files` and `sizes` list."""
        self._fields, self.host, self.progress = fields, host, progress
        self.messages: dict[str, Record] = {}  # by field
        self.files, start = list[Upload](), 0
        for name, size in zip(self.items("files", str), self.items("sizes", int), strict=False):
            self.files.append(Upload(name, bytes(content[start : start + size])))
            start += size

    def value(self, name: str, kind: type[Value]) -> Value:
        return _checked(name, self._fields.get(name, kind()), kind)

    def text(self, name: str) -> str:
        return self.value(name, str).strip()

    def items(self, name: str, kind: type[Value]) -> list[Value]:
        return [_checked(name, item, kind) for item in self.value(name, list)]

    def mapping(self, name: str, kind: type[Value]) -> dict[str, Value]:
        return {key: _checked(name, item, kind) for key, item in self.value(name, dict).items()}

    @contextmanager
    def reporting_to(self, *fields: str) -> Iterator[None]:
        """Sends a block's error, or else its warnings, to those fields as their message.

        An error ends the block, and goes no further.
        """
        with collect_warnings() as notes:
            try:
                yield
            except po.PokerError as error:
                self.messages |= dict.fromkeys(fields, error_data(error))
        for field in fields if notes else ():
            self.messages.setdefault(field, {"note": ". ".join(dict.fromkeys(notes))})

    @property
    def has_errors(self) -> bool:
        return any("error" in message for message in self.messages.values())


def error_data(error: po.PokerError) -> Record:
    """An error as JSON for the page, which has controls where the command line has options.

    It stands next to its field, so it does not name that.
    """
    part: Record = {"error": error.reason}
    if (hint := error.hint) and hint.purpose:
        part["error"] += f"; {hint.purpose}, choose the {hint.argument} {hint.choices[0]}"
    elif hint:
        part |= {"choices": hint.choices, "settled": hint.settled}
    return part | {"excerpt": error.excerpt} if error.excerpt else part


def _checked(name: str, value: Any, kind: type[Value]) -> Value:
    """A field's value, which must be of that type. A JSON integer will do for a float."""
    value = float(value) if kind is float and type(value) is int and abs(value) < 1e9 else value
    if not isinstance(value, kind):
        raise po.PokerError(f"the query's field {name!r} is not a {kind.__name__}")
    return value
