"""Whether calling an all-in pays in prize money."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import fsum, hypot, isclose, sqrt
from typing import Any, NamedTuple, TypeAlias

from pokerodds.base.jobs import Runner
from pokerodds.base.public import public
from pokerodds.base.results import Shown
from pokerodds.engine.pot_winners import PotWinners
from pokerodds.hands.pots import Pot, cut_pots
from pokerodds.tournament.payoffs import IcmPayoff, Stacks

from .pot_odds import Call

# Gives every way that the same deals can go, when they are played for other pots.
PlayForPots: TypeAlias = Callable[[list[Pot]], Sequence[PotWinners]]

_ROUNDING = 1e-9


@public
@dataclass(frozen=True)
class PrizeOdds(Shown):
    """The first player's choice between calling and keeping the stack."""

    _view = "analysis.all_in.PrizeOddsView"

    call: float  # the chips at risk
    pot: float  # those that can be won
    equity: float  # the expected share of both together
    needed: float  # the equity that breaks even in chips
    prize_needed: float | None  # and in money; None if the player cannot both win and lose
    fold: float  # the prize money that folding is worth
    ev: float  # what calling gains over that
    stderr: float
    prizes: tuple[float, ...]
    others: tuple[float, ...]
    bounties: tuple[float, ...] | None = None
    progressive: float = 1.0


class ExpectedPrize(NamedTuple):
    mean: float
    stderr: float


class PrizeOutcomes:
    """Each player's chips and prize money, in each way that the showdown of an all-in can go."""

    def __init__(
        self,
        showdowns: Sequence[PotWinners],
        pots: Sequence[Pot],
        stacks: Stacks,
        payoff: IcmPayoff,
    ) -> None:
        """`stacks` are those before the hand, and the first pot has every player."""
        import numpy as np

        from pokerodds.tournament.endings import equal_shares, pay_endings

        self.stacks, self.payoff, players = stacks, payoff, range(len(stacks))

        def shares_of(number: int) -> Any:
            if len(pots[number].seats) == 1:
                return equal_shares(len(stacks))[[_as_bits(pots[number].seats)] * len(showdowns)]
            halves = [
                [_as_bits(way.first[number]), _as_bits(way.second[number])] for way in showdowns
            ]
            return equal_shares(len(stacks))[halves].mean(axis=1)

        endings = pay_endings(
            behind=np.zeros((1, len(stacks))),
            amounts=np.array([[pot.amount for pot in pots]], float),
            shares_of=cache(shares_of),
            last_pots=[
                max(n for n, pot in enumerate(pots) if seat in pot.seats) for seat in players
            ],
            bounties=payoff.bounties.by_seat,
        )
        self._chances, self._squares = np.array([showdown[:2] for showdown in showdowns]).T
        self._first_takes = endings.stacks[:, 0]
        self._prizes = payoff.values(endings, stacks, Runner(threads=1))

    def expected_chips(self) -> float:
        """The chips that the first player can expect to end with."""
        return fsum(self._chances * self._first_takes)

    def expected_prize(self, player: int) -> ExpectedPrize:
        """A player's mean prize money, and its standard error."""
        prizes = self._prizes[:, player]
        mean = fsum(self._chances * prizes)
        return ExpectedPrize(mean, sqrt(fsum(self._squares * (prizes - mean) ** 2)))

    def prize_when_first_takes(self, chips: float) -> float | None:
        """The first player's mean prize money on taking so many chips; None if that cannot be."""
        takes_that = abs(self._first_takes - float(chips)) <= _ROUNDING * float(chips)
        chances = self._chances * takes_that
        return fsum(chances * self._prizes[:, 0]) / fsum(chances) if chances.any() else None


@cache
def _as_bits(seats: tuple[int, ...]) -> int:
    return sum(1 << seat for seat in seats)


def prize_odds(called: PrizeOutcomes, call: Call, pot: float, play_for: PlayForPots) -> PrizeOdds:
    """The first player's call in prize money, given the outcomes if it is made."""
    folding = _after_folding(called, call.bet, pot, play_for).expected_prize(0)
    calling = called.expected_prize(0)
    win = called.prize_when_first_takes(call.spare + call.cost + call.pot)
    loss = called.prize_when_first_takes(call.spare)
    needed = None
    if win is not None and loss is not None and not isclose(win, loss):
        needed = (folding.mean - loss) / (win - loss)
    in_chips = call.odds(called.expected_chips())
    return PrizeOdds(
        call=in_chips.call,
        pot=in_chips.pot,
        equity=in_chips.equity,
        needed=in_chips.needed,
        prize_needed=needed,
        fold=folding.mean,
        ev=calling.mean - folding.mean,
        stderr=hypot(calling.stderr, folding.stderr),
        prizes=called.payoff.prizes,
        others=called.payoff.others,
        bounties=called.payoff.bounties.by_seat or None,
        progressive=float(called.payoff.bounties.progressive),
    )


def _after_folding(
    called: PrizeOutcomes, bet: float, pot: float, play_for: PlayForPots
) -> PrizeOutcomes:
    """The outcomes when the first player gives up `bet`, and the others play for it and the pot.

    The folded hand stays in the deal, for an empty pot.
    """
    chips, *rest = called.stacks
    everyone = tuple(range(len(called.stacks)))
    pots = [Pot(0, everyone), *cut_pots([bet, *rest], everyone[1:], pot), Pot(chips - bet, (0,))]
    # A lone opponent takes the pot with no showdown.
    showdowns = play_for(pots) if len(rest) > 1 else [PotWinners(1, 0, (everyone,), (everyone,))]
    return PrizeOutcomes(showdowns, pots, called.stacks, called.payoff)
