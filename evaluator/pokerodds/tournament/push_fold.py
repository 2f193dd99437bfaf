"""Which hands to shove and to call with, when stacks are too short for anything else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias, cast

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.jobs import Progress, Runner
from pokerodds.base.limits import MAX_SHOVE_SEATS, whole_number
from pokerodds.base.public import public
from pokerodds.base.results import Plottable
from pokerodds.cards.combos import STARTING_HANDS
from pokerodds.hands.pots import Chips, cut_pots, pay_pots, winners_of
from pokerodds.ranges.range import Range

from .amounts import check_amount, check_amounts
from .payoffs import Stacks, read_payoff

Choice: TypeAlias = int | tuple[int, int]  # a seat's shove, or a call by shover and caller

_POSITIONS = "UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB"


@public
@dataclass(frozen=True, repr=False)
class PushFold(Plottable):
    """The shove-or-fold equilibrium of one table: each range, and each hand's gain."""

    _view = "tournament.push_fold.PushFoldView"

    shove: Mapping[int, Range]  # by seat, when all before it have folded
    call: Mapping[tuple[int, int], Range]  # by shover and caller
    gains: Mapping[Choice, Mapping[str, float]]  # over folding, by starting hand; 0 if forced
    values: tuple[float, ...]  # what each seat expects to have after the hand
    exploitability: float  # the most that a seat gains by changing what is not fixed or forced
    fixed: tuple[Choice, ...]
    forced: tuple[Choice, ...]  # where there is nothing more to put in, and so no folding
    stacks: tuple[float, ...]
    blinds: tuple[float, float]
    ante: float
    bb_ante: float
    prizes: tuple[float, ...] | None  # with these, gains and values are in prize money
    others: tuple[float, ...]

    @property
    def exact(self) -> bool:
        """Whether the equilibrium was reached exactly. As a rule it is only approached."""
        return self.exploitability == 0

    def __repr__(self) -> str:
        shoves = ", ".join(f"{hands.weight / 1326:.1%}" for hands in self.shove.values())
        return f"<PushFold: shoves of {shoves}, exploitability {self.exploitability:.2g}>"


def positions(seats: int) -> tuple[str, ...]:
    """The names of that many seats, in the order of acting."""
    return _POSITIONS[-seats:]


class _Table(NamedTuple):
    """The chips after posting, as fractions so that a stack which is lost is exactly 0."""

    stacks: list[Fraction]  # less a big-blind ante
    posted: list[Fraction]  # antes and blinds
    dead: Fraction  # the big-blind ante

    def stacks_after(self, all_in: Sequence[int], winners: Sequence[int]) -> list[Any]:
        """The stacks when the seats `all_in` put in all they have, and the others fold."""
        seats = range(len(self.stacks))
        bets: list[Any] = [self.stacks[s] if s in all_in else self.posted[s] for s in seats]
        strengths = [2 if seat in winners else 1 for seat in seats]
        pots = cut_pots(bets, all_in, cast(Chips, self.dead))
        won = pay_pots(pots, [winners_of(pot.seats, [strengths]) for pot in pots], len(seats))
        return [self.stacks[seat] - bets[seat] + won[seat] for seat in seats]

    def is_forced(self, shover: int, seat: int) -> bool:
        """Whether a seat has nothing more to put in, and so cannot fold."""
        opponents = self.stacks[seat + 1 :] if seat == shover else [self.stacks[shover]]
        return self.posted[seat] >= min(self.stacks[seat], max(opponents))


