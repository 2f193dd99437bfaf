"""A site's table of line patterns, each with the ledger's event that it stands for."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeAlias

from .hand import UnreadableHand
from .ledger import Account, Ledger
from .words import AMOUNT, read_amount, read_cards

Event: TypeAlias = Callable[..., object]  # takes the ledger, any player, and the other parts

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
        named = {text: event for text, event in table.items() if "<name>" in text}
        plain = {text: event for text, event in table.items() if "<name>" not in text}
        self._parse_named, self._parse_plain = _line_parser(named), _line_parser(plain)

    def apply_lines(self, ledger: Ledger, lines: Iterable[str]) -> None:
        """Records each line's event in the ledger. A line that fits no pattern is passed over."""
        by_initial: dict[str, list[Account]] = {}
        for name in sorted(ledger.accounts, key=len, reverse=True):  # so that Al is not Al Bo
            by_initial.setdefault(name[:1], []).append(ledger.accounts[name])
        nameless = by_initial.get("", ())

        def apply_player_line(before: str, rest: str) -> bool:
            """Records the event if `rest` starts with a player's name, and says whether it did."""
            for seat in by_initial.get(rest[:1], nameless):
                after = rest.removeprefix(seat.name)
                has_name = after != rest or not seat.name
                if has_name and (parsed := self._parse_named(before, after)):
                    event, arguments = parsed
                    event(ledger, seat, *arguments)
                    return True
            return False

        for line in lines:
            if apply_player_line("", line):
                continue
            prefix = self._match_prefix(line)
            if prefix and apply_player_line(prefix[0], line[prefix.end() :]):
                continue
            if parsed := self._parse_plain(line):
                event, arguments = parsed
                event(ledger, *arguments)


def _line_parser(table: Mapping[str, Event]) -> Callable[..., tuple[Event, list[Any]] | None]:
    """A function that gives a line's event and its arguments, cached because lines recur.

    It takes the whole line, or the text on each side of a player's name.
    """
    patterns, events_by_group, group = [], {}, 1
    for text, event in table.items():
        readers = [_PLACEHOLDERS[part][1] for part in _PLACEHOLDER.findall(text)]
        pattern = _PLACEHOLDER.sub(
            lambda part: _PLACEHOLDERS[part[0]][0], text.replace("<name>", _NAME)
        )
        patterns.append(f"({pattern})")
        events_by_group[group] = event, readers
        group += 1 + len(readers)
    compiled = cache(lambda: re.compile("|".join(patterns)))  # most sites are never met

    @lru_cache(maxsize=1 << 12)
    def parse_line(*sides: str) -> tuple[Event, list[Any]] | None:
        match = compiled().match(_NAME.join(sides))
        if not match or not match.lastindex:
            return None
        event, readers = events_by_group[match.lastindex]
        texts = match.groups()[match.lastindex :]
        return event, [text and read(text) for read, text in zip(readers, texts, strict=False)]

    return parse_line
