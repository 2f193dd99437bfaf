import pickle
import re
from itertools import groupby, permutations
from operator import itemgetter

import numpy as np
import pytest

import pokerodds as po
from support import sanitized

SIZES = {
    (2,): 169, (3,): 1755, (4,): 16_432, (5,): 134_459, (2, 3): 1_286_792, (2, 4): 13_960_050,
    (2, 5): 123_156_254, (2, 3, 1): 55_190_538, (2, 3, 1, 1): 2_428_287_420,
}  # fmt: skip


@pytest.mark.parametrize("rounds", SIZES, ids=str)
def test_the_published_sizes_and_the_round_trip(rounds):
    index = po.HandIndex(rounds)
    assert index.size == SIZES[rounds]
    numbers = np.arange(
        0, index.size, 1 if index.size < 2e7 and not sanitized() else 1 + index.size // 10**6
    )
    assert np.array_equal(index.index(index.cards(numbers)), numbers)


@pytest.mark.parametrize(
    "rounds", [(2, 3), (2, 3, 1, 1), (4, 3, 1, 1), (3, 1, 1, 1, 1), (6, 5), (1,)], ids=str
)
def test_suits_and_the_order_within_a_round_make_no_difference(path, rounds):
    index, rng = po.HandIndex(rounds), np.random.default_rng(1)
    hands = po.deal_many(300, sum(rounds), seed=1)
    numbers = index.index(hands)

    def by_suit(hand):
        parts = np.split(hand, np.cumsum(rounds)[:-1])
        return sorted([sorted(part[part % 4 == suit] // 4) for part in parts] for suit in range(4))

    assert list(map(by_suit, index.cards(numbers))) == list(map(by_suit, hands))
    for suits in permutations(range(4)):
        parts = np.split(
            hands // 4 * 4 + np.array(suits)[hands % 4], np.cumsum(rounds)[:-1], axis=1
        )
        assert np.array_equal(
            index.index(np.hstack([rng.permuted(part, axis=1) for part in parts])), numbers
        )


PINNED = {
    ((2,), "AsAh"): 90,
    ((2,), "7c2d"): 15,
    ((2,), "AhKh"): 168,
    ((3,), "Kd9h4h"): 1336,
    ((4,), "AsAhKsKh"): 11998,
    ((2, 3), "AdQc3h4cJh"): 379792,
    ((2, 3), "2c2d2h2sAs"): 6006,
    ((2, 5), "AhKhKd9h4h2c7s"): 114374779,
    ((2, 3, 1), "AhKhKd9h4h2c"): 53073149,
    ((2, 3, 1, 1), "AhKhKd9h4h2c7s"): 2352382031,
    ((4, 3), "AsAhKsKh2c7d9h"): 127165505,
}


@pytest.mark.parametrize(("rounds", "hand"), PINNED, ids=str)
def test_the_numbers_never_change(rounds, hand):
    """People store tables by them."""
    index = po.HandIndex(rounds)
    assert (
        index.index(hand) == index.index(index.cards(PINNED[rounds, hand])) == PINNED[rounds, hand]
    )


def test_the_documented_numbering_is_the_one_in_use():
    index = po.HandIndex([2, 3])
    hands = index.cards(np.arange(0, index.size, 997)).tolist()

    def order(hand):
        suits = []
        for suit in range(4):
            hole, flop = ([c // 4 for c in part if c % 4 == suit] for part in (hand[:2], hand[2:]))
            closed_up = [rank - sum(held < rank for held in hole) for rank in flop]
            suits.append(((len(hole), len(flop)), sorted(closed_up)[::-1], sorted(hole)[::-1]))
        suits.sort(reverse=True)
        groups = [list(group) for _, group in groupby(suits, key=itemgetter(0))]
        return [suit[0] for suit in suits], groups[::-1]

    assert hands == sorted(hands, key=order)


def test_an_index_pickles():
    assert pickle.loads(pickle.dumps(po.HandIndex([2, 3]))) == po.HandIndex((2, 3))


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda index: index.index("AhKh"), "has 2 cards, but HandIndex([2, 3]) takes 5"),
        (lambda index: index.index([[0, 1, 2, 3, 4], [0, 1, 2, 3, 0]]), "row 1: 2c appears twice"),
        (lambda index: index.index([[0, 1, 2, 3, 52]]), "row 0: 52 is not a card"),
        (lambda index: index.cards([0, 1_286_792]), "row 1: 1286792 is not an index"),
        (lambda index: index.cards(-1), "-1 is not an index"),
        (lambda index: index.cards(0.5), "0.5 is not an index"),
        (lambda _: po.HandIndex([]), "rounds must list"),
        (lambda _: po.HandIndex([7, 7]), "at most 7 rounds and 12 cards"),
    ],
)
def test_bad_input_is_refused_by_row(call, says):
    with pytest.raises(po.PokerError, match=re.escape(says)):
        call(po.HandIndex([2, 3]))
