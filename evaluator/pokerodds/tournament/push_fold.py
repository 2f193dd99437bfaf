"""Which hands to shove and to call with, when stacks are too short for anything else."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from pokerodds.base.errors import PokerError, listing, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.jobs import Progress, Runner
from pokerodds.base.limits import seed_or_random, whole_number
from pokerodds.base.public import public
from pokerodds.base.results import Plottable
from pokerodds.cards.combos import STARTING_HANDS
from pokerodds.ranges.range import Range
from pokerodds.rules.positions import positions

from .payoffs import Payoff, read_bounties, read_payoff
from .table import DecisionKey, ShoveTable, decision_key, read_table, seats_in, with_open

if TYPE_CHECKING:
    from .game import ShoveGame, Solution

_NOTHING: FrozenMap[Any, Any] = FrozenMap()


@public
@dataclass(frozen=True, repr=False)
class PushFold(Plottable):
    """The shove-or-fold equilibrium of one table: each range, and each hand's gain."""

    _view = "tournament.push_fold.PushFoldView"

    shove: Mapping[int, Range]  # by seat, when nobody is all in
    call: Mapping[tuple[int, int], Range]  # by shover and caller
    gains: Mapping[DecisionKey, Mapping[str, float]]  # over folding, by starting hand; 0 if forced
    values: tuple[float, ...]  # what each seat expects to have after the hand
    exploitability: float  # the most that a seat gains by changing what is not fixed or forced
    fixed: tuple[DecisionKey, ...]
    forced: tuple[DecisionKey, ...]  # where there is nothing to add or to call, and so no folding
    stacks: tuple[float, ...]
    blinds: tuple[float, float]
    ante: float
    bb_ante: float
    prizes: tuple[float, ...] | None  # with these, gains and values are in prize money
    others: tuple[float, ...]
    overcall: Mapping[tuple[int, ...], Range] = _NOTHING  # by the seats all in, and then the seat
    chances: Mapping[DecisionKey, float] = _NOTHING  # that each decision comes up in a hand
    gain_stderrs: Mapping[DecisionKey, Mapping[str, float]] = _NOTHING  # empty if none is sampled
    stderr: float = 0.0  # the largest among the values'
    seed: int | None = None  # None if nothing is sampled
    bounties: tuple[float, ...] | None = None
    progressive: float = 1.0
    opened: Mapping[int, tuple[float, Range]] | None = None

    @property
    def exact(self) -> bool:
        """Whether the equilibrium was reached exactly. As a rule it is only approached."""
        return self.exploitability == 0 and self.seed is None

    def __repr__(self) -> str:
        shoves = ", ".join(f"{hands.weight / 1326:.1%}" for hands in self.shove.values())
        return f"<PushFold: shoves of {shoves}, exploitability {self.exploitability:.2g}>"


def push_fold(
    stacks: Iterable[float],
    blinds: tuple[float, float] = (0.5, 1),
    ante: float = 0,
    bb_ante: float = 0,
    prizes: Iterable[float] | None = None,
    others: Iterable[float] = (),
    fixed: Mapping[Any, str | Range] | None = None,
    bounties: Iterable[float] | None = None,
    progressive: float = 1,
    opened: Mapping[int, tuple[float, str | Range]] | None = None,
    seed: int | None = 0,
    threads: int | None = None,
    *,
    progress: Progress | None = None,
) -> PushFold:
    """The equilibrium ranges for going all in, in chips or with `prizes` by ICM.

    `stacks` are before posting, in the order of acting, so the last two post the blinds. Each seat
    in turn goes all in or folds, however many are in already.

    `fixed={0: "40%", (0, 3): "TT+"}` holds a shove or a call to a range, and solves the rest.
    `bounties` has each seat's, of which the share `progressive` is paid at once.
    `opened={1: (2.2, "25%")}` says that seat 1 was first in, and raised to 2.2 with that range.
    """
    table = with_open(read_table(stacks, blinds, ante, bb_ante), opened)
    knockouts = read_bounties(bounties, progressive, len(table.stacks))
    payoff = read_payoff(table.stacks, prizes, others, knockouts)
    question = ShoveQuestion(table, payoff, _read_fixed(fixed, table), seed_or_random(seed))
    [(result, _)] = question.answers(threads, progress)
    return result


