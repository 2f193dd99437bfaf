"""Heat grids. Each cell prints its value, so colour only adds to it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from pokerodds.cards.card import DECK, Card
from pokerodds.cards.combos import grid_hand
from pokerodds.cards.notation import RANKS
from pokerodds.rules.games import find_game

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
    """What the terminal, the HTML and the pictures all draw."""

    rows: list[str]
    columns: list[str]
    cells: list[list[tuple[str, Heat | None]]]  # each cell's name, and its value if it has one
    legend: tuple[str, str]  # what the two ends of `colours` mean
    colours: tuple[str, ...]
    caption: str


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
    values: Mapping[str, Heat],
    legend: tuple[str, str],
    caption: str,
    game: str,
    colours: tuple[str, ...] = SCALE,
) -> HeatGrid:
    ranks = _ranks(game)
    names = [
        [str(grid_hand(row, column)) for column in range(len(ranks))] for row in range(len(ranks))
    ]
    cells = [[(name, values.get(name)) for name in row] for row in names]
    return HeatGrid(ranks, ranks, cells, legend, colours, f"{caption} {SUITED_ABOVE}")


def card_grid(
    values: Mapping[Card, Heat], legend: tuple[str, str], caption: str, game: str
) -> HeatGrid:
    ranks = _ranks(game)
    cells = [
        [(str(card), values.get(card)) for card in DECK[48 + suit :: -4][: len(ranks)]]
        for suit in (3, 2, 1, 0)
    ]
    return HeatGrid(list("shdc"), ranks, cells, legend, SCALE, caption)


def _ranks(game: str) -> list[str]:
    return list(RANKS[find_game(game).high.lowest_rank :][::-1])
