import dataclasses
import os

import numpy as np
import pytest

import naive
import pokerodds as po
from pokerodds.analysis import lineup
from pokerodds.analysis.lineup import read_spot
from pokerodds.base import jobs, slices
from pokerodds.core.kernels import TABLE_RUNOUTS, Chain
from pokerodds.core.ranking import use_simd
from pokerodds.engine import costs
from pokerodds.engine.methods.sampling import Goal, run_plan
from pokerodds.engine.sampling.plans import seat_by_seat
from pokerodds.engine.spot import Wanted
from support import assert_covers, pot_figures

SEEDS = 400
CROWDED = ["QQ+,AK"] * 2 + ["KK+,AK:0.3", "JJ+,AQs", "QQ+,AKs", "AK,AQ"]


@pytest.mark.parametrize(
    ("players", "board", "game", "options"),
    [
        (["AhKh", "QQ+,AKs:0.5", "random"], "2h7h9c", "holdem", {"samples": 2000}),
        (["AA,KK", "KK,QQ", "QQ,AA"], "2c7d9hJs3s", "holdem", {"samples": 2000}),
        (["22+:0.2,AK", "ATs+,KQ,55:0.01"], "", "holdem", {"stderr": 0.01}),
        (CROWDED, "2c7d9hTs", "holdem", {"samples": 2000}),
        (
            ["AsAh,7c2d:1e-9", "AsAd,8c2h:3e-9", "AsAc,9c2s:2e-9"],
            "7d8s3c",
            "holdem",
            {"samples": 999},
        ),
        (["AsKs,AhKh,7c2d:1e-6", "AsKh,AhKs,8c3d:1e-6"], "", "holdem", {"samples": 999}),
        (["AA23,AA24ds:0.5", "AsKs2d"], "3c5d8hKc", "omaha8", {"samples": 1000}),
        (["As2s3d4dKc", "5c6c7h8h9s"], "", "stud8", {"samples": 1000}),
    ],
)
@pytest.mark.slow
def test_95_percent_intervals_cover_the_exact_answer(players, board, game, options):
    exact = po.equity(players, board, game=game, method="exact").players[0].equity
    runs = [
        po.equity(players, board, game=game, method="sample", seed=seed, threads=1, **options)
        for seed in range(SEEDS)
    ]
    scores = [(run.players[0].equity - exact) / run.players[0].stderr for run in runs]
    assert 0.92 <= sum(abs(score) < 1.96 for score in scores) / SEEDS <= 0.98
    assert abs(sum(scores)) / SEEDS**0.5 < 3.5  # no bias


def test_dealing_seat_by_seat_through_a_window_is_unbiased():
    players, board = ["AA**,KK**:0.2", "AK22,AKQQ:0.5"], "3c5d8hKc9s"
    exact = po.equity(players, board, game="omaha", method="exact").players[0].equity
    plan = seat_by_seat(read_spot(players, board, "", "omaha", Wanted()))
    tally = run_plan(plan, jobs.Runner(), Goal(1, 60_000, None))
    found = tally.pot_share(0, 0)
    assert abs(found.equity - exact) < 3.5 * tally.stderr(found) < 0.01


@pytest.mark.parametrize(
    ("players", "game", "chain"),
    [
        (["QQ+,AK,JJ:0.3"] * 6, "holdem", Chain(deals=4, steps=3, runouts=2)),
        (["TT+,AQ+"] * 9, "holdem", Chain(26, 3, TABLE_RUNOUTS, shares_strength_table=True)),
        (["AA:0.3,AKK,KKQ"] * 4, "omaha", Chain(deals=4, steps=3)),
    ],
)
def test_chains_from_deals_made_seat_by_seat_give_equal_ranges_equal_shares(
    path, players, game, chain
):
    plan = seat_by_seat(read_spot(players, "7h4c2d", "", game, Wanted()))._replace(chain=chain)
    scores = []
    for seed in range(60):
        tally = run_plan(plan, jobs.Runner(1), Goal(seed, 500 * chain.showdowns, None))
        cells = tally.pot_share(0, 0), tally.pot_share(0, len(players) - 1)
        scores.append([(cell.equity - 1 / len(players)) / tally.stderr(cell) for cell in cells])
    assert np.abs(np.mean(scores, axis=0)).max() < 3.5 / len(scores) ** 0.5
    assert 0.6 < np.std(scores) < 1.2


