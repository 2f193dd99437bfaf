"""The progress bar, apart because quick commands should not pay for importing it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

_UNITS = (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("min", 60))


@contextmanager
def progress_bar(description: str, started: float) -> Iterator[Callable[[int, int], None]]:
    columns = description, BarColumn(bar_width=30), TextColumn("{task.fields[status]}")
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=None, status="")

        def update(done: int, total: int) -> None:
            if not total:  # a stream of unknown length
                bar.update(task, status=f"{done / 1e6:,.1f} MB")
            elif done:
                left = (time.monotonic() - started) * ((total - done) / done)
                status = f"{done / total:4.0%}  about {_duration(left)} left"
                bar.update(task, total=1.001, completed=done / total, status=status)

        yield update


def _duration(seconds: float) -> str:
    unit, size = next((pair for pair in _UNITS if seconds >= 2 * pair[1]), ("s", 1))
    return (
        f"{max(1, seconds / size):,.0f} {unit}"
        if seconds < 1e6 * size
        else f"{seconds / size:.0e} {unit}"
    )
