"""The two hold'em tables for before the flop, which have a row for each starting hand."""

from functools import cache
from math import factorial

from pokerodds.cards.combos import STARTING_HANDS, StartingHand
from pokerodds.core.deal_counts import COUNT_BYTES, Counts

from . import tablefile

ODDS_TABLE, MATCHUPS_TABLE = "preflop-odds", "preflop-matchups"
TABLE_OPPONENTS = 9
ODDS_ROW_BYTES = COUNT_BYTES * sum(size + 1 for size in range(1, TABLE_OPPONENTS + 1))
MATCHUPS_ROW_BYTES = 4 * 1326


def stored_counts(hand: StartingHand) -> Counts:
    """The counting method's result against one to nine random opponents."""
    row = slice(hand.row * ODDS_ROW_BYTES, (hand.row + 1) * ODDS_ROW_BYTES)
    return Counts.unpack(1, odds_fields()["hero"][row], odds_fields()["rivals"][row])


@cache
def hand_order(opponents: int) -> tuple[StartingHand, ...]:
    """The starting hands, from the best equity against so many random hands down."""
    pot = factorial(opponents + 1)  # chips that any number of winners can split

    def chips(hand: StartingHand) -> int:
        by_ties = stored_counts(hand).by_ties(opponents)
        return sum(pot // winners * deals for winners, deals in enumerate(by_ties, 1))

    return tuple(sorted(STARTING_HANDS, key=chips, reverse=True))


@cache
def odds_fields() -> dict[str, bytes]:
    """The fields of the table of odds against random opponents."""
    return tablefile.read(ODDS_TABLE, dict.fromkeys(("hero", "rivals"), 169 * ODDS_ROW_BYTES))


@cache
def matchup_wins() -> bytes:
    """The number of boards on which each starting hand beats each combo, as 32-bit counts."""
    return tablefile.read(MATCHUPS_TABLE, {"wins": 169 * MATCHUPS_ROW_BYTES})["wins"]
