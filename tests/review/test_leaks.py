"""A review's win rates and statistics, by position, starting hand, stakes and site."""

import re
import statistics
from collections import Counter, defaultdict

import pytest

import pokerodds as po
from support import SAMPLES, SESSION, TOURNAMENT, reference_histories, stars

STATISTICS = "vpip", "pfr", "three_bet", "cbet", "showdown"
BLINDS = "Birch: posts small blind $1; Cedar: posts big blind $2;"
FLOP = "*** FLOP *** [Qh 7h 2c];"
RIVER = """*** TURN *** [Qh 7h 2c] [3s]; *** RIVER *** [Qh 7h 2c 3s] [4s];
    Ash: shows [Ah Ad]; Birch: shows [Ks Kd];"""
OPENED = "Ash: raises $4 to $6; Birch: calls $5; Cedar: folds;" + FLOP


def shares(saved, play, player, seats="Ash $100, Birch $100, Cedar $100"):
    """Each statistic of one hand, as y for done, n for not done, and - for no chance to."""
    pot = sum(map(int, re.findall(r"collected \$(\d+)", play)))
    report = po.review(saved(stars(f"{BLINDS}{play}; Total pot ${pot} | Rake $0", seats)), player)
    [row] = report.by("site").values()
    return "".join({1: "y", 0: "n", None: "-"}[getattr(row, name)] for name in STATISTICS)


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("Ash: folds; Birch: folds; Cedar collected $3", {"Ash": "nn---", "Cedar": "-----"}),
        (
            "Ash: raises $4 to $6; Birch: raises $14 to $20; Cedar: folds; Ash: folds;"
            "Birch collected $28",
            {"Ash": "yy---", "Birch": "yyy--", "Cedar": "nn---"},
        ),
        (
            f"Ash: folds; Birch: calls $1; Cedar: checks; {FLOP} Birch: bets $2; Cedar: folds;"
            "Birch collected $6",
            {"Birch": "yn--n", "Cedar": "nn--n"},
        ),
        (
            f"{OPENED} Birch: checks; Ash: bets $4; Birch: folds; Ash collected $18",
            {"Ash": "yy-yn", "Birch": "ynn-n", "Cedar": "nnn--"},
        ),
        (f"{OPENED} Birch: bets $4; Ash: folds; Birch collected $18", {"Ash": "yy--n"}),
        (
            f"{OPENED} Birch: checks; Ash: checks; {RIVER} Ash collected $14",
            {"Ash": "yy-ny", "Birch": "ynn-y"},
        ),
    ],
    ids=["walk", "three-bet", "limped", "c-bet", "bet into", "checked down"],
)
def test_each_statistic_counts_only_the_chances_that_a_player_had(saved, play, expected):
    play = re.sub(r"collected \$\d+", r"\g<0> from pot", play)
    assert {player: shares(saved, play, player) for player in expected} == expected


def test_a_raise_that_covers_the_stack_is_no_chance_to_three_bet_or_to_c_bet(saved):
    play = f"""Ash: raises $28 to $30; Birch: calls $19 and is all-in; Cedar: folds
        Uncalled bet ($10) returned to Ash; {FLOP} {RIVER} Ash collected $42 from pot"""
    seats = "Ash $100, Birch $20, Cedar $100"
    found = {player: shares(saved, play, player, seats) for player in ("Ash", "Birch", "Cedar")}
    assert found == {"Ash": "yy--y", "Birch": "yn--y", "Cedar": "nnn--"}


