import re

import pytest

import pokerodds as po

FLOP = "Th9h4c"
ALL = po.Range("random")


@pytest.mark.parametrize(
    ("written", "means"),
    [
        ("top_pair+", "straight_flush,quads,full_house,flush,straight,set,trips,two_pair,op,tp"),
        ("Top Pair, FD,", "top_pair,flush_draw"),
        ("tptk+", "overpair+,top_kicker"),
        ("combined", "fd&(oesd,gutshot)"),
        ("fd!nfd", "flush_draw&!nut_flush_draw"),
        ("set,tp&fd", "set,(tp&fd)"),
        ("!pair+", "no_pair"),
    ],
)
def test_filters_join_as_sets_do(written, means):
    assert ALL.keep(written, FLOP) == ALL.keep(means, FLOP) != po.Range("none")


def test_keep_leaves_weights_alone_and_drops_blocked_combos():
    kept = po.Range("TT:0.5,AKs:0.25,22").keep("top_pair+,flush_draw", FLOP)
    assert dict(kept) == {"AhKh": 0.25, "TsTd": 0.5, "TsTc": 0.5, "TdTc": 0.5}


def test_a_board_that_plays_is_outside_the_order():
    assert "AsKs" not in ALL.keep("no_pair+", "9h8d7c6s5s")


def test_each_street_filters_by_its_own_cards():
    text, board = "15% / flop: top_pair+,flush_draw / turn: two_pair+", "Th9h4c2h"
    hands = po.Range("15%").keep("top_pair+,flush_draw", FLOP).keep("two_pair+", board)
    for call in (po.equity, po.outs, po.grid):
        assert call(["AsAd", text], board) == call(["AsAd", hands], board)
    assert po.breakdown(text, board).live == hands
    assert po.breakdown("[50]TT[/50] /flop:set # sets\n", FLOP).live.weight == 1.5


def test_a_range_can_be_scaled():
    assert po.Range("AA,KK:0.2") * 0.5 == 0.5 * po.Range("AA,KK:0.2") == po.Range("AA:0.5,KK:0.1")
    assert (po.Range("KK:0.1") * 3, po.Range("KK") * 0) == (po.Range("KK:0.3"), po.Range("none"))
    for factor in (1.5, -1, float("nan"), "2", 1e-13):
        with pytest.raises(po.PokerError):
            po.Range("AA") * factor


@pytest.mark.parametrize(
    ("player", "says"),
    [
        ("15% / flop: flush_drw", "did you mean flush_draw?"),
        ("15% / flop: xyzzy", "choose from straight_flush"),
        ("15% / flop: wrap", "'wrap' is not a class"),
        ("15% / flop: fd+", "no order"),
        ("15% / flop: tp+fd", "needs a comma"),
        ("15% / flop:", "lacks a class"),
        ("15% / flop: (tp", "never closed"),
        ("15% / flop: " + "(" * 99, "too deeply"),
        ("15% / trun: tp", "'trun' is not a street"),
        ("15% / turn: tp", "the turn, which is not dealt yet"),
        ("22 / flop: set", "keeps none of the 6 hands that reach the flop Th9h4c"),
    ],
    ids=range(11),
)
def test_a_bad_filter_says_why(player, says):
    with pytest.raises(po.RangeError, match=re.escape(says)):
        po.equity(["AsAd", player], FLOP)


def test_a_filter_needs_a_board():
    with pytest.raises(po.RangeError, match="needs a board"):
        po.Range("15% / flop: tp")
