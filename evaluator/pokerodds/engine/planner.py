"""Chooses the method for an equity question, and runs it."""

from math import inf
from typing import Literal, NamedTuple, Protocol, TypeAlias, get_args

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.jobs import Runner
from pokerodds.base.limits import MAX_SAMPLES, MIN_STDERR, real_number, seed_or_random, whole_number

from . import costs
from .job import Job
from .methods import (
    against_one,
    against_random,
    against_range,
    enumeration,
    known_hands,
    matchups,
    sampling,
    sweep,
)
from .pot_winners import winners_follow_from_sums
from .sampling.plans import LEAST_SHARE
from .spot import Spot
from .tally import Tally


class Method(Protocol):
    """An exact method. Each is a module of `methods`."""

    def applies(self, job: Job) -> bool: ...
    def cost(self, job: Job) -> float: ...
    def run(self, job: Job, runner: Runner) -> Tally: ...


METHODS: list[Method] = [
    matchups,
    known_hands,
    enumeration,
    against_one,
    sweep,
    against_range,
    against_random,
]
_LISTING_OUTCOMES: list[Method] = [enumeration, against_range]

MethodName: TypeAlias = Literal["auto", "exact", "sample"]
_METHOD_NAMES = get_args(MethodName)


class Effort(NamedTuple):
    """The caller's `method`, `samples`, `stderr` and `seed`, checked."""

    method: str
    samples: int | None
    stderr: float | None
    seed: int | None


EXACT = Effort("exact", samples=None, stderr=None, seed=None)


def read_effort(method: str, samples: int | None, stderr: float | None, seed: int | None) -> Effort:
    """Checks the options that say how exact an answer must be, and fills in the defaults."""
    if not isinstance(method, str) or method not in _METHOD_NAMES:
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


def solve(spot: Spot, effort: Effort, runner: Runner, method: Method | None = None) -> Tally:
    """The spot's tally, by whichever method best suits the effort.

    If a `method` is given, it is used instead, and must apply.
    """
    job = Job(spot)
    if not job.clashes_seldom(LEAST_SHARE) or any(seat.unlisted_range for seat in spot.seats):
        from .feasibility import check_dealable

        check_dealable(spot)
    if method:
        assert method.applies(job)
        return method.run(job, runner)
    if effort.method != "sample":
        seconds, method = cheapest(job)
        if effort.method == "exact" or seconds <= costs.QUICK_SECONDS:
            return method.run(job, runner)
    goal = sampling.Goal(seed_or_random(effort.seed), effort.samples, effort.stderr)
    tally = sampling.run(job, runner, goal)
    if not tally.sums.seat(0).weight:
        from .feasibility import no_deal_found

        raise no_deal_found(spot)
    return tally


def cheapest(job: Job) -> tuple[float, Method]:
    """The cost in seconds of the cheapest exact method that applies, and that method.

    Enumeration applies to everything, so there always is one.
    """
    best: tuple[float, Method] = inf, enumeration
    lists_outcomes = job.spot.wanted.outcomes and not winners_follow_from_sums(job.spot)
    for method in _LISTING_OUTCOMES if lists_outcomes else METHODS:
        if method.applies(job) and (seconds := method.cost(job)) < best[0]:
            best = seconds, method
            if seconds < costs.NEGLIGIBLE_SECONDS:
                break
    return best
