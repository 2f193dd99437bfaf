"""A control variate for the sampled gains of shove or fold: the showdowns between two seats.

Most of a sample's noise is whether a shove is called, and who then wins. The table of match-ups
has the exact mean of both, for two seats with no other cards known. So the sampler also plays each
deal as such duels, and takes off how much better they went than their mean. That leaves the mean
gain as it is, whatever the stakes; stakes near the real ones leave the least noise.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokerodds.core.shove_or_fold import LOSES, WINS, decision_number

from .finishing_places import Floats
from .game import HANDS, ShoveGame
from .matchups import matchups


class Control(NamedTuple):
    """What the sampler needs to take the luck of the duels out of a gain."""

    stakes: Floats  # by decision and rival: the gain if called and beaten, and what a win adds
    means: Floats  # by decision and starting hand: of the sum of its duels


class _Duel(NamedTuple):
    """A decision against one rival, with every other seat folding."""

    decision: int
    rival: int
    answer: int | None  # the rival's decision, unless it is all in already
    folds: list[int]  # the decisions at which the seats still to act must fold
    stakes: tuple[float, float]


class ControlVariate:
    """The duels of one game."""

    def __init__(self, game: ShoveGame, payoffs: Floats) -> None:
        """`payoffs` are the sampler's, by the number of an ending and by turn."""
        self._seats, self._duels = len(game.order), list(_list_duels(game, payoffs))
        self._decisions = sorted({duel.decision for duel in self._duels})
        self._opens = np.ones(HANDS) if game.opener_range is None else game.opener_range
        self._wins, self._meets = matchups().results[0], matchups().results.sum(axis=0)

    def against(self, strategy: Floats, all_in_ranges: Floats) -> Control:
        """The control for one strategy, and for the ranges that all-in seats are dealt from."""
        fold_chances = 1 - np.einsum("dh,h->d", strategy, matchups().chances)
        stakes = np.zeros((len(strategy), self._seats, 2))
        # By decision and a rival's hand: its weight in the deal, and that times each stake.
        dealt, staked = np.zeros_like(strategy), np.zeros((len(strategy), 2, HANDS))
        for decision, rival, answer, folds, full_stakes in self._duels:
            stakes[decision, rival] = np.multiply(full_stakes, fold_chances[folds].prod())
            if answer is None:
                dealt[decision] = plays = all_in_ranges[decision_number(rival, 0)]
            else:
                dealt[decision], plays = self._opens, self._opens * strategy[answer]
            staked[decision] += stakes[decision, rival, :, None] * plays

        def against_rivals(results: Floats, weights: Floats) -> Floats:
            return np.asarray(np.einsum("hr,dr->dh", results, weights[self._decisions]))

        means = np.zeros_like(strategy)
        means[self._decisions] = (
            against_rivals(self._meets, staked[:, 0]) + against_rivals(self._wins, staked[:, 1])
        ) / against_rivals(self._meets, dealt)
        return Control(stakes, means)


def _list_duels(game: ShoveGame, payoffs: Floats) -> Iterator[_Duel]:
    """Each shove against each seat that could call it, and each of those calls."""
    last = len(game.order) - 1

    def ending(winner: int, loser: int) -> int:
        winner_place, loser_place = game.by_stack.index(winner), game.by_stack.index(loser)
        loser_digit = WINS if loser_place < winner_place else LOSES
        return WINS << 2 * winner_place | loser_digit << 2 * loser_place

    def stakes(seat: int, rival: int, shover: int) -> tuple[float, float]:
        uncalled = WINS << 2 * game.by_stack.index(shover)
        won, lost = payoffs[[ending(seat, rival), ending(rival, seat)], seat]
        return lost - payoffs[uncalled, seat], won - lost

    for shover, caller in combinations(range(last + 1), 2):
        shove, call = decision_number(shover, 0), decision_number(caller, 1 << shover)
        between = [decision_number(turn, 1 << shover) for turn in range(shover + 1, caller)]
        both = 1 << shover | 1 << caller
        behind = [decision_number(turn, both) for turn in range(caller + 1, last + 1)]
        yield _Duel(call, shover, None, behind, stakes(caller, shover, shover))
        # An opener's range blocks the other callers' cards, which the table knows nothing of.
        if game.opener_range is None or caller == last:
            yield _Duel(shove, caller, call, between + behind, stakes(shover, caller, shover))
