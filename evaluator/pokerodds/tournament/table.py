"""The rules of a hand of shove or fold: who posts what, who acts when, and who cannot fold."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.limits import MAX_SHOVE_SEATS, whole_number
from pokerodds.ranges.range import Range
from pokerodds.rules.positions import positions

from .amounts import check_amount, check_amounts

# A seat's shove, or else the seats that are all in, in order, and then the one to decide.
DecisionKey: TypeAlias = int | tuple[int, ...]

CLEAR_ERRORS = 2  # a sampled gain within this many standard errors of 0 is too close to call


def seats_in(key: DecisionKey) -> tuple[int, ...]:
    """The seats that are all in at a decision, and last the one to decide."""
    return (key,) if isinstance(key, int) else key


def decision_key(seats: Sequence[int]) -> DecisionKey:
    return seats[0] if len(seats) == 1 else tuple(seats)


class Open(NamedTuple):
    """A raise before the shove. The seats before its own have folded."""

    seat: int
    amount: float  # that it raised to
    hands: Range


class ShoveTable(NamedTuple):
    """A table when the first seat has to choose."""

    stacks: tuple[float, ...]  # before posting
    blinds: tuple[float, float]
    ante: float
    bb_ante: float
    opened: Open | None = None

    @property
    def order(self) -> list[int]:
        """The seats that are still to decide, in turn."""
        if self.opened is None:
            return list(range(len(self.stacks)))
        return [*range(self.opened.seat + 1, len(self.stacks)), self.opened.seat]

    def posted(self) -> "Posted":
        """The chips in the middle. A short stack pays an ante before its blind, but the big blind
        before a big-blind ante."""
        stacks = list(map(_exact, self.stacks))
        bets = [0.0] * (len(stacks) - 2) + list(self.blinds)
        if self.opened:
            bets[self.opened.seat] = self.opened.amount
        due = [_exact(bet) + _exact(self.ante) for bet in bets]
        posted = list(map(min, stacks, due))
        dead = min(_exact(self.bb_ante), stacks[-1] - posted[-1])
        return Posted([*stacks[:-1], stacks[-1] - dead], posted, dead)

    def decisions(self) -> dict[DecisionKey, bool]:
        """Every decision that can come up, shoves first, and whether its seat is forced to play.

        A seat is forced if it has nothing to add, or if nobody else who can still be in the hand
        has more than it has posted. A seat that everyone folds to has no decision.
        """
        most, posted, _ = self.posted()
        order, decisions = self.order, dict[DecisionKey, bool]()
        all_in_so_far: list[tuple[int, ...]] = [()]
        for turn, seat in enumerate(order):
            after: list[tuple[int, ...]] = []
            for all_in in all_in_so_far:
                if rivals := [most[other] for other in (*all_in, *order[turn + 1 :])]:
                    is_forced = posted[seat] >= min(most[seat], max(rivals))
                    decisions[decision_key([*all_in, seat])] = is_forced
                    after += [(*all_in, seat)] if is_forced else [all_in, (*all_in, seat)]
            all_in_so_far = after
        keys = sorted(decisions, key=lambda key: (len(seats_in(key)), seats_in(key)))
        return {key: decisions[key] for key in keys}


class Posted(NamedTuple):
    """The chips after posting, as fractions so that equal stacks stay equal."""

    most: list[Fraction]  # that each seat can bet: its stack, less any big-blind ante
    bets: list[Fraction]  # each seat's ante, and its blind or raise
    dead: Fraction  # the big-blind ante


def _exact(amount: float) -> Fraction:
    return Fraction(str(amount))


def read_table(
    stacks: Iterable[float], blinds: Iterable[float], ante: float, bb_ante: float
) -> ShoveTable:
    """A table with no raise, checked."""
    chips = check_amounts("stacks", stacks)
    if not 2 <= len(chips) <= MAX_SHOVE_SEATS:
        raise PokerError(
            f"give the stacks of 2 to {MAX_SHOVE_SEATS} seats, not {len(chips):,}; the rest of a "
            "tournament's go in others"
        )
    if not all(chips):
        raise PokerError("a stack of 0 has busted, and is dealt no hand; leave it out")
    sizes = check_blinds(blinds)
    return ShoveTable(chips, sizes, check_amount("ante", ante), check_amount("bb_ante", bb_ante))


def check_blinds(blinds: Iterable[float]) -> tuple[float, float]:
    """The small and the big blind, checked."""
    sizes = check_amounts("blinds", blinds)
    if len(sizes) != 2 or not sizes[1] or sizes[0] > sizes[1]:
        raise PokerError(f"blinds are the small and then the big, such as 0.5 and 1, not {sizes}")
    return sizes[0], sizes[1]


def with_open(table: ShoveTable, opened: object) -> ShoveTable:
    """The table after the raise that `opened` describes, if it describes one."""
    if opened is None or opened == {}:
        return table
    raises = list(opened.items()) if isinstance(opened, Mapping) else []
    if len(raises) != 1 or not isinstance(raises[0][1], tuple | list) or len(raises[0][1]) != 2:
        raise PokerError(f'opened is one raise, such as {{0: (2.2, "25%")}}, not {quote(opened)}')
    [(seat, (amount, hands))], seats = raises, len(table.stacks)
    seat = whole_number("the seat that opened", seat, 0, seats - 1)
    if seat == seats - 1:
        raise PokerError("the BB cannot open, since it has won when all before it have folded")
    amount, name = check_amount("the raise", amount), positions(seats)[seat]
    if amount <= (big := table.blinds[1]):
        wanted = f"more than the big blind of {big:,.10g}"
        raise PokerError(f"a raise is to {wanted}, not to {amount:,.10g}")
    if _exact(amount) + _exact(table.ante) > _exact(table.stacks[seat]):
        behind = f"{max(0, table.stacks[seat] - table.ante):,.10g}"
        behind += " after its ante" if table.ante else ""
        raise PokerError(f"the {name} cannot raise to {amount:,.10g}, as it has {behind}")
    if not (opening_range := Range(hands)):
        raise PokerError(f"the {name}'s opening range is empty")
    return table._replace(opened=Open(seat, amount, opening_range))
