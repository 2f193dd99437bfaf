"""Shove or fold among three seats or more, against a separate simulation and published figures."""

import pickle

import numpy as np
import pytest
from shove_simulation import Simulation

import pokerodds as po
from pokerodds.core.ranking import use_simd

BLINDS = 4, 8
KNOCKOUT = {"prizes": [50, 30, 20], "others": [60], "progressive": 0.5}


def share(hands):
    return 100 * hands.weight / 1326


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


# The simulation's noise adds to the gain that it finds, so a larger table needs more deals.
@pytest.mark.parametrize(
    ("stacks", "options", "deals"),
    [
        ([80, 120, 50], {"ante": 1}, 40_000),
        ([48, 24, 96, 6], {"prizes": [50, 30, 20]}, 20_000),
        slow([16, 120, 120, 120], {"bb_ante": 8}, 60_000),
        slow([80, 160, 3, 184, 96], {"ante": 4, "bounties": [5, 10, 20, 5, 5], **KNOCKOUT}, 60_000),
        slow([96, 56, 240, 72, 120, 32], {"ante": 1, "bounties": [16, 8, 8, 40, 0, 24]}, 240_000),
        slow([99, 99, 99, 120, 100, 140, 90], {"bb_ante": 8, "opened": {3: (18, "40%")}}, 160_000),
        slow([96, 56, 240, 72, 120, 32, 176, 88], {"bb_ante": 8, "prizes": [65, 35]}, 140_000),
        slow([96, 56, 240, 72, 120, 32, 176, 88, 80], {"ante": 1}, 600_000),
    ],
)
def test_no_seat_gains_a_hundredth_of_a_big_blind_and_the_values_agree(stacks, options, deals):
    game = po.push_fold(stacks, BLINDS, **options)
    values, errors, gained = Simulation(game).run(deals)
    big_blind = BLINDS[1] * sum(game.values) / sum(stacks)  # at the table's mean price of a chip
    assert gained < 0.01 * big_blind
    assert game.exploitability < 0.01 * big_blind
    assert np.all(np.abs(values - game.values) <= 4 * np.hypot(errors, game.stderr))


def test_the_simulation_sees_what_a_wrong_range_gives_away():
    game = po.push_fold([16, 120, 120], BLINDS, fixed={(0, 1): "random"})
    assert Simulation(game).run(20_000)[2] > 0.1 * BLINDS[1]


@pytest.fixture(scope="module")
def five_seats():
    """The table for which HoldemResources Calculator has published figures."""
    return po.push_fold([10, 20, 30, 23, 12], ante=0.25, prizes=[6, 4, 3, 2, 1])


BUTTON_MISSES = pytest.mark.xfail(reason="the button's share moves too far with the deals")


@pytest.mark.parametrize(
    ("seat", "published"),
    [(0, 19.8), (1, 24), pytest.param(2, 87.3, marks=BUTTON_MISSES), (3, 100)],
)
def test_five_seats_shove_the_published_shares(five_seats, seat, published):
    assert share(five_seats.shove[seat]) == pytest.approx(published, abs=4)


def test_five_seats_meet_the_figures_of_holdem_resources_calculator(five_seats):
    game = five_seats
    for seat, published in enumerate([19.8, 24, 87.3, 100]):
        gains, errors = game.gains[seat], game.gain_stderrs[seat]
        clearly_pay, may_pay = (
            share(po.Range(",".join(n for n in gains if gains[n] > margin * errors[n])))
            for margin in (2, -2)
        )
        assert clearly_pay - 3 <= published <= may_pay + 3, seat
    expected = [15.52, 21.20, 24.83, 22.23, 16.22]
    assert [100 * value / 16 for value in game.values] == pytest.approx(expected, abs=0.04)
    assert max(map(share, game.overcall.values())) < 4


def test_a_call_of_a_short_stack_must_reckon_with_the_seats_behind():
    game = po.push_fold([2, 15, 15, 15], bb_ante=1)
    assert share(game.call[0, 1]) == pytest.approx(28, abs=3)
    assert list(game.overcall) == [(0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3), (0, 1, 2, 3)]
    assert sum(game.values) == pytest.approx(47)
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_small_blind_that_is_all_in_does_not_shield_a_shove_from_the_big_blind():
    game = po.push_fold([20, 0.4, 20])
    assert game.forced == (1, (0, 1), (1, 2))
    assert ("AA" in game.overcall[0, 1, 2], "72o" in game.shove[0]) == (True, False)


def test_one_chip_more_for_a_blind_that_is_all_in_barely_moves_the_others():
    """With 1,200 the small blind is all in on its blind and ante. With 1,201 it has a choice."""
    forced, free = (
        po.push_fold([20_000, 30_000, chips, 24_000], (1000, 2000), ante=200)
        for chips in (1200, 1201)
    )
    assert ((0, 2) in forced.forced, (0, 2) in free.forced) == (True, False)
    for seat in (0, 1):
        assert share(free.shove[seat]) == pytest.approx(share(forced.shove[seat]), abs=3)


def test_a_bounty_widens_the_call_of_the_seat_that_covers_it():
    stacks, prizes = [5, 20, 20], [50, 30, 20]
    calls = [
        share(po.push_fold(stacks, prizes=prizes, fixed={0: "30%"}, **options).call[0, 1])
        for options in ({}, {"bounties": [30, 0, 0], "progressive": 0.5}, {"bounties": [30, 0, 0]})
    ]
    assert calls[0] + 5 < calls[1] < calls[2] - 5


def test_a_seed_gives_one_answer_on_any_threads_and_either_path(path):
    first = po.push_fold([6, 9, 12], threads=1)
    use_simd(True)
    assert first == po.push_fold([6, 9, 12], threads=3)


def test_another_seed_moves_the_gains_by_about_their_errors():
    first, second = (po.push_fold([6, 9, 12], fixed={0: "30%"}, seed=seed) for seed in (1, 2))
    moved = [
        (gain - second.gains[0, 1][name]) / (2**0.5 * first.gain_stderrs[0, 1][name])
        for name, gain in first.gains[0, 1].items()
    ]
    assert 0.4 < np.sqrt(np.mean(np.square(moved))) < 2
