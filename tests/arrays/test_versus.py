"""Rows of hands against ranges."""

import random
from itertools import combinations

import numpy as np
import pytest

import naive
import pokerodds as po
from support import text


def one_by_one(players, boards, game="holdem", dead=""):
    def row(index):
        hands = [player if isinstance(player, str) else player[index] for player in players]
        try:
            results = po.equity(hands, boards[index], dead, game, method="exact").players
        except po.PokerError:
            return [np.nan] * len(players)
        return [player.equity for player in results]

    rows = [row(index) for index in range(len(boards))]
    return pytest.approx(np.array(rows), abs=1e-11, nan_ok=True)


@pytest.mark.parametrize("shown", [3, 4, 5])
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha", "omaha8"])
@pytest.mark.usefixtures("path")
def test_hands_against_a_range_equal_brute_force(game, shown):
    rng, (size, *_, lowest) = random.Random(f"{game}{shown}"), naive.GAMES[game]
    live = rng.sample([*range(lowest, lowest + 24), *range(48, 52)], 2 * size + 8)
    dead = sorted(set(range(lowest, 52)) - set(live))
    hands = list(combinations(sorted(live, reverse=True), size))
    theirs = {hand: rng.choice([1, 0.3]) for hand in rng.sample(hands, min(len(hands), 20 * size))}
    boards = [live[:shown]] * 12 + [rng.sample(live, shown) for _ in range(4)]
    holes = [rng.sample([card for card in live if card not in board], size) for board in boards]
    villain = po.Range({text(hand): weight for hand, weight in theirs.items()}, game)
    equities = po.equity_many([villain, holes], boards, game, dead=dead, impossible="nan")
    for hole, board, shares in zip(holes, boards, equities, strict=True):
        seats = naive.equity(game, [theirs, {tuple(hole): 1}], board, dead)["seats"]
        expected = [sums["equity"] / (sums["weight"] or np.nan) for sums in seats]
        assert shares == pytest.approx(expected, abs=1e-11, nan_ok=True)
    assert np.isfinite(equities).sum() > 16


@pytest.mark.parametrize(
    ("game", "villain", "shown", "dead"),
    [
        ("holdem", "20%", 3, ""),
        ("holdem", "AhKh,QQ:0.5,T9s", 4, ""),
        ("holdem", "random", 5, "2c"),
        ("holdem", "AA", 5, "AsAh"),
        ("holdem", "AhAd,KK:1e-9", 5, ""),
        ("holdem", "15%", 0, ""),
        ("holdem", "10% / flop: set", 4, ""),
        ("holdem", "AhKh", 3, "2c2d"),
        ("omaha", "AA$ds,KKQ", 4, ""),
        ("omaha", "random", 5, ""),
        ("omaha5", "AAKK", 5, ""),
    ],
)
def test_rows_equal_the_same_questions_asked_alone(game, villain, shown, dead):
    size = naive.GAMES[game][0]
    rng = np.random.default_rng(shown)
    rows = np.array([rng.permutation(np.arange(24, 52))[: size + shown] for _ in range(40)])
    rows = np.concatenate([rows, rows ^ 1, rows[:5]])  # the same but for suits, and the same
    holes, boards = rows[:, :size], rows[:, size:]
    found = po.equity_many([holes, villain], boards, game, dead=dead, impossible="nan")
    assert found == one_by_one([holes, villain], boards, game, dead)


def test_each_row_can_have_a_different_range():
    rows = po.deal_many(60, seed=3)
    holes, boards = rows[:, :2], rows[:, 2:6]
    villains = ["QQ+", po.Range("30%"), "7h7d", "random", "40% / flop: pair+"] * 12
    for players in ([holes, villains], [villains[::-1], holes, villains]):
        assert po.equity_many(players, boards, impossible="nan") == one_by_one(players, boards)
    texts = np.array(["AA", "KK"])
    alone = [po.equity([text, "QhQd"]).players[0].equity for text in texts]
    assert po.equity_many([texts, ["Qh", "Qd"]])[:, 0] == pytest.approx(alone)


def test_many_slices_give_one_answer_on_any_threads_and_report_progress():
    rows, heard = po.deal_many(3000, seed=4), []
    players, boards = [rows[:, :2], "25%"], rows[:, 2:6]
    found = po.equity_many(players, boards, threads=2, progress=lambda *now: heard.append(now))
    assert (found == po.equity_many(players, boards, threads=1)).all()
    assert (heard == sorted(heard), len(heard) > 1, heard[-1]) == (True, True, (3000, 3000))
    assert found[::100] == one_by_one([rows[::100, :2], "25%"], boards[::100])


def test_an_omaha_flop_is_swept_in_parts():
    holes = po.parse_many(["AsKsQdJc", "2c2d3h3s", "AhAdKhKd", "8c7c6d5d"])
    found = po.equity_many([holes, "AA"], "Th9h4c", "omaha")
    assert found == one_by_one([holes, "AA"], ["Th9h4c"] * 4, "omaha")


def test_sampled_rows_are_seeded_and_independent():
    players = [po.parse_many(["AhKh"] * 50), "20%", "random"]
    found = po.equity_many(players, "Kd9h4h", samples=2000, seed=1)
    assert (found == po.equity_many(players, "Kd9h4h", samples=2000, seed=1)).all()
    assert len(set(found[:, 0])) > 25
    exact = po.equity(["AhKh", "20%", "random"], "Kd9h4h").players[0].equity
    assert found[:, 0].mean() == pytest.approx(exact, abs=0.006)


HOLES = po.parse_many(["2c2d"] * 5 + ["AsAh"])


@pytest.mark.parametrize(
    ("players", "options", "says"),
    [
        ([HOLES, "AsKs,AhKh"], {}, "row 5: .*no possible hand"),
        ([HOLES, "KK"], {"dead": "As"}, "row 5: "),
        ([HOLES, ["KK"] * 5 + ["KZ"]], {"impossible": "nan"}, "row 5: .*KZ"),
        ([HOLES, ["KK"] * 5 + [None]], {}, "row 5: None is not a range"),
        ([HOLES, ["KK"] * 5], {}, "same number of rows"),
        ([HOLES, "KK / turn: fd"], {"impossible": "nan"}, "not dealt yet"),
        ([np.hstack([HOLES, HOLES ^ 4]), "KK"], {"impossible": "nan"}, "holdem deals 2"),
        ([HOLES, "KK"], {"impossible": "skip"}, "'raise' or 'nan'"),
    ],
    ids=range(8),
)
def test_a_fault_names_its_row_and_is_never_taken_for_an_impossible_deal(players, options, says):
    with pytest.raises(po.PokerError, match=says):
        po.equity_many(players, "7c8d9h", **options)


def test_razz_ranks_take_the_suits_that_each_row_leaves():
    holes = po.parse_many(["Ac2c3c4c5c9d9h", "As2s3s4s6s9s9c"])
    found = po.equity_many([holes, "A2346KK"], game="razz", dead="Kc", impossible="nan")
    assert found.tolist() == [[1, 0], [0.5, 0.5]]
