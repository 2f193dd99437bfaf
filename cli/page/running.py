"""Runs each query in a thread, and streams its answer for as long as someone waits for it."""

import asyncio
import json
import time
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from threading import BoundedSemaphore, Event, Thread

import pokerodds as po
from pokerodds.base.jobs import cores
from pokerodds.base.processes import ProcessPool

from .handlers.host import Host
from .handlers.query import Query
from .handlers.router import answer, fault_data, json_line
from .home import RangesFile

MAX_SECONDS, MAX_FILE_SECONDS = 60, 600  # for a query, and for one with files
MAX_GRADING_SECONDS = 3600  # which is some thousands of decisions
_PROGRESS_SECONDS = 0.15  # between two reports of progress
_query_slots = BoundedSemaphore(4)  # queries that run at once


def this_computer() -> Host:
    """The host that keeps ranges in the user's folder, and reads hand histories on every core."""

    def workers() -> AbstractContextManager[ProcessPool | None]:
        return ProcessPool(cores()) if cores() > 1 else nullcontext()

    return Host(RangesFile(), workers)


class _Abandoned(Exception):
    """Ends a query that nobody waits for, from within its report of progress."""


class RunningQuery:
    """One query, whose body is a line of JSON and then the bytes of each file that it lists."""

    def __init__(self, body: bytes, host: Host, stopping: Event) -> None:
        line_end = body.find(b"\n") + 1 or len(body)
        try:
            fields = dict(json.loads(body[:line_end]))
        except (ValueError, TypeError, RecursionError):
            raise po.PokerError("this is not a question from the page") from None
        self._query = Query(fields, memoryview(body)[line_end:], host, self._report)
        self._is_grading, self._stopping = fields.get("ask") == "grade", stopping
        self._loop, self._parts = asyncio.get_running_loop(), asyncio.Queue[str]()
        self._is_wanted, self._done = True, 0.0

    async def lines(self, is_disconnected: Callable[[], Awaitable[bool]]) -> AsyncIterator[str]:
        """A line of JSON for each part of the answer, and between them the progress."""
        seconds = MAX_FILE_SECONDS if self._query.files else MAX_SECONDS
        if self._is_grading:
            seconds = MAX_GRADING_SECONDS
        deadline = time.monotonic() + seconds
        Thread(target=self._run, daemon=True).start()
        try:
            while time.monotonic() < deadline:
                try:
                    if not (line := await asyncio.wait_for(self._parts.get(), _PROGRESS_SECONDS)):
                        return
                    yield line
                except TimeoutError:
                    if await is_disconnected():
                        return
                    yield json_line({"progress": self._done})
            fault = f"this was stopped at the page's limit of {seconds:g} seconds"
            yield json_line({"error": f"{fault}. The command line has no such limit"})
        finally:
            self._is_wanted = False

    def _run(self) -> None:
        try:
            with _query_slots, suppress(_Abandoned):
                self._report(0, 0)
                for part in answer(self._query):
                    self._send(json_line(part))
                    self._report(0, 0)
        except OSError as error:  # the file of saved ranges
            reason = f"{error.filename}: {error.strerror}" if error.strerror else str(error)
            self._send(json_line({"error": reason}))
        except Exception as error:
            if not self._stopping.is_set():
                traceback.print_exc()
                self._send(json_line(fault_data(error)))
        finally:
            self._send("")

    def _send(self, line: str) -> None:
        self._loop.call_soon_threadsafe(self._parts.put_nowait, line)

    def _report(self, done: int, total: int) -> None:
        """Records the progress, and ends the query if nobody waits for it any more."""
        if self._stopping.is_set() or not self._is_wanted:
            raise _Abandoned
        self._done = done / total if total else 0.0
