"""Follows a range down the streets of a board, keeping what each street's filter allows."""

from typing import NamedTuple

from pokerodds.base.errors import RangeError, quote
from pokerodds.cards.card import Cards, CardSet, card_set, parse_cards
from pokerodds.hands.classes import Classes
from pokerodds.rules.games import Game, count_cards

from .filters import STREET_CARDS, kept_by, read_streets
from .range import Range, part_of, unblocked, weights_of


class NothingKeptError(RangeError):
    """A fault of the board as much as of the range."""


class Stage(NamedTuple):
    street: str
    text: str  # of the filter
    before: Range
    kept: Range

    def counts(self, seen: CardSet) -> tuple[int, int]:
        """The hands before and after it that these cards leave possible."""
        return len(unblocked(self.before, seen)), len(unblocked(self.kept, seen))


class Followed(NamedTuple):
    whole: Range
    hands: Range  # after the last filter
    stages: list[Stage]


def follow(hands: Range | str, board: Cards, game: Game) -> Followed:
    """Text can have filters, as in "/ flop: fd"."""
    text, filters = read_streets(hands, game) if isinstance(hands, str) else (hands, [])
    whole = Range(text, game.name)
    current, stages = whole, []
    cards = parse_cards(board) if filters else ()
    for street, wording, selection in filters:
        if len(cards) < STREET_CARDS[street]:
            raise RangeError(
                f"the range is filtered on the {street}, which is not dealt yet: "
                f"the board has {count_cards(len(cards))}"
            )
        shown = cards[: STREET_CARDS[street]]
        before = unblocked(current, card_set(cards))
        classes = Classes(game, card_set(shown), weights_of(before).bits)
        current = part_of(before, kept_by(selection, classes))
        if not current:
            raise NothingKeptError(
                f"the filter {quote(wording)} keeps none of the {len(before):,} hands that reach "
                f"the {street} {''.join(map(str, shown))}"
            )
        stages.append(Stage(street, wording, before, current))
    return Followed(whole, current, stages)
