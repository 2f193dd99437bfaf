"""Whether calling an all-in pays."""

from dataclasses import dataclass
from fractions import Fraction

from pokerodds.base.display import Tabular
from pokerodds.base.errors import PokerError
from pokerodds.base.limits import real_number
from pokerodds.hands.pots import MOST_CHIPS


@dataclass(frozen=True)
class PotOdds(Tabular):
    _view = "odds.PotOddsView"

    pot: float
    call: float
    needed: float  # the equity at which calling breaks even
    equity: float
    ev: float  # what calling gains over folding, on average


def pot_odds(equity: float | Fraction, pot: float, call: float) -> PotOdds:
    """`pot` is everything in the middle, the bet you face included, but not your own `call`.

    No more betting follows, and there is no rake. For side pots, see `all_in`.
    """
    share = real_number("equity", equity, 0, 1)
    pot, call = real_number("pot", pot, 0, MOST_CHIPS), real_number("call", call, 0, MOST_CHIPS)
    if call > pot:
        raise PokerError(
            f"a call of {call:g} is more than the pot of {pot:g}, which must include the bet"
        )
    if not pot:
        raise PokerError("the pot is 0; it is everything in the middle, the bet you face included")
    return PotOdds(pot, call, call / (pot + call), share, share * (pot + call) - call)
