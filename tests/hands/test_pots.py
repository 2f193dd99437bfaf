import random
import re
from decimal import Decimal
from fractions import Fraction
from math import fsum, inf, nan

import numpy as np
import pytest

import naive
import pokerodds as po


def test_the_examples_of_the_manual():
    assert po.side_pots([25, 100, 60], pot=15) == ((90, (0, 1, 2)), (70, (1, 2)), (40, (1,)))
    assert po.payouts(["AhKd", None, "AsKc"], "2c7d9hJs3s", [10, 5, 10]) == (13, 0, 12)
    assert po.payouts([None, "AhKd"], "", [1, 2]) == (0, 3)


@pytest.mark.parametrize("game", list(naive.GAMES))
def test_payouts_equal_paying_chip_by_chip_and_conserve_every_chip(game):
    rng, (size, shown, _, _, lowest) = random.Random(game), naive.GAMES[game]
    for _ in range(150):
        seats = rng.randint(2, 5)
        cards = rng.sample(
            [c for c in range(lowest, 52) if size > 2 or c % 16 < 8 or c > 39], seats * size + shown
        )
        holes, board = (
            [tuple(cards[seat * size :][:size]) for seat in range(seats)],
            tuple(cards[seats * size :]),
        )
        live = sorted(rng.sample(range(seats), rng.randint(1, seats)))
        bets, pot = [rng.choice([0, 3, 7, 7, 12, 20]) for _ in holes], rng.choice([0, 5])
        pots, expected = naive.cut_pots(bets, live, pot), [0] * seats
        assert list(po.side_pots(bets, set(range(seats)) - set(live), pot)) == pots
        for amount, eligible in pots:
            halves = naive.pot_shares(game, holes, board, eligible)
            # The high hands take chips by seat, and then the low ones by what they are still owed.
            owed = {
                s: sum(Fraction(amount, len(halves) * len(w)) for w in halves if s in w)
                for s in eligible
            }
            for half, won in enumerate(halves):
                turns = won if half == 0 else sorted(won, key=lambda seat: -owed[seat])
                for chip in range(len(range(half, amount, len(halves)))):
                    owed[turns[chip % len(won)]] -= 1
                    expected[turns[chip % len(won)]] += 1
        hands = [hole if seat in live else None for seat, hole in enumerate(holes)]
        paid = po.payouts(hands, board, bets, pot, game)
        assert (list(paid), {type(chips) for chips in paid}) == (expected, {int})
        thirds = [Fraction(bet, 3) for bet in bets]
        assert sum(po.payouts(hands, board, thirds, pot, game)) == sum(thirds) + pot
        tenths = [bet / 10 for bet in bets]
        assert fsum(po.payouts(hands, board, tenths, pot, game)) == fsum([*tenths, pot])


def test_nobody_gets_two_odd_chips_from_one_pot():
    """As Robert's Rules of Poker say, under Ties."""
    tied, board = ["Ah2hKsKd", "As2cKhKc"], "3c5d8hQcTs"
    assert po.payouts(tied, board, [11, 11], game="omaha8") == (11, 11)
    assert po.payouts(tied, board, [11, 11], 1, "omaha8") == (12, 11)
    quartered = ["Ah2hQsQd", "As2cKhKc"]  # the odd chip goes high, so the low's goes the other way
    assert po.payouts(quartered, board, [11, 11], 1, "omaha8") == (17, 6)


def test_other_numbers_split_exactly():
    hands, board = ["AhKd", None, "AsKc"], "2c7d9hJs3s"
    assert po.payouts(hands, board, [10, 5.0, 10]) == (12.5, 0, 12.5)
    assert po.payouts(hands, board, [Decimal("0.1")] * 3) == (Fraction(3, 20), 0, Fraction(3, 20))
    assert po.payouts(hands, board, np.array([10, 5, 10], np.uint8)) == (13, 0, 12)


@pytest.mark.parametrize(
    ("bets", "says"),
    [
        ([1, -1], "seat 1's bet must be a number from 0"),
        ([inf, 1], "seat 0's bet"),
        ([1, nan], "seat 1's bet"),
        ([True, 1], "seat 0's bet"),
        (["1", 1], "seat 0's bet"),
        ([1, 2, 3], "2 players but 3 bets"),
        (5, "give a list"),
        ({1, 2}, "give a list"),
    ],
)
def test_bad_bets_are_refused(bets, says):
    with pytest.raises(po.PokerError, match=re.escape(says)):
        po.payouts(["AhKd", "AsKc"], "2c7d9hJs3s", bets)


def test_somebody_must_be_left_in():
    with pytest.raises(po.DealError, match="every hand is folded"):
        po.side_pots([1, 1], folded=[0, 1])
