import dataclasses
import random
from collections import defaultdict
from functools import cache
from itertools import combinations

import pytest

import naive
import pokerodds as po
from pokerodds.analysis.equity import equity_of
from pokerodds.analysis.lineup import read_lineup, read_spot
from pokerodds.analysis.studies.outs import outs_of
from pokerodds.base.jobs import Runner
from pokerodds.engine.job import Job
from pokerodds.engine.methods import (
    against_one,
    against_random,
    against_range,
    enumeration,
    known_hands,
    matchups,
    sweep,
)
from pokerodds.engine.planner import EXACT, cheapest, solve
from pokerodds.engine.pot_winners import pot_winners_of
from pokerodds.engine.spot import Wanted
from support import text


def equity_by(method, spot, progress=None, **wanted):
    lineup = read_lineup(*spot)
    tally = solve(lineup.spot(Wanted(**wanted)), EXACT, Runner(progress=progress), method)
    return equity_of(tally, lineup.question)


def outs_by(method, spot):
    lineup = read_lineup(*spot)
    spot = lineup.spot(Wanted(next_cards=True))
    return outs_of(solve(spot, EXACT, Runner(), method), spot, lineup.question)


def as_player(player):
    if len(player) > 1:
        return ",".join(f"{text(hole)}:{weight}" for hole, weight in player.items())
    return text(next(iter(player))) or "random"


def assert_matches(result, expected, game="holdem"):
    keys = ["win", "tie", "equity"] + ["high", "low", "scoop"] * bool(naive.GAMES[game][3])
    assert result.exact
    for player, sums, combos in zip(
        result.players, expected["seats"], expected["combos"], strict=True
    ):
        total = sums["weight"]
        assert [getattr(player, key) for key in keys] == close([sums[key] / total for key in keys])
        assert list(player.categories.values()) == close([sums[c] / total for c in range(10)])
        if player.combos is not None:
            assert set(player.combos) == set(map(text, combos))
            for hole, combo_sums in combos.items():
                combo = player.combos[text(hole)]
                shares = [
                    combo_sums[key] / combo_sums["weight"] for key in ("win", "tie", "equity")
                ]
                assert [combo.win, combo.tie, combo.equity] == close(shares)
                assert combo.chance == close(combo_sums["weight"] / total)


def assert_shares_match(result, expected, game):
    keys = ["win", "tie", "equity"] + ["high", "low", "scoop"] * bool(naive.GAMES[game][3])
    for player, sums in zip(result.players, expected["seats"], strict=True):
        shares = [sums[key] / sums["weight"] for key in keys]
        assert [getattr(player, key) for key in keys] == close(shares)


def chances_of_winners(tally):
    chances = defaultdict(float)
    for outcome in pot_winners_of(tally):
        chances[outcome.first, outcome.second] += outcome.chance
    return dict(chances)


def assert_outs_match(result, expected):
    total = sum(sums["weight"] for sums in expected["next"].values())
    assert dict(result.equities) == close(
        {c: s["equity"] / s["weight"] for c, s in expected["next"].items()}
    )
    assert dict(result.chances) == close(
        {c: s["weight"] / total for c, s in expected["next"].items()}
    )


def close(value):
    return pytest.approx(value, abs=1e-11)


