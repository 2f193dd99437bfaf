import re
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest

import pokerodds as po
from pokerodds.arrays import ranking
from pokerodds.rules import card_rows
from support import text

CARDS = po.deal_many(3001, seed=1)
STRENGTHS = [po.evaluate(row) for row in CARDS.tolist()]


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "razz"])
@pytest.mark.parametrize("width", [5, 6, 7])
def test_each_path_equals_single_hands(path, width, game):
    cards = po.deal_many(1600, width, seed=width, game=game)
    expected = [po.best_hand(row, game=game).strength for row in cards.tolist()]
    for rows in (1, 511, 512, 513, 514, 1600):
        assert po.evaluate_many(cards[:rows].copy(), game=game).tolist() == expected[:rows]


@pytest.mark.parametrize("width", [5, 6, 7])
def test_each_path_names_the_first_bad_row(path, width):
    rng = np.random.default_rng(width)
    for first in range(width):
        for value in [52, 63, 64, 128, 255, *(-other - 1 for other in range(first))]:
            cards, row = CARDS[:, :width].copy(), rng.integers(2560)  # within the whole blocks
            cards[[row, 2995], first] = cards[[row, 2995], -value - 1] if value < 0 else value
            with pytest.raises(po.CardError, match=f"^row {row}: .*(twice|not a card)"):
                po.evaluate_many(cards)
    short = po.deal_many(2000, width, seed=1, game="6+")
    short[77, 2] = 15
    with pytest.raises(po.CardError, match="row 77: 5s is not in the shortdeck deck"):
        po.evaluate_many(short, game="6+")


@pytest.mark.parametrize(
    "convert",
    [
        *(lambda a, t=t: a.astype(t) for t in ("i1", "i2", ">i2", "u2", "i4", ">u4", "i8", "u8")),
        np.asfortranarray,
        lambda a: np.repeat(a, 2, axis=0)[::2],
        lambda a: a[::-1].copy()[::-1, ::-1],
        np.ndarray.tolist,
        lambda a: a.astype(float).astype(object),
        pd.DataFrame,
        lambda a: pd.DataFrame(a, index=np.arange(len(a))[::-1]).astype("Int64"),
        lambda a: pd.Series(a.tolist()),
        pytest.param(pl.DataFrame, id="polars frame"),
        pytest.param(pl.Series, id="polars series"),
    ],
)
def test_any_layout_gives_the_same_strengths(convert, monkeypatch):
    monkeypatch.setattr(card_rows, "CHUNK", 175)
    monkeypatch.setattr(ranking, "_SLICE", 1500)
    assert po.evaluate_many(convert(CARDS)).tolist() == STRENGTHS
    assert po.evaluate_many(convert(CARDS[:, :2]), convert(CARDS[:, 2:])).tolist() == STRENGTHS


def test_a_memory_map_is_read_in_bounded_memory(tmp_path):
    cards = np.lib.format.open_memmap(tmp_path / "cards.npy", "w+", np.int64, (3001 * 300, 7))
    cards[:] = np.tile(CARDS, (300, 1))
    out = np.zeros(len(cards), np.uint16)
    tracemalloc.start()
    assert po.evaluate_many(np.load(tmp_path / "cards.npy", "r"), out=out) is out
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000  # the cards take 50 MB
    assert np.array_equal(out, np.tile(STRENGTHS, 300))


@pytest.mark.parametrize("value", [265, -247, 2**32 + 9, -(2**63), 9.5, np.nan, None])
@pytest.mark.parametrize(
    "call", [po.evaluate_many, po.format_many, lambda a: po.odds_many(a[:, :2], a[:, 2:])]
)
def test_a_value_never_wraps_into_a_card(value, call):
    cards = np.array([[0, 1, 2, 3, 4], [0, 1, 2, 3, value]])
    with pytest.raises(po.CardError, match=re.escape(f"row 1: {value} is not a card")):
        call(cards)


@pytest.mark.parametrize(
    "convert",
    [
        lambda rows: pd.DataFrame(rows, dtype="Int8"),
        lambda rows: np.ma.masked_equal([rows[0], [0, 1, 2, 3, 9]], 9),
        pytest.param(lambda rows: pl.DataFrame(rows, orient="row"), id="polars"),
    ],
)
def test_missing_values_name_their_row(convert):
    with pytest.raises(po.CardError, match="row 1"):
        po.evaluate_many(convert([[0, 1, 2, 3, 4], [0, 1, 2, 3, None]]))


