"""What the end of a hand is worth to each seat: chips, or prize money by ICM, with any bounties."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import fsum
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pokerodds.base.errors import PokerError, warn
from pokerodds.base.jobs import Runner
from pokerodds.base.limits import MAX_FIELD, real_number

from .amounts import check_amounts

if TYPE_CHECKING:  # an all-in in chips needs no NumPy
    from .endings import Endings
    from .finishing_places import Floats

Stacks: TypeAlias = Sequence[float]  # by seat


class Bounties(NamedTuple):
    by_seat: tuple[float, ...] = ()  # each one's whole bounty; empty if there are none
    progressive: float = 1  # the share of a bounty that is paid at once


NO_BOUNTIES = Bounties()


class ChipPayoff(NamedTuple):
    """The payoff with no prizes: a seat's chips, and the bounties that it is paid."""

    bounties: Bounties
    prizes: None = None
    others: tuple[float, ...] = ()

    def values(self, endings: "Endings", *_: object, **__: object) -> "Floats":
        """Each seat's value, by ending and seat."""
        return endings.stacks + self.bounties.progressive * endings.bounties


class IcmPayoff(NamedTuple):
    """A tournament's payoff: a seat's expected prize, and its part of the bounties."""

    bounties: Bounties
    prizes: tuple[float, ...]  # from first place down, and no more of them than players
    others: tuple[float, ...]  # the stacks that are not in the hand

    def values(
        self, endings: "Endings", starting_stacks: Stacks, runner: Runner, coarse: bool = False
    ) -> "Floats":
        """Each seat's value, by ending and seat. `coarse` gives six digits and not ten, sooner."""
        import numpy as np

        from .endings import busted_prizes
        from .finishing_places import SIX_DIGITS, TEN_DIGITS, table_prizes

        stacks, prizes = endings.stacks, np.array(self.prizes)
        others = np.array([stack for stack in self.others if stack])
        values = table_prizes(stacks, others, prizes, SIX_DIGITS if coarse else TEN_DIGITS, runner)
        values += busted_prizes(stacks, starting_stacks, len(others), prizes)
        if at_table := self.bounties.by_seat:
            # Each of the others carries the table's mean bounty, and chips will win what is left.
            cash = self.bounties.progressive * endings.bounties
            left = fsum(at_table) * (1 + len(others) / len(at_table)) - cash.sum(axis=1)
            values += cash + stacks * (left / (stacks.sum(axis=1) + others.sum()))[:, None]
        return values


Payoff: TypeAlias = ChipPayoff | IcmPayoff


def read_bounties(bounties: Iterable[float] | None, progressive: float, seats: int) -> Bounties:
    """The bounties of that many seats, checked."""
    share = real_number(
        "progressive, the share of a bounty that is paid at once,", progressive, 0, 1
    )
    if bounties is None:
        if share != 1:
            raise PokerError(
                "progressive is the share of a bounty that is paid, so give bounties too"
            )
        return NO_BOUNTIES
    by_seat = check_amounts("bounties", bounties)
    if len(by_seat) != seats:
        given = "1 bounty" if len(by_seat) == 1 else f"{len(by_seat):,} bounties"
        raise PokerError(f"there are {seats} seats but {given}; give one for each, or 0 for none")
    return Bounties(by_seat, share)


def check_prizes(prizes: Iterable[float]) -> tuple[float, ...]:
    """The prizes from first place down, checked, and without the places that pay nothing."""
    paid = check_amounts("prizes", prizes)
    for place, (prize, next_prize) in enumerate(pairwise(paid), 1):
        if next_prize > prize:
            raise PokerError(
                f"prizes go from first place down, but place {place + 1} pays {next_prize:,.10g} "
                f"and place {place} only {prize:,.10g}"
            )
    if not paid[0]:
        raise PokerError("every prize is 0")
    return tuple(filter(None, paid))


def read_payoff(
    stacks: Stacks,
    prizes: Iterable[float] | None,
    others: Iterable[float],
    bounties: Bounties = NO_BOUNTIES,
) -> Payoff:
    """The payoff of a hand among `stacks`: by ICM if there are prizes, and else in chips."""
    other_stacks = check_amounts("others", others, 0)
    if prizes is None:
        if other_stacks:
            raise PokerError("the other stacks matter only for prize money, so give prizes too")
        return ChipPayoff(bounties)
    paid, players = check_prizes(prizes), len(stacks) + len(other_stacks)
    if players > MAX_FIELD:
        raise PokerError(f"there are {players:,} players, and the limit is {MAX_FIELD:,}")
    if not any(stacks):
        raise PokerError("every stack is 0, and a stack of 0 has busted")
    if len(paid) > players:
        warn(
            f"there are {len(paid):,} prizes but {players:,} players, so the last "
            f"{len(paid) - players:,} are taken as paid already. If more players are left, give "
            "their stacks too",
            UserWarning,
        )
    return IcmPayoff(bounties, paid[:players], other_stacks)
