"""Outs, grids, breakdowns, the chart and pot odds."""

import pickle
import re

import pytest

import pokerodds as po
from pokerodds import Category
from support import text

WIDE, TIGHT = "22+,A2s+,KTs+,T9s:0.5,ATo+", "77+,AJs+,KQs:0.25,AQo+"


def test_the_outs_of_a_flush_draw_against_a_set_leave_the_board_unpaired():
    result = po.outs(["AhKh", "QsQc"], "Qh7h2c")
    assert (result.standing, dict(result.ties)) == ("behind", {})
    assert {c: text(cards) for c, cards in result.outs.items()} == {
        Category.FLUSH: "JhTh9h8h6h5h4h3h"
    }
    assert pickle.loads(pickle.dumps(result)) == result


def test_cards_that_only_tie_stand_apart():
    result = po.outs(["Ah3d", "AsKc"], "Ad9c9h2s")
    assert dict(result.outs) == {}
    assert text(result.ties[Category.FULL_HOUSE]) == "Ac9s9d"
    assert po.outs(["AsKc", "Ah3d"], "Ad9c9h2s").standing == "ahead"
    assert po.outs(["AsKc", "A3"], "Ad9c9h2s").outs is None


def test_outs_follow_the_rules_of_the_game():
    assert Category.FLUSH not in po.outs(["AhKsQd2c", "8s8c3d3c"], "8h7h4h", game="omaha").outs
    short = po.outs(["AhKh", "QsQc"], "Qh7h6c", game="shortdeck")
    assert text(short.outs[Category.FLUSH]) == "JhTh9h8h6h"  # a flush beats a full house


@pytest.mark.parametrize("board", ["Qh7h2c", "Ah8h3h", "KsKd4c9d"])
@pytest.mark.parametrize(
    "players", [[WIDE, TIGHT], ["JhTh", TIGHT, "QQ+"], ["JhTh", "random", "random", "random"]]
)
def test_next_cards_average_to_the_equity_of_the_spot(players, board):
    result, now = po.outs(players, board, "2d"), po.equity(players, board, "2d").players[0].equity
    mean = sum(result.chances[card] * equity for card, equity in result.equities.items())
    assert result.exact
    assert [mean, result.equity] == pytest.approx([now, now], abs=1e-12)
    after = po.equity(players, board + "5s", "2d").players[0].equity
    assert result.equities[po.Card("5s")] == pytest.approx(after, abs=1e-12)


@pytest.mark.parametrize("board", ["", "Qh7h2c", "Ah8h3h"])
def test_hands_average_to_the_equity_of_their_range(board):
    result, overall = po.grid([WIDE, TIGHT], board), po.equity([WIDE, TIGHT], board)
    for player_grid, player in zip(result.players, overall.players, strict=True):
        mean = sum(hand.chance * hand.equity for hand in player_grid.hands.values())
        assert [mean, sum(player_grid.distribution)] == pytest.approx([player.equity, 1], abs=1e-12)
        floor = sum(band * share for band, share in enumerate(player_grid.distribution)) / 10
        assert floor <= mean <= floor + 0.1
    alone = po.equity(["AJs", TIGHT], board).players[0].equity
    assert result.players[0].hands["AJs"].equity == pytest.approx(alone, abs=1e-12)


