"""Every question that the page asks. An answer comes in parts, the quickest first."""

from collections.abc import Callable, Iterator

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.base.limits import MAX_OPPONENTS, MAX_PLAYERS, MAX_SHOVE_SEATS
from pokerodds.base.results import Record
from pokerodds.cards.card import cards_in
from pokerodds.cards.combos import STARTING_HANDS, combo_names, combos_of
from pokerodds.rules.games import GAMES
from pokerodds.tournament.push_fold import positions

from . import calculator, editor, handout, hands, saved, tournament
from .asked import MAX_BODY, Asked, error_part

_TITLES = {
    "holdem": "Hold'em",
    "shortdeck": "Short deck",
    "shortdeck-trips": "Short deck, trips beat a straight",
    "omaha": "Omaha",
    "omaha5": "Omaha, five cards",
    "omaha6": "Omaha, six cards",
    "omaha8": "Omaha hi-lo",
    "omaha5-8": "Omaha hi-lo, five cards",
    "stud": "Stud",
    "stud8": "Stud hi-lo",
    "draw": "Five-card draw",
    "deuce7": "Deuce to seven",
}


def setup(_: Asked) -> Iterator[Record]:
    """What the page needs to know of poker to lay itself out."""
    places = {combo: place for place, combo in enumerate(combo_names())}
    games = {
        name: {"title": _TITLES.get(name, name.title()), "hole": game.hole, "board": game.board}
        | {"deck": list(map(str, cards_in(game.deck))), "hasGrid": game.has_combos}
        | {"hasOrder": game.has_hand_order}
        for name, game in GAMES.items()
    }
    yield {
        "games": games,
        "combos": list(combo_names().values()),
        "hands": list(map(str, STARTING_HANDS)),
        "cells": {str(own): [places[c] for c in combos_of(*own)] for own in STARTING_HANDS},
        "positions": positions(MAX_SHOVE_SEATS),
        "limits": {"seats": MAX_PLAYERS, "opponents": MAX_OPPONENTS, "bytes": MAX_BODY},
    }


_QUESTIONS: dict[str, Callable[[Asked], Iterator[Record]]] = {
    "setup": setup,
    "calculate": calculator.calculate,
    "handout": handout.handout,
    "edit": editor.edit,
    "open": editor.open_file,
    "export": editor.export,
    "saved": saved.listed,
    "save": saved.save,
    "review": hands.review,
    "replay": hands.replay,
    "tournament": tournament.solve,
}


def answer(asked: Asked) -> Iterator[Record]:
    try:
        if (name := asked.text("ask")) not in _QUESTIONS:
            raise po.PokerError(f"there is no question {quote(name)}")
        yield from _QUESTIONS[name](asked)
    except po.PokerError as error:
        yield error_part(error)
    except OSError as error:  # the file of saved ranges
        yield {"error": f"{error.filename}: {error.strerror}"}
