"""Chooses the method for an equity question, and runs it."""

from collections.abc import Callable
from typing import NamedTuple

from . import against_random, enumeration, headsup, sampling, sweeping
from .errors import PokerError, quote
from .jobs import Runner
from .limits import MAX_SAMPLES, MIN_STDERR, real_number, seed_or_random, whole_number
from .spots import Spot
from .tally import Tally, Wanted

# `auto` is exact up to this estimated cost. The estimate is a formula, not a clock, so the choice
# is the same on every machine.
QUICK_SECONDS = 2.0

Exact = Callable[[Spot, Wanted, Runner], Tally]


class Effort(NamedTuple):
    """The caller's `method`, `samples`, `stderr` and `seed`, checked."""

    method: str
    samples: int | None
    stderr: float | None
    seed: int | None


class Solution(NamedTuple):
    tally: Tally
    samples: int | None = None  # None if exact
    seed: int | None = None

    @property
    def exact(self) -> bool:
        return self.samples is None


def read_effort(method: str, samples: int | None, stderr: float | None, seed: int | None) -> Effort:
    if not isinstance(method, str) or method not in ("auto", "exact", "sample"):
        raise PokerError(f"method must be 'auto', 'exact' or 'sample', not {quote(method)}")
    if samples is not None:
        if method == "exact":
            raise PokerError("an exact answer takes no samples; ask for one or the other")
        method, samples = "sample", whole_number("samples", samples, 1, MAX_SAMPLES)
    if stderr is not None:
        stderr = real_number("stderr", stderr, MIN_STDERR, 0.5)
    elif samples is None:
        stderr = sampling.DEFAULT_STDERR
    return Effort(method, samples, stderr, None if seed is None else seed_or_random(seed))


def solve(spot: Spot, wanted: Wanted, effort: Effort, runner: Runner) -> Solution:
    fit = sampling.fit(spot)
    if not fit:
        from .feasibility import check_dealable

        check_dealable(spot)
    if effort.method != "sample":
        seconds, method, prepared = _quickest_exact(spot, wanted, fit)
        if effort.method == "exact" or seconds <= QUICK_SECONDS:
            return Solution(method(prepared, wanted, runner))
    seed = seed_or_random(effort.seed)
    goal = sampling.Goal(seed, effort.samples, effort.stderr)
    tally, samples = sampling.tally(spot, wanted, runner, goal)
    if not tally.seat(0).weight:
        from .feasibility import no_deal_found

        raise no_deal_found(spot)
    return Solution(tally, samples, seed)


def _quickest_exact(spot: Spot, wanted: Wanted, fit: float) -> tuple[float, Exact, Spot]:
    if headsup.applies(spot, wanted):
        return 0.0, headsup.tally, spot
    twinned = spot.with_twins()
    options: list[tuple[float, Exact, Spot]]
    options = [(enumeration.seconds(twinned), enumeration.tally, twinned)]
    # The sweep subtracts the deals that clash, which loses its precision if nearly all do.
    # A combo or a card by itself can be in that state too, so then the enumeration is preferred.
    in_parts = (wanted.combos or wanted.next_cards) and options[0][0] <= QUICK_SECONDS
    if sweeping.applies(spot) and fit and not (in_parts and sweeping.has_faint_weights(spot)):
        options.append((sweeping.seconds(twinned), sweeping.tally, twinned))
    # Counting gives no combos for random seats, so when those are wanted it is the last resort.
    if against_random.applies(spot, wanted) and not (
        wanted.combos and min(option[0] for option in options) <= QUICK_SECONDS
    ):
        options.append((against_random.seconds(spot), against_random.tally, spot))
    return min(options, key=lambda option: option[0])
