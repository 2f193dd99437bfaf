"""Runs a job as short slices, which gives threads, progress and a prompt Ctrl-C.

How a job is cut never depends on where it runs, and results are taken in order, so an answer is
the same on any number of threads or machines.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import reduce
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from .errors import PokerError, quote
from .limits import MAX_THREADS, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Progress: TypeAlias = Callable[[int, int], object]  # called with (done, total)
OptionalExecutor: TypeAlias = "Executor | None"  # as text, since its module is slow to import
Result = TypeVar("Result")
Summed = TypeVar("Summed", bound=Any)  # which has a method `plus`

_AHEAD_ON_EXECUTOR = 256  # slices in flight, as we cannot tell how many workers it has


class Runner:
    """Where a job's slices run, and who hears of their progress."""

    __slots__ = ("executor", "progress", "threads")

    def __init__(
        self,
        threads: int | None = None,
        progress: Progress | None = None,
        executor: OptionalExecutor = None,
    ) -> None:
        if threads is not None:
            threads = whole_number("threads", threads, 1, MAX_THREADS)
        if progress is not None and not callable(progress):
            raise PokerError(f"progress must be a function of (done, total), not {quote(progress)}")
        if executor is not None and not hasattr(executor, "submit"):
            raise PokerError(f"{quote(executor)} is not a concurrent.futures executor")
        self.threads, self.progress, self.executor = threads, progress, executor

    def map(
        self, work: Callable[..., Result], slices: Iterable[tuple[Any, ...]]
    ) -> Generator[Result, None, None]:
        """Yields `work(*arguments)` for each slice, in order. Closing it drops those not begun."""
        if self.executor is not None:
            yield from _in_order(self.executor, _AHEAD_ON_EXECUTOR, work, slices)
            return
        slices = iter(slices)
        first = list(islice(slices, 2))
        threads = 1 if len(first) < 2 else self.threads or cores()
        if threads == 1:
            for arguments in chain(first, slices):
                yield work(*arguments)
            return
        from concurrent.futures import ThreadPoolExecutor

        # A pool for each job: one that outlived its job would be lost in a forked child.
        with ThreadPoolExecutor(threads, thread_name_prefix="pokerodds") as pool:
            yield from _in_order(pool, 3 * threads, work, chain(first, slices))

    def each(
        self, work: Callable[..., Result], slices: Iterable[tuple[Any, ...]], count: int
    ) -> Iterator[Result]:
        """Yields what `map` does for `count` equal slices, and reports their progress."""
        with closing(self.map(work, slices)) as results:
            for done, result in enumerate(results, 1):
                self.report(done, count)
                yield result

    def total(self, work: Callable[..., Summed], arguments: tuple[Any, ...], parts: int) -> Summed:
        """The sum of `work(*arguments, part, parts)` over every part."""
        if parts == 1 and self.progress is None:  # not worth sending anywhere
            return work(*arguments, 0, 1)
        results = self.each(work, ((*arguments, part, parts) for part in range(parts)), parts)
        return reduce(lambda total, more: total.plus(more), results)

    def do(self, work: Callable[[int], object], starts: range) -> None:
        """Calls `work(start)` for each start, for slices that fill in an array in place."""
        deque(self.each(work, ((start,) for start in starts), len(starts)), 0)

    @contextmanager
    def in_processes(self) -> Iterator["Runner"]:
        """A runner with `threads` processes, for Python code, which threads would not quicken."""
        if self.executor is not None or (self.threads or 1) == 1:
            yield Runner(1, self.progress, self.executor)
            return
        from .processes import ProcessPool

        with ProcessPool(self.threads or 1) as pool:
            yield Runner(1, self.progress, pool)

    def quiet(self) -> "Runner":
        """A runner that reports no progress, for a side job that would throw the main one's off."""
        return Runner(self.threads, None, self.executor)

    def stage(self, number: int, stages: int, length: int = 1) -> "Runner":
        """A runner for one of several jobs in a row, whose progress is reported as one.

        The job takes up `length` of the equal `stages`, from that `number` on.
        """

        def report(done: int, total: int) -> None:
            self.report(number * total + length * done, stages * total)

        return Runner(self.threads, report if self.progress else None, self.executor)

    def report(self, done: int, total: int) -> None:
        if self.progress is not None:
            self.progress(done, total)


def cores() -> int:
    """The number of processor cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _in_order(
    executor: "Executor", ahead: int, work: Callable[..., Result], slices: Iterable[tuple[Any, ...]]
) -> Generator[Result, None, None]:
    """Yields each slice's result in order, with up to `ahead` slices submitted at a time."""
    running: deque[Future[Result]] = deque()
    try:
        for arguments in slices:
            running.append(executor.submit(work, *arguments))
            if len(running) >= ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
