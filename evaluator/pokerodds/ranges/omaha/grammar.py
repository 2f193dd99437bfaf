"""ProPokerTools' generic syntax, which docs/omaha.md describes.

    either  = chain ("," chain)*
    chain   = operand ((":" | "!") operand)*
    operand = "(" either ")" | percentage | pattern
    pattern = (card | "[" pattern ("," pattern)* "]" | "{" pattern "}")+ span?

Unless the text starts with `ppt:`, an operand can also be one of the patterns of plain.py.
"""

import re
from functools import reduce
from operator import and_, or_

from pokerodds.base.errors import RangeWarning, warn
from pokerodds.base.limits import MAX_NESTING
from pokerodds.cards.card import FULL_DECK, CardSet, HandBits
from pokerodds.cards.combos import of_rank
from pokerodds.cards.notation import RANKS, SUITS
from pokerodds.cards.wide_spaces import wide_space
from pokerodds.ranges.percentages import top_hands
from pokerodds.ranges.scanner import Unreadable
from pokerodds.rules.games import Game

from .plain import PLAIN, read_plain
from .slots import SUIT_CARDS, Slot, Slots, between, fitting, onwards, why_impossible

MACROS = {
    **{"s": ":xx", "o": ":xy", "ds": ":xxyy", "ss": ":xxyz"},
    **{"np": "!RR", "op": ":RRON", "tp": ":RROO", "nt": "!RRR"},
    **{"0g": "AKQJ-", "1g": "(AKQT-,AKJT-,AQJT-)", "2g": "(AKQ9-,AKT9-,AJT9-)"},
    **{"b": "[A-J]", "m": "[T-7]", "z": "[6-2]", "n": "[K-9]", "f": "[K-J]", "r": "[A-T]"},
    **{"l": "[A,8-2]", "w": "[A,5-2]"},
}
_RANKS, _SUIT_VARIABLES = RANKS.lower(), "wxyz"
_MACRO = re.compile(rf"\$({'|'.join(sorted(MACROS, key=len, reverse=True))})?")
_WORD = re.compile(r"(random|any|none)(?![^,:!)])")
_PERCENT = re.compile(r"(?:(\d++\.?\d*+)%?-)?(\d++\.?\d*+|\.\d++)%(\d{1,2}h)?", re.ASCII)
_CARD = re.compile(r"(10|[2-9tjqka*]|[befgilmnopruv])([cdhswxyz]?)|()([cdhswxyz])")
_MOST_PATTERNS = 200_000
_MOST_WORK = 4.5  # seconds, by the formula in `_spend`


class Fault(Exception):
    """Why some text makes no sense. `start` and `end` are its place in the item."""

    def __init__(self, start: int, end: int, reason: str) -> None:
        self.start, self.end, self.reason = start, end, reason


