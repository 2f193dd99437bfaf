"""Serves the page to one user of this computer. Each question runs in a thread while awaited."""

import asyncio
import errno
import hmac
import json
import socket
import time
import traceback
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore, Event, Thread

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

import pokerodds as po
from pokerodds.base.results import Record

from .access import token_for
from .answers import answer
from .asked import MAX_BODY, MAX_FILE_SECONDS, MAX_SECONDS, Asked

HOST = "127.0.0.1"
_STATIC = Path(__file__).with_name("static")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = [
    ("Content-Security-Policy", _POLICY),
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cache-Control", "no-cache"),
]
# Not from `mimetypes`, which on Windows can give a script a type that browsers refuse.
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_TICK = 0.15  # seconds between two reports of progress
_turns = BoundedSemaphore(4)  # questions that run at once


def serve(port: int, announce: Callable[[str], None]) -> None:
    """Until Ctrl-C. The server has a thread of its own, so that nothing holds that up."""
    listener, stopping = _listen(port), Event()
    port = listener.getsockname()[1]
    token = token_for(port)
    app = application(port, token, stopping)
    config = uvicorn.Config(app, log_level="error", headers=_HEADERS, lifespan="off", ws="none")
    thread = Thread(target=uvicorn.Server(config).run, args=[[listener]], daemon=True)
    try:
        thread.start()
        announce(f"http://{HOST}:{port}/?token={token}")
        while thread.is_alive():
            time.sleep(0.2)  # unlike a join, Ctrl-C ends this on Windows too
    finally:
        stopping.set()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise OSError(
            error.errno,
            f"port {port} is busy. If pokerodds is running already, open the address that it "
            "printed; otherwise give another --port, or 0 for any that is free",
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each part would wait 40 ms
    return listener


def application(port: int, token: str, stopping: Event) -> Starlette:
    """The page's files, which are no secret, and its answers, which need the token."""
    # They are read here, so that nothing in a request is ever taken for a path.
    paths = filter(Path.is_file, _STATIC.rglob("*"))
    static = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}

    async def file(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in static:
            return PlainTextResponse("There is no such page.", 404)
        return Response(static[name], media_type=_TYPES.get(name.rpartition(".")[2]))

    async def ask(request: Request) -> Response:
        try:
            job = _Job(await _body(request), stopping)
        except (po.PokerError, ClientDisconnect) as error:
            return JSONResponse({"error": str(error)}, 400)
        return StreamingResponse(job.lines(request), media_type="application/x-ndjson")

    private = [Middleware(_only_with_the_token, token)]
    routes = [
        Route("/ask", ask, methods=["POST"], middleware=private),
        Route("/admitted", lambda _: Response(status_code=204), middleware=private),
        Route("/", file),
        Route("/{name:path}", file),
    ]
    return Starlette(routes=routes, middleware=[Middleware(_only_from_the_page, port)])


def _only_from_the_page(app: ASGIApp, port: int) -> ASGIApp:
    """Another site can send requests here, or point its own name here. These headers show that."""
    hosts = [f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")]

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        is_own = headers.get("host") in hosts and headers.get("origin", own) == own
        refusal = PlainTextResponse(f"This server answers only its page, at {hosts[0]}.", 403)
        await (app if is_own else refusal)(scope, receive, send)

    return guarded


def _only_with_the_token(app: ASGIApp, token: str) -> ASGIApp:
    fault = "open the address that `pokerodds ui` printed, which has the token that lets you in"

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        offered = Headers(scope=scope).get("authorization", "")
        is_admitted = hmac.compare_digest(offered.encode(), f"Bearer {token}".encode())
        await (app if is_admitted else JSONResponse({"error": fault}, 403))(scope, receive, send)

    return guarded


async def _body(request: Request) -> bytes:
    pieces, size, stated = [], 0, int(request.headers.get("content-length", 0))
    async for piece in request.stream():
        pieces.append(piece)
        size += len(piece)
        if max(size, stated) > MAX_BODY:
            raise po.PokerError(f"the page takes up to {MAX_BODY:,} bytes at a time")
    return b"".join(pieces)


class _Unwanted(Exception):
    """Ends a job from within its report of progress."""


class _Job:
    def __init__(self, body: bytes, stopping: Event) -> None:
        self._asked, self._stopping = Asked(body, self._report), stopping
        self._loop, self._parts = asyncio.get_running_loop(), asyncio.Queue[str]()
        self._is_wanted, self._done = True, 0.0

    async def lines(self, request: Request) -> AsyncIterator[str]:
        """A line of JSON for each part of the answer, and between them the progress."""
        seconds = MAX_FILE_SECONDS if self._asked.files else MAX_SECONDS
        deadline = time.monotonic() + seconds
        Thread(target=self._run, daemon=True).start()
        try:
            while time.monotonic() < deadline:
                try:
                    if not (line := await asyncio.wait_for(self._parts.get(), _TICK)):
                        return
                    yield line
                except TimeoutError:
                    if await request.is_disconnected():
                        return
                    yield _line({"progress": self._done})
            fault = f"this was stopped at the page's limit of {seconds:g} seconds"
            yield _line({"error": f"{fault}. The command line has no such limit"})
        finally:
            self._is_wanted = False

    def _run(self) -> None:
        try:
            with _turns, suppress(_Unwanted):
                self._report(0, 0)
                for part in answer(self._asked):
                    self._send(_line(part))
                    self._report(0, 0)
        except Exception as error:
            if not self._stopping.is_set():
                traceback.print_exc()
                self._send(_line({"error": f"pokerodds failed, by a fault of its own: {error!r}"}))
        finally:
            self._send("")

    def _send(self, line: str) -> None:
        self._loop.call_soon_threadsafe(self._parts.put_nowait, line)

    def _report(self, done: int, total: int) -> None:
        if self._stopping.is_set() or not self._is_wanted:
            raise _Unwanted
        self._done = done / total if total else 0.0


def _line(part: Record) -> str:
    return json.dumps(part, allow_nan=False, separators=(",", ":")) + "\n"
