"""Whether calling an all-in pays in prize money."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import fsum, hypot, isclose, sqrt
from typing import NamedTuple, TypeAlias

from pokerodds.base.public import public
from pokerodds.base.results import Shown
from pokerodds.engine.pot_winners import PotWinners
from pokerodds.hands.pots import Pot, cut_pots
from pokerodds.tournament.payoffs import IcmPayoff, Stacks

from .outcomes import Outcome, outcomes_of
from .pot_odds import Call

# Gives the outcomes of the same deals, played for other pots.
OutcomesForPots: TypeAlias = Callable[[list[Pot]], Mapping[Outcome, float]]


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


class ExpectedPrize(NamedTuple):
    mean: float
    stderr: float


class PrizeOutcomes:
    """Each player's prize money in each outcome of an all-in."""

    def __init__(
        self, outcomes: Mapping[Outcome, float], starting_stacks: Stacks, payoff: IcmPayoff
    ) -> None:
        self.outcomes, self.starting_stacks, self.payoff = outcomes, starting_stacks, payoff
        prizes = payoff.values([outcome.chips for outcome in outcomes], starting_stacks)
        self._prizes = list(zip(outcomes, prizes, strict=True))

    def expected_prize(self, player: int) -> ExpectedPrize:
        """A player's mean prize money over the outcomes, and its standard error."""
        mean = fsum([outcome.chance * prizes[player] for outcome, prizes in self._prizes])
        deviations = [prizes[player] - mean for _, prizes in self._prizes]
        weighted = zip(self.outcomes.values(), deviations, strict=True)
        return ExpectedPrize(mean, sqrt(fsum([squares * size**2 for squares, size in weighted])))

    def prize_when_first_takes(self, chips: float) -> float | None:
        """The first player's mean prize money on taking so many chips; None if that cannot be."""
        matching = [
            (outcome.chance, prizes[0])
            for outcome, prizes in self._prizes
            if isclose(outcome.chips[0], chips)
        ]
        total = fsum([chance for chance, _ in matching])
        return fsum([chance * prize for chance, prize in matching]) / total if total else None


def prize_odds(
    called: PrizeOutcomes, call: Call, pot: float, outcomes_for_pots: OutcomesForPots
) -> PrizeOdds:
    """The first player's call in prize money, given the outcomes if it is made."""
    folding = _after_folding(called, call.bet, pot, outcomes_for_pots).expected_prize(0)
    calling = called.expected_prize(0)
    win = called.prize_when_first_takes(call.spare + call.cost + call.pot)
    loss = called.prize_when_first_takes(call.spare)
    needed = None
    if win is not None and loss is not None and not isclose(win, loss):
        needed = (folding.mean - loss) / (win - loss)
    in_chips = call.odds(fsum([outcome.chance * outcome.chips[0] for outcome in called.outcomes]))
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
    )


def _after_folding(
    called: PrizeOutcomes, bet: float, pot: float, outcomes_for_pots: OutcomesForPots
) -> PrizeOutcomes:
    """The outcomes when the first player gives up `bet`, and the others play for it and the pot.

    The folded hand stays in the deal, for an empty pot.
    """
    chips, *rest = called.starting_stacks
    everyone = tuple(range(len(called.starting_stacks)))
    pots = [Pot(0, everyone), *cut_pots([bet, *rest], everyone[1:], pot), Pot(chips - bet, (0,))]
    if len(rest) > 1:
        outcomes = outcomes_for_pots(pots)
    else:  # the one opponent takes it with no showdown
        outcomes = outcomes_of([PotWinners(1, 0, (everyone,), (everyone,))], pots)
    return PrizeOutcomes(outcomes, called.starting_stacks, called.payoff)
