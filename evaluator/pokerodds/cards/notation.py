"""The ways that people write cards: Ah, 10h, A♥, HA and "ace of hearts"."""

import re

from pokerodds.base.errors import CardError, quote
from pokerodds.base.limits import MAX_CARD_TEXT
from pokerodds.core.ranking import plain_cards

RANKS = "23456789TJQKA"
SUITS = "cdhs"
RANK_WORDS = (
    *("deuce", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
HOW_TO_WRITE = "write a rank (2-9, T, J, Q, K, A) and then a suit (c, d, h, s), as in Ah"

_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f")
_RANK_OF = {name: rank for names in (RANKS.lower(), RANK_WORDS) for rank, name in enumerate(names)}
_RANK_OF |= {"10": 8, "two": 0}

# Left as text, which `re` compiles when first needed: plain cards never get this far.
# A dash separates cards only where it stands between two; at an end it would be a run, as in "Ah-".
_SEPARATORS = r"(?:(?<=\w)\s*+[-–](?=\s*+\w)|[\s,;|/'\"\u2018\u2019“”()\[\]\ufeff\u200b])+"
_IN_WORDS = (
    rf"(?<![a-z\d])({'|'.join(_RANK_OF)})[\s_]*+(?:of[\s_]*+)?(club|diamond|heart|spade)s?(?![a-z])"
)
_RANK_FIRST = r"(?P<rank>10|[2-9tjqka])(?P<suit>[cdhs])"
_SUIT_FIRST = r"(?P<suit>[cdhs])(?P<rank>10|[2-9tjqka])"
_ANY_CASE = re.IGNORECASE | re.ASCII


def plain_suits(text: str) -> str:
    """The text with letters for suit symbols."""
    return text if text.isascii() else text.translate(_SYMBOLS)


def rules_out_cards(text: str) -> bool:
    """Whether text has a symbol that only ranges use, which is far quicker than parsing it."""
    return "+" in text or "%" in text or ":" in text


def read_text(text: str) -> list[int]:
    """The cards in a text, as integers.

    The first card decides whether ranks or suits come first, for all of them.
    """
    if len(text) > MAX_CARD_TEXT:
        raise CardError(f"{quote(text)} is too long for cards: the limit is {MAX_CARD_TEXT:,}")
    if (plain := plain_cards(text)) is not None:
        return list(plain)
    letters = re.sub(_IN_WORDS, _in_letters, plain_suits(text), flags=_ANY_CASE)
    words = list(filter(None, re.split(_SEPARATORS, letters)))
    suit_first = words and re.match(_SUIT_FIRST, words[0], _ANY_CASE)
    match = re.compile(_SUIT_FIRST if suit_first else _RANK_FIRST, _ANY_CASE).match
    numbers = []
    for word in words:
        position = 0
        while position < len(word):
            card = match(word, position)
            if not card:
                culprit = word[position : position + 2 + word.startswith("10", position)]
                where = "" if culprit == text else f" in {quote(text)}"
                raise CardError(f"{quote(culprit)}{where} is not a card; {HOW_TO_WRITE}")
            numbers.append(4 * _RANK_OF[card["rank"].lower()] + SUITS.index(card["suit"].lower()))
            position = card.end()
    return numbers


def _in_letters(card: re.Match[str]) -> str:
    return RANKS[_RANK_OF[card[1].lower()]] + card[2][0]
