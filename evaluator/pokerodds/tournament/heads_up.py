"""Solves shove or fold between two seats, from the exact table of match-ups.

No product here goes through BLAS, whose threads can make a small one very slow on a busy machine.
"""

import numpy as np

from pokerodds.base.jobs import Runner
from pokerodds.core.shove_or_fold import FOLDS, LOSES, TIES, WINS, decision_number

from .finishing_places import Floats
from .game import HANDS, ShoveGame, Solution
from .matchups import matchups

_SHOVE, _CALL = decision_number(0, 0), decision_number(1, 1)
_MOST_ROUNDS = 3000
_ROUNDS_AT_ONCE = 20  # between two looks at how good the strategy is
_GOAL = 1e-6  # that a decision may lose when it comes up, as a share of what a steal is worth
_DECIMALS = 3  # of a chance to go all in
_TREMBLE = 1e-12  # so that a shove which never comes is answered as if it were any hand


def solve_heads_up(game: ShoveGame, runner: Runner) -> Solution:
    """The equilibrium by predictive regret matching, which settles with few hands left mixed."""
    duel, strategy = _Duel(game), game.start.copy()
    regrets = np.zeros((len(strategy), 2, HANDS))

    def improve(decision: int, gains: Floats) -> None:
        played = strategy[decision]
        latest = np.stack([(1 - played) * gains, -played * gains])
        regrets[decision] = np.maximum(regrets[decision] + latest, 0)
        play, fold = np.maximum(regrets[decision] + latest, 0)
        np.divide(play, play + fold, out=played, where=play + fold > 0)

    least_loss, best = duel.assess(game.start)
    for rounds in range(0, _MOST_ROUNDS, _ROUNDS_AT_ONCE):
        if least_loss <= _GOAL * duel.worth_of_a_steal:
            break
        runner.report(rounds, _MOST_ROUNDS)
        for _ in range(_ROUNDS_AT_ONCE):
            if game.is_free[_SHOVE]:
                improve(_SHOVE, duel.shove_gains(strategy[_CALL]))
            if game.is_free[_CALL]:
                improve(_CALL, duel.call_gains(strategy[_SHOVE])[0])
        rounded = np.where(game.is_free[:, None], strategy.round(_DECIMALS), strategy)
        loss, solution = duel.assess(rounded)
        if loss < least_loss:
            least_loss, best = loss, solution
    runner.report(_MOST_ROUNDS, _MOST_ROUNDS)
    return best


class _Duel:
    """What each hand of the shover and of the caller gains against the other's strategy."""

    def __init__(self, game: ShoveGame) -> None:
        self._game, (self._chances, self._results) = game, matchups()
        # The caller's hands are as likely as its opening range makes them, if it has one.
        self._opens = np.ones(HANDS) if game.opener_range is None else game.opener_range
        self._meets = self._results.sum(axis=0)
        self._is_opened = (self._meets * self._opens).sum(axis=1)  # by the shover's hand
        self._chances = self._chances / (self._chances * self._is_opened).sum()

        self._fold, self._steal, *self._showdowns = self._ending_rows()
        shover, caller = game.values[:, game.order].T
        self._shover_if_stolen = shover[self._steal] - shover[self._fold]
        self._shover_if_called = self._weigh(shover[self._showdowns] - shover[self._steal])
        self._caller_if_called = self._weigh(caller[self._showdowns] - caller[self._steal])
        self.worth_of_a_steal = np.abs(game.values[self._steal] - game.values[self._fold]).max()

    def _ending_rows(self) -> list[int]:
        """The game's row for a fold, a steal, and the shover's win, tie and loss."""
        showdowns = [(WINS, LOSES), (WINS, TIES), (WINS, WINS)]
        digits = [(FOLDS, WINS), (WINS, FOLDS), *showdowns]
        if self._game.by_stack[0] == 1:  # the caller's digit is the first
            digits = [(WINS, FOLDS), (FOLDS, WINS), *showdowns[::-1]]
        return [list(self._game.endings).index(first + 4 * second) for first, second in digits]

    def _weigh(self, by_result: Floats) -> Floats:
        return np.asarray(np.einsum("r,rsc->sc", by_result, self._results))

    def shove_gains(self, calls: Floats) -> Floats:
        if_called = np.einsum("sc,c->s", self._shover_if_called, calls * self._opens)
        return np.asarray(self._shover_if_stolen + if_called / self._is_opened)

    def call_gains(self, shoves: Floats) -> tuple[Floats, Floats]:
        """The gain of each hand, and the chance of facing a shove with it."""
        shoved = self._chances * (shoves + _TREMBLE)
        faced = np.einsum("s,sc->c", shoved, self._meets)
        return np.einsum("s,sc->c", shoved, self._caller_if_called) / faced, faced * self._opens

    def assess(self, strategy: Floats) -> tuple[float, Solution]:
        """The most that a free decision loses when it comes up, and the strategy as a solution."""
        gains, held = np.zeros_like(strategy), np.zeros_like(strategy)
        gains[_SHOVE] = self.shove_gains(strategy[_CALL])
        held[_SHOVE] = self._chances * self._is_opened
        gains[_CALL], held[_CALL] = self.call_gains(strategy[_SHOVE])
        is_free = self._game.is_free
        missed = (held * (np.maximum(gains, 0) - strategy * gains)).sum(axis=1)[is_free]
        worst = (missed / held.sum(axis=1)[is_free]).max(initial=0)

        endings, calls = np.zeros(len(self._game.endings)), strategy[_CALL] * self._opens
        shoved = self._chances * strategy[_SHOVE]
        endings[self._showdowns] = np.einsum("s,rsc,c->r", shoved, self._results, calls)
        endings[self._steal] = (shoved * self._is_opened).sum() - endings.sum()
        endings[self._fold] = 1 - endings.sum()
        errors, exploitability = np.zeros_like(gains), float(missed.max(initial=0))
        return worst, Solution(strategy, gains, errors, held, endings, 0, exploitability)
