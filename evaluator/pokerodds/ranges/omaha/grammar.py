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
from .slots import (
    Slot,
    Slots,
    closed_span,
    hands_fitting,
    names_a_suit,
    open_span,
    slot_of,
    why_impossible,
)
from .tokens import MACROS, Tokens

# A set of six-card hands takes megabytes, so each is only worked out when its turn comes.
Hands: TypeAlias = Callable[[], HandBits]
Alternatives: TypeAlias = list[Slots]  # the ways to fill one card or bracket of a pattern

_CONDITIONS = [name for name, text in MACROS.items() if text[0] in ":!"]  # such as $ds and $np
# In these tokens, `~` stands where spaces may. This one matches where no more of a pattern follows.
_PATTERN_END = rf"(?!~(?:[\w*{{+]| *+-|\[(?! *+/)|\$(?!{'|'.join(_CONDITIONS)})))"
_WORD = "(random|any|none)"
_PLAIN = "((?>~(?:[2-9tjqkax*]|10))++)(?:~(ds|ss|r|s|o))?"  # AAxx or JT98ds
# 15%, 10%-25%, or with one of ProPokerTools' orders of hands, 15%6h.
_PERCENT = r"(?:(\d++\.?\d*+)~%?~ *+- *+~)?(\d++\.?\d*+|\.\d++)~%(?:~(\d{1,2}h))?"
_RANK, _SUIT = "(10|[2-9tjqka*befgilmnopruv])", "([cdhswxyz])"
_OPERATOR = r" *+([:!]) *+"
_SPAN = r"(\+)| ++- *+|-"  # the sign in TT+, JT98- or AA-TT
_MOST_PATTERNS = 200_000
_MOST_WORK = 4.5  # seconds, by the formula in `_spend`
_WORK_OF_AN_OPERAND = 16  # patterns that could be matched while its hands are turned into bits


