import re

import numpy as np
import pytest

import naive
import pokerodds as po


def one_by_one(players, boards, game):
    rows = [
        [p[row].tolist() if isinstance(p, np.ndarray) else p for p in [*players, boards]]
        for row in range(6)
    ]
    return [
        [one.equity for one in po.equity(row[:-1], row[-1], game=game, method="exact").players]
        for row in rows
    ]


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("shown", [0, 3, 5])
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha8", "stud8"])
def test_hands_against_hands_equal_equity(game, shown, seats):
    size, most = naive.GAMES[game][:2]
    deals = po.deal_many(6, seats * size + min(shown, most), seed=shown, game=game)
    *players, boards = np.split(deals, size * np.arange(1, seats + 1), axis=1)
    found = po.equity_many(players, boards, game)
    np.testing.assert_allclose(found, one_by_one(players, boards, game), atol=1e-12)


@pytest.mark.parametrize(
    "other", ["2c2d", "15%", "random", "2c", "30% / flop: pair+", po.Range("TT+")], ids=str
)
def test_one_hand_or_range_serves_every_row(other):
    deals = po.deal_many(6, 5, seed=1, dead="2c2d3c3d4c")
    for boards in (deals[:, 2:], "3c3d4c"):
        found = po.equity_many([other, deals[:, :2].astype(float)], boards)
        np.testing.assert_allclose(
            found, one_by_one([other, deals[:, :2]], boards, "holdem"), atol=1e-12
        )


@pytest.mark.parametrize(
    ("players", "boards", "says"),
    [
        ([[[0, 1], [2, 3]], [[4, 5], [3, 6]]], None, "row 1: 2s is both"),
        ([[[0, 1], [2, 3]], "AhKh"], [[8, 9, 10], [8, 9, 50]], "row 1: Ah is both"),
        ([[[0, 1], [2, 99]], "AhKh"], None, "row 1: 99 is not a card"),
        ([[[0, 1], [48, 49]], "AA"], "Ah2h3h", "row 1: player 2"),
        ([[[0, 1]], [[2, 3], [4, 5]]], None, "same number of rows, not 1 and 2"),
        ([[[0, 1, 2]], "AA"], None, "has 3 cards"),
        ([[[0, 1]]], None, "at least two"),
    ],
)
def test_bad_rows_are_named(players, boards, says):
    with pytest.raises(po.PokerError, match=re.escape(says)):
        po.equity_many(players, boards)
