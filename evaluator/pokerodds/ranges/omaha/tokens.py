"""The tokens of a pattern, taken from the scanner's own cursor. A macro gives those of its text."""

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
# A longer name only starts like a macro's, if it goes on with what would be a rank variable.
_PRESET = re.compile(r"\$(?:\d[a-z]\d|[a-z]{1,2}[befgilmnopruv]\d)\w*+", re.IGNORECASE)
_DOUBTFUL = re.compile(r"\$[a-z](?:[2-9tjqka]*+([befgilmnopruv]))(?!\w*\1)\w*+", re.IGNORECASE)


class Tokens:
    """A token is asked for by a regular expression, in which `~` is where spaces may stand.

    They mean nothing inside brackets, and after `ppt:`. Elsewhere they end the item.
    """

    def __init__(self, cursor: Cursor, ppt: bool, size: int) -> None:
        self.cursor, self.depth = cursor, 0
        self._macros = MACROS | {"rb": MACROS["rb"][: size + 1], "mt": ":" + "x" * size}
        self._outer_gap = " *+" if ppt else ""
        self._used = 0  # letters of the macro at the cursor, which passes it when all are used

    def sees(self, token: str) -> re.Match[str] | None:
        pattern = self._compiled(token)
        if macro := self.macro():
            return pattern.match(self._macros[macro], self._used)
        return self.cursor.sees(pattern)

    def take(self, token: str) -> re.Match[str] | None:
        found, macro = self.sees(token), self.macro()
        if found and not macro:
            self.cursor.at = found.end()
        elif found and found.end() < len(found.string):
            self._used = found.end()
        elif found:
            self._pass_macro()
        return found

    def macro(self) -> str | None:
        """The name of the one at the cursor."""
        found = self.cursor.sees(self._compiled(_MACRO))
        if not found:
            return None
        start = found.end() - len(found[1] or "") - 1
        preset = _PRESET.match(self.cursor.text, start)
        if not found[1] or (preset and len(found[1]) == 1):
            name = re.compile(r"\$\w{0,20}").match(self.cursor.text, start)
            reason = f"is not a macro; choose from ${', $'.join(MACROS)}"
            reason += ". Other programs' preset ranges are not here" * bool(preset)
            raise self.cursor.error(name[0] if name else "$", start, reason)
        return found[1].lower()

    def open(self, bracket: str) -> bool:
        if self.depth == MAX_NESTING and self.sees(bracket):
            raise self.cursor.error_here(f"is nested too deeply; the limit is {MAX_NESTING}")
        opened = bool(self.take(bracket))
        self.depth += opened
        return opened

    def close(self, bracket: str, start: int) -> None:
        """`start` is where it opened."""
        if self.sees(r"\Z"):
            self.cursor.at = start
            raise self.cursor.error_here(f"is never closed; add {bracket}")
        if not self.take(re.escape(bracket)):
            raise self.cursor.error_here("does not belong here")
        self.depth -= 1

    def error_since(self, start: int, reason: str) -> RangeError:
        if self._used:
            self._pass_macro()
        return self.cursor.error_since(start, reason)

    def _pass_macro(self) -> None:
        found, self._used = self.cursor.take(self._compiled(_MACRO)), 0
        if (
            found
            and len(found[1]) == 1
            and (word := _DOUBTFUL.match(self.cursor.text, found.end() - 2))
        ):
            warn(f"{word[0]} is no macro, so it is read as ${found[1]} and then {word[0][2:]}")

    def _compiled(self, token: str) -> re.Pattern[str]:
        return _with_gaps(token, r"(?u:\s*+)" if self.depth else self._outer_gap)


@cache
def _with_gaps(token: str, gap: str) -> re.Pattern[str]:
    return re.compile(f"~(?:{token})".replace("~", gap), re.IGNORECASE | re.ASCII)
