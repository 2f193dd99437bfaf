"""A spot: the players, board and dead cards of an equity question, checked and ready to run."""

from array import array
from collections.abc import Iterable
from functools import cache
from math import comb, fsum
from typing import NamedTuple

from pokerodds.base.errors import quote
from pokerodds.cards.card import CardSet
from pokerodds.cards.holdings import NO_HOLDINGS, Holdings, UnlistedRange
from pokerodds.cards.suits import IsomorphicSuits, isomorphic_suits_of
from pokerodds.core.kernels import CoreRules, CoreSeat, CoreSpot
from pokerodds.hands.pots import Pot
from pokerodds.rules.games import Game
from pokerodds.tables.rankings import load_pair_table, load_table


class Seat(NamedTuple):
    """One player's possible hands.

    The player holds `known`, and then one of `holdings`, or else `missing` random cards. A range
    that is too wide to list has no holdings, and gives those random cards their weight instead.
    """

    number: int  # the player's position in the caller's list, from 0
    label: object = ""  # its text names the player in messages
    known: CardSet = 0
    missing: int = 0
    holdings: Holdings = NO_HOLDINGS
    unlisted_range: UnlistedRange | None = None

    @property
    def is_range(self) -> bool:
        return bool(self.holdings or self.unlisted_range)

    def for_core(self) -> CoreSeat:
        weights = (self.unlisted_range or self.holdings).packed_weights
        planes = self.unlisted_range.planes if self.unlisted_range else b""
        return CoreSeat(self.known, self.missing, self.holdings.packed_hands, weights, planes)

    @property
    def name(self) -> str:
        return player_name(self.number, self.label)

    def ways(self, deck: CardSet) -> int:
        """How many hands the seat can hold, if no other seat has taken cards of the deck."""
        return len(self.holdings) or comb(deck.bit_count(), self.missing)

    def listed(self, deck: CardSet) -> "Seat":
        """The same seat, with every way to deal its random cards listed as a holding."""
        if not self.missing:
            return self
        return self._replace(missing=0, holdings=Holdings.every(self.missing, deck))

    def part(self, part: int, parts: int) -> "Seat":
        """The same seat with only every `parts`-th holding, from the one numbered `part`."""
        return self._replace(holdings=self.holdings.part(part, parts)) if parts > 1 else self

    def holes(self) -> Iterable[tuple[CardSet, float]]:
        """Each hand of a seat that misses no cards, with its weight."""
        if not self.holdings:
            return [(self.known, 1.0)]
        hands = map(self.known.__or__, self.holdings.hands) if self.known else self.holdings.hands
        return zip(hands, self.holdings.weights, strict=True)


class Wanted(NamedTuple):
    """The optional sums that a tally should have, besides each seat's."""

    categories: bool = False
    next_cards: bool = False  # of the first player
    combos: bool = False
    # If there are side pots: every pot that is played for, the main one first.
    pots: tuple[Pot, ...] = ()
    outcomes: bool = False


class Spot(NamedTuple):
    """The game, the cards and the seats of one equity question."""

    game: Game
    board: CardSet
    deck: CardSet  # all but the board, the dead cards and the players' known cards
    seats: tuple[Seat, ...]  # as the core deals them: shortest lists first, random cards last
    wanted: Wanted = Wanted()
    second_board: CardSet | None = None  # with the cards that lead both; it needs the outcomes

    @property
    def order(self) -> list[int]:
        """The index in `seats` of each player, in the caller's order."""
        return sorted(range(len(self.seats)), key=lambda seat: self.seats[seat].number)

    @property
    def to_come(self) -> int:
        """How many board cards are still to come."""
        return self.game.board - self.board.bit_count()

    @property
    def lists(self) -> int:
        """How many seats list their holdings."""
        return len([seat for seat in self.seats if seat.holdings.packed_hands])

    def choices(self) -> list[int]:
        """How many ways there are to deal each seat in turn, clashes included."""
        left, choices = self.deck.bit_count(), []
        for seat in self.seats:
            choices.append(len(seat.holdings) or comb(left, seat.missing))
            left -= self.game.hole - seat.known.bit_count()
        return choices

    def with_seats(self, seats: Iterable[Seat]) -> "Spot":
        """The same spot with these seats, sorted into the order of dealing."""
        return self._replace(seats=in_order(seats))

    def listed(self) -> "Spot":
        """The same spot, with every seat's random cards listed as holdings."""
        if not self.seats[-1].missing:
            return self
        return self.with_seats(seat.listed(self.deck) for seat in self.seats)

    def isomorphic_suits(self) -> IsomorphicSuits:
        """The pairs of suits that can be swapped without changing the spot."""
        known = [seat.known for seat in self.seats]
        suits = isomorphic_suits_of(self.board, self.second_board or 0, self.deck, *known)
        for seat in self.seats:
            if seat.unlisted_range or not suits:
                return 0
            suits = seat.holdings.isomorphic_suits(suits)
        return suits

    def for_core(
        self, isomorphic_suits: IsomorphicSuits = 0, pair_tables: bool = False
    ) -> CoreSpot:
        """The spot as the kernels take it. `pair_tables` adds the tables that some of them read."""
        game, low, wanted = self.game, self.game.low, self.wanted
        by_pairs = pair_tables and game.has_board
        masks, amounts = self._side_pots() if wanted.pots else (b"", b"")
        return CoreSpot(
            rules=core_rules(game),
            board=self.board,
            deck=self.deck,
            isomorphic_suits=isomorphic_suits,
            seats=tuple([seat.for_core() for seat in self.seats]),
            categories=wanted.categories,
            focus=self.order[0] if wanted.next_cards else None,
            holdings=wanted.combos,
            side_seats=masks,
            side_amounts=amounts,
            high_pairs=load_pair_table(game.high.name, game.two_play) if by_pairs else b"",
            low_pairs=load_pair_table(low.name, game.two_play) if by_pairs and low else b"",
            second_board=self.second_board,
            outcomes=wanted.outcomes,
        )

    def fields(self) -> list[int]:
        """The seats that play for each pot, from the main one, with a bit for each seat."""
        order = self.order
        fields = [(1 << len(order)) - 1]
        for pot in self.wanted.pots[1:]:
            fields.append(sum(1 << order[player] for player in pot.seats))
        return fields

    def _side_pots(self) -> tuple[bytes, bytes]:
        """The side pots' fields, and each pot's share of all the chips with the main one last."""
        main, *sides = self.wanted.pots
        total = fsum(pot.amount for pot in self.wanted.pots) or 1
        amounts = [float(pot.amount) / total for pot in (*sides, main)]
        return array("Q", self.fields()[1:]).tobytes(), array("d", amounts).tobytes()


def in_order(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """The seats in the order that the core deals them: shortest lists first, random cards last."""
    return tuple(sorted(seats, key=lambda seat: (seat.missing, len(seat.holdings.packed_hands))))


@cache
def core_rules(game: Game) -> CoreRules:
    return CoreRules(
        high=load_table(game.high.name),
        low=game.low and load_table(game.low.name),
        hole_size=game.hole,
        board_size=game.board,
        two_play=game.two_play,
    )


def player_name(number: int, label: object) -> str:
    return f"player {number + 1} ({quote(str(label))})"
