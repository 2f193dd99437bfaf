"""A position in a range's text, from which the scanner and the Omaha grammar take tokens."""

import re

from pokerodds.base.errors import Hint, RangeError, quote

_MACRO_OR_CHARACTER = re.compile(r"\$\w{0,2}|\S")  # "$ds" or "A"


class BadItem(Exception):
    """A fault in one item of a range. Whoever catches it adds where that item is."""

    def __init__(self, reason: str, hint: Hint | None = None) -> None:
        super().__init__(reason)
        self.hint = hint


class Cursor:
    """A range's text, and the position up to which it has been read."""

    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0

    def peek(self, token: re.Pattern[str]) -> re.Match[str] | None:
        """The token's match at the cursor, if any. The cursor does not move."""
        return token.match(self.text, self.position)

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        """The token's match at the cursor, if any. The cursor moves past it."""
        if match := token.match(self.text, self.position):
            self.position = match.end()
        return match

    def error(self, culprit: str, start: int, reason: str, hint: Hint | None = None) -> RangeError:
        """An error that names the culprit and, in a longer text, points at it."""
        if len(culprit) == len(self.text):
            return RangeError(f"{quote(culprit)} {reason}", hint)
        left = max(0, start - 30)
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[left : start + 36])
        lead = "..." if left else ""
        tail = "..." if start + 36 < len(self.text) else ""
        pointer = " " * (len(lead) + start - left) + "^" * max(1, min(len(culprit), 36))
        lines = f"    {lead}{excerpt}{tail}\n    {pointer}"
        return RangeError(f"{quote(culprit)} {reason}", hint, excerpt=lines)

    def error_since(self, start: int, reason: str) -> RangeError:
        """An error about the text from `start` up to the cursor."""
        taken = self.text[start : self.position]
        return self.error(taken.strip(), self.position - len(taken.lstrip()), reason)

    def error_here(self, reason: str) -> RangeError:
        """An error about the next character or macro, or the last one if the text has ended."""
        self.position = min(self.position, len(self.text.rstrip()) - 1)
        match = _MACRO_OR_CHARACTER.search(self.text, self.position)
        assert match, "an empty range is refused before this"
        return self.error(match[0], match.start(), reason)
