"""The base classes of results. Each result names its view, which is in a package above it."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Record = dict[str, Any]


class Shown:
    """A result that can be shown as JSON, in a terminal and in a notebook."""

    __slots__ = ()

    _view: ClassVar[str]  # a module of `views`, and a class in it

    def to_dict(self) -> Record:
        """The result as plain JSON values, which is what `--json` prints."""
        return dict(view_of(self).json())

    def _repr_html_(self) -> str:
        return str(view_of(self).html())


class Tabular(Shown):
    """A result that can also be listed as rows."""

    __slots__ = ()

    def to_rows(self) -> list[Record]:
        """The result as flat dicts of strings and numbers, for pandas or Polars."""
        return list(view_of(self).rows())


class Plottable(Tabular):
    """A result that can also be drawn."""

    __slots__ = ()

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draws the result with matplotlib, on a new figure unless `ax` is given."""
        axes: Axes = view_of(self).plot(ax)
        return axes


def view_of(result: Shown, **options: object) -> Any:
    """The view that a result names, built with those options."""
    return _view_named(result._view)(result, **options)


@cache
def _view_named(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"pokerodds.views.{module}"), name)
