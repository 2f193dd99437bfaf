"""What holds for several exact methods, and for the smaller ones."""

import random
from itertools import combinations

import pytest

import naive
import pokerodds as po
from methods import (
    as_player,
    assert_matches,
    assert_outs_match,
    assert_shares_match,
    close,
    equity_by,
    outs_by,
    small_deck,
    two_card_spot,
)
from pokerodds.analysis.lineup import read_spot
from pokerodds.engine.job import Job
from pokerodds.engine.methods import (
    enumeration,
    known_hands,
    matchups,
    sweep,
)
from pokerodds.engine.planner import cheapest
from pokerodds.engine.spot import Wanted


@pytest.mark.parametrize("seed", range(36))
@pytest.mark.parametrize("method", [enumeration, sweep])
def test_range_methods_equal_a_plain_enumeration(method, seed):
    rng = random.Random(seed)
    game = ["holdem", "holdem", "shortdeck", "shortdeck-trips"][seed % 4]
    seats = 2 + seed % (3 if method is enumeration else 2)
    board_size = rng.choice([5, 4, 3, 3, 1, 0] if seats == 2 else [5, 4, 3])
    while True:
        players, board, dead = two_card_spot(rng, game, seats, board_size)
        expected = naive.equity(game, players, board, dead)
        if expected["seats"][0]:
            break
    spot = list(map(as_player, players)), board, dead, game
    assert_matches(equity_by(method, spot, categories=True, combos=True), expected)
    assert_matches(equity_by(method, spot, categories=True), expected)
    assert_shares_match(equity_by(method, spot), expected, game)
    if board_size in (3, 4):
        assert_outs_match(outs_by(method, spot), expected)


def test_crowded_ranges_are_enumerated_in_few_slices():
    reports = []
    result = equity_by(
        enumeration, (["JJ+,AK"] * 6, "7d5h2c3s9s", "", "holdem"), lambda *r: reports.append(r)
    )
    assert [player.equity for player in result.players] == close([1 / 6] * 6)
    assert len(reports) < 2000
    assert (reports == sorted(reports), reports[-1][0]) == (True, reports[-1][1])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", [game for game, row in naive.GAMES.items() if row[0] > 2])
def test_other_games_equal_a_plain_enumeration(game, seed):
    rng = random.Random(f"{game}{seed}")
    size, board_size = naive.GAMES[game][:2]
    seats, shown = 2 + seed % 2, board_size and [3, 4, 0, 5, 3][seed]
    live, dead = small_deck(rng, game, seats * size + shown + 8, symmetric=seed == 4)
    missing = (
        [rng.randint(0, 2), 1, rng.randint(0, 1)] if not board_size else [0, shown > 0, shown == 5]
    )
    players = [{tuple(live[seat * size :][: size - missing[seat]]): 1} for seat in range(seats)]
    board = tuple(live[seats * size :][:shown])
    spot = list(map(as_player, players)), board, dead, game
    expected = naive.equity(game, players, board, dead)
    assert_matches(po.equity(*spot, method="exact", categories=True), expected, game)
    if shown in (3, 4):
        assert_outs_match(po.outs(*spot, method="exact"), expected)


@pytest.mark.parametrize("dead", ["2c", "AsAh", "KcQd9d"])
def test_the_preflop_table_less_the_dead_cards_equals_sweeping(dead):
    players = ["22+,AT+,7h6h:0.3" if dead != "AsAh" else "22+,AT+", "K9+,99:0.5,QT+"]
    assert cheapest(Job(read_spot(players, "", dead, "holdem", Wanted())))[1] is matchups
    looked_up = po.equity(players, "", dead, combos=True)
    swept = po.equity(players, "", dead, combos=True, categories=True, method="exact")
    for table_player, swept_player in zip(looked_up.players, swept.players, strict=True):
        assert [table_player.win, table_player.tie, table_player.equity] == close(
            [swept_player.win, swept_player.tie, swept_player.equity]
        )
        for field in ("equity", "chance"):
            from_table, from_sweep = (
                {c: getattr(e, field) for c, e in p.combos.items()}
                for p in (table_player, swept_player)
            )
            assert from_table == close(from_sweep)


