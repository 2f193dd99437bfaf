"""A spot: the players, board and dead cards of an equity question, checked and ready to run."""

from collections.abc import Iterable
from math import comb
from typing import NamedTuple

from pokerodds.base.errors import quote
from pokerodds.cards.card import CardSet
from pokerodds.cards.holdings import UNLISTED, Holdings
from pokerodds.cards.suits import Twins, twins_of
from pokerodds.core.kernels import CoreSeat, CoreSpot
from pokerodds.rules.games import Game
from pokerodds.tables.rankings import load_table


class Seat(NamedTuple):
    """A player holds `known`, and then one of `holdings`, or else `missing` random cards."""

    number: int  # the player's place in the caller's list, from 0
    label: object = ""  # whose text names the player in messages
    known: CardSet = 0
    missing: int = 0
    holdings: Holdings = UNLISTED

    @property
    def name(self) -> str:
        return player_name(self.number, self.label)

    def listed(self, deck: CardSet) -> "Seat":
        """The same seat with its random cards spelled out as holdings."""
        if not self.missing:
            return self
        return self._replace(missing=0, holdings=Holdings.every(self.missing, deck))

    def holes(self) -> Iterable[tuple[CardSet, float]]:
        """Each hand of a seat that misses no cards, with its weight."""
        if not self.holdings:
            return [(self.known, 1.0)]
        hands = (self.known | holding for holding in self.holdings.hands)
        return zip(hands, self.holdings.weights, strict=True)


class Wanted(NamedTuple):
    """The optional parts of a tally."""

    categories: bool = False
    next_cards: bool = False  # of the first player
    combos: bool = False


class Spot(NamedTuple):
    game: Game
    board: CardSet
    deck: CardSet  # all but the board, the dead cards and the players' known cards
    seats: tuple[Seat, ...]  # as the core deals them: shortest lists first, random cards last
    wanted: Wanted = Wanted()

    @property
    def order(self) -> list[int]:
        """Each player's seat."""
        return sorted(range(len(self.seats)), key=lambda seat: self.seats[seat].number)

    @property
    def to_come(self) -> int:
        return self.game.board - self.board.bit_count()

    def choices(self) -> list[int]:
        """How many ways there are to deal each seat in turn, clashes included."""
        left, choices = self.deck.bit_count(), []
        for seat in self.seats:
            choices.append(len(seat.holdings) or comb(left, seat.missing))
            left -= self.game.hole - seat.known.bit_count()
        return choices

    def with_seats(self, seats: Iterable[Seat]) -> "Spot":
        ordered = tuple(sorted(seats, key=lambda seat: (seat.missing, len(seat.holdings))))
        return Spot(self.game, self.board, self.deck, ordered, self.wanted)

    def listed(self) -> "Spot":
        """The same spot with every seat's random cards spelled out."""
        if not self.seats[-1].missing:
            return self
        return self.with_seats(seat.listed(self.deck) for seat in self.seats)

    def twins(self) -> Twins:
        twins = twins_of(self.board, self.deck, *[seat.known for seat in self.seats])
        for seat in self.seats:
            twins = twins and seat.holdings.twins(twins)
        return twins

    def for_core(self, twins: Twins = 0) -> CoreSpot:
        game, wanted = self.game, self.wanted
        seats = [
            CoreSeat(s.known, s.missing, s.holdings.packed_hands, s.holdings.packed_weights)
            for s in self.seats
        ]
        return CoreSpot(
            high=load_table(game.high.name),
            low=game.low and load_table(game.low.name),
            hole_size=game.hole,
            board_size=game.board,
            two_play=game.two_play,
            board=self.board,
            deck=self.deck,
            twins=twins,
            seats=tuple(seats),
            categories=wanted.categories,
            focus=self.order[0] if wanted.next_cards else None,
            holdings=wanted.combos,
        )


def player_name(number: int, label: object) -> str:
    return f"player {number + 1} ({quote(str(label))})"
