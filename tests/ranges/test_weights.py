"""The store of weights, compared with a plain dict."""

import pickle
import random
from math import fsum
from operator import mul

import pytest

from pokerodds.cards.card import BITS
from pokerodds.ranges.weights import Weights


def as_dict(weights):
    listed = weights.holdings()
    return dict(zip(listed.hands, listed.weights, strict=True))


def drawn(rng, size):
    """Hands of a few cards, so that some repeat, with one weight or up to hundreds."""
    cards, palette = (
        rng.sample(BITS, size + 5),
        [rng.random() for _ in range(rng.choice([1, 3, 300]))],
    )
    hands = [sum(rng.sample(cards, size)) for _ in range(rng.choice([1, 5, 200]))]
    return hands, [rng.choice([*palette, 0.0]) for _ in hands]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("size", [2, 4])
def test_weights_behave_as_a_dict_of_the_hands_that_weigh_something(size, seed):
    rng = random.Random(seed)
    hands, values = drawn(rng, size)
    others = [rng.choice([0.0, 0.25, 1.0]) for _ in hands]
    one, other = (Weights.of_hands(size, hands, weights) for weights in (values, others))
    first, second = (dict(zip(hands, weights, strict=True)) for weights in (values, others))
    held = {hand: weight for hand, weight in first.items() if weight}

    assert (as_dict(one), len(one)) == (held, len(held))
    assert [one.get(hand) for hand in first] == list(first.values())
    assert one.total() == pytest.approx(fsum(held.values()))
    assert one.extremes == (min(held.values(), default=1), max(held.values(), default=0))
    assert as_dict(one.kept(other.bits)) == {hand: w for hand, w in held.items() if second[hand]}
    assert as_dict(one.mapped(round)) == {hand: 1 for hand, w in held.items() if w > 0.5}
    for merge in (max, min, mul):
        merged = {hand: merge(first[hand], second[hand]) for hand in first}
        assert as_dict(one.merged(other, merge)) == {hand: w for hand, w in merged.items() if w}
    assert (one == other) == (first == second)
    assert pickle.loads(pickle.dumps(one)) == one == one.merged(one, max)
