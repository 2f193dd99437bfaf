"""Follows a range down the streets of a board, keeping what each street's filter allows."""

from typing import NamedTuple

from pokerodds.base.errors import RangeError, quote
from pokerodds.cards.card import Cards, CardSet, card_set, parse_cards
from pokerodds.rules.games import Game, count_cards

from .filters import STREET_CARDS, read_streets
from .range import Range, filtered, unblocked


class NothingKeptError(RangeError):
    """A filter keeps no hand, which is a fault of the board as much as of the range."""


class Stage(NamedTuple):
    """A range before and after one street's filter."""

    street: str
    text: str  # of the filter
    before: Range
    kept: Range

    def counts(self, seen: CardSet) -> tuple[int, int, float]:
        """The number of hands before and after the filter, and their weight after it.

        Hands that hold one of the `seen` cards are not counted.
        """
        kept = unblocked(self.kept, seen)
        return len(unblocked(self.before, seen)), len(kept), kept.weight


class FilteredRange(NamedTuple):
    """A range before any filter and after them all, with each step between."""

    whole: Range
    hands: Range  # after the last filter
    stages: list[Stage]


def apply_street_filters(hands: Range | str, board: Cards, game: Game) -> FilteredRange:
    """Applies the filters in a range's text, such as "/ flop: fd", street by street."""
    text, filters = read_streets(hands, game) if isinstance(hands, str) else (hands, [])
    whole = Range(text, game.name)
    current, stages = whole, []
    cards = parse_cards(board) if filters else ()
    for street, street_filter in filters:
        if len(cards) < STREET_CARDS[street]:
            raise RangeError(
                f"the range is filtered on the {street}, which is not dealt yet: "
                f"the board has {count_cards(len(cards))}"
            )
        street_board = cards[: STREET_CARDS[street]]
        before = unblocked(current, card_set(cards))
        current = filtered(before, street_filter, street_board)
        if not current:
            raise NothingKeptError(
                f"the filter {quote(street_filter.text)} keeps none of the {len(before):,} hands "
                f"that reach the {street} {''.join(map(str, street_board))}"
            )
        stages.append(Stage(street, street_filter.text, before, current))
    return FilteredRange(whole, current, stages)
