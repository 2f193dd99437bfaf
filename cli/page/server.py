"""Serves the page to one user of this computer."""

import errno
import hmac
import socket
import time
from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

import pokerodds as po

from .access import token_for
from .handlers.query import MAX_BYTES
from .handlers.router import setup_json
from .running import RunningQuery, this_computer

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
_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "json": "application/json",
    "css": "text/css",
    "svg": "image/svg+xml",
}


def serve(port: int, announce: Callable[[str], None]) -> None:
    """Serves the page until Ctrl-C, from another thread so that nothing holds that up."""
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
    """The web app: the page's files, which are no secret, and answers, which need the token."""
    # The files are read here, so that nothing in a request is ever taken for a path.
    paths = filter(Path.is_file, _STATIC.rglob("*"))
    static = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}
    static["setup.json"] = setup_json().encode()
    host = this_computer()

    async def file(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in static:
            return PlainTextResponse("There is no such page.", 404)
        return Response(static[name], media_type=_TYPES.get(name.rpartition(".")[2]))

    async def ask(request: Request) -> Response:
        try:
            query = RunningQuery(await _body(request), host, stopping)
        except (po.PokerError, ClientDisconnect) as error:
            return JSONResponse({"error": str(error)}, 400)
        return StreamingResponse(
            query.lines(request.is_disconnected), media_type="application/x-ndjson"
        )

    private = [Middleware(_only_with_the_token, token)]
    routes = [
        Route("/ask", ask, methods=["POST"], middleware=private),
        Route("/admitted", lambda _: Response(status_code=204), middleware=private),
        Route("/", file),
        Route("/{name:path}", file),
    ]
    return Starlette(routes=routes, middleware=[Middleware(_only_from_the_page, port)])


def _only_from_the_page(app: ASGIApp, port: int) -> ASGIApp:
    """Refuses what another site sends here, or sends to a name of its that it has pointed here."""
    hosts = [f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")]

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        origin = f"http://{headers.get('host')}"
        is_ours = headers.get("host") in hosts and headers.get("origin", origin) == origin
        refusal = PlainTextResponse(f"This server answers only its page, at {hosts[0]}.", 403)
        await (app if is_ours else refusal)(scope, receive, send)

    return guarded


def _only_with_the_token(app: ASGIApp, token: str) -> ASGIApp:
    """Refuses a request that does not carry the token."""
    fault = "open the address that `pokerodds ui` printed, which has the token that lets you in"

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        offered = Headers(scope=scope).get("authorization", "")
        is_admitted = hmac.compare_digest(offered.encode(), f"Bearer {token}".encode())
        await (app if is_admitted else JSONResponse({"error": fault}, 403))(scope, receive, send)

    return guarded


async def _body(request: Request) -> bytes:
    """A request's body, which is refused once it passes `MAX_BYTES`."""
    pieces, size, stated = [], 0, int(request.headers.get("content-length", 0))
    async for piece in request.stream():
        pieces.append(piece)
        size += len(piece)
        if max(size, stated) > MAX_BYTES:
            raise po.PokerError(f"the page takes up to {MAX_BYTES:,} bytes at a time")
    return b"".join(pieces)
