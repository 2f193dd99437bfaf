"""PokerNow's JSON export of a game: its hands, each with its players and numbered events."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from pokerodds.base.errors import quote

from ..hand import CHIPS, UnreadableHand
from ..ledger import ZERO, Account, DealtCards, Heading, Ledger
from ..words import read_cards, read_game
from .fields import field
from .pokernow import SITE, drop_ids, seat_name

IS_EXPORT = re.compile(r'\s*\{.*?"(?:handVersion|dealerSeat|bombPot)"\s*:', re.DOTALL).match

_GAMES = {"th": "hold'em", "plo8": "omaha hi/lo", "plo5hl": "plo5 hi/lo"}  # others say their name
_CHECK, _BOARD, _FOLD, _SHOW = 0, 9, 11, 12
_PAYMENTS: dict[int, Callable[[Ledger, Account, Decimal], None]] = {
    1: Ledger.ante,
    2: Ledger.post_big_blind,
    3: Ledger.small_blind,
    4: Ledger.straddle_to,  # a missed big blind
    5: Ledger.dead_blind,  # a missed small blind
    6: Ledger.straddle_to,
    7: Ledger.pay_to,
    8: Ledger.pay_to,
    10: Ledger.collect,
    16: Ledger.return_uncalled,
}
_STREETS = {1: Ledger.flop, 2: Ledger.turn, 3: Ledger.river}


def split_export(text: str) -> Iterator[tuple[int, str]]:
    """Each hand's place in the export, which is one line, and its JSON with the exporter's id."""
    export = _parse(text, float)
    owner = field(export, "playerId", str, "")
    for place, hand in enumerate(field(export, "hands", list), 1):
        yield place, json.dumps({"playerId": owner, "hand": hand}, ensure_ascii=False)


def read_ledger(text: str) -> Ledger:
    """The ledger of one hand, from the text that `split_export` gave for it."""
    export = _parse(text, Decimal)
    hand = field(export, "hand", dict)
    places = 2 if field(hand, "cents", bool, False) else 0

    def chips(record: object, key: str) -> Decimal:
        return field(record, key, Decimal).scaleb(-places)

    ledger, seats = Ledger(_heading(hand, chips(hand, "bigBlind"))), dict[int, Account]()
    ledger.fees = ZERO
    for player in field(hand, "players", list):
        player_id, number = field(player, "id", str), field(player, "seat", int)
        name = seat_name(field(player, "name", str), player_id)
        seats[number] = ledger.seat(name, chips(player, "stack"), number)
        ledger.show(seats[number], _cards(player, "hand"))
        if player_id == export["playerId"]:
            ledger.hero = seats[number]

    def seat_of(event: object) -> Account:
        if (number := field(event, "seat", int)) not in seats:
            raise UnreadableHand(f"no player has the seat {quote(number)}")
        return seats[number]

    for event in [field(entry, "payload", dict) for entry in field(hand, "events", list)]:
        kind = field(event, "type", int)
        if kind in _PAYMENTS:
            pay = Ledger.ante if event.get("bombPot") else _PAYMENTS[kind]
            pay(ledger, seat_of(event), chips(event, "value"))
            ledger.show(seat_of(event), _cards(event, "cards"))
        elif kind == _CHECK:
            ledger.check(seat_of(event))
        elif kind == _FOLD:
            ledger.fold(seat_of(event))
        elif kind == _SHOW:
            ledger.show(seat_of(event), _cards(event, "cards"))
        elif kind == _BOARD and (deal := _STREETS.get(field(event, "turn", int))):
            deal(ledger, _cards(event, "cards"))
        elif "value" in event or "prizesPerSeat" in event:  # it moves chips, as a 7-2 bounty does
            raise UnreadableHand(f"it has a payment of the unknown type {quote(kind)}")
    drop_ids(ledger)
    return ledger


def _parse(text: str, number_type: Callable[[str], object]) -> Any:
    try:
        return json.loads(text, parse_float=number_type)
    except (ValueError, ArithmeticError, RecursionError):
        raise UnreadableHand("it is cut short, or is not JSON") from None


def _heading(hand: object, big_blind: Decimal) -> Heading:
    number, game, time = field(hand, "number", str), field(hand, "gameType", str), None
    with suppress(UnreadableHand, OverflowError):
        time = datetime(1970, 1, 1) + timedelta(seconds=field(hand, "startedAt", int) // 1000)
    return Heading(
        id=number,
        site=SITE,
        game=read_game(_GAMES.get(game, game)),
        time=time,
        unit=CHIPS,
        big_blind=big_blind,
        identity=f"{number} {field(hand, 'id', str)}",  # as in the CSV log of the same game
        is_no_limit=game == "th",
    )


def _cards(record: object, key: str) -> DealtCards:
    """The cards in a list, where null is one that was not shown."""
    return read_cards(" ".join(map(str, filter(None, field(record, key, list, [])))))
