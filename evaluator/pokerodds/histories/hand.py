"""A hand that was played, as every format is read."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from pokerodds.base.errors import printable
from pokerodds.base.public import public
from pokerodds.base.results import Shown
from pokerodds.cards.card import Card
from pokerodds.rules.games import Game

BOARD_STREETS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}  # and the board's cards on each
STUD_STREETS = {"third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}  # and a hand's
DOWN_CARDS = 2  # that a stud hand starts with

# The units that are no currency.
TOURNAMENT_CHIPS, PLAY_MONEY, CHIPS = "tournament chips", "play money", "chips"

Kind: TypeAlias = Literal["ante", "dead", "blind", "fold", "check", "call", "bet", "raise"]
DEAD_MONEY, DECISIONS = ("ante", "dead"), ("fold", "check", "call", "bet", "raise")


def streets_of(game: Game) -> dict[str, int]:
    return BOARD_STREETS if game.has_board else STUD_STREETS


@public
class Action(NamedTuple):
    street: str
    player: str
    kind: Kind  # a straddle or a bring-in is a blind, and "dead" is a blind that is no bet
    amount: Decimal  # the chips that it added


@public
class PlayedSeat(NamedTuple):
    name: str
    stack: Decimal  # before the hand; infinite if the file does not say
    cards: tuple[Card, ...]  # those that are known, in the order dealt
    put_in: Decimal  # without a bet that nobody called
    net: Decimal
    won: Decimal  # from the pots, after fees
    status: Literal["out", "folded", "in"]  # at the end; "out" was not dealt in
    cashed_out: bool  # or took insurance
    hidden: int  # in stud, the first cards that are not known, and that `cards` leaves out
    player_id: str = ""  # where the site has one that outlasts a change of name


class PlayedPot(NamedTuple):
    amount: Decimal  # before fees
    seats: tuple[int, ...]  # that could win it


@public
@dataclass(frozen=True, repr=False)
class PlayedHand(Shown):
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
    boards: tuple[tuple[Card, ...], ...]  # several if it was run twice; none without a flop
    pots: tuple[PlayedPot, ...]  # the main pot first
    fees: Decimal  # all that the site took from them
    is_hero_unknown: bool = False  # whoever saved it was dealt in, but the file does not say where

    def seat(self, name: str) -> PlayedSeat | None:
        """That of a player who was dealt in."""
        for seat in self.seats:
            if seat.name == name and seat.status != "out":
                return seat
        return None

    def __repr__(self) -> str:
        return f"<PlayedHand {self.id}: {self.site}, {self.game}, {len(self.seats)} seats>"


def house_money(hand: PlayedHand) -> Decimal:
    """What the site added to the pots."""
    pots = sum([pot.amount for pot in hand.pots], Decimal(0))
    return pots - sum([seat.put_in for seat in hand.seats])


@public
class Skipped(NamedTuple):
    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return printable(f"{self.file}, line {self.line}: {self.reason}")


class Unreadable(Exception):
    """Why a hand is skipped. It never leaves the library."""
