"""Showdowns that are related, as they share a sheet or follow from one deal."""

import os

import numpy as np
import pytest

import pokerodds as po
from pokerodds.core.ranking import use_simd
from pokerodds.engine import chains
from pokerodds.engine.methods import sampling
from support import assert_covers, pot_figures

SHARING = [
    (["22+,AT+", "15%", "30%"], "Kd9h4h", "", "holdem"),
    (["TT+,AQ+:0.4", "99+,AJs+:0.03", "22+,AT+"], "Kd9h4h", "", "holdem"),
    (["22+,AT+:0.3", "random"], "", "2c3d", "holdem"),
    (["20%", "Ah", "random"], "Qh7h2c5s", "", "holdem"),
    (["TT+,AT+", "KT+,QT+,JT", "66+,A6s+"], "Kd9h8h", "", "shortdeck"),
    (["AA,KK,AK", "AA,KK,QQ", "AK,AQ,KQ", "JJ+"], "2h9h4h", "", "holdem"),
]


@pytest.fixture
def plans(monkeypatch):
    """The plans that were followed. Any that has a trial passes it."""
    followed, follow = [], sampling.follow
    monkeypatch.setattr(chains, "_worth", lambda plan: 1e9)
    monkeypatch.setattr(
        sampling, "follow", lambda plan, *rest: followed.append(plan) or follow(plan, *rest)
    )
    return followed


def equities(result):
    return np.array([(player.equity, player.stderr) for player in result.players]).T


@pytest.mark.parametrize("spot", SHARING)
@pytest.mark.slow
def test_sheets_state_honest_errors(plans, spot):
    exact, _ = equities(po.equity(*spot, method="exact"))
    runs = [
        equities(po.equity(*spot, method="sample", stderr=0.0013, seed=seed, threads=1))
        for seed in range(400)
    ]
    assert all(plan.chain.shares_sheet for plan in plans)
    assert_covers([(values - exact) / errors for values, errors in runs])


@pytest.mark.parametrize("spot", SHARING)
def test_sheets_find_wins_and_ties_alike_on_both_paths(plans, spot):
    found = []
    for simd in (False, True):
        use_simd(simd)
        found.append(po.equity(*spot, method="sample", stderr=2e-4, seed=1))
    use_simd(not os.environ.get("POKERODDS_PORTABLE"))
    assert plans[0].chain.shares_sheet
    assert found[0] == found[1]
    for own, exact in zip(found[0].players, po.equity(*spot, method="exact").players, strict=True):
        assert abs(own.equity - exact.equity) < 4 * own.stderr
        assert (own.win, own.tie) == pytest.approx((exact.win, exact.tie), abs=0.002)


def test_sheets_state_honest_errors_for_pots(plans):
    spot = ["TT+,AQ+:0.4", "99+,AJs+", "22+,AT+", "KQ,AK,JJ"], [10, 30, 20, 30], "Kd9h4h2c"

    exact, _ = pot_figures(po.all_in(*spot, method="exact"))
    runs = [
        pot_figures(po.all_in(*spot, method="sample", stderr=0.0013, seed=seed, threads=1))
        for seed in range(200)
    ]
    assert all(plan.chain.shares_sheet for plan in plans)
    assert_covers([(values - exact) / errors for values, errors in runs])


@pytest.mark.parametrize("seats", range(2, 11))
def test_equal_ranges_share_sheets_equally_at_any_table(plans, seats):
    result = po.equity(["60%"] * seats, "Kd9h4h", method="sample", stderr=8e-4, seed=seats)
    values, errors = equities(result)
    assert plans[0].chain.shares_sheet
    assert np.all(np.abs(values - 1 / seats) < 4 * errors)
    assert values.sum() == pytest.approx(1)


def test_a_seed_gives_one_answer_from_sheets_on_any_number_of_threads(plans):
    one, two, five = (
        po.equity(["20%", "30%", "22+:0.5", "random"], stderr=2e-4, seed=3, threads=threads)
        for threads in (1, 2, 5)
    )
    assert one.samples > 2 * plans[0].block * plans[0].chain.showdowns
    assert one == two == five


@pytest.mark.parametrize("samples", [100_000, 123_457])
def test_a_number_of_samples_in_chains_is_exact_and_honest(plans, samples):
    spot = ["22+,AT+:0.5", "15%", "30%"], "Kd9h4h"
    exact, _ = equities(po.equity(*spot, method="exact"))
    runs = [po.equity(*spot, samples=samples, seed=seed, threads=1) for seed in range(200)]
    assert plans[0].chain.deals > 1
    assert {run.samples for run in runs} == {samples}
    assert_covers([(values - exact) / errors for values, errors in map(equities, runs)])


def test_a_number_of_samples_is_not_spent_on_chains_that_hardly_move():
    """Each player keeps one pair of ranks for a whole chain, and that decides the river."""
    players, samples = ["AA,KK", "AA,KK", "AA,KK", "AA,KK,QQ:1e-3"], 500_000
    found = po.equity(players, "2c7d9hJs3s", samples=samples, seed=1).players[0]
    assert found.stderr < 1.2 * (found.equity * (1 - found.equity) / samples) ** 0.5


@pytest.mark.slow
def test_sheets_state_honest_errors_at_a_crowded_table(plans):
    runs = [
        equities(po.equity(["18%"] * 9, "Kd9h4h2c", stderr=9e-4, seed=seed, threads=1))
        for seed in range(100)
    ]
    assert all(plan.chain.shares_sheet for plan in plans)
    assert_covers([(values - 1 / 9) / errors for values, errors in runs])
