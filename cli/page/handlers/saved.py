"""The ranges that are saved by name, which the host keeps as one JSON text."""

import json
from collections.abc import Iterator

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.base.results import Record
from pokerodds.rules.games import find_game

from .host import Store
from .query import Query

VERSION = 1
_LONGEST_NAME = 100
_KEYS = "name", "game", "text"


def list_ranges(query: Query) -> Iterator[Record]:
    yield {"ranges": _of_game(_load(query.host.saved_ranges), find_game(query.text("game")).name)}


def save_range(query: Query) -> Iterator[Record]:
    """Saves a text under a name, or forgets the name if there is no text.

    `before` is the text that the page takes the name to have. If another tab or server has changed
    that, nothing is written. `changed` in the answer says whether anything was.
    """
    name, game, text = query.text("name"), find_game(query.text("game")).name, query.text("text")
    if not 0 < len(name) <= _LONGEST_NAME:
        raise po.PokerError(f"give the range a name, of up to {_LONGEST_NAME} characters")
    with query.host.saved_ranges.lock():
        ranges = _load(query.host.saved_ranges)
        named = [saved for saved in ranges if (saved["name"], saved["game"]) == (name, game)]
        stored = named[0]["text"] if named else ""
        answer: Record = {"changed": False}
        if stored not in ("", text, query.text("before")):
            fault = f"another tab has saved a different range as {quote(name)}, so that is kept"
            answer["error"] = f"{fault}. Choose another name, or press again to go ahead"
        elif stored != text:
            ranges = [saved for saved in ranges if saved not in named]
            ranges += [{"name": name, "game": game, "text": text}] if text else []
            query.host.saved_ranges.write(_file_text(ranges).encode())
            answer = {"changed": True, "replaced": stored}
    yield answer | {"ranges": _of_game(ranges, game)}


def export_all(query: Query) -> Iterator[Record]:
    """The saved ranges of every game, as the text of a file ranges.json."""
    yield {"text": _file_text(_load(query.host.saved_ranges))}


def import_all(query: Query) -> Iterator[Record]:
    """Adds the ranges of a file ranges.json. One whose name has another range gets a number."""
    game, added, renamed = find_game(query.text("game")).name, 0, 0
    given = []
    for file in query.files:
        given += _parse(file.content, quote(file.name), "is not a file that Export all wrote")
    with query.host.saved_ranges.lock():
        ranges = _load(query.host.saved_ranges)
        texts = {(saved["name"], saved["game"]): saved["text"] for saved in ranges}
        for saved in given:
            name, copy = saved["name"], 1
            while texts.get((name, saved["game"]), saved["text"]) != saved["text"]:
                copy += 1
                name = f"{saved['name'][: _LONGEST_NAME - 10]} ({copy})"
            if (name, saved["game"]) not in texts:
                texts[name, saved["game"]] = saved["text"]
                ranges.append(saved | {"name": name})
                added, renamed = added + 1, renamed + (copy > 1)
        if added:
            query.host.saved_ranges.write(_file_text(ranges).encode())
    note = f"ranges added: {added:,} of {len(given):,}"
    note += ", as the rest were here already" if added < len(given) else ""
    note += f". Numbered, as another range has the name: {renamed:,}" if renamed else ""
    yield {"note": note, "ranges": _of_game(ranges, game)}


def _file_text(ranges: list[dict[str, str]]) -> str:
    return json.dumps({"version": VERSION, "ranges": ranges}, indent=1)


def _of_game(ranges: list[dict[str, str]], game: str) -> list[dict[str, str]]:
    of_game = [saved for saved in ranges if saved["game"] == game]
    return sorted(of_game, key=lambda saved: saved["name"].casefold())


def _load(store: Store) -> list[dict[str, str]]:
    """The saved ranges. Content that cannot be read is an error, so that it is never replaced."""
    if (content := store.read()) is None:
        return []
    return _parse(content, store.name, "is damaged; repair it, or move it away to start again")


def _parse(content: bytes, name: str, if_unreadable: str) -> list[dict[str, str]]:
    """The ranges in a file ranges.json. An error starts with `name`, and then gives the fault."""
    try:
        stored = json.loads(content)
        if stored["version"] == VERSION:
            return [{key: str(saved[key]) for key in _KEYS} for saved in stored["ranges"]]
        fault = "is from a later release of pokerodds; upgrade to use it"
    except (ValueError, LookupError, TypeError, RecursionError):
        fault = if_unreadable
    raise po.PokerError(f"{name} {fault}")
