"""Lets in only the user who started the server, by a token that the page's address carries.

The page keeps the token in its storage, and sends it with each question. A cookie would not
do, since a browser sends that to every port of the computer, whoever listens there.
"""

import hmac
import secrets
from html import escape
from pathlib import Path

from pokerodds.io.writing import replacing

from .home import locked_home

_SECRET_BYTES = 32
_LAUNCHER = """<!doctype html>
<meta charset="utf-8"><meta http-equiv="refresh" content="0; url={address}">
<title>pokerodds</title><a href="{address}">Open pokerodds</a>
"""


def token_for(port: int) -> str:
    """This user's token for a port. It is the same after a restart, and opens no other port."""
    with locked_home() as folder:
        path = folder / "secret"
        if not path.exists() or path.stat().st_size != _SECRET_BYTES:
            _write_private(path, secrets.token_bytes(_SECRET_BYTES))
        return hmac.new(path.read_bytes(), str(port).encode(), "sha256").hexdigest()[:32]


def write_launcher(address: str) -> Path:
    """Writes a private file that leads to the address, for the browser to be started with.

    The address itself would show in the list of processes, which every account can read.
    """
    with locked_home() as folder:
        path = folder / "open.html"
        _write_private(path, _LAUNCHER.format(address=escape(address)).encode())
    return path


def _write_private(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)
    path.chmod(0o600)