def test_a_grid_against_many_random_hands_is_exact():
    result = po.grid(["QQ+", "random", "random", "random"])
    assert result.exact
    assert result.players[0].hands["KK"].equity == pytest.approx(po.odds("KhKs", "", 3).equity)
    assert result.players[1].hands is None


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        (
            "Kh9d4c",
            "AsAd overpair, KsQs top_pair, QsQd middle_pair, 9s8s middle_pair, 5s5d weak_pair",
        ),
        ("Kh9d4c", "As4s weak_pair, 9s9c set, Ks9s two_pair, AsQs no_pair, QsJs no_pair gutshot"),
        ("KhKd7c", "AsQs no_pair, Ks2s trips, 7s7d full_house, 7s6s middle_pair, AsAd overpair"),
        ("KhKd7c7d", "3s3c no_pair, 9s9c middle_pair, 7s2s full_house, KsKc four_of_a_kind"),
        ("KhKd7c3d", "7s3s middle_pair, Ad2d no_pair flush_draw"),
        ("7h7d7c", "AsKs no_pair, 2s2c full_house"),
        ("Ah8h3h", "KhQh flush, KhQs no_pair flush_draw, KsQs no_pair, As2h top_pair flush_draw"),
        ("Ah8h3h2h", "KsQs no_pair, 4h4s flush, 5h4h straight_flush, 5s4s straight"),
        ("9h8d7c6s", "AsKs no_pair, Ts2s straight, 5s2s straight, Js2s no_pair gutshot, 9s9c set"),
        ("9h8d7c6s5s", "AsKs board_plays, Ts2s straight, 9s9c board_plays, 4s3s board_plays"),
        ("9h9d9c9s", "AsKs board_plays"),
        ("Th9h2c", "QhJh no_pair combined, QsJs no_pair open_ended, 8s6s no_pair gutshot"),
        ("Jh9d7c", "KsTs no_pair open_ended"),  # two gutshots
        ("2h3d9c", "As4s no_pair gutshot"),
        ("Th9h2c3d3s", "QhJh no_pair"),
    ],
)
def test_a_breakdown_counts_only_what_the_hole_cards_add(board, expected):
    result = po.breakdown("random", board)
    for combo, *classes in map(str.split, expected.split(", ")):
        parts = {**result.made, **result.draws}
        assert [name for name, hands in parts.items() if combo in hands] == classes, combo


@pytest.mark.parametrize("board", ["KhKd7c", "Ah8h7h", "9h8d7c6s", "9h8h7h6hTh", "7h7d7c7sAd"])
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "shortdeck-trips"])
def test_made_hands_partition_the_range(board, game):
    hands = po.Range("random:0.5,TT+", game)
    result, seen = po.breakdown(hands, board, "Qc"), set(po.parse_cards(board + "Qc"))
    live = {combo: w for combo, w in hands.items() if not seen & set(po.parse_cards(combo))}
    assert sorted(item for part in result.made.values() for item in part.items()) == sorted(
        live.items()
    )
    assert dict(result.live) == live


def test_the_chart_ranks_all_starting_hands():
    chart = po.chart(9)
    assert (len(chart), next(iter(chart)), list(chart)[-1]) == (169, "AA", "72o")
    assert chart["JTs"] == po.odds("JdTd", "", 9)
    combos = {name: len(po.Range(name)) for name in chart}
    for opponents in range(1, 10):  # a random hand has an equal share, exactly
        chart = po.chart(opponents)
        assert sum(combos[name] * chart[name].equity for name in chart) * (opponents + 1) == 1326


def test_pot_odds():
    result = po.pot_odds(0.4, pot=150, call=50)
    assert (result.needed, result.equity, result.ev) == (0.25, 0.4, 30)
    assert po.pot_odds(0.25, 150, 50).ev == 0


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: po.outs(["AA", "KK"], ""), "need a flop or a turn"),
        (lambda: po.outs(["AA", "KK"], "2c3c4c5c6c"), "the board has 5 cards"),
        (lambda: po.outs(["As", "Ks"], "", game="razz"), "razz has no board"),
        (lambda: po.breakdown("AA", "2c3c"), "a board of 3 to 5 cards"),
        (lambda: po.breakdown("AA", "AhAdAc"), "every combo of 'AA'"),
        (lambda: po.breakdown(po.Range("AA"), "2c3c4c", game="omaha"), "omaha deals 4"),
        (lambda: po.grid(["AA**", "KK**"], game="omaha"), "for two-card games"),
        (lambda: po.chart(10), "from 1 to 9"),
        (lambda: po.pot_odds(0.5, 50, 100), "must include the bet"),
        (lambda: po.pot_odds(50, 100, 50), "equity must be a number from 0 to 1"),
    ],
)
def test_a_view_of_the_wrong_street_or_game_is_refused(call, says):
    with pytest.raises(po.PokerError, match=re.escape(says)):
        call()


def test_a_player_who_is_ahead_gets_the_cards_that_put_them_behind():
    result = po.outs(["QsQc", "AhKh"], "Qh7h2c")
    assert {c: text(cards) for c, cards in result.threats.items()} == {
        Category.FLUSH: "JhTh9h8h6h5h4h3h"
    }
    assert (dict(result.outs), dict(po.outs(["AhKh", "QsQc"], "Qh7h2c").threats)) == ({}, {})
