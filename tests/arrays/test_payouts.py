import random

import numpy as np
import pytest

import naive
import pokerodds as po


@pytest.mark.parametrize("scale", [1, 0.37])
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha8", "omaha5", "stud8", "razz"])
def test_each_row_is_paid_as_payouts_pays_it(game, scale):
    rng, (size, shown, *_, lowest) = random.Random(game), naive.GAMES[game]
    seats, count = 4, 400
    # A deck of few ranks brings ties, and so odd chips.
    deck = [c for c in range(lowest, 52) if c < lowest + 32 or c > 47]
    rows = np.array([rng.sample(deck, seats * size + shown) for _ in range(count)])
    holes, boards = rows[:, shown:].reshape(count, seats, size), rows[:, :shown]
    bets = np.array([rng.choices([0, 1, 7, 11, 11, 11, 30], k=seats) for _ in rows]) * scale
    folded = np.array([[rng.random() < 0.3 for _ in range(seats)] for _ in rows])
    folded[range(count), rng.choices(range(seats), k=count)] = False
    holes[folded] = -1
    paid = po.payouts_many(holes, boards if shown else None, bets, folded, game)
    assert paid.dtype == (np.int64 if scale == 1 else np.float64)
    for row in range(count):
        hands = [None if gone else hand for hand, gone in zip(holes[row], folded[row], strict=True)]
        expected = po.payouts(hands, boards[row], bets[row].tolist(), game=game)
        assert paid[row].tolist() == pytest.approx(expected, abs=1e-12), row


def test_one_board_and_one_row_of_bets_serve_many_rows():
    holes = np.tile(po.parse_many(["AsAh", "KsKh", "QsQh"]), (10_000, 1, 1))
    paid = po.payouts_many(holes, "2c7d9hJc3s", [10, 50, 80])
    assert (paid == [30, 80, 30]).all()
    assert po.payouts_many(holes[:0], "2c7d9hJc3s", [10, 50, 80]).shape == (0, 3)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"holes": [[[8, 9], [10, 11]], [[8, 9], [9, 11]]]}, "row 1: .*both"),
        ({"holes": [[[8, 9], [10, 11]], [[8, 9], [4, 11]]]}, "row 1: .*both"),
        ({"holes": [[[8, 9], [10, 11]], [[8, 9], [52, 11]]]}, "row 1: .*52"),
        ({"holes": [[8, 9], [10, 11]]}, r"\(N, seats, cards\)"),
        ({"bets": [[5, 5], [5, -1]]}, "row 1: .*bet"),
        ({"bets": [[5, 5], [5, np.nan]]}, "row 1: .*bet"),
        ({"bets": [5, 5, 5]}, "bets must have the shape"),
        ({"folded": [[False, True], [True, True]]}, "row 1: every hand is folded"),
        ({"folded": [0, 1]}, "must be a mask"),
    ],
    ids=range(9),
)
def test_a_bad_row_is_named(change, says):
    good = {"holes": [[[8, 9], [10, 11]]] * 2, "boards": [0, 1, 2, 3, 4], "bets": [5, 5]}
    with pytest.raises(po.PokerError, match=says):
        po.payouts_many(**good | change)
