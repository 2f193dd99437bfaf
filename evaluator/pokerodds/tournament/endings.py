"""Many ways for one hand to end, as arrays: who is left with what, and who knocks out whom."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .finishing_places import Floats


class Endings(NamedTuple):
    """Both arrays are by ending and seat."""

    stacks: Floats
    bounties: Floats  # the whole bounties of those that the seat knocks out


def pay_endings(
    behind: Floats,
    amounts: Floats,
    shares_of: Callable[[int], Floats],
    last_pots: Sequence[int],
    bounties: Sequence[float],
) -> Endings:
    """Pays the pots of every ending, and the bounty of each seat that busts.

    `behind` is by ending and seat, and `amounts` by ending and pot; either can be one row for all.
    `shares_of(pot)` is each seat's share of that pot, by ending and seat. A bounty is shared as the
    pot is that holds its seat's last chips, which `last_pots` gives.
    """
    stacks = behind
    for pot in range(amounts.shape[1]):
        stacks = stacks + amounts[:, pot, None] * shares_of(pot)
    won = np.zeros_like(stacks)
    for seat, bounty in enumerate(bounties):
        won += np.where(stacks[:, seat, None] == 0, bounty, 0) * shares_of(last_pots[seat])
    return Endings(stacks, won)


@cache
def equal_shares(seats: int) -> Floats:
    """Each seat's share of a pot, for each set of winners as a bit for each seat."""
    is_winner: NDArray[np.int_] = np.arange(1 << seats)[:, None] >> np.arange(seats) & 1
    return np.asarray(is_winner / is_winner.sum(axis=1, keepdims=True).clip(min=1))


def busted_prizes(
    stacks: Floats, starting_stacks: Sequence[float], others: int, prizes: Floats
) -> Floats:
    """The prize of each seat that has no chips left, by ending and seat; 0 for the rest.

    Who began with more finishes higher, and equal stacks share.
    """
    is_busted, began = stacks == 0, np.array(starting_stacks, float)
    paid_above = np.pad(prizes, (1, others + stacks.shape[1])).cumsum()  # each place
    first_place = (~is_busted).sum(axis=1) + others
    won = np.zeros_like(stacks)
    for stack in np.unique(began[is_busted.any(axis=0)])[::-1]:
        is_tied = is_busted & (began == stack)
        tied = is_tied.sum(axis=1)
        each = (paid_above[first_place + tied] - paid_above[first_place]) / tied.clip(min=1)
        won += is_tied * each[:, None]
        first_place += tied
    return won
