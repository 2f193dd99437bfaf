"""What chips are worth in a tournament's prize money, by the Independent Chip Model."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import groupby, pairwise
from math import fsum
from typing import NamedTuple

from pokerodds.base.errors import PokerError, quote, warn
from pokerodds.base.limits import MAX_FIELD, MIN_STACK, first_items, real_number
from pokerodds.base.results import Tabular
from pokerodds.hands.pots import MOST_CHIPS


class Tournament(NamedTuple):
    prizes: tuple[float, ...]  # from first place down, and no more of them than players
    others: tuple[float, ...]  # the stacks that are not in the hand

    def values(self, ends: Sequence[Sequence[float]], began: Sequence[float]) -> list[list[float]]:
        """Each player's prize money, for each row of stacks that a hand can leave them."""
        import numpy as np

        from .finishing_places import expected_prizes

        others = [stack for stack in self.others if stack]
        found = expected_prizes(np.array(ends, float), np.array(others), np.array(self.prizes))
        rows: list[list[float]] = found.tolist()
        for stacks, row in zip(ends, rows, strict=True):
            busted = [seat for seat, stack in enumerate(stacks) if not stack]
            place = len(stacks) - len(busted) + len(others)
            # Who began with more finishes higher, and equal stacks share.
            for _, group in groupby(sorted(busted, key=lambda s: -began[s]), began.__getitem__):
                seats = list(group)
                for seat in seats:
                    row[seat] = fsum(self.prizes[place : place + len(seats)]) / len(seats)
                place += len(seats)
        return rows


def read_tournament(
    stacks: Sequence[float], prizes: Iterable[float] | None, others: Iterable[float]
) -> Tournament | None:
    """None without prizes."""
    rest = read_amounts("others", others, 0)
    if prizes is None:
        if rest:
            raise PokerError("the other stacks matter only for prize money, so give prizes too")
        return None
    paid, players = read_amounts("prizes", prizes), len(stacks) + len(rest)
    if players > MAX_FIELD:
        raise PokerError(f"there are {players:,} players, and the limit is {MAX_FIELD:,}")
    if not any(stacks):
        raise PokerError("every stack is 0, and a stack of 0 has busted")
    for place, (prize, after) in enumerate(pairwise(paid), 1):
        if after > prize:
            raise PokerError(
                f"prizes go from first place down, but place {place + 1} pays {after:,.10g} and "
                f"place {place} only {prize:,.10g}"
            )
    if not paid[0]:
        raise PokerError("every prize is 0")
    paid = tuple(filter(None, paid))
    if len(paid) > players:
        warn(
            f"there are {len(paid):,} prizes but {players:,} players, so the last "
            f"{len(paid) - players:,} are taken as paid already. If more players are left, give "
            "their stacks too",
            UserWarning,
        )
    return Tournament(paid[:players], rest)


def read_amounts(name: str, amounts: Iterable[float], least: int = 1) -> tuple[float, ...]:
    listed = None if isinstance(amounts, Mapping | Set) else first_items(amounts, MAX_FIELD + 1)
    if listed is None or isinstance(amounts, bytes) or len(listed) < least:
        raise PokerError(f"{name} must be a list of numbers, not {quote(amounts)}")
    if len(listed) > MAX_FIELD:
        raise PokerError(f"{name} has more than the limit of {MAX_FIELD:,} numbers")
    return tuple([read_amount(f"each of the {name}", amount) for amount in listed])


def read_amount(name: str, amount: float) -> float:
    number = real_number(name, amount, 0, MOST_CHIPS)
    if 0 < number < MIN_STACK:
        raise PokerError(f"{name} must be 0 or at least {MIN_STACK:g}, not {number:g}")
    return number


class PrizeMoney(tuple[float, ...], Tabular):
    """For each of the `stacks`, its share of the `prizes`."""

    _view = "tournament.icm.PrizeMoneyView"

    exact = True
    stacks: tuple[float, ...]
    prizes: tuple[float, ...]


def icm(stacks: Iterable[float], prizes: Iterable[float]) -> PrizeMoney:
    """Each stack's expected prize. A stack of 0 has busted, and shares the last places.

    The chance of first place is the share of the chips, and so on among the rest for each place.
    """
    chips = read_amounts("stacks", stacks)
    if not (tournament := read_tournament(chips, prizes, ())):
        raise PokerError("prizes must be a list of numbers, not None")
    result = PrizeMoney(tournament.values([chips], chips)[0])
    result.stacks, result.prizes = chips, tournament.prizes
    return result
