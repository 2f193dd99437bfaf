"""Keeps the part of a range that is in certain classes: "top_pair+,flush_draw", street by
street."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pokerodds.base.errors import RangeError, listing, quote, warn
from pokerodds.base.limits import MAX_NESTING
from pokerodds.base.selections import EVERYTHING, Selection, read_selection
from pokerodds.cards.card import HandBits
from pokerodds.core.classes import PAIRS
from pokerodds.hands.classes import Classes, class_groups
from pokerodds.rules.games import Game

from .scanner import blank_comments

STREET_CARDS = {"flop": 3, "turn": 4, "river": 5}

_STREET = re.compile(r"(?<!\[)/\s*+([^\W\d]\w*+)\s*+:")
_SHORT_NAMES = {
    "straight_flush": "sf",
    "four_of_a_kind": "quads",
    "full_house": "fh boat",
    "set": "sets",
    "set trips": "three_of_a_kind",
    "two_pair": "2p 2pair twopair",
    "overpair": "op over_pair",
    "top_pair": "tp toppair",
    "middle_pair": "mp second_pair",
    "weak_pair": "wp",
    " ".join(PAIRS): "pair one_pair",
    "combined": "combo_draw",
    "flush_draw": "fd flushdraw",
    "open_ended": "oesd",
    "gutshot": "gs gut",
    "open_ended gutshot": "sd straight_draw",
    "top_kicker": "tptk",
    "overcards": "overs",
    "nut_flush_draw": "nfd",
    "backdoor_flush_draw": "bdfd",
}


class StreetFilter(NamedTuple):
    street: str
    text: str
    selection: Selection


def read_filter(text: str, game: Game) -> Selection:
    return read_selection(text, _meanings(game), "class of hand", RangeError)


def kept_by(selection: Selection, classes: Classes) -> HandBits:
    """It warns of a class that the street cannot have."""
    late = dict[str, None]()

    def hands_in(name: str) -> HandBits:
        if classes.cannot_occur(name):
            late[name] = None
        return classes(name)

    kept = selection(hands_in)
    if late:
        warn(
            f"no hand is in {listing(list(late), 'or')} on this street, as too few cards are to "
            "come. For missed draws, keep the draws on the street before, and then no_pair"
        )
    return kept


def split_streets(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The hands of "15% / flop: fd", and each street with its filter."""
    if "/" not in text:
        return text, []
    hands, *pieces = _STREET.split(blank_comments(text), MAX_NESTING)
    return hands.rstrip() if pieces else text, list(zip(pieces[::2], pieces[1::2], strict=True))


def read_streets(text: str, game: Game) -> tuple[str, list[StreetFilter]]:
    hands, pieces = split_streets(text)
    for street, _ in pieces:
        if street.lower() not in STREET_CARDS:
            raise RangeError(f"{quote(street)} is not a street; write / flop:, / turn: or / river:")
    filters = [StreetFilter(s.lower(), own.strip(), read_filter(own, game)) for s, own in pieces]
    return hands, sorted(filters, key=lambda one: STREET_CARDS[one.street])


@cache
def _meanings(game: Game) -> dict[str, Sequence[str]]:
    made, draws, features = class_groups(game)
    meanings = {name: [name] for name in (*made, *draws, *features, EVERYTHING)}
    for names, words in _SHORT_NAMES.items():
        meanings |= dict.fromkeys(words.split(), names.split())
    ordered = list(made[:-1])
    for word, (*_, weakest) in list(meanings.items()):
        if weakest in ordered:
            meanings[word + "+"] = ordered[: ordered.index(weakest) + 1]
        elif weakest == "top_kicker":
            meanings[word + "+"] = [*ordered[: ordered.index("top_pair")], weakest]
    return dict(meanings)
