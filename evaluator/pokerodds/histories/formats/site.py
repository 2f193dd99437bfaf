"""A site that writes a hand as text: a heading, a list of seats, and a line for each event."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pokerodds.base.errors import quote
from pokerodds.rules.games import Game

from ..hand import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS, UnreadableHand
from ..ledger import UNKNOWN_NUMBER, UNKNOWN_STACK, ZERO, Heading, Ledger
from ..patterns import Patterns
from ..words import AMOUNT, is_no_limit, read_amount, read_currency, read_game, read_time

_SEAT_LINE = r"\n\s*+[Ss]eat[ +]\d+(?: \[ME\])?:.*+"
_SEAT_LINES = re.compile(f"({_SEAT_LINE}(?:{_SEAT_LINE})*)")
_BEFORE_DATE = re.compile(r"[ -](?=[ -]*\d{4}/\d\d?/\d)")  # " - " before "2024/03/09"
# "$0.50/$1", or with a third amount, "10/20/40".
_STAKES = re.compile(rf"(?<![\d/])(?:{AMOUNT} ?/ ?)?{AMOUNT} ?/ ?{AMOUNT}(?![\d/])").search
# A fixed-limit game's name, such as "Hold'em Limit" or "Razz".
_FIXED_LIMIT = re.compile(r"(?<!no )(?<!pot )limit|\bFL\b|stud|razz", re.IGNORECASE).search
_IS_AMOUNT = re.compile(AMOUNT).fullmatch
_BOUNTY = re.compile(rf", {AMOUNT} bounty").search
_PLAY_MONEY = re.compile(r"\((?i:play money|practice play)\)").search


class Site(NamedTuple):
    """How one site writes a hand: its heading, its seat lines and the patterns of its events."""

    name: str
    # Matches from a hand's first line on. Its group `about` is the rest of the line that has the
    # game and the stakes, and `site` names another site that writes the same.
    heading: re.Pattern[str]
    # Matches the lines before the seats in a tournament, with any `id` and `table`.
    tournament: re.Pattern[str]
    seat: re.Pattern[str]  # from `seat_pattern`
    lines: Patterns
    before_date: re.Pattern[str] = _BEFORE_DATE  # which ends the game and the stakes
    end: str = ""  # text that a whole hand has
    limit_stakes_are_bets: bool = False  # the small and the big bet, and not the blinds
    wins_include_uncalled: bool = False  # a printed win has the winner's uncalled bet in it
    ends_in_wins: bool = False  # a line for each share of each pot, and nothing to mark the last
    stakes_end_in_ante: bool = False  # when there are three; other sites put the ante first
    first_table: str = "1"  # of a tournament
    seat_numbers: Mapping[str, int] | None = None  # by name, where the printed ones do not serve
    idle_lines: re.Pattern[str] | None = None  # a run of them, with the line end before it
    prepare_text: Callable[[str], str] = str  # is applied to a hand's text before it is read

    def read_ledger(self, text: str) -> Ledger:
        whole = self.prepare_text(text)
        head, *rest = _SEAT_LINES.split(whole, 1)
        seat_lines, play = rest or ("", "")
        ledger = Ledger(self._heading(head, seat_lines))
        if not seat_lines:
            raise UnreadableHand("it is cut short, before its seats")
        ledger.wins_include_uncalled = self.wins_include_uncalled
        ledger.ends_in_wins = self.ends_in_wins
        self._record_seats(ledger, seat_lines)
        if self.idle_lines:
            play = self.idle_lines.sub("\n", play)
        self.lines.apply_lines(ledger, _lines_of(play))
        if self.end not in text:
            raise UnreadableHand("it is cut short")
        return ledger

    def _record_seats(self, ledger: Ledger, seat_lines: str) -> None:
        numbers = self.seat_numbers
        for number, name, stack, remarks in self.seat.findall(seat_lines):
            account = ledger.seat(
                name,
                _read_stack(stack),
                numbers.get(name, UNKNOWN_NUMBER) if numbers else int(number),
            )
            if "[hero]" in remarks or "[ME]" in remarks:
                ledger.hero = account
            if "bounty" in remarks and (bounty := _BOUNTY(remarks)):
                account.bounty = read_amount(bounty[1])

    def _heading(self, head_lines: str, seat_lines: str) -> Heading:
        """The heading in the lines before the seats. The first seat can show the currency."""
        head = "\n".join(_lines_of(head_lines))
        match = self.heading.match(head)
        if not match:
            raise UnreadableHand(f"its heading cannot be read: {quote(head)}")
        about = self.before_date.split(match["about"], 1)[0]
        game, no_limit, unit, big_blind = _game_and_stakes(
            about, self.limit_stakes_are_bets, self.stakes_end_in_ante
        )
        if tournament := self.tournament.match(head):
            unit = TOURNAMENT_CHIPS
        elif _PLAY_MONEY(head):
            unit = PLAY_MONEY
        elif unit == CHIPS:  # some headings have no stakes, and play money has no symbol
            seat = self.seat.match(seat_lines)
            unit = read_currency(seat_lines[seat.end("name") : seat.end()]) if seat else CHIPS
            unit = PLAY_MONEY if unit == CHIPS else unit
        return Heading(
            id=match["id"],
            site=match.groupdict().get("site") or self.name,
            game=game,
            time=read_time(head[match.start("about") + len(about) :]),
            unit=unit,
            big_blind=big_blind,
            tournament=tournament and tournament["id"],
            is_first_table=bool(tournament and tournament["table"] == self.first_table),
            is_no_limit=no_limit,
        )


def seat_pattern(start: str) -> re.Pattern[str]:
    """The pattern of a seat's line, from that of its start with a `number`, a `name` and a stack.

    A fourth group has the rest of the line, which can mark the hero or give a bounty.
    """
    return re.compile(rf"\n\s*+{start}(.*)")


def _lines_of(text: str) -> list[str]:
    """The lines of a text that are not blank, without any padding."""
    return list(filter(None, map(str.strip, text.split("\n"))))


@lru_cache(maxsize=1 << 14)  # which holds the stacks of a stake, to the cent
def _read_stack(text: str) -> Decimal:
    """The chips in a seat's line, which can leave them out."""
    if amount := _IS_AMOUNT(text):
        return read_amount(amount[1])
    if text:
        raise UnreadableHand(f"the stack {quote(text)} cannot be read")
    return UNKNOWN_STACK


@lru_cache(maxsize=256)
def _game_and_stakes(
    about: str, limit_stakes_are_bets: bool, ends_in_ante: bool
) -> tuple[Game, bool, str, Decimal]:
    """The game that a heading describes, whether it is no-limit, its currency and its big blind."""
    game = read_game(about)
    match = _STAKES(about[max(0, about.rfind("(")) :]) or _STAKES(about)
    is_small_bet = limit_stakes_are_bets and _FIXED_LIMIT(about)
    is_second_last = is_small_bet or (ends_in_ante and match and match[1])
    big_blind = read_amount(match[2 if is_second_last else 3]) if match else ZERO
    return game, is_no_limit(about), read_currency(about), big_blind
