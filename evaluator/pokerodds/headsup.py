"""Exact hold'em equity of two ranges before the flop, from the table of all match-ups."""

from functools import cache

from . import _core, tablefile
from .cards import FULL_DECK
from .games import HOLDEM
from .jobs import Runner
from .spots import Spot
from .tally import Tally, Wanted

TABLE = "preflop-matchups"
TABLE_ROW_BYTES = 4 * 1326


def applies(spot: Spot, wanted: Wanted) -> bool:
    if spot.game != HOLDEM or len(spot.seats) != 2 or wanted.categories:
        return False
    return spot.deck | spot.seats[0].known | spot.seats[1].known == FULL_DECK


def tally(spot: Spot, wanted: Wanted, runner: Runner) -> Tally:
    spot = spot.listed()
    data = _core.heads_up(spot.for_core(), wanted.for_core(spot), _wins())
    runner.report(1, 1)
    return Tally(spot, wanted, data)


@cache
def _wins() -> bytes:
    return tablefile.read(TABLE, {"wins": 169 * TABLE_ROW_BYTES})["wins"]
