"""The table of hold'em match-ups before the flop, spread out to all 1,326 by 1,326 combos."""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokerodds.cards import wide_spaces
from pokerodds.cards.card import cards_in
from pokerodds.cards.combos import STARTING_HANDS
from pokerodds.cards.wide_spaces import CardRows, numbers_of, relabelled_numbers, sets_of
from pokerodds.tables.preflop import matchup_wins

_BOARDS = comb(48, 5)


@cache
def _matchups() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The share of the boards on which a row's combo beats a column's, and on which they tie."""
    stored = np.frombuffer(matchup_wins(), "<u4").reshape(169, -1)
    combos = wide_spaces.wide_space(2).cards(np.arange(1326))
    examples = np.array([cards_in(hand.example) for hand in STARTING_HANDS], np.uint8)
    rows, wins = stored[[hand.row for hand in STARTING_HANDS]], np.zeros((1326, 1326))
    for hands, others in zip(relabelled_numbers(examples), relabelled_numbers(combos), strict=True):
        wins[np.ix_(hands, others)] = rows
    sets = sets_of(combos)
    ties = (sets[:, None] & sets == 0) * _BOARDS - wins - wins.T
    return wins / _BOARDS, ties / _BOARDS


def preflop_outcomes(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """The weight that each combo beats, ties and loses to, for each vector of weights."""
    wins, ties = _matchups()
    return np.stack([weights @ wins.T, weights @ ties, weights @ wins], axis=-1)


def preflop_equities(hands: CardRows, others: CardRows) -> NDArray[np.float64]:
    """Both hands' equities, for each row."""
    wins, ties = _matchups()
    first, second = numbers_of(hands), numbers_of(others)
    won = np.column_stack([wins[first, second], wins[second, first]])
    return np.asarray(won + ties[first, second, None] / 2)
