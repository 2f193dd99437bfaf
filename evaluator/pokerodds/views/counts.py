"""The views of the chart of starting hands, and of frequencies."""

from collections.abc import Mapping

from pokerodds.analysis.frequencies import Frequencies
from pokerodds.analysis.odds import Odds
from pokerodds.base.display import Record
from pokerodds.ranges.range import Range

from .blocks import BarColumn, Column, Table, label_column, percent_column
from .chances import best_first
from .heat import around, equity_heat, hand_grid
from .pictures import Bars, Picture
from .words import percent, plural


def chart_picture(hands: Mapping[str, Odds]) -> Picture:
    opponents, equities = (
        hands["AA"].opponents,
        {name: float(odds.equity) for name, odds in hands.items()},
    )
    fair = 1 / (opponents + 1)
    # Aces are so far ahead that a scale up to them would wash out all the rest.
    colour = around(fair, min(equities.values()), sorted(equities.values())[-8])
    values = {name: equity_heat(equity, colour(equity)) for name, equity in equities.items()}
    grid = hand_grid(
        values,
        ("below", f"above an equal share ({percent(fair, 1)})"),
        "Exact equity in %.",
        "holdem",
    )
    return Picture(f"Starting hands against {plural(opponents, 'random hand')}", grid.caption, grid)


def chart_table(hands: Mapping[str, Odds]) -> Table:
    rows, combos = list[Record](), 0
    for place, (name, odds) in enumerate(hands.items(), 1):
        combos += len(Range(name))
        chances = {key: float(getattr(odds, key)) for key in ("equity", "win", "tie")}
        rows.append({"place": place, "hand": name, **chances, "top": combos / 1326})
    shares = map(percent_column, ("equity", "win", "tie", "top"))
    return Table(
        [Column("place"), label_column("hand", "Hand"), *shares, BarColumn("equity", 24)], rows
    )


def frequency_table(found: Frequencies, exact: Frequencies | None = None) -> Table:
    """Dealt hands can be set beside the exact counts."""
    rows, shares, errors = list[Record](), found.shares, found.stderrs
    for category in best_first(found.game):
        rows.append(
            {
                "category": category.label,
                "count": found[category],
                "share": shares[category],
                "stderr": errors[category],
            }
        )
        if exact:
            rows[-1] |= {
                "expected": exact.shares[category] * found.hands,
                "exact": exact.shares[category],
            }
    one_in = Column("share", "One in", lambda share: f"{1 / share:,.1f}" if share else "-")
    more = (
        [Column("expected", "Expected", "{:,.1f}".format), percent_column("exact", None, 4)]
        if exact
        else [one_in]
    )
    first = [
        label_column("category", "Category"),
        Column("count", "Count", "{:,}".format),
        percent_column("share", None, 4),
    ]
    return Table(
        [*first, *more, BarColumn("count", 14 if exact else 18, max(found.values()))], rows
    )


def frequency_picture(found: Frequencies, exact: Frequencies | None = None) -> Picture:
    hands, order = f"{plural(found.hands, 'hand')} of {found.cards} cards", best_first(found.game)
    caption = f"Exact, over all {hands}." if found.exact else f"Dealt: {hands}, seed {found.seed}."
    series = {"exact" if found.exact else "dealt": found} | ({"exact": exact} if exact else {})
    shares = {name: [counts.shares[c] for c in order] for name, counts in series.items()}
    return Picture(
        f"Hand categories in {found.game}", caption, Bars([c.label for c in order], shares, 4)
    )
