"""Omaha players given as rank patterns, such as "AA**,JT98ds:0.5"."""

import re
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.errors import CardError, RangeError, RepeatedCardError
from pokerodds.base.limits import MAX_PATTERN_HANDS
from pokerodds.cards.card import CardSet, card_set, cards_in
from pokerodds.cards.holdings import Holdings
from pokerodds.cards.notation import RANKS

from .scanner import Item, Scanner

Sets = NDArray[np.uint64]

_PATTERN = re.compile(r"((?:[2-9TJQKAX*]|10)+)(DS|SS|R)?").fullmatch
_SHAPES = ("DS", "SS", "R")
_OTHER_SHAPE = len(_SHAPES)
# By hand size: how many cards each suit has, most first.
_SUIT_COUNTS: dict[int, dict[tuple[int, ...], str]] = {
    4: {(2, 2, 0, 0): "DS", (2, 1, 1, 0): "SS", (1, 1, 1, 1): "R"},
    5: {(2, 2, 1, 0): "DS", (3, 2, 0, 0): "DS", (2, 1, 1, 1): "SS", (3, 1, 1, 0): "SS"},
    6: {(2, 2, 1, 1): "DS", (3, 2, 1, 0): "DS", (3, 3, 0, 0): "DS", (3, 1, 1, 1): "SS"},
}


class Pattern(NamedTuple):
    ranks: tuple[int, ...]  # the hand has at least these
    shape: str | None
    cards: CardSet  # or it is exactly this hand
    weight: float


def pattern_holdings(text: str, size: int, deck: CardSet, room: int) -> Holdings:
    """Lists each hand that fits a pattern once, with the weight of the last pattern it fits."""
    scanner = Scanner(text)
    patterns = [_read_pattern(scanner, item, size) for item in scanner.items()]
    rank_sets = _rank_sets(size)
    weight = np.zeros((len(rank_sets), _OTHER_SHAPE + 1))
    setter = np.full(weight.shape, -1)
    for at, pattern in enumerate(patterns):
        if not pattern.cards:
            rows = _fitting(rank_sets, pattern.ranks)
            columns = slice(None) if pattern.shape is None else _SHAPES.index(pattern.shape)
            weight[rows, columns], setter[rows, columns] = pattern.weight, at
    hands, weights = _spell_out(rank_sets, weight, deck, room)

    exact = {p.cards: p.weight for at, p in enumerate(patterns) if _stands(p, at, setter, size)}
    if exact:
        others = ~np.isin(hands, np.array(list(exact), np.uint64))
        exact = {cards: value for cards, value in exact.items() if value and not cards & ~deck}
        hands = np.concatenate([hands[others], np.array(list(exact), np.uint64)])
        weights = np.concatenate([weights[others], np.array(list(exact.values()))])
    order = np.argsort(hands)
    return Holdings(hands[order].tobytes(), weights[order].tobytes())


def _read_pattern(scanner: Scanner, item: Item, size: int) -> Pattern:
    text = item.text.upper()
    found = _PATTERN("*" * size if text in ("RANDOM", "ANY") else text)
    if not found:
        try:
            cards = card_set(item.text)
        except RepeatedCardError:
            raise scanner.error(item.text, item.start, "has the same card twice") from None
        except CardError:
            cards = 0
        if cards.bit_count() != size:
            example = "AA" + "*" * (size - 2)
            reason = f"is neither {size} cards nor a pattern of {size} ranks, such as {example}"
            reason += "; known cards with the rest random stand alone, as in AsAh"
            raise scanner.error(item.text, item.start, reason)
        return Pattern(tuple(card.rank for card in cards_in(cards)), None, cards, item.weight)
    symbols = found[1].replace("10", "T")
    ranks = tuple(RANKS.index(symbol) for symbol in symbols if symbol in RANKS)
    if len(symbols) != size:
        padded = symbols.ljust(size, "*") + (found[2] or "").lower()
        hint = f"; write {padded}" if len(symbols) < size else ""
        reason = f"has {len(symbols)} ranks, but the game deals {size}{hint}"
    elif max(Counter(ranks).values(), default=0) > 4:
        reason = "has five of one rank"
    elif found[2] and found[2] not in _SUIT_COUNTS[size].values():
        reason = f"cannot be rainbow: {size} cards always repeat a suit"
    else:
        return Pattern(ranks, found[2], 0, item.weight)
    raise scanner.error(item.text, item.start, reason)


@cache
def _rank_sets(size: int) -> NDArray[np.int8]:
    """Every set of ranks that a hand can have, as a row of thirteen counts."""
    ranks = np.array(list(combinations_with_replacement(range(13), size)))
    counts = (ranks[:, :, None] == np.arange(13)).sum(axis=1, dtype=np.int8)
    return np.asfortranarray(counts[counts.max(axis=1) <= 4])


def _fitting(rank_sets: NDArray[np.int8], ranks: tuple[int, ...]) -> NDArray[np.intp]:
    fits = np.ones(len(rank_sets), dtype=bool)
    for rank, cards in Counter(ranks).items():
        fits &= rank_sets[:, rank] >= cards
    return np.flatnonzero(fits)


def _shape(suits: list[int]) -> int:
    counts = tuple(sorted(map(suits.count, range(4)), reverse=True))
    name = _SUIT_COUNTS[len(suits)].get(counts)
    return _SHAPES.index(name) if name else _OTHER_SHAPE


def _stands(pattern: Pattern, at: int, setter: NDArray[np.int_], size: int) -> bool:
    """Whether this is an exact hand that no later pattern overrides."""
    if not pattern.cards:
        return False
    (row,) = _fitting(_rank_sets(size), pattern.ranks)
    return bool(setter[row, _shape([card.suit for card in cards_in(pattern.cards)])] < at)


@cache
def _suitings(counts: tuple[int, ...]) -> tuple[Sets, NDArray[np.intp]]:
    """Each way to give suits to so many cards of some ranks: a set of deuces for each rank."""
    ways = list(product(*(combinations(range(4), cards) for cards in counts)))
    deuces = [[sum(1 << 16 * suit for suit in suits) for suits in way] for way in ways]
    shapes = [_shape([suit for suits in way for suit in suits]) for way in ways]
    return np.array(deuces, np.uint64), np.array(shapes)


def _spell_out(
    rank_sets: NDArray[np.int8], weight: NDArray[np.float64], deck: CardSet, room: int
) -> tuple[Sets, NDArray[np.float64]]:
    hands, weights = [np.zeros(0, np.uint64)], [np.zeros(0)]
    seen = np.uint64(~deck % 2**64)
    for row in np.flatnonzero(weight.any(axis=1)):
        (ranks,) = rank_sets[row].nonzero()
        deuces, shapes = _suitings(tuple(rank_sets[row, ranks].tolist()))
        found = deuces @ (np.uint64(1) << ranks.astype(np.uint64))
        kept = (weight[row, shapes] > 0) & (found & seen == 0)
        hands.append(found[kept])
        weights.append(weight[row, shapes[kept]])
        if (room := room - len(hands[-1])) < 0:
            raise RangeError(
                f"the players' patterns fit more than {MAX_PATTERN_HANDS:,} hands, which is the "
                "limit; name more ranks, or give known cards (As) or 'random' instead"
            )
    return np.concatenate(hands), np.concatenate(weights)
