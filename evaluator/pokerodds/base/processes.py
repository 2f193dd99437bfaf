"""A pool of worker processes that never hangs on Ctrl-C, and never outlives its parent."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

Result = TypeVar("Result")

_MAX_PROCESSES = 61  # that Windows can wait for


class ProcessPool(ProcessPoolExecutor):
    """A process pool that starts workers only when given work, and leaves Ctrl-C to the parent.

    An exception in the middle of starting or stopping a worker would leave the pool waiting for
    that worker for ever. So signals take effect only between those steps.
    """

    def __init__(self, workers: int) -> None:
        with _signals_deferred():
            super().__init__(min(workers, _MAX_PROCESSES), get_context("spawn"), _start_worker)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        with _signals_deferred():
            return super().submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        with _signals_deferred():
            super().shutdown(wait, cancel_futures=cancel_futures)


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Puts off Ctrl-C and SIGTERM until the block ends. A process begun in it is deaf to Ctrl-C."""
    received = set[int]()
    with ExitStack() as undo:
        undo.callback(_raise_signals, received)
        if threading.current_thread() is threading.main_thread():  # where Python's handlers run
            for number in signal.SIGINT, signal.SIGTERM:
                if callable(handler := signal.getsignal(number)):
                    undo.callback(signal.signal, number, handler)
                    signal.signal(number, lambda number, _: received.add(number))
        if hasattr(signal, "pthread_sigmask"):  # a child inherits the mask, but not the handlers
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _raise_signals(numbers: set[int]) -> None:
    for number in numbers:
        signal.raise_signal(number)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = parent_process()
    assert parent, "a worker has one"
    parent.join()
    os._exit(1)
