"""Small spots for the exact methods, and assertions that compare them with naive.py."""

from itertools import combinations

import pytest

import naive
from pokerodds.analysis.equity import equity_of
from pokerodds.analysis.lineup import read_lineup
from pokerodds.analysis.studies.outs import outs_of
from pokerodds.base.jobs import Runner
from pokerodds.engine.planner import EXACT, solve
from pokerodds.engine.spot import Wanted
from support import text


def equity_by(method, spot, progress=None, **wanted):
    lineup = read_lineup(*spot)
    tally = solve(lineup.spot(Wanted(**wanted)), EXACT, Runner(progress=progress), method)
    return equity_of(tally, lineup.question)


def outs_by(method, spot):
    lineup = read_lineup(*spot)
    spot = lineup.spot(Wanted(next_cards=True))
    return outs_of(solve(spot, EXACT, Runner(), method), spot, lineup.question)


def as_player(player):
    if len(player) > 1:
        return ",".join(f"{text(hole)}:{weight}" for hole, weight in player.items())
    return text(next(iter(player))) or "random"


def assert_matches(result, expected, game="holdem"):
    keys = ["win", "tie", "equity"] + ["high", "low", "scoop"] * bool(naive.GAMES[game][3])
    assert result.exact
    for player, sums, combos in zip(
        result.players, expected["seats"], expected["combos"], strict=True
    ):
        total = sums["weight"]
        assert [getattr(player, key) for key in keys] == close([sums[key] / total for key in keys])
        assert list(player.categories.values()) == close([sums[c] / total for c in range(10)])
        if player.combos is not None:
            assert set(player.combos) == set(map(text, combos))
            for hole, combo_sums in combos.items():
                combo = player.combos[text(hole)]
                shares = [
                    combo_sums[key] / combo_sums["weight"] for key in ("win", "tie", "equity")
                ]
                assert [combo.win, combo.tie, combo.equity] == close(shares)
                assert combo.chance == close(combo_sums["weight"] / total)


def assert_shares_match(result, expected, game):
    keys = ["win", "tie", "equity"] + ["high", "low", "scoop"] * bool(naive.GAMES[game][3])
    for player, sums in zip(result.players, expected["seats"], strict=True):
        shares = [sums[key] / sums["weight"] for key in keys]
        assert [getattr(player, key) for key in keys] == close(shares)


def assert_outs_match(result, expected):
    total = sum(sums["weight"] for sums in expected["next"].values())
    assert dict(result.equities) == close(
        {c: s["equity"] / s["weight"] for c, s in expected["next"].items()}
    )
    assert dict(result.chances) == close(
        {c: s["weight"] / total for c, s in expected["next"].items()}
    )


def assert_shares_and_outs_match(method, spot, expected):
    _, board, _, game = spot
    assert_shares_match(equity_by(method, spot), expected, game)
    if len(board) < 5:
        assert_outs_match(outs_by(method, spot), expected)


def close(value):
    return pytest.approx(value, abs=1e-11)


def small_deck(rng, game, size, symmetric):
    """A few ranks in all suits, or cards that lean to two suits; the rest are dead."""
    lowest = naive.GAMES[game][4]
    if symmetric:
        ranks = rng.sample([12, *range(lowest // 4, lowest // 4 + 7)], (size + 3) // 4)
        live = [4 * rank + suit for rank in ranks for suit in range(4)]
    else:
        live = sorted(range(lowest, 52), key=lambda card: rng.random() * (1 + 3 * (card % 4 > 1)))[
            :size
        ]
    return rng.sample(live, len(live)), sorted(set(range(lowest, 52)) - set(live))


def two_card_spot(rng, game, seats, board_size):
    symmetric = rng.random() < 0.5
    unseen = {5: 16, 4: 12, 3: 11, 1: 11, 0: 11}[board_size] + 2 * (seats > 3)
    live, dead = small_deck(rng, game, board_size + unseen, symmetric)
    if symmetric:  # a board of few suits leaves the others interchangeable
        live.sort(key=lambda card: card % 4)
    board, unseen = tuple(live[:board_size]), live[board_size:]
    pairs = list(combinations(sorted(unseen, reverse=True), 2))
    players = []
    for _ in range(seats):
        chosen = rng.sample(pairs, rng.randint(2, {2: 12, 3: 5}.get(seats, 4)))
        if symmetric:
            kinds = {
                (a // 4, b // 4, a % 4 == b % 4): rng.choice([1, 0.3])
                for a, b in chosen[: 1 + (seats < 3)]
            }
            weights = {(a, b): kinds.get((a // 4, b // 4, a % 4 == b % 4)) for a, b in pairs}
            players.append({pair: weight for pair, weight in weights.items() if weight})
        else:
            players.append({pair: rng.choice([1, 0.5, 0.013]) for pair in chosen})
    if board_size >= 4 and seats < 4 and rng.random() < 0.5:
        players[rng.randrange(seats)] = {tuple(unseen[: rng.randint(1, 2)]): 1}
    return players, board, dead
