import csv
import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from math import sqrt

import pytest

import naive
import pokerodds as po
from pokerodds.views.review.replay_steps import replay_data
from support import SAMPLES, SESSION, holes, reference_histories, stars

TO_THE_FLOP = """Birch: posts small blind $1; Cedar: posts big blind $2; Dealt to Ash [Ah Kh]
    Ash: calls $2; Birch: calls $1; Cedar: checks; *** FLOP *** [Qh 7h 2c];"""
# Birch has 20, Ash 50 and Cedar 100, which makes two pots of 60. The rake is a twentieth of each.
ALL_IN = f"""{TO_THE_FLOP} Birch: bets $18 and is all-in; Cedar: raises $80 to $98 and is all-in
    Ash: calls $48 and is all-in; Birch: shows [7c 7d]; Cedar: shows [Qs Jd]; Ash: shows [Ah Kh];"""
RIVER = "*** TURN *** [Qh 7h 2c] [3s]; *** RIVER *** [Qh 7h 2c 3s] [4s];"
PAID = (
    "Cedar collected $57 from side pot; Birch collected $57 from main pot; Total pot $120 | Rake $6"
)
SEATS = "Ash $50, Birch $20, Cedar $100"


def naive_all_in(seat):
    """The mean and the deviation of what a seat takes."""
    players, pots = list(map(holes, ["AhKh", "7c7d", "QsJd"])), [(57, (0, 1, 2)), (57, (0, 2))]
    paid = naive.outcomes("holdem", players, pots, [po.parse_cards("Qh7h2c")])
    mean = sum(chance * chips[seat] for chips, chance in paid.items())
    return mean, sqrt(sum(chance * (chips[seat] - mean) ** 2 for chips, chance in paid.items()))


@pytest.mark.parametrize(
    ("seat", "player", "put_in", "net", "fees"),
    [(0, None, 50, -50, 0), (1, "Birch", 20, 37, 3), (2, "Cedar", 50, 7, 3)],
)
def test_an_all_in_is_worth_each_pots_equity_after_fees(saved, seat, player, put_in, net, fees):
    report = po.review(saved(stars(ALL_IN + RIVER + PAID, SEATS)), player)
    (row,), totals, (mean, deviation) = report.rows, report.totals["USD"], naive_all_in(seat)
    assert (row.net, row.fees, row.street, row.board) == (net, fees, "flop", "Qh7h2c")
    assert float(row.expected) == pytest.approx(mean - put_in, abs=1e-6)
    assert row.equity == pytest.approx(mean / (57 if seat == 1 else 114))
    assert (totals.net, totals.expected, totals.net_bb100) == (net, row.expected, 100 * net / 2)
    assert totals.luck == pytest.approx((net + put_in - mean) / deviation)


def test_running_it_twice_and_cashing_out_change_the_net_and_not_the_expected(saved):
    runs = RIVER.replace("*** T", "*** FIRST T").replace("*** R", "*** FIRST R")
    runs += runs.replace("FIRST", "SECOND").replace("3s", "5h").replace("4s", "9c")
    twice = PAID.replace("$57", "$28.50").replace("Total", "Ash collected $57 from pot; Total")
    cashed = "Ash cashed out the hand for $40;"
    plays = RIVER + PAID, runs + twice, RIVER + cashed + PAID
    content = "".join(stars(ALL_IN + play, SEATS, id=id) for id, play in enumerate(plays))
    rows = po.review(saved(content)).rows
    assert [row.net for row in rows] == [-50, 7, -10]
    assert len({row.expected for row in rows}) == 1
    replays = [po.replay(hand, player="Ash") for hand in po.read_histories(saved(content))]
    endings = [json.dumps(replay_data(replay)["steps"][-1]) for replay in replays]
    assert ["-10, cashed out" in ending for ending in endings] == [False, False, True]
    assert (rows[1].deviation, rows[2].deviation) == (
        pytest.approx(rows[0].deviation / sqrt(2)),
        None,
    )


@pytest.mark.parametrize(
    "play",
    [
        ALL_IN.replace("Cedar: shows [Qs Jd];", "") + RIVER + PAID,
        ALL_IN.replace("Birch: bets", RIVER + "Birch: bets") + PAID,
        # Birch is all in on the flop, but the others bet to the end.
        f"""{TO_THE_FLOP} Birch: bets $18 and is all-in; Cedar: calls $18; Ash: calls $18; {RIVER}
        Cedar: bets $30; Ash: calls $30; Birch: shows [7c 7d]; Cedar: shows [Qs Jd]; {PAID}""",
    ],
    ids=["a hand is unknown", "on the river", "betting goes on"],
)
def test_other_showdowns_are_not_adjusted(saved, play):
    report = po.review(saved(stars(play, SEATS)))
    assert (report.rows[0].expected, report.rows[0].showdown) == (None, True)
    assert (report.totals["USD"].expected, report.totals["USD"].luck) == (-50, None)


