"""A review as a page lists and graphs it, as JSON values."""

from decimal import Decimal

from pokerodds.base.results import Record
from pokerodds.cards.card import card_set, format_cards
from pokerodds.cards.combos import starting_hand
from pokerodds.histories.hand import TOURNAMENT_CHIPS
from pokerodds.review.totals import Review

from ..data import blocks_data
from ..words import percent
from .totals import ReviewView
from .units import unit_name

_GRAPH_POINTS = 1500  # which is more than a screen can tell apart
_SKIPPED_SHOWN = 500


def review_data(review: Review) -> Record:
    """The totals, what was skipped, and for each unit its hands and its graph."""
    view = ReviewView(review)
    return {
        "totals": blocks_data([*view.overview(), view.method()]),
        "skipped": list(map(str, review.skipped[:_SKIPPED_SHOWN])),
        "skippedCount": len(review.skipped),
        "hasTournaments": TOURNAMENT_CHIPS in review.totals,
        "units": {unit: _hands_and_graph(view, unit) for unit in review.totals},
    }


def _hands_and_graph(view: ReviewView, unit: str) -> Record:
    decimals = view.decimals(unit)

    def sortable(amount: Decimal | None) -> tuple[float, str] | None:
        return None if amount is None else (float(amount), f"{amount:+z,.{decimals}f}")

    rows = [
        {
            "number": number,
            "unit": unit,
            "id": row.id,
            "time": f"{row.time:%Y-%m-%d %H:%M}" if row.time else "",
            "position": row.position or "",
            "cards": row.cards,
            "name": _hand_name(row.cards),
            "net": sortable(row.net),
            "expected": sortable(row.expected),
            "luck": sortable(None if row.expected is None else row.net - row.expected),
            "equity": None if row.equity is None else (row.equity, percent(row.equity, 1)),
        }
        for number, row in enumerate(view.shown_rows)
        if row.unit == unit
    ]
    drawn = [*range(0, len(rows), 1 + len(rows) // _GRAPH_POINTS), len(rows)]
    graph = {
        name: [(hands, totals[hands]) for hands in drawn]
        for name, totals in view.graph(unit).series.items()
    }
    return {"name": unit_name(unit), "rows": rows, "graph": graph}


def _hand_name(cards: str) -> str:
    """The name that a player would search for: AKs, or in other games the ranks, highest first."""
    held = card_set(cards)
    return str(starting_hand(held)) if held.bit_count() == 2 else format_cards(held)[::2]
