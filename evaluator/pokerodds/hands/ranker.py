"""Ranks one game's hands, for callers that have very many as text."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from pokerodds.cards.card import FULL_DECK, CardSet, cards_in
from pokerodds.core.ranking import plain_set, strength
from pokerodds.rules.games import Game
from pokerodds.tables.rankings import load_table

from .showdown import best_hand


class Low(NamedTuple):
    """A qualifying low hand."""

    name: str
    strength: int


class Ranker:
    """One game's ranking tables, loaded once for many hands."""

    def __init__(self, game: Game) -> None:
        self._game, self._table = game, load_table(game.high.name)
        sizes = product(range(game.hole + game.board + 1), range(game.board + 1))
        self._sizes = {size for size in sizes if not game.showdown_fault(*size)}
        self._lows: dict[int, Low | None] = {}

    def strength(self, hole: CardSet, board: CardSet) -> int:
        self._game.check_showdown(hole.bit_count(), board.bit_count())
        return strength(self._table, self._game.two_play, hole, board)

    def low(self, hole: CardSet, board: CardSet) -> Low | None:
        """The hand's qualifying low, or None if it has none or the game has no low."""
        game = self._game
        if game.low is None:
            return None
        low_strength = strength(load_table(game.low.name), game.two_play, hole, board)
        if low_strength not in self._lows:
            low = best_hand(cards_in(hole), cards_in(board), game.name).low
            self._lows[low_strength] = Low(low.name, low_strength) if low else None
        return self._lows[low_strength]

    def plain_strengths(self, hands: Iterable[str], boards: Iterable[str]) -> list[int]:
        """The strength of each hand on its board, by a fast path for text such as "AhKh".

        It gives 0 for text in any other form, and for an invalid hand.
        """
        table, two_play, sizes = self._table, self._game.two_play, self._sizes
        outside, strengths = FULL_DECK ^ self._game.deck, []
        for hole, board in zip(map(plain_set, hands), map(plain_set, boards), strict=True):
            if hole is None or board is None or hole & board or (hole | board) & outside:
                hole = board = 0
            fits = (hole.bit_count(), board.bit_count()) in sizes
            strengths.append(strength(table, two_play, hole, board) if fits else 0)
        return strengths
