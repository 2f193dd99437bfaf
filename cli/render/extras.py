"""The blocks that --categories and --pot add to `odds` and `equity`."""

from collections.abc import Mapping, Sequence
from typing import SupportsFloat

from rich.console import Group, RenderableType

import pokerodds as po
from pokerodds.rules.games import find_game

from . import screen

_PLAYERS_ACROSS = 5


def category_table(
    columns: Mapping[str, Mapping[po.Category, SupportsFloat] | None], game: str
) -> RenderableType | None:
    shown = [(name, shares) for name, shares in columns.items() if shares]
    parts: list[RenderableType] = []
    for start in range(0, len(shown), _PLAYERS_ACROSS):
        names, shares = zip(*shown[start : start + _PLAYERS_ACROSS], strict=True)
        rows = [
            [
                category.label,
                *(screen.percent(own[category]) if own[category] else "-" for own in shares),
            ]
            for category in best_first(game)
            if any(own[category] for _, own in shown)
        ]
        parts += ["", screen.table(["Ends with", *names], rows, "<" + ">" * len(names))]
    return Group(*parts[1:]) if parts else None


def best_first(game: str) -> Sequence[po.Category]:
    ranking = find_game(game).high
    return ranking.order if ranking.lowball else ranking.order[::-1]


def price(equity: SupportsFloat, pot: float | None, call: float | None) -> "po.PotOdds | None":
    return None if pot is None or call is None else po.pot_odds(float(equity), pot, call)


def signed(chips: float) -> str:
    return f"{round(chips, 2) + 0:+,.2f}"


def price_facts(odds: "po.PotOdds | None", stderr: float = 0) -> RenderableType | None:
    if odds is None:
        return None
    if abs(odds.equity - odds.needed) <= max(2 * stderr, 1e-12):
        verdict = "too close to tell from this sample" if stderr else "calling breaks even"
    else:
        verdict = "calling pays" if odds.ev > 0 else "folding is better"
    return screen.facts(
        {
            "Call": f"{screen.amount(odds.call)} into a pot of {screen.amount(odds.pot)}",
            "Equity needed": screen.percent(odds.needed),
            "Equity held": screen.percent(odds.equity),
            "Expected value": screen.bold(f"{signed(odds.ev)}: {verdict}"),
        }
    )
