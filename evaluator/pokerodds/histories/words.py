"""Amounts, cards, games, units and times, as the sites write them."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from pokerodds.base.errors import CardError, quote
from pokerodds.cards.card import parse_cards
from pokerodds.rules.games import GAMES, Game

from .hand import CHIPS, Unreadable
from .ledger import Dealt

_SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
_SYMBOLS |= {"₱": "PHP", "₩": "KRW", "₽": "RUB", "฿": "THB", "₴": "UAH", "₺": "TRY"}
_SYMBOLS |= {"R$": "BRL", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "MX$": "MXN"}
_SYMBOL = f"(?:{'|'.join(map(re.escape, _SYMBOLS))})"
# A currency's code follows an amount or closes a bracket, where only these words are no code.
_NO_CODE = r"(?:NLHE?|FLHE?|PLHE?|LHE|PLO|NLO|FLO|CAP|MAX|ANTE)\b"
_CODE = rf"(?!{_NO_CODE})[A-Z]{{3,4}}\b"
_NUMBER = r"\d{1,15}+(?:(?:[,.']|[ \xa0\u202f])\d{3}(?!\d)){0,4}+(?:[.,]\d{1,8})?+"
AMOUNT = rf"(?:{_SYMBOL} ?)?({_NUMBER})(?:[ \xa0]?{_SYMBOL})?(?:  ?(?:{_CODE}|chips))?"

_DECIMALS = re.compile(r"(?:^0[.,]\d+|[.,](?:\d{1,2}|\d{4,}))$").search


@lru_cache(maxsize=1 << 12)
def read_amount(number: str) -> Decimal:
    """A mark before exactly three digits parts thousands, so 1,250 and 1.250 are the same."""
    found = _DECIMALS(number)
    places = len(found[0].lstrip("0")) - 1 if found else 0
    return Decimal(re.sub(r"\D", "", number)).scaleb(-places)


# 888 writes cards in the player's language. V is left out, as a French jack and a Dutch queen.
_RANKS = {"E": "A", "H": "K", "R": "K", "D": "Q", "B": "J", "Kn": "J"}
_FOREIGN = re.compile(rf"\b({'|'.join(_RANKS)})(?=[cdhs]\b)")
_GERMAN_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_HIDDEN = re.compile(r"\b[Xx]{1,2}\b|\?\?|(?<!\S)-(?!\S)")


def read_cards(text: str) -> Dealt:
    """Those that are known, in one or several brackets."""
    plain = text.replace("[", " ").replace("]", " ").replace(",", " ")
    with suppress(CardError):
        return parse_cards(plain)
    for word, suit in _GERMAN_SUITS.items():
        plain = plain.replace(word, suit)
    try:
        return parse_cards(_FOREIGN.sub(lambda rank: _RANKS[rank[0]], _HIDDEN.sub(" ", plain)))
    except CardError:
        raise Unreadable(f"{quote(text)} cannot be read as cards") from None


_HI_LO = r" ?(?:hi[/ -]?lo|h/?l\b|8\b)"
_HOLDEM = r"(?:hold.?em|\b[nfp]lhe?\b)"
_GAMES = {
    "": r"courchevel|badugi|draw\b|lowball|fusion|irish|pineapple|drawmaha|(?:swap|super) hold.?em",
    "shortdeck": rf"6\+ {_HOLDEM}|short ?deck(?: {_HOLDEM})?",
    "holdem": _HOLDEM,
    "omaha5-8": rf"(?:5[ -]card omaha|omaha ?5|plo-?5){_HI_LO}",
    "omaha5": r"5[ -]card omaha|omaha5|plo-?5\b",
    "omaha6": r"6[ -]card omaha|omaha6|plo-?6\b",
    "omaha8": rf"(?:omaha|\bplo){_HI_LO}",
    "omaha": r"omaha|\bplo\b",
    "stud8": rf"(?:7[ -]card stud|7stud|7card\b){_HI_LO}",
    "stud": r"7[ -]card stud|7stud|7card\b",
    "razz": r"razz",
}
_GAME = re.compile("|".join(f"({pattern})" for pattern in _GAMES.values()), re.IGNORECASE)


@lru_cache(maxsize=256)
def read_game(text: str) -> Game:
    """The last that is named, since a tournament's or a mixed game's name comes before it."""
    found = list(_GAME.finditer(text))
    name = list(_GAMES)[(found[-1].lastindex or 1) - 1] if found else ""
    if not name:
        raise Unreadable(f"it is of another game: {quote(found[-1][0] if found else text.strip())}")
    return GAMES[name]


def read_currency(text: str) -> str:
    """A code counts for more than a symbol, since there are several dollars."""
    code = rf"(?<=\d ){_CODE}|(?<= ){_CODE}(?=\))"
    found = re.search(code, text) or re.search(_SYMBOL, text)
    return _SYMBOLS.get(found[0], found[0]) if found else CHIPS


_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
_TIMES = [
    re.compile(pattern).search
    for pattern in (
        rf"(?P<year>\d{{4}})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)[ T-]+{_CLOCK}",
        rf"(?P<day>\d\d) (?P<month>\d\d) (?P<year>\d{{4}}) {_CLOCK}",
        rf"(?P<month>{'|'.join(_MONTHS)})[a-z]* (?P<day>\d\d?),? {_CLOCK} \w* (?P<year>\d{{4}})",
    )
]


def read_time(text: str) -> datetime | None:
    for search in _TIMES:
        if found := search(text):
            year, month, day, hour, minute, second = found.group(
                "year", "month", "day", "hour", "minute", "second"
            )
            number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
            with suppress(ValueError):
                return datetime(
                    int(year), number, int(day), int(hour), int(minute), int(second or 0)
                )
    return None
