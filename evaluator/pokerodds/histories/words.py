"""Amounts, cards, games, units and times, as the sites write them."""

import re
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from pokerodds.base.errors import CardError, quote
from pokerodds.cards.card import parse_cards
from pokerodds.rules.games import GAMES, Game

from .hand import CHIPS, UnreadableHand
from .ledger import DealtCards

_SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
_SYMBOLS |= {"₱": "PHP", "₩": "KRW", "₽": "RUB", "฿": "THB", "₴": "UAH", "₺": "TRY"}
_SYMBOLS |= {"R$": "BRL", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "MX$": "MXN"}
_SIGNS = "".join([symbol for symbol in _SYMBOLS if len(symbol) == 1])
_DOLLARS = "|".join([symbol.removesuffix("$") for symbol in _SYMBOLS if len(symbol) > 1])
_SYMBOL = rf"(?:[{_SIGNS}]|(?=[A-Z])(?:{_DOLLARS})\$)"
# A currency's code follows an amount or closes a bracket, where only these words are no code.
_NO_CODE = r"(?:NLHE?|FLHE?|PLHE?|LHE|PLO|NLO|FLO|CAP|MAX|ANTE)\b"
_CODE = rf"(?!{_NO_CODE})[A-Z]{{3,4}}\b"
# "1250", "1,250.50", "1.250,50" or "1 250".
_NUMBER = r"\d{1,15}+(?>(?:[,.' \xa0\u202f]\d{3}(?!\d)){0,4}(?:[.,]\d{1,8})?)"
# "$1.50", "1,50 €", "1.50 USD" or "1,500 chips". Its one group is the number.
AMOUNT = rf"(?>{_SYMBOL} ?|)({_NUMBER})(?>[ \xa0]?{_SYMBOL}|)(?:  ?(?:{_CODE}|chips))?"

_NO_DIGIT = re.compile(r"\D")


@lru_cache(maxsize=1 << 12)
def read_amount(number: str) -> Decimal:
    """The amount that a number stands for, in any country's notation.

    A mark before exactly three digits separates thousands, so 1,250 and 1.250 are the same,
    unless it follows a lone zero.
    """
    whole, _, last = number.replace(",", ".").rpartition(".")
    has_decimals = whole and last.isdigit() and (len(last) != 3 or whole == "0")
    return Decimal(_NO_DIGIT.sub("", number)).scaleb(-len(last) if has_decimals else 0)


# 888 writes cards in the player's language. V is left out, as a French jack and a Dutch queen.
_FOREIGN_RANKS = {"E": "A", "H": "K", "R": "K", "D": "Q", "B": "J", "Kn": "J"}
_FOREIGN_RANK = re.compile(rf"\b({'|'.join(_FOREIGN_RANKS)})(?=[cdhs]\b)")
_GERMAN_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_HIDDEN_CARD = re.compile(r"\b[Xx]{1,2}\b|\?\?|(?<!\S)-(?!\S)")  # a face-down card: X, xx, ?? or -


def read_cards(text: str) -> DealtCards:
    """The cards that are known in a text, which can have one or several brackets."""
    plain = text.replace("[", " ").replace("]", " ").replace(",", " ")
    try:
        return parse_cards(plain)
    except CardError:
        plain = _HIDDEN_CARD.sub(" ", plain)
    for word, suit in _GERMAN_SUITS.items():
        plain = plain.replace(word, suit)
    try:
        return parse_cards(_FOREIGN_RANK.sub(lambda rank: _FOREIGN_RANKS[rank[0]], plain))
    except CardError:
        raise UnreadableHand(f"{quote(text)} cannot be read as cards") from None


_HI_LO = r" ?(?:hi[/ -]?lo|h/?l\b|8\b)"
_HOLDEM = r"(?:hold.?em|\b[nfp]lhe?\b)"
# What the sites call each game. Those under "" are games that are not read.
_GAME_PATTERNS = {
    "": r"courchevel|badugi|draw\b|lowball|fusion|irish|pineapple|drawmaha|(?:swap|super) hold.?em",
    "shortdeck": rf"6\+ {_HOLDEM}|short ?deck(?: {_HOLDEM})?",
    "holdem": _HOLDEM,
    "omaha5-8": rf"(?:5[ -]card omaha|omaha ?5|plo-?5){_HI_LO}",
    "omaha5": r"5[ -]card omaha|omaha5|plo[ -]?5\b",
    "omaha6": r"6[ -]card omaha|omaha6|plo[ -]?6\b",
    "omaha8": rf"(?:omaha|\bplo){_HI_LO}",
    "omaha": r"omaha|\bplo\b",
    "stud8": rf"(?:7[ -]card stud|7stud|7card\b){_HI_LO}",
    "stud": r"7[ -]card stud|7stud|7card\b",
    "razz": r"razz",
}
_GAME = re.compile("|".join(f"({pattern})" for pattern in _GAME_PATTERNS.values()), re.IGNORECASE)


@lru_cache(maxsize=256)
def read_game(text: str) -> Game:
    """The last game that a text names, since a tournament's or a mixed game's name comes first."""
    matches = list(_GAME.finditer(text))
    name = list(_GAME_PATTERNS)[(matches[-1].lastindex or 1) - 1] if matches else ""
    if not name:
        other_game = matches[-1][0] if matches else text.strip()
        raise UnreadableHand(f"it is of another game: {quote(other_game)}")
    return GAMES[name]


_HAS_LIMIT = re.compile(r"(?<!no)(?<!no.)limit|\b[FP]L(?:HE?|O)?\b|Stakes\(", re.IGNORECASE).search


def is_no_limit(game: str) -> bool:
    """Whether a game's name, such as "Hold'em Pot Limit", lets any bet be all in."""
    return not _HAS_LIMIT(game)


def read_currency(text: str) -> str:
    """The currency that a text names, or CHIPS if it names none.

    A code counts for more than a symbol, since there are several dollars.
    """
    code = rf"(?<=\d ){_CODE}|(?<= ){_CODE}(?=\))"
    match = re.search(code, text) or re.search(_SYMBOL, text)
    return _SYMBOLS.get(match[0], match[0]) if match else CHIPS


_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_TIME_PARTS = "year", "month", "day", "hour", "minute", "second"
# "2024/03/09 21:05:00", "09.03.2024 21:05:00", "March 09, 21:05:00 CET 2024", "09-Mar-2024 21:05".
_TIMES = [
    re.compile(pattern).search
    for pattern in (
        rf"(?P<year>\d{{4}})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)[ T-]+{_CLOCK}",
        rf"(?P<day>\d\d)[ ./-](?P<month>\d\d)[ ./-](?P<year>\d{{4}}) {_CLOCK}",
        rf"{_MONTH}[a-z]* (?P<day>\d\d?),? {_CLOCK} \w* (?P<year>\d{{4}})",
        rf"(?P<day>\d\d)-{_MONTH}-(?P<year>\d{{4}}) {_CLOCK}",
    )
]


def read_time(text: str) -> datetime | None:
    """The date and time in a text, as printed, or None if it has no valid one."""
    for search in _TIMES:
        if match := search(text):
            year, month, day, hour, minute, second = match.group(*_TIME_PARTS)
            number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
            try:
                return datetime(
                    int(year), number, int(day), int(hour), int(minute), int(second or 0)
                )
            except ValueError:
                continue
    return None
