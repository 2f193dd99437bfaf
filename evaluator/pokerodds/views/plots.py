"""Draws pictures, for `plot` and for --plot."""

from pathlib import Path

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.files import replacing

from .heat import HeatGrid
from .pictures import Bars, Lines, Picture

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import PercentFormatter
except ImportError:
    raise ImportError(
        "plots need matplotlib. Install it with `pip install matplotlib`, "
        "or as the extra: `pip install '.[plot]'` in the pokerodds source folder"
    ) from None

_LINE_COLOURS = ("#005faf", "#d78700", "#606060")
_SUIT_SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
_GREY = "#606060"


def draw(picture: Picture, axes: Axes | None) -> Axes:
    if axes is None:
        from matplotlib import pyplot

        _, axes = pyplot.subplots(figsize=_size(picture), facecolor="white", layout="constrained")
    elif not isinstance(axes, Axes):
        raise PokerError(f"ax must be matplotlib's Axes, not {quote(axes)}")
    axes.set_title(picture.title, loc="left", size=13, weight="bold", pad=24, parse_math=False)
    axes.annotate(
        picture.caption,
        (0, 1),
        (0, 8),
        "axes fraction",
        "offset points",
        size=9.5,
        color=_GREY,
        parse_math=False,
    )
    axes.spines[["top", "right"]].set_visible(False)
    match picture.drawing:
        case HeatGrid() as grid:
            _heat_grid(axes, grid)
        case Lines() as lines:
            _lines(axes, lines)
        case Bars() as bars:
            _bars(axes, bars)
    return axes


def save(picture: Picture, path: Path) -> None:
    figure, kind = (
        Figure(_size(picture), facecolor="white", layout="constrained"),
        path.suffix[1:].lower(),
    )
    draw(picture, figure.subplots())
    # No date or version in the file, so that the same picture is the same bytes.
    metadata = {"Date": None} if kind == "svg" else {"Software": None}
    with matplotlib.rc_context({"svg.hashsalt": "pokerodds"}), replacing(path) as file:
        figure.savefig(
            file, format=kind, dpi=130, metadata=metadata, bbox_inches="tight", pad_inches=0.2
        )


def _size(picture: Picture) -> tuple[float, float]:
    if isinstance(picture.drawing, HeatGrid):
        return 7.8, 1.1 + 0.56 * len(picture.drawing.rows)
    return 7, 1.2 + 0.33 * len(picture.drawing.labels) if isinstance(picture.drawing, Bars) else 4.2


def _heat_grid(axes: Axes, grid: HeatGrid) -> None:
    rows, ranks = grid.cells, len(grid.columns)
    for y, row in enumerate(rows):
        for x, (name, heat) in enumerate(row):
            fill, ink = (heat.colour, heat.ink) if heat else ("#fafafa", "#b0b0b0")
            axes.add_patch(
                Rectangle((x, y), 1, 1, facecolor=fill, edgecolor="white", linewidth=1.5)
            )
            value = heat.text if heat and heat.text != name else ""
            label = name.translate(_SUIT_SYMBOLS) if len(rows) == 4 else name
            axes.text(
                x + 0.5,
                y + (0.32 if value else 0.52),
                label,
                color=ink,
                size=8.5,
                ha="center",
                va="center",
            )
            axes.text(
                x + 0.5, y + 0.7, value, color=ink, size=9, weight="bold", ha="center", va="center"
            )
    top, left = len(rows) + 0.3, ranks / 2 - len(grid.colours) / 4
    for at, colour in enumerate(grid.colours):
        axes.add_patch(Rectangle((left + at / 2, top), 0.5, 0.3, facecolor=colour))
    for edge, text, side in (
        (left - 0.15, grid.legend[0], "right"),
        (ranks - left + 0.15, grid.legend[1], "left"),
    ):
        axes.text(edge, top + 0.17, text, color=_GREY, size=9, ha=side, va="center")
    axes.set(xlim=(0, ranks), ylim=(top + 0.4, 0))
    axes.set_axis_off()


def _lines(axes: Axes, lines: Lines) -> None:
    xs, series = lines
    for (name, values), colour, style in zip(
        series.items(), _LINE_COLOURS, ("o-", "s--", ":"), strict=False
    ):
        axes.plot(xs, values, style, color=colour, label=name, markersize=5, clip_on=False)
    axes.set(xlabel="Opponents", xticks=xs, ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color="#e8e8e8")
    axes.legend(frameon=False)


def _bars(axes: Axes, bars: Bars) -> None:
    labels, series, digits = bars
    height = 0.8 / len(series)
    for at, (name, values) in enumerate(series.items()):
        places = [row - 0.4 + height * (at + 0.5) for row in range(len(labels))]
        drawn = axes.barh(places, values, height, color=_LINE_COLOURS[at], label=name)
        axes.bar_label(drawn, [f"{value:.{digits}%}" for value in values], padding=3, size=8)
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    axes.margins(x=0.14, y=0.02)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if len(series) > 1:
        axes.legend(frameon=False, loc="best")