class ShoveQuestion(NamedTuple):
    """The arguments of `push_fold`, checked."""

    table: ShoveTable
    payoff: Payoff
    fixed: Mapping[DecisionKey, Range]
    seed: int

    def answers(
        self, threads: int | None = None, progress: Progress | None = None, preview: bool = False
    ) -> Iterator[tuple[PushFold, bool]]:
        """Each answer, and whether it is final. With `preview`, a sampled table has two."""
        runner = Runner(threads, progress)

        from .game import make_game
        from .heads_up import solve_heads_up
        from .multiway import solve_multiway

        game = make_game(self.table, self.payoff, self.fixed, runner.stage(0, 2))
        if len(game.order) == 2:
            yield self._result(game, solve_heads_up(game, runner.stage(1, 2))), True
            return
        solutions = solve_multiway(game, self.seed, runner.stage(1, 2), preview)
        if preview:
            yield self._result(game, next(solutions)), False
        yield self._result(game, next(solutions)), True

    def _result(self, game: "ShoveGame", solution: "Solution") -> PushFold:
        import numpy as np

        from .game import hand_of_combo, number_of

        @cache  # as many overcalls have the same few hands
        def range_of(plays: tuple[float, ...]) -> Range:
            return Range.from_array(np.array(plays)[hand_of_combo()])

        table, names, decisions = self.table, list(map(str, STARTING_HANDS)), self.table.decisions()
        ranges, chances = dict[DecisionKey, Range](), dict[DecisionKey, float]()
        gains, errors = (dict[DecisionKey, Mapping[str, float]]() for _ in range(2))
        for key, is_forced in decisions.items():
            number = number_of(key, game.order)
            plays = solution.strategy[number]
            if game.opener_range is not None and seats_in(key)[-1] == game.order[-1]:
                plays = np.where(game.opener_range > 0, plays, 0)  # it holds no other hand
            ranges[key] = range_of(tuple(plays.tolist()))
            for found, by_hand in (
                (gains, solution.gains[number]),
                (errors, solution.errors[number]),
            ):
                figures = [0.0] * len(names) if is_forced else by_hand.tolist()
                found[key] = FrozenMap(zip(names, figures, strict=True))
            chances[key] = min(1.0, float(solution.held[number].sum()))
        ranges |= self.fixed

        def with_seats(fewest: int, most: int) -> FrozenMap[Any, Range]:
            return FrozenMap(
                {k: r for k, r in ranges.items() if fewest <= len(seats_in(k)) <= most}
            )

        values = np.einsum("e,es->s", solution.endings, game.values)
        variances = np.einsum("e,es->s", solution.endings, (game.values - values) ** 2)
        return PushFold(
            shove=with_seats(1, 1),
            call=with_seats(2, 2),
            overcall=with_seats(3, len(table.stacks)),
            gains=FrozenMap(gains),
            gain_stderrs=FrozenMap(errors if solution.deals else {}),
            chances=FrozenMap(chances),
            values=tuple(values.tolist()),
            stderr=sqrt(variances.max() / solution.deals) if solution.deals else 0.0,
            exploitability=solution.exploitability,
            seed=self.seed if solution.deals else None,
            fixed=tuple(self.fixed),
            forced=tuple([key for key, is_forced in decisions.items() if is_forced]),
            stacks=table.stacks,
            blinds=table.blinds,
            ante=table.ante,
            bb_ante=table.bb_ante,
            prizes=self.payoff.prizes,
            others=self.payoff.others,
            bounties=self.payoff.bounties.by_seat or None,
            progressive=float(self.payoff.bounties.progressive),
            opened=table.opened and FrozenMap({table.opened.seat: table.opened[1:]}),
        )


def why_not_fixable(table: ShoveTable, key: DecisionKey) -> str | None:
    """Why a decision's range cannot be fixed, or None if it can."""
    seats, decisions = seats_in(key), table.decisions()
    *all_in, name = [positions(len(table.stacks))[seat] for seat in seats]
    if key in decisions:
        forced = f"the {name} has nothing to add or to call there, so it plays every hand"
        return forced if decisions[key] else None
    if seats == (table.order[-1],):
        return (
            f"the {name} acts last, so it never shoves; a call names the shover and then the caller"
        )
    if [seat for seat in table.order if seat in seats] != list(seats):
        order = ", ".join(positions(len(table.stacks))[seat] for seat in table.order)
        return (
            f"a decision names the seats that are all in and then the next, in this order: {order}"
        )
    deed = (
        f"faces an all-in from {listing(all_in)} alone" if all_in else "is the first to go all in"
    )
    return f"the {name} never {deed}, since an earlier seat cannot fold"


def _read_fixed(fixed: object, table: ShoveTable) -> dict[DecisionKey, Range]:
    if not isinstance(fixed, Mapping | None):
        raise PokerError(f'fixed must be like {{0: "40%", (0, 1): "TT+"}}, not {quote(fixed)}')
    ranges, last_seat = dict[DecisionKey, Range](), len(table.stacks) - 1
    for given, hands in (fixed or {}).items():
        seats = given[: last_seat + 2] if isinstance(given, tuple) and given else [given]
        key = decision_key([whole_number("a seat in fixed", seat, 0, last_seat) for seat in seats])
        if reason := why_not_fixable(table, key):
            raise PokerError(f"a range cannot be fixed there: {reason}")
        ranges[key] = Range(hands)
    return ranges
