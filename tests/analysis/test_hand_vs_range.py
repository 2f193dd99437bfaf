import pickle
from collections import Counter

import pytest

import naive
import pokerodds as po
from support import NAMES


@pytest.mark.parametrize(
    ("game", "hand", "hands", "board"),
    [
        ("holdem", "KhJd", "20%,KJ:0.5,T8s:0.3", "Jh7h2c"),
        ("holdem", "Ah5d", "Ax,54:0.2", "Kh7h2h3h4c"),
        ("shortdeck", "KhJd", "KJ+,99+,98s", "Jh7h6cTs"),
        ("omaha", "AhKhJd9c", "AK[J,7][9-7]:hh,AJ99@30", "Jh7h2c8s"),
    ],
)
def test_the_counts_are_those_of_comparing_every_combo(game, hand, hands, board):
    matchups = po.equity([hands, hand], board, "Qs", game).standing
    mine, shown, counts = po.parse_cards(hand), po.parse_cards(board), Counter()
    hero = naive.best(game, naive.GAMES[game][2], mine, shown)[0]
    for combo, weight in po.Range(hands, game).items():
        cards = po.parse_cards(combo)
        if not set(cards) & {*shown, po.Card("Qs")}:
            villain = naive.best(game, naive.GAMES[game][2], cards, shown)[0]
            side = "ahead" if hero > villain else "level" if hero == villain else "behind"
            for blocker in [NAMES[card] for card in cards if card in mine] or ["none"]:
                counts[blocker, side] += weight
    found = {
        (card, side): getattr(part, side)
        for card, part in {"none": matchups, **matchups.blockers}.items()
        for side in ("ahead", "level", "behind")
    }
    assert (matchups.player, len(matchups.blockers)) == (1, len(mine))
    assert {key: count for key, count in found.items() if count} == pytest.approx(counts)


@pytest.mark.parametrize("level", ["", ",KsJs"])
def test_with_just_the_combos_needed_a_call_breaks_even(level):
    board, value = "Jh7h2c9s3d", "77,99,22,33,JJ,J9s,97s" + level
    matchups = po.equity(["KhJd", value], board).standing
    needed = matchups.needed(po.pot_odds(0, pot=175, call=75))
    equity = po.equity(["KhJd", f"{value},65:{needed / 16}"], board).players[0].equity
    assert po.pot_odds(equity, pot=175, call=75).ev == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["AhKh", "QQ"], {}),
        (["AhKh", "QsQd"], {"board": "2c3c4c"}),
        (["AK", "QQ"], {"board": "2c3c4c"}),
        (["AhKh", "QQ", "JJ"], {"board": "2c3c4c"}),
        (["AhKh", "QQ"], {"board": "2c3c4c", "second_board": "2d3d4d"}),
        (["AhKh2d3d", "QQJJ"], {"board": "2c3c4c", "game": "omaha8"}),
    ],
)
def test_only_a_hand_against_a_range_on_one_board_has_matchups(players, options):
    assert po.equity(players, **options).standing is None


def test_a_river_reads_as_players_count_it(cli):
    villain = "77,99,22,33,JJ,J9s,97s,T8s,AQs,KQs,QTs,65s / river: 2p+, missed_draw:0.3"
    line = "equity KhJd -b Jh7h2c9s3d --pot 175 --call 75"
    # 13 sets, 3 two pairs and 4 straights; and AhQh, 3 KQs, 4 QTs and 4 65s, which all missed.
    assert "you beat 3.6 combos and lose to 20; you need 8.6" in cli(line, villain).out
    matchups = cli(line, villain, "--json").json["standing"]
    assert matchups["needed"] == pytest.approx(20 * 75 / 175)
    assert matchups["blockers"]["Kh"] == {"ahead": 0.3, "level": 0, "behind": 0}


def test_a_hands_draws_are_named(cli):
    assert "the nut flush draw and two overcards" in cli("odds AhQh -b Jh7h2c").out
    assert "A-Q-J-9-7; a missed flush draw\n" in cli("odds AhQh -b Jh7h2c9s3d").out


def test_a_pickle_keeps_the_counts():
    result = po.equity(["KhJd", "JJ+"], "Jh7h2c")
    assert pickle.loads(pickle.dumps(result)).standing == result.standing is not None
