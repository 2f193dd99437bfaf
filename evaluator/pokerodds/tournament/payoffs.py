"""What the stacks at the end of a hand are worth: their chips, or their prize money by ICM."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import fsum
from typing import NamedTuple, TypeAlias

from pokerodds.base.errors import PokerError, warn
from pokerodds.base.limits import MAX_FIELD

from .amounts import check_amounts

Stacks: TypeAlias = Sequence[float]  # by seat


class ChipPayoff(NamedTuple):
    """A cash game's payoff, where a stack is worth its chips."""

    prizes: None = None
    others: tuple[float, ...] = ()

    def values(self, final_stacks: Sequence[Stacks], starting_stacks: Stacks) -> list[list[float]]:
        """Each seat's chips, for each way that a hand can leave the stacks."""
        return [list(map(float, stacks)) for stacks in final_stacks]


class IcmPayoff(NamedTuple):
    """A tournament's payoff, where a stack is worth its expected prize."""

    prizes: tuple[float, ...]  # from first place down, and no more of them than players
    others: tuple[float, ...]  # the stacks that are not in the hand

    def values(self, final_stacks: Sequence[Stacks], starting_stacks: Stacks) -> list[list[float]]:
        """Each seat's prize money, for each way that a hand can leave the stacks."""
        import numpy as np

        from .finishing_places import expected_prizes

        others = np.array([stack for stack in self.others if stack])
        expected = expected_prizes(np.array(final_stacks, float), others, np.array(self.prizes))
        rows: list[list[float]] = expected.tolist()
        for stacks, row in zip(final_stacks, rows, strict=True):
            busted = [seat for seat, stack in enumerate(stacks) if not stack]
            busted.sort(key=lambda seat: -starting_stacks[seat])
            place = len(stacks) - len(busted) + len(others)
            # Who began with more finishes higher, and equal stacks share.
            for _, group in groupby(busted, starting_stacks.__getitem__):
                tied = list(group)
                for seat in tied:
                    row[seat] = fsum(self.prizes[place : place + len(tied)]) / len(tied)
                place += len(tied)
        return rows


Payoff: TypeAlias = ChipPayoff | IcmPayoff


def read_payoff(stacks: Stacks, prizes: Iterable[float] | None, others: Iterable[float]) -> Payoff:
    """The payoff of a hand among `stacks`: by ICM if there are prizes, and else in chips."""
    other_stacks = check_amounts("others", others, 0)
    if prizes is None:
        if other_stacks:
            raise PokerError("the other stacks matter only for prize money, so give prizes too")
        return ChipPayoff()
    paid, players = check_amounts("prizes", prizes), len(stacks) + len(other_stacks)
    if players > MAX_FIELD:
        raise PokerError(f"there are {players:,} players, and the limit is {MAX_FIELD:,}")
    if not any(stacks):
        raise PokerError("every stack is 0, and a stack of 0 has busted")
    for place, (prize, next_prize) in enumerate(pairwise(paid), 1):
        if next_prize > prize:
            raise PokerError(
                f"prizes go from first place down, but place {place + 1} pays {next_prize:,.10g} "
                f"and place {place} only {prize:,.10g}"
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
    return IcmPayoff(paid[:players], other_stacks)
