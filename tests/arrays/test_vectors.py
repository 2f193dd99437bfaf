from functools import cache
from itertools import combinations
from math import comb, inf, nan

import numpy as np
import pandas as pd
import pytest

import naive
import pokerodds as po
from support import text

COMBOS = [tuple(combo) for combo in po.all_combos().tolist()]
SETS = np.array([1 << low | 1 << high for low, high in COMBOS], np.uint64)
APART = SETS[:, None] & SETS == 0


def by_river(weights, board, dead="", game="holdem"):
    """For each runout, by comparing every two combos: the weight beaten, tied and lost to.

    `weights` can have a column for each of several ranges, which are then the last axis.
    """
    shown, gone = list(po.parse_cards(board)), list(po.parse_cards(dead))
    deck = [card for card in range(naive.GAMES[game][4], 52) if card not in shown + gone]
    for runout in combinations(deck, 5 - len(shown)):
        live = np.flatnonzero([set(combo) <= set(deck) - set(runout) for combo in COMBOS])
        strengths = po.evaluate_many(po.all_combos()[live], [*shown, *runout], game=game)
        outcomes, apart = np.zeros((1326, 3, *weights.shape[1:])), APART[np.ix_(live, live)]
        for at, compare in enumerate((np.greater, np.equal, np.less)):
            outcomes[live, at] = (compare(strengths[:, None], strengths) & apart) @ weights[live]
        yield outcomes


def some_weights(kind):
    rng = np.random.default_rng(1)
    if kind == "one hand":
        return po.Range("AsKs").to_array()
    if kind == "nearly all on one card":
        return np.where([51 in combo for combo in COMBOS], 1e9, 1e-12) * rng.random(1326)
    return 40 * rng.random(1326) * (rng.random(1326) < 0.6)


KINDS = ["random", "one hand", "nearly all on one card"]


@cache
def rivers_by_kind(board, dead, game):
    weights = np.column_stack([some_weights(kind) for kind in KINDS])
    return dict(
        zip(KINDS, np.moveaxis(list(by_river(weights, board, dead, game)), -1, 0), strict=True)
    )


LOW_CARDS = text(range(24))
SPOTS = [
    ("Kd9h4h2c7s", "", "holdem"),
    ("Kh9h4h2h7h", "Qd", "holdem"),
    ("KhKd9h4h", "", "holdem"),
    ("KhQhJhTh", "", "holdem"),
    ("Kh9h8h", LOW_CARDS, "holdem"),
    ("Ah6h7d8h", "", "shortdeck"),
]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("board", "dead", "game"), SPOTS)
def test_vectors_equal_comparing_every_two_combos(path, kind, board, dead, game):
    weights, rivers = some_weights(kind), rivers_by_kind(board, dead, game)[kind]
    unseen = 52 - naive.GAMES[game][4] - len(board + dead) // 2
    expected = rivers.sum(axis=0) / comb(unseen - 4, 5 - len(board) // 2)
    found = po.combo_outcomes(weights, board, dead, game)
    assert (np.abs(found - expected) <= 1e-9 * expected.sum(axis=1, keepdims=True)).all()
    with np.errstate(invalid="ignore"):
        equities, each = ((a @ [1, 0.5, 0]) / a.sum(axis=-1) for a in (expected, rivers))
        dealt = ~np.isnan(each)
        moments = np.stack(
            [np.nansum(each**power, axis=0) / dealt.sum(axis=0) for power in (1, 2)], 1
        )
    np.testing.assert_allclose(po.combo_equities(weights, board, dead, game), equities, atol=1e-9)
    np.testing.assert_allclose(po.equity_moments(board, weights, dead, game), moments, atol=1e-9)
    bins = np.minimum(6, np.floor(each * 7 + 1e-9))
    assert np.array_equal(
        po.equity_histograms(board, 7, weights, dead, game),
        (bins[..., None] == np.arange(7)).sum(axis=0),
    )


@pytest.mark.slow
def test_against_a_random_hand_bins_are_decided_in_integers():
    rivers = list(by_river(np.ones(1326), "Th9h4c2s"))
    for bins in 1, 10, 45, 50, 1980:
        expected = np.zeros((1326, bins), int)
        for outcomes in rivers:
            beaten, tied, _ = outcomes.astype(int).T
            live = np.flatnonzero(outcomes.any(axis=1))
            expected[live, np.minimum(bins - 1, (2 * beaten + tied) * bins // 1980)[live]] += 1
        assert np.array_equal(po.equity_histograms("Th9h4c2s", bins), expected), bins


def test_the_example_of_billings_and_others():
    moments = po.equity_moments("3h4cJh")[COMBOS.index(tuple(sorted(po.parse_cards("AdQc"))))]
    assert moments.round(6).tolist() == [0.511399, 0.307298]


@pytest.mark.parametrize(
    ("board", "dead"), [("", ""), ("", LOW_CARDS), ("Kh9h", ""), ("Kh9h4c", "")]
)
def test_each_combo_has_the_equity_that_equity_gives_it(board, dead):
    against = "TT+,AQs:0.5,KQo,JhTh:0.1"
    found = po.combo_equities(against, board, dead)
    expected = (
        po.equity(["random:0.5,AA", against], board, dead, combos=True, method="exact")
        .players[0]
        .combos
    )
    by_name = {
        text(combo[::-1]): equity
        for combo, equity in zip(COMBOS, found, strict=True)
        if equity == equity
    }
    assert by_name == pytest.approx(
        {name: combo.equity for name, combo in expected.items()}, abs=1e-10
    )


@pytest.mark.parametrize("call", [po.combo_equities, po.combo_outcomes])
@pytest.mark.parametrize("board", ["", "Kd9h4h", "Kd9h4h2c7s"])
def test_any_layout_and_any_number_of_vectors_work(call, board):
    weights = np.random.default_rng(1).integers(0, 9, (20, 1326))
    expected = np.array([call(row.astype(float), board) for row in weights])
    for given in (
        weights,
        np.asfortranarray(weights, ">f4"),
        weights.tolist(),
        pd.DataFrame(weights),
    ):
        np.testing.assert_allclose(call(given, board), expected, rtol=1e-12)
    assert call(weights[:0], board).shape == (0, *expected.shape[1:])


@pytest.mark.parametrize("board", ["", "Kd9h4h2c7s"])
@pytest.mark.parametrize("bad", [-1, nan, inf])
def test_a_bad_weight_is_refused_by_row(bad, board):
    weights = np.ones((3, 1326))
    weights[2, 1] = bad
    for given, where in ((weights, "row 2, item 1"), (weights[2], "item 1")):
        with pytest.raises(po.RangeError, match=rf"^{where} \(2h2c\) weighs {bad}"):
            po.combo_equities(given, board)
    with pytest.raises(po.RangeError, match=r"not \(1325,\)"):
        po.combo_equities(np.ones(1325), board)


def test_a_range_goes_to_an_array_and_back():
    hands = po.Range("QQ+,AKs:0.5,2d2c:0.25")
    weights = hands.to_array()
    assert (weights[0], weights[1325], weights.sum(), COMBOS[51 * 50 // 2 + 47]) == (
        0.25,
        1,
        20.25,
        (47, 51),
    )
    assert po.Range.from_array(weights) == po.Range.from_array(8 * weights) == hands
