"""Open Hand History (hh-specs.handhistory.org): a JSON object for each hand."""

import json
import re
from decimal import Decimal

from pokerodds.base.errors import quote

from ..hand import CHIPS, TOURNAMENT_CHIPS, UnreadableHand
from ..ledger import UNKNOWN_NUMBER, ZERO, Account, DealtCards, Heading, Ledger
from ..words import read_cards, read_game, read_time
from .fields import field, unit_of

START = re.compile(r'(?:\{\s*)?"ohh"\s*:\s*')  # the object may have other keys too

_decode = json.JSONDecoder(parse_float=Decimal).raw_decode
_STREETS = {"flop": Ledger.flop, "turn": Ledger.turn, "river": Ledger.river}
_PAYMENTS = {
    "post ante": Ledger.ante,
    "post sb": Ledger.small_blind,
    "post bb": Ledger.post_big_blind,
    "post dead": Ledger.dead_blind,
    "post extra blind": Ledger.blind,
    "straddle": Ledger.blind,
    "bet": Ledger.pay,
    "raise": Ledger.pay,
    "call": Ledger.pay,
}


def read_ledger(text: str) -> Ledger:
    try:
        hand = _decode(START.sub("", text, count=1))[0]
    except (ValueError, ArithmeticError, RecursionError):
        raise UnreadableHand("it is cut short, or is not JSON") from None
    ledger = Ledger(_heading(hand))
    players: dict[str, Account] = {}
    for entry in field(hand, "players", list):
        player_id = field(entry, "id", str)
        name, stack = field(entry, "name", str), field(entry, "starting_stack", Decimal)
        players[player_id] = ledger.seat(name, stack, field(entry, "seat", int, UNKNOWN_NUMBER))
        players[player_id].bounty = field(entry, "player_bounty", Decimal, ZERO) or None
    ledger.hero = players.get(field(hand, "hero_player_id", str, ""))

    def player(record: object) -> Account:
        if (number := field(record, "player_id", str)) not in players:
            raise UnreadableHand(f"no player has the id {quote(number)}")
        return players[number]

    for street in field(hand, "rounds", list):
        if deal := _STREETS.get(field(street, "street", str).lower()):
            deal(ledger, _cards(street))
        for action in field(street, "actions", list, []):
            name = field(action, "action", str).lower()
            amount = field(action, "amount", Decimal, ZERO)
            if name in _PAYMENTS:
                _PAYMENTS[name](ledger, player(action), amount)
            elif name == "fold":
                ledger.fold(player(action))
            elif name == "check":
                ledger.check(player(action))
            elif name in ("dealt cards", "shows cards", "mucks cards"):
                ledger.show(player(action), _cards(action))
            elif name == "add to pot":
                ledger.add_house_money(amount)
    pots = field(hand, "pots", list)
    fees = [field(pot, key, Decimal, ZERO) for pot in pots for key in ("rake", "jackpot")]
    ledger.record_pot_and_fees(None, *fees)
    wins = [win for pot in pots for win in field(pot, "player_wins", list)]
    for win in wins:
        ledger.receive_bonus(player(win), field(win, "bonus_amount", Decimal, ZERO))
        if cashed := field(win, "cashout_amount", Decimal, ZERO):
            ledger.receive_cashout(player(win), cashed)
        else:
            ledger.collect(player(win), field(win, "win_amount", Decimal))
    return ledger


def _heading(hand: object) -> Heading:
    game = read_game(field(hand, "game_type", str))
    is_tournament = field(hand, "tournament", bool, False)
    about = field(hand, "tournament_info", dict, {}) if is_tournament else {}
    return Heading(
        id=field(hand, "game_number", str),
        site=field(hand, "site_name", str, "Open Hand History"),
        game=game,
        time=read_time(field(hand, "start_date_utc", str, "")),
        unit=TOURNAMENT_CHIPS if is_tournament else unit_of(hand, CHIPS),
        big_blind=field(hand, "big_blind_amount", Decimal, ZERO),
        tournament=field(about, "tournament_number", str, "") or None,
        is_first_table=about.get("type") == "STT",
        is_no_limit=field(field(hand, "bet_limit", dict, {}), "bet_type", str, "NL") == "NL",
    )


def _cards(record: object) -> DealtCards:
    return read_cards(" ".join(map(str, field(record, "cards", list, []))))
