"""Reads the calculator's fields one by one, so that each error goes to the field that caused it."""

from typing import Any

import pokerodds as po
from pokerodds.analysis.entrants import Entrant, suitless_ranks
from pokerodds.base.command_lines import SEED
from pokerodds.base.errors import warn
from pokerodds.base.limits import MAX_OPPONENTS, MAX_PLAYERS, whole_number
from pokerodds.cards.card import Board, CardSet, card_set, format_in_order, union
from pokerodds.ranges.editing import RangeText
from pokerodds.rules.boards import read_second_board
from pokerodds.rules.games import find_game

from .chips import read_chip_fields
from .editor import read_seat
from .query import Query


class CalculatorForm:
    """The spot that the calculator's fields describe.

    A field that has an error is left empty, and the error is in the query's `messages`.
    """

    def __init__(self, query: Query) -> None:
        self.query, self.game = query, find_game(query.text("game"))
        self.texts = list(map(RangeText.of, query.items("seats", str)))
        seats = whole_number("the number of seats", len(self.texts), 1, MAX_PLAYERS)
        self.chosen = whole_number("the seat", query.value("chosen", int), 0, seats - 1)
        self.opponents = whole_number("opponents", query.value("opponents", int), 0, MAX_OPPONENTS)

        self.board: Board = ()
        self.second_board: Board | None = None
        self.dead = ""  # as text, since in razz they need no suits
        self.seats: dict[int, Entrant] = {}  # those that could be read, by number
        self._known_cards: dict[str, CardSet] = {}  # by their holder, such as "the board"
        if self.game.has_board:
            self._read_boards()
        self._read_dead()
        for number in range(seats):
            self._read_seat(number)
        self.chips = read_chip_fields(query, seats + self.opponents)

    @property
    def seen(self) -> CardSet:
        """Every card that is known to be somewhere."""
        return sum(self._known_cards.values())

    @property
    def players(self) -> list[Entrant]:
        """The seats, and then the random opponents."""
        return [*self.seats.values(), *[Entrant(0, "random")] * self.opponents]

    def players_from(self, seat: int) -> list[Entrant]:
        """The players, with that seat first."""
        players = self.players
        return [players.pop(seat), *players]

    @property
    def range_seats(self) -> list[int]:
        return [number for number, seat in self.seats.items() if seat.hands]

    @property
    def card_arguments(self) -> dict[str, Any]:
        """The arguments about cards that most calls take."""
        return {"board": self.board, "dead": self.dead, "game": self.game.name}

    @property
    def sampling_arguments(self) -> dict[str, Any]:
        """The seed and the progress callback, as arguments of a call that may sample."""
        return {"seed": SEED, "progress": self.query.progress}

    def _claim_cards(self, name: str, cards: CardSet) -> None:
        """Records who holds some cards, or raises if another holder has one of them."""
        self.game.check_in_deck(cards)
        union(self._known_cards | {name: cards})  # which raises if a card is held twice
        self._known_cards[name] = cards

    def _read_boards(self) -> None:
        with self.query.reporting_to("board"):
            board = po.parse_cards(self.query.text("board"))
            self.game.check_board(len(board))
            self._claim_cards("the board", card_set(board))
            self.board = board
            if len(board) in (1, 2):
                warn("the rest of the flop is dealt at random")
        if self.query.value("boards", int) > 1:
            with self.query.reporting_to("second"):
                second = po.parse_cards(self.query.text("second"))
                cards = read_second_board(self.game, self.board, second)
                self._claim_cards("the second board", cards & ~card_set(self.board))
                self.second_board = second
                if self.board and not second:
                    warn("all five are to come. To run it twice, deal it the first board's cards")

    def _read_dead(self) -> None:
        with self.query.reporting_to("dead"):
            dead = self.query.text("dead")
            if not suitless_ranks(dead, self.game):
                dead = format_in_order(dead)
                self._claim_cards("the dead cards", card_set(dead))
            self.dead = dead

    def _read_seat(self, number: int) -> None:
        with self.query.reporting_to(f"seat{number}"):
            text = self.texts[number]
            so_far = text.until(len(self.board))
            seat = read_seat(str(so_far), self.game, self.board, number)
            self._claim_cards(f"player {number + 1}'s hand", seat.known)
            self.seats[number] = seat
            for street, kept in text.filters:
                if (street, kept) not in so_far.filters:
                    warn(f"the {street}'s filter is left out until that street is dealt")
                    break
