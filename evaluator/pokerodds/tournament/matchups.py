"""The exact results of every starting hand against every other, all in before the flop."""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokerodds.cards.combos import STARTING_HANDS, combo_names
from pokerodds.tables.preflop import matchup_wins

from .finishing_places import Floats
from .game import HANDS, hand_of_combo


class Matchups(NamedTuple):
    """The chances of one starting hand, and of what it meets."""

    chances: Floats  # by hand: of being dealt it
    results: (
        Floats  # by win, tie or loss, hand and opposing hand: of meeting that one, and so ending
    )


@cache
def matchups() -> Matchups:
    """The table of match-ups, summed by starting hand."""

    def by_hand(by_combo: Floats) -> Floats:
        return np.array([np.bincount(hand_of_combo(), row) for row in by_combo])

    stored = np.frombuffer(matchup_wins(), "<u4").reshape(HANDS, -1)
    examples = np.array([hand.example for hand in STARTING_HANDS], np.uint64)
    is_left = examples[:, None] & np.array(list(combo_names()), np.uint64) == 0
    chances, meets = np.bincount(hand_of_combo()) / comb(52, 2), by_hand(is_left) / comb(50, 2)
    wins = by_hand(stored[[hand.row for hand in STARTING_HANDS]]) / (comb(50, 2) * comb(48, 5))
    losses = wins.T * chances / chances[:, None]
    return Matchups(chances, np.stack([wins, meets - wins - losses, losses]))