def plain_count(hand):
    """The hero's position, and whether each chance was taken, from a GGPoker hand's text alone."""
    preflop, *later = re.split(r"\*\*\* (?:FIRST )?(?:FLOP|TURN|SHOWDOWN) \*\*\*", hand)
    moves = re.compile(r"^(\w+): (folds|checks|calls|bets|raises)(.*)", re.M)
    stacks = {n: float(s) for n, s in re.findall(r"^Seat \d: (\w+) \(\$([\d.]+) in", preflop, re.M)}
    names, taken, raisers, bet = list(stacks), {}, [], 0
    big_blind = names.index(re.search(r"^(\w+): posts big", hand, re.M)[1])
    position = ["BB", "SB", "BTN", "CO", "HJ", "LJ"][(big_blind - names.index("Hero")) % len(names)]
    for name, move, rest in moves.findall(preflop):
        if name == "Hero":
            taken["vpip"] = taken.get("vpip") or move in ("calls", "raises")
            taken["pfr"] = taken.get("pfr") or move == "raises"
            if len(raisers) == 1 and sum(stack > bet for stack in stacks.values()) > 1:
                taken |= {"three_bet": move == "raises"} if stacks["Hero"] > bet else {}
        if move == "folds":
            del stacks[name]
        if move == "raises":
            raisers, bet = [*raisers, name], float(re.search(r"to \$([\d.]+)", rest)[1])
    if "FLOP ***" in hand and "Hero" in stacks:
        flop = [(name, move) for name, move, _ in moves.findall(later[0])]
        first = next((pair for pair in flop if pair[0] == "Hero" or pair[1] == "bets"), ("", ""))
        if raisers[-1:] == ["Hero"] and first[0] == "Hero":
            taken["cbet"] = first[1] == "bets"
        left = set(names) - {name for name, move, _ in moves.findall(hand) if move == "folds"}
        taken["showdown"] = "Hero" in left and len(left) > 1
    return position, taken


def test_a_real_sessions_statistics_equal_a_plain_count():
    folder = reference_histories("ggpoker-session")
    report = po.review(folder)
    read = {row.id for row in report.rows}
    texts = {
        hand.partition(":")[0]: hand
        for path in folder.rglob("*.txt")
        for hand in path.read_text("utf-8").split("Poker Hand #")[1:]
    }
    hands, chances, done = Counter(), defaultdict(Counter), defaultdict(Counter)
    for position, taken in map(plain_count, map(texts.get, read)):
        hands[position] += 1
        chances[position].update(taken.keys())
        done[position].update(name for name in taken if taken[name])
    table = report.by("position")
    assert {position: row.hands for position, row in table.items()} == hands
    assert hands.total() > 8000
    for position, row in table.items():
        assert dict(row.chances) == chances[position], position
        for name in STATISTICS:
            assert getattr(row, name) == done[position][name] / chances[position][name]


def test_a_win_rate_is_the_mean_in_each_hands_own_big_blinds_with_its_error():
    report = po.review(SESSION)
    [row], adjusted = report.by("stakes").values(), [2 * float(r.adjusted) for r in report.rows]
    assert (row.hands, row.net_bb100) == (4, pytest.approx(100 * 0.25 / 0.5 / 4))
    assert row.expected_bb100 == pytest.approx(100 * statistics.mean(adjusted))
    assert row.stderr_bb100 == pytest.approx(100 * statistics.stdev(adjusted) / 2)


def test_the_groups_are_named_as_players_name_them():
    report = po.review(TOURNAMENT)
    assert list(report.by("position")) == ["CO", "BTN", "SB", "BB"]
    assert set(report.by("hand")) == {"AJo", "KQs", "Q8o", "66"}
    assert (list(report.by("stakes")), list(report.by("site"))) == (["300"], ["PokerStars"])
    assert report.by("position")["CO"].stderr_bb100 is None


def test_a_table_is_of_one_unit_which_is_the_most_played_unless_named():
    report = po.review([SESSION, SAMPLES / "winamax.txt"])
    assert (report.by("site").unit, list(report.by("site"))) == ("USD", ["PokerStars"])
    assert list(report.by("site", unit="EUR")) == ["Winamax"]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [(["seat"], "position, hand, stakes or site, not 'seat'"), (["site", "GBP"], "USD")],
)
def test_a_grouping_or_a_unit_that_is_not_there_is_refused(arguments, why):
    with pytest.raises(po.PokerError, match=why):
        po.review(SESSION).by(*arguments)


def test_the_grid_marks_a_result_that_may_be_noise_and_keeps_its_sign(saved, cli):
    play = f"""{BLINDS} Dealt to Ash [%s]; Ash: raises $4 to $6; Birch: raises $14 to $20
        Cedar: folds; Ash: folds; Birch collected $28 from pot; Total pot $28 | Rake $0"""
    holes = ["7c 2d"] * 30 + ["8c 3d"] * 29
    path = saved("".join(stars(play % hole, id=id) for id, hole in enumerate(holes)))
    grid, _, losers = cli(f"review {path} --by hand").out.partition("clear of noise")
    assert re.findall(r"\S*-3\S*", grid) == ["~-3", "-3.0"]
    assert re.findall(r"^\d\do", losers, re.M) == ["72o"]