def test_razz_hands_need_no_suits():
    suited = po.equity(["Ac2c3c7c", "4d5dKd2d"], "", "7h", "razz")
    assert po.equity(["A237", "4-5-K-2"], "", "7", "razz") == suited
    assert po.equity(["a237", "4c5cKc2c"], "", "7c", "razz").players[0].equity == close(
        suited.players[0].equity
    )


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "shortdeck-trips"])
@pytest.mark.parametrize("shown", range(6))
def test_known_hands_equal_the_enumeration(path, game, shown):
    for seed in range(25):
        rng, seats = random.Random(seed), 2 + seed % 5
        live, dead = small_deck(rng, game, 2 * seats + 5 + rng.choice([3, 8, 19]), symmetric=False)
        spot = (
            [live[2 * seat :][:2] for seat in range(seats)],
            live[2 * seats :][:shown],
            dead,
            game,
        )
        assert cheapest(Job(read_spot(*spot, Wanted())))[1] is known_hands
        counted, dealt = (po.equity(*spot, categories=wanted).players for wanted in (False, True))
        for one, other in zip(counted, dealt, strict=True):
            assert [one.win, one.tie, one.equity] == close([other.win, other.tie, other.equity])


@pytest.mark.parametrize("slice_seconds", [1e-9, 1e-6])
def test_how_a_job_is_sliced_changes_nothing(monkeypatch, slice_seconds):
    spots = [
        (["AA,KK:0.5", "KK+,AK", "QQ+", "Ah"], "2c7d9hJs3s", "", "holdem"),
        (["AsKs2c3c4d", "AhKh2d3d5c", "7s7h8s8h9c9d"], "", list(range(13, 21)), "stud8"),
    ]
    whole = [po.equity(*spot, method="exact").players for spot in spots]
    slices = []
    monkeypatch.setattr(enumeration, "SLICE_SECONDS", slice_seconds + 3e-6)
    for spot, players in zip(spots, whole, strict=True):
        slices.clear()
        sliced = equity_by(enumeration, spot, lambda *done: slices.append(done))
        assert len(slices) > 5
        assert [p.equity for p in sliced.players] == close([p.equity for p in players])


@pytest.mark.parametrize("seed", range(4))
def test_the_preflop_table_equals_computing(seed):
    rng = random.Random(seed)
    pairs = list(combinations(rng.sample(range(52), 14), 2))
    players = [
        as_player({p: rng.choice([1, 0.37]) for p in rng.sample(pairs, 9)}) for _ in range(2)
    ]
    spot = players, "", "", "holdem"
    looked_up, computed = (equity_by(one, spot, combos=True) for one in (matchups, enumeration))
    for one, other in zip(looked_up.players, computed.players, strict=True):
        assert [one.win, one.tie, one.equity] == close([other.win, other.tie, other.equity])
        assert {c: e.equity for c, e in one.combos.items()} == close(
            {c: e.equity for c, e in other.combos.items()}
        )


def test_suits_are_not_interchangeable_if_only_their_weights_differ():
    weights = {"AsKs": 1, "AhKh": 0.1, "AdKd": 0.5}
    holes = [
        {po.parse_cards(hole): w for hole, w in weights.items()},
        {(42, 41): 1, (42, 43): 1, (41, 43): 1},
    ]
    spot = ["AsKs,AhKh:0.1,AdKd:0.5", "QhQd,QhQs,QdQs"], "2c3c4c9c"
    expected = naive.equity("holdem", holes, po.parse_cards(spot[1]))
    assert_matches(po.equity(*spot, combos=True, categories=True), expected)


def test_a_combo_that_only_faint_weights_allow_is_still_exact():
    players = ["AsAh,QcQd", "AsKs,AsQs:0.3,77:1e-7", "AhKh,AhQh:0.7,55:1e-7"]
    found = po.equity(players, "9h8d2c", combos=True).players[0].combos["AsAh"]
    assert found.equity == close(po.equity(["AsAh", "77", "55"], "9h8d2c").players[0].equity)


def test_a_dead_card_is_not_answered_from_a_table():
    assert po.equity(["AA", "KK"], dead="Kc").players[1].equity < 0.12  # 0.18 with all four kings
    assert po.odds("KhKs", "", 1, "KcKd").win < po.odds("KhKs").win


def test_tiny_weights_that_decide_the_deal_keep_their_precision():
    players = [{"AsAh": 1, "7c2d": 1e-12}, {"AsAd": 1, "8c2h": 3e-12}, {"AsAc": 1, "9c2s": 2e-12}]
    holes = [{po.parse_cards(hole): w for hole, w in player.items()} for player in players]
    expected = naive.equity("holdem", holes, po.parse_cards("7d7h8sKd3c"))["seats"]
    result = po.equity(list(map(po.Range, players)), "7d7h8sKd3c")
    assert [p.equity for p in result.players] == close(
        [s["equity"] / s["weight"] for s in expected]
    )
