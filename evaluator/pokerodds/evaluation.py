"""What the compiled `evaluate` falls back on, and the category of a strength."""

from . import _core, tables
from .cards import Cards, card_set
from .errors import DealError, quote
from .games import HOLDEM, count_cards, find_game
from .limits import whole_number
from .shape import Category


def evaluate_any(cards: Cards) -> int:
    """Called from C for the first hand, for the less plain ways to write cards, and for errors."""
    hand = card_set(cards)
    if not 5 <= hand.bit_count() <= 7:
        found = count_cards(hand.bit_count())
        raise DealError(f"{quote(cards)} has {found}; evaluate needs 5, 6 or 7")
    table = tables.table(HOLDEM.high.name)
    _core.use_for_evaluate(table)
    return _core.strength(table, False, hand, 0)


def category_of(strength: int, game: str = "holdem") -> Category:
    """The category of a strength that `evaluate` or `evaluate_many` gave for this game."""
    name = find_game(game).high.name
    strength = whole_number("a strength", strength, 1, tables.top_strength(name))
    return Category(tables.fields(name)["category"][strength])
