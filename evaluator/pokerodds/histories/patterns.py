"""A site's table of line patterns, each with the ledger's event that it stands for."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeAlias

from .hand import UnreadableHand
from .ledger import Account, Ledger
from .words import AMOUNT, read_amount, read_cards

Event: TypeAlias = Callable[..., object]  # takes the ledger, any player, and the other parts
SeatsByInitial: TypeAlias = dict[str, list[tuple[str, Account]]]

_NAME = "\0"  # stands for a name in a line. It is taken out of all text that is read
# The placeholders of a pattern, each with its regular expression and the reader of its text.
# "<amount>" matches "$1.50", "<cards>" matches "[Ah Kh 2d] [7c]", and "<bare cards>" "A♥, K♥".
_PLACEHOLDERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "<amount>": (AMOUNT, read_amount),
    "<cards>": (r"(\[[^\[\]]*\](?: ?\[[\w ]{2,14}\])*+)", read_cards),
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
    starts the line, or follows what `before_name` matches.
    """

    def __init__(self, table: Mapping[str, Event], before_name: str = "(?!)") -> None:
        self._match_prefix = re.compile(before_name).match
        first, later, plain = (dict[str, Event]() for _ in range(3))
        for text, event in table.items():
            if text.startswith("<name>"):
                first[text.removeprefix("<name>")] = event
            else:
                (later if "<name>" in text else plain)[text.replace("<name>", _NAME)] = event
        self._parse_after_name, self._parse_named, self._parse_plain = map(
            _line_parser, (first, later, plain)
        )

    def apply_lines(self, ledger: Ledger, lines: Iterable[str]) -> None:
        """Records each line's event in the ledger. A line that fits no pattern is passed over."""
        by_initial = _seats_by_initial(ledger)
        nameless = by_initial.get("", [])
        for line in lines:
            for name, seat in by_initial.get(line[0], nameless):
                if line.startswith(name) and (parsed := self._parse_after_name(line[len(name) :])):
                    event, arguments = parsed
                    event(ledger, seat, *arguments)
                    break
            else:
                self._apply_other_line(ledger, line, by_initial)

    def _apply_other_line(self, ledger: Ledger, line: str, by_initial: SeatsByInitial) -> None:
        """Records a line that has a name further on, or has none."""
        if prefix := self._match_prefix(line):
            rest = line[prefix.end() :]
            for name, seat in by_initial.get(rest[:1], by_initial.get("", [])):
                if rest.startswith(name) and (
                    parsed := self._parse_named(prefix[0] + _NAME + rest[len(name) :])
                ):
                    event, arguments = parsed
                    event(ledger, seat, *arguments)
                    return
        if parsed := self._parse_plain(line):
            event, arguments = parsed
            event(ledger, *arguments)


def _seats_by_initial(ledger: Ledger) -> SeatsByInitial:
    """Each name and its seat, by the first letter. The longest come first, so Al is not Al Bo."""
    by_initial: SeatsByInitial = {}
    for name in sorted(ledger.accounts, key=len, reverse=True):
        by_initial.setdefault(name[:1], []).append((name, ledger.accounts[name]))
    return by_initial


def _line_parser(table: Mapping[str, Event]) -> Callable[[str], tuple[Event, list[Any]] | None]:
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

    @lru_cache(maxsize=1 << 12)
    def parse_line(line: str) -> tuple[Event, list[Any]] | None:
        match = compiled().match(line)
        if not match or not match.lastindex:
            return None
        event, readers = events_by_group[match.lastindex]
        return event, [match[group] and read(match[group]) for group, read in readers]

    return parse_line
