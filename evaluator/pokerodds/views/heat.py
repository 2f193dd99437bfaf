"""Heat grids. Each cell prints its value, so colour only adds to it."""

from collections.abc import Container, Mapping
from typing import NamedTuple, TypeVar

from pokerodds.cards.card import DECK, Card
from pokerodds.cards.combos import grid_hand
from pokerodds.cards.notation import RANKS
from pokerodds.rules.games import find_game

# Orange below the middle and blue above, which stay apart in the common kinds of colour
# blindness. All are in the 256-colour palette, and cells set their ink too, so the terminal's
# theme does not matter.
_ORANGES = "#af5f00", "#d78700", "#ffaf5f", "#ffd7af"
BLUES = "#afd7ff", "#87afff", "#0087d7", "#005faf"
SCALE = *_ORANGES, "#eeeeee", *BLUES
_DARK = {"#af5f00", "#0087d7", "#005faf"}
MIDDLE = len(SCALE) // 2
_MIN_STEP = 0.001  # of equity from one colour to the next, which the legend can tell apart
_GAIN_STOPS = 0.01, 0.25, 1, 3  # from which a gain has each colour, but for the first

Key = TypeVar("Key")


class Heat(NamedTuple):
    """One cell of a heat grid: its text and its background colour."""

    text: str
    colour: str

    @property
    def ink(self) -> str:
        """The colour of text that reads on this background."""
        return "#ffffff" if self.colour in _DARK else "#000000"


class HeatGrid(NamedTuple):
    """A grid of coloured cells, which the terminal, the HTML and the pictures all draw."""

    rows: list[str]
    columns: list[str]
    cells: list[list[tuple[str, Heat | None]]]  # each cell's name, and its value if it has one
    legend: list[Heat]  # each colour, and the value that it stands for
    meaning: str  # of the colours
    caption: str


def equity_heats(
    equities: Mapping[Key, float], middle: float, outliers: int = 0
) -> tuple[dict[Key, Heat], list[Heat]]:
    """A coloured cell for each equity, and the legend.

    The colours are fitted to the equities on each side of the middle, but for some `outliers` at
    the top.
    """
    rising = sorted(equities.values()) or [middle]
    reach = {-1: middle - rising[0], 1: rising[-1 - outliers] - middle}
    stops = {middle: SCALE[MIDDLE]}
    for side in reach:
        steps = min(MIDDLE, int(reach[side] / _MIN_STEP))
        for step in range(1, steps + 1):
            stops[middle + side * reach[side] * step / steps] = SCALE[MIDDLE + side * step]

    def heat(equity: float) -> Heat:
        nearest = min(stops, key=lambda stop: abs(stop - equity))
        if round(equity, 12) in (0, 1):  # only what is certain shows as 0 or 100
            return Heat(f"{abs(100 * equity):.0f}", stops[nearest])
        return Heat(f"{min(99.9, max(0.1, 100 * equity)):.1f}", stops[nearest])

    cells = {key: heat(equity) for key, equity in equities.items()}
    return cells, list(map(heat, sorted(stops)))


def gain_heats(
    gains: Mapping[Key, float], too_close: Container[Key] = ()
) -> tuple[dict[Key, Heat], list[Heat]]:
    """A coloured cell for each gain, and the legend.

    The sign is the decision, so even a small gain has a colour. One that is `too_close` to 0 for
    its sign to be known is grey, and has ~ in place of the sign.
    """

    def heat(gain: float) -> Heat:
        step = (abs(gain) > 1e-9) + sum(abs(gain) >= stop for stop in _GAIN_STOPS[1:])
        decimals = (abs(gain) < 0.995) + (abs(gain) < 9.95)
        text = f"{gain:+.{decimals}f}".replace("0.", ".") if step else "0"
        return Heat(text, SCALE[MIDDLE + (step if gain > 0 else -step)])

    stops = sorted(side * stop for stop in _GAIN_STOPS for side in (-1, 1))
    cells = {key: heat(gain) for key, gain in gains.items()}
    for key in filter(too_close.__contains__, gains):
        cells[key] = Heat("~" + cells[key].text.lstrip("+-"), SCALE[MIDDLE])
    return cells, list(map(heat, stops))


def hand_grid(
    values: Mapping[str, Heat], legend: list[Heat], meaning: str, caption: str, game: str
) -> HeatGrid:
    """The grid of a game's starting hands, 13 by 13 with a full deck."""
    ranks = _ranks(game)
    indices = range(len(ranks))
    names = [[str(grid_hand(row, column)) for column in indices] for row in indices]
    cells = [[(name, values.get(name)) for name in row] for row in names]
    caption += " Suited is above the diagonal."
    return HeatGrid(ranks, ranks, cells, legend, meaning, caption)


def card_grid(
    values: Mapping[Card, Heat], legend: list[Heat], meaning: str, caption: str, game: str
) -> HeatGrid:
    """The grid of a game's cards, with a row for each suit."""
    ranks = _ranks(game)
    cells = [
        [(str(card), values.get(card)) for card in DECK[48 + suit :: -4][: len(ranks)]]
        for suit in (3, 2, 1, 0)
    ]
    return HeatGrid(list("shdc"), ranks, cells, legend, meaning, caption)


def _ranks(game: str) -> list[str]:
    return list(RANKS[find_game(game).high.lowest_rank :][::-1])
