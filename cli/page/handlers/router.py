"""Each query of the page, and its handler. An answer comes in parts, the quickest first."""

from collections.abc import Callable, Iterator

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.base.results import Record
from pokerodds.views.setup import setup_data

from . import calculator, editor, handout, hands, saved, tournament
from .query import MAX_BYTES, Query, error_data


def _setup(_: Query) -> Iterator[Record]:
    yield setup_data(MAX_BYTES)


_HANDLERS: dict[str, Callable[[Query], Iterator[Record]]] = {
    "setup": _setup,
    "calculate": calculator.calculate,
    "handout": handout.handout,
    "edit": editor.edit,
    "open": editor.open_file,
    "export": editor.export,
    "saved": saved.list_ranges,
    "save": saved.save_range,
    "review": hands.review,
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
