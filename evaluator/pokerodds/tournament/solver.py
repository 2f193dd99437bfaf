"""Solves shove or fold, for the 169 starting hands.

The first seat in shoves or folds, and the later ones call or fold in turn until one calls. Each of
their hands is dealt from what the shover's leaves. A strategy is an array of the chance to go all
in, by shover, seat and hand: the diagonal is the shove, and above it are the calls.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.jobs import Runner
from pokerodds.cards.combos import STARTING_HANDS, combo_names, starting_hand
from pokerodds.tables.preflop import matchup_wins

from .finishing_places import Floats

HANDS = len(STARTING_HANDS)
_MAX_ROUNDS = 3000
_ROUNDS_AT_ONCE = 20  # between two looks at how good the strategy is
# What the worst decision may lose, as a share of what the blinds are worth. That is for each pair
# of seats, since a larger table costs more a round.
_GOAL = 1e-6
_DECIMALS = 3  # of a chance to go all in
_TREMBLE = 1e-12  # so that a shove which never comes is answered as if it were any hand


class PayoffTable(NamedTuple):
    """The payoffs of one shove-or-fold table, and which of its decisions are free.

    The last axis of `steals` and of `showdowns` is what each seat ends up with.
    """

    steals: Floats  # by who takes the blinds; the last is the big blind's walk
    showdowns: Floats  # by shover, caller, and whether the shover wins, ties or loses
    start: Floats  # a strategy
    is_free: NDArray[np.bool_]  # by shover and seat: the decisions that may leave `start`
    last_callers: dict[int, int]  # by shover: a seat that cannot fold, and plays if no other calls


class Solution(NamedTuple):
    strategy: Floats
    gains: Floats  # of going all in over folding, in the shape of a strategy
    values: Floats  # by seat
    exploitability: float
    worst: float  # the most that a decision loses when it comes up, however seldom that is


class _Deals(NamedTuple):
    chances: Floats  # of each hand
    meets: Floats  # the chance of a column's hand, given a row's
    results: Floats  # that, with a win for the row, a tie or a loss: a square below the other
    against_any: Floats  # each hand's chance to win, to tie and to lose


class _Shoves(NamedTuple):
    """How a shove fares against the calls. Each is by shover, seat and the shover's hand."""

    passes: Floats  # the chance that the seat folds
    worth: Floats  # to the seat, before anyone has answered
    if_folding: Floats  # to the seat, once it has folded


def solve(game: PayoffTable, runner: Runner) -> Solution:
    """An approximate equilibrium, by predictive regret matching.

    The latest strategy of that method settles with few hands left mixed.
    """
    strategy, best = game.start.copy(), _assess(game, game.start)
    regrets = np.zeros((2, *strategy.shape))
    is_shove = np.eye(len(strategy), dtype=bool)

    def improve(turn: NDArray[np.bool_], all_gains: Floats) -> None:
        gains, played = all_gains[turn], strategy[turn]
        latest = np.stack([(1 - played) * gains, -played * gains])
        regrets[:, turn] = total = np.maximum(regrets[:, turn] + latest, 0)
        play, fold = np.maximum(total + latest, 0)
        strategy[turn] = np.divide(play, play + fold, out=played, where=play + fold > 0)

    goal = _GOAL * comb(len(strategy), 2) * np.ptp(game.steals, axis=0).max()
    for rounds in range(0, _MAX_ROUNDS, _ROUNDS_AT_ONCE):
        if best.worst <= goal:
            break
        runner.report(rounds, _MAX_ROUNDS)
        for _ in range(_ROUNDS_AT_ONCE):
            shoves = _follow_shoves(game, strategy)
            improve(game.is_free & is_shove, _shove_gains(game, strategy, shoves)[0])
            improve(game.is_free & ~is_shove, _call_gains(game, strategy, shoves)[0])
        rounded = np.where(game.is_free[..., None], strategy.round(_DECIMALS), strategy)
        best = min(best, _assess(game, rounded), key=lambda solution: solution.worst)
    runner.report(_MAX_ROUNDS, _MAX_ROUNDS)
    return best


