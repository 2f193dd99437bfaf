"""Showdowns that are related, as they share a strength table or follow from one deal."""

import os

import numpy as np
import pytest

import pokerodds as po
from pokerodds.analysis.lineup import read_spot
from pokerodds.base.jobs import Runner
from pokerodds.core.kernels import Chain, Dealing
from pokerodds.core.ranking import use_simd
from pokerodds.engine.job import Job
from pokerodds.engine.methods.sampling import Goal, choose_plan, run_plan
from pokerodds.engine.sampling import strength_tables
from pokerodds.engine.sampling.plans import single_showdowns
from pokerodds.engine.spot import Wanted
from support import assert_covers, pot_figures

SHARING = [
    (["22+,AT+", "15%", "30%"], "Kd9h4h", "", "holdem"),
    (["TT+,AQ+:0.4", "99+,AJs+:0.03", "22+,AT+"], "Kd9h4h", "", "holdem"),
    (["22+,AT+:0.3", "random"], "", "2c3d", "holdem"),
    (["20%", "Ah", "random"], "Qh7h2c5s", "", "holdem"),
    (["TT+,AT+", "KT+,QT+,JT", "66+,A6s+"], "Kd9h8h", "", "shortdeck"),
    (["AA,KK,AK", "AA,KK,QQ", "AK,AQ,KQ", "JJ+"], "2h9h4h", "", "holdem"),
]


def job(players, board="", dead="", game="holdem", **wanted):
    return Job(read_spot(players, board, dead, game, Wanted(**wanted)))


def chosen(job, samples=None, stderr=None):
    return choose_plan(job, Goal(0, samples, stderr))


def table_plan(spot):
    """A plan on strength tables, which must be honest even where they would not pay."""
    plan = single_showdowns(job(*spot))._replace(chain=Chain(steps=3))
    assert strength_tables.applies(plan.spot)
    return strength_tables.with_strength_tables(plan, strength_tables.DEALS[0])


def equities(result):
    return np.array([(player.equity, player.stderr) for player in result.players]).T


def scores(tally, exact):
    cells = [tally.pot_share(0, player) for player in range(len(exact))]
    return (np.array([cell.equity for cell in cells]) - exact) / list(map(tally.stderr, cells))


@pytest.mark.parametrize(
    ("spot", "wanted", "kind"),
    [
        ([["20%", "30%", "40%", "random"]], {}, "strength_tables"),
        ([["18%"] * 9, "Kd9h4h2c"], {}, "strength_tables"),
        ([["AhKh", "30%", "40%"]], {}, "steps"),
        ([["20%", "30%", "40%"]], {"categories": True}, "steps"),
        ([["20%", "30%", "40%"], "Kd9h4h2c7s"], {}, "steps"),
        ([["AA", "KK"], "", "", "omaha"], {}, "steps"),
        ([["AhKh", "random", "random"]], {}, "runouts"),
        ([["TT+,AT+,KT+,QT+,JT"] * 10], {}, "steps"),
        ([["20%", "30%"]], {"combos": True}, "single"),
        ([["20%", "30%"], "Kd9h4h"], {"next_cards": True}, "single"),
    ],
)
def test_the_chain_suits_the_spot(spot, wanted, kind):
    chain = chosen(job(*spot, **wanted), stderr=5e-4).chain
    kinds = {
        "strength_tables": chain.shares_strength_table,
        "steps": chain.steps,
        "runouts": chain.runouts > 1,
    }
    assert next((name for name, holds in kinds.items() if holds), "single") == kind


def test_each_seat_is_dealt_in_the_way_that_suits_it():
    def dealings(*spot):
        return [seat.dealing for seat in chosen(job(*spot), samples=100).seat_dealings]

    assert dealings(["AhKh", "QQ+"]) == [Dealing.FROM_DECK, Dealing.FROM_POOL]
    assert dealings(["TT+,AT+,KT+,QT+,JT"] * 10) == [Dealing.SEAT_BY_SEAT] * 10
    assert dealings(["A", "Ks"], "", "", "omaha5") == [
        Dealing.FROM_DECK,
        Dealing.FROM_UNLISTED_RANGE,
    ]


@pytest.mark.parametrize("spot", SHARING)
@pytest.mark.slow
def test_strength_tables_state_honest_errors(spot):
    exact, plan = equities(po.equity(*spot, method="exact"))[0], table_plan(spot)
    tallies = [run_plan(plan, Runner(1), Goal(seed, None, 0.0013)) for seed in range(400)]
    assert_covers([scores(tally, exact) for tally in tallies])


