"""Which hands to shove and to call with, when stacks are too short for anything else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.jobs import Progress, Runner
from pokerodds.base.limits import MAX_SHOVE_SEATS, whole_number
from pokerodds.base.public import public
from pokerodds.base.results import Plottable
from pokerodds.cards.combos import STARTING_HANDS
from pokerodds.hands.pots import cut_pots
from pokerodds.ranges.range import Range

from .icm import Tournament, read_amount, read_amounts, read_tournament

Choice: TypeAlias = int | tuple[int, int]  # a seat's shove, or a call by shover and caller

_POSITIONS = "UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB"


@public
@dataclass(frozen=True, repr=False)
class PushFold(Plottable):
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
        """Equities always are, but an equilibrium is only approached."""
        return self.exploitability == 0

    def __repr__(self) -> str:
        shoves = ", ".join(f"{own.weight / 1326:.1%}" for own in self.shove.values())
        return f"<PushFold: shoves of {shoves}, exploitability {self.exploitability:.2g}>"


def positions(seats: int) -> tuple[str, ...]:
    return _POSITIONS[-seats:]


class _Table(NamedTuple):
    """Fractions, so that a stack which is lost is exactly 0."""

    stacks: list[Fraction]  # less a big-blind ante
    posted: list[Fraction]  # antes and blinds
    dead: Fraction  # the big-blind ante

    def after(self, all_in: Sequence[int], winners: Sequence[int]) -> list[Fraction]:
        """The stacks when those seats put in all they have, and the others fold."""
        bets = [(self.stacks if s in all_in else self.posted)[s] for s in range(len(self.stacks))]
        stacks = [stack - bet for stack, bet in zip(self.stacks, bets, strict=True)]
        exact: Any = bets, all_in, self.dead
        pots: list[Any] = cut_pots(*exact)
        for amount, seats in pots:
            takers = [seat for seat in seats if seat in winners] or seats
            for seat in takers:
                stacks[seat] += amount / len(takers)
        return stacks

    def is_forced(self, shover: int, seat: int) -> bool:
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
    """`stacks` are before posting, in the order of acting, so the last two post the blinds.

    The first player in shoves or folds, at most one calls, and folded cards are ignored.
    `fixed={0: "40%", (0, 3): "TT+"}` holds a shove or a call to a range, and solves the rest.
    """
    import numpy as np

    from .solver import HANDS, Game, hand_of_combo, solve

    runner = Runner(1, progress)
    chips, (small, big) = _read_stacks(stacks), _read_blinds(blinds)
    ante, bb_ante = read_amount("ante", ante), read_amount("bb_ante", bb_ante)
    tournament = read_tournament(chips, prizes, others)
    table, seats = _post(chips, small, big, ante, bb_ante), len(chips)
    calls = list(combinations(range(seats), 2))
    choices: dict[Choice, tuple[int, int]] = {seat: (seat, seat) for seat in range(seats - 1)}
    choices |= {pair: pair for pair in calls}
    forced = [choice for choice, at in choices.items() if table.is_forced(*at)]
    held = _read_fixed(fixed, seats, forced)

    start, is_free = np.zeros((seats, seats, HANDS)), np.zeros((seats, seats), bool)
    combos = hand_of_combo()
    for choice, at in choices.items():
        is_free[at] = choice not in held and choice not in forced
        start[at] = 0.5 if is_free[at] else isinstance(choice, int)
        if choice in held:
            start[at] = np.bincount(combos, held[choice].to_array()) / np.bincount(combos)
    values = np.array(_values(table, calls, tournament, chips), float)
    steals, showdowns = values[:seats], np.zeros((seats, seats, 3, seats))
    showdowns[np.triu_indices(seats, 1)] = values[seats:].reshape(-1, 3, seats)
    # One that cannot fold must not take the one call from a later seat. The latest has the most in.
    last_callers = dict(own for own in forced if isinstance(own, tuple))
    found = solve(Game(steals, showdowns, start, is_free, last_callers), runner)
    for choice in forced:
        found.strategy[choices[choice]], found.gains[choices[choice]] = 1, 0

    ranges = {own: Range.from_array(found.strategy[at][combos]) for own, at in choices.items()}
    ranges |= held
    names = list(map(str, STARTING_HANDS))
    return PushFold(
        shove=FrozenMap({seat: ranges[seat] for seat in range(seats - 1)}),
        call=FrozenMap({pair: ranges[pair] for pair in calls}),
        gains=FrozenMap(
            {
                own: FrozenMap(zip(names, found.gains[at].tolist(), strict=True))
                for own, at in choices.items()
            }
        ),
        values=tuple(found.values.tolist()),
        exploitability=found.exploitability,
        fixed=tuple(held),
        forced=tuple(forced),
        stacks=chips,
        blinds=(small, big),
        ante=ante,
        bb_ante=bb_ante,
        prizes=tournament.prizes if tournament else None,
        others=tournament.others if tournament else (),
    )


def _post(chips: Sequence[float], small: float, big: float, ante: float, bb_ante: float) -> _Table:
    """A short stack pays an ante before its blind, but the big blind before a big-blind ante."""
    stacks = [Fraction(str(stack)) for stack in chips]
    blinds = [0] * (len(chips) - 2) + [small, big]
    due = [Fraction(str(blind)) + Fraction(str(ante)) for blind in blinds]
    posted = list(map(min, stacks, due))
    dead = min(Fraction(str(bb_ante)), stacks[-1] - posted[-1])
    return _Table([*stacks[:-1], stacks[-1] - dead], posted, dead)


def _values(
    table: _Table,
    calls: list[tuple[int, int]],
    tournament: Tournament | None,
    began: Sequence[float],
) -> Sequence[Sequence[Any]]:
    """After each seat's steal, and then each call's win, tie and loss for the shover."""
    ends: list[Any] = [table.after([seat], [seat]) for seat in range(len(began))]
    ends += [table.after(pair, won) for pair in calls for won in (pair[:1], pair, pair[1:])]
    return tournament.values(ends, began) if tournament else ends


def _read_stacks(stacks: Iterable[float]) -> tuple[float, ...]:
    chips = read_amounts("stacks", stacks)
    if not 2 <= len(chips) <= MAX_SHOVE_SEATS:
        raise PokerError(
            f"give the stacks of 2 to {MAX_SHOVE_SEATS} seats, not {len(chips):,}; the rest of a "
            "tournament's go in others"
        )
    if not all(chips):
        raise PokerError("a stack of 0 has busted, and is dealt no hand; leave it out")
    return chips


def _read_blinds(blinds: Iterable[float]) -> tuple[float, float]:
    listed = read_amounts("blinds", blinds)
    if len(listed) != 2 or not listed[1] or listed[0] > listed[1]:
        raise PokerError(f"blinds are the small and then the big, such as 0.5 and 1, not {listed}")
    return listed[0], listed[1]


def _read_fixed(fixed: object, seats: int, forced: list[Choice]) -> dict[Choice, Range]:
    if not isinstance(fixed, Mapping | None):
        raise PokerError(f'fixed must be like {{0: "40%", (0, 1): "TT+"}}, not {quote(fixed)}')
    held: dict[Choice, Range] = {}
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
        held[choice] = Range(hands)
    return held
