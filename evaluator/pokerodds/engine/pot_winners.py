"""Who wins each half of each pot, in every way that a spot can end."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import fsum
from typing import NamedTuple, TypeAlias

from pokerodds.core.sums import NEAR_AN_END, winners_by_pot

from .spot import Spot
from .tally import Tally

Winners: TypeAlias = tuple[tuple[int, ...], ...]  # the players, for each pot from the main one


class PotWinners(NamedTuple):
    """One way that the pots can be won, and its chance.

    `first` and `second` are the winners of each pot's two halves: the two boards, or the high and
    the low. Where pots are not halved, they are the same.
    """

    chance: float
    squares: float  # in a sample: the sum of the squared chances of the showdowns that ended so
    first: Winners
    second: Winners


def winners_follow_from_sums(spot: Spot) -> bool:
    """Whether the seats' wins and ties determine the pot winners, so that any method finds them."""
    is_one_whole_pot = not (spot.wanted.pots or spot.game.splits_pot) and spot.second_board is None
    return is_one_whole_pot and len(spot.seats) <= 3


def pot_winners_of(tally: Tally) -> list[PotWinners]:
    """Every way that the pots can be won, from the tally of a spot that wanted outcomes."""
    spot = tally.spot
    if tally.exact and winners_follow_from_sums(spot):
        least = max(NEAR_AN_END, tally.noise)
        return [
            PotWinners(chance, squares=0, first=(players,), second=(players,))
            for players, chance in _from_sums(tally)
            if chance > least
        ]
    fields, player_of = spot.fields(), [seat.number for seat in spot.seats]

    def players_in(seat_bits: int) -> tuple[int, ...]:
        return tuple([player for seat, player in enumerate(player_of) if seat_bits >> seat & 1])

    @cache
    def winners(finishing_order: int) -> Winners:
        return tuple(map(players_in, winners_by_pot(finishing_order, fields)))

    def second_half(first: int, second: int) -> Winners:
        if not spot.game.splits_pot:
            return winners(second or first)
        halves = zip(winners(first), winners(second), strict=True)
        return tuple([low or high for high, low in halves])  # with no low, the high takes it

    outcomes = tally.sums.each_outcome()
    total = fsum([weight for _, _, weight, _ in outcomes])
    per_square = 0 if tally.exact else 1 / total**2
    return [
        PotWinners(weight / total, squares * per_square, winners(first), second_half(first, second))
        for first, second, weight, squares in outcomes
    ]


def _from_sums(tally: Tally) -> Iterator[tuple[tuple[int, ...], float]]:
    """Each set of winners with its chance, from the wins and ties of two or three players.

    Of three players, exactly two share the pot when it is shared and the third has no tie.
    """
    cells = [tally.sums.seat(seat) for seat in tally.spot.order]
    wins, ties = (
        [cell.win / cell.weight for cell in cells],
        [cell.tie / cell.weight for cell in cells],
    )
    players, shared = tuple(range(len(cells))), 1 - fsum(wins)
    yield from (((player,), win) for player, win in enumerate(wins))
    if len(cells) == 2:
        yield players, ties[0]
        return
    yield from ((pair, shared - ties[3 - sum(pair)]) for pair in combinations(players, 2))
    yield players, fsum(ties) - 2 * shared
