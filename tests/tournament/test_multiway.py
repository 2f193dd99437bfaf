"""Shove or fold among three seats or more, against a separate simulation and published figures."""

import pickle

import numpy as np
import pytest
from shove_simulation import Simulation

import pokerodds as po
from pokerodds.core.ranking import use_simd
from pokerodds.tournament.control_variate import ControlVariate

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
        slow([96, 56, 240, 72, 120, 32, 176, 88, 80], {"ante": 1}, 800_000),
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


FIVE_SEATS = {"stacks": [10, 20, 30, 23, 12], "ante": 0.25, "prizes": [6, 4, 3, 2, 1]}
NO_HAND = po.Range("AA") - po.Range("AA")


def test_five_seats_meet_the_figures_of_holdem_resources_calculator():
    game = po.push_fold(**FIVE_SEATS)
    shoves = [share(game.shove[seat]) for seat in (0, 1, 3)]
    assert shoves == pytest.approx([19.8, 24, 100], abs=4)
    calls = [share(hands) for hands in game.call.values()]
    assert calls == pytest.approx([5.9, 8.9, 8.9, 8.9, 5.4, 3.5, 5.9, 3.2, 15.5, 22.6], abs=2)
    expected = [15.52, 21.20, 24.83, 22.23, 16.22]
    assert [100 * value / 16 for value in game.values] == pytest.approx(expected, abs=0.04)
    assert max(map(share, game.overcall.values())) < 4


def test_the_button_shoves_the_published_share_when_folds_tell_nothing_of_the_cards():
    """That calculator leaves folded cards out. They leave the blinds better hands, so with them
    the button shoves less."""
    blind = share(po.push_fold(**FIVE_SEATS, fixed={0: NO_HAND, 1: NO_HAND}).shove[2])
    assert blind == pytest.approx(87.3, abs=4)
    shoves = [share(po.push_fold(**FIVE_SEATS, seed=seed).shove[2]) for seed in range(3)]
    assert blind - 6 < min(shoves) <= max(shoves) < blind


def errors_apart(first, second, key):
    """The root mean square of the differences in a decision's gains, in standard errors."""
    gains, errors = (
        np.array([list(game.gains[key].values()) for game in (first, second)]),
        np.array([list(game.gain_stderrs[key].values()) for game in (first, second)]),
    )
    return np.sqrt(np.mean((gains[0] - gains[1]) ** 2 / (errors**2).sum(axis=0)))


@pytest.mark.parametrize("options", [{"prizes": [5, 3]}, {"opened": {0: (2, "KJ+,77+")}}])
def test_the_control_variate_takes_noise_out_of_the_gains_and_no_more(options, monkeypatch):
    table = {"stacks": [9, 14, 6, 11], **options}
    free = po.push_fold(**table)
    fixed = {**free.shove, **free.call, **free.overcall}
    controlled = po.push_fold(**table, fixed=fixed)
    against = ControlVariate.against
    monkeypatch.setattr(ControlVariate, "against", lambda *a: [0 * part for part in against(*a)])
    plain = po.push_fold(**table, fixed=fixed, seed=1)
    for key in [*free.shove, *free.call]:
        assert errors_apart(controlled, plain, key) < 2, key
    assert controlled.gain_stderrs[2]["K9o"] < plain.gain_stderrs[2]["K9o"] / 2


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
    assert 0.4 < errors_apart(first, second, (0, 1)) < 2
