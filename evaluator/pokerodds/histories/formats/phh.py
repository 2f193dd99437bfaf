"""The Poker Hand History format (uoftcprg/phh-std): TOML, with a table for each of several."""

import re
import tomllib
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from hashlib import blake2b
from typing import Any

from pokerodds.base.errors import quote
from pokerodds.rules.games import GAMES

from ..awards import Awards
from ..hand import DOWN_CARDS, UnreadableHand
from ..ledger import UNKNOWN_STACK, ZERO, Account, Heading, Ledger
from ..settlement import check_deal, live_seats, pots_of
from ..words import read_cards, read_currency
from .fields import as_chips, field, unit_of

IS_PHH = re.compile(r"^[ \t]*(?:variant|starting_stacks|antes) *=", re.MULTILINE).search
START = re.compile(r"^[ \t]*\[[^\[\],\n]+\][ \t]*(?:#.*)?$", re.MULTILINE)  # a table's name: "[1]"

_VARIANTS = {"FT": "holdem", "NT": "holdem", "NS": "shortdeck", "PO": "omaha", "FO/8": "omaha8"}
_VARIANTS |= {"F7S": "stud", "F7S/8": "stud8", "FR": "razz"}


def read_ledger(text: str, file_stem: str) -> Ledger:
    """The ledger of one hand. With no number, it takes the name of its table, or of its file."""
    try:
        hand = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        raise UnreadableHand("it is cut short, or is not TOML") from None
    table = ""
    if "variant" not in hand and len(hand) == 1:
        [(table, hand)] = hand.items()
    ledger = Ledger(_heading(hand, table, file_stem))
    stacks = [
        stack if stack == UNKNOWN_STACK else as_chips(stack)
        for stack in field(hand, "starting_stacks", list)
    ]
    names = _per_player(hand, "players", len(stacks), [""] * len(stacks))
    seats = [
        ledger.seat(str(name) or f"p{number}", stack, number)
        for number, (name, stack) in enumerate(zip(names, stacks, strict=True), 1)
    ]
    if len(seats) < 2:
        raise UnreadableHand("it has fewer than two players")
    _post_forced_bets(ledger, hand, seats)
    mucked = _record_actions(ledger, hand, seats)
    _pay_winners(ledger, hand, seats, mucked)
    return ledger


def _heading(hand: dict[str, Any], table: str, file_stem: str) -> Heading:
    if (variant := field(hand, "variant", str)) not in _VARIANTS:
        raise UnreadableHand(f"it is of another game: {quote(variant)}")
    played = None
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        day = date(hand["year"], hand["month"], hand["day"])
        played = datetime.combine(day, hand.get("time", time()))
    content = repr([hand, field(hand, "hand", str, table)])  # a copy's file has another name
    return Heading(
        id=field(hand, "hand", str, table or file_stem),
        site=field(hand, "venue", str, "PHH"),
        game=GAMES[_VARIANTS[variant]],
        time=played,
        unit=unit_of(hand, read_currency(field(hand, "currency_symbol", str, ""))),
        big_blind=field(hand, "small_bet", Decimal, ZERO) or field(hand, "min_bet", Decimal, ZERO),
        identity=blake2b(content.encode(errors="replace")).hexdigest(),
        is_no_limit=variant.startswith("N"),
    )


def _per_player(hand: dict[str, Any], key: str, players: int, default: list[Any]) -> list[Any]:
    """A list that has a value for each player, or the default if the key is missing."""
    values = field(hand, key, list, default)
    if values is not default and len(values) != players:
        raise UnreadableHand(f"it has {players} players, but {len(values)} in {key}")
    return values


def _post_forced_bets(ledger: Ledger, hand: dict[str, Any], seats: list[Account]) -> None:
    """Posts the antes and the blinds. Heads-up, the second player posts what is listed first."""
    order = seats[::-1] if len(seats) == 2 else seats
    ledger.antes_are_dead = not field(hand, "ante_trimming_status", bool, False)
    for seat, ante in zip(order, _per_player(hand, "antes", len(seats), []), strict=False):
        if ante:
            ledger.ante(seat, min(as_chips(ante), seat.behind))
    blinds = _per_player(hand, "blinds_or_straddles", len(seats), [])
    for place, (seat, blind) in enumerate(zip(order, blinds, strict=False)):
        # A negative one is posted by a player who has just sat down.
        amount = as_chips(abs(blind) if isinstance(blind, int | Decimal) else blind)
        ledger.big_blind = max(ledger.big_blind, amount) if place < 2 else ledger.big_blind
        if amount and seat.behind:
            ledger.blind(seat, min(amount, seat.behind))
    if blinds and blinds[1] > 0:
        ledger.small_blind_seat, ledger.big_blind_seat = order[:2]
    for seat in seats:
        seat.status = "in"


