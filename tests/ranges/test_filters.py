import random
import re

import pytest

import pokerodds as po
from naive_classes import classes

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
        ("air", "no_pair"),
        ("tp:0.3", "Top Pair : 30 %"),
        ("tp:0.3,tptk:0.6,tp&bdfd", "(tp!tptk!bdfd):0.3,(tptk!bdfd):.6,tp&bdfd"),
        ("(tp:0.5,set):0.5", "tp:0.25,set:0.5"),
        ("wp:0.5&fd:0.8", "(wp&fd):0.5"),
        ("tp&!fd:0.3", "(tp&!fd):0.3"),
        ("!(tp:0.3)", "!tp,tp:0.7"),
        ("tp:0,set", "set"),
        ("QJs:0.5", "[50]QJs[/50]"),
        ("A5s-A2s&!fd", "(A5s,A4s,A3s,A2s)!Ah*"),
        ("TT+ AK", "TT,JJ,QQ,KK,AA,AKs,AKo"),
    ],
)
def test_filters_join_as_sets_do(written, means):
    assert ALL.keep(written, FLOP) == ALL.keep(means, FLOP) != po.Range("none")


def test_keep_leaves_weights_alone_and_drops_blocked_combos():
    kept = po.Range("TT:0.5,AKs:0.25,22").keep("top_pair+,flush_draw", FLOP)
    assert dict(kept) == {"AhKh": 0.25, "TsTd": 0.5, "TsTc": 0.5, "TdTc": 0.5}


RIVER = "Jh7h2c9s3d"


@pytest.mark.parametrize(
    ("kept", "rewritten", "part", "share"),
    [
        ("all, air:0.3", "!air, air:0.3", "air", 0.3),
        ("air:30%, all:0.5", "air:30%, all:0.5&!air", "air", 0.3),
        ("tp+, air, (set,2p):0.5", "tp+&!(set,2p), air, (set,2p):0.5", "set,2p", 0.5),
        ("pair, tp&AK:0.2", "pair&!(tp&AK), tp&AK:0.2", "tp&AK", 0.2),
    ],
)
def test_a_share_that_changes_nothing_is_reported_with_the_text_that_applies_it(
    kept, rewritten, part, share
):
    hands, board = po.Range("40%"), "Kd9h4h2c7s"
    with pytest.warns(po.RangeWarning, match="is ignored") as caught:
        hands.keep(kept, board)
    assert str(caught[0].message).endswith(f"write: {rewritten}")
    weights = hands.keep(rewritten, board).keep(part, board).values()
    assert set(weights) == {share}


@pytest.mark.filterwarnings("ignore:the share in")  # in Omaha all air has drawn
@pytest.mark.parametrize(
    ("game", "hands", "named"),
    [
        ("holdem", "A8s+:0.5,K9s+,Q9s+,JTs,T8s,KQ:0.4,QT,65,J9", "QJs"),
        ("omaha", "AK[Q,T][9-7]@50,AKQ[9-7]", "AK[Q,T]9:hh"),
    ],
)
def test_each_hand_keeps_the_largest_share_that_it_fits(game, hands, named):
    whole, listed = po.Range(hands, game), po.Range(named, game)
    kept = whole.keep(f"2p, missed_draw:0.3, missed_fd:0.6, {named}:0.8, air:0.1", RIVER)
    shares = {"two_pair": 1, "missed_draw": 0.3, "missed_flush_draw": 0.6, "no_pair": 0.1}
    board, seen = po.parse_cards(RIVER), set()
    live = list(whole.keep("all", RIVER))
    for hand in random.Random(game).sample(live, min(len(live), 100)):
        hand_classes = classes(game, po.parse_cards(hand), board, nuts=False)
        share = max(0.8 * (hand in listed), *[shares.get(name, 0) for name in hand_classes])
        assert kept.get(hand, 0) == pytest.approx(share * whole[hand]), hand
        seen.add(share)
    assert seen >= {0.3, 0.6, 0.8}


def test_a_missed_flush_draw_that_made_a_straight_is_not_a_missed_draw():
    hands = po.Range("Th8h,AhQh,QsTs,6s5s")
    kept = {name: set(hands.keep(f"missed_{name}", RIVER)) for name in ("fd", "sd", "draw")}
    assert kept["fd"] == {"AhQh", "Th8h"}
    assert kept["sd"] == {"QsTs", "6s5s"}
    assert kept["draw"] == {"AhQh", "QsTs", "6s5s"}


@pytest.mark.parametrize(("name", "board"), [("fd", RIVER), ("missed_draw", FLOP)])
def test_a_class_of_another_street_gets_a_warning(name, board):
    with pytest.warns(po.RangeWarning, match="no hand is in"):
        assert ALL.keep(f"set,{name}", board) == ALL.keep("set", board)


@pytest.mark.parametrize("word", ["nut", "wrp", "FLSH", "oc", "3p", "ace high"])
def test_a_mistyped_class_is_not_taken_for_an_omaha_pattern(word):
    with pytest.raises(po.RangeError, match="is not a class"):
        po.Range("AA", "omaha").keep(word, FLOP)


@pytest.mark.parametrize("hands", ["KK$ds", "RROO", "KK+", "[K,Q]J", "AAKKr", "top 5%", "$B$op"])
def test_omaha_hands_in_a_filter_are_its_range_text(hands):
    aces = po.Range("AA", "omaha").keep("all", FLOP)
    assert aces.keep(hands, FLOP) == aces & hands != po.Range("none", "omaha")


def test_a_percentage_after_an_omaha_pattern_is_ambiguous():
    with pytest.raises(po.RangeError, match="K@15"):
        po.Range("AA", "omaha").keep("K:15%", FLOP)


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
        ("15% / flop: tp fd", "needs a comma"),
        ("15% / flop: tp:30", "write one as :0.3 or :30%"),
        ("15% / flop: tp:0,3", "write one as :0.3 or :30%"),
        ("15% / flop: tp:-1", "is not a share"),
        ("15% / flop: tp:0.5:0.5", "is not a class"),
        ("15% / flop: :0.5", "lacks a class"),
        ("15% / flop: tp:0.0000000000001", "less than the limit"),
        ("15% / flop: QJd", "QJd"),
        ("15% / trun: tp", "'trun' is not a street"),
        ("15% / turn: tp", "the turn, which is not dealt yet"),
        ("22 / flop: set", "keeps none of the 6 hands that reach the flop Th9h4c"),
    ],
    ids=range(19),
)
def test_a_bad_filter_says_why(player, says):
    with pytest.raises(po.RangeError, match=re.escape(says)):
        po.equity(["AsAd", player], FLOP)


def test_a_filter_needs_a_board():
    with pytest.raises(po.RangeError, match="needs a board"):
        po.Range("15% / flop: tp")
