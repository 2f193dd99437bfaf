"""Each query of the page, and its handler. An answer comes in parts, the quickest first."""

import json
from collections.abc import Callable, Iterator

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.base.results import Record
from pokerodds.views.setup import setup_data

from . import calculator, editor, handout, hands, saved, tournament
from .query import MAX_BYTES, Query, error_data

_HANDLERS: dict[str, Callable[[Query], Iterator[Record]]] = {
    "calculate": calculator.calculate,
    "handout": handout.handout,
    "edit": editor.edit,
    "open": editor.open_file,
    "export": editor.export,
    "saved": saved.list_ranges,
    "save": saved.save_range,
    "export_saved": saved.export_all,
    "import_saved": saved.import_all,
    "review": hands.review,
    "leaks": hands.leaks,
    "grade": hands.grade,
    "replay": hands.replay,
    "tournament": tournament.solve,
}


def answer(query: Query) -> Iterator[Record]:
    """The parts of the answer to a query. Bad input makes the last of them an error."""
    try:
        if (name := query.text("ask")) not in _HANDLERS:
            raise po.PokerError(f"there is no question {quote(name)}")
        yield from _HANDLERS[name](query)
    except po.PokerError as error:
        yield error_data(error)


def fault_data(error: Exception) -> Record:
    """The part that ends an answer when a handler has failed."""
    return {"error": f"pokerodds failed, by a fault of its own: {error!r}"}


def json_line(part: Record) -> str:
    return json.dumps(part, allow_nan=False, separators=(",", ":")) + "\n"


def setup_json() -> str:
    """The file setup.json, by which the page lays itself out before it asks anything."""
    return json_line(setup_data(MAX_BYTES))