class Grammar:
    """Reads the items of one range, and bounds the work that they take together."""

    def __init__(self, game: Game, ppt: bool) -> None:
        self._game, self._ppt, self._space = game, ppt, wide_space(game.hole)
        self._made, self._work = 0, 0.0

    def hands(self, item: str) -> HandBits:
        self._item, self._at, self._braces, self._lists = item, 0, 0, 0
        self._text, self._origins = _expanded(item)
        self._spend(0, 16 * (1 + sum(map(self._text.count, ",:!"))))  # for turning hands into bits
        hands = self._either(0)
        if self._at < len(self._text):
            raise self._fault(self._at, self._at + 1, "does not belong here")
        return hands

    def _fault(self, start: int, end: int, reason: str) -> Fault:
        start, end = min(start, len(self._text) - 1), min(end, len(self._text))
        return Fault(self._origins[start][0], self._origins[max(start, end - 1)][1], reason)

    def _spend(self, made: int, matched: int) -> None:
        self._made += made
        self._work += matched * (2e-5 + 5e-11 * self._space.count)
        if self._made > _MOST_PATTERNS or self._work > _MOST_WORK:
            raise Fault(0, len(self._item), "stands for too many patterns; use fewer variables")

    def _take(self, marks: str) -> str:
        mark = self._text[self._at : self._at + 1]
        self._at += bool(mark and mark in marks)
        return mark if mark in marks else ""

    def _open(self, mark: str, depth: int) -> bool:
        if depth >= MAX_NESTING and self._text.startswith(mark, self._at):
            raise self._fault(
                self._at, self._at + 1, f"is nested too deeply; the limit is {MAX_NESTING}"
            )
        return bool(self._take(mark))

    def _close(self, mark: str, start: int) -> None:
        if self._at == len(self._text):
            raise self._fault(start, start + 1, f"is never closed; add {mark}")
        if not self._take(mark):
            raise self._fault(self._at, self._at + 1, "does not belong here")

    def _either(self, depth: int) -> HandBits:
        hands = self._chain(depth)
        while self._take(","):
            hands |= self._chain(depth)
        return hands

    def _chain(self, depth: int) -> HandBits:
        """A macro such as $ds starts with an operator, and alone applies it to all hands."""
        from_macro = self._at < len(self._text) and self._item[self._origins[self._at][0]] == "$"
        opens_with_operator = from_macro and self._text[self._at] in ":!"
        hands = self._space.holding(0, 0) if opens_with_operator else self._operand(depth)
        while operator := self._take(":!"):
            others = self._operand(depth)
            hands = hands & others if operator == ":" else hands ^ hands & others
        return hands

    def _operand(self, depth: int) -> HandBits:
        start = self._at
        if self._open("(", depth):
            hands = self._either(depth + 1)
            self._close(")", start)
            return hands
        if word := _WORD.match(self._text, start):
            self._at = word.end()
            return 0 if word[1] == "none" else self._space.holding(0, 0)
        if percent := _PERCENT.match(self._text, start):
            self._at = percent.end()
            return self._top_hands(percent)
        if not self._ppt and (found := PLAIN.match(self._text, start)):
            try:
                plain = read_plain(
                    found[1], found[2] or "", self._game.hole, found[0] == self._text
                )
            except Unreadable as reason:
                raise self._fault(*found.span(), str(reason)) from None
            if plain:
                self._at = found.end()
                return reduce(and_, map(self._fitting, plain))
        patterns = self._pattern(depth)
        if len(patterns) == 1 and (slip := why_impossible(patterns[0])):
            raise self._fault(start, self._at, slip)
        return self._fitting(patterns)

    def _fitting(self, patterns: list[Slots]) -> HandBits:
        return self._space.as_bits(fitting(patterns, self._space, self._spend))

    def _top_hands(self, percent: re.Match[str]) -> HandBits:
        if percent[3]:
            warn(
                RangeWarning,
                f"{percent[0]} is read by pokerodds' own order of hands, not ProPokerTools' "
                f"{percent[3]}",
            )
        try:
            return top_hands(float(percent[1] or 0), float(percent[2]), self._game)
        except Unreadable as reason:
            raise self._fault(*percent.span(), str(reason)) from None

    def _pattern(self, depth: int) -> list[Slots]:
        """Each way to read it, once its lists and spans are spelled out."""
        start = self._at
        parts = self._parts(depth)
        if not parts:
            raise self._fault(
                start, start + 1, "is not a hand or a pattern; try AA, AhKh**, JT98- or AA$ds"
            )
        if self._take("+-"):
            return self._span(parts, start, depth)
        has_variables = any(s.rank_variable or s.suit_variable for p in parts for w in p for s in w)
        patterns: list[Slots] = [()]
        for ways in parts:
            # A list of single cards is one slot, unless a variable must differ from its choice.
            if not self._lists and not has_variables and all(len(way) == 1 for way in ways):
                ways = [
                    (Slot(reduce(or_, [way[0].cards for way in ways]), braces=ways[0][0].braces),)
                ]
            self._spend(len(patterns) * len(ways), 0)
            patterns = list(
                {tuple(sorted(slots + way)): None for slots in patterns for way in ways}
            )
            self._check_size(max(map(len, patterns)), start)
        return patterns

    def _check_size(self, cards: int, start: int) -> None:
        if cards > self._game.hole:
            reason = f"has more cards than the {self._game.hole} that {self._game.name} deals"
            raise self._fault(start, self._at, reason)

    def _parts(self, depth: int) -> list[list[Slots]]:
        """Each card or bracket in turn, with the ways to read it."""
        parts: list[list[Slots]] = []
        first = self._at
        while True:
            start = self._at
            if len(parts) > 12:
                self._check_size(len(parts), first)
            if self._open("[", depth):
                parts.append(self._list(start, depth))
            elif self._open("{", depth):
                self._braces += 1
                number, inner = self._braces, self._parts(depth + 1)
                self._close("}", start)
                parts += [
                    [tuple(s._replace(braces=number) for s in way) for way in ways]
                    for ways in inner
                ]
            elif card := _CARD.match(self._text, start):
                self._at = card.end()
                parts.append([(_slot(card[1] or "*", card[2] or card[4] or ""),)])
            else:
                return parts

    def _list(self, start: int, depth: int) -> list[Slots]:
        self._lists += 1
        ways = self._pattern(depth + 1)
        while self._take(","):
            ways += self._pattern(depth + 1)
        self._lists -= 1
        self._close("]", start)
        suitless = not any(
            s.suit_variable or not _is_any_suit(s.cards) for way in ways for s in way
        )
        after = self._text[self._at : self._at + 1]
        if not self._ppt and suitless and after and after in SUITS + _SUIT_VARIABLES:
            reason = (
                "could be the bracket's suit, or another card; put it inside, or before the bracket"
            )
            raise self._fault(self._at, self._at + 1, reason)
        return ways

    def _span(self, parts: list[list[Slots]], start: int, depth: int) -> list[Slots]:
        upwards = self._text[self._at - 1] == "+"
        other = [] if upwards else self._parts(depth)
        if any(len(ways) > 1 for ways in parts + other):
            raise self._fault(start, self._at, "cannot step, as it has a list or a span inside")
        first, last = (tuple(slot for (way,) in end for slot in way) for end in (parts, other))
        self._check_size(len(first), start)
        try:
            return between(first, last) if last else onwards(first, 1 if upwards else -1)
        except Unreadable as reason:
            raise self._fault(start, self._at, str(reason)) from None


