"""Reads the calculator's fields, each by itself, so that every fault is told beside its cause."""

import operator
from collections.abc import Callable
from typing import Any

import pokerodds as po
from pokerodds.analysis.entrants import Entrant, suitless_ranks
from pokerodds.base.command_lines import SEED, command_line, format_amounts
from pokerodds.base.errors import warn
from pokerodds.base.limits import MAX_OPPONENTS, MAX_PLAYERS, whole_number
from pokerodds.cards.card import CardSet, as_dealt, card_set, format_cards, union
from pokerodds.hands.pots import read_chips
from pokerodds.ranges.editing import RangeText
from pokerodds.rules.boards import read_second_board
from pokerodds.rules.games import HOLDEM, find_game
from pokerodds.tournament.icm import read_tournament

from ..amounts import Amounts, read_prizes
from .asked import Asked
from .editor import read_seat

_NEEDS = {
    "call": "pot",
    "bets": "stacks",
    "middle": "stacks",
    "prizes": "stacks",
    "others": "prizes",
}


class Spot:
    """A field that has an error is left empty, and the error is in `asked.messages`."""

    def __init__(self, asked: Asked) -> None:
        self.asked, self.game = asked, find_game(asked.text("game"))
        self.texts = list(map(RangeText.of, asked.several("seats", str)))
        whole_number("the number of seats", len(self.texts), 1, MAX_PLAYERS)
        self.chosen = whole_number("the seat", asked.one("chosen", int), 0, len(self.texts) - 1)
        self.opponents = whole_number("opponents", asked.one("opponents", int), 0, MAX_OPPONENTS)

        self.board = self.dead = ""
        self.second: str | None = None
        self.seats: dict[int, Entrant] = {}
        self.places: dict[str, CardSet] = {}  # all known cards
        if self.game.has_board:
            self._read_boards()
        self._read_dead()
        for number in range(len(self.texts)):
            self._read_seat(number)

        self.price: tuple[float, float] | None = None
        self.all_in: dict[str, Any] = {}  # the arguments about chips, if there are stacks
        self._read_chips()

    @property
    def seen(self) -> CardSet:
        return sum(self.places.values())

    @property
    def players(self) -> list[str]:
        dealt = [str(text.until(len(self.board) // 2)) or "random" for text in self.texts]
        return dealt + ["random"] * self.opponents

    @property
    def is_against_random(self) -> bool:
        """Whether `odds` is the call to make. Before the flop, dead cards can make that slow."""
        first, *others = self.seats.values()
        is_plain = self.game == HOLDEM and self.second is None and not self.all_in
        is_quick = len(self.board) >= 6 or not self.board + self.dead
        is_alone = first.known.bit_count() == 2 and not any(o.known or o.hands for o in others)
        return is_plain and is_alone and (is_quick or len(self.players) > MAX_PLAYERS)

    @property
    def takes_outs(self) -> bool:
        """Whether `outs` can play it, once there is a flop or a turn."""
        return self.second is None and len(self.players) <= MAX_PLAYERS

    @property
    def cards(self) -> dict[str, Any]:
        """The arguments that most calls take."""
        return {"board": self.board, "dead": self.dead, "game": self.game.name}

    @property
    def effort(self) -> dict[str, Any]:
        return {"seed": SEED, "progress": self.asked.progress}

    def from_seat(self, seat: int) -> list[str]:
        players = self.players
        return [players.pop(seat), *players]

    def _place(self, name: str, cards: CardSet) -> None:
        self.game.check_in_deck(cards)
        union(self.places | {name: cards})
        self.places[name] = cards

    def _read_boards(self) -> None:
        with self.asked.beside("board"):
            board = as_dealt(self.asked.text("board"))
            self.game.check_board(len(board) // 2)
            self._place("the board", card_set(board))
            self.board = board
            if len(board) in (2, 4):
                warn("the rest of the flop is dealt at random")
        if self.asked.one("boards", int) > 1:
            with self.asked.beside("second"):
                second = as_dealt(self.asked.text("second"))
                cards = read_second_board(self.game, self.board, second)
                self._place("the second board", cards & ~card_set(self.board))
                self.second = second
                if self.board and not second:
                    warn("all five are to come. To run it twice, deal it the first board's cards")

    def _read_dead(self) -> None:
        with self.asked.beside("dead"):
            if not suitless_ranks(dead := self.asked.text("dead"), self.game):
                self._place("the dead cards", card_set(dead := as_dealt(dead)))
            self.dead = dead

    def _read_seat(self, number: int) -> None:
        with self.asked.beside(f"seat{number}"):
            dealt = self.texts[number].until(len(self.board) // 2)
            seat = read_seat(str(dealt), self.game, self.board, number)
            self._place(f"player {number + 1}'s hand", seat.known)
            self.seats[number] = seat
            if waiting := [own for own in self.texts[number].filters if own not in dealt.filters]:
                warn(f"the {waiting[0][0]}'s filter is left out until that street is dealt")

    def _read_chips(self) -> None:
        """The price of a call and an all-in count the pot differently, so each has its own."""
        asked, amounts = self.asked, Amounts()
        readers: dict[str, Callable[[str], object]] = {
            "pot": lambda text: amounts.one("the pot", text),
            "call": lambda text: amounts.one("the call", text),
            "stacks": lambda text: amounts.several("this", text, len(self.players)),
            "bets": lambda text: amounts.several("this", text, len(self.players)),
            "middle": lambda text: amounts.one("the pot", text),
            "prizes": lambda text: read_prizes("the list of prizes", text),
            "others": lambda text: amounts.some("the list of other stacks", text),
        }
        chips: dict[str, Any] = {}
        for field in filter(asked.text, readers):
            with asked.beside(field):
                if field in ("pot", "call") and asked.text("stacks"):
                    warn("not used, as there are stacks")
                elif field in _NEEDS and _NEEDS[field] not in chips:
                    warn(f"not used without the {_NEEDS[field]}")
                else:
                    chips[field] = readers[field](asked.text(field))
        if "stacks" in chips:
            self.all_in = {{"middle": "pot"}.get(name, name): own for name, own in chips.items()}
            with asked.beside("stacks"):
                read_chips(chips["stacks"], chips.get("middle", 0), "stack", len(self.players))
                with asked.beside("bets"):
                    bets = chips.get("bets", [0] * len(self.players))
                    read_chips(bets, 0, "bet")
                    totals = list(map(operator.add, chips["stacks"], bets))
                    with asked.beside("prizes"):
                        read_tournament(totals, chips.get("prizes"), chips.get("others", ()))
        elif "call" in chips:
            with asked.beside("call"):
                po.pot_odds(0, chips["pot"], chips["call"])
                self.price = chips["pot"], chips["call"]

    def command(self, is_exact: bool) -> str:
        chips = self.all_in or dict(zip(("pot", "call"), self.price or (), strict=False))
        options: dict[str, str | None] = {
            "board": self.board or None,
            "second-board": self.second,
            "dead": self.dead or None,
        }
        options |= {name: _amounts(own) for name, own in chips.items()}
        if self.is_against_random:
            words = ["odds", self.hole]
            options["opponents"] = str(len(self.players) - 1)
        else:
            words = ["equity", *self.players]
            options["game"] = None if self.game == HOLDEM else self.game.name
            options["seed"] = None if is_exact else str(SEED)
        return command_line(words, options)

    @property
    def hole(self) -> str:
        return format_cards(self.seats[0].known)


def _amounts(chips: float | list[float]) -> str:
    return format_amounts(chips if isinstance(chips, list) else [chips])
