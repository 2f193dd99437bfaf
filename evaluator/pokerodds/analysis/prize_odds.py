"""Whether calling an all-in pays in prize money."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import fsum, hypot, isclose, sqrt
from typing import NamedTuple

from pokerodds.base.public import public
from pokerodds.base.results import Shown
from pokerodds.engine.pot_winners import PotWinners
from pokerodds.hands.pots import Pot, cut_pots
from pokerodds.tournament.icm import Tournament

from .outcomes import Outcome, outcomes_of
from .pot_odds import Call


@public
@dataclass(frozen=True)
class PrizeOdds(Shown):
    """The first player's choice between calling and keeping the stack."""

    _view = "tournament.icm.PrizeOddsView"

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


class Prize(NamedTuple):
    mean: float
    stderr: float


class Payoffs:
    """Each player's prize money in each outcome of an all-in."""

    def __init__(
        self, outcomes: Mapping[Outcome, float], began: Sequence[float], tournament: Tournament
    ) -> None:
        self.outcomes, self.began, self.tournament = outcomes, began, tournament
        self._money = tournament.values([one.chips for one in outcomes], began)

    def prize(self, player: int) -> Prize:
        listed = list(zip(self.outcomes.items(), self._money, strict=True))
        mean = fsum([one.chance * money[player] for (one, _), money in listed])
        variance = fsum([squares * (money[player] - mean) ** 2 for (_, squares), money in listed])
        return Prize(mean, sqrt(variance))

    def when_first_takes(self, chips: float) -> float | None:
        """The first player's mean prize money then, if it happens."""
        listed = zip(self.outcomes, self._money, strict=True)
        alike = [(one.chance, own[0]) for one, own in listed if isclose(one.chips[0], chips)]
        total = fsum([chance for chance, _ in alike])
        return fsum([chance * money for chance, money in alike]) / total if total else None


def prize_odds(
    called: Payoffs, call: Call, pot: float, play: Callable[[list[Pot]], list[PotWinners]]
) -> PrizeOdds:
    """The call in prize money. `play` gives the endings of the same deals for other pots."""
    folded, prize = _after_folding(called, call.bet, pot, play).prize(0), called.prize(0)
    win = called.when_first_takes(call.spare + call.cost + call.pot)
    loss = called.when_first_takes(call.spare)
    needed = None
    if win is not None and loss is not None and not isclose(win, loss):
        needed = (folded.mean - loss) / (win - loss)
    in_chips = call.odds(fsum([one.chance * one.chips[0] for one in called.outcomes]))
    return PrizeOdds(
        call=in_chips.call,
        pot=in_chips.pot,
        equity=in_chips.equity,
        needed=in_chips.needed,
        prize_needed=needed,
        fold=folded.mean,
        ev=prize.mean - folded.mean,
        stderr=hypot(prize.stderr, folded.stderr),
        prizes=called.tournament.prizes,
        others=called.tournament.others,
    )


def _after_folding(
    called: Payoffs, bet: float, pot: float, play: Callable[[list[Pot]], list[PotWinners]]
) -> Payoffs:
    """The payoffs when the first player gives up `bet`, and the others play for it and the pot.

    The folded hand stays in the deal, for an empty pot.
    """
    chips, *rest = called.began
    everyone = tuple(range(len(called.began)))
    pots = [Pot(0, everyone), *cut_pots([bet, *rest], everyone[1:], pot), Pot(chips - bet, (0,))]
    pot_winners = play(pots) if len(rest) > 1 else [PotWinners(1, 0, (everyone,), (everyone,))]
    return Payoffs(outcomes_of(pot_winners, pots), called.began, called.tournament)
