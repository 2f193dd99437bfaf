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
# Tokens that group items: "[50]" and "[/50]", "0.5(", Equilab's "75:", a bracket, or "#Range0#".
_GROUPING = re.compile(
    rf"""(?P<open>\[\ *+(?P<opened>{_NUMBER})\ *+%?\ *+\])
      | (?P<close>\[\ *+/\ *+(?P<closed>{_NUMBER})?\ *+%?\ *+\])
      | (?P<group>(?P<factor>{_NUMBER}(?:%\ *+)?)\()
      | (?P<prefix>(?P<share>{_NUMBER}%?)\ *+:\ *+(?=(?P<after>{_WEIGHT})))
      | (?P<bracket>[(){{}}]|\#[Rr]ange\d+\#)""",
    re.VERBOSE,
)
_REMOVAL = re.compile(r"! *+")
_HANDS = re.compile(rf"{_WORD}(?: *+- *+{_WORD}|-)?")  # "AKs", "A5s-A2s" or "99-"
_SUFFIX = re.compile(rf" *+(?P<sign>[:@]) *+(?P<weight>{_WEIGHT})")  # ":0.5" or "@50"
_IS_NUMBER = re.compile(rf"(-?{_NUMBER}) *(%?)", re.ASCII).fullmatch
_IS_DIGIT_HAND = re.compile("[2-9][2-9]").fullmatch  # "75", which is a number too
# "# a note", but not the marks of PioSOLVER's "#Range0#".
_COMMENT = re.compile(r"(?<![#\w])#++(?!\S).*|(?<=\w)(?<![Rr]ange\d)#[ \t].*")
# "any two", "any 2 cards" or "ATC".
_ANY_TWO = re.compile(r"(?:any[ -]?(?:two|2)(?: cards)?|atc)(?![\w+*-])", re.IGNORECASE)
# The words round the percentage in "top 15% of all hands".
_PERCENT_WORDS = re.compile(
    r"\btop *+(?=[\d.]++ *+[%-])|(?<=%) ++of ++(?:all ++)?hands", re.IGNORECASE
)
_COLOUR_GROUPS = re.compile(r"°[^}\n]*+")  # which Equilab writes after the whole range
# The ",5" of "AA:0,5".
_COMMA_DECIMALS = re.compile(r",(\d+%?)(?![^\s,;)}\[\"'])")


def blank_comments(text: str) -> str:
    """The text with spaces in place of its comments, which run from "# " to the line's end."""
    return _COMMENT.sub(_spaces, text) if "#" in text else text


def find_comments(text: str) -> list[str]:
    return [comment.strip() for comment in _COMMENT.findall(text)]


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


class Item(NamedTuple):
    """One item of a range, such as "ATs+:0.5", with the text of its hands not yet read."""

    text: str
    weight: float  # 0 removes its hands
    start: int
    removes: bool = False  # by a `!`
    attached: bool = False  # that `!` follows the item before with no comma between
    group_weight: float = 1.0  # the weight of the brackets round a removal


