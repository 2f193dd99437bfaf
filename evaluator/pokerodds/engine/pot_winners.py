"""Who wins each half of each pot, in every way that a spot can end."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import fsum
from typing import NamedTuple, TypeAlias

from pokerodds.core.sums import NEAR_AN_END, finish_winners

from .spot import Spot
from .tally import Tally

Winners: TypeAlias = tuple[tuple[int, ...], ...]  # the players, for each pot from the main one


class PotWinners(NamedTuple):
    """The halves are the two boards, or the high and the low. Else they have the same winners."""

    chance: float
    squares: float  # in a sample: the sum of its draws' chances, each squared
    first: Winners
    second: Winners


def told_by_sums(spot: Spot) -> bool:
    """Whether the seats' wins and ties settle every ending, so that any method finds them."""
    is_whole = not (spot.wanted.pots or spot.game.splits_pot) and spot.second_board is None
    return is_whole and len(spot.seats) <= 3


def pot_winners_of(tally: Tally) -> list[PotWinners]:
    """The spot must have wanted outcomes."""
    spot = tally.spot
    if tally.exact and told_by_sums(spot):
        least = max(NEAR_AN_END, tally.noise)
        return [PotWinners(own, 0, (who,), (who,)) for who, own in _from_sums(tally) if own > least]
    fields, players = spot.fields(), [seat.number for seat in spot.seats]

    @cache
    def winners(finish: int) -> Winners:
        masks = finish_winners(finish, fields)
        return tuple([tuple([n for s, n in enumerate(players) if own >> s & 1]) for own in masks])

    def second_half(first: int, second: int) -> Winners:
        if not spot.game.splits_pot:
            return winners(second or first)
        return tuple(
            [low or high for high, low in zip(winners(first), winners(second), strict=True)]
        )

    outcomes = tally.sums.each_outcome()
    total = fsum([weight for _, _, weight, _ in outcomes])
    per_square = 0 if tally.exact else 1 / total**2
    return [
        PotWinners(weight / total, squares * per_square, winners(first), second_half(first, second))
        for first, second, weight, squares in outcomes
    ]


def _from_sums(tally: Tally) -> Iterator[tuple[tuple[int, ...], float]]:
    """Of three players, two share the pot when it is shared and the third has no tie."""
    cells = [tally.sums.seat(seat) for seat in tally.spot.order]
    wins, ties = [c.win / c.weight for c in cells], [c.tie / c.weight for c in cells]
    players, shared = tuple(range(len(cells))), 1 - fsum(wins)
    yield from (((player,), win) for player, win in enumerate(wins))
    if len(cells) == 2:
        yield players, ties[0]
        return
    yield from ((two, shared - ties[3 - sum(two)]) for two in combinations(players, 2))
    yield players, fsum(ties) - 2 * shared
