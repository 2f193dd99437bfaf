"""ProPokerTools' generic syntax, which docs/omaha.md describes.

    either  = chain ("," chain)*
    chain   = operand ((":" | "!") operand)*
    operand = "!" operand | "(" either ")" | percentage | pattern
    pattern = (card | "[" pattern ("," pattern)* "]" | "{" pattern "}")+ span?

An item of a range is a chain. Unless the text starts with `ppt:`, an operand can also be one of the
patterns of plain.py.
"""

import re
from collections.abc import Callable
from functools import reduce
from operator import and_, or_
from typing import TypeAlias

from pokerodds.base.errors import warn
from pokerodds.cards.card import HandBits
from pokerodds.cards.wide_spaces import wide_space
from pokerodds.ranges.cursor import BadItem, Cursor
from pokerodds.ranges.percentages import top_hands
from pokerodds.rules.games import Game

from .plain import read_plain
from .slots import Slot, Slots, between, fitting, names_a_suit, onwards, slot_of, why_impossible
from .tokens import MACROS, Tokens

# A set of six-card hands takes megabytes, so each is only worked out when its turn comes.
Hands: TypeAlias = Callable[[], HandBits]
Place: TypeAlias = list[Slots]  # the ways to read one card or bracket of a pattern

_CONDITIONS = [name for name, text in MACROS.items() if text[0] in ":!"]
_LAST = rf"(?!~(?:[\w*{{+]| *+-|\[(?! *+/)|\$(?!{'|'.join(_CONDITIONS)})))"  # no pattern goes on
_WORD = "(random|any|none)"
_PLAIN = "((?:~(?:[2-9tjqkax*]|10))++)(?:~(ds|ss|r|s|o))?"
_PERCENT = r"(?:(\d++\.?\d*+)~%?~ *+- *+~)?(\d++\.?\d*+|\.\d++)~%(?:~(\d{1,2}h))?"
_RANK, _SUIT = "(10|[2-9tjqka*befgilmnopruv])", "([cdhswxyz])"
_OPERATOR = r" *+([:!]) *+"
_SPAN = r"(\+)| ++- *+|-"
_MOST_PATTERNS = 200_000
_MOST_WORK = 4.5  # seconds, by the formula in `_spend`
_WORK_OF_AN_OPERAND = 16  # patterns that could be matched while its hands are turned into bits


