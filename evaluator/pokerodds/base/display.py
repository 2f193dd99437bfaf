"""The hook by which results reach their views, which sit in a package above them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Record = dict[str, Any]


class Asked(NamedTuple):
    """The question behind a result, for its views."""

    players: tuple[object, ...] = ()  # whose text names each
    board: int = 0
    dead: int = 0


class Shown:
    __slots__ = ()

    _asked = Asked()  # not a field: it is no part of the result's value

    def _repr_html_(self) -> str:
        return str(_views().as_html(self))


class Tabular(Shown):
    __slots__ = ()

    def to_rows(self) -> list[Record]:
        """Flat dicts of strings and numbers, which pandas and Polars take as they are."""
        return list(_views().as_rows(self))


class Plottable(Tabular):
    __slots__ = ()

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draws it with matplotlib, on a new figure unless `ax` is given."""
        axes: Axes = _views().as_plot(self, ax)
        return axes


Answered = TypeVar("Answered", bound=Shown)


def answering(asked: Asked, result: Answered) -> Answered:
    object.__setattr__(result, "_asked", asked)
    return result


def _views() -> Any:
    return import_module("pokerodds.views.notebook")