def test_folded_cards_are_not_dead(saved):
    play = f"""{TO_THE_FLOP} Birch: checks; Cedar: bets $98 and is all-in; Ash: calls $48
        Birch: folds [5h 6h]; {RIVER} Cedar: shows [Qs Jd]; Cedar collected $102 from pot
        Total pot $102 | Rake $0"""
    (row,) = po.review(saved(stars(play, SEATS))).rows
    assert row.equity == pytest.approx(po.equity(["AhKh", "QsJd"], "Qh7h2c").players[0].equity)


def test_stud_is_adjusted_from_the_cards_held_when_the_betting_ended(saved):
    play = """Ash: posts the ante $1; Birch: posts the ante $1; *** 3rd STREET ***
        Dealt to Ash [As 2d 3c]; Dealt to Birch [8h]; Birch: brings in for $2; Ash: calls $2
        *** 4th STREET ***; Dealt to Ash [As 2d 3c] [Kd]; Dealt to Birch [8h] [7s]
        Birch: checks; Ash: checks
        *** 5th STREET ***; Dealt to Ash [As 2d 3c Kd] [Qc]; Dealt to Birch [8h 7s] [Jd]
        Birch: bets $7 and is all-in; Ash: calls $7
        *** 6th STREET ***; Dealt to Ash [As 2d 3c Kd Qc] [4h]; Dealt to Birch [8h 7s Jd] [Js]
        *** RIVER ***; Dealt to Ash [As 2d 3c Kd Qc 4h] [5h]; *** SHOW DOWN ***
        Birch: shows [4c 6d 8h 7s Jd Js Tc]; Ash: shows [As 2d 3c Kd Qc 4h 5h]
        Ash collected $20 from pot; Total pot $20 | Rake $0"""
    path = saved(stars(play, "Ash $50, Birch $10", "Razz Limit ($4/$8 USD)"))
    (row,) = po.review(path).rows
    assert (row.street, row.cards, row.against) == ("fifth", "As2d3cKdQc", "4c6d8h7sJd")
    equity = po.equity([row.cards, row.against], game="razz").players[0].equity
    assert (row.net, float(row.expected)) == (10, pytest.approx(20 * equity - 10, abs=1e-6))
    last = po.replay(next(po.read_histories(path))).decisions[-1]
    assert (last.street, last.equity, last.pot, last.call) == ("fifth", equity, 13, 7)


def test_units_are_never_added_together():
    report = po.review([SAMPLES / name for name in ("winamax.txt", "888.txt", "ignition.txt")])
    assert {unit: (totals.hands, totals.net) for unit, totals in report.totals.items()} == {
        "USD": (4, 128),
        "EUR": (2, 64),
    }
    assert report.players == {"Winamax": "RiverOtter", "888": "RiverOtter", "Ignition": "[ME]"}
    assert [row.id for row in report.rows] == ["101"] * 3 + ["102"] * 3  # by time


def test_big_blinds_are_each_hands_own():
    totals = po.review([SESSION, SAMPLES / "pokerstars.txt"]).totals["USD"]
    assert totals.net_bb100 == pytest.approx(100 * (0.25 / 0.5 + 64 / 1) / 6)


@pytest.mark.parametrize(
    ("change", "player", "says"),
    [
        (
            ("Dealt to", "Shown to"),
            None,
            r"do not say who.*'wren77' \(4 hands\), 'Okapi' \(4 hands\)",
        ),
        (("", ""), "riverotter", r"none of these hands.*: 'RiverOtter' \(4 hands\)$"),
        (
            ("to RiverOtter [As", "to Okapi [As"),
            None,
            r"several.*'RiverOtter' \(3 hands\) or 'Okapi'",
        ),
        (("Total pot", ""), None, r"no hand could be read:\n.*line 1: it is cut short"),
    ],
)
def test_when_the_player_is_unclear_the_likely_names_are_listed(saved, change, player, says):
    with pytest.raises(po.PokerError, match=says):
        po.review(saved(SESSION.read_text().replace(*change)), player)


def test_an_executor_changes_nothing_and_progress_reaches_the_end(saved):
    hand, seen = SESSION.read_text().split("\n\n\n\n")[0] + "\n\n", []
    path = saved("".join(hand.replace("#2041", f"#{id % 2200}") for id in range(2300)))
    with ThreadPoolExecutor(2) as pool:
        report = po.review(path, executor=pool, progress=lambda *both: seen.append(both))
    assert report == po.review(path)
    assert (len(report.rows), report.repeated) == (2200, 100)
    assert (seen == sorted(seen), seen[-1]) == (True, (path.stat().st_size,) * 2)


def test_a_real_session_gives_the_figures_of_a_separate_script():
    report = po.review(reference_histories("ggpoker-session"))
    with open(reference_histories("ggpoker-session.csv"), newline="") as file:
        known = {row["hand"]: row for row in csv.DictReader(file)}
    assert {row.id: row.net for row in report.rows} == {
        id: Decimal(row["net"]) for id, row in known.items()
    }
    assert {row.id: float(row.expected) for row in report.rows if row.expected is not None} == (
        pytest.approx(
            {id: float(row["expected"]) for id, row in known.items() if row["expected"]}, abs=1e-4
        )
    )
    assert len(report.skipped) == 1
