"""Splits range text into items and their weights, in the notations of the common tools.

What an item such as "ATs+" or "AAKKds" means is left to the caller.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pokerodds.base.errors import RangeError
from pokerodds.base.limits import MAX_NESTING, MAX_RANGE_TEXT, MIN_WEIGHT
from pokerodds.cards.notation import plain_suits

from .cursor import Cursor

ROUNDING = 0.01  # exporters write weights up to this far above 1
_DASHES = str.maketrans("‐‑‒–—−\ufeff\u200b", "------  ")

# Repeats are possessive, so that no text makes the scanner go back over it.
_NUMBER = r"(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d{1,3})?"
_WORD = r"[^\s,;:@(){}\[\]!\"'-]++"
_WEIGHT = r"""[^\s,;:@(){}\[\]!"']*(?:\ ++%)?"""
_GAP = re.compile(r"""[\s,;"']*+(?!\Z)""")
_MARK = re.compile(
    rf"""(?P<open>\[\ *+(?P<opened>{_NUMBER})\ *+%?\ *+\])
      | (?P<close>\[\ *+/\ *+(?P<closed>{_NUMBER})?\ *+%?\ *+\])
      | (?P<group>(?P<factor>{_NUMBER}(?:%\ *+)?)\()
      | (?P<prefix>(?P<share>{_NUMBER}%?)\ *+:\ *+(?=(?P<after>{_WEIGHT})))
      | (?P<bracket>[(){{}}]|\#[Rr]ange\d+\#)""",
    re.VERBOSE,
)
_REMOVAL = re.compile(r"! *+")
_HANDS = re.compile(rf"{_WORD}(?: *+- *+{_WORD}|-)?")
_SUFFIX = re.compile(rf" *+(?P<sign>[:@]) *+(?P<weight>{_WEIGHT})")
_IS_NUMBER = re.compile(rf"(-?{_NUMBER}) *(%?)", re.ASCII).fullmatch
_IS_DIGIT_HAND = re.compile("[2-9][2-9]").fullmatch
_COMMENT = re.compile(r"(?<![#\w])#++(?!\S).*|(?<=\w)(?<![Rr]ange\d)#[ \t].*")
_ANY_TWO = re.compile(r"(?:any[ -]?(?:two|2)(?: cards)?|atc)(?![\w+*-])", re.IGNORECASE)
_TOP = re.compile(r"\btop *+(?=[\d.]++ *+[%-])|(?<=%) ++of ++(?:all ++)?hands", re.IGNORECASE)
_COLOUR_GROUPS = re.compile(r"°[^}\n]*+")  # which Equilab writes after the whole range
_DECIMALS = re.compile(r",(\d+%?)(?![^\s,;)}\[\"'])")


def blank_comments(text: str) -> str:
    """`#` and a space start a comment, which lasts to the end of its line."""
    return _COMMENT.sub(_spaces, text) if "#" in text else text


def _spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])


class Item(NamedTuple):
    text: str
    weight: float  # 0 removes its hands
    start: int
    removes: bool = False  # by a `!`
    attached: bool = False  # that `!` follows the item before with no comma between
    within: float = 1.0  # the weight of the brackets round a removal


