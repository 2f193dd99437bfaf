import pickle
import random
from itertools import combinations

import numpy as np
import pytest

import naive
import pokerodds as po


def spot(game, seed):
    rng, (size, *_, lowest) = random.Random(f"{game}{seed}"), naive.GAMES[game]
    deck = rng.sample(range(lowest, 52), 14 + 3 * seed)
    mine, theirs = ([rng.sample(deck, size) for _ in range(count)] for count in (23, 30))
    theirs += [hand[::-1] for hand in mine[:5]] + theirs[:2] + mine[:1]
    return [rng.sample(deck, 5) for _ in range(3)], mine + mine[:2], theirs


def signs(game, boards, mine, theirs):
    """For each board, my hand and theirs: who wins, or NaN if the three share a card."""

    def sign(board, my_hand, their_hand):
        if len({*board, *my_hand, *their_hand}) < 5 + 2 * len(my_hand):
            return np.nan
        ranking = naive.GAMES[game][2]
        a, b = (
            naive.best(game, ranking, tuple(hand), tuple(board))[0]
            for hand in (my_hand, their_hand)
        )
        return (a > b) - (a < b)

    return np.array(
        [
            [[sign(b, my_hand, their_hand) for their_hand in theirs] for my_hand in mine]
            for b in boards
        ]
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "shortdeck-trips", "omaha"])
@pytest.mark.usefixtures("path")
def test_a_showdown_equals_brute_force(game, seed):
    boards, mine, theirs = spot(game, seed)
    showdown, outcome = po.Showdown(boards, mine, theirs, game), signs(game, boards, mine, theirs)
    weights = np.random.default_rng(seed).random((2, 3, len(theirs)))
    for call, matrix in ((showdown.values, np.nan_to_num(outcome)), (showdown.reach, outcome < 2)):
        expected = np.einsum("bmn,kbn->kbm", matrix, weights)
        assert call(weights) == pytest.approx(expected, abs=1e-12)
        single = call(weights.astype(np.float32))
        assert (single.dtype, single) == (np.float32, pytest.approx(expected, abs=2e-5))
        assert call(weights[0, 0]) == pytest.approx(matrix @ weights[0, 0], abs=1e-12)
        blocked = [[bool({*hand} & {*board}) for hand in mine] for board in boards]
        assert not call(weights)[:, blocked].any()


@pytest.mark.usefixtures("path")
def test_every_combo_scores_as_combo_outcomes_does():
    boards, combos = po.deal_many(300, seed=1)[:, :5], po.all_combos()
    weights = np.random.default_rng(1).random((300, 1326))
    showdown = po.Showdown(boards, combos, combos)
    outcomes = np.array([po.combo_outcomes(w, b) for w, b in zip(weights, boards, strict=True)])
    np.testing.assert_allclose(showdown.values(weights), outcomes @ [1, 0, -1], rtol=0, atol=1e-9)
    np.testing.assert_allclose(showdown.reach(weights), outcomes.sum(axis=-1), rtol=0, atol=1e-9)


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_out_can_be_any_array_of_the_right_kind_even_the_weights(game):
    boards, mine, _ = spot(game, 3)
    showdown = pickle.loads(pickle.dumps(po.Showdown(boards, mine, mine, game)))
    weights = np.random.default_rng(0).random((3, len(mine)), np.float32)
    expected = showdown.values(weights)
    of_ctypes = np.ctypeslib.as_array(np.ctypeslib.as_ctypes(np.empty_like(weights)))
    for out in (np.empty_like(weights), np.empty_like(weights, order="F"), of_ctypes, weights):
        assert showdown.values(weights, out=out) is out
        assert (out == expected).all()


def test_many_rows_and_none_are_scored():
    hands = np.array(list(combinations(range(5, 52), 2)))
    showdown = po.Showdown([[0, 1, 2, 3, 4]], hands, hands)
    assert (showdown.reach(np.ones((1200, 1, len(hands)))) == 990).all()
    assert showdown.values(np.ones((0, 1, len(hands)))).shape == (0, 1, len(hands))
    assert not po.Showdown("2c3c4c5c7d", hands, []).values(np.ones((1, 0))).any()
    assert po.Showdown([], hands, hands).values(np.ones(len(hands))).shape == (0, len(hands))


@pytest.mark.parametrize("game", ["holdem", "omaha"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_weight_that_is_not_finite_is_refused_and_nothing_is_written(game, dtype, bad):
    boards, mine, theirs = spot(game, 1)
    showdown, out = po.Showdown(boards, mine, theirs, game), np.full((3, len(mine)), 7, dtype)
    for hand in range(len(theirs)):
        weights = np.ones((3, len(theirs)), dtype)
        weights[2, hand] = bad
        with pytest.raises(po.RangeError, match=f"their hand {hand} on board 2 is {bad}"):
            showdown.values(weights, out=out)
        with pytest.raises(po.RangeError, match=f"their hand {hand} on board 0 is {bad}"):
            showdown.reach(weights[2])
    assert (out == 7).all()


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_weights_score_alike_however_they_are_stored(game):
    boards, mine, theirs = spot(game, 2)
    showdown = po.Showdown(boards, mine, theirs, game)
    weights = np.random.default_rng(2).integers(0, 9, (3, len(theirs)))
    expected = showdown.values(weights.tolist())
    unaligned = np.frombuffer(b"x" + weights.astype(float).tobytes(), offset=1).reshape(3, -1)
    stored = [weights.astype(dtype) for dtype in ("i4", "i8", "f2", "f4", "f8", ">f4", ">f8")]
    for given in (*stored, unaligned, np.asfortranarray(weights, float)):
        assert (showdown.values(given) == expected).all()
        assert (showdown.values(given[1])[1] == expected[1]).all()


READY = "2c3c4c5c7d", "AhKh", [[40, 41], [42, 43]]


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: po.Showdown("2c3c4c", "AhKh", "QsQd"), "in boards: each row needs 5"),
        (lambda: po.Showdown(READY[0], [[9, 8], [9, 9]], "QsQd"), "in mine: row 1"),
        (lambda: po.Showdown(*READY, "shortdeck"), "in boards: row 0"),
        (lambda: po.Showdown(*READY, "omaha8"), "not omaha8"),
        (lambda: po.Showdown(*READY).values(np.ones((2, 1))), r"shape \(..., 1, 2\)"),
        (lambda: po.Showdown(*READY).values("AA"), "array of numbers"),
        (lambda: po.Showdown(*READY).values([1, 1], out=np.ones((1, 1), "f4")), "float64 array"),
        (lambda: po.Showdown(*READY).values(np.ones(2), out=np.ones(1)), r"shape \(1, 1\)"),
        (lambda: po.Showdown(*READY).values(np.ones(2), out=np.ones((1, 1), int)), "float64"),
    ],
    ids=range(9),
)
def test_a_faulty_showdown_is_refused(call, says):
    with pytest.raises(po.PokerError, match=says):
        call()
