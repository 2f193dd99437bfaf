"""A question from the page, and the messages that go beside its fields."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import pokerodds as po
from pokerodds.base.errors import collect_warnings
from pokerodds.base.jobs import Progress
from pokerodds.base.results import Record
from pokerodds.io.text import Upload

MAX_BODY = 256_000_000  # bytes: about 200,000 hands as text, and more in a zip
MAX_SECONDS, MAX_FILE_SECONDS = 60, 600

Value = TypeVar("Value")


class Asked:
    """The body is a line of JSON, and then the bytes of each file that it lists."""

    def __init__(self, body: bytes, progress: Progress) -> None:
        self.progress, self.files = progress, list[Upload]()
        self.messages: dict[str, Record] = {}  # by field
        at = body.find(b"\n") + 1 or len(body)
        try:
            self._fields: Any = dict(json.loads(body[:at]))
        except (ValueError, TypeError, RecursionError):
            raise po.PokerError("this is not a question from the page") from None
        sizes = self.several("sizes", int)
        for name, size in zip(self.several("files", str), sizes, strict=False):
            self.files.append(Upload(name, body[at : at + size]))
            at += size

    def one(self, name: str, kind: type[Value]) -> Value:
        """A field that is left out is empty."""
        return _checked(name, self._fields.get(name, kind()), kind)

    def text(self, name: str) -> str:
        return self.one(name, str).strip()

    def several(self, name: str, kind: type[Value]) -> list[Value]:
        return [_checked(name, own, kind) for own in self.one(name, list)]

    def named(self, name: str, kind: type[Value]) -> dict[str, Value]:
        return {key: _checked(name, own, kind) for key, own in self.one(name, dict).items()}

    @contextmanager
    def beside(self, field: str) -> Iterator[None]:
        """An error ends the block. It goes beside the field, as warnings do."""
        with collect_warnings() as notes:
            try:
                yield
            except po.PokerError as error:
                self.messages[field] = error_part(error)
        if notes:
            self.messages.setdefault(field, {"note": ". ".join(dict.fromkeys(notes))})

    @property
    def has_errors(self) -> bool:
        return any("error" in message for message in self.messages.values())


def error_part(error: po.PokerError) -> Record:
    """An error in the page's terms, which has controls where the command line has options.

    It stands beside its field, so it does not name that.
    """
    part: Record = {"error": error.reason}
    if (hint := error.hint) and hint.purpose:
        part["error"] += f"; {hint.purpose}, choose the {hint.argument} {hint.choices[0]}"
    elif hint:
        part |= {"choices": hint.choices, "settled": hint.settled}
    return part | {"excerpt": error.excerpt} if error.excerpt else part


def _checked(name: str, value: Any, kind: type[Value]) -> Value:
    value = float(value) if kind is float and type(value) is int and abs(value) < 1e9 else value
    if not isinstance(value, kind):
        raise po.PokerError(f"the question's field {name!r} is not a {kind.__name__}")
    return value
