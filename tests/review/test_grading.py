"""Which decisions are graded, at which table, and at what cost."""

import csv
import shlex
from functools import cache

import pytest

import pokerodds as po
from support import SESSION, TOURNAMENT, stars

PRIZES = [45, 27, 18]
LEVEL = "Tournament #7, $9+$1 USD Hold'em No Limit - Level V (50/100)"
BLINDS = "Birch: posts small blind 50; Cedar: posts big blind 100;"
SEATS = "Ash 800, Birch 1000, Cedar 1200"
WALK = "Birch: folds; Cedar collected 150 from pot; Total pot 150 | Rake 0"
FOLD = f"{BLINDS} Dealt to Ash [Ad Kc]; Ash: folds; {WALK}"


@cache
def graded(prizes=None):
    return po.grade(TOURNAMENT, prizes=prizes, opens="25%")


def hand(play, seats=SEATS, id=1, table=1):
    return stars(play, seats, LEVEL, id).replace("'Lyra'", f"'7 {table}'")


def test_a_row_has_the_gain_of_the_table_as_it_was_played():
    rows = {row.id: row for row in graded().rows}
    assert {id: (row.position, row.cards, row.action) for id, row in rows.items()} == {
        "3101": ("CO", "AdJc", "fold"),
        "3102": ("BB", "KsQs", "call"),
        "3103": ("SB", "Qh8d", "shove"),
        "3104": ("BTN", "6h6c", "fold"),
    }
    gain = po.push_fold([8, 3, 22, 12]).gains[0]["AJo"]
    assert (rows["3101"].gain, rows["3101"].cost) == (gain, gain)
    assert rows["3102"].gain == po.push_fold([3, 23, 11, 8]).gains[1, 3]["KQs"] > 0
    assert rows["3102"].cost == 0
    assert [row.cost for row in graded().rows] == sorted([r.cost for r in rows.values()])[::-1]
    assert graded().costs == {"big blinds": pytest.approx(sum(r.cost for r in rows.values()))}


def test_a_call_that_wins_chips_can_cost_prize_money():
    worst = graded(tuple(PRIZES)).rows[0]
    assert (worst.id, worst.unit, worst.cost) == ("3102", "prize money", -worst.gain)


def assert_command_gives_the_gain(cli, row):
    _, *arguments = shlex.split(row.command)
    game = cli("", *arguments, "--json").json
    names = ["CO", "BTN", "SB", "BB"][-len(game["stacks"]) :]
    all_in = [seat for seat, name in enumerate(names) if f"{name} all in" in row.facing]
    [decision] = [
        decision
        for decision in game["decisions"]
        if (names[decision["seat"]], decision["all_in"]) == (row.position, all_in)
    ]
    [name] = [name for name in decision["gains"] if row.cards in po.Range(name)]
    assert decision["gains"][name] == row.gain


@pytest.mark.parametrize("prizes", [None, tuple(PRIZES)])
def test_each_rows_command_gives_the_same_gain(cli, prizes):
    for row in graded(prizes).rows:
        assert_command_gives_the_gain(cli, row)


def test_antes_and_printed_bounties_reach_the_solver(saved, cli):
    antes = "".join(f"{name}: posts the ante 10;" for name in ("Ash", "Birch", "Cedar"))
    content = hand(antes + FOLD.replace("150", "180"))
    for stack, bounty in (800, "2"), (1000, "4.50"), (1200, "9"):
        content = content.replace(f"({stack} in chips)", f"({stack} in chips, ${bounty} bounty)")
    [played] = po.read_histories(saved(content))
    assert (played.tournament, [seat.bounty for seat in played.seats]) == ("7", [2, 4.5, 9])
    [row] = po.grade(saved(content), prizes=[20, 10]).rows
    game = po.push_fold(
        [8, 10, 12], ante=0.1, prizes=[20, 10], bounties=[2, 4.5, 9], progressive=0.5
    )
    assert row.gain == game.gains[0]["AKo"]
    assert_command_gives_the_gain(cli, row)
    [in_chips] = po.grade(saved(content)).rows
    assert in_chips.command == "pokerodds shove 8 10 12 --ante 0.1 --seat BTN"


