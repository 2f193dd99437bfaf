import pickle
from functools import cache

import numpy as np
import pytest

import naive
import pokerodds as po

SEEN = ["AA", "AKo", "55", "K9s", "T7o", "32o"]


def share(hands):
    return round(100 * hands.weight / 1326, 1)


def test_heads_up_at_ten_big_blinds_is_the_published_chart():
    game = po.push_fold([10, 10])
    assert (share(game.shove[0]), share(game.call[0, 1])) == (58.3, 37.4)
    assert 0 <= game.exploitability < 1e-5


class Table:
    """The model, played out combo by combo, with the chips counted one by one."""

    def __init__(self, game, posts, dead=0):
        self.game, self.posts, self.dead, self.seats = game, posts, dead, len(posts)
        self.paid = cache(self.paid)

    def paid(self, live, winners):
        began = [round(stack) for stack in self.game.stacks]
        stacks = [*began[:-1], began[-1] - self.dead]
        bets = [(stacks if seat in live else self.posts)[seat] for seat in range(self.seats)]
        ends = [stack - bet for stack, bet in zip(stacks, bets, strict=True)]
        for amount, seats in naive.cut_pots(bets, live, self.dead):
            takers = set(seats) & set(winners) or seats
            for seat in takers:
                ends[seat] += amount / len(takers)
        if self.game.prizes:
            others = self.game.others
            ends = naive.icm([*ends, *others], self.game.prizes, [*began, *others])
        return np.array(ends[: self.seats])

    def showdowns(self, shover, caller):
        pair = shover, caller
        return np.array([self.paid(pair, won) for won in (pair[:1], pair, pair[1:])])

    def calls(self, shover, caller):
        """One who cannot fold waits until the others have."""
        is_free = (shover, caller) not in self.game.forced
        return po.combo_outcomes(self.game.call[shover, caller].to_array()) / 1225 * is_free

    def after_shove(self, shover, caller):
        """Each seat's value for each of the shover's combos, when `caller` is the next to act."""
        if caller == self.seats:
            for seat in reversed(range(self.seats)):
                if (shover, seat) in self.game.forced:
                    return po.combo_outcomes(np.ones(1326)) / 1225 @ self.showdowns(shover, seat)
            return np.tile(self.paid((shover,), (shover,)), (1326, 1))
        calls, later = self.calls(shover, caller), self.after_shove(shover, caller + 1)
        return calls @ self.showdowns(shover, caller) + (1 - calls.sum(1, keepdims=True)) * later

    def first_in(self, seat):
        if seat == self.seats - 1:
            return self.paid((seat,), (seat,))
        shoves = self.game.shove[seat].to_array()[:, None]
        return (
            shoves * self.after_shove(seat, seat + 1) + (1 - shoves) * self.first_in(seat + 1)
        ).mean(0)

    def shove_gains(self, seat):
        return self.after_shove(seat, seat + 1)[:, seat] - self.first_in(seat + 1)[seat]

    def call_gains(self, shover, seat):
        met = self.game.shove[shover].to_array()
        for between in range(shover + 1, seat):
            # A decision that never comes is answered as if the seat between had slipped.
            met = met * (1 - self.calls(shover, between).sum(1)).clip(min=1e-12)
        results = po.combo_outcomes(met)[:, ::-1]  # for the shover
        folds = po.combo_outcomes(met * self.after_shove(shover, seat + 1)[:, seat]).sum(1)
        return (results @ self.showdowns(shover, seat)[:, seat] - folds) / results.sum(1)


@pytest.mark.parametrize(
    ("stacks", "options", "posts", "dead"),
    [
        ([100, 70], {}, [5, 10], 0),
        ([100, 250, 120, 80], {"ante": 1}, [1, 1, 6, 11], 0),
        ([100, 250, 120], {"bb_ante": 10, "prizes": [50, 30, 20], "others": [15]}, [0, 5, 10], 10),
        ([90, 90, 90], {"prizes": [65, 35], "fixed": {0: "40%", (1, 2): "TT+"}}, [0, 5, 10], 0),
        ([80, 60, 14], {"bb_ante": 10, "prizes": [65, 35]}, [0, 5, 10], 4),  # the blind comes first
        ([80, 4, 90], {"ante": 2}, [2, 4, 12], 0),
    ],
)
def test_gains_equal_a_plain_count_and_no_free_decision_can_be_bettered(
    stacks, options, posts, dead
):
    game = po.push_fold(stacks, (5, 10), **options)
    table = Table(game, posts, dead)
    assert game.values == pytest.approx(table.first_in(0))
    for choice, hands in [*game.shove.items(), *game.call.items()]:
        if choice in game.forced:
            assert (hands, set(game.gains[choice].values())) == (po.Range("random"), {0})
            continue
        gains = table.shove_gains(choice) if choice in game.shove else table.call_gains(*choice)
        for name in SEEN:
            expected_gain = gains[po.combo_index(next(iter(po.Range(name))))]
            assert game.gains[choice][name] == pytest.approx(expected_gain, abs=1e-6), (
                choice,
                name,
            )
        if choice not in game.fixed:
            assert np.mean(np.maximum(gains, 0) - hands.to_array() * gains) < 2e-4, choice


def test_a_small_blind_that_is_all_in_does_not_shield_a_shove_from_the_big_blind():
    game = po.push_fold([20, 0.4, 20])
    assert game.forced == (1, (0, 1), (1, 2))
    assert ("AA" in game.call[0, 2], "72o" in game.shove[0]) == (True, False)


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
def test_a_seat_with_nothing_more_to_put_in_plays_every_hand(stacks, forced):
    game = po.push_fold(stacks, prizes=[6, 3, 1], others=[5])
    assert list(game.forced) == forced
    assert all(share({**game.shove, **game.call}[choice]) == 100 for choice in forced)


def test_nine_seats_settle_and_keep_every_chip():
    game = po.push_fold([10] * 9, ante=0.125)
    shoves = list(map(share, game.shove.values()))
    assert (shoves, len(game.call)) == (sorted(shoves), 36)
    assert (sum(game.values), game.exploitability < 1e-3) == (pytest.approx(90), True)
    assert pickle.loads(pickle.dumps(game)) == game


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
        ([10, 10], {"fixed": {1: "AA"}}, "a seat that shoves must be .* 0 to 0"),
        ([10, 10, 10], {"fixed": {(1, 0): "AA"}}, "a seat that calls seat 1 must be .* 2 to 2"),
        ([10, 1], {"fixed": {(0, 1): "AA"}}, "BB has nothing more to put in"),
        ([10, 10], {"fixed": "40%"}, "fixed must be like"),
    ],
)
def test_what_is_no_table_is_refused(stacks, options, says):
    with pytest.raises(po.PokerError, match=says):
        po.push_fold(stacks, **options)


def test_progress_rises_to_its_total():
    reports = []
    po.push_fold([10, 10], progress=lambda done, total: reports.append(done / total))
    assert (reports == sorted(reports), len(reports) > 1, reports[-1]) == (True, True, 1)