@pytest.mark.parametrize("spot", SHARING)
def test_strength_tables_find_wins_and_ties_alike_on_both_paths(spot):
    tallies = []
    for simd in (False, True):
        use_simd(simd)
        tallies.append(run_plan(table_plan(spot), Runner(), Goal(1, None, 2e-4)))
    use_simd(not os.environ.get("POKERODDS_PORTABLE"))
    assert tallies[0].sums == tallies[1].sums
    for player, exact in enumerate(po.equity(*spot, method="exact").players):
        cell = tallies[0].pot_share(0, player)
        assert abs(cell.equity - exact.equity) < 4 * tallies[0].stderr(cell)
        chances = cell.chance(cell.win), cell.chance(cell.tie)
        assert chances == pytest.approx((exact.win, exact.tie), abs=0.002)


def pot_scores(seeds):
    """For each seed, how many errors each pot's figures from strength tables are off."""
    players, stacks = ["TT+,AQ+:0.4", "99+,AJs+", "22+,AT+", "KQ,AK,JJ"], [10, 30, 20, 30]
    assert chosen(job(players, "Kd9h4h2c"), stderr=0.0013).chain.shares_strength_table
    exact, _ = pot_figures(po.all_in(players, stacks, "Kd9h4h2c", method="exact"))
    how = {"method": "sample", "stderr": 0.0013, "threads": 1}
    runs = [po.all_in(players, stacks, "Kd9h4h2c", seed=seed, **how) for seed in seeds]
    return [(values - exact) / errors for values, errors in map(pot_figures, runs)]


def test_strength_tables_pay_each_pot_its_exact_shares():
    assert np.all(np.abs(pot_scores(range(3))) < 4)


@pytest.mark.slow
def test_strength_tables_state_honest_errors_for_pots():
    assert_covers(pot_scores(range(200)))


@pytest.mark.parametrize("seats", range(2, 11))
def test_equal_ranges_share_strength_tables_equally_at_any_table(seats):
    tally = run_plan(table_plan([["60%"] * seats, "Kd9h4h"]), Runner(), Goal(seats, None, 8e-4))
    assert np.all(np.abs(scores(tally, [1 / seats] * seats)) < 4)
    assert sum(cell.equity for cell in tally.shares()) == pytest.approx(1)


@pytest.mark.slow
def test_a_seed_gives_one_answer_from_strength_tables_on_any_number_of_threads():
    players = ["20%", "30%", "22+:0.5", "random"]
    one, two, five = (po.equity(players, stderr=1e-4, seed=3, threads=n) for n in (1, 2, 5))
    plan = chosen(job(players), stderr=1e-4)
    assert plan.chain.shares_strength_table
    assert one.samples > 2 * plan.block * plan.chain.showdowns
    assert one == two == five


@pytest.mark.parametrize("samples", [100_000, 123_457])
def test_a_number_of_samples_in_chains_is_exact_and_honest(samples):
    spot = ["22+,AT+:0.5", "15%", "30%"], "Kd9h4h"
    assert chosen(job(*spot), samples).chain.deals > 1
    exact, _ = equities(po.equity(*spot, method="exact"))
    runs = [po.equity(*spot, samples=samples, seed=seed, threads=1) for seed in range(200)]
    assert {run.samples for run in runs} == {samples}
    assert_covers([(values - exact) / errors for values, errors in map(equities, runs)])


def test_a_number_of_samples_is_not_spent_on_chains_that_hardly_move():
    """Each player keeps one pair of ranks for a whole chain, and that decides the river."""
    players, samples = ["AA,KK", "AA,KK", "AA,KK", "AA,KK,QQ:1e-3"], 500_000
    found = po.equity(players, "2c7d9hJs3s", samples=samples, seed=1).players[0]
    assert found.stderr < 1.2 * (found.equity * (1 - found.equity) / samples) ** 0.5


@pytest.mark.slow
def test_strength_tables_state_honest_errors_at_a_crowded_table():
    plan = chosen(job(["18%"] * 9, "Kd9h4h2c"), stderr=9e-4)
    assert plan.chain.shares_strength_table
    tallies = [run_plan(plan, Runner(1), Goal(seed, None, 9e-4)) for seed in range(100)]
    assert_covers([scores(tally, [1 / 9] * 9) for tally in tallies])
