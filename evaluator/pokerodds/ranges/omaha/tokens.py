"""The tokens of an Omaha pattern, read at the scanner's cursor, with macros expanded."""

import re
from functools import cache

from pokerodds.base.errors import RangeError, warn
from pokerodds.base.limits import MAX_NESTING
from pokerodds.ranges.cursor import Cursor

MACROS = {
    **{"s": ":xx", "o": ":xy", "ds": ":xxyy", "ss": ":xxyz", "rb": ":wxyz", "mt": ":xxxx"},
    **{"np": "!RR", "op": ":RRON", "tp": ":RROO", "nt": "!RRR"},
    **{"0g": "AKQJ-", "1g": "(AKQT-,AKJT-,AQJT-)", "2g": "(AKQ9-,AKT9-,AJT9-)"},
    **{"b": "[A-J]", "m": "[T-7]", "z": "[6-2]", "n": "[K-9]", "f": "[K-J]", "r": "[A-T]"},
    **{"l": "[A,8-2]", "w": "[A,5-2]"},
}
_MACRO = rf"\$({'|'.join(sorted(MACROS, key=len, reverse=True))})?"
# Another program's preset range, such as "$3b2" or "$FI12", whose name only starts like a macro's.
_PRESET = re.compile(r"\$(?:\d[a-z]\d|[a-z]{1,2}[befgilmnopruv]\d)\w*+", re.IGNORECASE)
# A word such as "$big", which reads as the macro $b and then rank variables that are used once.
_MISTYPED_MACRO = re.compile(
    r"\$[a-z](?:[2-9tjqka]*+([befgilmnopruv]))(?!\w*\1)\w*+", re.IGNORECASE
)


class Tokens:
    """A reader of tokens, each asked for by a regular expression in which `~` allows spaces.

    Spaces mean nothing inside brackets, and after `ppt:`. Elsewhere they end the item.
    """

    def __init__(self, cursor: Cursor, ppt: bool, size: int) -> None:
        self.cursor, self.depth = cursor, 0
        self._macros = MACROS | {"rb": MACROS["rb"][: size + 1], "mt": ":" + "x" * size}
        self._outer_gap = " *+" if ppt else ""
        self._macro_offset = 0  # characters taken from the text of the macro at the cursor

    def peek(self, token: str) -> re.Match[str] | None:
        """The token's match at the cursor, or in the text of the macro that stands there."""
        pattern = self._compiled(token)
        if macro := self.macro():
            return pattern.match(self._macros[macro], self._macro_offset)
        return self.cursor.peek(pattern)

    def take(self, token: str) -> re.Match[str] | None:
        """The match that `peek` gives, after moving past it."""
        match, macro = self.peek(token), self.macro()
        if match and not macro:
            self.cursor.position = match.end()
        elif match and match.end() < len(match.string):
            self._macro_offset = match.end()
        elif match:
            self._pass_macro()
        return match

    def macro(self) -> str | None:
        """The name of the macro at the cursor, if there is one."""
        match = self.cursor.peek(self._compiled(_MACRO))
        if not match:
            return None
        start = match.end() - len(match[1] or "") - 1
        preset = _PRESET.match(self.cursor.text, start)
        if not match[1] or (preset and len(match[1]) == 1):
            name = re.compile(r"\$\w{0,20}").match(self.cursor.text, start)
            reason = f"is not a macro; choose from ${', $'.join(MACROS)}"
            if preset:
                reason += ". Other programs' preset ranges are not here"
            raise self.cursor.error(name[0] if name else "$", start, reason)
        return match[1].lower()

    def open(self, bracket: str) -> bool:
        """Takes this opening bracket if it comes next, and returns whether it did."""
        if self.depth == MAX_NESTING and self.peek(bracket):
            raise self.cursor.error_here(f"is nested too deeply; the limit is {MAX_NESTING}")
        opened = bool(self.take(bracket))
        self.depth += opened
        return opened

    def close(self, bracket: str, start: int) -> None:
        """Takes the closing bracket of the one that opened at `start`, or raises."""
        if self.peek(r"\Z"):
            self.cursor.position = start
            raise self.cursor.error_here(f"is never closed; add {bracket}")
        if not self.take(re.escape(bracket)):
            raise self.cursor.error_here("does not belong here")
        self.depth -= 1

    def error_since(self, start: int, reason: str) -> RangeError:
        if self._macro_offset:
            self._pass_macro()
        return self.cursor.error_since(start, reason)

    def _pass_macro(self) -> None:
        """Moves the cursor past the macro, whose text has been used up."""
        match = self.cursor.take(self._compiled(_MACRO))
        self._macro_offset = 0
        if not match or len(match[1]) != 1:
            return
        if word := _MISTYPED_MACRO.match(self.cursor.text, match.end() - 2):
            warn(f"{word[0]} is no macro, so it is read as ${match[1]} and then {word[0][2:]}")

    def _compiled(self, token: str) -> re.Pattern[str]:
        return _with_gaps(token, r"(?u:\s*+)" if self.depth else self._outer_gap)


@cache
def _with_gaps(token: str, gap: str) -> re.Pattern[str]:
    return re.compile(f"~(?:{token})".replace("~", gap), re.IGNORECASE | re.ASCII)
