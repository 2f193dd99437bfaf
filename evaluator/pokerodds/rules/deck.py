"""A deck to shuffle and deal from."""

import random
from collections.abc import Iterator

from pokerodds.base.errors import DealError
from pokerodds.base.limits import seed_or_random, whole_number
from pokerodds.base.public import public
from pokerodds.cards.card import Card, cards_in

from .games import find_game


@public
class Deck:
    """The game's cards, in order from 2c to As until shuffled. A seed repeats the shuffles."""

    def __init__(self, seed: int | None = None, game: str = "holdem") -> None:
        self._random = random.Random(None if seed is None else seed_or_random(seed))
        self._cards = sorted(cards_in(find_game(game).deck))
        self._dealt = 0

    def shuffle(self) -> None:
        """Gathers the dealt cards, and shuffles the whole deck."""
        self._random.shuffle(self._cards)
        self._dealt = 0

    def card(self, position: int) -> Card:
        """The card at a position of the whole deck, dealt or not. The top card is 1."""
        return self._cards[whole_number("position", position, 1, len(self._cards), DealError) - 1]

    def deal(self, count: int = 1) -> tuple[Card, ...]:
        """Takes cards from the top."""
        count = whole_number("the number of cards to deal", count, 0, len(self), DealError)
        self._dealt += count
        return tuple(self._cards[self._dealt - count : self._dealt])

    def __len__(self) -> int:
        return len(self._cards) - self._dealt

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards[self._dealt :])

    def __repr__(self) -> str:
        return f"<Deck with {len(self)} cards left>"
