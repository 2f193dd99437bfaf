"""A range of four to six cards does all that one of two does."""

import pickle
from collections import Counter
from functools import partial
from itertools import combinations

import numpy as np
import pytest

import pokerodds as po
from support import NAMES

OMAHA = partial(po.Range, game="omaha")


@pytest.mark.parametrize("texts", [("AAK", "AKK"), ("AAK@70,KKQ", "AKK:0.4,KKQQ,AAKQ:0.9")])
def test_operations_equal_those_on_dicts(texts):
    first, second = (OMAHA(text) for text in texts)
    first_weights, second_weights = dict(first), dict(second)
    for result, rule in [
        (first | second, max),
        (first & second, min),
        (first - second, lambda a, b: round(a - b, 12)),
        (first * 0.5, lambda a, _: a / 2),
    ]:
        weights = {
            hand: rule(first_weights.get(hand, 0), second_weights.get(hand, 0))
            for hand in first_weights | second_weights
        }
        expected = {hand: weight for hand, weight in weights.items() if weight > 0}
        assert (dict(result), len(result)) == (expected, len(expected))
        assert result.weight == pytest.approx(sum(expected.values()))
        assert OMAHA(expected) == OMAHA(str(result)) == pickle.loads(pickle.dumps(result)) == result
        assert hash(result) == hash(OMAHA(expected))


@pytest.mark.parametrize("game", ["omaha", "omaha5", "omaha6"])
def test_any_range_prints_and_parses_back(game):
    aces, kings = (
        po.Range("AAKK,AAQQ@25", game),
        po.Range("ppt:KKxxyy"[: 6 + 2 * (game != "omaha")], game),
    )
    for hands in (aces, aces | kings, aces & kings, (aces * 0.5).keep("fd", "Js8s3d"), aces - aces):
        if len(hands) < 100_000:
            assert po.Range(str(hands), game) == hands
        assert pickle.loads(pickle.dumps(hands)) == hands
        assert len(repr(hands)) < 300
    assert str(po.Range("A", game) - "AA") == "(A)!(AA)"


def test_lookup_takes_a_hand_or_a_pattern():
    hands = OMAHA("AA@50,AAKK")
    assert (hands["As Ah 2c 3d"], hands[[51, 50, 47, 46]], hands["AAKK"]) == (0.5, 1, 1)
    assert ("AAQ" in hands, "AsAh" in hands, "A" in hands, hands.get("KsKh2c3d")) == (
        True,
        True,
        False,
        None,
    )
    assert OMAHA({"AA": 0.5, "AsAhKsKh": 1, "AAA": 0}) == OMAHA("AA@50,AsAhKsKh,!AAA")


def test_an_array_of_hands_is_a_player():
    hands = ["AsAhKsKh", "QsQhJsTh", "AsAhKsKh"]
    array, spot = po.parse_many(hands), ("2c7d9h", "", "omaha")
    assert dict(OMAHA(array)) == {"AsAhKsKh": 1, "QsQhJsTh": 0.5}
    assert po.equity([array, "8c8d6c5c"], *spot) == po.equity(
        ["AsAhKsKh,QsQhJsTh:0.5", "8c8d6c5c"], *spot
    )
    assert po.Range(po.parse_many(["AhKh", "2c2d"])) == po.Range("AhKh,2c2d")
    with pytest.raises(po.CardError, match="row 1"):
        OMAHA(np.array([[0, 1, 2, 3], [0, 1, 2, 2]]))


def test_monkersolvers_csv_of_every_hand_opens_whole(tmp_path):
    hands = po.format_many(np.array(list(combinations(range(52), 4)), np.uint8))
    weights = np.random.default_rng(1).random(len(hands)).round(4) * (np.arange(len(hands)) % 7 > 0)
    lines = [
        f"{hand},{weight},-12.5\n" for hand, weight in zip(hands, weights.tolist(), strict=True)
    ]
    (tmp_path / "all.csv").write_text("".join(lines))
    found = po.Range.read(tmp_path / "all.csv", game="omaha")
    assert (len(found), found.weight) == (np.count_nonzero(weights), pytest.approx(weights.sum()))
    assert [found.get(hand, 0) for hand in hands[::997]] == weights[::997].tolist()
    assert OMAHA(str(found)) == found


def test_monkersolvers_classes_cover_every_hand(tmp_path):
    def bracketed(hand):
        suits = ["".join(NAMES[card][0] for card in hand if card % 4 == suit) for suit in range(4)]
        return "".join(sorted(f"({ranks})" if len(ranks) > 1 else ranks for ranks in suits))

    classes = Counter(map(bracketed, combinations(range(52), 4)))
    weights = {name: at % 5 / 4 for at, name in enumerate(classes)}
    (tmp_path / "all.rng").write_text("".join(f"{name}\n{w};10.0\n" for name, w in weights.items()))
    found = po.Range.read(tmp_path / "all.rng", game="omaha")
    assert (len(classes), found.weight) == (16_432, sum(classes[c] * w for c, w in weights.items()))
    for hand in po.deal_many(500, 4, seed=1).tolist():
        assert found.get(hand, 0) == weights[bracketed(sorted(hand))]
    (tmp_path / "two.rng").write_text("23(JA)\n1.0;0\nAAAA\n0.5;0\n")
    two = po.Range.read(tmp_path / "two.rng", game="omaha")
    assert (len(two), two["2c3dJhAh"], two["AAAA"]) == (25, 1, 0.5)
