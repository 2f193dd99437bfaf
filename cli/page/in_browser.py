"""Answers the page's queries in the browser, under Pyodide. static/browser/worker.js calls this.

There is one thread, and Python cannot wait there. So a query that needs a download, or must make
way for another, is ended by an exception, and the page asks it again.
"""

import json
import os
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from .handlers.host import Host
from .handlers.query import Query
from .handlers.router import answer, fault_data, json_line

_PATIENCE = 0.1  # seconds that a query runs between two looks at whether it is still wanted
_OUT_OF_MEMORY = "the browser has too little memory for this; try fewer files or smaller ranges"


class _Interrupted(BaseException):
    """Ends a query from within its report of progress."""


class _NotDownloaded(BaseException):
    """Ends a query that needs a module or a file. No handler takes this for an error of its own."""


class _RangesText:
    """The saved ranges, for as long as the worker has the browser's database open for one query."""

    name = "this browser's store of saved ranges"

    def __init__(self) -> None:
        self.text = ""

    def read(self) -> bytes | None:
        return self.text.encode() or None

    def write(self, content: bytes) -> None:
        self.text = content.decode()

    def lock(self) -> AbstractContextManager[object]:
        return nullcontext()


class BrowserHost:
    """Runs one query at a time, and keeps the reviews and the solved tables between them."""

    def __init__(self, on_demand: str) -> None:
        """`on_demand` is a JSON list of the modules and files that are not here yet."""
        self.saved_ranges, self.missing = _RangesText(), set(json.loads(on_demand))
        self._host = Host(self.saved_ranges)
        sys.addaudithook(self._stop_at_missing)

    def _stop_at_missing(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("import", "open") and isinstance(name := arguments[0], str):
            name = name.partition(".")[0] if event == "import" else os.path.basename(name)
            if name in self.missing:
                raise _NotDownloaded(name)

    def run(
        self,
        question: str,
        content: Any,
        send: Callable[[str], None],
        may_go_on: Callable[[], bool],
    ) -> str:
        """Sends each line of the answer. Returns "done", "interrupted", or what is missing.

        `content` is a JavaScript array with the bytes of the question's files.
        """
        last_look = time.monotonic()

        def report(done: int, total: int) -> None:
            nonlocal last_look
            if time.monotonic() > last_look + _PATIENCE:
                if not may_go_on():
                    raise _Interrupted
                send(json_line({"progress": done / total if total else 0.0}))
                last_look = time.monotonic()

        try:
            for part in answer(Query(json.loads(question), content.to_bytes(), self._host, report)):
                send(json_line(part))
        except _Interrupted:
            return "interrupted"
        except _NotDownloaded as missing:
            return str(missing)
        except MemoryError:
            send(json_line({"error": _OUT_OF_MEMORY}))
        except Exception as error:
            traceback.print_exc()
            send(json_line(fault_data(error)))
        return "done"
