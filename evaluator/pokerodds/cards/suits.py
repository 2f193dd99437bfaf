"""Suit isomorphism. kernels/suits.h is its counterpart in C.

Two suits are isomorphic if swapping them changes nothing in a spot. Of the deals that such swaps
turn into each other, a kernel plays one and weights it for all.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations
from math import factorial, prod
from typing import TypeAlias

from pokerodds.core.kernels import sort_suits

from .card import CardSet, in_suit

IsomorphicSuits: TypeAlias = int  # a bit for each of SUIT_PAIRS

SUIT_PAIRS = ((0, 1), (0, 2), (1, 2), (0, 3), (1, 3), (2, 3))
ALL_ISOMORPHIC = (1 << len(SUIT_PAIRS)) - 1


def swap_suits(cards: CardSet, suit: int, other_suit: int) -> CardSet:
    difference = in_suit(cards, suit) ^ in_suit(cards, other_suit)
    return cards ^ difference << 16 * suit ^ difference << 16 * other_suit


def isomorphic_suits_of(*card_sets: CardSet) -> IsomorphicSuits:
    """The pairs of suits that are isomorphic: they have the same ranks in each of the sets."""
    ranks = [[in_suit(cards, suit) for cards in card_sets] for suit in range(4)]
    return sum([1 << bit for bit, (a, b) in enumerate(SUIT_PAIRS) if ranks[a] == ranks[b]])


@cache
def swaps(isomorphic_suits: IsomorphicSuits) -> tuple[tuple[int, int], ...]:
    """The pairs of suits that can be swapped."""
    return tuple(pair for bit, pair in enumerate(SUIT_PAIRS) if isomorphic_suits >> bit & 1)


@cache
def isomorphic_groups(isomorphic_suits: IsomorphicSuits) -> tuple[tuple[int, ...], ...]:
    """The groups of two or more suits that are all isomorphic to each other."""
    pairs = swaps(isomorphic_suits)
    lowest_suits = {low for low, _ in pairs} - {high for _, high in pairs}
    groups = []
    for lowest in sorted(lowest_suits):
        others = [high for low, high in pairs if low == lowest]
        groups.append((lowest, *others))
    return tuple(groups)


@cache
def relabellings(isomorphic_suits: IsomorphicSuits) -> int:
    """The number of permutations of the suits that take each to an isomorphic one."""
    return prod(factorial(len(group)) for group in isomorphic_groups(isomorphic_suits))


@lru_cache(4096)
def relabelled(cards: CardSet, isomorphic_suits: IsomorphicSuits) -> tuple[CardSet, ...]:
    """The set's image under each permutation of isomorphic suits, sorted and with repeats."""
    orbit = [cards]
    for member in orbit:
        images = {swap_suits(member, *pair) for pair in swaps(isomorphic_suits)}
        orbit.extend(images.difference(orbit))
    repeats = relabellings(isomorphic_suits) // len(orbit)
    return tuple(sorted(orbit * repeats))


def average_isomorphic_cards(values: list[float], isomorphic_suits: IsomorphicSuits) -> list[float]:
    """Replaces each card's value, in place, with the mean over its rank in isomorphic suits."""
    for group in isomorphic_groups(isomorphic_suits):
        by_rank = zip(*(values[suit::4] for suit in group), strict=True)
        means = [sum(row) / len(group) for row in by_rank]
        for suit in group:
            values[suit::4] = means
    return values


def suit_orders() -> Iterator[tuple[int, ...]]:
    """All 24 permutations of the suits."""
    return permutations(range(4))


def canonical_forms(
    sets: Iterable[CardSet], isomorphic_suits: IsomorphicSuits
) -> Sequence[CardSet]:
    """The canonical form of each set: the equivalent one whose isomorphic suits ascend."""
    canonical = array("Q", sets)
    sort_suits(isomorphic_suits, canonical)
    return canonical
