"""The methods that count random hands and do not deal them."""

import dataclasses
import random
from functools import cache
from itertools import combinations

import pytest

import naive
import pokerodds as po
from methods import (
    as_player,
    assert_matches,
    assert_outs_match,
    assert_shares_and_outs_match,
    assert_shares_match,
    close,
    equity_by,
    outs_by,
    small_deck,
)
from pokerodds.analysis.lineup import read_spot
from pokerodds.engine.methods import (
    against_one,
    against_random,
    enumeration,
)
from pokerodds.engine.spot import Wanted


@pytest.mark.parametrize("seed", range(24))
def test_counting_equals_a_plain_enumeration_for_every_player(seed):
    rng = random.Random(seed)
    game = "shortdeck" if seed % 6 == 5 else "holdem"
    opponents, board_size, unseen = [(2, 5, 14), (3, 5, 10), (2, 4, 10), (1, 3, 11)][seed % 4]
    live, dead = small_deck(rng, game, board_size + unseen, symmetric=seed % 8 == 0)
    board, rest = tuple(live[:board_size]), sorted(live[board_size:], reverse=True)
    hero = {
        pair: rng.choice([1, 0.25])
        for pair in rng.sample(list(combinations(rest, 2)), 1 + seed % 3 // 2)
    }
    players = [hero, *[{(): 1}] * opponents]
    expected = naive.equity(game, players, board, dead)
    spot = list(map(as_player, players)), board, dead, game
    result = equity_by(against_random, spot, categories=len(hero) == 1, combos=True)
    if len(hero) == 1:
        assert_matches(result, expected)
    for player, sums in zip(result.players, expected["seats"], strict=True):
        keys = ("win", "tie", "equity")
        assert [getattr(player, k) for k in keys] == close([sums[k] / sums["weight"] for k in keys])
    if board_size < 5:
        assert_outs_match(outs_by(against_random, spot), expected)


@cache  # for both of the core's paths
def against_a_random_hand(game, seed):
    rng = random.Random(f"{game}{seed}")
    size, known, shown = naive.GAMES[game][0], 1 + seed % 2, [5, 4, 3, 4][seed // 2]
    unseen = 5 - shown + size + (7 if size == 2 else 4 if shown == 5 else 2)
    live, dead = small_deck(rng, game, known * size + shown + unseen, symmetric=seed in (3, 4))
    players = [{tuple(live[seat * size :][:size]): 1} for seat in range(known)]
    players.insert(seed % 3, {(): 1})
    board = tuple(live[known * size :][:shown])
    spot = list(map(as_player, players)), board, dead, game
    return spot, naive.equity(game, players, board, dead)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", [game for game, row in naive.GAMES.items() if row[1]])
@pytest.mark.slow
def test_known_hands_against_a_random_one_equal_a_plain_enumeration(path, game, seed):
    spot, expected = against_a_random_hand(game, seed)
    assert_shares_and_outs_match(against_one, spot, expected)


@pytest.mark.parametrize(
    ("game", "players", "board"),
    [
        ("holdem", ["AhKh", "5h5s", "random"], "2h"),
        ("holdem", ["7h2c", "random"], "Ah9h8h"),
        ("omaha", ["Ah2h9s8s", "random"], "Kh7h3s4d"),
        ("omaha8", ["Ah2h9s8s", "As3dKdKc", "random"], "Kh7h3s4h"),
        ("omaha5-8", ["Ah2h9s8sQc", "random"], "6h7h3sKdKh"),
    ],
)
def test_counting_one_random_hand_equals_dealing_it_from_a_whole_deck(game, players, board):
    counted = equity_by(against_one, (players, board, "", game)).players
    dealt = equity_by(enumeration, (players, board, "", game), categories=True).players
    for one, other in zip(counted, dealt, strict=True):
        assert dataclasses.astuple(one)[:7] == close(dataclasses.astuple(other)[:7])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["stud", "stud8", "razz", "deuce7", "omaha8", "holdem"])
def test_counting_the_last_seat_equals_a_plain_enumeration(path, game, seed):
    rng, seats = random.Random(f"{game}{seed}"), 2 + seed % 2
    size, shown = naive.GAMES[game][:2]
    live, dead = small_deck(rng, game, seats * (size - 1) + shown + 11, symmetric=seed == 2)
    missing = [1, 2 if size > 2 else 1, 0][:seats]
    players = [{tuple(live[seat * size :][: size - missing[seat]]): 1} for seat in range(seats)]
    board = tuple(live[seats * size :][:shown])
    spot = list(map(as_player, players)), board, dead, game
    assert enumeration._counts_last_seat(read_spot(*spot, Wanted()))
    assert_shares_match(
        equity_by(enumeration, spot), naive.equity(game, players, board, dead), game
    )


def test_random_opponents_preflop_are_exact_and_agree_with_sampling():
    players = ["random", "A5s,77:0.5", "random", "random"]
    exact, sampled = po.equity(players), po.equity(players, samples=2_000_000, seed=1)
    assert exact.exact
    for one, other in zip(exact.players, sampled.players, strict=True):
        assert [one.win, one.equity] == pytest.approx([other.win, other.equity], abs=0.0012)
        assert one.tie == pytest.approx(other.tie, abs=0.0005)
