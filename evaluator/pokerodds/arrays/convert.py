"""Arrays of cards from text and back, categories from strengths, and random deals."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.errors import DealError, PokerError, error_in, quote
from pokerodds.base.limits import first_items, seed_or_random, whole_number
from pokerodds.cards.card import Cards, card_set, cards_in, parse_cards
from pokerodds.cards.wide_spaces import format_card_rows
from pokerodds.core.ranking import plain_cards
from pokerodds.rules.card_rows import CHUNK, Rows, new_array
from pokerodds.rules.games import HOLDEM, count_cards, find_game
from pokerodds.tables.rankings import category_numbers, top_strength

_MOST_DEALS = 10**10


def parse_many(hands: Iterable[Cards]) -> NDArray[np.uint8]:
    """An (N, k) array from N hands of k cards each, such as a column of text."""
    if first_items(hands, 0) is None:
        raise DealError(f"give a list of hands, not {quote(hands)}")
    if hasattr(hands, "columns"):
        raise DealError("give one column of the frame, such as frame['hand']")
    data, width, rows = bytearray(), 0, 0
    for rows, hand in enumerate(hands, 1):
        try:
            cards = plain_cards(hand) or bytes(parse_cards(hand))
        except PokerError as error:
            raise error_in(f"row {rows - 1}", error) from None
        if rows > 1 and len(cards) != width:
            raise DealError(f"row {rows - 1} has {count_cards(len(cards))}, but row 0 has {width}")
        data += cards
        width = len(cards)
    return np.frombuffer(data, np.uint8).reshape(rows, width)


def format_many(cards: Any) -> list[str]:
    """Each row of an array as text, such as "AhKh"."""
    rows, texts = Rows(cards, None), list[str]()
    for start in range(0, rows.count, CHUNK):
        texts += format_card_rows(rows.checked(start, start + CHUNK, HOLDEM))
    return texts


def category_many(strengths: Any, game: str = "holdem") -> NDArray[np.uint8]:
    """The `Category` number of each strength that `evaluate_many` gave for this game.

    A masked array gives one with the same mask.
    """
    name = find_game(game).high.name
    if hasattr(strengths, "mask") and isinstance(strengths, np.ndarray):
        hidden = np.ma.getmaskarray(strengths)
        shown = np.where(hidden, 1, np.ma.getdata(strengths))
        return np.ma.array(category_many(shown, game), mask=hidden)
    try:
        values = np.asarray(strengths)
    except ValueError:
        raise PokerError(f"{quote(strengths)} is not an array of strengths") from None
    if not values.size:
        return np.zeros(values.shape, np.uint8)
    if values.dtype.kind not in "iu":
        raise PokerError(f"strengths must be integers, not {quote(values.dtype.name)}")
    top = top_strength(name)
    if values.min() < 1 or values.max() > top:
        index = int(((values < 1) | (values > top)).argmax())
        raise PokerError(f"item {index}: {values.flat[index]} is not a strength from 1 to {top:,}")
    categories: NDArray[np.uint8] = np.frombuffer(category_numbers(name), np.uint8)[values]
    return categories


def deal_many(
    hands: int, cards: int = 7, *, seed: int | None = None, dead: Cards = "", game: str = "holdem"
) -> NDArray[np.uint8]:
    """A (hands, cards) array: each row is the top of a freshly shuffled deck."""
    rules, dead_set = find_game(game), card_set(dead)
    rules.check_in_deck(dead_set)
    deck = np.array(cards_in(rules.deck ^ dead_set), np.uint8)
    hands = whole_number("hands", hands, 0, _MOST_DEALS)
    cards = whole_number("cards", cards, 0, len(deck), DealError)
    # The raw stream of a bit generator is the one that NumPy promises never to change.
    bits = np.random.PCG64(seed_or_random(seed))
    deals = new_array((hands, cards), np.uint8)
    for start in range(0, hands if cards else 0, CHUNK):
        size = min(CHUNK, hands - start)
        decks, rows = np.tile(deck, (size, 1)), np.arange(size)
        words = bits.random_raw(size * cards).reshape(size, cards)
        for top in range(cards):
            picks = top + (words[:, top] % np.uint64(len(deck) - top)).astype(np.intp)
            deals[start : start + size, top] = decks[rows, picks]
            decks[rows, picks] = decks[:, top]
    return deals
