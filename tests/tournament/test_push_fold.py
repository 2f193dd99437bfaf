"""Shove or fold between two seats, which is exact, and the rules of who has a choice."""

import numpy as np
import pytest
from shove_simulation import FOLDED, Simulation

import pokerodds as po


def share(hands):
    return round(100 * hands.weight / 1326, 1)


def test_heads_up_at_ten_big_blinds_is_the_published_chart():
    game = po.push_fold([10, 10])
    assert (share(game.shove[0]), share(game.call[0, 1])) == (58.3, 37.4)
    assert 0 <= game.exploitability < 1e-5
    assert (game.stderr, game.seed, game.overcall) == (0, None, {})


@pytest.mark.parametrize(
    ("stacks", "options"),
    [
        ([100, 70], {}),
        ([70, 100], {"ante": 2, "bounties": [30, 10], "progressive": 0.5}),
        ([100, 120], {"bb_ante": 10, "prizes": [50, 30, 20], "others": [15, 200]}),
        ([80, 24], {"bb_ante": 10, "prizes": [65, 35], "others": [40], "bounties": [5, 20]}),
        ([90, 90], {"fixed": {0: "40%"}}),
    ],
)
def test_two_seats_equal_a_plain_count_and_no_free_decision_can_be_bettered(stacks, options):
    game = po.push_fold(stacks, (5, 10), **options)
    paid = Simulation(game).paid
    fold, steal = paid((FOLDED, 0)), paid((0, FOLDED))
    showdowns = np.array([paid((1, 0)), paid((0, 0)), paid((0, 1))])
    shoves, calls = game.shove[0].to_array(), game.call[0, 1].to_array()

    called = po.combo_outcomes(calls) / 1225
    if_shoving = called @ showdowns + (1 - called.sum(axis=1, keepdims=True)) * steal
    values = shoves[:, None] * if_shoving + (1 - shoves[:, None]) * fold
    assert game.values == pytest.approx(values.mean(axis=0))

    faced = po.combo_outcomes(shoves)[:, ::-1]  # as wins, ties and losses of the shover
    call_gains = faced @ showdowns[:, 1] / faced.sum(axis=1) - steal[1]
    for key, plays, gains in [(0, shoves, if_shoving[:, 0] - fold[0]), ((0, 1), calls, call_gains)]:
        for name in ["AA", "AKo", "55", "K9s", "T7o", "32o"]:
            expected = gains[po.combo_index(next(iter(po.Range(name))))]
            assert game.gains[key][name] == pytest.approx(expected, abs=1e-6), (key, name)
        if key not in game.fixed:
            assert np.mean(np.maximum(gains, 0) - plays * gains) < 2e-4, key


def test_exploitability_is_the_most_that_a_seat_gains_by_its_best_reply():
    game = po.push_fold([100, 70], (5, 10))
    replies = [
        po.push_fold([100, 70], (5, 10), fixed=fixed)
        for fixed in ({(0, 1): game.call[0, 1]}, {0: game.shove[0]})
    ]
    gained = [reply.values[seat] - game.values[seat] for seat, reply in enumerate(replies)]
    assert game.exploitability == pytest.approx(max(gained), rel=1e-3)
    assert not game.exact


def test_the_best_reply_to_a_fixed_shove_calls_with_the_equity_that_the_price_needs():
    game = po.push_fold([10, 10], fixed={0: "40%"})
    equities = po.grid(["random", "40%"]).players[0].hands
    assert game.call[0, 1] == po.Range(
        ",".join(n for n, odds in equities.items() if odds.equity > 0.45)
    )
    assert (game.shove[0], game.fixed, game.exact) == (po.Range("40%"), (0,), True)


def test_an_opener_calls_a_reshove_with_those_of_its_hands_that_have_the_price():
    game = po.push_fold([20, 20], opened={0: (2.5, "50%")}, fixed={1: "20%"})
    equities = po.grid(["50%", "20%"]).players[0].hands
    priced = [name for name, odds in equities.items() if odds.equity > 17.5 / 40]
    assert game.call[1, 0] == po.Range(",".join(priced)) & "50%"
    assert (list(game.shove), game.opened) == ([1], {0: (2.5, po.Range("50%"))})


