"""The unit that a review's amounts are shown in.

A tournament's are in big blinds, as its chips are worth less with each level.
"""

from pokerodds.base.errors import printable
from pokerodds.histories.hand import TOURNAMENT_CHIPS
from pokerodds.review.rows import ReviewRow


def unit_name(unit: str) -> str:
    return "tournament bb" if unit == TOURNAMENT_CHIPS else printable(unit)


def as_shown(row: ReviewRow) -> ReviewRow:
    """The row with its amounts in the unit that `unit_name` names."""
    if row.unit != TOURNAMENT_CHIPS:
        return row
    return row._replace(
        big_blind=row.big_blind / row.big_blind,
        net=row.net / row.big_blind,
        fees=row.fees / row.big_blind,
        expected=row.expected and row.expected / row.big_blind,
        deviation=row.deviation and row.deviation / float(row.big_blind),
    )