def push_fold(
    stacks: Iterable[float],
    blinds: tuple[float, float] = (0.5, 1),
    ante: float = 0,
    bb_ante: float = 0,
    prizes: Iterable[float] | None = None,
    others: Iterable[float] = (),
    fixed: Mapping[Any, str | Range] | None = None,
    *,
    progress: Progress | None = None,
) -> PushFold:
    """The equilibrium ranges for shoving and for calling, in chips or with `prizes` by ICM.

    `stacks` are before posting, in the order of acting, so the last two post the blinds.

    The first player in shoves or folds, at most one calls, and folded cards are ignored.
    `fixed={0: "40%", (0, 3): "TT+"}` holds a shove or a call to a range, and solves the rest.
    """
    import numpy as np

    from .solver import HANDS, PayoffTable, hand_of_combo, solve

    runner = Runner(1, progress)
    chips, (small, big) = _read_stacks(stacks), _read_blinds(blinds)
    ante, bb_ante = check_amount("ante", ante), check_amount("bb_ante", bb_ante)
    payoff = read_payoff(chips, prizes, others)
    table, seats = _post(chips, small, big, ante, bb_ante), len(chips)
    calls = list(combinations(range(seats), 2))
    choices: dict[Choice, tuple[int, int]] = {seat: (seat, seat) for seat in range(seats - 1)}
    choices |= {pair: pair for pair in calls}
    forced = [choice for choice, index in choices.items() if table.is_forced(*index)]
    fixed_ranges = _read_fixed(fixed, seats, forced)

    start, is_free = np.zeros((seats, seats, HANDS)), np.zeros((seats, seats), bool)
    combos = hand_of_combo()
    for choice, index in choices.items():
        is_free[index] = choice not in fixed_ranges and choice not in forced
        start[index] = 0.5 if is_free[index] else isinstance(choice, int)
        if choice in fixed_ranges:
            weights = fixed_ranges[choice].to_array()
            start[index] = np.bincount(combos, weights) / np.bincount(combos)
    values = np.array(payoff.values(_final_stacks(table, calls), chips))
    steals, showdowns = values[:seats], np.zeros((seats, seats, 3, seats))
    showdowns[np.triu_indices(seats, 1)] = values[seats:].reshape(-1, 3, seats)
    # One that cannot fold must not take the one call from a later seat. The latest has the most in.
    last_callers = dict(choice for choice in forced if isinstance(choice, tuple))
    solution = solve(PayoffTable(steals, showdowns, start, is_free, last_callers), runner)
    for choice in forced:
        solution.strategy[choices[choice]], solution.gains[choices[choice]] = 1, 0

    ranges = {
        choice: Range.from_array(solution.strategy[index][combos])
        for choice, index in choices.items()
    }
    ranges |= fixed_ranges
    names = list(map(str, STARTING_HANDS))
    return PushFold(
        shove=FrozenMap({seat: ranges[seat] for seat in range(seats - 1)}),
        call=FrozenMap({pair: ranges[pair] for pair in calls}),
        gains=FrozenMap(
            {
                choice: FrozenMap(zip(names, solution.gains[index].tolist(), strict=True))
                for choice, index in choices.items()
            }
        ),
        values=tuple(solution.values.tolist()),
        exploitability=solution.exploitability,
        fixed=tuple(fixed_ranges),
        forced=tuple(forced),
        stacks=chips,
        blinds=(small, big),
        ante=ante,
        bb_ante=bb_ante,
        prizes=payoff.prizes,
        others=payoff.others,
    )


def _post(chips: Sequence[float], small: float, big: float, ante: float, bb_ante: float) -> _Table:
    """The table once the antes and the blinds are posted.

    A short stack pays an ante before its blind, but the big blind before a big-blind ante.
    """
    stacks = [Fraction(str(stack)) for stack in chips]
    blinds = [0] * (len(chips) - 2) + [small, big]
    due = [Fraction(str(blind)) + Fraction(str(ante)) for blind in blinds]
    posted = list(map(min, stacks, due))
    dead = min(Fraction(str(bb_ante)), stacks[-1] - posted[-1])
    return _Table([*stacks[:-1], stacks[-1] - dead], posted, dead)


def _final_stacks(table: _Table, calls: list[tuple[int, int]]) -> list[Stacks]:
    """The stacks after each seat's steal, and then after each call is won, tied and lost."""
    steals = [table.stacks_after([seat], [seat]) for seat in range(len(table.stacks))]
    showdowns = [
        table.stacks_after([shover, caller], winners)
        for shover, caller in calls
        for winners in ([shover], [shover, caller], [caller])
    ]
    return [*steals, *showdowns]


def _read_stacks(stacks: Iterable[float]) -> tuple[float, ...]:
    chips = check_amounts("stacks", stacks)
    if not 2 <= len(chips) <= MAX_SHOVE_SEATS:
        raise PokerError(
            f"give the stacks of 2 to {MAX_SHOVE_SEATS} seats, not {len(chips):,}; the rest of a "
            "tournament's go in others"
        )
    if not all(chips):
        raise PokerError("a stack of 0 has busted, and is dealt no hand; leave it out")
    return chips


def _read_blinds(blinds: Iterable[float]) -> tuple[float, float]:
    listed = check_amounts("blinds", blinds)
    if len(listed) != 2 or not listed[1] or listed[0] > listed[1]:
        raise PokerError(f"blinds are the small and then the big, such as 0.5 and 1, not {listed}")
    return listed[0], listed[1]


def _read_fixed(fixed: object, seats: int, forced: list[Choice]) -> dict[Choice, Range]:
    if not isinstance(fixed, Mapping | None):
        raise PokerError(f'fixed must be like {{0: "40%", (0, 1): "TT+"}}, not {quote(fixed)}')
    fixed_ranges: dict[Choice, Range] = {}
    for key, hands in (fixed or {}).items():
        choice: Choice
        if isinstance(key, tuple) and len(key) == 2:
            shover = whole_number("a seat that shoves", key[0], 0, seats - 2)
            seat = whole_number(f"a seat that calls seat {shover}", key[1], shover + 1, seats - 1)
            choice = shover, seat
        else:
            choice = seat = whole_number("a seat that shoves", key, 0, seats - 2)
        if choice in forced:
            raise PokerError(
                f"the {positions(seats)[seat]} has nothing more to put in there, so it plays "
                "every hand, and its range cannot be fixed"
            )
        fixed_ranges[choice] = Range(hands)
    return fixed_ranges
