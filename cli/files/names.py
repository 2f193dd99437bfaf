"""What a column's name suggests, and whether a cell holds cards."""

import re
from contextlib import suppress
from typing import NamedTuple

import pokerodds as po
from pokerodds.base.errors import collect_warnings
from pokerodds.io.headers import squashed
from pokerodds.rules.games import Game

STREETS = {"flop": 0, "turn": 3, "river": 4}  # where on the board each one's cards start

# The words for each role, from the surest to the vaguest. A name is one of them, perhaps with an
# owner before it, and "cards" or a number after it: "hero_hole_card_1".
_HAND_WORDS = "hole", "pocket", "private", "hand", "holding", "combo", "preflop", "hero"
_BOARD_WORDS = "board", "community", "table", "common", "shared", "public", "runout", "comm"
_WORDS = {
    "hand": (*_HAND_WORDS, "", "h", "c"),
    "board": (*_BOARD_WORDS, "b", *STREETS),
    "dead": ("dead",),
    "opponents": ("opponents",),
    "villain": ("villain", "villainhand", "villainrange"),
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words}
_NAME = re.compile(
    r"(?P<owner>my|your|own|hero|player|starting|full|final|board|community|table)??"
    rf"(?P<word>{'|'.join(_ROLES)})s?(?P<cards>cards?)?(?P<number>\d{{0,2}})(?:cards?|str|text|board)?"
).fullmatch
_STARTING_HAND = re.compile(
    r"(10|[2-9TJQKA])(?:\1o?|(?:10|[2-9TJQKA])[so])", re.IGNORECASE
).fullmatch


class Role(NamedTuple):
    role: str
    word: str
    family: str  # the name without its number
    numbered: bool

    @property
    def vagueness(self) -> int:
        return _WORDS[self.role].index(self.word)


def role_of(name: str) -> Role | None:
    found = _NAME(text := squashed(name[:100]))
    if not found or not (found["word"] or found["cards"]):
        return None
    if len(found["word"]) == 1 and not found["number"]:  # h1 is a name, but h is only a letter
        return None
    family = re.sub(r"\d", "", text)
    return Role(_ROLES[found["word"]], found["word"], family, bool(found["number"]))


def count_in(cell: str) -> int:
    """How many cards a cell holds: 0 for anything else."""
    try:
        return len(po.parse_cards(cell)) if len(cell) > 1 else 0
    except po.CardError:
        return 0


def is_starting_hand(cell: str) -> bool:
    return bool(_STARTING_HAND(cell.strip()))


def is_cards(cell: str) -> bool:
    return is_starting_hand(cell) or count_in(cell) > 0


def is_player(cell: str, game: Game) -> bool:
    from pokerodds.analysis.entrants import read_player
    from pokerodds.ranges.filters import split_streets

    with suppress(po.PokerError), collect_warnings():
        return bool(read_player(1, split_streets(cell)[0], game))
    return False
