"""A played hand, in the one form that every hand history format is read into."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from pokerodds.base.errors import printable
from pokerodds.base.public import public
from pokerodds.base.results import Shown
from pokerodds.cards.card import Board, Card
from pokerodds.rules.games import GAMES, Game

BOARD_STREETS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}  # and the board's cards on each
STUD_STREETS = {"third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}  # and a hand's
_ZERO = Decimal(0)
DOWN_CARDS = 2  # that a stud hand starts with

# The units that are no currency.
TOURNAMENT_CHIPS, PLAY_MONEY, CHIPS = "tournament chips", "play money", "chips"

Kind: TypeAlias = Literal["ante", "dead", "blind", "fold", "check", "call", "bet", "raise"]
Status: TypeAlias = Literal["out", "folded", "in"]  # "out" was not dealt in
DEAD_MONEY, DECISIONS = ("ante", "dead"), ("fold", "check", "call", "bet", "raise")


def streets_of(game: Game) -> dict[str, int]:
    """A game's streets in order, each with the number of cards that the board or hand then has."""
    return BOARD_STREETS if game.has_board else STUD_STREETS


@public
class Action(NamedTuple):
    """One thing that a player did, forced bets included."""

    street: str
    player: str
    kind: Kind  # a straddle or a bring-in is a blind, and "dead" is a blind that is no bet
    amount: Decimal  # the chips that it added


@public
class PlayedSeat(NamedTuple):
    """One player of a played hand, with their cards and their result."""

    name: str
    stack: Decimal  # before the hand; infinite if the file does not say
    cards: tuple[Card, ...]  # those that are known, in the order dealt
    put_in: Decimal  # without a bet that nobody called
    net: Decimal
    won: Decimal  # from the pots, after fees
    status: Status  # at the end
    cashed_out: bool  # or took insurance
    hidden: int  # in stud, the first cards that are not known, and that `cards` leaves out
    player_id: str = ""  # where the site has one that outlasts a change of name
    position: str | None = None  # such as "BTN"; None if the hand has no blinds, as in stud
    bounty: Decimal | None = None  # the whole of it, in money, if the file prints one


class PlayedPot(NamedTuple):
    amount: Decimal  # before fees
    seats: tuple[int, ...]  # that could win it


class HandState(NamedTuple):
    """The table just before one action. Each list lines up with the hand's `seats`."""

    action: Action
    seat: int  # of the player who acts
    board: Board  # the first, if there are several
    pot: Decimal  # all the chips that have been put in
    call: Decimal  # what it would cost that player to call; 0 for a blind or an ante
    stacks: tuple[Decimal, ...]  # the chips behind
    bets: tuple[Decimal, ...]  # on all streets, without dead money
    street_bets: tuple[Decimal, ...]  # on this street, without antes
    folded: frozenset[int]


@public
@dataclass(frozen=True, repr=False)
class PlayedHand(Shown):
    """One hand of a hand history: its seats, actions, boards and pots."""

    _view = "review.replay.PlayedHandView"

    id: str
    site: str
    game: str
    time: datetime | None  # as printed, with no time zone
    unit: str  # a currency such as "USD", or "tournament chips", "play money" or "chips"
    big_blind: Decimal
    hero: str | None  # who saved it
    seats: tuple[PlayedSeat, ...]
    actions: tuple[Action, ...]
    boards: tuple[Board, ...]  # several if it was run twice; none without a flop
    pots: tuple[PlayedPot, ...]  # the main pot first
    fees: Decimal  # all that the site took from them
    is_hero_unknown: bool = False  # whoever saved it was dealt in, but the file does not say where
    tournament: str | None = None  # the site's id for it
    is_first_table: bool = False  # of its tournament, as the only table of one is
    is_no_limit: bool = True

    def seat(self, name: str) -> PlayedSeat | None:
        """The seat of the player with that name, or None if no such player was dealt in."""
        for seat in self.seats:
            if seat.name == name and seat.status != "out":
                return seat
        return None

    def states(self) -> Iterator[HandState]:
        """The table before each action, from the first ante or blind on."""
        seat_of = {seat.name: number for number, seat in enumerate(self.seats)}
        stacks = [seat.stack for seat in self.seats]
        bets, street_bets = [_ZERO] * len(stacks), [_ZERO] * len(stacks)
        pot, folded, street = _house_money(self), frozenset[int](), ""
        dead_money = _kinds_of_dead_money(self)
        for action in self.actions:
            if action.street != street:
                street, street_bets = action.street, [_ZERO] * len(stacks)
                board = boards_on(self, street)[0]
            seat = seat_of[action.player]
            call = min(max(bets) - bets[seat], stacks[seat]) if action.kind in DECISIONS else _ZERO
            yield HandState(
                action=action,
                seat=seat,
                board=board,
                pot=pot,
                call=call,
                stacks=tuple(stacks),
                bets=tuple(bets),
                street_bets=tuple(street_bets),
                folded=folded,
            )
            pot += action.amount
            stacks[seat] -= action.amount
            if action.kind not in dead_money:
                bets[seat] += action.amount
            if action.kind not in DEAD_MONEY:
                street_bets[seat] += action.amount
            if action.kind == "fold":
                folded |= {seat}

    def __repr__(self) -> str:
        return f"<PlayedHand {self.id}: {self.site}, {self.game}, {len(self.seats)} seats>"


def cards_on(hand: PlayedHand, seat: PlayedSeat, street: str) -> tuple[Card, ...]:
    """The cards that a seat held on a street, as far as they are known by the end."""
    game = GAMES[hand.game]
    return seat.cards if game.has_board else seat.cards[: STUD_STREETS[street] - seat.hidden]


def boards_on(hand: PlayedHand, street: str) -> list[Board]:
    """The distinct boards as they stood on a street. Before the flop, that is one empty board."""
    size = streets_of(GAMES[hand.game])[street]
    return list(dict.fromkeys([board[:size] for board in hand.boards])) or [()]


def has_shown(hand: PlayedHand, seat: PlayedSeat) -> bool:
    """Whether the hand came to show all the cards that a seat was dealt."""
    game = GAMES[hand.game]
    return not seat.hidden and len(seat.cards) >= (game.hole if game.has_board else DOWN_CARDS + 1)


def showdown_seats(hand: PlayedHand) -> list[PlayedSeat]:
    """The seats that reached the showdown, or none if all but one folded."""
    live = [seat for seat in hand.seats if seat.status == "in"]
    return live if len(live) > 1 else []


def _kinds_of_dead_money(hand: PlayedHand) -> tuple[str, ...]:
    """The kinds of action that are no bet. Antes are bets if a player is all in for part of one."""
    antes = {action.player: action.amount for action in hand.actions if action.kind == "ante"}
    whole_ante = max(antes.values(), default=_ZERO)
    is_short = any(antes.get(seat.name) == seat.stack < whole_ante for seat in hand.seats)
    return ("dead",) if is_short else DEAD_MONEY


def _house_money(hand: PlayedHand) -> Decimal:
    """What the site added to the pots."""
    pots = sum([pot.amount for pot in hand.pots], Decimal(0))
    return pots - sum([seat.put_in for seat in hand.seats])


@public
class Skipped(NamedTuple):
    """A hand that could not be read: where it is, and why."""

    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return printable(f"{self.file}, line {self.line}: {self.reason}")


class UnreadableHand(Exception):
    """A hand cannot be read, and is to be skipped. This error never leaves the library."""
