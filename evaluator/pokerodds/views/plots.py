"""Draws pictures, for `plot` and for --plot."""

import textwrap
from functools import partial
from pathlib import Path

from pokerodds.base.errors import PokerError, quote
from pokerodds.io.writing import OutputKind, replacing

from .heat import HeatGrid
from .pictures import Bars, Graph, Lines, Picture
from .words import SUIT_SYMBOLS

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import MaxNLocator, PercentFormatter
except ImportError:
    raise ImportError(
        "plots need matplotlib. Install it with `pip install matplotlib`, "
        "or as the extra: `pip install '.[plot]'` in the pokerodds source folder"
    ) from None

_LINE_COLOURS = ("#005faf", "#d78700", "#606060")
_GRAPH_COLOURS = ("#1a9641", "#e69f00", "#005faf", "#d7191c")  # as in the trackers
_GREY = "#606060"
_CAPTION_LETTERS_PER_INCH = 12

# What `save` writes, and hardly another program does.
PICTURE_FILE = OutputKind(
    "a picture that pokerodds drew",
    rb"(?s)\x89PNG.{33}pHYs\0\0\x13\xfe"  # no text before a density of 130 dots an inch
    rb"|<\?xml(?!.{0,999}<dc:date>).{0,999}Matplotlib",  # an SVG with no date
)


def draw(picture: Picture, axes: Axes | None) -> Axes:
    """Draws a picture on the axes, or on a new figure, and returns the axes.

    A second panel takes its room from the axes, which are left with the first.
    """
    if axes is None:
        from matplotlib import pyplot

        _, axes = pyplot.subplots(figsize=_size(picture), facecolor="white", layout="constrained")
    elif not isinstance(axes, Axes):
        raise PokerError(f"ax must be matplotlib's Axes, not {quote(axes)}")
    if picture.right_panel and (room := axes.get_subplotspec()):
        widths = [_size(picture._replace(right_panel=None))[0], _size(picture.right_panel)[0] - 1.5]
        panels = room.subgridspec(1, 2, width_ratios=widths, wspace=0.06)
        axes.set_subplotspec(panels[0])
        draw(picture.right_panel, axes.figure.add_subplot(panels[1]))
        axes.figure.sca(axes)
    _write_heading(axes, picture)
    axes.spines[["top", "right"]].set_visible(False)
    match picture.drawing:
        case HeatGrid() as grid:
            _heat_grid(axes, grid)
        case Lines() as lines:
            _lines(axes, lines)
        case Graph() as graph:
            _graph(axes, graph)
        case Bars() as bars:
            _bars(axes, bars)
    return axes


def save(picture: Picture, path: Path) -> None:
    figure = Figure(_size(picture), facecolor="white", layout="constrained")
    draw(picture, figure.subplots())
    kind = path.suffix[1:].lower()
    # No date or version in the file, so that the same picture is the same bytes.
    metadata = {"Date": None} if kind == "svg" else {"Software": None}
    with matplotlib.rc_context({"svg.hashsalt": "pokerodds"}), replacing(path) as file:
        figure.savefig(
            file, format=kind, dpi=130, metadata=metadata, bbox_inches="tight", pad_inches=0.2
        )


def _write_heading(axes: Axes, picture: Picture) -> None:
    """Writes the title and the caption, which is wrapped: a wider one would squeeze the drawing."""
    inches, _ = _size(picture._replace(right_panel=None))
    lines = textwrap.wrap(picture.caption, int(inches * _CAPTION_LETTERS_PER_INCH)) or [""]
    room = 12 + 12 * len(lines)  # in points
    axes.set_title(picture.title, loc="left", size=13, weight="bold", pad=room, parse_math=False)
    above = (0, 1), (0, 8), "axes fraction", "offset points"
    axes.annotate("\n".join(lines), *above, size=9.5, color=_GREY, parse_math=False)


def _size(picture: Picture) -> tuple[float, float]:
    """A picture's width and height in inches, with any panels to its right."""
    width, height = _size(picture.right_panel) if picture.right_panel else (0, 0)
    match picture.drawing:
        case HeatGrid(rows):
            return width + 7.8, max(height, 1.5 + 0.56 * len(rows))
        case Bars(labels, series):
            return width + 6.5, max(height, 1.2 + (0.2 + 0.13 * len(series)) * len(labels))
        case Graph():
            return width + 9, 5.2
    return 7, 4.2


def _heat_grid(axes: Axes, grid: HeatGrid) -> None:
    def box(x: float, y: float, height: float, colour: str) -> None:
        axes.add_patch(Rectangle((x, y), 1, height, fc=colour, ec="white", linewidth=1.5))

    write = partial(axes.text, ha="center", va="center", size=8.5)
    for y, row in enumerate(grid.cells):
        for x, (name, heat) in enumerate(row):
            box(x, y, 1, heat.colour if heat else "#fafafa")
            ink = heat.ink if heat else "#b0b0b0"
            value = heat.text if heat and heat.text != name else ""
            label = name.translate(SUIT_SYMBOLS) if len(grid.rows) == 4 else name
            write(x + 0.5, y + (0.32 if value else 0.52), label, color=ink)
            write(x + 0.5, y + 0.7, value, color=ink, size=9, weight="bold")
    top, middle = len(grid.rows) + 0.3, len(grid.columns) / 2
    for index, heat in enumerate(grid.legend):
        left = middle - len(grid.legend) / 2 + index
        box(left, top, 0.45, heat.colour)
        write(left + 0.5, top + 0.24, heat.text, color=heat.ink)
    write(middle, top + 0.7, grid.meaning, color=_GREY, size=9)
    axes.set(xlim=(0, len(grid.columns)), ylim=(top + 0.9, 0))
    axes.set_axis_off()


def _lines(axes: Axes, lines: Lines) -> None:
    xs, series = lines
    styles = zip(_LINE_COLOURS, ("o-", "s--", ":"), strict=True)
    for (name, values), (colour, style) in zip(series.items(), styles, strict=False):
        axes.plot(xs, values, style, color=colour, label=name, markersize=5, clip_on=False)
    axes.set(xlabel="Opponents", xticks=xs, ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color="#e8e8e8")
    axes.legend(frameon=False)


def _graph(axes: Axes, graph: Graph) -> None:
    styles = zip(graph.series.items(), _GRAPH_COLOURS, (2, 1.6, 1, 1), strict=True)
    for index, ((name, values), colour, width) in enumerate(styles):
        axes.plot(values, color=colour, label=name, linewidth=width, zorder=9 - index)
    axes.axhline(0, color=_GREY, linewidth=0.8)
    axes.set_xlabel("Hands")
    axes.set_ylabel(graph.unit, parse_math=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:,.10g}")
    axes.margins(x=0)
    axes.grid(axis="y", color="#e8e8e8")
    axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=4)


def _bars(axes: Axes, bars: Bars) -> None:
    labels, series, show = bars
    height = 0.8 / len(series)
    for index, (name, values) in enumerate(series.items()):
        positions = [row - 0.4 + height * (index + 0.5) for row in range(len(labels))]
        label = name.replace("_", " ")
        drawn = axes.barh(positions, values, height, color=_LINE_COLOURS[index], label=label)
        axes.bar_label(drawn, list(map(show, values)), padding=3, size=8)
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.invert_yaxis()
    axes.margins(x=0.14, y=0.02)
    axes.xaxis.set_visible(False)  # each bar has its figure
    axes.spines["bottom"].set_visible(False)
    if len(series) > 1:
        axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(0, 0), ncols=len(series))
