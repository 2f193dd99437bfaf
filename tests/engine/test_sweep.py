"""The sweeps of ranges, river by river."""

import random
from functools import cache
from itertools import combinations

import pytest

import naive
import pokerodds as po
from methods import (
    as_player,
    assert_outs_match,
    assert_shares_match,
    close,
    equity_by,
    outs_by,
    small_deck,
)
from pokerodds.engine.methods import (
    enumeration,
    sweep,
)
from support import text


@cache  # for both of the core's paths
def four_ranges(seed):
    """Four ranges, and perhaps known hands. Decks of few ranks make ties of every kind."""
    rng, game = random.Random(seed), "shortdeck" if seed % 5 == 4 else "holdem"
    while True:
        known, shown = seed % 3, rng.choice([5, 5, 4, 3])
        live, dead = small_deck(rng, game, 17 + 2 * known, symmetric=seed % 4 > 0)
        players = [{tuple(live[2 * seat :][:2]): 1} for seat in range(known)]
        board, rest = tuple(live[2 * known :][:shown]), live[2 * known + shown :]
        pairs = list(combinations(sorted(rest, reverse=True), 2))
        for _ in range(4):
            players.append({pair: rng.choice([1, 0.4]) for pair in rng.sample(pairs, shown)})
        rng.shuffle(players)
        if (expected := naive.equity(game, players, board, dead))["seats"][0]:
            return (list(map(as_player, players)), board, dead, game), expected


@pytest.mark.parametrize("seed", range(30))
def test_sweeping_three_ranges_for_each_hand_of_a_fourth_equals_a_plain_enumeration(path, seed):
    spot, expected = four_ranges(seed)
    assert_shares_match(equity_by(sweep, spot), expected, spot[3])


@pytest.mark.parametrize("board", ["Kd9h4h2c7s", "AhKhQhJhTh", "9h9c9d9s", "7h4h2h"])
def test_four_ranges_in_many_slices_equal_dealing_them(monkeypatch, board):
    monkeypatch.setattr("pokerodds.base.slices.SLICE_SECONDS", 1e-5)
    spot = ["AA,KK:0.5", "KK+,AKs", "QQ,AKs", "JJ+"], board, "", "holdem"
    swept, dealt = (equity_by(method, spot).players for method in (sweep, enumeration))
    for one, other in zip(swept, dealt, strict=True):
        assert [one.win, one.tie, one.equity] == close([other.win, other.tie, other.equity])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", ["omaha", "omaha8"])
@pytest.mark.usefixtures("path")
def test_the_sweep_of_omaha_ranges_equals_brute_force(game, seed):
    rng, shown = random.Random(f"{game}{seed}"), 5 - seed % 3
    live, dead = small_deck(rng, game, 16, symmetric=seed > 2)
    board, unseen = tuple(sorted(live, key=lambda card: card % 4)[:shown]), set(live)
    hands = list(combinations(sorted(unseen - set(board), reverse=True), 4))
    shared = rng.sample(hands, 6)
    players = [
        {hand: rng.choice([1, 0.5, 0.03]) for hand in shared + rng.sample(hands, more)}
        for more in (seed % 2 * 14, 24)
    ]
    spot = list(map(as_player, players)), text(board), text(dead), game
    expected = naive.equity(game, players, board, dead)
    assert_shares_match(equity_by(sweep, spot), expected, game)
    if shown < 5:
        assert_outs_match(outs_by(sweep, spot), expected)
    bands = [0] * 10
    for sums in expected["combos"][0].values():
        band = min(9, int(10 * sums["equity"] / sums["weight"] + 1e-9))
        bands[band] += sums["weight"] / expected["seats"][0]["weight"]
    study = po.study(spot[0][0], spot[1], spot[0][1], spot[2], game)
    assert (study.exact, study.tried, study.distribution) == (True, None, close(bands))


@pytest.mark.parametrize("missing", [(4, 4), (3, 4), (2, 2), (1, 3), (0, 4)], ids=str)
@pytest.mark.parametrize("game", ["stud", "stud8", "razz", "deuce7", "omaha8"])
@pytest.mark.usefixtures("path")
def test_the_sweep_of_partly_known_hands_equals_brute_force(game, missing):
    rng, (size, shown, *_) = random.Random(f"{game}{missing}"), naive.GAMES[game]
    live, dead = small_deck(rng, game, 2 * size + shown + 2, symmetric=False)
    board = tuple(live[:shown])
    players = [{tuple(live[shown + size * at :][: size - n]): 1} for at, n in enumerate(missing)]
    spot = list(map(as_player, players)), text(board), text(dead), game
    assert_shares_match(equity_by(sweep, spot), naive.equity(game, players, board, dead), game)


@pytest.mark.parametrize("game", ["omaha", "omaha8"])
def test_two_omaha_ranges_are_exact_on_a_turn_and_agree_with_their_rivers(game):
    players, turn = ["5%", "KK,A2"], "Th9h4c2s"
    assert po.equity(players, turn, game=game).exact
    after = po.outs(players, turn, game=game).equities[po.Card("7d")]
    by_deals = equity_by(enumeration, (players, turn + "7d", "", game))
    assert after == close(by_deals.players[0].equity)
