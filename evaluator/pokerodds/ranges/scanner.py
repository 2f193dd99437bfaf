"""Splits range text into items and their weights, in the notations of the common tools.

What an item such as "ATs+" or "AAKKds" means is left to the caller.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pokerodds.base.errors import RangeError, quote
from pokerodds.base.limits import MAX_NESTING, MAX_RANGE_TEXT, MIN_WEIGHT
from pokerodds.cards.notation import plain_suits

ROUNDING = 0.01  # exporters write weights up to this far above 1
_DASHES = str.maketrans("‐‑‒–—−\ufeff\u200b", "------  ")

# Repeats are possessive, so that no text makes the scanner go back over it.
_NUMBER = r"(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d{1,3})?"
_WORD = r"[^\s,;:@(){}\[\]!\"'-]++"
_ITEM_WEIGHT = r"""(?:\ *+(?P<sign>[:@])\ *+(?P<weight>[^\s,;:@(){}\[\]!"']*(?:\ ++%)?))?"""
_TOKEN = re.compile(
    rf"""[\s,;"']*+(?:
        (?P<open>\[\ *+(?P<opened>{_NUMBER})\ *+%?\ *+\])
      | (?P<close>\[\ *+/\ *+(?P<closed>{_NUMBER})?\ *+%?\ *+\])
      | (?P<group>(?P<factor>{_NUMBER}(?:%\ *+)?)\()
      | (?P<mark>[(){{}}]|\#[Rr]ange\d+\#)
      | (?P<item>(?P<remove>!\ *+)?(?P<hands>{_WORD}(?:\ *+-\ *+{_WORD}|-)?){_ITEM_WEIGHT})
      | (?P<stray>.)
    )""",
    re.VERBOSE | re.DOTALL,
)
_IS_NUMBER = re.compile(rf"(-?{_NUMBER}) *(%?)", re.ASCII).fullmatch
_IS_DIGIT_HAND = re.compile("[2-9][2-9]").fullmatch
_COMMENT = re.compile(r"(?<![#\w])#++(?!\S).*|(?<=\w)(?<![Rr]ange\d)#[ \t].*")
_ANY_TWO = re.compile(r"(?:any[ -]?(?:two|2)(?: cards)?|atc)(?![\w+*-])", re.IGNORECASE)
_DECIMALS = re.compile(r",(\d+%?)(?![^\s,;)}\[\"'])")


def blank_comments(text: str) -> str:
    """`#` and a space start a comment, which lasts to the end of its line."""
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), text) if "#" in text else text


class Unreadable(Exception):
    """Why some text makes no sense. Whoever catches it adds where that is."""


class Item(NamedTuple):
    text: str
    weight: float  # 0 removes its hands
    start: int
    removes: bool = False  # by a `!`
    attached: bool = False  # that `!` follows the item before with no comma between


class Scanner:
    """Reads one range. A weight inside a bracket, a group or a prefix is multiplied by theirs."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_RANGE_TEXT:
            raise RangeError(
                f"the range has {len(text):,} characters; the limit is {MAX_RANGE_TEXT:,}"
            )
        self.text = text if text.isascii() else plain_suits(text).translate(_DASHES)
        # Blanked out, not cut, so that errors still point at the right place.
        self.text = _ANY_TWO.sub(
            lambda words: "any".ljust(len(words[0])), blank_comments(self.text)
        )
        self._open: list[tuple[str, int, float]] = []  # each opener, its place and its weight
        self._prefix: float | None = None
        self._has_commas = "," in self.text

    def items(self) -> Iterator[Item]:
        at, found, previous = 0, False, None
        while token := self.next_token(at):
            at = token.end()
            if token.lastgroup != "item":
                self._punctuation(token, found)
            elif self._is_prefix(token):
                start = token.start("item")
                self._prefix = self._percent(token["hands"], start, certain=self._in_braces())
                at = token.start("weight")
                if not token["weight"] and self.text[at : at + 1] != "!":
                    raise self.error(token["item"], start, "needs a hand or a weight after it")
            else:
                if previous and token["hands"][0].isdigit():
                    self._check_not_a_weight(previous, token)
                removes = bool(token["remove"])
                attached = removes and previous is not None and self._attached(previous, token)
                found, previous = True, token
                yield Item(
                    token["hands"], self._weight(token), token.start("hands"), removes, attached
                )
        if self._open:
            opener, start, _ = self._open[-1]
            closer = {"[": f"[/{opener[1:]}", "{": "}"}.get(opener[0], ")")
            raise self.error(opener, start, f"is never closed; add {closer}")
        if not found:
            raise RangeError("the range is empty; write hands such as QQ+,AKs, or random")

    def next_token(self, at: int) -> re.Match[str] | None:
        return _TOKEN.match(self.text, at)

    def item_token(self, start: int, hands: int, end: int) -> re.Match[str] | None:
        """For a notation that finds the end of an item by itself. A `!` can precede its hands."""
        removal = rf"(?P<remove>.{{{hands - start}}})" if hands > start else "(?P<remove>(?!))?"
        item = rf"(?P<item>{removal}(?P<hands>.{{{end - hands}}}){_ITEM_WEIGHT})"
        return re.compile(item, re.VERBOSE | re.DOTALL).match(self.text, start)

    def bare_weight(self, text: str, start: int) -> float:
        """A number that stands alone, as in a list of weights."""
        return self._above_limit(self._fraction(text, start, "{}"), text, start)

    def error(self, culprit: str, start: int, reason: str) -> RangeError:
        """An error that names the culprit and, in a longer text, points at it."""
        if len(culprit) == len(self.text):
            return RangeError(f"{quote(culprit)} {reason}")
        left = max(0, start - 30)
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[left : start + 36])
        lead = "..." if left else ""
        tail = "..." if start + 36 < len(self.text) else ""
        pointer = " " * (len(lead) + start - left) + "^" * max(1, min(len(culprit), 36))
        return RangeError(f"{quote(culprit)} {reason}\n    {lead}{excerpt}{tail}\n    {pointer}")

    def _attached(self, previous: re.Match[str], token: re.Match[str]) -> bool:
        """Where commas part the items, a space does not."""
        gap = self.text[previous.end() : token.start("item")]
        return not gap or (not gap.strip(" ") and self._has_commas)

    def _punctuation(self, token: re.Match[str], after_items: bool) -> None:
        kind = token.lastgroup or ""
        text, start = token[kind], token.start(kind)
        if kind == "open":
            self._push(text, start, self._percent(token["opened"], start, certain=True))
        elif kind == "group":
            self._push(text, start, self._fraction(token["factor"].strip(), start, "{}(...)"))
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
        elif kind == "stray":
            raise self.error(text, start, "does not belong here")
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

    def _in_braces(self) -> bool:
        return any(opener == "{" for opener, _, _ in self._open)

    def _is_prefix(self, token: re.Match[str]) -> bool:
        """Tells Equilab's "75:AQs" (a percentage, then hands) from "75:0.5" (the reverse)."""
        if token["sign"] != ":" or token["remove"] or not _IS_NUMBER(token["hands"]):
            return False
        if not _IS_NUMBER(token["weight"]):
            return True
        in_equilab = self._in_braces() or self._prefix is not None
        in_equilab |= len(token["hands"]) <= 3 and not _IS_DIGIT_HAND(token["hands"])
        return in_equilab and bool(_IS_DIGIT_HAND(token["weight"]))

    def _weight(self, token: re.Match[str]) -> float:
        hands, text, start = token["hands"], token["weight"], token.start("item")
        if (hands if text is None else text).isdigit():
            self._check_decimal_comma(token)
        if token["remove"]:
            if text is not None:
                raise self.error(token["item"], start, "removes hands, so it takes no weight")
            return 0.0
        weight = 1.0 if self._prefix is None else self._prefix
        for _, _, factor in self._open:
            weight *= factor
        if token["sign"] == "@":
            weight *= self._percent(text, token.start("weight"), certain=False)
        elif text is not None:
            weight *= self._fraction(text, token.start("weight"), hands + ":{}")
        return self._above_limit(weight, token["item"], start)

    def _above_limit(self, weight: float, text: str, start: int) -> float:
        if 0 < weight < MIN_WEIGHT:
            raise self.error(text, start, f"weighs less than the limit, {MIN_WEIGHT:g}")
        return weight

    def _check_not_a_weight(self, previous: re.Match[str], token: re.Match[str]) -> None:
        """In "AKs 50%" or "AKs 75", the number reads as hands too, but was hardly meant to."""
        gap, text = self.text[previous.end() : token.start("item")], token["item"]
        if gap.strip(" \t") or previous["sign"] or not _IS_NUMBER(text):
            return
        plain_hand = text.isdigit() and (previous["hands"].isdigit() or text == text[0] * 2)
        if not plain_hand or ("\t" in gap and not previous["hands"].isdigit()):
            weight = text if "." in text or text in "01" else text.rstrip("%") + "%"
            advice = f"write {previous['hands']}:{weight}, or put a comma before it"
            raise self.error(text, token.start("item"), f"could be a weight; {advice}")

    def _check_decimal_comma(self, token: re.Match[str]) -> None:
        after = _DECIMALS.match(self.text, token.end())
        if not after:
            return
        percent = after[1].endswith("%")
        if percent or (token["sign"] and (token["weight"] == "0" or not _IS_DIGIT_HAND(after[1]))):
            raise self.error(
                token["item"] + after[0],
                token.start("item"),
                f"seems to have a decimal comma; write {token['item']}.{after[1]}, "
                "or put a space after the comma",
            )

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
