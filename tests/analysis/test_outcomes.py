"""Outcomes, and two boards."""

import pickle
import re
from collections import Counter

import numpy as np
import pytest

import naive
import pokerodds as po
from support import assert_covers, dead_below, holes

OMAHA = ["AsAhKsKh", "QsJhTs9h", "AcKcQcJc"]
# The game, the players, one board or two, and the lowest card that is left in the deck.
SPOTS = [
    ("holdem", ["AhKh", "QsQd", "JhTh", "AsKs"], ["Qh9h8c"], 16),
    ("holdem", ["AhKh", "AsKs", "AdKd"], [""], 34),
    ("holdem", ["AA,KQs:0.5,AK", "KK+,AK:0.3"], ["Qh9h8c2c"], 36),
    ("holdem", ["AhKh", "KK+,AK:0.3", "random"], ["Qh9h8c9s"], 38),
    ("shortdeck", ["Ah", "KK+,AK", "QQ,JJ", "Ks"], ["QhJhTc9s6c"], 38),
    ("omaha8", ["Ah2hKsKd", "As2c3d4d", "QhQs5h6h", "Ad3c9s9d"], ["4h5c8h"], 28),
    ("omaha8", ["Ah2hKsKd", "As2c3d4d", "QhQs5h"], ["4h5c8hTc9d"], 0),
    ("stud8", ["Ah2h3h4s8dKd", "As2c3d4d8c9c", "KhKs5h6h7h7d"], [""], 36),
    ("razz", ["Ah2h3h4s8dKd", "As2c3d4d8c9c"], [""], 24),
    ("omaha", OMAHA, ["Ad7c2s", "Qd8h3c"], 22),
    ("omaha", OMAHA, ["Td7c2c", "Td7c2c"], 26),
    ("omaha5", ["AsAhKsKh2d", "QsJhTs9h3d"], ["Ad7c2sTd", "Ad7c2s"], 32),
    ("holdem", ["AhKh", "AsKs", "QdQc"], ["", ""], 36),
    ("holdem", ["AhKh", "QdQc"], ["Jh7h2c", ""], 36),
    ("holdem", ["AhKh", "QdQc"], ["Jh", "Jh7h"], 38),
    ("holdem", ["AK,QQ:0.5", "KK+,AQs:0.3", "JhTh"], ["Qh9h8c2c", "Ks9c3c4d"], 40),
    ("holdem", ["AK", "AQs", "KQs"], ["2c2d2h5s", "3c3d3h6s"], 40),
    ("shortdeck", ["Ah", "KK+,AK", "random"], ["QhJhTc9s6c", "QhJhTc6d7d"], 40),
]


@pytest.mark.parametrize(("game", "players", "boards", "lowest"), SPOTS)
@pytest.mark.parametrize("stacks", [(30, 10, 60, 20), (20, 20, 20, 20)], ids=["sides", "level"])
def test_outcomes_equal_a_plain_enumeration(game, players, boards, lowest, stacks):
    starts, stacks = list(map(holes, players)), stacks[: len(players)]
    dead = dead_below(lowest, game, starts, *boards)
    pots = naive.cut_pots(stacks, range(len(players)), 7)
    expected = naive.outcomes(game, starts, pots, list(map(po.parse_cards, boards)), dead)
    asked = {"outcomes": True, "second_board": boards[1] if boards[1:] else None}
    exact = po.all_in(players, stacks, boards[0], dead, 7, game, method="exact", **asked)
    sampled = po.all_in(players, stacks, boards[0], dead, 7, game, samples=20_000, seed=1, **asked)
    assert (exact.exact, sampled.exact, sampled.samples) == (True, False, 20_000)
    for result, error in [(exact, 1e-11), (sampled, 0.016)]:
        chances, chips = map(np.array, zip(*result.outcomes, strict=True))
        found = {chips: chance for chance, chips in result.outcomes}
        assert len(found) == len(chances) and found.keys() <= expected.keys()
        assert {chips: found.get(chips, 0) for chips in expected} == pytest.approx(
            expected, abs=error
        )
        assert chances.sum() == pytest.approx(1, abs=1e-12)
        assert chances @ chips == pytest.approx([player.chips for player in result.players])
        assert list(chances) == sorted(chances, reverse=True)
    assert pickle.loads(pickle.dumps(exact)) == exact


@pytest.mark.parametrize(("game", "players", "boards", "lowest"), SPOTS[9::2])
def test_two_boards_are_two_questions_and_their_shares(game, players, boards, lowest):
    starts, cards = list(map(holes, players)), list(map(po.parse_cards, boards))
    dead = dead_below(lowest, game, starts, *boards)
    result = po.equity(players, boards[0], dead, game, second_board=boards[1], categories=True)
    alone = [
        po.equity(
            players, this_board, {*dead, *other} - set(this_board), game, categories=True
        ).players
        for this_board, other in (cards, cards[::-1])
    ]
    paid = naive.outcomes(game, starts, [(1, range(len(players)))], cards, dead)
    for seat, (player, one, other) in enumerate(zip(result.players, *alone, strict=True)):
        assert player.boards == pytest.approx((one.equity, other.equity))
        for name in ("win", "tie", "equity"):
            mean = (getattr(one, name) + getattr(other, name)) / 2
            assert getattr(player, name) == pytest.approx(mean)
        means = {
            kind: (chance + other.categories[kind]) / 2 for kind, chance in one.categories.items()
        }
        assert dict(player.categories) == pytest.approx(means)
        shares = Counter()
        for chips, chance in paid.items():
            shares[chips[seat]] += chance
        assert dict(player.shares) == pytest.approx(shares)
        assert player.scoop == pytest.approx(shares[1])


