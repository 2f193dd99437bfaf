import re
from collections import Counter
from itertools import combinations
from math import comb

import pytest

import naive
import pokerodds as po
from pokerodds.analysis.players import read_spot
from pokerodds.cards.card import cards_in
from pokerodds.engine.spot import Wanted
from support import NAMES


def hands_of(pattern, game="omaha", dead=""):
    (seat,) = (
        seat
        for seat in read_spot([pattern, "random"], "", dead, game, Wanted()).seats
        if seat.holdings
    )
    hands = {tuple(cards_in(hole)): weight for hole, weight in seat.holes()}
    assert len(hands) == len(seat.holdings)
    return hands


def fits(hand, ranks, suits):
    has_ranks = not Counter(ranks) - Counter(NAMES[card][0] for card in hand)
    return has_ranks and suits in (None, sorted(Counter(card % 4 for card in hand).values()))


@pytest.mark.parametrize(
    ("pattern", "rules"),
    [
        ("AA**", [("AA", None, 1)]),
        ("aaxx", [("AA", None, 1)]),
        ("AAKKds", [("AAKK", [2, 2], 1)]),
        ("J1098ss", [("JT98", [1, 1, 2], 1)]),
        ("KQJ*r", [("KQJ", [1, 1, 1, 1], 1)]),
        ("AA**,AK**ds:0.5,!AAA*", [("AA", None, 1), ("AK", [2, 2], 0.5), ("AAA", None, 0)]),
    ],
)
def test_each_hand_that_fits_is_listed_once(pattern, rules):
    expected = {}
    for hand in combinations(range(51, 23, -1), 4):
        for ranks, suits, weight in rules:
            if fits(hand, ranks, suits):
                expected[hand] = weight
    assert hands_of(pattern, dead=range(24)) == {h: w for h, w in expected.items() if w}


def test_three_aces_are_not_counted_again():
    assert len(hands_of("AA**")) == 6 * comb(48, 2) + 4 * 48 + 1
    assert len(hands_of("AAK**", "omaha5")) == sum(
        comb(4, a) * comb(4, k) * comb(44, 5 - a - k) for a in (2, 3, 4) for k in range(1, 6 - a)
    )


def test_exact_hands_mix_with_patterns_and_the_last_weight_wins():
    hand = po.parse_cards("AsAhKsKh")
    assert hands_of("AAKKds:0.5,AsAhKsKh")[hand] == 1
    assert hands_of("AsAhKsKh,AAKKds:0.5")[hand] == 0.5
    assert len(hands_of("AAKKds,!AsAhKsKh")) == 5
    assert len(hands_of("AsAhKsKh,AsAhQsQh")) == 2


def test_exact_hands_make_their_suits_matter():
    hands, board = ["AhKh2c3c", "AhQh2c3c"], "9c8c7c"
    singles = [po.equity([hand, "JJTTds"], board, game="plo").players[0].equity for hand in hands]
    both = po.equity([",".join(hands), "JJTTds"], board, game="plo").players[0].equity
    assert both == pytest.approx(sum(singles) / 2)


def test_pattern_equity_equals_a_plain_enumeration():
    board, dead = po.parse_cards("2c3c8c9c"), range(4 * 8, 4 * 11)
    players = ["AA23ds,AAKK:0.5", "KK45ds"]
    hands = [hands_of(player, dead=[*board, *dead]) for player in players]
    expected = naive.equity("omaha8", hands, board, dead)["seats"][0]
    found = po.equity(players, board, dead, "omaha8").players[0]
    assert [found.high, found.low] == pytest.approx(
        [expected[k] / expected["weight"] for k in ("high", "low")]
    )


@pytest.mark.parametrize(
    ("pattern", "game", "says"),
    [
        ("AAds", "omaha", "write AA**ds"),
        ("AAKKQ", "omaha", "has 5 ranks"),
        ("AAAAA", "omaha5", "five of one rank"),
        ("AKQJTr", "omaha5", "cannot be rainbow"),
        ("QQ+", "omaha", "neither 4 cards nor a pattern"),
        ("AsAsKsKh", "omaha", "twice"),
        ("AAAAds", "omaha", "has no possible hand"),
        ("A*****,K*****", "omaha6", "which is the limit"),
    ],
)
def test_bad_patterns_are_refused(pattern, game, says):
    with pytest.raises(po.PokerError, match=re.escape(says)):
        po.equity([pattern, "random"], game=game)
