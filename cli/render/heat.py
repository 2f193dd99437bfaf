"""Heat grids for the terminal. Each cell prints its value, so colour only adds to it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rich.text import Text

from pokerodds.cards.card import DECK, Card
from pokerodds.cards.combos import grid_hand
from pokerodds.cards.notation import RANKS

from . import screen

# Orange below the middle and blue above, which stay apart in the common kinds of colour
# blindness. All are in the 256-colour palette, and cells set their ink too, so the terminal's
# theme does not matter.
SCALE = (
    "#af5f00",
    "#d78700",
    "#ffaf5f",
    "#ffd7af",
    "#eeeeee",
    "#afd7ff",
    "#87afff",
    "#0087d7",
    "#005faf",
)
_DARK = {"#af5f00", "#0087d7", "#005faf"}
MIDDLE = len(SCALE) // 2

SUITED_ABOVE = "Suited hands are above the diagonal, offsuit below."


class Heat(NamedTuple):
    text: str
    colour: str

    @property
    def ink(self) -> str:
        return "#ffffff" if self.colour in _DARK else "#000000"


class HeatGrid(NamedTuple):
    """What both the terminal and the pictures draw."""

    rows: list[str]
    columns: list[str]
    cells: list[list[tuple[str, Heat | None]]]  # each cell's name, and its value if it has one
    legend: tuple[str, str]  # what the two ends of `colours` mean
    colours: tuple[str, ...]


def around(middle: float, low: float = 0, high: float = 1) -> Callable[[float], str]:
    """Colours a value by how far it is from the middle towards either end."""

    def colour(value: float) -> str:
        reach = (high - middle if value > middle else middle - low) or 1
        return SCALE[MIDDLE + round(MIDDLE * max(-1, min(1, (value - middle) / reach)))]

    return colour


def equity_heat(equity: float, colour: str) -> Heat:
    """Only what is certain shows as 0 or 100."""
    text = f"{100 * equity:.0f}" if equity in (0, 1) else f"{min(99.9, max(0.1, 100 * equity)):.1f}"
    return Heat(text, colour)


def hand_grid(
    values: Mapping[str, Heat], legend: tuple[str, str], colours: tuple[str, ...] = SCALE
) -> HeatGrid:
    names = [[str(grid_hand(row, column)) for column in range(13)] for row in range(13)]
    cells = [[(name, values.get(name)) for name in row] for row in names]
    return HeatGrid(list(RANKS[::-1]), list(RANKS[::-1]), cells, legend, colours)


def card_grid(values: Mapping[Card, Heat], legend: tuple[str, str]) -> HeatGrid:
    cells = [
        [(str(card), values.get(card)) for card in DECK[48 + suit :: -4]] for suit in (3, 2, 1, 0)
    ]
    return HeatGrid(list("shdc"), list(RANKS[::-1]), cells, legend, SCALE)


def render(grid: HeatGrid, caption: str, ranks: int = 13) -> Text:
    """A short deck shows only its first `ranks` ranks."""
    lines = [screen.faint("  " + "".join(f"{label:>4} " for label in grid.columns[:ranks]))]
    for label, row in zip(grid.rows[:ranks], grid.cells, strict=False):
        line = screen.suit("cdhs".index(label)) if label.islower() else screen.faint(label)
        line = Text.assemble(line, " ")
        for _, heat in row[:ranks]:
            if heat is None:
                line.append(f"{screen.symbol('·', '.'):>4} ", "dim")
            else:
                line.append(f"{heat.text:>4} ", f"{heat.ink} on {heat.colour}")
        lines.append(line)
    lines += [Text(), screen.faint(caption)]
    console = screen.console()
    if console.color_system and not console.no_color:
        swatches = [("  ", f"on {colour}") for colour in grid.colours]
        lines.append(
            Text.assemble((grid.legend[0] + " ", "dim"), *swatches, (" " + grid.legend[1], "dim"))
        )
    return Text("\n").join(lines)
