import pickle
import random
from collections import Counter
from math import fsum, inf, nan

import pytest

import naive
import pokerodds as po


def test_three_players_by_hand():
    # The short stack wins 20% of the time, and is second 0.5 * 2/5 + 0.3 * 2/7 = 2/7 of it.
    money = po.icm([5000, 3000, 2000], prizes=[50, 30, 20])
    assert money[2] == pytest.approx(0.2 * 50 + 2 / 7 * 30 + (0.8 - 2 / 7) * 20, rel=1e-11)
    assert [round(prize, 2) for prize in money] == [38.39, 32.75, 28.86]


@pytest.mark.parametrize("ratio", [1, 10, 10_000])
def test_small_fields_equal_the_definition_to_ten_digits(ratio):
    rng = random.Random(ratio)
    for _ in range(25):
        stacks = [round(ratio ** rng.random(), 2) for _ in range(rng.randint(0, 4))] + [1, ratio]
        prizes = sorted(rng.choices([1, 7, 7, 50, 1000], k=rng.randint(1, len(stacks))))[::-1]
        assert po.icm(stacks, prizes) == pytest.approx(naive.icm(stacks, prizes), rel=1e-10, abs=0)


def two_sizes(counts, sizes, prizes):
    """With only two sizes of stack, it is enough to know how many of each have taken a place."""
    money, chances = [0.0, 0.0], {0: 1.0}
    for place, prize in enumerate(prizes):
        later = Counter()
        for big_gone, chance in chances.items():
            left = (counts[0] - big_gone) * sizes[0], (counts[1] - place + big_gone) * sizes[1]
            for kind in filter(left.__getitem__, (0, 1)):
                money[kind] += chance * left[kind] / sum(left) * prize / counts[kind]
                later[big_gone + 1 - kind] += chance * left[kind] / sum(left)
        chances = later
    return money


@pytest.mark.parametrize(
    ("counts", "sizes", "paid"),
    [
        ((400, 600), (3, 1), 150),
        ((100, 900), (10_000, 1), 150),
        ((999, 1), (10_000, 1), 150),
        ((150, 150), (5, 1), 300),
        ((50, 4950), (40, 1), 750),
    ],
)
@pytest.mark.parametrize("shape", ["steep", "satellite"])
def test_large_fields_equal_a_count_to_nine_digits(counts, sizes, paid, shape):
    prizes = [1000 / place if shape == "steep" else 100 for place in range(1, paid + 1)]
    money = po.icm([sizes[0]] * counts[0] + [sizes[1]] * counts[1], prizes)
    assert [money[0], money[-1]] == pytest.approx(two_sizes(counts, sizes, prizes), rel=1e-9, abs=0)


def test_the_largest_field_shares_out_the_whole_pool_in_the_order_of_the_stacks():
    rng = random.Random(1)
    stacks = sorted(10 ** rng.uniform(0, 4) for _ in range(10_000))
    prizes = [1e6 / place for place in range(1, 1501)]
    money = po.icm(stacks, prizes)
    assert fsum(money) == pytest.approx(fsum(prizes), rel=1e-10)
    assert list(money) == sorted(money)


def test_stacks_of_0_have_busted_and_share_the_last_places():
    assert po.icm([0, 3, 0, 1], [50, 30, 20]) == pytest.approx([10, 45, 10, 35])
    assert po.icm([7, 0], [10]) == pytest.approx([10, 0])


def test_more_prizes_than_players_get_a_note():
    with pytest.warns(UserWarning, match="3 prizes but 2 players"):
        assert po.icm([1, 1], [50, 30, 20]) == pytest.approx([40, 40])


@pytest.mark.parametrize(
    ("stacks", "prizes", "says"),
    [
        ([5, -1], [1], "each of the stacks must be a number from 0"),
        ([5, inf], [1], "not inf"),
        ([5, 1], [nan], "each of the prizes"),
        ([5, 1e-300], [1], "0 or at least"),
        ([0, 0], [1], "every stack is 0"),
        ([5, 1], [0], "every prize is 0"),
        ([5, 1, 2], [50, 20, 30], "place 3 pays 30 and place 2 only 20"),
        ([5, 1], [], "prizes must be a list"),
        ("5,1", [1], "stacks must be a list"),
        ({5: 1}, [1], "stacks must be a list"),
        (iter(lambda: 1, 0), [1], "limit of 10,000"),
    ],
)
def test_what_is_no_tournament_is_refused(stacks, prizes, says):
    with pytest.raises(po.PokerError, match=says):
        po.icm(stacks, prizes)


def test_the_result_pickles_whole():
    money = po.icm([3, 1], [7, 3])
    assert pickle.loads(pickle.dumps(money)).to_dict() == money.to_dict()
