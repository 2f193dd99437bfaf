"""The rankings, over every hand."""

from math import comb

import numpy as np
import pytest

import naive
import pokerodds as po
from tablegen.rankings import all_hands

# The standard published counts, from high card to royal flush, and the distinct strengths.
PUBLISHED = {
    5: ([1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4], 7462),
    6: ([6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1656, 188], 6075),
    7: (
        [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324],
        4824,
    ),
}


@pytest.fixture(scope="module")
def fives():
    hands = all_hands(5)
    assert len(np.unique((1 << hands.astype(np.int64)).sum(axis=1))) == comb(52, 5) == len(hands)
    return hands


def every_hand(fives, size):
    """In chunks: the five lowest cards under each choice of the higher ones."""
    if size == 5:
        yield fives
        return
    for sixth in range(5, 52):
        hands = np.full((comb(sixth, 5), size), sixth, np.uint8)
        hands[:, :5] = fives[: len(hands)]
        for top in range(sixth + 1, 52) if size == 7 else [sixth]:
            hands[:, -1] = top
            yield hands


@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_hand_gives_the_published_counts(fives, size):
    counts = sum(np.bincount(po.evaluate_many(h), minlength=7463) for h in every_hand(fives, size))
    by_category = np.bincount(po.category_many(np.arange(1, 7463)), counts[1:])
    assert (by_category.tolist(), np.count_nonzero(counts)) == PUBLISHED[size]
    assert list(po.frequencies(size).values()) == PUBLISHED[size][0]


@pytest.fixture(scope="module")
def kinds(fives):
    """For each hand, the first hand with the same faces that is also suited or not."""
    suited = (fives % 4 == fives[:, :1] % 4).all(axis=1)
    code = (5 ** (fives // 4).astype(np.int64)).sum(axis=1) * 2 + suited
    return np.unique(code, return_index=True, return_inverse=True)[1:]


@pytest.mark.parametrize(
    ("game", "ranking", "distinct"),
    [
        ("holdem", "high", 7462),
        ("shortdeck", "short", 1404),
        ("shortdeck-trips", "short-trips", 1404),
        ("razz", "razz", 6175),
        ("stud8", "low8", 56),
        ("deuce7", "deuce7", 7462),
    ],
)
def test_each_ranking_equals_a_naive_one_on_every_hand(fives, kinds, game, ranking, distinct):
    firsts, kind_of = kinds
    lowest = naive.GAMES[game][4]
    rated = [naive.rate_five(ranking, hand) for hand in fives[firsts].tolist()]
    in_play = {
        value for (value, _), first in zip(rated, firsts, strict=True) if fives[first, 0] >= lowest
    }
    strengths = {value: strength for strength, value in enumerate(sorted(in_play | {()}))}
    in_deck = fives[:, 0] >= lowest
    expected = np.array([strengths.get(value, -1) for value, _ in rated])[kind_of[in_deck]]
    found = po.evaluate_many(fives[in_deck], game=game, low=ranking == "low8")
    assert np.array_equal(found, expected)
    assert found.max() == distinct
    if ranking != "low8":
        categories = np.array([category for _, category in rated])[kind_of[in_deck]]
        assert np.array_equal(po.category_many(found, game), categories)
