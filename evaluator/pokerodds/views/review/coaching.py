"""Leaks and grades as a page shows them, as JSON values. Each row says what a click on it opens."""

from collections import defaultdict
from collections.abc import Sequence

from pokerodds.base.command_lines import format_amount, format_argument
from pokerodds.base.results import Record
from pokerodds.review.grading import Grades
from pokerodds.review.leaks import GROUPINGS
from pokerodds.review.shove_spots import PROGRESSIVE, ShoveSpot
from pokerodds.review.totals import Review
from pokerodds.rules.positions import positions
from pokerodds.tournament.table import seats_in

from ..data import blocks_data, grid_data
from .grades import GradesView
from .leaks import LeaksView


def leaks_data(review: Review, by: str, unit: str) -> Record:
    """The table, any grid, and the numbers of each group's hands among the review's rows."""
    view, numbers = LeaksView(review.by(by, unit)), defaultdict[str | None, list[int]](list)
    for number, row in enumerate(review.rows):
        if row.unit == unit:
            numbers[GROUPINGS[by].group_of(row)].append(number)
    return {
        "table": blocks_data([view.table()])[0],
        "grid": grid_data(view.grid()) if by == "hand" else None,
        "groups": [{"name": name, "hands": numbers[name]} for name in view.result],
        "notes": blocks_data([view.notes()]),
    }


def grades_data(grades: Grades, spots: Sequence[ShoveSpot]) -> Record:
    """The summary, and a table of mistakes for each unit, with the spot of each."""
    view, spot_of = GradesView(grades), dict(zip(grades.rows, spots, strict=True))
    tables = [
        {
            "title": blocks_data([view.title(unit)]),
            "table": blocks_data([view.table(mistakes)])[0],
            "spots": [_tournament_fields(spot_of[row]) for row in mistakes],
        }
        for unit in grades.costs
        if (mistakes := view.mistakes(unit))
    ]
    return {
        "summary": blocks_data([view.summary()]),
        "tables": tables,
        "notes": blocks_data([view.left_out(), view.notes()]),
    }


def _tournament_fields(spot: ShoveSpot) -> Record:
    """What the fields of the tournament screen must hold to show a decision."""
    table, names = spot.table, positions(len(spot.table.stacks))
    opener, amount, opening = spot.opened or (None, 0.0, "")
    return {
        "table": list(map(format_amount, table.stacks)),
        "blinds": format_argument(table.blinds),
        "ante": format_amount(table.ante) if table.ante else "",
        "bb_ante": format_amount(table.bb_ante) if table.bb_ante else "",
        "payouts": format_argument(spot.prizes),
        "field": format_argument(spot.others),
        "bounties": list(map(format_amount, spot.bounties)),
        "progressive": format_amount(PROGRESSIVE) if spot.bounties else "",
        "opener": "" if opener is None else names[opener],
        "raise": format_amount(amount) if amount else "",
        "opening": opening,
        "decision": ",".join(names[seat] for seat in seats_in(spot.key)),
        "fixed": [],
    }
