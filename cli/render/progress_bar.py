"""The progress bar, apart because quick commands should not pay for importing it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

_UNITS = (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("min", 60))


@contextmanager
def progress_bar(description: str, started: float) -> Iterator[Callable[[int, int], None]]:
    """Shows a bar on standard error, and yields the function of (done, total) that moves it."""
    columns = description, BarColumn(bar_width=30), TextColumn("{task.fields[status]}")
    errors = Console(stderr=True)
    with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None, status="")

        def update(done: int, total: int) -> None:
            if not total:  # a stream of unknown length
                bar.update(task, status=f"{done:,} rows")
            elif done:
                left = (time.monotonic() - started) * ((total - done) / done)
                status = f"{done / total:4.0%}  about {_duration(left)} left"
                bar.update(task, total=1.001, completed=done / total, status=status)

        yield update


def _duration(seconds: float) -> str:
    unit, size = next((pair for pair in _UNITS if seconds >= 2 * pair[1]), ("s", 1))
    count = max(1, seconds / size)
    return f"{count:,.0f} {unit}" if count < 1e6 else f"{count:.0e} {unit}"