@pytest.mark.parametrize("players", [["22+,A2+", "K2+:0.5,55", "Q2+", "random"], CROWDED])
@pytest.mark.parametrize("options", [{"samples": 100_001}, {"stderr": 0.002}])
def test_a_seed_gives_one_answer_on_any_number_of_threads(players, options):
    one, two, five = (po.equity(players, seed=3, threads=n, **options) for n in (1, 2, 5))
    assert one == two == five != po.equity(players, seed=4, **options)
    assert (one.exact, one.seed, one.samples) == (False, 3, options.get("samples", one.samples))


def test_the_default_stops_at_a_standard_error_of_a_twentieth_of_a_percent():
    result = po.equity(["AhKh", "QQ"], method="sample")
    assert 0.00045 < max(player.stderr for player in result.players) <= 0.0005
    assert result == po.equity(["AhKh", "QQ"], method="sample", seed=result.seed)


@pytest.mark.parametrize("suit", "cdhs")
def test_sampling_sees_flushes_in_every_suit(suit):
    spot = [f"7{suit}2{suit}", "AA"], f"K{suit}9{suit}"
    exact, found = (
        po.equity(*spot, **how).players[0] for how in ({}, {"samples": 9999, "seed": 1})
    )
    assert abs(found.equity - exact.equity) < 4 * found.stderr


def test_sampled_outs_list_every_out():
    spot = ["AhKh", "QsQc"], "Qh7h2c"
    assert po.outs(*spot, samples=5, seed=1).outs == po.outs(*spot).outs


def test_a_one_sided_sample_does_not_claim_certainty():
    assert po.equity(["AsKs", "22"], "QsJsTs", samples=100, seed=1).players[0].stderr >= 0.01


def test_sampled_breakdowns_agree_with_exact_ones():
    spot = ["AA,KK:0.5,76s", "QQ+,AK", "Th"], "5h8hKd"
    exact = po.equity(*spot, categories=True, combos=True).players[0]
    found = po.equity(*spot, categories=True, combos=True, samples=400_000, seed=1).players[0]
    assert dict(found.categories) == pytest.approx(dict(exact.categories), abs=0.003)
    for name, combo in exact.combos.items():
        assert abs(found.combos[name].equity - combo.equity) < 4 * found.combos[name].stderr
        assert found.combos[name].chance == pytest.approx(combo.chance, abs=0.002)
    exact, found = po.outs(*spot), po.outs(*spot, samples=400_000, seed=1)
    for card, equity in exact.equities.items():
        assert abs(found.equities[card] - equity) < 4 * found.stderrs[card] < 0.05


def test_ten_ranges_that_need_every_one_of_their_cards_finish():
    result = po.equity(["TT+,AT+,KT+,QT+,JT"] * 10, stderr=0.003, seed=1)
    assert all(abs(player.equity - 0.1) < 4 * player.stderr for player in result.players)


@pytest.mark.parametrize("players", [["22+,A2+", "K2+:0.5,55", "Q2+", "random"], CROWDED])
def test_retuning_costs_or_slices_moves_no_seeded_answer(monkeypatch, players):
    before = po.equity(players, method="sample", stderr=0.002, seed=3)
    monkeypatch.setattr(slices, "SLICE_SECONDS", 1e-4)
    for name in dir(costs):
        if name.lower().endswith("seconds"):
            monkeypatch.setattr(costs, name, None)
    assert po.equity(players, method="sample", stderr=0.002, seed=3) == before