def test_each_combo_has_its_own_equity_on_two_boards():
    boards = {"board": "Qh9h8c2c", "second_board": "Ks9c3c4d"}
    combos = po.equity(["AK,JT", "QQ+"], combos=True, **boards).players[0].combos
    for hand in ("AhKh", "JsTd"):
        alone = po.equity([hand, "QQ+"], **boards).players[0]
        assert combos[hand].equity == pytest.approx(alone.equity)


def test_running_it_twice_keeps_the_equity_and_lowers_the_variance():
    """Queens win on the river with 2 of 44 cards, and with both for 1 pair of rivers in 946."""
    queens = po.equity(["QsQd", "AsAd"], "2c7h9cKh", second_board="9c2c7hKh").players[0]
    assert queens.equity == pytest.approx(2 / 44)
    assert dict(queens.shares) == pytest.approx({1: 1 / 946, 0.5: 84 / 946, 0: 861 / 946})


def test_two_ranges_before_the_flop_have_exact_outcomes():
    result = po.all_in(["15%", "40%"], [10, 20], outcomes=True)
    first, second = result.showdown.players
    chances = {chips: chance for chance, chips in result.outcomes}
    assert result.exact
    assert chances == pytest.approx({(20, 10): first.win, (0, 30): second.win, (10, 20): first.tie})
    assert po.all_in(["15%", "40%"], [10, 20]).outcomes is None


def test_a_sample_on_two_boards_states_its_error_and_repeats(path):
    players, boards = ["AK,QQ:0.5", "KK+,AQs:0.3"], {"board": "Qh9h8c", "second_board": "Ks9c3c"}
    truth = po.equity(players, **boards).players[0].equity
    found = [po.equity(players, samples=500, seed=seed, **boards).players[0] for seed in range(600)]
    assert_covers(np.array([[(one.equity - truth) / one.stderr] for one in found]))
    again = [po.equity(players, samples=600_000, seed=1, threads=n, **boards) for n in (1, 2)]
    assert again[0] == again[1]


def test_each_board_pays_half_of_every_pot_and_the_first_has_the_odd_chip():
    hands, boards = ["AhAd", "KhKd", None, "QhQd"], {"second_board": "Kc8s3c4sJd"}
    assert po.payouts(hands, "2c7d9hJs3s", [10, 30, 3, 30], **boards) == (17, 56, 0, 0)
    assert po.payouts(hands, "2c7d9hJs3s", [10.0, 30, 3, 30], **boards) == (16.5, 56.5, 0, 0)
    twice = po.payouts(hands, "2c7d9hJs3s", [10, 10, 0, 10], second_board="2c7d9hQs4s")
    assert twice == (15, 0, 0, 15)


@pytest.mark.parametrize(
    ("players", "board", "second", "game", "says"),
    [
        (["AA", "KK"], "Qd7c2s", "8h7c3c", "holdem", "7c is on both boards, but does not lead"),
        (["AA", "KK"], "Qd7c2s3d", "Qd7c2s4d3d", "holdem", "3d is on both boards"),
        (["AhAd", "KK"], "Qd7c2s", "Ah8c3c", "holdem", "and in the second board"),
        (["AA", "KK"], "Qd7c2s", "2c3c4c5c6c7d", "holdem", "the second board has 6 cards"),
        (["AA", "KK"], "Qd7c6s", "2c8c9c", "shortdeck", "2c is not in the shortdeck deck"),
        (["AA", "KK"], "", "KcKdKh", "holdem", "blocked by the second board"),
        (["random"] * 9, "", "", "omaha5", "need 55 cards in omaha5 on two boards"),
        (["random"] * 2, "", "", "omaha8", "omaha8 has a low"),
        (["random"] * 2, "", "", "stud", "stud has no board"),
        (["AA", "15% / flop: tp"], "Qd7c2s", "Kd8c3s", "holdem", "the two boards differ there"),
    ],
)
def test_two_boards_that_cannot_be_dealt_say_why(players, board, second, game, says):
    with pytest.raises(po.PokerError, match=re.escape(says)):
        po.equity(players, board, game=game, second_board=second)


def test_shared_cards_are_needed_once_and_can_be_filtered_on():
    assert po.equity(["random"] * 9, "Qd7c2s", "", "omaha5", second_board="Qd7c2s", samples=9)
    assert po.equity(["AsAd", "15% / flop: tp"], "Qd7c2s", second_board="Qd7c2s").exact


@pytest.mark.parametrize(
    ("second", "says"), [("Ah8s3c4sJd", "Ah is both"), ("Kc8s3c", "have 5 and 3 cards")]
)
def test_a_showdowns_second_board_is_checked(second, says):
    with pytest.raises(po.PokerError, match=says):
        po.payouts(["AhAd", "KhKd"], "2c7d9hJs3s", [1, 1], second_board=second)
