"""A site that writes a hand as text: a heading, a list of seats, and a line for each event."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pokerodds.base.errors import quote

from ..hand import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS, Unreadable
from ..ledger import UNKNOWN_STACK, ZERO, Heading, Ledger
from ..patterns import Patterns
from ..words import AMOUNT, read_amount, read_currency, read_game, read_time

_IS_SEAT = re.compile(r"[Ss]eat[ +]\d+(?: \[ME\])?:").match
_STAKES = re.compile(rf"(?<![\d/])(?:{AMOUNT} ?/ ?)?{AMOUNT} ?/ ?{AMOUNT}(?![\d/])").search
_FIXED_LIMIT = re.compile(r"(?<!no )(?<!pot )limit|\bFL\b|stud|razz", re.IGNORECASE).search
_PLAY_MONEY = re.compile(r"\((?:play money|practice play)\)", re.IGNORECASE).search


class Site(NamedTuple):
    name: str
    # Matches from a hand's first line on. Its group `about` has the game and the stakes, and
    # `site` names another site that writes the same.
    heading: re.Pattern[str]
    # Searches the lines before the seats.
    is_tournament: Callable[[str], object]
    seat: re.Pattern[str]  # with a `name`, an amount, and perhaps the `hero`
    lines: Patterns
    end: str = ""  # text that a whole hand has
    quotes_bets: bool = False  # whether limit stakes are the two bets, and not the blinds
    wins_hold_uncalled: bool = False
    ends_in_wins: bool = False  # a line for each share of each pot, and nothing to mark the last
    mend: Callable[[str], str] = str  # is done to a hand's text first

    def read(self, text: str) -> Ledger:
        lines = list(filter(None, map(str.strip, self.mend(text).split("\n"))))
        first = next((at for at, line in enumerate(lines) if _IS_SEAT(line)), len(lines))
        ledger = Ledger(self._heading("\n".join(lines[:first]), lines[first : first + 1]))
        if first == len(lines):
            raise Unreadable("it is cut short, before its seats")
        ledger.wins_hold_uncalled = self.wins_hold_uncalled
        ledger.ends_in_wins = self.ends_in_wins
        for line in lines[first:]:
            if seat := self.seat.match(line):
                name, stack = seat.group(1, 2)
                account = ledger.seat(name, read_amount(stack) if stack else UNKNOWN_STACK)
                if seat.lastgroup == "hero":
                    ledger.hero = account
            elif not _IS_SEAT(line):
                break
            first += 1
        self.lines.tell(ledger, lines[first:])
        if self.end not in text:
            raise Unreadable("it is cut short")
        return ledger

    def _heading(self, head: str, first_seat: list[str]) -> Heading:
        found = self.heading.match(head)
        if not found:
            raise Unreadable(f"its heading cannot be read: {quote(head)}")
        about = found["about"]
        game = read_game(about)
        unit, big_blind = _stakes(about, self.quotes_bets)
        if self.is_tournament(head):
            unit = TOURNAMENT_CHIPS
        elif _PLAY_MONEY(head):
            unit = PLAY_MONEY
        elif unit == CHIPS:  # some headings have no stakes, and play money has no symbol
            seat = self.seat.match("".join(first_seat))
            unit = read_currency(seat.string[seat.end("name") :]) if seat else CHIPS
            unit = PLAY_MONEY if unit == CHIPS else unit
        time = read_time(head[found.end("about") :])
        return Heading(
            found["id"], found.groupdict().get("site") or self.name, game, time, unit, big_blind
        )


@lru_cache(maxsize=256)
def _stakes(about: str, quotes_bets: bool) -> tuple[str, Decimal]:
    """The currency and the big blind."""
    found = _STAKES(about[max(0, about.rfind("(")) :]) or _STAKES(about)
    is_small_bet = quotes_bets and _FIXED_LIMIT(about)
    return read_currency(about), read_amount(found[2 if is_small_bet else 3]) if found else ZERO
