"""Cards: the `Card` type, every way to write them, and sets of them as bit masks."""

import operator
from collections.abc import Iterable, Mapping
from typing import Self, SupportsIndex, TypeAlias

from pokerodds.base.errors import CardError, RepeatedCardError, quote
from pokerodds.base.limits import first_items, whole_number
from pokerodds.base.public import public
from pokerodds.core.ranking import plain_cards, plain_set

from .notation import HOW_TO_WRITE, RANKS, SUITS, read_text

Cards: TypeAlias = str | Iterable[SupportsIndex | str]
CardSet: TypeAlias = int  # bit 16 * suit + rank for each card, as in the C core
Board: TypeAlias = tuple["Card", ...]  # in the order dealt
HandBits: TypeAlias = int  # a bit for each hand of one size, in the order of spaces.py

BITS = tuple(1 << 16 * (card % 4) + card // 4 for card in range(52))
FULL_DECK = sum(BITS)
ALL_RANKS = 0x1FFF  # the bits of one suit in a CardSet
_NAMES = [rank + suit for rank in RANKS for suit in SUITS]


@public
class Card(int):
    """A card, which is the integer `4 * rank + suit`: from 2c = 0 to As = 51."""

    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> Self:
        return super().__new__(cls, _read_card(card))

    @classmethod
    def from_number(cls, number: int) -> Self:
        """The card at a position in the ordered deck, from 2c = 1 to As = 52."""
        return cls(whole_number("a card's number", number, 1, 52, CardError) - 1)

    @property
    def rank(self) -> int:
        """The rank, from 0 (deuce) to 12 (ace)."""
        return self // 4

    @property
    def suit(self) -> int:
        """The suit, from 0 to 3: clubs, diamonds, hearts, spades."""
        return self % 4

    @property
    def number(self) -> int:
        """The card's position in the ordered deck, from 1 (2c) to 52 (As)."""
        return self + 1

    def __bool__(self) -> bool:
        """Every card is true, even the 2c, which is 0."""
        return True

    def __str__(self) -> str:
        return _NAMES[self]

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith(tuple("bdoxX")) else str(self), spec)


DECK = tuple(int.__new__(Card, card) for card in range(52))
_FROM_THE_HIGHEST = list(zip(DECK, BITS, strict=True))[::-1]


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """The cards in the order given, from text or from a sequence of ints and one-card strings."""
    return tuple([DECK[number] for number in _numbers(cards)])


def _numbers(cards: Cards) -> Iterable[int]:
    """The cards as integers in the order given, checked for repeats."""
    if (plain := plain_cards(cards)) is not None:
        return plain
    numbers = read_text(cards) if isinstance(cards, str) else list(map(_read_card, _items(cards)))
    if len(set(numbers)) < len(numbers):
        repeated = next(card for index, card in enumerate(numbers) if card in numbers[:index])
        shown = cards if isinstance(cards, str) else " ".join(str(DECK[n]) for n in numbers)
        raise RepeatedCardError(
            f"{DECK[repeated]} appears twice in {quote(shown)}; a deck has only one"
        )
    return numbers


def card_set(cards: Cards | None) -> CardSet:
    """The cards as a bit mask. None gives the empty set."""
    plain = plain_set(cards)
    if plain is not None:
        return plain
    return 0 if cards is None else sum([BITS[card] for card in _numbers(cards)])


def cards_in(cards: CardSet) -> list[Card]:
    """The cards of a set, from the highest down."""
    return [card for card, bit in _FROM_THE_HIGHEST if cards & bit]


def format_cards(cards: CardSet) -> str:
    """A set of cards as text, from the highest down, such as "AhKh"."""
    return "".join(map(str, cards_in(cards)))


def format_in_order(cards: Cards | None) -> str:
    """The cards as standard text, such as "KhAh", in the order given."""
    return "" if cards is None else "".join(map(_NAMES.__getitem__, _numbers(cards)))


def in_suit(cards: CardSet, suit: int) -> int:
    """The ranks that a set has in one suit, with a bit for each."""
    return cards >> 16 * suit & ALL_RANKS


def ranks_in(cards: CardSet) -> int:
    """The ranks that a set has in any suit, with a bit for each."""
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ALL_RANKS


def union(named_sets: Mapping[str, CardSet]) -> CardSet:
    """All the cards of several sets. A card that is in two raises an error that names both."""
    seen = 0
    for name, cards in named_sets.items():
        if repeated := seen & cards:
            card = cards_in(repeated)[0]
            earlier = next(other for other in named_sets if named_sets[other] & BITS[card])
            raise CardError(f"{card} is both in {earlier} and in {name}; a deck has only one")
        seen |= cards
    return seen


def not_a_card(number: int) -> str:
    """The error message for a number outside 0..51."""
    if number > 0 and number >> 16 == 1 << (number >> 8 & 15) and number & 0xF000:
        return f"{number} looks like a treys card; convert it with pokerodds.treys.from_card"
    hint = "; for a number from 1 to 52 use Card.from_number" if number == 52 else ""
    return f"{quote(number)} is not a card: cards run from 0 (2c) to 51 (As){hint}"


def _items(cards: Iterable[SupportsIndex | str]) -> list[SupportsIndex | str]:
    if isinstance(cards, bytes | bytearray) and cards[1:2].isalpha():
        raise CardError(f"{quote(cards)} is bytes; decode it to text first")
    items = first_items(cards, 53)  # 53 cards must hold a repeat, so more need not be read
    if items is None:
        raise CardError(
            f"{quote(cards)} is not a set of cards; give text such as 'AhKh', or a list of cards"
        )
    return items


def _read_card(card: SupportsIndex | str) -> int:
    if isinstance(card, str):
        numbers = read_text(card)
        if len(numbers) != 1:
            several = "give one card to an item, or make rows of hands with parse_many"
            raise CardError(
                f"{quote(card)} is not one card; {several if numbers else HOW_TO_WRITE}"
            )
        return numbers[0]
    try:
        number = operator.index(card)
    except TypeError:
        number = None
    if number is None and hasattr(card, "rank") and hasattr(card, "suit"):  # PokerKit's, or eval7's
        return _read_card(f"{card.rank}{card.suit}" if isinstance(card.rank, str) else str(card))
    if number is None or isinstance(card, bool):
        raise CardError(f"{quote(card)} is not a card; give an int from 0 to 51, or text like 'Ah'")
    if not 0 <= number < 52:
        raise CardError(not_a_card(number))
    return number