def small_deck(rng, game, size, symmetric):
    """A few ranks in all suits, or cards that lean to two suits; the rest are dead."""
    lowest = naive.GAMES[game][4]
    if symmetric:
        ranks = rng.sample([12, *range(lowest // 4, lowest // 4 + 7)], (size + 3) // 4)
        live = [4 * rank + suit for rank in ranks for suit in range(4)]
    else:
        live = sorted(range(lowest, 52), key=lambda card: rng.random() * (1 + 3 * (card % 4 > 1)))[
            :size
        ]
    return rng.sample(live, len(live)), sorted(set(range(lowest, 52)) - set(live))


def two_card_spot(rng, game, seats, board_size):
    symmetric = rng.random() < 0.5
    unseen = {5: 16, 4: 12, 3: 11, 1: 11, 0: 11}[board_size] + 2 * (seats > 3)
    live, dead = small_deck(rng, game, board_size + unseen, symmetric)
    if symmetric:  # a board of few suits leaves the others interchangeable
        live.sort(key=lambda card: card % 4)
    board, unseen = tuple(live[:board_size]), live[board_size:]
    pairs = list(combinations(sorted(unseen, reverse=True), 2))
    players = []
    for _ in range(seats):
        chosen = rng.sample(pairs, rng.randint(2, {2: 12, 3: 5}.get(seats, 4)))
        if symmetric:
            kinds = {
                (a // 4, b // 4, a % 4 == b % 4): rng.choice([1, 0.3])
                for a, b in chosen[: 1 + (seats < 3)]
            }
            weights = {(a, b): kinds.get((a // 4, b // 4, a % 4 == b % 4)) for a, b in pairs}
            players.append({pair: weight for pair, weight in weights.items() if weight})
        else:
            players.append({pair: rng.choice([1, 0.5, 0.013]) for pair in chosen})
    if board_size >= 4 and seats < 4 and rng.random() < 0.5:
        players[rng.randrange(seats)] = {tuple(unseen[: rng.randint(1, 2)]): 1}
    return players, board, dead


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


@cache  # for both of the core's paths
def four_ranges(seed):
    """Four ranges, and perhaps known hands. Decks of few ranks make ties of every kind."""
    rng, game = random.Random(seed), "shortdeck" if seed % 5 == 4 else "holdem"
    while True:
        known, shown = seed % 3, rng.choice([5, 5, 4, 3])
        live, dead = small_deck(rng, game, 17 + 2 * known, symmetric=seed % 4 > 0)
        players = [{tuple(live[2 * seat :][:2]): 1} for seat in range(known)]
        board, rest = tuple(live[2 * known :][:shown]), live[2 * known + shown :]
        pairs = list(combinations(sorted(rest, reverse=True), 2))
        for _ in range(4):
            players.append({pair: rng.choice([1, 0.4]) for pair in rng.sample(pairs, shown)})
        rng.shuffle(players)
        if (expected := naive.equity(game, players, board, dead))["seats"][0]:
            return (list(map(as_player, players)), board, dead, game), expected


@pytest.mark.parametrize("seed", range(30))
def test_sweeping_three_ranges_for_each_hand_of_a_fourth_equals_a_plain_enumeration(path, seed):
    spot, expected = four_ranges(seed)
    assert_shares_match(equity_by(sweep, spot), expected, spot[3])


@pytest.mark.parametrize("board", ["Kd9h4h2c7s", "AhKhQhJhTh", "9h9c9d9s", "7h4h2h"])
def test_four_ranges_in_many_slices_equal_dealing_them(monkeypatch, board):
    monkeypatch.setattr("pokerodds.base.slices.SLICE_SECONDS", 1e-5)
    spot = ["AA,KK:0.5", "KK+,AKs", "QQ,AKs", "JJ+"], board, "", "holdem"
    swept, dealt = (equity_by(method, spot).players for method in (sweep, enumeration))
    for one, other in zip(swept, dealt, strict=True):
        assert [one.win, one.tie, one.equity] == close([other.win, other.tie, other.equity])


def test_crowded_ranges_are_enumerated_in_few_slices():
    reports = []
    result = equity_by(
        enumeration, (["JJ+,AK"] * 6, "7d5h2c3s9s", "", "holdem"), lambda *r: reports.append(r)
    )
    assert [player.equity for player in result.players] == close([1 / 6] * 6)
    assert len(reports) < 2000
    assert (reports == sorted(reports), reports[-1][0]) == (True, reports[-1][1])


@pytest.mark.parametrize("seed", range(24))
def test_counting_equals_a_plain_enumeration_for_every_player(seed):
    rng = random.Random(seed)
    game = "shortdeck" if seed % 6 == 5 else "holdem"
    opponents, board_size, unseen = [(2, 5, 14), (3, 5, 10), (2, 4, 10), (1, 3, 11)][seed % 4]
    live, dead = small_deck(rng, game, board_size + unseen, symmetric=seed % 8 == 0)
    board, rest = tuple(live[:board_size]), sorted(live[board_size:], reverse=True)
    hero = {
        pair: rng.choice([1, 0.25])
        for pair in rng.sample(list(combinations(rest, 2)), 1 + seed % 3 // 2)
    }
    players = [hero, *[{(): 1}] * opponents]
    expected = naive.equity(game, players, board, dead)
    spot = list(map(as_player, players)), board, dead, game
    result = equity_by(against_random, spot, categories=len(hero) == 1, combos=True)
    if len(hero) == 1:
        assert_matches(result, expected)
    for player, sums in zip(result.players, expected["seats"], strict=True):
        keys = ("win", "tie", "equity")
        assert [getattr(player, k) for k in keys] == close([sums[k] / sums["weight"] for k in keys])
    if board_size < 5:
        assert_outs_match(outs_by(against_random, spot), expected)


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


def hands_and_a_range(game, seed, shown):
    """One or two hands against a weighted range, of which some hands clash with them."""
    rng, size = random.Random(f"{game}{seed}"), naive.GAMES[game][0]
    live, dead = small_deck(rng, game, shown + 2 * size + 5, symmetric=seed == 2)
    mine, rest = tuple(sorted(live[:size], reverse=True)), live[size + shown :]
    theirs = rng.sample(list(combinations(sorted(rest, reverse=True), size)), 6 if size < 5 else 3)
    players = [{mine: 1}, {hand: rng.choice([1, 0.3]) for hand in theirs}]
    if seed % 2:
        players[0][theirs[0]], players[1][mine] = 0.7, 0.2
    return players[:: -1 if seed == 2 else 1], tuple(live[size:][:shown]), dead


@cache  # for both of the core's paths
def against_a_range(game, seed):
    players, board, dead = hands_and_a_range(game, seed, [3, 4, 3, 5][seed])
    spot = list(map(as_player, players)), board, dead, game
    return spot, naive.equity(game, players, board, dead)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", [game for game, row in naive.GAMES.items() if row[1]])
def test_a_hand_against_a_range_on_all_rivers_at_once_equals_a_plain_enumeration(path, game, seed):
    spot, expected = against_a_range(game, seed)
    assert_shares_match(equity_by(against_range, spot), expected, game)
    if len(spot[1]) < 5:
        assert_outs_match(outs_by(against_range, spot), expected)


@pytest.mark.parametrize(
    ("game", "players", "boards"),
    [
        ("holdem", ["AhKh", "QQ+,JTs:0.3,76"], ["Qh9h8c", "Ts7s2h"]),
        ("holdem", ["AK", "QQ,87s:0.1"], ["Qh9h8c", "Qh9h8c"]),
        ("omaha", ["AsKsQdJc", "AAKK,JT98:0.5"], ["Th9h4c", "Kd7s2s"]),
        ("omaha8", ["As2sQdJc", "AA23,5432:0.5"], ["Th8h4c"]),
        ("omaha8", ["KsKdQdJc", "AA23,KKQJ,JJ99"], ["Th8h4c2s"]),
    ],
)
def test_a_hand_against_a_range_has_the_outcomes_of_dealing_it(
    monkeypatch, path, game, players, boards
):
    monkeypatch.setattr("pokerodds.base.slices.SLICE_SECONDS", 1e-3)
    lineup = read_lineup(
        players, boards[0], "", game, second_board=boards[1] if boards[1:] else None
    )
    spot = lineup.spot(Wanted(outcomes=True))
    tallies = [solve(spot, EXACT, Runner(), method) for method in (against_range, enumeration)]
    found, dealt = map(chances_of_winners, tallies)
    assert len(dealt) > 3
    assert found == close(dealt)
    found, dealt = ([tally.sums.seat(0).win / tally.sums.seat(0).weight] for tally in tallies)
    assert found == close(dealt)


@cache  # for both of the core's paths
def against_a_random_hand(game, seed):
    rng = random.Random(f"{game}{seed}")
    size, known, shown = naive.GAMES[game][0], 1 + seed % 2, [5, 4, 3, 4][seed // 2]
    unseen = 5 - shown + size + (7 if size == 2 else 4 if shown == 5 else 2)
    live, dead = small_deck(rng, game, known * size + shown + unseen, symmetric=seed in (3, 4))
    players = [{tuple(live[seat * size :][:size]): 1} for seat in range(known)]
    players.insert(seed % 3, {(): 1})
    board = tuple(live[known * size :][:shown])
    spot = list(map(as_player, players)), board, dead, game
    return spot, naive.equity(game, players, board, dead)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", [game for game, row in naive.GAMES.items() if row[1]])
@pytest.mark.slow
def test_known_hands_against_a_random_one_equal_a_plain_enumeration(path, game, seed):
    spot, expected = against_a_random_hand(game, seed)
    assert_shares_match(equity_by(against_one, spot), expected, game)
    if len(spot[1]) < 5:
        assert_outs_match(outs_by(against_one, spot), expected)


@pytest.mark.parametrize(
    ("game", "players", "board"),
    [
        ("holdem", ["AhKh", "5h5s", "random"], "2h"),
        ("holdem", ["7h2c", "random"], "Ah9h8h"),
        ("omaha", ["Ah2h9s8s", "random"], "Kh7h3s4d"),
        ("omaha8", ["Ah2h9s8s", "As3dKdKc", "random"], "Kh7h3s4h"),
        ("omaha5-8", ["Ah2h9s8sQc", "random"], "6h7h3sKdKh"),
    ],
)
def test_counting_one_random_hand_equals_dealing_it_from_a_whole_deck(game, players, board):
    counted = equity_by(against_one, (players, board, "", game)).players
    dealt = equity_by(enumeration, (players, board, "", game), categories=True).players
    for one, other in zip(counted, dealt, strict=True):
        assert dataclasses.astuple(one)[:7] == close(dataclasses.astuple(other)[:7])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["stud", "stud8", "razz", "deuce7", "omaha8", "holdem"])
def test_counting_the_last_seat_equals_a_plain_enumeration(path, game, seed):
    rng, seats = random.Random(f"{game}{seed}"), 2 + seed % 2
    size, shown = naive.GAMES[game][:2]
    live, dead = small_deck(rng, game, seats * (size - 1) + shown + 11, symmetric=seed == 2)
    missing = [1, 2 if size > 2 else 1, 0][:seats]
    players = [{tuple(live[seat * size :][: size - missing[seat]]): 1} for seat in range(seats)]
    board = tuple(live[seats * size :][:shown])
    spot = list(map(as_player, players)), board, dead, game
    assert enumeration._counts_last_seat(read_spot(*spot, Wanted()))
    assert_shares_match(
        equity_by(enumeration, spot), naive.equity(game, players, board, dead), game
    )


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


def test_random_opponents_preflop_are_exact_and_agree_with_sampling():
    players = ["random", "A5s,77:0.5", "random", "random"]
    exact, sampled = po.equity(players), po.equity(players, samples=2_000_000, seed=1)
    assert exact.exact
    for one, other in zip(exact.players, sampled.players, strict=True):
        assert [one.win, one.equity] == pytest.approx([other.win, other.equity], abs=0.0012)
        assert one.tie == pytest.approx(other.tie, abs=0.0005)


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


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", ["omaha", "omaha8"])
@pytest.mark.usefixtures("path")
def test_the_sweep_of_omaha_ranges_equals_brute_force(game, seed):
    rng, shown = random.Random(f"{game}{seed}"), 5 - seed % 3
    live, dead = small_deck(rng, game, 16, symmetric=seed > 2)
    board, unseen = tuple(sorted(live, key=lambda card: card % 4)[:shown]), set(live)
    hands = list(combinations(sorted(unseen - set(board), reverse=True), 4))
    shared = rng.sample(hands, 6)
    players = [
        {hand: rng.choice([1, 0.5, 0.03]) for hand in shared + rng.sample(hands, more)}
        for more in (seed % 2 * 14, 24)
    ]
    spot = list(map(as_player, players)), text(board), text(dead), game
    expected = naive.equity(game, players, board, dead)
    assert_shares_match(equity_by(sweep, spot), expected, game)
    if shown < 5:
        assert_outs_match(outs_by(sweep, spot), expected)
    bands = [0] * 10
    for sums in expected["combos"][0].values():
        band = min(9, int(10 * sums["equity"] / sums["weight"] + 1e-9))
        bands[band] += sums["weight"] / expected["seats"][0]["weight"]
    study = po.study(spot[0][0], spot[1], spot[0][1], spot[2], game)
    assert (study.exact, study.tried, study.distribution) == (True, None, close(bands))


@pytest.mark.parametrize("missing", [(4, 4), (3, 4), (2, 2), (1, 3), (0, 4)], ids=str)
@pytest.mark.parametrize("game", ["stud", "stud8", "razz", "deuce7", "omaha8"])
@pytest.mark.usefixtures("path")
def test_the_sweep_of_partly_known_hands_equals_brute_force(game, missing):
    rng, (size, shown, *_) = random.Random(f"{game}{missing}"), naive.GAMES[game]
    live, dead = small_deck(rng, game, 2 * size + shown + 2, symmetric=False)
    board = tuple(live[:shown])
    players = [{tuple(live[shown + size * at :][: size - n]): 1} for at, n in enumerate(missing)]
    spot = list(map(as_player, players)), text(board), text(dead), game
    assert_shares_match(equity_by(sweep, spot), naive.equity(game, players, board, dead), game)


@pytest.mark.parametrize("game", ["omaha", "omaha8"])
def test_two_omaha_ranges_are_exact_on_a_turn_and_agree_with_their_rivers(game):
    players, turn = ["5%", "KK,A2"], "Th9h4c2s"
    assert po.equity(players, turn, game=game).exact
    after = po.outs(players, turn, game=game).equities[po.Card("7d")]
    by_deals = equity_by(enumeration, (players, turn + "7d", "", game))
    assert after == close(by_deals.players[0].equity)
