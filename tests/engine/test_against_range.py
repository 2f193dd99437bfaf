"""A hand against a range, on all rivers at once."""

import random
from collections import defaultdict
from functools import cache
from itertools import combinations

import pytest

import naive
from methods import (
    as_player,
    assert_shares_and_outs_match,
    close,
    small_deck,
)
from pokerodds.analysis.lineup import read_lineup
from pokerodds.base.jobs import Runner
from pokerodds.engine.methods import (
    against_range,
    enumeration,
)
from pokerodds.engine.planner import EXACT, solve
from pokerodds.engine.pot_winners import pot_winners_of
from pokerodds.engine.spot import Wanted


def chances_of_winners(tally):
    chances = defaultdict(float)
    for outcome in pot_winners_of(tally):
        chances[outcome.first, outcome.second] += outcome.chance
    return dict(chances)


def hands_and_a_range(game, seed, shown):
    """One or two hands against a weighted range, of which some hands clash with them."""
    rng, size = random.Random(f"{game}{seed}"), naive.GAMES[game][0]
    live, dead = small_deck(rng, game, shown + 2 * size + 5, symmetric=seed == 2)
    mine, rest = tuple(sorted(live[:size], reverse=True)), live[size + shown :]
    theirs = rng.sample(list(combinations(sorted(rest, reverse=True), size)), 6 if size < 5 else 3)
    players = [{mine: 1}, {hand: rng.choice([1, 0.3]) for hand in theirs}]
    if seed % 2:
        players[0][theirs[0]], players[1][mine] = 0.7, 0.2
    return players[:: -1 if seed == 2 else 1], tuple(live[size:][:shown]), dead


@cache  # for both of the core's paths
def against_a_range(game, seed):
    players, board, dead = hands_and_a_range(game, seed, [3, 4, 3, 5][seed])
    spot = list(map(as_player, players)), board, dead, game
    return spot, naive.equity(game, players, board, dead)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", [game for game, row in naive.GAMES.items() if row[1]])
def test_a_hand_against_a_range_on_all_rivers_at_once_equals_a_plain_enumeration(path, game, seed):
    spot, expected = against_a_range(game, seed)
    assert_shares_and_outs_match(against_range, spot, expected)


@pytest.mark.parametrize(
    ("game", "players", "boards"),
    [
        ("holdem", ["AhKh", "QQ+,JTs:0.3,76"], ["Qh9h8c", "Ts7s2h"]),
        ("holdem", ["AK", "QQ,87s:0.1"], ["Qh9h8c", "Qh9h8c"]),
        ("omaha", ["AsKsQdJc", "AAKK,JT98:0.5"], ["Th9h4c", "Kd7s2s"]),
        ("omaha8", ["As2sQdJc", "AA23,5432:0.5"], ["Th8h4c"]),
        ("omaha8", ["KsKdQdJc", "AA23,KKQJ,JJ99"], ["Th8h4c2s"]),
    ],
)
def test_a_hand_against_a_range_has_the_outcomes_of_dealing_it(
    monkeypatch, path, game, players, boards
):
    monkeypatch.setattr("pokerodds.base.slices.SLICE_SECONDS", 1e-3)
    lineup = read_lineup(
        players, boards[0], "", game, second_board=boards[1] if boards[1:] else None
    )
    spot = lineup.spot(Wanted(outcomes=True))
    tallies = [solve(spot, EXACT, Runner(), method) for method in (against_range, enumeration)]
    found, dealt = map(chances_of_winners, tallies)
    assert len(dealt) > 3
    assert found == close(dealt)
    found, dealt = ([tally.sums.seat(0).win / tally.sums.seat(0).weight] for tally in tallies)
    assert found == close(dealt)