def test_masked_strengths_give_masked_categories():
    strengths = np.ma.array([7462, 4830, 0, 1], mask=[False, True, True, False])
    assert po.category_many(strengths).tolist() == [9, None, None, 0]


def test_one_board_can_serve_every_row_and_out_can_be_strided():
    holes, out = po.deal_many(50, 2, seed=2, dead="2c7d9h"), np.zeros(100, np.uint16)
    po.evaluate_many(holes, "2c7d9h", out=out[::2])
    assert out[::2].tolist() == [po.evaluate(text(hole) + "2c7d9h") for hole in holes]
    assert np.array_equal(out[::2], po.evaluate_many(holes, [0, 21, 30]))
    assert not out[1::2].any()


def test_empty_arrays_work():
    assert po.evaluate_many(np.zeros((0, 7), int)).shape == po.evaluate_many([]).shape == (0,)
    assert po.odds_many(np.zeros((0, 2), int), np.zeros((0, 5), int)).shape == (0, 3)
    assert po.odds_many(po.parse_many([])).shape == (0, 3)
    assert po.format_many(po.deal_many(0)) == []
    assert po.category_many([]).shape == (0,)


@pytest.mark.parametrize(
    ("board", "opponents", "rows"),
    [(5, 1, 99), (5, 9, 900), (5, 13, 3000), (4, 3, 30), (3, 2, 30), (2, 2, 3), (0, 6, 400)],
)
def test_odds_many_equals_odds(board, opponents, rows):
    holes, boards = CARDS[:rows, :2], CARDS[:rows, 2 : 2 + board]
    found = po.odds_many(holes, boards if board else None, opponents)
    singles = [po.odds(*spot, opponents) for spot in zip(holes, boards, strict=True)]
    expected = [[float(one.win), float(one.tie), float(one.equity)] for one in singles]
    assert found == pytest.approx(np.array(expected), rel=1e-14)


def test_text_and_categories_convert_both_ways():
    texts = po.format_many(CARDS)
    assert texts == list(map(text, CARDS))
    assert np.array_equal(po.parse_many(pd.Series(texts)), CARDS)
    assert po.parse_many(["10♥ A♠"]).tolist() == [[34, 51]]
    assert po.category_many(STRENGTHS).tolist() == [po.category_of(s) for s in STRENGTHS]


def test_deals_are_seeded_and_even():
    deals = po.deal_many(51_000, 3, seed=5, dead="As")
    assert np.array_equal(deals[:20_000], po.deal_many(20_000, 3, seed=5, dead="As"))
    for column in deals.T:
        assert ((np.bincount(column) - 1000) ** 2 / 1000).sum() < 90  # chi-squared, 50 df
        assert column.max() == 50


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: po.evaluate_many(CARDS[:, :4]), "each hand has 4 cards"),
        (lambda: po.evaluate_many(CARDS[0]), "a row for each hand"),
        (lambda: po.evaluate_many([[1, 2], [3]]), "the same number of cards"),
        (lambda: po.evaluate_many(["AhKhQhJhTh"]), "parse_many"),
        (lambda: po.evaluate_many(CARDS > 9), "must be integers"),
        (lambda: po.evaluate_many(CARDS[:, :2], CARDS[:5, 2:]), "3,001 hands but 5 boards"),
        (lambda: po.evaluate_many(CARDS[:, :3], game="omaha"), "omaha deals 4"),
        (lambda: po.evaluate_many(CARDS[:, :4], CARDS[:, 3:], game="omaha"), "row 0: .* twice"),
        (lambda: po.evaluate_many(CARDS, out=np.zeros(3001)), "uint16 array"),
        (lambda: po.evaluate_many([[268442665, 1, 2, 3, 4]]), "row 0: .* treys card"),
        (lambda: po.odds_many(CARDS[:, :3]), "hold'em deals 2"),
        (lambda: po.odds_many(CARDS[:, :2], CARDS[:, 1:6]), "row 0: .* twice"),
        (lambda: po.parse_many(["AhKh", "Ah"]), "row 1 has 1 card"),
        (lambda: po.parse_many(["AhKh", "AhXx"]), "row 1: 'Xx'"),
        (lambda: po.parse_many(pd.DataFrame({"hand": ["AhKh"]})), "one column of the frame"),
        (lambda: po.category_many([1, 0]), "item 1: 0 is not a strength"),
    ],
)
def test_bad_arrays_are_refused(call, says):
    with pytest.raises(po.PokerError, match=says):
        call()
