import pytest

import pokerodds as po
from pokerodds.ranges.editing import RangeText
from pokerodds.rules.games import HOLDEM


@pytest.mark.parametrize(
    ("text", "shares", "edited"),
    [
        ("15%", {"set": 1}, "15% / turn: set"),
        ("", {"set": 0.25}, "random / turn: set:0.25"),
        ("AA # mine", {"set": 1}, "AA / turn: set"),
        ("AA / turn: set", {"set": 0}, "AA"),
        ("AA / River: air / flop: fd", {"set": 1}, "AA / flop: fd / turn: set / river: air"),
        ("AA / turn: sd:30%, QJs", {"gutshot": 0}, "AA / turn: open_ended:0.3,QJs"),
        ("AA / turn: (fd,gs):0.5", {"set": 1}, "AA / turn: set,(fd,gs):0.5"),
        ("AA / turn: tp&fd,all:0.1", {"set": 1}, "AA / turn: set,tp&fd,all:0.1"),
        ("AA / turn: fd / turn: tp", {"top_pair": 0}, "AA / turn: fd"),
    ],
)
def test_a_tick_changes_one_class_of_one_street(text, shares, edited):
    assert str(RangeText.of(text).with_class_shares("turn", shares, HOLDEM)) == edited


@pytest.mark.filterwarnings("ignore:the share in")
@pytest.mark.parametrize(
    "kept", ["tp+:0.5,set", "pair,air:.3,A5s-A2s&!fd", "tptk+, 2p:10%", "sd:0.2,gs:0.7,fd!nfd"]
)
def test_a_filter_that_is_written_again_keeps_the_same_hands(kept):
    text = f"40% / turn: {kept}"
    again = str(RangeText.of(text).with_class_shares("turn", {}, HOLDEM))
    assert po.breakdown(again, "Kd9h4hTc").live == po.breakdown(text, "Kd9h4hTc").live
