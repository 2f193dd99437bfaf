"""Reaches every function of the compiled core, and checks that none gives up a reference that it
does not own. That is how a wheel built on one Python fails on another."""

import gc
import sys

import pokerodds as po
from pokerodds.core.shove_or_fold import CELLS, CoreGame
from pokerodds.tables.rankings import load_table

ROWS = po.deal_many(200, seed=1)
ZEROS = bytes(4 * CELLS)
SHOVES = CoreGame(load_table("holdem"), b"\0", bytes(16), ZEROS, 2 * ZEROS, None, bytes(8), ZEROS)


def use():
    assert [po.evaluate(row) for row in ROWS] == po.evaluate_many(ROWS).tolist()
    assert po.parse_many(["A♥K♥"]).tolist() == [[50, 46]]
    assert po.odds_many(ROWS[:2, :2], ROWS[:2, 2:]).shape == (2, 3)
    assert str(po.odds("AhKh", "Kd9h4h2c7s").win) == "89/99"
    assert round(po.equity(["AcAs", "KhKd"]).players[0].equity, 7) == 0.8125549
    assert po.outs(["AhKh", "QsQc"], "Qh7h2c").standing == "behind"
    assert po.grid(["TT+,AK:0.5", "QQ+"], "Qh7h2c3d").exact
    assert po.equity(["TT+,AK:0.5", "QQ+"], samples=99).samples == 99
    assert po.equity(["AhKh", "QQ"], "Qh7h2c3d", second_board="2d3c4h5s", progress=max).exact
    assert po.frequencies(hands=99).hands == 99
    assert po.equity(["AhKh", "QsQc", "random"], "Qh7h2c3d").exact
    assert po.equity(["AhKh", "QsQc"], "Qh7h2c3d").exact
    assert po.equity_many([ROWS[:2, :2], ROWS[:2, 2:4]], ROWS[:2, 4:]).shape == (2, 2)
    assert po.equity_many([ROWS[:4, :2], "random"], ROWS[:4, 2:]).shape == (4, 2)
    assert len(po.classify_many(ROWS[:, :2], ROWS[:, 2:])) == 26
    assert len(po.Range("AA").keep("set", "Ah7h2c")) == 3
    assert po.flop_report("AA", ["Ah7h2c"]).made["set"] == 1
    assert po.payouts_many(ROWS[:, :2].reshape(-1, 1, 2), ROWS[:, 2:], [5]).sum() == 1000
    assert po.Showdown("2c3c4c5d9h", "AhAd", "KhKd").values([1]) == 1
    assert po.combo_equities("AA", "Qh7h2c3d9s").shape == (1326,)
    assert sum(SHOVES.count_endings(9, 1)) == 9
    assert SHOVES.sample_gains(bytes(4), 1, 1).shape == (5, 1, CELLS)
    assert po.HandIndex([2]).cards(po.HandIndex([2]).index("AcAd")) == (51, 50)


def references():
    gc.collect()
    return [sys.getrefcount(shared) for shared in (None, True, False)]


use()
before = references()
for _ in range(200):
    use()
assert all(abs(now - then) < 150 for now, then in zip(references(), before, strict=True))

# An embedding program can start and end interpreters, and each has its own module.
if sys.version_info[:2] >= (3, 13):
    import _interpreters

    for _ in range(3):
        other = _interpreters.create("legacy")
        code = "import pokerodds; assert pokerodds.evaluate('Ah Kh Qh Jh 10h') == 7462"
        assert _interpreters.exec(other, code) is None
        _interpreters.destroy(other)
    assert po.evaluate("Ah Kh Qh Jh 10h") == 7462