def test_a_shove_that_never_comes_is_answered_as_a_random_hand():
    never, always = (
        po.push_fold([10, 10], fixed={0: hands}) for hands in (po.Range("AA") * 0, "random")
    )
    assert never.call[0, 1] == always.call[0, 1]


@pytest.mark.parametrize(
    ("stacks", "forced"),
    [
        ([10, 0.8], [(0, 1)]),
        ([10, 0.4], [0, (0, 1)]),
        ([0.3, 10], [0, (0, 1)]),
        ([0.9, 10], [(0, 1)]),
    ],
)
def test_a_seat_with_nothing_to_add_or_to_call_plays_every_hand(stacks, forced):
    game = po.push_fold(stacks, prizes=[6, 3, 1], others=[5])
    assert list(game.forced) == forced
    assert all(share({**game.shove, **game.call}[key]) == 100 for key in forced)


def test_the_size_of_a_chip_changes_nothing():
    small, large = po.push_fold([0.3, 1.1], (0.05, 0.1)), po.push_fold([3000, 11000], (500, 1000))
    assert (small.shove, small.call) == (large.shove, large.call)


@pytest.mark.parametrize(
    ("stacks", "options", "says"),
    [
        ([10], {}, "2 to 9 seats, not 1"),
        ([10] * 10, {}, "2 to 9 seats, not 10"),
        ([10, 0, 10], {}, "0 has busted"),
        ([10, -1], {}, "each of the stacks"),
        ([10, 10], {"blinds": (2, 1)}, "the small and then the big"),
        ([10, 10], {"ante": -1}, "ante must be"),
        ([10, 10], {"others": [5]}, "give prizes too"),
        ([10, 10], {"fixed": {1: "AA"}}, "the BB acts last, so it never shoves"),
        ([10, 10], {"fixed": {2: "AA"}}, "a seat in fixed must be .* 0 to 1"),
        ([10, 10, 10], {"fixed": {(1, 0): "AA"}}, "in this order: BTN, SB, BB"),
        ([10, 1], {"fixed": {(0, 1): "AA"}}, "BB has nothing to add or to call"),
        ([10, 0.4, 10], {"fixed": {(0, 2): "AA"}}, "since an earlier seat cannot fold"),
        ([10, 10], {"fixed": "40%"}, "fixed must be like"),
        ([10, 10, 10], {"bounties": [5, 5]}, "3 seats but 2 bounties"),
        ([10, 10], {"bounties": [5, -5]}, "each of the bounties"),
        ([10, 10], {"bounties": [5, 5], "progressive": 50}, "progressive"),
        ([10, 10], {"progressive": 0.5}, "give bounties too"),
        ([10, 20], {"opened": {0: (11, "25%")}}, "SB cannot raise to 11, as it has 10"),
        ([10, 20], {"opened": {0: (10, "25%")}, "ante": 1}, "it has 9 after its ante"),
        ([10, 20], {"opened": {0: (1, "25%")}}, "more than the big blind"),
        ([10, 20], {"opened": {1: (2, "25%")}}, "BB cannot open"),
        ([10, 20], {"opened": {0: (2, po.Range("AA") * 0)}}, "opening range is empty"),
        ([9, 9, 9], {"opened": {0: (2, "AA"), 1: (4, "AA")}}, "opened is one raise"),
    ],
)
def test_what_is_no_table_is_refused(stacks, options, says):
    with pytest.raises(po.PokerError, match=says):
        po.push_fold(stacks, **options)


@pytest.mark.parametrize("seats", [2, 3])
def test_progress_rises_to_its_total(seats):
    reports = []
    po.push_fold([10] * seats, progress=lambda done, total: reports.append(done / total))
    assert (reports == sorted(reports), len(reports) > 1, reports[-1]) == (True, True, 1)