@pytest.mark.parametrize(
    ("players", "board", "stderr"),
    [
        (["TT+,AQ+:0.4", "99+,AJs+", "22+,AT+", "KQ,AK,JJ"], "Kd9h4h", 0.001),
        (CROWDED, "2c7d9hTs", 0.0017),
        (["AA,KK", "KK,QQ", "QQ,AA", "AK,KQ,AQ"], "2c7d9hJs", 0.0015),  # whose chains hardly move
        (["AhKh", "QQ+", "random"], "2h7h9c", 0.0015),
    ],
)
@pytest.mark.slow
def test_long_chains_state_honest_errors_for_players_and_pots(players, board, stderr):

    spot = players, [10, *[30] * (len(players) - 1)], board
    exact, _ = pot_figures(po.all_in(*spot, method="exact"), 2)
    runs = [
        pot_figures(po.all_in(*spot, method="sample", stderr=stderr, seed=seed, threads=1), 2)
        for seed in range(200)
    ]
    assert_covers([(values - exact) / errors for values, errors in runs])


@pytest.mark.parametrize("players", [["TT+,AQ+:0.4", "99+,AJs+", "22+,AT+"], CROWDED])
@pytest.mark.slow
def test_combos_and_cards_state_honest_errors(players):
    spot, scores = (players, "2c7d9h", range(4, 20)), []  # dead cards keep the exact count short
    combos = po.equity(*spot, method="exact", combos=True, threads=1).players[0].combos
    cards = po.outs(*spot, method="exact", threads=1).equities
    for seed in range(60):
        sampled = po.equity(*spot, samples=5000, seed=seed, combos=True).players[0].combos
        turn = po.outs(*spot, samples=5000, seed=seed)
        scores.append(
            [
                (sampled[c].equity - combos[c].equity) / sampled[c].stderr
                for c in combos
                if c[0] == c[2]
            ]
            + [(turn.equities[c] - cards[c]) / turn.stderrs[c] for c in cards if c < 36]
        )
    assert_covers(scores)


@pytest.mark.parametrize("game", list(naive.GAMES))
def test_both_paths_sample_every_game_alike_and_rightly(game):
    size, shown, *_ = naive.GAMES[game]
    (cards,) = po.deal_many(1, 3 * size + 2, seed=size, game=game).tolist()
    players = [cards[seat * size :][: size - (seat == 2 or not shown)] for seat in range(3)]
    spot, results = (players, cards[-2:] if shown else "", "", game), []
    for simd in (False, True):
        use_simd(simd)
        results.append(po.equity(*spot, method="sample", stderr=0.001, seed=1, categories=True))
    use_simd(not os.environ.get("POKERODDS_PORTABLE"))
    assert results[0] == results[1]
    for sampled, exact in zip(
        results[0].players, po.equity(*spot, method="exact", categories=True).players, strict=True
    ):
        assert dataclasses.astuple(sampled)[:3] + dataclasses.astuple(sampled)[
            4:7
        ] == pytest.approx(
            dataclasses.astuple(exact)[:3] + dataclasses.astuple(exact)[4:7], abs=0.005
        )
        assert dict(sampled.categories) == pytest.approx(dict(exact.categories), abs=0.008)


@pytest.mark.parametrize("other", ["KsKhQsJh9c", "KKQQJ:0.5,KKQQT"])
def test_a_range_too_wide_to_list_is_dealt_by_rejection_sampling(monkeypatch, other):
    spot = ["A,hh@30,!KK", other], "Kd9h4h2c7s", "3c3d5c5d6c6d", "omaha5"
    monkeypatch.setattr(lineup, "_MAX_LISTED_HANDS", 10**9)
    listed = po.equity(*spot, method="exact").players[0].equity
    monkeypatch.setattr(lineup, "_MAX_LISTED_HANDS", 1000)
    assert any(seat.unlisted_range for seat in read_spot(*spot, Wanted()).seats)
    if "," not in other:
        assert po.equity(*spot, method="exact").players[0].equity == pytest.approx(listed)
    found = po.equity(*spot, method="sample", stderr=0.0007, seed=1).players[0]
    assert abs(found.equity - listed) < 3.5 * found.stderr
