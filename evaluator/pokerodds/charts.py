"""The 169 starting hands against random opponents."""

from collections.abc import Mapping
from functools import cache

from .cards import spell
from .chances import Odds, odds
from .combos import STARTING_HANDS, StartingHand
from .counting import TABLE_OPPONENTS
from .errors import DealError
from .frozen import FrozenMap
from .limits import whole_number


def chart(opponents: int = 1) -> Mapping[str, Odds]:
    """Exact hold'em odds of each starting hand, such as "AKs", from the best equity down."""
    opponents = whole_number("opponents for a chart", opponents, 1, TABLE_OPPONENTS, DealError)
    return FrozenMap((str(hand), result) for hand, result in _ranked(opponents).items())


def chart_order(opponents: int) -> list[StartingHand]:
    return list(_ranked(opponents))


@cache
def _ranked(opponents: int) -> dict[StartingHand, Odds]:
    results = {hand: odds(spell(hand.example), "", opponents) for hand in STARTING_HANDS}
    return dict(sorted(results.items(), key=lambda item: -item[1].equity))
