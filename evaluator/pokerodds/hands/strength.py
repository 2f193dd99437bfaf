"""Strengths: what the compiled `evaluate` falls back on, and the category of each."""

from pokerodds.base.errors import DealError, quote
from pokerodds.base.limits import whole_number
from pokerodds.cards.card import Cards, card_set
from pokerodds.core.ranking import strength, use_for_evaluate
from pokerodds.rules.games import HOLDEM, count_cards, find_game
from pokerodds.rules.shape import Category
from pokerodds.tables.rankings import category_numbers, load_table, top_strength


def evaluate_any(cards: Cards) -> int:
    """The strength of 5 to 7 cards in any notation, as the fallback of the compiled `evaluate`.

    C calls it for the first hand, for the less plain ways to write cards, and for errors.
    """
    hand = card_set(cards)
    if not 5 <= hand.bit_count() <= 7:
        card_count = count_cards(hand.bit_count())
        raise DealError(f"{quote(cards)} has {card_count}; evaluate needs 5, 6 or 7")
    table = load_table(HOLDEM.high.name)
    use_for_evaluate(table)
    return strength(table, False, hand, 0)


def category_of(strength: int, game: str = "holdem") -> Category:
    """The category of a strength that `evaluate` or `evaluate_many` gave for this game."""
    name = find_game(game).high.name
    strength = whole_number("a strength", strength, 1, top_strength(name))
    return Category(category_numbers(name)[strength])