class Grammar:
    """Reads the items of one range, and bounds the work that they take together."""

    def __init__(
        self, cursor: Cursor, game: Game, ppt: bool, weight_follows: Callable[[], bool]
    ) -> None:
        self._cursor, self._weight_follows = cursor, weight_follows
        self._tokens = Tokens(cursor, ppt, game.hole)
        self._game, self._ppt, self._space = game, ppt, wide_space(game.hole)
        self._patterns_made, self._work = 0, 0.0

    def item(self, is_plain: bool) -> Hands:
        """Takes one item, and returns the function that works out its hands.

        A plain item is one pattern, whatever follows it.
        """
        self._start, self._is_plain = self._cursor.position, is_plain
        self._pattern_end = "" if is_plain else _PATTERN_END
        self._operands = self._brace_groups = self._list_depth = 0
        try:
            hands, work = self._chain(), _WORK_OF_AN_OPERAND * self._operands
        except BadItem as reason:
            raise self._tokens.error_since(self._start, str(reason)) from None

        def hands_within_limit() -> HandBits:
            self._spend(0, work)
            return hands()

        return hands_within_limit

    def _spend(self, made: int, matched: int) -> None:
        """Counts patterns that were made or are about to be matched, and raises past the limits."""
        self._patterns_made += made
        self._work += matched * (2e-5 + 5e-11 * self._space.count)
        if self._patterns_made > _MOST_PATTERNS or self._work > _MOST_WORK:
            raise BadItem("stands for too many patterns; use fewer variables")

    def _either(self) -> Hands:
        """Takes chains that commas separate, and returns their union."""
        chains = [self._chain()]
        while self._tokens.take(","):
            chains.append(self._chain())
        return lambda: reduce(or_, (chain() for chain in chains))

    def _chain(self) -> Hands:
        """Takes operands that are joined by ":" (and) or "!" (and not)."""
        first, rest = self._operand(), []
        while self._operator_follows() and (operator := self._tokens.take(_OPERATOR)):
            rest.append((operator[1], self._operand()))

        def hands() -> HandBits:
            kept = first()
            for operator, operand in rest:
                kept &= operand() if operator == ":" else ~operand()
            return kept

        return hands

    def _operator_follows(self) -> bool:
        is_over = self._is_plain or (not self._tokens.depth and self._weight_follows())
        return not is_over and bool(self._tokens.peek(_OPERATOR))

    def _everything(self) -> HandBits:
        return self._space.holding(0, 0)

    def _operand(self) -> Hands:
        """Takes a negation, a bracket, a word such as "random", a percentage or a pattern."""
        tokens, start = self._tokens, self._cursor.position
        self._operands += 1
        # With no hands before it, a ! or the operator of a macro such as $ds applies to all.
        if (tokens.macro() or tokens.peek("!(?! *+!)")) and (operator := tokens.take(_OPERATOR)):
            inner = self._operand()
            return inner if operator[1] == ":" else lambda: self._everything() & ~inner()
        if tokens.open(r"\("):
            hands = self._either()
            tokens.close(")", start)
            return hands
        if word := tokens.take(_WORD + self._pattern_end):
            return (lambda: 0) if word[1].lower() == "none" else self._everything
        if percent := tokens.take(_PERCENT):
            return self._top_hands(percent)
        conditions = self._plain() or [self._pattern()]
        if len(conditions[0]) == 1 and (fault := why_impossible(conditions[0][0])):
            raise tokens.error_since(start, fault)
        return lambda: reduce(and_, map(self._fitting, conditions))

    def _fitting(self, patterns: list[Slots]) -> HandBits:
        """The hands that fit any of the patterns."""
        return self._space.as_bits(hands_fitting(patterns, self._space, self._spend))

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
        """Takes a plain pattern, and returns its conditions as `read_plain` does.

        It takes nothing, and returns an empty list, if the text is not a plain pattern.
        """
        start = self._cursor.position
        may_be_plain = not (self._ppt or self._tokens.macro())
        if not may_be_plain or not (match := self._tokens.take(_PLAIN + self._pattern_end)):
            return []
        alone = (
            not self._cursor.text[self._start : start].strip("! ") and not self._operator_follows()
        )
        try:
            conditions = read_plain(
                "".join(match[1].split()), match[2] or "", self._game.hole, alone
            )
        except BadItem as reason:
            raise self._tokens.error_since(start, str(reason)) from None
        if not conditions:
            self._cursor.position = start
        return conditions

    def _pattern(self) -> list[Slots]:
        """Takes a pattern, and returns each row of slots that its lists and spans expand to."""
        start, places = self._cursor.position, self._places()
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
            if not self._list_depth and not has_variables and all(len(way) == 1 for way in ways):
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

    def _places(self) -> list[Alternatives]:
        """Takes a pattern's cards and brackets, and returns the alternatives for each.

        It takes far more than a hand has, so that the error can quote them.
        """
        tokens, places, first = self._tokens, list[Alternatives](), self._cursor.position
        while len(places) <= 12:
            start = self._cursor.position
            if not self._is_plain and tokens.open(r"\[(?! *+/)"):
                places.append(self._list(start))
            elif tokens.open(r"\{"):
                places += self._without_pairs(start)
            elif (rank := tokens.take(_RANK)) or tokens.peek(_SUIT):
                suit = tokens.take(_SUIT)
                places.append([(slot_of(rank[1] if rank else "*", suit[1] if suit else ""),)])
            else:
                return places
        self._check_size(len(places), first)
        return places

    def _without_pairs(self, start: int) -> list[Alternatives]:
        """Takes the rest of a pattern in braces, whose cards must all differ in rank."""
        self._brace_groups += 1
        group, places = self._brace_groups, self._places()
        self._tokens.close("}", start)

        def in_braces(slots: Slots) -> Slots:
            return tuple(slot._replace(braces=group) for slot in slots)

        return [list(map(in_braces, ways)) for ways in places]

    def _list(self, start: int) -> Alternatives:
        """Takes the rest of a list such as [A,K,QQ], and returns its alternatives."""
        self._list_depth += 1
        ways = self._pattern()
        while self._tokens.take(","):
            ways += self._pattern()
        self._list_depth -= 1
        self._tokens.close("]", start)
        typed = self._cursor.text[start + 1 : self._cursor.position - 1]
        if not self._ppt and re.fullmatch("(?i)[2-9TJQKA]{2,}", typed):
            warn(f"[{typed}] is read as all of those ranks; for one, write [{','.join(typed)}]")
        has_suits = any(names_a_suit(slot) for way in ways for slot in way)
        if not (self._ppt or has_suits) and self._tokens.peek(_SUIT):
            advice = "put it inside, or before the bracket"
            raise self._cursor.error_here(f"could be the bracket's suit, or another card; {advice}")
        return ways

    def _span(self, places: list[Alternatives], start: int, upwards: bool) -> list[Slots]:
        """Takes the rest of a span such as TT+ or AA-TT, and returns the pattern at each step."""
        other = [] if upwards else self._places()
        if any(len(ways) > 1 for ways in places + other):
            raise self._tokens.error_since(start, "cannot step, as it has a list or a span inside")
        first = tuple(slot for (way,) in places for slot in way)
        last = tuple(slot for (way,) in other for slot in way)
        self._check_size(len(first), start)
        try:
            return closed_span(first, last) if last else open_span(first, 1 if upwards else -1)
        except BadItem as reason:
            raise self._tokens.error_since(start, str(reason)) from None
