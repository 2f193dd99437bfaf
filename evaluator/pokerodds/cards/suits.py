"""Suit symmetry. kernels/suits.h is its counterpart in C.

Two suits are *twins* if swapping them changes nothing in a spot. Of the deals that such swaps turn
into each other, a kernel plays one and weighs it for all.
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
ALL_TWINS = (1 << len(SUIT_PAIRS)) - 1


def swap_suits(cards: CardSet, one: int, other: int) -> CardSet:
    difference = in_suit(cards, one) ^ in_suit(cards, other)
    return cards ^ difference << 16 * one ^ difference << 16 * other


def twins_of(*places: CardSet) -> IsomorphicSuits:
    """The suits that have the same ranks in each of the sets."""
    ranks = [[in_suit(cards, suit) for cards in places] for suit in range(4)]
    return sum([1 << bit for bit, (a, b) in enumerate(SUIT_PAIRS) if ranks[a] == ranks[b]])


@cache
def swaps(isomorphic_suits: IsomorphicSuits) -> tuple[tuple[int, int], ...]:
    return tuple(pair for bit, pair in enumerate(SUIT_PAIRS) if isomorphic_suits >> bit & 1)


@cache
def twin_groups(isomorphic_suits: IsomorphicSuits) -> tuple[tuple[int, ...], ...]:
    """Each set of two or more suits that are all twins."""
    firsts = {a for a, _ in swaps(isomorphic_suits)} - {b for _, b in swaps(isomorphic_suits)}
    return tuple(
        (first, *(b for a, b in swaps(isomorphic_suits) if a == first)) for first in sorted(firsts)
    )


@cache
def relabellings(isomorphic_suits: IsomorphicSuits) -> int:
    """How many ways there are to rename the suits, each to a twin."""
    return prod(factorial(len(group)) for group in twin_groups(isomorphic_suits))


@lru_cache(4096)
def relabelled(cards: CardSet, isomorphic_suits: IsomorphicSuits) -> tuple[CardSet, ...]:
    """What each way to rename suits to their twins turns the set into, sorted."""
    found = [cards]
    for member in found:
        found.extend(
            {swap_suits(member, *pair) for pair in swaps(isomorphic_suits)}.difference(found)
        )
    return tuple(sorted(found * (relabellings(isomorphic_suits) // len(found))))


def pool_by_card(values: list[float], isomorphic_suits: IsomorphicSuits) -> list[float]:
    """Gives each card the mean of the values of the cards that are alike."""
    for group in twin_groups(isomorphic_suits):
        by_rank = zip(*(values[suit::4] for suit in group), strict=True)
        means = [sum(row) / len(group) for row in by_rank]
        for suit in group:
            values[suit::4] = means
    return values


def suit_orders() -> Iterator[tuple[int, ...]]:
    """Each way to rename the suits."""
    return permutations(range(4))


def class_leaders(sets: Iterable[CardSet], isomorphic_suits: IsomorphicSuits) -> Sequence[CardSet]:
    """For each set, the one that stands for all that are like it: that whose twin suits ascend."""
    leaders = array("Q", sets)
    sort_suits(isomorphic_suits, leaders)
    return leaders
