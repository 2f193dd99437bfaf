"""A table of shove or fold as the arrays that its solvers take, and the arrays that they give.

Here seats go by their turn to act. Decisions and endings are numbered as in core/shove_or_fold.py.
"""

from collections.abc import Mapping
from functools import cache
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.jobs import Runner
from pokerodds.cards.combos import STARTING_HANDS, combo_names, starting_hand
from pokerodds.core.shove_or_fold import FOLDS, TIES, WINS, decision_number
from pokerodds.hands.pots import cut_pots
from pokerodds.ranges.range import Range

from .endings import Endings, equal_shares, pay_endings
from .finishing_places import Floats
from .payoffs import Payoff
from .table import DecisionKey, ShoveTable, seats_in

HANDS = len(STARTING_HANDS)


class ShoveGame(NamedTuple):
    order: list[int]  # the table's seat for each turn
    by_stack: list[int]  # the turns, from the largest stack down
    endings: NDArray[np.intp]  # the numbers of those that there are, rising
    values: Floats  # by each of those endings, and by the table's seat
    start: Floats  # by decision and starting hand, the chance of going all in
    can_come_up: NDArray[np.bool_]  # by decision
    is_free: NDArray[np.bool_]  # by decision: whether it may leave `start`
    opener_range: Floats | None  # by starting hand, for the last to act


class Solution(NamedTuple):
    strategy: Floats  # in the shape of a game's `start`
    gains: Floats  # of going all in over folding, in the same shape
    errors: Floats  # the standard errors of those
    held: Floats  # the chance of each decision with each hand
    endings: Floats  # the chance of each of the game's endings
    deals: int  # that those chances were counted over; 0 if they are exact
    exploitability: float


def number_of(key: DecisionKey, order: list[int]) -> int:
    """A decision's row in the arrays."""
    *all_in, turn = map(order.index, seats_in(key))
    return decision_number(turn, sum(1 << earlier for earlier in all_in))


def make_game(
    table: ShoveTable, payoff: Payoff, fixed: Mapping[DecisionKey, Range], runner: Runner
) -> ShoveGame:
    """The game, with the value of every ending worked out."""
    order, most = table.order, table.posted().most
    by_stack = sorted(range(len(order)), key=lambda turn: -most[order[turn]])
    numbers, endings = _every_ending(table, [order[turn] for turn in by_stack], payoff)
    values = payoff.values(endings, table.stacks, runner, coarse=len(order) > 2)
    start = np.ones((2 ** len(order) - 1, HANDS))
    can_come_up, is_free = np.zeros((2, len(start)), bool)
    for key, is_forced in table.decisions().items():
        number = number_of(key, order)
        can_come_up[number] = True
        if key in fixed:
            start[number] = by_starting_hand(fixed[key])
        elif not is_forced:
            start[number], is_free[number] = 0.5, True
    opener_range = by_starting_hand(table.opened.hands) if table.opened else None
    return ShoveGame(order, by_stack, numbers, values, start, can_come_up, is_free, opener_range)


def _every_ending(
    table: ShoveTable, seats: list[int], payoff: Payoff
) -> tuple[NDArray[np.intp], Endings]:
    """The endings' numbers, and what each pays. `seats` are those to act, the largest stack first.

    There is a pot for each of those seats' places in that list. It holds the chips that the seat
    can win and the next cannot, and goes to the best hand so far.
    """
    numbers = np.arange(4 ** len(seats))
    all_in, winners = np.zeros_like(numbers), [np.zeros_like(numbers)]
    can_happen = numbers > 0
    for place, seat in enumerate(seats):
        digit = numbers >> 2 * place & 3
        can_happen &= (all_in > 0) | (digit == FOLDS) | (digit == WINS)  # the first has no rival
        all_in |= np.where(digit == FOLDS, 0, 1 << place)
        earlier = np.where(digit == WINS, 0, winners[-1])
        winners.append(earlier | np.where(digit >= TIES, 1 << seat, 0))
    behind, amounts = _pots_by_all_in(table, seats)
    shares, most = equal_shares(len(table.stacks)), table.posted().most
    last_pots = [max(0, sum(most[rival] >= stack for rival in seats) - 1) for stack in most]
    return numbers[can_happen], pay_endings(
        behind=behind[all_in[can_happen]],
        amounts=amounts[all_in[can_happen]],
        shares_of=lambda place: shares[winners[place + 1][can_happen]],
        last_pots=last_pots,
        bounties=payoff.bounties.by_seat,
    )


def _pots_by_all_in(table: ShoveTable, seats: list[int]) -> tuple[Floats, Floats]:
    """The chips that stay behind and the pot at each place, for each set of all-in places."""
    chips = table.posted()
    # Whole parts of a chip are as exact as fractions, and much quicker.
    parts = lcm(*[amount.denominator for amount in (*chips.most, *chips.bets, chips.dead)])
    most, posted = ([int(amount * parts) for amount in row] for row in (chips.most, chips.bets))
    behind, amounts = (
        np.zeros((2 ** len(seats), len(most))),
        np.zeros((2 ** len(seats), len(seats))),
    )
    for places in range(1, 2 ** len(seats)):
        live = [seat for place, seat in enumerate(seats) if places >> place & 1]
        bets: list[float] = [most[seat] if seat in live else bet for seat, bet in enumerate(posted)]
        behind[places] = [(stack - bet) / parts for stack, bet in zip(most, bets, strict=True)]
        for amount, rivals in cut_pots(bets, live, int(chips.dead * parts)):
            if rivals[-1] in live:
                amounts[places, seats.index(rivals[-1])] += amount / parts
            else:  # a folded seat takes back what nobody matched
                behind[places, rivals[-1]] += amount / parts
    return behind, amounts


@cache
def hand_of_combo() -> NDArray[np.intp]:
    """For each of the 1,326 combos, the place of its starting hand among the 169."""
    places = {hand: place for place, hand in enumerate(STARTING_HANDS)}
    return np.array([places[starting_hand(combo)] for combo in combo_names()])


def by_starting_hand(hands: Range) -> Floats:
    """Each starting hand's mean weight in a range."""
    combos = hand_of_combo()
    return np.asarray(np.bincount(combos, hands.to_array()) / np.bincount(combos))
