"""Reads a range of Omaha patterns: the scanner takes the weights, and the grammar the hands.

Both use brackets, `:` and `!`, so this module decides which of the two each one belongs to.
"""

import re
from functools import cache, lru_cache

from pokerodds.base.errors import RangeError
from pokerodds.base.limits import MAX_RANGE_FILE
from pokerodds.cards.card import FULL_DECK, HandBits
from pokerodds.cards.spaces import avoiding, space_of
from pokerodds.ranges.cursor import BadItem
from pokerodds.ranges.layers import overlay_items
from pokerodds.ranges.scanner import Scanner
from pokerodds.ranges.weights import Weights
from pokerodds.rules.games import Game

from .grammar import Grammar, Hands
from .lists import read_list

_ITEM_END = r"(?![^\s,;)}\[\"'!])"  # matches where an item ends
# A number that no pattern could be, such as 0.5 but not 75 or 10h.
_NUMBER = r"(?![2-9]++(?![\d.])|10[\w*])[\d.][\d.eE+-]*+(?:[ ]*+%)?"
# ":0.5". Anything else after a colon is the second half of an "and".
_WEIGHT = re.compile(rf" *+: *+(?:{_NUMBER}|-\d\S*+|nan|inf){_ITEM_END}")
# ":15%" or ":75", which could be a weight, or an "and" with those hands.
_AMBIGUOUS_WEIGHT = re.compile(rf" *+: *+([\d.]++ *+%|[2-9]{{2}}){_ITEM_END}")
# What may follow an item's hands: a separator, a weight, a `!`, or a tag such as "[/50]".
_AFTER_HANDS = re.compile(r"""[\s,;)}"':@!]|\[ *+(?:/|[\d.]++[ %]*+\])|\Z""")
_AFTER_PPT_HANDS = re.compile(r""" *+(?:[^\S ]|[,;)}"':@]|\[ *+/|\Z)""")
_RANK = "(?:[2-9TJQKA]|10)"


class _PatternScanner(Scanner):
    """A scanner that leaves the hands of each item to the Omaha grammar."""

    length_advice = f", or {MAX_RANGE_FILE:,} for a list of whole hands such as AsAhKsKh:0.5"
    reads_leading_not = True

    def __init__(self, text: str, game: Game, ppt: bool) -> None:
        super().__init__(text)
        self.hands: dict[str, Hands] = {}  # by the text of each item
        self._grammar, self._ppt = Grammar(self, game, ppt, self._weight_follows), ppt
        self._plain_item, self._item_braces = _plain_tokens(game.hole)
        self._has_closing_tags = bool(re.search(r"\[ *+/", self.text))
        self._last_end: int | None = None  # of an item that is not plain

    def is_grouping(self, grouping: re.Match[str]) -> bool:
        """Whether a bracket or a prefix groups whole items, and is no part of a pattern."""
        if grouping["open"]:
            return self._has_closing_tags
        if grouping["prefix"]:
            return (self.in_braces() or self._plain_item_follows()) and super().is_grouping(
                grouping
            )
        if grouping[0] == "{":
            return bool(self.peek(self._item_braces))
        return grouping[0] != "("

    def take_hands(self, removal: re.Match[str] | None) -> None:
        start, is_plain = self.position, self._plain_item_follows()
        if removal and self._ppt:
            raise self.error("!", removal.start(), "needs hands before it, as in *!AA")
        hands = self._grammar.item(is_plain)
        self.hands[self.text[start : self.position]] = hands
        if not self.peek(_AFTER_PPT_HANDS if self._ppt else _AFTER_HANDS):
            raise self.error_here("does not belong here")
        if not (self._ppt or is_plain):
            self._refuse_ambiguous(start)

    def _plain_item_follows(self) -> bool:
        return not self._ppt and bool(self.peek(self._plain_item))

    def _weight_follows(self) -> bool:
        """Whether a colon and a weight come next, and not a colon and another operand.

        ProPokerTools has no weights after a colon, so after `ppt:` an ambiguous one is an operand.
        """
        return not self._ppt if self.peek(_AMBIGUOUS_WEIGHT) else bool(self.peek(_WEIGHT))

    def _refuse_ambiguous(self, start: int) -> None:
        """Refuses "AA:15%" and "AA KK", each of which has two readings."""
        hands = self.text[start : self.position]
        if ambiguous := self.peek(_AMBIGUOUS_WEIGHT):
            number = ambiguous[1].rstrip("% ")
            advice = f"write {hands}@{number} for a weight, or {hands}:({ambiguous[1]}) for both"
            raise self.error(hands + ambiguous[0], start, f"could mean two things; {advice}")
        if self._last_end and not self.text[self._last_end : start].strip(" "):
            advice = "put a comma before it for either, or no space for one hand"
            raise self.error(hands, start, f"could mean two things; {advice}")
        self._last_end = self.position


@cache
def _plain_tokens(size: int) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The regular expressions for a plain item, and for braces round whole items.

    A plain item is one plain pattern, such as AAxx:0.5, next to which `:` and `!` mean what they do
    in hold'em. The braces of "{AAxx,KKxx}" hold items, and those of "{AKQ}" the cards of a pattern.
    """
    plain = rf"(?:(?:{_RANK}|[X*]){{{size}}}(?:DS|SS|R)?|(?:{_RANK}[CDHS]){{{size}}}|RANDOM|ANY)"
    weight = rf" *+(?:: *+(?:[\d.]++ *+%|{_NUMBER})|@ *+[\d.]++%?)"
    weighted = rf"""{plain}(?:{weight})?(?>(?:! *+{plain})*)(?! *+[:-])(?![^\s,;)}}\["'])"""
    # 75:AA**, with the weight first as Equilab writes it
    prefixed = rf"""(?<!!)[\d.]++ *+: *+!?{plain}(?![^\s,;)}}\["'!:@])"""
    braces = rf"\{{\s*+(?:{plain}\s*+\}}(?![^\s,;)])|[^{{}}\[\]()]*?[,;:@\s])"
    return re.compile(f"{weighted}|{prefixed}", re.IGNORECASE), re.compile(braces, re.IGNORECASE)


def read_patterns(text: str, game: Game, ppt: bool) -> Weights:
    """The weights of a range of patterns. With `ppt`, it is read as ProPokerTools reads it."""
    if len(text) > MAX_RANGE_FILE:
        raise RangeError(f"the range has {len(text):,} characters; the limit is {MAX_RANGE_FILE:,}")
    if not ppt and (listed := read_list(text, game.hole)) is not None:
        return listed
    scanner = _PatternScanner(text, game, ppt)
    items = list(scanner.items())
    starts = {item.text: item.start for item in reversed(items)}

    @lru_cache(16)
    def hands_of(text: str) -> HandBits:
        try:
            return scanner.hands[text]()
        except BadItem as reason:
            raise scanner.error(text, starts[text], str(reason)) from None

    if ppt:  # the larger weight wins, so it goes last
        items.sort(key=lambda item: item.weight)
    layers = overlay_items(items, lambda item: hands_of(item.text), quietly=ppt)
    in_deck = avoiding(space_of(game.hole), FULL_DECK ^ game.deck)
    return Weights.of_layers(game.hole, layers).kept(in_deck)
