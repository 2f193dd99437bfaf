"""Converters for programs that move over from treys (or deuces). They do not need it installed."""

import operator

from pokerodds.base.errors import CardError, quote
from pokerodds.base.limits import whole_number
from pokerodds.cards.card import DECK, Card
from pokerodds.hands.showdown import KEV_RANKS

__all__ = ["from_card", "from_rank", "to_card", "to_rank"]

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


def to_card(card: int | str) -> int:
    """The treys integer for a card: a rank bit, a suit bit, the rank, and the rank's prime."""
    rank, suit = divmod(Card(card), 4)
    return 1 << 16 + rank | 8 >> suit << 12 | rank << 8 | _PRIMES[rank]


_CARDS = {to_card(card): card for card in DECK}


def from_card(number: int) -> Card:
    """The card that a treys integer stands for."""
    try:
        return _CARDS[operator.index(number)]
    except (KeyError, TypeError):
        raise CardError(f"{quote(number)} is not a treys card, as from Card.new('Ah')") from None


def to_rank(strength: int) -> int:
    """The number that treys and phevaluator give a hand, where 1 is best."""
    return KEV_RANKS + 1 - whole_number("a strength", strength, 1, KEV_RANKS)


def from_rank(rank: int) -> int:
    """The strength of a hand that treys or phevaluator gave this rank."""
    return KEV_RANKS + 1 - whole_number("a treys rank", rank, 1, KEV_RANKS)
