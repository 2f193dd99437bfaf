"""What a column's name suggests, and whether a cell holds cards."""

import re
from contextlib import suppress
from typing import NamedTuple

import pokerodds as po
from pokerodds.base.errors import collect_warnings
from pokerodds.io.headers import normalize_name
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
# A column's name in lower case with only its letters and digits: "hand", "myhole" or "card2".
_NAME = re.compile(
    r"(?P<owner>my|your|own|hero|player|starting|full|final|board|community|table)??"
    rf"(?P<word>{'|'.join(_ROLES)})s?(?P<cards>cards?)?(?P<number>\d{{0,2}})(?:cards?|str|text|board)?"
).fullmatch
# "QQ", "AKs" or "A10o".
_STARTING_HAND = re.compile(
    r"(10|[2-9TJQKA])(?:\1o?|(?:10|[2-9TJQKA])[so])", re.IGNORECASE
).fullmatch


class Role(NamedTuple):
    """The role that a column's name suggests, and how it does so."""

    role: str  # "hand", "board", "dead", "opponents" or "villain"
    word: str  # that suggests the role, such as "pocket"
    family: str  # the name without its number
    numbered: bool

    @property
    def vagueness(self) -> int:
        """The word's position among those for its role, where 0 is the surest."""
        return _WORDS[self.role].index(self.word)


def role_of(name: str) -> Role | None:
    """The role that a column's name suggests, if any."""
    match = _NAME(text := normalize_name(name[:100]))
    if not match or not (match["word"] or match["cards"]):
        return None
    if len(match["word"]) == 1 and not match["number"]:  # h1 is a name, but h is only a letter
        return None
    family = re.sub(r"\d", "", text)
    return Role(_ROLES[match["word"]], match["word"], family, bool(match["number"]))


def cards_in_cell(cell: str) -> int:
    """How many cards a cell holds: 0 for anything else."""
    try:
        return len(po.parse_cards(cell)) if len(cell) > 1 else 0
    except po.CardError:
        return 0


def is_starting_hand(cell: str) -> bool:
    return bool(_STARTING_HAND(cell.strip()))


def is_cards(cell: str) -> bool:
    return is_starting_hand(cell) or cards_in_cell(cell) > 0


def is_player(cell: str, game: Game) -> bool:
    """Whether a cell reads as a hand or a range of the game."""
    from pokerodds.analysis.entrants import read_player
    from pokerodds.ranges.filters import split_streets

    with suppress(po.PokerError), collect_warnings():
        return bool(read_player(1, split_streets(cell)[0], game))
    return False
