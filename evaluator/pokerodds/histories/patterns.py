"""A site's table of line patterns, each with the ledger's event that it stands for."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeAlias

from .hand import UnreadableHand
from .ledger import Ledger
from .words import AMOUNT, read_amount, read_cards

Event: TypeAlias = Callable[..., object]  # takes the ledger, any player, and the other parts
ParsedLine: TypeAlias = tuple[Event, list[Any]]  # with those other parts

_NAME = "\0"  # stands for a name in a line. It is taken out of all text that is read
# The placeholders of a pattern, each with its regular expression and the reader of its text.
# "<amount>" matches "$1.50", "<cards>" matches "[Ah Kh 2d] [7c]", and "<bare cards>" "A♥, K♥".
_PLACEHOLDERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "<amount>": (AMOUNT, read_amount),
    "<cards>": (r"(\[[^\[\]]*\](?> ?\[[\w ]{2,14}\])*+)", read_cards),
    "<bare cards>": (r"([^.]*)", read_cards),
}
_PLACEHOLDER = re.compile("|".join(_PLACEHOLDERS))


def ignore(ledger: Ledger, *_: object) -> None:
    """The event that does nothing, for a line that a later pattern would mistake."""


def refuse(reason: str) -> Event:
    """An event that skips the whole hand, for this reason."""

    def event(*_: object) -> None:
        raise UnreadableHand(reason)

    return event


class Patterns:
    """A site's regular expressions for the start of a line, of which the first that fits decides.

    A player's name can hold anything, so it is found by the seat list and never by a pattern. It
    starts the line, or follows what `before_name` matches. With the name masked, the same few lines
    come in hand after hand, and each is parsed once.
    """

    def __init__(self, table: Mapping[str, Event], before_name: str = "(?!)") -> None:
        self._match_prefix = re.compile(before_name).match
        named = {text.replace("<name>", _NAME): table[text] for text in table if "<name>" in text}
        plain = {text: table[text] for text in table if "<name>" not in text}
        self._parse_named, self._parse_plain = _line_parser(named), _line_parser(plain)

    def apply_lines(self, ledger: Ledger, lines: Iterable[str]) -> None:
        """Records each line's event in the ledger. A line that fits no pattern is passed over."""
        parse_named, accounts = self._parse_named, ledger.accounts
        names = sorted(accounts, key=len, reverse=True)  # so that Al Bo is not taken for Al
        for line in lines:
            for name in names:
                if name in line and (
                    parsed := parse_named(line.replace(name, _NAME, 1))
                    or self._parse_after_prefix(line, name)
                ):
                    event, arguments = parsed
                    event(ledger, accounts[name], *arguments)
                    break
            else:
                if parsed := self._parse_plain(line):
                    event, arguments = parsed
                    event(ledger, *arguments)

    def _parse_after_prefix(self, line: str, name: str) -> ParsedLine | None:
        """Parses a line whose first words have the name too, as "Seat 1: 1 mucked" has."""
        prefix = self._match_prefix(line)
        if not prefix or not line.startswith(name, prefix.end()):
            return None
        return self._parse_named(prefix[0] + _NAME + line[prefix.end() + len(name) :])


def _line_parser(table: Mapping[str, Event]) -> Callable[[str], ParsedLine | None]:
    """A function that gives a text's event and its arguments, cached because texts recur."""
    patterns, events_by_group, group = [], {}, 1
    for text, event in table.items():
        readers = [_PLACEHOLDERS[part][1] for part in _PLACEHOLDER.findall(text)]
        pattern = _PLACEHOLDER.sub(lambda part: _PLACEHOLDERS[part[0]][0], text)
        # The group that tells the patterns apart comes last, so that a misfit fails at once.
        patterns.append(f"(?:{pattern})()")
        events_by_group[group + len(readers)] = event, list(enumerate(readers, group))
        group += len(readers) + 1
    compiled = cache(lambda: re.compile("|".join(patterns)))  # most sites are never met

    @lru_cache(maxsize=1 << 13)
    def parse_line(line: str) -> ParsedLine | None:
        match = compiled().match(line)
        if not match or not match.lastindex:
            return None
        event, readers = events_by_group[match.lastindex]
        return event, [match[group] and read(match[group]) for group, read in readers]

    return parse_line
