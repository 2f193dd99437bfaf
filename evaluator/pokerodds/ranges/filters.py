"""Street filters, which keep the part of a range that continues: "two_pair+,fd:0.3,QJs"."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pokerodds.base.errors import RangeError, listing, quote, warn
from pokerodds.base.limits import MAX_NESTING
from pokerodds.base.selections import EVERYTHING, Selection, named_sets, plain_name, read_selection
from pokerodds.cards.card import Cards, HandBits
from pokerodds.core.classes import PAIRS
from pokerodds.hands.classes import Classes, class_groups
from pokerodds.rules.games import Game

from .reading import read_text_weights
from .scanner import blank_comments
from .weights import Weights, check_not_too_light

STREET_CARDS = {"flop": 3, "turn": 4, "river": 5}

_NOUN_IN_MESSAGES = "class of hand"
_STREET = re.compile(r"(?<!\[)/\s*+([^\W\d]\w*+)\s*+:")  # "/ flop:"
_SHARE_SUFFIX = re.compile(r"\s*+:\s*+(\d*\.?\d+)\s*+(%?)$")  # the ":0.3" or ":30%" after a class
# Brackets, or a share with a decimal comma as in "fd:0,5": such text cannot be split at its commas.
_NOT_A_FLAT_LIST = re.compile(r"[(\[{]|:\s*[01],\d").search
# The names of one or more classes, and the other words that stand for them.
_ALIASES = {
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
    "no_pair": "air",
    "combined": "combo_draw",
    "flush_draw": "fd flushdraw",
    "open_ended": "oesd",
    "gutshot": "gs gut",
    "open_ended gutshot": "sd straight_draw",
    "top_kicker": "tptk",
    "overcards": "overs",
    "nut_flush_draw": "nfd",
    "backdoor_flush_draw": "bdfd",
    "missed_flush_draw": "missed_fd",
    "missed_straight_draw": "missed_sd",
    "missed_draw": "missed_draws",
}

# Omaha's patterns take any letter for a rank, so a mistyped class could pass for one. A word is
# not hands if it has a letter that is no rank, suit or macro, nor one of the usual R, O and N.
# Such letters are allowed in "$ds", "ppt:", the "top" of "top 15%" and the r of "AKQJr".
_MACRO_OR_LABEL = re.compile(r"(?i)\$\w+|^ppt:|\btop\s*(?=[\d.]+\s*%)|(?<=[*x2-9TJQKA]{4})r$")
_HAS_NON_CARD_LETTER = re.compile(r"[_befgilmnpruvBEFGILMPUV]|(?<![2-9TJQKAXtjqkax*])o").search


class Filter:
    """The classes and hands that continue past a street, and the share of each."""

    def __init__(self, text: str, game: Game) -> None:
        self._game = game
        self.named_hands = list[Weights]()  # whose suits, unlike a class's, can matter
        self._selection = read_selection(text, self._read_word, _NOUN_IN_MESSAGES, RangeError)
        self.text = text.strip()

    def keep(self, hands: Weights, board: Cards) -> Weights:
        """The hands that pass the filter on this board, each scaled by its share.

        Warns of a class that cannot occur on this street.
        """
        classes, absent = Classes(self._game, board, hands.bits), dict[str, None]()

        def hands_in(name: str) -> HandBits:
            if classes.cannot_occur(name):
                absent[name] = None
            return classes(name)

        kept = hands.scaled(self._selection(hands_in))
        check_not_too_light(self.text, 1, kept)
        if absent:
            warn(
                f"no hand is in {listing(list(absent), 'or')} on this street. A draw needs cards "
                "to come, and on the river it is made or else a missed_draw"
            )
        return kept

    def _read_word(self, word: str, share: str) -> Selection:
        """What one word of the filter selects: a class of hands, or else hands as range text."""
        meanings = _classes_by_word(self._game)
        is_class = plain_name(word).removesuffix("+") in meanings
        if is_class or _HAS_NON_CARD_LETTER(_MACRO_OR_LABEL.sub("", word)):
            return named_sets(word, meanings, _NOUN_IN_MESSAGES, RangeError)
        if self._game.two_play and share.endswith("%"):  # its error is for AA:15% and the like
            read_text_weights(word + share, self._game)
        try:
            hands, _ = read_text_weights(word, self._game)
        except RangeError:
            if word.isalpha() and word.islower():  # more like a name than like hands
                return named_sets(word, meanings, _NOUN_IN_MESSAGES, RangeError)
            raise
        self.named_hands.append(hands)
        layers = hands.layers().items()
        return lambda sets: {weight: bits & sets(EVERYTHING) for weight, bits in layers}


class StreetFilter(NamedTuple):
    street: str
    filter: Filter


def split_streets(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The hands of "15% / flop: fd", and each street with its filter."""
    if "/" not in text:
        return text, []
    hands, *pieces = _STREET.split(blank_comments(text), MAX_NESTING)
    return hands.rstrip() if pieces else text, list(zip(pieces[::2], pieces[1::2], strict=True))


def read_streets(text: str, game: Game) -> tuple[str, list[StreetFilter]]:
    """The hands of "15% / flop: fd", and its parsed filters in the order of the streets."""
    hands, pieces = split_streets(text)
    for street, _ in pieces:
        if street.lower() not in STREET_CARDS:
            raise RangeError(f"{quote(street)} is not a street; write / flop:, / turn: or / river:")
    filters = [StreetFilter(street.lower(), Filter(kept, game)) for street, kept in pieces]
    return hands, sorted(filters, key=lambda street_filter: STREET_CARDS[street_filter.street])


def listed_classes(text: str, game: Game) -> tuple[dict[str, float], list[str]]:
    """The share of each class that a filter simply lists, and the filter's other items."""
    shares, others = dict[str, float](), []
    items = [text] if _NOT_A_FLAT_LIST(text) else text.split(",")
    for item in map(str.strip, items):
        word, *suffix = _SHARE_SUFFIX.split(item, 1)
        names = _classes_by_word(game).get(plain_name(word), [EVERYTHING])
        share = 1.0
        if suffix:
            number, percent_sign, _ = suffix
            share = float(number) / (100 if percent_sign else 1)
        if EVERYTHING not in names and share <= 1:
            shares |= {name: max(share, shares.get(name, 0)) for name in names}
        elif item:
            others.append(item)
    return shares, others


@cache
def _classes_by_word(game: Game) -> dict[str, Sequence[str]]:
    """The classes that each word of a filter stands for, such as "fd" or "two_pair+"."""
    made, draws, features = class_groups(game)
    meanings = {name: [name] for name in (*made, *draws, *features, EVERYTHING)}
    for names, words in _ALIASES.items():
        meanings |= dict.fromkeys(words.split(), names.split())
    ordered = list(made[:-1])
    for word, (*_, weakest) in list(meanings.items()):
        if weakest in ordered:
            meanings[word + "+"] = ordered[: ordered.index(weakest) + 1]
        elif weakest == "top_kicker":
            meanings[word + "+"] = [*ordered[: ordered.index("top_pair")], weakest]
    return dict(meanings)
