"""iPoker's XML: a <session>, with its <general> facts and then a <game> for each hand."""

import re
from collections.abc import Callable
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError, fromstring

from pokerodds.base.errors import quote

from ..hand import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS, UnreadableHand
from ..ledger import UNKNOWN_NUMBER, ZERO, Account, DealtCards, Heading, Ledger
from ..words import (
    AMOUNT,
    is_no_limit,
    read_amount,
    read_cards,
    read_currency,
    read_game,
    read_time,
)

IS_SESSION = re.compile(r"\s*<.*?(?<=<)session\b", re.DOTALL).match
START = re.compile(r"<(?:session|game)[\s>]")
DECLARES_ENTITIES = re.compile(r"<!(?:DOCTYPE|ENTITY)").search

_AMOUNT = re.compile(rf"[A-Z]{{0,3}} ?{AMOUNT} ?[A-Za-z]{{0,3}}").fullmatch  # also "RSD45.70"
_BIG_BLIND = re.compile(rf"{AMOUNT}/[A-Z]{{0,3}}{AMOUNT}").search
_TOURNAMENT_IN_TABLE_NAME = re.compile(r"(\d+)\)?$").search
_SUIT_FIRST = re.compile(r"\b([SHDC])(10|\w)\b")  # "D10 SA"
_BOARD = {"Flop": Ledger.flop, "Turn": Ledger.turn, "River": Ledger.river}
_RETURNS_UNCALLED_BETS_FROM = 20  # the client's version; older ones say whether they do


def _post_big_blind(ledger: Ledger, seat: Account, amount: Decimal) -> None:
    """Posts a big blind. A second player's is for missed blinds, and can have a dead part."""
    (ledger.missed_blinds if ledger.big_blind else ledger.post_big_blind)(seat, amount)


def _all_in(ledger: Ledger, seat: Account, amount: Decimal) -> None:
    """Records an all-in, whose sum is either the chips added or the street's whole bet."""
    is_whole_bet = amount == seat.behind + seat.street_bet
    ledger.pay(seat, seat.behind if is_whole_bet else amount)


# Each type of action. 8 and 9 are a player who sits out.
_ACTIONS: dict[str, Callable[[Ledger, Account, Decimal], None]] = {
    "0": lambda ledger, seat, _: ledger.fold(seat),
    "1": Ledger.small_blind,
    "2": _post_big_blind,
    "3": Ledger.pay,
    "4": lambda ledger, seat, _: ledger.check(seat),
    "5": Ledger.pay,
    "6": Ledger.pay,
    "7": _all_in,
    "8": lambda *_: None,
    "9": lambda *_: None,
    "15": Ledger.ante,
    "23": Ledger.pay_to,
}


def read_ledger(text: str) -> Ledger:
    """The ledger of a text that has the start of a session, and one of its games.

    The text starts inside the root element, where XML allows no entity to be declared.
    """
    hand, end, _ = text.partition("</game>")
    try:
        session = fromstring(f"{hand}{end}</session>")
    except (ParseError, ValueError):
        raise UnreadableHand("it is cut short, or is not XML") from None
    facts = {fact.tag: (fact.text or "").strip() for fact in session.iterfind("general/*")}
    if (game := session.find("game")) is None:
        raise UnreadableHand("it has no game")
    ledger = Ledger(_heading(facts, game))
    ledger.wins_include_uncalled = not _returns_uncalled_bets(facts)
    players = [player for player in game.iterfind("general/players/player") if player.get("name")]
    for player in players:
        number = player.get("seat", "")
        stack = _amount(player.get("chips"))
        ledger.seat(
            player.attrib["name"], stack, int(number[:2]) if number.isdecimal() else UNKNOWN_NUMBER
        )
    ledger.hero = ledger.accounts.get(facts.get("nickname", ""))
    for street in sorted(game.iterfind("round"), key=_by_number):
        _record_street(ledger, street)
    for player in players:
        ledger.collect(_seat(ledger, player.get("name")), _amount(player.get("win", "0")))
    return ledger


def _heading(facts: dict[str, str], game: Element) -> Heading:
    about = facts.get("gametype", "")
    stakes = _BIG_BLIND(about)
    big_blind = game.findtext("general/bigblind") or facts.get("bigblind")
    tournament = None
    if facts.keys() & {"tournamentcode", "tournamentname"}:
        in_name = _TOURNAMENT_IN_TABLE_NAME(facts.get("tablename", ""))
        unit, tournament = TOURNAMENT_CHIPS, facts.get("tournamentcode") or (in_name and in_name[1])
    elif facts.get("mode", "real") != "real":
        unit = PLAY_MONEY
    else:  # `currency` is that of the player's account, which the table's can differ from
        unit = read_currency(about)
        unit = (
            unit if unit != CHIPS else facts.get("tablecurrency") or facts.get("currency") or unit
        )
    is_fixed_limit = " L " in f"{about} "  # whose stakes are the two bets
    if big_blind:
        size = _amount(big_blind)
    else:
        size = read_amount(stakes[1 if is_fixed_limit else 2]) if stakes else ZERO
    if not (number := game.get("gamecode")):
        raise UnreadableHand("it has no gamecode")
    return Heading(
        id=number,
        site="iPoker",
        game=read_game(about),
        time=read_time(game.findtext("general/startdate", "")),
        unit=unit,
        big_blind=size,
        tournament=tournament,
        is_no_limit=is_no_limit(about) and not is_fixed_limit,
    )


def _returns_uncalled_bets(facts: dict[str, str]) -> bool:
    """Whether a `win` leaves out the winner's uncalled bet."""
    version = facts.get("client_version", "").partition(".")[0]
    is_new = version.isdecimal() and int(version[:4]) >= _RETURNS_UNCALLED_BETS_FROM
    return is_new or facts.get("uncalled_bet_enabled") == "true"


def _record_street(ledger: Ledger, street: Element) -> None:
    """Records a round's cards, and then its actions, which the file can list player by player."""
    for cards in street.iterfind("cards"):
        if deal := _BOARD.get(cards.get("type", "")):
            deal(ledger, _cards(cards))
        else:
            ledger.show(_seat(ledger, cards.get("player")), _cards(cards))
    for action in sorted(street.iterfind("action"), key=_by_number):
        if (kind := action.get("type", "")) not in _ACTIONS:
            raise UnreadableHand(f"it has an action of the unknown type {quote(kind)}")
        _ACTIONS[kind](ledger, _seat(ledger, action.get("player")), _amount(action.get("sum", "0")))


def _by_number(element: Element) -> str:
    return element.get("no", "").zfill(9)


def _seat(ledger: Ledger, name: str | None) -> Account:
    if name not in ledger.accounts:
        raise UnreadableHand(f"no seat has the name {quote(name)}")
    return ledger.accounts[name]


def _amount(text: str | None) -> Decimal:
    if not (match := _AMOUNT((text or "").strip())):
        raise UnreadableHand(f"{quote(text)} is no amount of chips")
    return read_amount(match[1])


def _cards(element: Element) -> DealtCards:
    text = (element.text or "").upper()
    return read_cards(_SUIT_FIRST.sub(lambda card: card[2] + card[1].lower(), text))
