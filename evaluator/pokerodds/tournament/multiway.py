"""Solves shove or fold among three seats or more, by regret matching on sampled deals.

Each round samples every decision against the current strategy, the common ones most. The answer is
the mean of the rounds' strategies, and its gains are the mean of theirs, with late rounds weighing
most. Arrays here are by decision and cell, as the samplers have them.
"""

from collections.abc import Iterator
from functools import cache
from math import comb, pi

import numpy as np

from pokerodds.base.jobs import Runner
from pokerodds.base.slices import seeded_blocks
from pokerodds.cards.combos import STARTING_HANDS, combos_of
from pokerodds.core.shove_or_fold import (
    CELLS,
    CoreGame,
    GainSums,
    Singles,
    cell_of,
    decision_number,
    packed,
)
from pokerodds.rules.games import HOLDEM
from pokerodds.tables.preflop import hand_order
from pokerodds.tables.rankings import load_table

from .control_variate import ControlVariate
from .finishing_places import Floats
from .game import ShoveGame, Solution
from .table import CLEAR_ERRORS

# These numbers are part of what a seed means.
_ROUNDS = 80  # each larger than the last
_PREVIEW_ROUND = 20  # by which a sixteenth of the work is done
# The work is so much for each seat, and some more. A unit is one sample of one decision.
_WORK_FOR_A_SEAT, _MORE_WORK = 80_000, 160_000
_WORK_OF_A_BOARD = 6
_WORK_IN_A_SLICE = 25_000
_DEALS_FOR_VALUES, _DEALS_IN_A_SLICE = 1_000_000, 125_000
_RARE_EXPONENT = 0.45  # a decision's share of the samples goes by its chance to this power
_LEAST_RATE = 0.004  # of the boards, for the rarest decisions
_MEMORY = 2  # a round weighs its number to this power, in the regrets and in the means
_TREMBLE = 1e-4  # the weight of the best hand in a range that the strategy leaves empty
_DECIMALS, _LEAST_MIX = 1, 0.15  # a chance to go all in is rounded, and to 0 or 1 if it is so near

_CELL_OF_HAND = [cell_of(*hand) for hand in STARTING_HANDS]


