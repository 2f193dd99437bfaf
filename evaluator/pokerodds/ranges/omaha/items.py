"""Splits pattern text into weighted items. The notations for weights are the scanner's own."""

import re
from functools import cache, lru_cache

from pokerodds.base.errors import RangeError
from pokerodds.base.limits import MAX_RANGE_FILE
from pokerodds.cards.card import HandBits
from pokerodds.cards.spaces import COMBOS
from pokerodds.ranges.layers import lay
from pokerodds.ranges.scanner import Item, Scanner
from pokerodds.ranges.weights import ComboWeights, LaidWeights, Weights
from pokerodds.rules.games import Game

from .dense import DenseWeights
from .grammar import Fault, Grammar
from .lists import read_list

# A weight that no pattern could be. Anything else after a colon is the second half of an "and".
_ENDS = r"(?![^\s,;)}\[\"'!])"
_NUMBER = r"(?![2-9]++(?![\d.])|10[\w*])[\d.][\d.eE+-]*+(?:[ ]*+%)?"
_WEIGHT = re.compile(rf" *+(?:@|: *+(?:{_NUMBER}|-\d\S*+|nan|inf){_ENDS})")
_DOUBTFUL = re.compile(rf" *+: *+([\d.]++ *+%|[2-9]{{2}}){_ENDS}")
_OPERATOR = re.compile(r" *+[:!-] *+")


class _PatternScanner(Scanner):
    """An item here can have brackets and operators, so it ends where they let it."""

    def __init__(self, text: str, size: int, ppt: bool) -> None:
        super().__init__(text)
        self._ppt, self._last_end = ppt, -1
        self._is_simple = _simple_tokens(size).match
        self._has_closers = bool(re.search(r"\[ *+/", self.text))

    def next_token(self, at: int) -> re.Match[str] | None:
        token = super().next_token(at)
        if token is None or token.lastgroup is None:
            return token
        start = token.start(token.lastgroup)
        if token.lastgroup == "open" and self._has_closers:
            return token
        if self._is_simple(self.text, start) and (token.lastgroup != "item" or not self._ppt):
            return token
        if self._in_braces() and token.lastgroup == "item" and self._is_prefix(token):
            return token
        removes = self.text[start] == "!"
        if removes and self._ppt:
            raise self.error("!", start, "needs hands before it, as in *!AA")
        first = (
            start + 1 + len(re.findall("^ *", self.text[start + 1 : start + 99])[0])
            if removes
            else start
        )
        end = self._end_of_pattern(first)
        if end == first:
            return token
        if not self._ppt:
            self._check_not_doubtful(at, first, end)
        return self.item_token(start, first, end)

    def _end_of_pattern(self, at: int) -> int:
        text, depth = self.text, 0
        while at < len(text):
            letter = text[at]
            if not depth:
                doubtful = _DOUBTFUL.match(text, at)
                if (_WEIGHT.match(text, at) and not (doubtful and self._ppt)) or (
                    doubtful and not self._ppt
                ):
                    break
                if (
                    letter == " "
                    and self._ppt
                    and not re.match(r" *+(?:[,;\n]|\Z)", text[at : at + 99])
                ):
                    at += 1
                    continue
                joined = _OPERATOR.match(text, at)
                if (
                    joined
                    and (joined[0] != "- " or self._ppt)
                    and text[joined.end() : joined.end() + 1].strip(",;\n")
                ):
                    at = joined.end()
                    continue
                if letter in ",;)}\"'" or letter.isspace() or text.startswith("[/", at):
                    break
            depth += (letter in "([{") - (letter in ")]}" and depth > 0)
            at += 1
        return at

    def _check_not_doubtful(self, gap: int, start: int, end: int) -> None:
        hands = self.text[start:end]
        if doubtful := _DOUBTFUL.match(self.text, end):
            number = doubtful[1].rstrip("% ")
            advice = f"write {hands}@{number} for a weight, or {hands}:({doubtful[1]}) for both"
            raise self.error(hands + doubtful[0], start, f"could mean two things; {advice}")
        if gap == self._last_end and gap < start and not self.text[gap:start].strip(" "):
            advice = "put a comma before it for either, or no space for one hand"
            raise self.error(hands, start, f"could mean two things; {advice}")
        self._last_end = end


@cache
def _simple_tokens(size: int) -> re.Pattern[str]:
    """What needs no operator, and is the scanner's to read."""
    rank = "(?:[2-9TJQKA]|10)"
    plain = rf"(?:(?:{rank}|[X*]){{{size}}}(?:DS|SS|R)?|(?:{rank}[CDHS]){{{size}}}|RANDOM|ANY)"
    weight = rf"[ ]*+(?::[ ]*+(?:[\d.]++[ ]*+%|{_NUMBER})|@[ ]*+[\d.]++%?)"
    return re.compile(
        rf"""(?:![ ]*+)?{plain}(?:{weight})?(?:![ ]*+{plain})*+(?![ ]*+:)(?![^\s,;)}}\["'])
           | [\d.]++[ ]*+:[ ]*+!?{plain}(?![^\s,;)}}\["'!:@])  # 75:AA**, as Equilab weighs
           | [\d.]++(?:e-?\d++)?(?:%[ ]*+)?\(                  # 0.5(
           | \{{\s*+(?:{plain}\s*+\}}(?![^\s,;)])|[^{{}}\[\]()]*?[,;:@\s])  # braces round items
           | [)}}\#] | \[[ ]*+/""",
        re.IGNORECASE | re.VERBOSE,
    )


def read_patterns(text: str, game: Game, ppt: bool) -> Weights:
    if len(text) > MAX_RANGE_FILE:
        raise RangeError(f"the range has {len(text):,} characters; the limit is {MAX_RANGE_FILE:,}")
    if not (ppt or game.has_combos) and (listed := read_list(text, game.hole)) is not None:
        return listed
    scanner, grammar = _PatternScanner(text, game.hole, ppt), Grammar(game, ppt)

    @lru_cache(16)
    def hands_of_text(text: str) -> HandBits:
        return grammar.hands(text)

    def hands_of(item: Item) -> HandBits:
        try:
            return hands_of_text(item.text)
        except Fault as fault:
            culprit = item.text[fault.start : fault.end]
            raise scanner.error(culprit, item.start + fault.start, fault.reason) from None

    items = list(scanner.items())
    if ppt:  # the larger weight wins, so it goes last
        layers = lay(sorted(items, key=lambda item: item.weight), hands_of, quietly=True)
    else:
        layers = lay(items, hands_of)
    if not game.has_combos:
        return DenseWeights.of_layers(game.hole, layers)
    in_deck = COMBOS.holding(game.deck, 2)
    combos: ComboWeights = LaidWeights(
        {weight: hands & in_deck for weight, hands in layers.items()}
    )
    return combos
