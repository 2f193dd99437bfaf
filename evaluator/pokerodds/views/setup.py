"""What a page must know of poker to lay itself out, as JSON values."""

from pokerodds.base.limits import MAX_OPPONENTS, MAX_PLAYERS, MAX_SHOVE_SEATS
from pokerodds.base.results import Record
from pokerodds.cards.card import cards_in
from pokerodds.cards.combos import STARTING_HANDS, combo_names, combos_of
from pokerodds.rules.games import GAMES, Game
from pokerodds.rules.positions import positions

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


def setup_data(max_bytes: int) -> Record:
    """The games, the combos and their grid, the positions and the limits."""
    numbers = {combo: number for number, combo in enumerate(combo_names())}
    cells = {str(hand): [numbers[combo] for combo in combos_of(*hand)] for hand in STARTING_HANDS}
    return {
        "games": {name: _game_data(game) for name, game in GAMES.items()},
        "combos": list(combo_names().values()),
        "hands": list(map(str, STARTING_HANDS)),
        "cells": cells,
        "positions": positions(MAX_SHOVE_SEATS),
        "limits": {"seats": MAX_PLAYERS, "opponents": MAX_OPPONENTS, "bytes": max_bytes},
    }


def _game_data(game: Game) -> Record:
    return {
        "title": _TITLES.get(game.name, game.name.title()),
        "hole": game.hole,
        "board": game.board,
        "deck": list(map(str, cards_in(game.deck))),
        "hasGrid": game.has_combos,
        "hasOrder": game.has_hand_order,
    }