def solve_multiway(game: ShoveGame, seed: int, runner: Runner, preview: bool) -> Iterator[Solution]:
    """The equilibrium, and before it with `preview`, a first one from a part of the work."""
    solver = _Solver(game, seed, runner.quiet())
    work = _WORK_FOR_A_SEAT * len(game.order) + _MORE_WORK
    total = _ROUNDS * (_ROUNDS + 1) // 2
    for number in range(1, _ROUNDS + 1):
        solver.play_round(number, work * number // total)
        runner.report(number * (number + 1) // 2, total)
        if preview and number == _PREVIEW_ROUND:
            yield solver.solution(_DEALS_IN_A_SLICE)
    yield solver.solution(_DEALS_FOR_VALUES)


class _Solver:
    """The regrets, and the running means of the strategies and of their samples."""

    def __init__(self, game: ShoveGame, seed: int, runner: Runner) -> None:
        self._game, self._seed, self._runner = game, seed, runner
        self._strategy = _in_cells(game.start)
        self._regrets = np.zeros((2, *self._strategy.shape), np.float32)  # to play, and to fold
        self._mean_strategy = self._strategy.copy()
        self._sums = np.zeros((len(GainSums._fields), *self._strategy.shape), np.float32)
        self._samples = np.zeros(len(self._strategy))  # of each decision, faded as the sums are
        self._rounds = 0.0  # faded likewise
        self._boards = 0  # dealt so far

        payoffs = np.zeros((4 ** len(game.order), len(game.order)), np.float32)
        values = game.values[:, game.order]
        values -= values.mean(axis=0)  # so that single precision keeps their differences
        self._unit = float(np.abs(values).max()) or 1.0
        payoffs[game.endings] = values / self._unit
        self._opens = _in_cells(np.ones(len(STARTING_HANDS)))  # the last seat's range
        opener_range = None
        if game.opener_range is not None:
            self._opens = _normalized(_in_cells(game.opener_range))
            opener_range = packed(self._opens)
        table, by_stack = load_table(HOLDEM.high.name), bytes(game.by_stack)
        self._core = CoreGame(table, by_stack, packed(payoffs), b"", b"", opener_range, b"", b"")
        self._control = ControlVariate(game, payoffs)

    def play_round(self, number: int, work: int) -> None:
        """Samples the current strategy, and moves on to the next."""
        rates = self._sampling_rates()
        work_per_board = _WORK_OF_A_BOARD + rates.sum()
        boards = max(2, round(work / work_per_board))
        in_a_slice = min(round(_WORK_IN_A_SLICE / work_per_board), (boards + 1) // 2)
        blocks = seeded_blocks(self._seed, self._boards, self._boards + boards, in_a_slice)
        slices = ((packed(rates), size, seed) for seed, size in blocks)
        sums = np.zeros_like(self._sums)
        for part in self._runner.map(self._playing(self._strategy).sample_gains, slices):
            sums += part
        self._boards += boards

        fading = ((number - 1) / number) ** _MEMORY
        self._sums[:2] *= fading
        self._sums[2:] *= fading**2  # the squares and the product
        self._sums += sums
        self._samples = fading * self._samples + rates * boards
        self._rounds = fading * self._rounds + number
        self._mean_strategy += (self._strategy - self._mean_strategy) * (number / self._rounds)
        self._match_regrets(fading, GainSums(*sums).gain)

    def _match_regrets(self, fading: float, gains: Singles) -> None:
        self._regrets *= fading
        self._regrets[0] += (1 - self._strategy) * gains
        self._regrets[1] -= self._strategy * gains
        play, fold = np.maximum(self._regrets, 0)
        moves = (play + fold > 0) & self._game.is_free[:, None]
        np.divide(play, play + fold, out=self._strategy, where=moves)

    def _playing(self, strategy: Singles) -> CoreGame:
        """The game for the samplers, with every seat playing that strategy."""
        ranges = _normalized(np.stack([1 - strategy, strategy], axis=1) + _trembles())
        stakes, means = self._control.against(_by_hand(strategy), _by_hand(ranges[:, 1]))
        return self._core._replace(
            strategy=packed(strategy),
            ranges=packed(ranges),
            stakes=packed(stakes),
            duel_means=packed(_in_cells(means)),
        )

    def _sampling_rates(self) -> Floats:
        """The share of the boards on which each decision is sampled."""
        rates = np.maximum(
            self._chances_without_blockers(self._mean_strategy) ** _RARE_EXPONENT, _LEAST_RATE
        )
        return np.where(self._game.can_come_up, rates, 0)

    def _chances_without_blockers(self, strategy: Singles) -> Floats:
        """How often each decision would come up, if no hand blocked another."""
        shares = _mean_weights(strategy).astype(float).clip(0, 1)
        by_turn = [np.ones(1)]
        for turn in range(len(self._game.order) - 1):
            plays = shares[decision_number(turn, 0) : decision_number(turn + 1, 0)]
            by_turn.append(np.concatenate([by_turn[-1] * (1 - plays), by_turn[-1] * plays]))
        return np.concatenate(by_turn)

    def solution(self, deals: int) -> Solution:
        """The means so far. The endings are counted over so many fresh deals."""
        sums, seats = GainSums(*self._sums.astype(float)), len(self._game.order)
        weight = np.maximum(sums.weight, 1e-30)
        gains = sums.gain / weight
        squares = sums.gain_squared - 2 * gains * sums.weight_gain + gains**2 * sums.weight_squared
        errors = np.sqrt(squares.clip(min=0)) / weight

        is_clear = np.abs(gains) > CLEAR_ERRORS * errors
        mean = self._mean_strategy.astype(float)
        is_mixed = (mean > _LEAST_MIX) & (mean < 1 - _LEAST_MIX)
        rounded = np.where(
            is_clear, gains > 0, np.where(is_mixed, mean.round(_DECIMALS), mean.round())
        )
        strategy = np.where(self._game.is_free[:, None], rounded, self._mean_strategy)

        # A sample's weights add up to the combos that the other seats leave, on average.
        full_weight = self._samples.clip(min=1e-30) * comb(47 - 2 * (seats - 1), 2)
        held = sums.weight * (self._chances_without_blockers(strategy) / full_weight)[:, None]
        held[decision_number(seats - 1, 0) :] *= self._opens
        losses = (held * _expected_losses(strategy, gains, errors)).sum(axis=1) * self._game.is_free
        by_seat = np.add.reduceat(losses, [decision_number(turn, 0) for turn in range(seats)])

        counts = self._count_endings(strategy, deals)
        return Solution(
            strategy=np.where(
                self._game.is_free[:, None], strategy[:, _CELL_OF_HAND], self._game.start
            ),
            gains=self._unit * gains[:, _CELL_OF_HAND],
            errors=self._unit * errors[:, _CELL_OF_HAND],
            held=held[:, _CELL_OF_HAND],
            endings=counts / counts.sum(),
            deals=int(counts.sum()),
            exploitability=self._unit * float(by_seat.max()),
        )

    def _count_endings(self, strategy: Singles, deals: int) -> Floats:
        """How often each of the game's endings comes, in about so many deals."""
        # A deal that the opener would not have raised is soon given up, so more are tried.
        tries_per_deal = round(float(self._opens.max()) ** 0.75)
        first, tries = self._boards, deals * tries_per_deal
        blocks = seeded_blocks(self._seed, first, first + tries, _DEALS_IN_A_SLICE * tries_per_deal)
        slices = ((size, seed) for seed, size in blocks)
        counts = np.zeros(len(self._game.endings))
        for part in self._runner.map(self._playing(strategy).count_endings, slices):
            counts += part[self._game.endings]
        return counts


def _expected_losses(strategy: Floats, gains: Floats, errors: Floats) -> Floats:
    """What each hand loses against its better choice, on average over the error of its gain."""
    # The mean of max(gain, 0) under a logistic error with that standard deviation.
    scale = np.maximum(errors * 3**0.5 / pi, 1e-30)
    return np.asarray(scale * np.logaddexp(0, gains / scale) - strategy * gains)


def _in_cells(by_hand: Floats) -> Singles:
    cells = np.zeros((*by_hand.shape[:-1], CELLS), np.float32)
    cells[..., _CELL_OF_HAND] = by_hand
    return cells


def _by_hand(cells: Singles) -> Floats:
    return cells[..., _CELL_OF_HAND].astype(float)


@cache
def _combo_shares() -> Singles:
    """Each cell's share of the 1,326 combos."""
    return _in_cells(np.array([len(combos_of(*hand)) for hand in STARTING_HANDS]) / comb(52, 2))


def _normalized(ranges: Singles) -> Singles:
    """The ranges, scaled so that each weighs a combo 1 on average."""
    return np.asarray(ranges / _mean_weights(ranges)[..., None])


def _mean_weights(ranges: Singles) -> Singles:
    """Each range's mean weight of a combo.

    The sum is in double precision, so that its order, which varies by processor, is rounded away.
    """
    return np.asarray(np.einsum("...c,c->...", ranges, _combo_shares(), dtype=float), np.float32)


@cache
def _trembles() -> Singles:
    """Small weights for a fold and for an all-in, so that an action never taken can be answered.

    Such a fold is taken for any hand, and such an all-in for one of the best.
    """
    places = {hand: place for place, hand in enumerate(hand_order(1))}
    from_the_best = np.array([places[hand] for hand in STARTING_HANDS])
    return _in_cells(_TREMBLE * np.stack([np.ones(len(places)), 1 / (1 + from_the_best) ** 2]))
