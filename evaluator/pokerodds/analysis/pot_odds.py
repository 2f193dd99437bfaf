"""Whether calling an all-in pays."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pokerodds.base.errors import PokerError
from pokerodds.base.limits import real_number
from pokerodds.base.public import public
from pokerodds.base.results import Tabular
from pokerodds.hands.pots import MAX_CHIPS, Pot


@public
@dataclass(frozen=True)
class PotOdds(Tabular):
    """The price of a call: the equity that it needs, and what it gains."""

    _view = "analysis.odds.PotOddsView"

    pot: float
    call: float
    needed: float  # the equity at which calling breaks even
    equity: float
    ev: float  # what calling gains over folding, on average


def pot_odds(equity: float | Fraction, pot: float, call: float) -> PotOdds:
    """The equity that a call needs, and its expected value with the `equity` given.

    `pot` is everything in the middle, the bet you face included, but not your `call`.

    No more betting follows, and there is no rake. For side pots, see `all_in`.
    """
    share = real_number("equity", equity, 0, 1)
    pot, call = real_number("pot", pot, 0, MAX_CHIPS), real_number("call", call, 0, MAX_CHIPS)
    if call > pot:
        raise PokerError(
            f"a call of {call:g} is more than the pot of {pot:g}, which must include the bet"
        )
    if not pot:
        raise PokerError("the pot is 0; it is everything in the middle, the bet you face included")
    return PotOdds(pot, call, call / (pot + call), share, share * (pot + call) - call)


class Call(NamedTuple):
    """The first player's call of an all-in that may have side pots."""

    bet: float  # in front of the player already, and lost by folding
    cost: float
    pot: float  # that the call can win
    spare: float  # the chips that nobody can match, which stay the player's either way

    def odds(self, chips: float) -> PotOdds:
        """The call's price, if the player expects to end with `chips`."""
        equity = min(1, max(0, (chips - self.spare) / (self.pot + self.cost)))
        pot, cost = float(self.pot), float(self.cost)
        return PotOdds(pot, cost, cost / (pot + cost), equity, equity * (pot + cost) - cost)


def first_players_call(chips: Sequence[float], bet: float, pots: Sequence[Pot]) -> Call | None:
    """The first player's call, or None if there is nothing to call.

    `chips` are all that each player has, with any bet.
    """
    matched = min(chips[0], max(chips[1:]))
    if matched <= bet:
        return None
    winnable = sum([pot.amount for pot in pots if 0 in pot.seats])
    return Call(bet, matched - bet, winnable - (chips[0] - bet), chips[0] - matched)
