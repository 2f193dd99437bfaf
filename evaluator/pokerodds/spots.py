"""A spot: the players, board and dead cards of an equity question, checked and ready to run."""

from collections.abc import Iterable
from math import comb
from typing import Any, NamedTuple

from . import tables
from .cards import Cards, CardSet, card_set, lane, spell, union
from .errors import DealError, RangeError, listing
from .games import Game, find_game
from .hands import as_players
from .limits import MAX_PATTERN_HANDS, MAX_PLAYERS
from .seats import Player, Seat, read_player

SUIT_PAIRS = ((0, 1), (0, 2), (1, 2), (0, 3), (1, 3), (2, 3))  # in the order of the core's bits


class Spot(NamedTuple):
    game: Game
    board: CardSet
    deck: CardSet  # all but the board, the dead cards and the players' known cards
    seats: tuple[Seat, ...]  # as the core deals them: shortest lists first, random cards last
    twins: int = 0  # a bit for each pair of suits that the spot cannot tell apart

    @property
    def order(self) -> list[int]:
        """Each player's seat."""
        return sorted(range(len(self.seats)), key=lambda seat: self.seats[seat].number)

    @property
    def to_come(self) -> int:
        return self.game.board - self.board.bit_count()

    @property
    def relabellings(self) -> int:
        """How many ways to rename the suits leave the spot as it is."""
        twins = self.twins
        return (1 + (twins & 1)) * (1 + (twins & 6).bit_count()) * (1 + (twins & 56).bit_count())

    def choices(self) -> list[int]:
        """How many ways there are to deal each seat in turn, clashes included."""
        left, choices = self.deck.bit_count(), []
        for seat in self.seats:
            choices.append(seat.count or comb(left, seat.missing))
            left -= self.game.hole - seat.known.bit_count()
        return choices

    def with_seats(self, seats: Iterable[Seat]) -> "Spot":
        ordered = tuple(sorted(seats, key=lambda seat: (seat.missing, len(seat.holdings))))
        return Spot(self.game, self.board, self.deck, ordered, self.twins)

    def listed(self) -> "Spot":
        """The same two-card spot with every seat's random cards spelled out."""
        return self.with_seats(seat.listed(self.deck) for seat in self.seats)

    def with_twins(self) -> "Spot":
        fixed = [self.board, self.deck, *(seat.known for seat in self.seats)]
        lanes = [[lane(cards, suit) for cards in fixed] for suit in range(4)]
        twins = sum(
            1 << bit
            for bit, (one, other) in enumerate(SUIT_PAIRS)
            if lanes[one] == lanes[other] and all(s.ignores_swap(one, other) for s in self.seats)
        )
        return Spot(self.game, self.board, self.deck, self.seats, twins)

    def for_core(self) -> Any:
        game = self.game
        high, low = tables.table(game.high.name), game.low and tables.table(game.low.name)
        seats = tuple(seat[2:8] for seat in self.seats)  # from `known` to `proposal`
        rules = (high, low, game.hole, game.board, game.two_play)
        return (*rules, self.board, self.deck, self.twins, seats)


def read_spot(players: Iterable[Player], board: Cards, dead: Cards, game: str) -> Spot:
    rules = find_game(game)
    listed = as_players(players, MAX_PLAYERS)
    if len(listed) < 2:
        raise DealError("at least two players are needed; add 'random' for an unknown opponent")
    seats = [read_player(number, player, rules) for number, player in enumerate(listed)]
    shared, gone = card_set(board), card_set(dead)
    rules.check_board(shared.bit_count())
    places = {f"player {seat.number + 1}'s hand": seat.known for seat in seats}
    seen = union({**places, "the board": shared, "the dead cards": gone})
    rules.check_in_deck(seen)
    needed, left = len(seats) * rules.hole + rules.board, (rules.deck ^ gone).bit_count()
    if needed > left:
        raise DealError(
            f"too many players: {len(seats)} need {needed} cards in {rules.name}, "
            f"but the deck has {left}{' without the dead cards' if gone else ''}"
        )
    spot = Spot(rules, shared, rules.deck ^ seen, ())
    dealt: list[Seat] = []
    for seat in seats:
        dealt.append(_remove_cards(seat, spot, MAX_PATTERN_HANDS - sum(s.count for s in dealt)))
        if not (dealt[-1].holdings or seat.known or seat.missing):
            raise _blocked(seat, seats, shared, gone)
    return spot.with_seats(dealt)


def _remove_cards(seat: Seat, spot: Spot, room: int) -> Seat:
    """The seat with only the holdings that the deck allows."""
    if seat.known or seat.missing:
        return seat
    if seat.combos is not None:
        seen = spot.game.deck ^ spot.deck
        combos = seat.combos
        return seat.listing({c: w for c, w in combos.items() if not c & seen} if seen else combos)
    from .patterns import pattern_seat

    try:
        return pattern_seat(seat, spot.game.hole, spot.deck, room)
    except RangeError as error:
        raise RangeError(f"player {seat.number + 1}: {error}") from None


def _blocked(seat: Seat, seats: list[Seat], board: CardSet, dead: CardSet) -> DealError:
    places = {other.name: other.known for other in seats}
    places |= {f"the board ({spell(board)})": board, f"the dead cards ({spell(dead)})": dead}
    culprits = [
        place
        for place, cards in places.items()
        if cards and (seat.combos is None or any(combo & cards for combo in seat.combos))
    ]
    reason = f": every one is blocked by {listing(culprits)}" if culprits else ""
    return DealError(f"{seat.name} has no possible hand{reason}")
