"""What a picture shows. plots.py draws it, and is apart so that only it needs matplotlib."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .heat import HeatGrid


class Lines(NamedTuple):
    opponents: Sequence[int]
    series: Mapping[str, Sequence[float]]


class Bars(NamedTuple):
    labels: Sequence[str]
    series: Mapping[str, Sequence[float]]
    digits: int = 1


class Picture(NamedTuple):
    title: str
    caption: str
    drawing: HeatGrid | Lines | Bars
