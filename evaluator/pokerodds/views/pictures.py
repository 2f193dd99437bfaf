"""What a picture shows. plots.py draws it, and is apart so that only it needs matplotlib."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from .heat import HeatGrid
from .words import percent


class Lines(NamedTuple):
    """A line chart of chances, by the number of opponents."""

    opponents: Sequence[int]
    series: Mapping[str, Sequence[float]]


class Graph(NamedTuple):
    """Running totals, hand by hand."""

    unit: str
    series: Mapping[str, Sequence[float]]


class Bars(NamedTuple):
    """A horizontal bar chart, with a bar of each series for each label."""

    labels: Sequence[str]
    series: Mapping[str, Sequence[float]]
    show: Callable[[float], str] = partial(percent, digits=1)


class Picture(NamedTuple):
    title: str
    caption: str
    drawing: HeatGrid | Lines | Graph | Bars
    right_panel: "Picture | None" = None