def _assess(game: PayoffTable, strategy: Floats) -> Solution:
    """A strategy's gains, values and exploitability.

    A seat meets at most one of its decisions in a hand, so what it could gain is their sum.
    """
    chances, shoves = _deals().chances, _follow_shoves(game, strategy)
    of_shoves, values = _shove_gains(game, strategy, shoves)
    of_calls, held = _call_gains(game, strategy, shoves)
    gains, held = of_shoves + of_calls, held + np.eye(len(strategy))[..., None] * chances
    missed = (held * (np.maximum(gains, 0) - strategy * gains)).sum(axis=-1) * game.is_free
    first_in = np.cumprod([1, *(1 - chances @ strategy.diagonal())[:-1]])
    worst = (missed[game.is_free] / held.sum(axis=-1)[game.is_free]).max(initial=0)
    return Solution(strategy, gains, values, max(0.0, float((first_in @ missed).max())), worst)


def _follow_shoves(game: PayoffTable, strategy: Floats) -> _Shoves:
    """How each shove fares, worked from the last seat that could call back to the first."""
    seats = len(strategy)
    passes, if_folding = np.ones_like(strategy), np.zeros_like(strategy)
    worth = np.repeat(game.steals[:, :, None], HANDS, axis=2)
    for shover, seat in game.last_callers.items():
        worth[shover] = game.showdowns[shover, seat].T @ _deals().against_any
    calls, pairs = np.zeros((seats, seats, 3, HANDS)), _pairs(seats)
    calls[pairs] = (strategy[pairs] @ _deals().results.T).reshape(-1, 3, HANDS)
    for seat in range(seats - 1, 0, -1):
        seat_calls = calls[:seat, seat]  # by shover, result and hand
        passes[:seat, seat] = np.maximum(1 - seat_calls.sum(axis=1), _TREMBLE)
        if_folding[:seat, seat] = worth[:seat, seat]
        worth[:seat] *= passes[:seat, seat, None]
        worth[:seat] += game.showdowns[:seat, seat].swapaxes(1, 2) @ seat_calls
    return _Shoves(passes, worth, if_folding)


def _shove_gains(game: PayoffTable, strategy: Floats, shoves: _Shoves) -> tuple[Floats, Floats]:
    """The gain of each shove over folding, and each seat's value.

    A seat that folds gets what the later seats leave it.
    """
    gains, values = np.zeros_like(strategy), game.steals[-1]
    for seat in range(len(strategy) - 2, -1, -1):
        played = _deals().chances * strategy[seat, seat]
        gains[seat, seat] = shoves.worth[seat, seat] - values[seat]
        values = shoves.worth[seat] @ played + (1 - played.sum()) * values
    return gains, values


def _call_gains(game: PayoffTable, strategy: Floats, shoves: _Shoves) -> tuple[Floats, Floats]:
    """The gain of each call over folding, and the chance of facing the shove with each hand.

    That chance is given that the shover is first in.
    """
    deals, pairs = _deals(), _pairs(len(strategy))
    shovers, callers = pairs
    # A caller meets the hands that shove, and get past the seats between.
    met = deals.chances * (strategy[shovers, shovers] + _TREMBLE)
    met *= shoves.passes.cumprod(axis=1)[shovers, callers - 1]
    swings = game.showdowns[shovers, callers, :, callers, None] - shoves.if_folding[pairs][:, None]
    gains, held = np.zeros_like(strategy), np.zeros_like(strategy)
    held[pairs] = met @ deals.meets
    gains[pairs] = (met[:, None] * swings).reshape(len(met), -1) @ deals.results / held[pairs]
    return gains, held


@cache
def _pairs(seats: int) -> tuple[NDArray[np.intp], ...]:
    return np.triu_indices(seats, 1)


@cache
def hand_of_combo() -> NDArray[np.intp]:
    """The index of the starting hand of each of the 1,326 combos."""
    indices = {hand: index for index, hand in enumerate(STARTING_HANDS)}
    return np.array([indices[starting_hand(combo)] for combo in combo_names()])


@cache
def _deals() -> _Deals:
    members = np.eye(HANDS)[hand_of_combo()]
    stored = np.frombuffer(matchup_wins(), "<u4").reshape(HANDS, -1)
    examples = np.array([hand.example for hand in STARTING_HANDS], np.uint64)
    is_left = examples[:, None] & np.array(list(combo_names()), np.uint64) == 0
    chances, meets = members.mean(axis=0), is_left @ members / comb(50, 2)
    wins = stored[[hand.row for hand in STARTING_HANDS]] @ members / (comb(50, 2) * comb(48, 5))
    losses = wins.T * chances / chances[:, None]
    results = np.stack([wins, meets - wins - losses, losses])
    return _Deals(chances, meets, np.vstack(list(results)), results.sum(axis=2))
