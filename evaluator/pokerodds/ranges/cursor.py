"""A place in a range's text, from which the scanner and the Omaha grammar take tokens in turn."""

import re

from pokerodds.base.errors import Hint, RangeError, quote


class BadItem(Exception):
    """What is wrong with one item of a range. Whoever catches it adds where that item is."""

    def __init__(self, reason: str, hint: Hint | None = None) -> None:
        super().__init__(reason)
        self.hint = hint


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def sees(self, token: re.Pattern[str]) -> re.Match[str] | None:
        return token.match(self.text, self.at)

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := token.match(self.text, self.at):
            self.at = found.end()
        return found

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
        """About what was taken from `start` on."""
        taken = self.text[start : self.at]
        return self.error(taken.strip(), self.at - len(taken.lstrip()), reason)

    def error_here(self, reason: str) -> RangeError:
        """About the next letter or macro, or at the end of the text, the last letter."""
        self.at = min(self.at, len(self.text.rstrip()) - 1)
        found = re.compile(r"\$\w{0,2}|\S").search(self.text, self.at)
        assert found, "an empty range is refused before this"
        return self.error(found[0], found.start(), reason)
