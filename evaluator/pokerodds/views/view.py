"""The base class of views, and JSON for any value. A result names its view in `_view`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from pokerodds.base.results import Record, Shown
from pokerodds.cards.card import Card
from pokerodds.rules.shape import Category

from .blocks import Block, Facts
from .pictures import Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Result = TypeVar("Result", bound=Shown)


@dataclass(frozen=True)
class View(Generic[Result]):
    """A result as it is shown. By default it lists the fields that `formats` says how to write."""

    result: Result

    formats: ClassVar[Mapping[str, Callable[[Any], str]]] = {}

    def blocks(self) -> list[Block]:
        """What a terminal or a notebook shows, from the top down."""
        values = {name: getattr(self.result, name, None) for name in self.formats}
        given = {name: value for name, value in values.items() if value is not None}
        return [Facts({name: self.formats[name](value) for name, value in given.items()})]

    def rows(self) -> list[Record]:
        """The result as flat rows, for `to_rows`."""
        return [_fields(self.result)]

    def json(self) -> Record:
        """The result as JSON values, with its attribute names as the keys."""
        return {name: to_json(value) for name, value in _fields(self.result).items()}

    def picture(self) -> Picture:
        raise NotImplementedError("only the view of a Plottable has a picture")

    def html(self) -> str:
        from .html import page

        return page(self.blocks())

    def plot(self, axes: "Axes | None") -> "Axes":
        from .plots import draw

        return draw(self.picture(), axes)


class Headline(NamedTuple):
    """The few figures of a spot that a page puts first, whichever question was asked of it."""

    shares: dict[str, float]  # the first player's equity, and then what it is made of
    equities: list[float]  # of every player
    exact: bool
    method: str
    verdict: str  # on the first player's call, if that has a price


def _fields(result: Any) -> Record:
    """A dataclass's public fields by name, without its question."""
    names = [field.name for field in fields(result) if not field.name.startswith("_")]
    return {name: getattr(result, name) for name in names if name != "question"}


def to_json(value: object) -> Any:
    """A value of any type that results hold, as plain JSON values."""
    match value:
        case Shown():
            return value.to_dict()
        case Category():
            return value.name.lower()
        case Card():
            return str(value)
        case Fraction() | Decimal():
            return float(value) if isfinite(value) else None
        case datetime():
            return value.isoformat(" ")
        case list() | tuple():
            return list(map(to_json, value))
        case Mapping():
            return {str(to_json(key)): to_json(item) for key, item in value.items()}
    return value


def named_tuple_json(row: Any) -> Record:
    """A named tuple as a JSON object."""
    return dict(zip(row._fields, map(to_json, row), strict=True))