class Scanner(Cursor):
    """Reads one range. Brackets, groups and prefixes multiply the weights inside them."""

    length_advice = ""  # what the error for too long a text adds, about how to give a longer range
    reads_leading_not = False  # whether `take_hands` takes a `!` that starts the range

    def __init__(self, text: str) -> None:
        if len(text) > MAX_RANGE_TEXT:
            limit = f"the limit is {MAX_RANGE_TEXT:,}{self.length_advice}"
            raise RangeError(f"the range has {len(text):,} characters; {limit}")
        text = text if text.isascii() else plain_suits(text).translate(_DASHES)
        # Blanked out, not cut, so that errors still point at the right place.
        text = _ANY_TWO.sub(lambda words: "any".ljust(len(words[0])), blank_comments(text))
        super().__init__(_PERCENT_WORDS.sub(_spaces, _COLOUR_GROUPS.sub(_spaces, text)))
        self._open_groups: list[
            tuple[str, int, float]
        ] = []  # each opener, its start and its weight
        self._prefix: float | None = None
        self._has_commas = "," in self.text

    def items(self) -> Iterator[Item]:
        """The items in order. Raises if the range is empty, or a bracket is left open."""
        previous, end = None, 0  # the last item, and where it ends
        while self.take(_GAP):
            start, grouping = self.position, self.peek(_GROUPING)
            if grouping and self.is_grouping(grouping):
                self._take_grouping(grouping, after_items=previous is not None)
                continue
            previous = self._take_item(previous, gap=self.text[end:start])
            end = self.position
            yield previous
        if self._open_groups:
            opener, start, _ = self._open_groups[-1]
            closer = {"[": f"[/{opener[1:]}", "{": "}"}.get(opener[0], ")")
            raise self.error(opener, start, f"is never closed; add {closer}")
        if previous is None:
            raise RangeError("the range is empty; write hands such as QQ+,AKs, or random")

    def is_grouping(self, grouping: re.Match[str]) -> bool:
        """Whether a match of `_GROUPING` really groups items, and is not the start of an item.

        Equilab's "75:AQs" is a percentage and then hands, but "75:0.5" is a hand and then a weight.
        """
        if not grouping["prefix"] or not _IS_NUMBER(grouping["after"]):
            return True
        in_equilab = self.in_braces() or self._prefix is not None
        in_equilab |= len(grouping["share"]) <= 3 and not _IS_DIGIT_HAND(grouping["share"])
        return in_equilab and bool(_IS_DIGIT_HAND(grouping["after"]))

    def take_hands(self, removal: re.Match[str] | None) -> None:
        """Moves past the hands of an item. `removal` is the `!` before them."""
        if not self.take(_HANDS):
            self.position = removal.start() if removal else self.position
            raise self.error_here("does not belong here")

    def in_braces(self) -> bool:
        return any(opener == "{" for opener, _, _ in self._open_groups)

    def bare_weight(self, text: str, start: int) -> float:
        """The weight of a number that stands alone, as in a list of weights."""
        return self._checked_weight(self._fraction(text, start, "{}"), text, start)

    def _take_item(self, previous: Item | None, gap: str) -> Item:
        """Takes one item with its weight. `gap` is the text between it and the previous item."""
        start = self.position
        removal = self.take(_REMOVAL) if previous or not self.reads_leading_not else None
        first = self.position
        self.take_hands(removal)
        hands, suffix = self.text[first : self.position], self.take(_SUFFIX)
        if previous and hands[0].isdigit():
            self._check_not_a_weight(previous, gap, start)
        if (suffix["weight"] if suffix else hands).isdigit():
            self._check_decimal_comma(suffix, start)
        if not removal:
            return Item(hands, self._weight(hands, suffix, start), first)
        if suffix:
            raise self.error_since(start, "removes hands, so it takes no weight")
        # In a range whose items are separated by commas, a space separates nothing.
        touches = not gap or (not gap.strip(" ") and self._has_commas)
        attached, group_weight = touches and previous is not None, self._weight(hands, None, start)
        return Item(hands, 0.0, first, removes=True, attached=attached, group_weight=group_weight)

    def _take_grouping(self, token: re.Match[str], after_items: bool) -> None:
        """Takes a bracket or a prefix, and opens or closes the group that it stands for."""
        kind, text, (start, self.position) = token.lastgroup, token[0], token.span()
        if kind == "open":
            self._push(text, start, self._percent(token["opened"], start, certain=True))
        elif kind == "group":
            self._push(text, start, self._fraction(token["factor"].strip(), start, "{}(...)"))
        elif kind == "prefix":
            self._prefix = self._percent(token["share"], start, certain=self.in_braces())
            if not token["after"] and not self.peek(_REMOVAL):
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
        if len(self._open_groups) == MAX_NESTING:
            raise self.error(opener, start, f"is nested too deeply; the limit is {MAX_NESTING}")
        self._open_groups.append((opener, start, weight))

    def _pop(self, ending: str, closer: str, start: int) -> float:
        """Closes the innermost group, whose opener must have this ending, and gives its weight."""
        if not self._open_groups or not self._open_groups[-1][0].endswith(ending):
            raise self.error(closer, start, "closes nothing that is open")
        return self._open_groups.pop()[2]

    def _weight(self, hands: str, suffix: re.Match[str] | None, start: int) -> float:
        """An item's weight: the product of its prefix, its open groups and its suffix."""
        weight = 1.0 if self._prefix is None else self._prefix
        for _, _, factor in self._open_groups:
            weight *= factor
        if suffix and suffix["sign"] == "@":
            weight *= self._percent(suffix["weight"], suffix.start("weight"), certain=False)
        elif suffix:
            weight *= self._fraction(suffix["weight"], suffix.start("weight"), hands + ":{}")
        return self._checked_weight(weight, self.text[start : self.position], start)

    def _checked_weight(self, weight: float, text: str, start: int) -> float:
        """The weight, once it is checked to be either 0 or at least MIN_WEIGHT."""
        if 0 < weight < MIN_WEIGHT:
            raise self.error(text, start, f"weighs less than the limit, {MIN_WEIGHT:g}")
        return weight

    def _check_not_a_weight(self, previous: Item, gap: str, start: int) -> None:
        """Refuses the number in "AKs 50%" or "AKs 75", which is hands but looks like a weight."""
        text = self.text[start : self.position]
        has_weight = previous.start + len(previous.text) + len(gap) < start
        if gap.strip(" \t") or has_weight or not _IS_NUMBER(text):
            return
        plain_hand = text.isdigit() and (previous.text.isdigit() or text == text[0] * 2)
        if not plain_hand or ("\t" in gap and not previous.text.isdigit()):
            weight = text if "." in text or text in "01" else text.rstrip("%") + "%"
            advice = f"write {previous.text}:{weight}, or put a comma before it"
            raise self.error(text, start, f"could be a weight; {advice}")

    def _check_decimal_comma(self, suffix: re.Match[str] | None, start: int) -> None:
        """Refuses "AA:0,5" and "12,5%", where the comma was hardly meant to separate items."""
        item, after = self.text[start : self.position], self.peek(_COMMA_DECIMALS)
        if not after:
            return
        percent = after[1].endswith("%")
        if percent or (suffix and (suffix["weight"] == "0" or not _IS_DIGIT_HAND(after[1]))):
            advice = f"write {item}.{after[1]}, or put a space after the comma"
            raise self.error(item + after[0], start, f"seems to have a decimal comma; {advice}")

    def _number(self, text: str, start: int) -> tuple[float, bool]:
        """A weight's number, and whether it has a percent sign."""
        number = _IS_NUMBER(text)
        if not number:
            raise self.error(text, start, "is not a weight; write a number such as 0.5 or 50%")
        if text.startswith("-"):
            raise self.error(text, start, "is a negative weight; weights run from 0 to 1")
        return float(number[1]), bool(number[2])

    def _fraction(self, text: str, start: int, template: str) -> float:
        """The weight of "0.5" or "50%". `template` is how an error shows a corrected item."""
        value, is_percent = self._number(text, start)
        if is_percent:
            return self._percent(text, start, certain=True)
        if value > 1 + ROUNDING:
            examples = [
                template.replace("{}", number) for number in (f"{value / 100:g}", f"{value:g}%")
            ]
            advice = (
                f"write {examples[0]} or {examples[1]}"
                if value <= 100
                else "weights run from 0 to 1"
            )
            raise self.error(text, start, f"is a weight above 1; {advice}")
        return min(value, 1.0)

    def _percent(self, text: str, start: int, certain: bool) -> float:
        """The weight of a percentage, with or without its sign.

        Unless it is `certain` to be a percentage, a bare number under 1 is refused as ambiguous.
        """
        value, is_percent = self._number(text, start)
        if value > 100 * (1 + ROUNDING):
            raise self.error(text, start, "is a weight above 100%")
        if 0 < value < 1 and not (certain or is_percent):
            advice = f"write {value:g}% or {100 * value:g}%"
            raise self.error(text, start, f"could be a share or a percentage; {advice}")
        return min(float(f"{value / 100:.15g}"), 1.0)
