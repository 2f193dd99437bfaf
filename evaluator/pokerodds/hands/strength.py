"""Strengths: what the compiled `evaluate` falls back on, and the category of each."""

from itertools import product

from pokerodds.base.errors import DealError, quote
from pokerodds.base.limits import whole_number
from pokerodds.cards.card import FULL_DECK, Cards, CardSet, card_set
from pokerodds.core.ranking import plain_set, strength, use_for_evaluate
from pokerodds.rules.games import HOLDEM, Game, count_cards, find_game
from pokerodds.rules.shape import Category
from pokerodds.tables.rankings import category_numbers, load_table, top_strength


def evaluate_any(cards: Cards) -> int:
    """Called from C for the first hand, for the less plain ways to write cards, and for errors."""
    hand = card_set(cards)
    if not 5 <= hand.bit_count() <= 7:
        found = count_cards(hand.bit_count())
        raise DealError(f"{quote(cards)} has {found}; evaluate needs 5, 6 or 7")
    table = load_table(HOLDEM.high.name)
    use_for_evaluate(table)
    return strength(table, False, hand, 0)


def category_of(strength: int, game: str = "holdem") -> Category:
    """The category of a strength that `evaluate` or `evaluate_many` gave for this game."""
    name = find_game(game).high.name
    strength = whole_number("a strength", strength, 1, top_strength(name))
    return Category(category_numbers(name)[strength])


class Ranker:
    """Ranks a game's hands one at a time, for callers that have very many as text."""

    def __init__(self, game: Game) -> None:
        self._game, self._table = game, load_table(game.high.name)
        self._outside = FULL_DECK ^ game.deck
        sizes = product(range(game.hole + game.board + 1), range(game.board + 1))
        self._sizes = {size for size in sizes if not game.showdown_fault(*size)}

    def strength(self, hole: CardSet, board: CardSet) -> int:
        self._game.check_showdown(hole.bit_count(), board.bit_count())
        return strength(self._table, self._game.two_play, hole, board)

    def plain_strength(self, hand: str, shown: str) -> int | None:
        """The short cut for text such as "AhKh". None for anything less plain, or wrong."""
        hole, board = plain_set(hand), plain_set(shown)
        if hole is None or board is None or hole & board or (hole | board) & self._outside:
            return None
        if (hole.bit_count(), board.bit_count()) not in self._sizes:
            return None
        return strength(self._table, self._game.two_play, hole, board)