def test_a_choice_within_the_error_is_no_mistake(saved):
    game = po.push_fold([8, 10, 12])
    name = min(game.gains[0], key=lambda name: abs(game.gains[0][name]))
    assert 0 < abs(game.gains[0][name]) < 2 * game.gain_stderrs[0][name]
    cards = next(iter(po.Range(name)))
    shove = """Ash: raises 700 to 800 and is all-in; Birch: folds; Cedar: folds
        Ash collected 950 from pot; Total pot 950 | Rake 0"""
    plays = enumerate([f"Ash: folds; {WALK}", shove])
    dealt = f"{BLINDS} Dealt to Ash [{cards[:2]} {cards[2:]}];"
    rows = po.grade(saved("".join(hand(dealt + play, id=id) for id, play in plays))).rows
    assert [(row.action, row.cost) for row in rows] == [("fold", 0), ("shove", 0)]


def test_heads_up_is_graded_exactly(saved):
    grades = po.grade(
        saved(hand(f"{BLINDS} Dealt to Birch [Ad 2c]; {WALK}", "Birch 900, Cedar 2100"))
    )
    [row] = grades.rows
    assert (grades.exact, row.position, row.stderr) == (True, "SB", 0)
    assert row.cost == po.push_fold([9, 21]).gains[0]["A2o"]


@pytest.mark.parametrize(
    ("player", "play", "options", "reason"),
    [
        ("Ash", FOLD, {"depth": 7}, "more than 7 big blinds deep"),
        ("Cedar", FOLD, {}, "no decision to make"),
        ("Birch", FOLD, {}, "the cards are not in the file"),
        ("Ash", "raises 100 to 200", {}, "the player limped, flat-called or raised small"),
        ("Birch", "raises 100 to 200", {}, "after a small raise, with no range for opens"),
        ("Birch", "calls 100", {"opens": "20%"}, "after a limp or a flat call"),
    ],
)
def test_a_hand_that_is_left_out_is_counted_with_its_reason(saved, player, play, options, reason):
    if play != FOLD:
        pot = 150 + int(play.split()[-1])
        play = f"""{BLINDS} Dealt to {player} [Ad Kc]; Ash: {play}; Birch: folds; Cedar: folds
            Ash collected {pot} from pot; Total pot {pot} | Rake 0"""
    grades = po.grade(saved(hand(play)), player, **options)
    assert (grades.rows, dict(grades.left_out)) == ((), {reason: 1})


def test_a_cash_game_is_left_out():
    assert dict(po.grade(SESSION).left_out) == {"not a no-limit hold'em tournament": 4}


def test_prizes_apply_only_where_the_table_holds_every_chip(saved):
    def units(content, **options):
        rows = po.grade(saved(content), prizes=[2, 1], **options).rows
        return [row.unit for row in sorted(rows)]

    play = f"{BLINDS} Dealt to Birch [Ad 2c]; {WALK}"
    early, late = (hand(play, f"Birch 900, Cedar {chips}", chips) for chips in (1100, 2100))
    assert units(late) == ["prize money"]
    assert units(late.replace("'7 1'", "'7 12'")) == ["big blinds"]
    assert units(early + late) == ["big blinds", "big blinds"]
    assert units(early + late, chips=3000) == ["big blinds", "prize money"]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"chips": 3000}, "give prizes too"),
        ({"opens": "22,!22"}, "opens is empty"),
        ({"depth": -1}, "depth"),
        ({"prizes": [1, 2]}, "prize"),
    ],
)
def test_a_bad_option_is_refused_before_any_file_is_read(options, why):
    with pytest.raises(po.PokerError, match=why):
        po.grade("no such file", **options)


def test_progress_only_rises_and_ends_whole():
    seen = []
    po.grade(TOURNAMENT, depth=3, progress=lambda done, total: seen.append(done / total))
    assert (seen == sorted(seen), seen[-1]) == (True, 1)


def test_the_command_prints_the_mistakes_and_writes_every_decision(cli):
    out = cli(f"grade {TOURNAMENT} --prizes 45,27,18 --csv grades.csv").out
    assert out.index("3102") < out.index("3101")
    assert "3103" not in out
    assert "3 decisions, 2 mistakes" in out
    with open("grades.csv", encoding="utf-8-sig", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file)] == ["3102", "3101", "3103"]