class Grammar:
    """Reads the items of one range, and bounds the work that they take together."""

    def __init__(
        self, cursor: Cursor, game: Game, ppt: bool, sees_weight: Callable[[], bool]
    ) -> None:
        self._cursor, self._tokens, self._sees_weight = (
            cursor,
            Tokens(cursor, ppt, game.hole),
            sees_weight,
        )
        self._game, self._ppt, self._space = game, ppt, wide_space(game.hole)
        self._made, self._work = 0, 0.0

    def item(self, is_plain: bool) -> Hands:
        """A plain item is one pattern, whatever follows it."""
        self._start, self._is_plain = self._cursor.at, is_plain
        self._last = "" if is_plain else _LAST
        self._operands = self._braces = self._lists = 0
        try:
            hands, work = self._chain(), _WORK_OF_AN_OPERAND * self._operands
        except BadItem as reason:
            raise self._tokens.error_since(self._start, str(reason)) from None

        def paid_for() -> HandBits:
            self._spend(0, work)
            return hands()

        return paid_for

    def _spend(self, made: int, matched: int) -> None:
        self._made += made
        self._work += matched * (2e-5 + 5e-11 * self._space.count)
        if self._made > _MOST_PATTERNS or self._work > _MOST_WORK:
            raise BadItem("stands for too many patterns; use fewer variables")

    def _either(self) -> Hands:
        chains = [self._chain()]
        while self._tokens.take(","):
            chains.append(self._chain())
        return lambda: reduce(or_, (chain() for chain in chains))

    def _chain(self) -> Hands:
        first, rest = self._operand(), []
        while self._sees_operator() and (operator := self._tokens.take(_OPERATOR)):
            rest.append((operator[1], self._operand()))

        def hands() -> HandBits:
            found = first()
            for operator, operand in rest:
                found &= operand() if operator == ":" else ~operand()
            return found

        return hands

    def _sees_operator(self) -> bool:
        is_over = self._is_plain or (not self._tokens.depth and self._sees_weight())
        return not is_over and bool(self._tokens.sees(_OPERATOR))

    def _everything(self) -> HandBits:
        return self._space.holding(0, 0)

    def _operand(self) -> Hands:
        tokens, start = self._tokens, self._cursor.at
        self._operands += 1
        # With no hands before it, a ! or the operator of a macro such as $ds applies to all.
        if (tokens.macro() or tokens.sees("!(?! *+!)")) and (operator := tokens.take(_OPERATOR)):
            inner = self._operand()
            return inner if operator[1] == ":" else lambda: self._everything() & ~inner()
        if tokens.open(r"\("):
            hands = self._either()
            tokens.close(")", start)
            return hands
        if word := tokens.take(_WORD + self._last):
            return (lambda: 0) if word[1].lower() == "none" else self._everything
        if percent := tokens.take(_PERCENT):
            return self._top_hands(percent)
        needs = self._plain() or [self._pattern()]
        if len(needs[0]) == 1 and (slip := why_impossible(needs[0][0])):
            raise tokens.error_since(start, slip)
        return lambda: reduce(and_, map(self._fitting, needs))

    def _fitting(self, patterns: list[Slots]) -> HandBits:
        return self._space.as_bits(fitting(patterns, self._space, self._spend))

    def _top_hands(self, percent: re.Match[str]) -> Hands:
        if percent[3]:
            order = f"pokerodds' own order of hands, not ProPokerTools' {percent[3]}"
            warn(f"{percent[0].strip()} is read by {order}")

        def hands() -> HandBits:
            try:
                return top_hands(float(percent[1] or 0), float(percent[2]), self._game)
            except BadItem as reason:
                raise self._cursor.error(percent[0], percent.start(), str(reason)) from None

        return hands

    def _plain(self) -> list[list[Slots]]:
        """As `read_plain` gives it. Takes nothing if the text is not a plain pattern."""
        start = self._cursor.at
        can_be = not (self._ppt or self._tokens.macro())
        if not can_be or not (found := self._tokens.take(_PLAIN + self._last)):
            return []
        alone = not self._cursor.text[self._start : start].strip("! ") and not self._sees_operator()
        try:
            needs = read_plain("".join(found[1].split()), found[2] or "", self._game.hole, alone)
        except BadItem as reason:
            raise self._tokens.error_since(start, str(reason)) from None
        if not needs:
            self._cursor.at = start
        return needs

    def _pattern(self) -> list[Slots]:
        """Each way to read it, once its lists and spans are spelled out."""
        start, places = self._cursor.at, self._places()
        if not places:
            advice = "try AA, AhKh**, JT98- or AA$ds"
            raise self._cursor.error_here(f"is not a hand or a pattern; {advice}")
        if span := self._tokens.take(_SPAN):
            return self._span(places, start, upwards=bool(span[1]))
        slots = [slot for ways in places for way in ways for slot in way]
        has_variables = any(slot.rank_variable or slot.suit_variable for slot in slots)
        patterns: list[Slots] = [()]
        for ways in places:
            # A list of single cards is one slot, unless a variable must differ from its choice.
            if not self._lists and not has_variables and all(len(way) == 1 for way in ways):
                cards = reduce(or_, [way[0].cards for way in ways])
                ways = [(Slot(cards, braces=ways[0][0].braces),)]
            self._spend(len(patterns) * len(ways), 0)
            longer = [tuple(sorted(pattern + way)) for pattern in patterns for way in ways]
            patterns = list(dict.fromkeys(longer))
            self._check_size(max(map(len, patterns)), start)
        return patterns

    def _check_size(self, cards: int, start: int) -> None:
        if cards > self._game.hole:
            reason = f"has more cards than the {self._game.hole} that {self._game.name} deals"
            raise self._tokens.error_since(start, reason)

    def _places(self) -> list[Place]:
        """Far more than a hand has are taken, so that the error can quote them."""
        tokens, places, first = self._tokens, list[Place](), self._cursor.at
        while len(places) <= 12:
            start = self._cursor.at
            if not self._is_plain and tokens.open(r"\[(?! *+/)"):
                places.append(self._list(start))
            elif tokens.open(r"\{"):
                places += self._without_pairs(start)
            elif (rank := tokens.take(_RANK)) or tokens.sees(_SUIT):
                suit = tokens.take(_SUIT)
                places.append([(slot_of(rank[1] if rank else "*", suit[1] if suit else ""),)])
            else:
                return places
        self._check_size(len(places), first)
        return places

    def _without_pairs(self, start: int) -> list[Place]:
        self._braces += 1
        number, places = self._braces, self._places()
        self._tokens.close("}", start)
        return [[tuple(s._replace(braces=number) for s in way) for way in ways] for ways in places]

    def _list(self, start: int) -> Place:
        self._lists += 1
        ways = self._pattern()
        while self._tokens.take(","):
            ways += self._pattern()
        self._lists -= 1
        self._tokens.close("]", start)
        typed = self._cursor.text[start + 1 : self._cursor.at - 1]
        if not self._ppt and re.fullmatch("(?i)[2-9TJQKA]{2,}", typed):
            warn(f"[{typed}] is read as all of those ranks; for one, write [{','.join(typed)}]")
        has_suits = any(names_a_suit(slot) for way in ways for slot in way)
        if not (self._ppt or has_suits) and self._tokens.sees(_SUIT):
            advice = "put it inside, or before the bracket"
            raise self._cursor.error_here(f"could be the bracket's suit, or another card; {advice}")
        return ways

    def _span(self, places: list[Place], start: int, upwards: bool) -> list[Slots]:
        other = [] if upwards else self._places()
        if any(len(ways) > 1 for ways in places + other):
            raise self._tokens.error_since(start, "cannot step, as it has a list or a span inside")
        first, last = (tuple(slot for (way,) in end for slot in way) for end in (places, other))
        self._check_size(len(first), start)
        try:
            return between(first, last) if last else onwards(first, 1 if upwards else -1)
        except BadItem as reason:
            raise self._tokens.error_since(start, str(reason)) from None