def _record_actions(ledger: Ledger, hand: dict[str, Any], seats: list[Account]) -> list[Account]:
    """Records the hand's actions, and returns the players who mucked at the showdown."""
    players = {f"p{number}": seat for number, seat in enumerate(seats, 1)}
    game = ledger.heading.game
    first_deal = game.hole if game.has_board else DOWN_CARDS + 1
    dealt, mucked = dict.fromkeys(players, ""), []
    for action in field(hand, "actions", list):
        match str(action).partition("#")[0].split():
            case []:
                pass
            case ["d", "dh", who, cards] if who in players:
                dealt[who] += cards
                if len(dealt[who]) >= 2 * first_deal:
                    ledger.start_street(0 if game.has_board else len(dealt[who]) // 2 - first_deal)
                    ledger.deal(players[who], read_cards(dealt[who]))
            case ["d", "db", cards]:
                ledger.deal_next_street(read_cards(cards))
            case [who, "f"] if who in players:
                ledger.fold(players[who])
            case [who, "cc"] if who in players:
                seat = players[who]
                owed = min(ledger.high_bet - seat.street_bet, seat.behind)
                if owed:
                    ledger.pay(seat, owed)
                else:
                    ledger.check(seat)
            case [who, "cbr", total] if who in players and re.fullmatch(r"\d+(\.\d+)?", total):
                ledger.pay_to(players[who], as_chips(Decimal(total)))
            case [who, "pb"] if who in players:
                seat = players[who]
                ledger.blind(seat, min(field(hand, "bring_in", Decimal), seat.behind))
            case [who, "sm"] if who in players:
                mucked.append(players[who])
            case [who, "sm", cards] if who in players:
                ledger.show(players[who], read_cards(cards))
                if cards != "-" and not players[who].cards:  # "????" shows nothing
                    mucked.append(players[who])
            case _:
                raise UnreadableHand(f"the action {quote(action)} cannot be read")
    return mucked


def _pay_winners(
    ledger: Ledger, hand: dict[str, Any], seats: list[Account], mucked: list[Account]
) -> None:
    """Pays the winners as the file says, or where it does not say, as the cards do."""
    live = live_seats(ledger)
    _, bettor, uncalled = pots_of(ledger, live)
    finishing = _per_player(hand, "finishing_stacks", len(seats), [])
    if finishing and all(seat.stack != UNKNOWN_STACK for seat in seats):
        for seat, stack in zip(seats, finishing, strict=True):
            returned = uncalled if seat is bettor else ZERO
            ledger.collect(seat, as_chips(stack) - seat.behind - returned)
    elif any(winnings := _per_player(hand, "winnings", len(seats), [])):
        for seat, amount in zip(seats, winnings, strict=True):
            ledger.collect(seat, as_chips(amount))
    else:
        keys = "starting_stacks", "antes", "blinds_or_straddles"
        amounts = [chips for key in keys for chips in field(hand, key, list, [])]
        whole_chips = all(type(chips) is int or chips == UNKNOWN_STACK for chips in amounts)
        whole_chips &= all(seat.bets % 1 == 0 for seat in seats)
        _award_by_cards(
            ledger, [index for index in live if seats[index] not in mucked] or live, whole_chips
        )


def _award_by_cards(ledger: Ledger, contenders: list[int], whole_chips: bool) -> None:
    """Pays the pots by the cards, as PokerKit does, whose authors wrote the format."""
    seats = list(ledger.accounts.values())
    game, boards = check_deal(ledger, len(live_seats(ledger)))
    hands = {index: seats[index].cards for index in contenders}
    if len(hands) > 1 and any(len(cards) < game.hole for cards in hands.values()):
        raise UnreadableHand("it does not say who won, and a hand at the showdown is not known")
    awards = Awards(game, hands, boards)
    # A hand that wins nothing is dead, and pots with the same hands left in them are one.
    paid = {index for index, _ in awards.shares(pots_of(ledger, contenders).pots, whole_chips)}
    pots = pots_of(ledger, sorted(paid) or contenders).pots
    for index, share in awards.shares(pots, whole_chips):
        ledger.collect(seats[index], share)