def _expanded(item: str) -> tuple[str, list[tuple[int, int]]]:
    """In lower case, with macros put in and spaces left out; and where each letter came from."""
    text, origins, at = [], list[tuple[int, int]](), 0
    lower = "".join(letter.lower() if letter.isascii() else "?" for letter in item)
    while at < len(item):
        macro = _MACRO.match(lower, at)
        if macro and not macro[1]:
            raise Fault(at, at + 2, f"is not a macro; choose from ${', $'.join(MACROS)}")
        piece, end = (
            (MACROS[macro[1]].lower(), macro.end())
            if macro
            else (lower[at] * (not item[at].isspace()), at + 1)
        )
        text.append(piece)
        origins += [(at, end)] * len(piece)
        at = end
    return "".join(text), origins


def _slot(rank: str, suit: str) -> Slot:
    rank = rank.replace("10", "t")
    cards = of_rank(_RANKS.index(rank)) if rank in _RANKS else FULL_DECK
    cards &= SUIT_CARDS[SUITS.index(suit)] if suit and suit in SUITS else FULL_DECK
    return Slot(cards, "" if rank in _RANKS + "*" else rank, "" if suit in SUITS else suit)


def _is_any_suit(cards: CardSet) -> bool:
    return all(cards & suit for suit in SUIT_CARDS)
