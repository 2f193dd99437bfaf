"""Reads a range of patterns. The scanner takes the weights, and the grammar the hands between them.

Both use brackets, `:` and `!`, so this module says whose each one is.
"""

import re
from functools import cache, lru_cache

from pokerodds.base.errors import RangeError
from pokerodds.base.limits import MAX_RANGE_FILE
from pokerodds.cards.card import FULL_DECK, HandBits
from pokerodds.cards.spaces import avoiding, space_of
from pokerodds.ranges.cursor import BadItem
from pokerodds.ranges.layers import lay
from pokerodds.ranges.scanner import Scanner
from pokerodds.ranges.weights import Weights
from pokerodds.rules.games import Game

from .grammar import Grammar, Hands
from .lists import read_list

# A weight that no pattern could be. Anything else after a colon is the second half of an "and".
_ENDS = r"(?![^\s,;)}\[\"'!])"
_NUMBER = r"(?![2-9]++(?![\d.])|10[\w*])[\d.][\d.eE+-]*+(?:[ ]*+%)?"
_WEIGHT = re.compile(rf" *+: *+(?:{_NUMBER}|-\d\S*+|nan|inf){_ENDS}")
_DOUBTFUL = re.compile(rf" *+: *+([\d.]++ *+%|[2-9]{{2}}){_ENDS}")
_AFTER_HANDS = re.compile(r"""[\s,;)}"':@!]|\[ *+(?:/|[\d.]++[ %]*+\])|\Z""")
_AFTER_PPT_HANDS = re.compile(r""" *+(?:[^\S ]|[,;)}"':@]|\[ *+/|\Z)""")
_RANK = "(?:[2-9TJQKA]|10)"


class _PatternScanner(Scanner):
    longer = f", or {MAX_RANGE_FILE:,} for a list of whole hands such as AsAhKsKh:0.5"
    reads_leading_not = True

    def __init__(self, text: str, game: Game, ppt: bool) -> None:
        super().__init__(text)
        self.hands: dict[str, Hands] = {}  # by the text of each item
        self._grammar, self._ppt = Grammar(self, game, ppt, self._sees_weight), ppt
        self._plain_item, self._item_braces = _plain_tokens(game.hole)
        self._has_closers = bool(re.search(r"\[ *+/", self.text))
        self._last_end: int | None = None  # of an item that is not plain

    def is_mark(self, mark: re.Match[str]) -> bool:
        if mark["open"]:
            return self._has_closers
        if mark["prefix"]:
            return (self.in_braces() or self._sees_plain_item()) and super().is_mark(mark)
        if mark[0] == "{":
            return bool(self.sees(self._item_braces))
        return mark[0] != "("

    def take_hands(self, removal: re.Match[str] | None) -> None:
        start, is_plain = self.at, self._sees_plain_item()
        if removal and self._ppt:
            raise self.error("!", removal.start(), "needs hands before it, as in *!AA")
        hands = self._grammar.item(is_plain)
        self.hands[self.text[start : self.at]] = hands
        if not self.sees(_AFTER_PPT_HANDS if self._ppt else _AFTER_HANDS):
            raise self.error_here("does not belong here")
        if not (self._ppt or is_plain):
            self._check_not_doubtful(start)

    def _sees_plain_item(self) -> bool:
        return not self._ppt and bool(self.sees(self._plain_item))

    def _sees_weight(self) -> bool:
        """ProPokerTools has no weights after a colon, so to it a doubtful one is an operand."""
        return not self._ppt if self.sees(_DOUBTFUL) else bool(self.sees(_WEIGHT))

    def _check_not_doubtful(self, start: int) -> None:
        hands = self.text[start : self.at]
        if doubtful := self.sees(_DOUBTFUL):
            number = doubtful[1].rstrip("% ")
            advice = f"write {hands}@{number} for a weight, or {hands}:({doubtful[1]}) for both"
            raise self.error(hands + doubtful[0], start, f"could mean two things; {advice}")
        if self._last_end and not self.text[self._last_end : start].strip(" "):
            advice = "put a comma before it for either, or no space for one hand"
            raise self.error(hands, start, f"could mean two things; {advice}")
        self._last_end = self.at


@cache
def _plain_tokens(size: int) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """An item that is one plain pattern, beside which `:` and `!` mean what they do in hold'em; and
    braces round whole items, not round the cards of a pattern."""
    plain = rf"(?:(?:{_RANK}|[X*]){{{size}}}(?:DS|SS|R)?|(?:{_RANK}[CDHS]){{{size}}}|RANDOM|ANY)"
    weight = rf" *+(?:: *+(?:[\d.]++ *+%|{_NUMBER})|@ *+[\d.]++%?)"
    weighed = rf"""{plain}(?:{weight})?(?:! *+{plain})*+(?! *+[:-])(?![^\s,;)}}\["'])"""
    # 75:AA**, as Equilab weighs
    prefixed = rf"""(?<!!)[\d.]++ *+: *+!?{plain}(?![^\s,;)}}\["'!:@])"""
    braces = rf"\{{\s*+(?:{plain}\s*+\}}(?![^\s,;)])|[^{{}}\[\]()]*?[,;:@\s])"
    return re.compile(f"{weighed}|{prefixed}", re.IGNORECASE), re.compile(braces, re.IGNORECASE)


def read_patterns(text: str, game: Game, ppt: bool) -> Weights:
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
    layers = lay(items, lambda item: hands_of(item.text), quietly=ppt)
    in_deck = avoiding(space_of(game.hole), FULL_DECK ^ game.deck)
    return Weights.of_layers(game.hole, layers).kept(in_deck)
