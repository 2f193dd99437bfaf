"""The pictures behind --plot."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pokerodds.base.files import replacing

from .heat import HeatGrid

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import PercentFormatter
except ImportError:
    raise ImportError(
        "--plot needs matplotlib. Install it with `pip install matplotlib`, "
        "or as the extra: `pip install '.[plot]'` in the pokerodds source folder"
    ) from None

_LINE_COLOURS = ("#005faf", "#d78700", "#606060")
_SUIT_SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
_GREY = "#606060"


def heat_grid(path: Path, title: str, caption: str, grid: HeatGrid, ranks: int = 13) -> None:
    rows = [row[:ranks] for row in grid.cells[:ranks]]
    figure, axes = _figure(title, caption, 8.2, 1.35 + 0.57 * len(rows))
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
    _save(figure, path)


def lines(
    path: Path, title: str, caption: str, xs: Sequence[int], series: Mapping[str, Sequence[float]]
) -> None:
    figure, axes = _figure(title, caption, 7, 4.4)
    for (name, values), colour, style in zip(
        series.items(), _LINE_COLOURS, ("o-", "s--", ":"), strict=False
    ):
        axes.plot(xs, values, style, color=colour, label=name, markersize=5, clip_on=False)
    axes.set(xlabel="Opponents", xticks=xs, ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color="#e8e8e8")
    axes.legend(frameon=False)
    _save(figure, path)


def bars(
    path: Path,
    title: str,
    caption: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[float]],
) -> None:
    figure, axes = _figure(title, caption, 7, 5)
    height = 0.8 / len(series)
    for at, (name, values) in enumerate(series.items()):
        places = [row - 0.4 + height * (at + 0.5) for row in range(len(labels))]
        drawn = axes.barh(places, values, height, color=_LINE_COLOURS[at], label=name)
        axes.bar_label(drawn, [f"{value:.4%}" for value in values], padding=3, size=8)
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    axes.margins(x=0.14, y=0.02)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if len(series) > 1:
        axes.legend(frameon=False, loc="upper right")
    _save(figure, path)


def _figure(title: str, caption: str, width: float, height: float) -> tuple[Figure, Axes]:
    figure = Figure((width, height), facecolor="white")
    top = 1 - 0.75 / height  # the title and the caption take three quarters of an inch
    figure.set_layout_engine("constrained", rect=(0.015, 0.01, 0.97, top))
    axes = figure.subplots()
    figure.text(0.022, 1 - 0.33 / height, title, size=13, weight="bold", parse_math=False)
    figure.text(0.022, 1 - 0.57 / height, caption, size=9.5, color=_GREY, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _save(figure: Figure, path: Path) -> None:
    kind = path.suffix[1:].lower()
    # No date or version in the file, so that the same picture is the same bytes.
    metadata = {"Date": None} if kind == "svg" else {"Software": None}
    with matplotlib.rc_context({"svg.hashsalt": "pokerodds"}), replacing(path) as file:
        figure.savefig(file, format=kind, dpi=130, metadata=metadata)
