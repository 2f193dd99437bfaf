"""Every way that the chips can fall, from every way that a showdown can end."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import fsum, lcm
from operator import add
from typing import NamedTuple

from pokerodds.base.frozen import FrozenMap
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.base.public import public
from pokerodds.core.sums import as_share
from pokerodds.engine.pot_winners import PotWinners, Winners
from pokerodds.hands.pots import Pot, pay_pots

_PARTS = lcm(*range(1, MAX_PLAYERS + 1))  # of half a chip, which any number of winners can share


@public
class Outcome(NamedTuple):
    """One way that an all-in can pay out, and its chance."""

    chance: float
    chips: tuple[float, ...]  # that each player takes, their bet included


def outcomes_of(showdowns: Sequence[PotWinners], pots: Sequence[Pot]) -> tuple[Outcome, ...]:
    """Every outcome, the likeliest first.

    The main pot must have every player. Chips are counted in whole parts that any number of winners
    can share, so that showdowns which pay alike are one outcome.
    """
    scale = lcm(*[Fraction(pot.amount).denominator for pot in pots])
    half_pots = [Pot(int(Fraction(amount) * scale) * _PARTS, seats) for amount, seats in pots]

    @cache
    def pay_half(winners: Winners) -> list[float]:
        takers = [
            [winners[number] if len(pot.seats) > 1 else pot.seats]
            for number, pot in enumerate(pots)
        ]
        return pay_pots(half_pots, takers, len(pots[0].seats))

    chances = defaultdict[tuple[float, ...], float](float)
    for showdown in showdowns:
        parts = tuple(map(add, pay_half(showdown.first), pay_half(showdown.second)))
        chances[parts] += showdown.chance
    parts_in_a_chip, outcomes = 2 * _PARTS * scale, []
    for parts in sorted(chances, key=lambda parts: (chances[parts], parts), reverse=True):
        chips = tuple([taken / parts_in_a_chip for taken in parts])
        outcomes.append(Outcome(min(chances[parts], 1.0), chips))
    return tuple(outcomes)


class OnTwoBoards(NamedTuple):
    """One player's results for the main pot."""

    boards: tuple[float, float]  # the share of each one's half
    shares: FrozenMap[float, float]  # the chance of each share of the pot, from the largest down


def on_two_boards(pot_winners: Sequence[PotWinners], players: int) -> list[OnTwoBoards]:
    """Each player's results for a main pot that is split between two boards."""
    by_winners = defaultdict[tuple[tuple[int, ...], tuple[int, ...]], float](float)
    for winners in pot_winners:
        by_winners[winners.first[0], winners.second[0]] += winners.chance
    return [_player_on_two_boards(by_winners, player) for player in range(players)]


def _player_on_two_boards(
    by_winners: dict[tuple[tuple[int, ...], tuple[int, ...]], float], player: int
) -> OnTwoBoards:
    by_parts = defaultdict[tuple[int, int], float](float)
    for (first, second), chance in by_winners.items():
        parts = _PARTS * (player in first) // len(first), _PARTS * (player in second) // len(second)
        by_parts[parts] += chance
    shares = defaultdict[float, float](float)
    for parts in sorted(by_parts, key=sum, reverse=True):
        shares[sum(parts) / (2 * _PARTS)] += by_parts[parts]
    first_share, second_share = (
        fsum([parts[board] * chance for parts, chance in by_parts.items()]) / _PARTS
        for board in (0, 1)
    )
    chances = FrozenMap(zip(shares, map(as_share, shares.values()), strict=True))
    return OnTwoBoards((as_share(first_share), as_share(second_share)), chances)
