"""The samplers of shove or fold. tournament/shove_or_fold.h defines what they take and give."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerodds import _core

Singles: TypeAlias = NDArray[np.float32]

FOLDS, LOSES, TIES, WINS = range(4)  # the digits of an ending's number
_RANK_PAIRS = 96
CELLS = 2 * _RANK_PAIRS  # of which 169 are starting hands


def cell_of(high: int, low: int, suited: bool) -> int:
    """The place of a starting hand in the samplers' rows."""
    return high * (high + 1) // 2 + low + (_RANK_PAIRS if suited else 0)


def decision_number(turn: int, all_in: int) -> int:
    """The row of the seat that acts `turn`-th, given a bit for each earlier one that is all in."""
    return (1 << turn) - 1 + all_in


class GainSums(NamedTuple):
    """Sums over samples, each by decision and cell."""

    weight: Singles
    gain: Singles
    weight_squared: Singles
    weight_gain: Singles
    gain_squared: Singles


class CoreGame(NamedTuple):
    """A `po_shove_game`, with each array `packed`."""

    table: object
    by_stack: bytes
    payoffs: bytes
    strategy: bytes
    ranges: bytes
    opener_range: bytes | None
    stakes: bytes
    duel_means: bytes

    def sample_gains(self, rates: bytes, boards: int, seed: int) -> Singles:
        """The fields of `GainSums`, along the first axis."""
        sums = np.frombuffer(_core.sample_gains(self, rates, boards, seed), np.float32)
        return sums.reshape(-1, len(GainSums._fields), CELLS).swapaxes(0, 1)

    def count_endings(self, deals: int, seed: int) -> NDArray[np.uint32]:
        """How many of the deals came to each ending, by its number."""
        return np.frombuffer(_core.count_endings(self, deals, seed), np.uint32)


def packed(numbers: NDArray[np.floating]) -> bytes:
    return numbers.astype(np.float32, copy=False).tobytes()
