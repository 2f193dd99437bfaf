"""The 169 starting hands against random opponents."""

from functools import cache

from pokerodds.base.errors import DealError
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.limits import whole_number
from pokerodds.base.question import Question
from pokerodds.base.results import Plottable
from pokerodds.cards.card import format_cards
from pokerodds.cards.combos import StartingHand
from pokerodds.tables.preflop import TABLE_OPPONENTS, hand_order

from .odds import Odds, odds


class Chart(FrozenMap[str, Odds], Plottable):
    """The odds of each of the 169 starting hands, by name, from the best equity down."""

    __slots__ = ()
    _view = "analysis.chart.ChartView"
    question = Question()

    def __repr__(self) -> str:
        (best, top), *_, (worst, last) = self.items()
        equities = f"{best} {float(top.equity):.2%} down to {worst} {float(last.equity):.2%}"
        return f"<Chart of {len(self)} starting hands against {top.opponents}: {equities}>"


def chart(opponents: int = 1) -> Chart:
    """Exact hold'em odds of each starting hand, such as "AKs", from the best equity down."""
    opponents = whole_number("opponents for a chart", opponents, 1, TABLE_OPPONENTS, DealError)
    return Chart((str(hand), result) for hand, result in _odds_best_first(opponents))


@cache
def _odds_best_first(opponents: int) -> list[tuple[StartingHand, Odds]]:
    return [
        (hand, odds(format_cards(hand.example), "", opponents)) for hand in hand_order(opponents)
    ]
