"""The ranges that are saved by name. They are in one file, so every port and browser has them."""

import json
from collections.abc import Iterator
from pathlib import Path

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.base.results import Record
from pokerodds.io.writing import replacing
from pokerodds.rules.games import find_game

from .asked import Asked
from .home import home_folder, locked_home

VERSION = 1
_LONGEST_NAME = 100
_KEYS = "name", "game", "text"


def listed(asked: Asked) -> Iterator[Record]:
    yield {"ranges": _of_game(_load(), find_game(asked.text("game")).name)}


def save(asked: Asked) -> Iterator[Record]:
    """Saves a text under a name, or forgets the name if there is no text.

    `before` is the text that the page takes the name to have. If another tab or server has changed
    that, nothing is written. `changed` in the answer says whether anything was.
    """
    name, game, text = asked.text("name"), find_game(asked.text("game")).name, asked.text("text")
    if not 0 < len(name) <= _LONGEST_NAME:
        raise po.PokerError(f"give the range a name, of up to {_LONGEST_NAME} characters")
    with locked_home():
        ranges = _load()
        named = [saved for saved in ranges if (saved["name"], saved["game"]) == (name, game)]
        stored = named[0]["text"] if named else ""
        answer: Record = {"changed": False}
        if stored not in ("", text, asked.text("before")):
            fault = f"another tab has saved a different range as {quote(name)}, so that is kept"
            answer["error"] = f"{fault}. Choose another name, or press again to go ahead"
        elif stored != text:
            ranges = [saved for saved in ranges if saved not in named]
            ranges += [{"name": name, "game": game, "text": text}] if text else []
            with replacing(_path()) as file:
                file.write(json.dumps({"version": VERSION, "ranges": ranges}, indent=1).encode())
            answer = {"changed": True, "replaced": stored}
    yield answer | {"ranges": _of_game(ranges, game)}


def _of_game(ranges: list[dict[str, str]], game: str) -> list[dict[str, str]]:
    of_game = [saved for saved in ranges if saved["game"] == game]
    return sorted(of_game, key=lambda saved: saved["name"].casefold())


def _path() -> Path:
    return home_folder() / "ranges.json"


def _load() -> list[dict[str, str]]:
    """A file that cannot be read is an error, so that it is never written over."""
    if not _path().exists():
        return []
    try:
        stored = json.loads(_path().read_bytes())
        if stored["version"] == VERSION:
            return [{key: str(own[key]) for key in _KEYS} for own in stored["ranges"]]
        fault = "is from a later release of pokerodds; upgrade to use it"
    except (ValueError, LookupError, TypeError):
        fault = "is damaged; mend it, or move it away to start again"
    raise po.PokerError(f"the file of saved ranges, {_path()}, {fault}")