class Scanner(Cursor):
    """Reads one range. A weight inside a bracket, a group or a prefix is multiplied by theirs."""

    longer = ""  # how to give a range that passes the limit
    reads_leading_not = False  # whether `take_hands` takes a `!` that starts the range

    def __init__(self, text: str) -> None:
        if len(text) > MAX_RANGE_TEXT:
            limit = f"the limit is {MAX_RANGE_TEXT:,}{self.longer}"
            raise RangeError(f"the range has {len(text):,} characters; {limit}")
        text = text if text.isascii() else plain_suits(text).translate(_DASHES)
        # Blanked out, not cut, so that errors still point at the right place.
        text = _ANY_TWO.sub(lambda words: "any".ljust(len(words[0])), blank_comments(text))
        super().__init__(_TOP.sub(_spaces, _COLOUR_GROUPS.sub(_spaces, text)))
        self._open: list[tuple[str, int, float]] = []  # each opener, its place and its weight
        self._prefix: float | None = None
        self._has_commas = "," in self.text

    def items(self) -> Iterator[Item]:
        previous, end = None, 0  # the last item, and where it ends
        while self.take(_GAP):
            start, mark = self.at, self.sees(_MARK)
            if mark and self.is_mark(mark):
                self._take_mark(mark, after_items=previous is not None)
                continue
            previous = self._take_item(previous, gap=self.text[end:start])
            end = self.at
            yield previous
        if self._open:
            opener, start, _ = self._open[-1]
            closer = {"[": f"[/{opener[1:]}", "{": "}"}.get(opener[0], ")")
            raise self.error(opener, start, f"is never closed; add {closer}")
        if previous is None:
            raise RangeError("the range is empty; write hands such as QQ+,AKs, or random")

    def is_mark(self, mark: re.Match[str]) -> bool:
        """Tells Equilab's "75:AQs" (a percentage, then hands) from "75:0.5" (the reverse)."""
        if not mark["prefix"] or not _IS_NUMBER(mark["after"]):
            return True
        in_equilab = self.in_braces() or self._prefix is not None
        in_equilab |= len(mark["share"]) <= 3 and not _IS_DIGIT_HAND(mark["share"])
        return in_equilab and bool(_IS_DIGIT_HAND(mark["after"]))

    def take_hands(self, removal: re.Match[str] | None) -> None:
        """Moves past the hands of an item. `removal` is the `!` before them."""
        if not self.take(_HANDS):
            self.at = removal.start() if removal else self.at
            raise self.error_here("does not belong here")

    def in_braces(self) -> bool:
        return any(opener == "{" for opener, _, _ in self._open)

    def bare_weight(self, text: str, start: int) -> float:
        """A number that stands alone, as in a list of weights."""
        return self._above_limit(self._fraction(text, start, "{}"), text, start)

    def _take_item(self, previous: Item | None, gap: str) -> Item:
        start = self.at
        removal = self.take(_REMOVAL) if previous or not self.reads_leading_not else None
        first = self.at
        self.take_hands(removal)
        hands, suffix = self.text[first : self.at], self.take(_SUFFIX)
        if previous and hands[0].isdigit():
            self._check_not_a_weight(previous, gap, start)
        if (suffix["weight"] if suffix else hands).isdigit():
            self._check_decimal_comma(suffix, start)
        if not removal:
            return Item(hands, self._weight(hands, suffix, start), first)
        if suffix:
            raise self.error_since(start, "removes hands, so it takes no weight")
        # Where commas part the items, a space does not.
        touches = not gap or (not gap.strip(" ") and self._has_commas)
        attached, within = touches and previous is not None, self._weight(hands, None, start)
        return Item(hands, 0.0, first, removes=True, attached=attached, within=within)

    def _take_mark(self, token: re.Match[str], after_items: bool) -> None:
        kind, text, (start, self.at) = token.lastgroup, token[0], token.span()
        if kind == "open":
            self._push(text, start, self._percent(token["opened"], start, certain=True))
        elif kind == "group":
            self._push(text, start, self._fraction(token["factor"].strip(), start, "{}(...)"))
        elif kind == "prefix":
            self._prefix = self._percent(token["share"], start, certain=self.in_braces())
            if not token["after"] and not self.sees(_REMOVAL):
                raise self.error(text, start, "needs a hand or a weight after it")
        elif text == "{":
            self._push(text, start, 1.0)
        elif kind == "close":
            weight = self._pop("]", text, start)
            if token["closed"] and self._percent(token["closed"], start, certain=True) != weight:
                raise self.error(text, start, f"closes a bracket that opened at {100 * weight:g}")
        elif text in (")", "}"):
            self._pop("(" if text == ")" else "{", text, start)
            self._prefix = self._prefix if text == ")" else None
        elif text == "(":
            raise self.error(text, start, "needs a weight before it, as in 0.5(KK,QQ)")
        elif after_items:
            raise self.error(text, start, "starts a second range; give one range to each player")

    def _push(self, opener: str, start: int, weight: float) -> None:
        if len(self._open) == MAX_NESTING:
            raise self.error(opener, start, f"is nested too deeply; the limit is {MAX_NESTING}")
        self._open.append((opener, start, weight))

    def _pop(self, ending: str, closer: str, start: int) -> float:
        if not self._open or not self._open[-1][0].endswith(ending):
            raise self.error(closer, start, "closes nothing that is open")
        return self._open.pop()[2]

    def _weight(self, hands: str, suffix: re.Match[str] | None, start: int) -> float:
        weight = 1.0 if self._prefix is None else self._prefix
        for _, _, factor in self._open:
            weight *= factor
        if suffix and suffix["sign"] == "@":
            weight *= self._percent(suffix["weight"], suffix.start("weight"), certain=False)
        elif suffix:
            weight *= self._fraction(suffix["weight"], suffix.start("weight"), hands + ":{}")
        return self._above_limit(weight, self.text[start : self.at], start)

    def _above_limit(self, weight: float, text: str, start: int) -> float:
        if 0 < weight < MIN_WEIGHT:
            raise self.error(text, start, f"weighs less than the limit, {MIN_WEIGHT:g}")
        return weight

    def _check_not_a_weight(self, previous: Item, gap: str, start: int) -> None:
        """In "AKs 50%" or "AKs 75", the number reads as hands too, but was hardly meant to."""
        text = self.text[start : self.at]
        has_weight = previous.start + len(previous.text) + len(gap) < start
        if gap.strip(" \t") or has_weight or not _IS_NUMBER(text):
            return
        plain_hand = text.isdigit() and (previous.text.isdigit() or text == text[0] * 2)
        if not plain_hand or ("\t" in gap and not previous.text.isdigit()):
            weight = text if "." in text or text in "01" else text.rstrip("%") + "%"
            advice = f"write {previous.text}:{weight}, or put a comma before it"
            raise self.error(text, start, f"could be a weight; {advice}")

    def _check_decimal_comma(self, suffix: re.Match[str] | None, start: int) -> None:
        item, after = self.text[start : self.at], self.sees(_DECIMALS)
        if not after:
            return
        percent = after[1].endswith("%")
        if percent or (suffix and (suffix["weight"] == "0" or not _IS_DIGIT_HAND(after[1]))):
            advice = f"write {item}.{after[1]}, or put a space after the comma"
            raise self.error(item + after[0], start, f"seems to have a decimal comma; {advice}")

    def _number(self, text: str, start: int) -> tuple[float, bool]:
        number = _IS_NUMBER(text)
        if not number:
            raise self.error(text, start, "is not a weight; write a number such as 0.5 or 50%")
        if text.startswith("-"):
            raise self.error(text, start, "is a negative weight; weights run from 0 to 1")
        return float(number[1]), bool(number[2])

    def _fraction(self, text: str, start: int, form: str) -> float:
        value, is_percent = self._number(text, start)
        if is_percent:
            return self._percent(text, start, certain=True)
        if value > 1 + ROUNDING:
            ways = [form.replace("{}", way) for way in (f"{value / 100:g}", f"{value:g}%")]
            advice = f"write {ways[0]} or {ways[1]}" if value <= 100 else "weights run from 0 to 1"
            raise self.error(text, start, f"is a weight above 1; {advice}")
        return min(value, 1.0)

    def _percent(self, text: str, start: int, certain: bool) -> float:
        value, is_percent = self._number(text, start)
        if value > 100 * (1 + ROUNDING):
            raise self.error(text, start, "is a weight above 100%")
        if 0 < value < 1 and not (certain or is_percent):
            advice = f"write {value:g}% or {100 * value:g}%"
            raise self.error(text, start, f"could be a share or a percentage; {advice}")
        return min(float(f"{value / 100:.15g}"), 1.0)
