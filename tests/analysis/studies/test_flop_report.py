import pickle
import re
from collections import Counter
from itertools import combinations, product
from math import comb

import pytest

import pokerodds as po
from naive_classes import classes


def test_the_classes_of_flops_add_up():
    assert (len(po.flops()), sum(po.flops("all").values())) == (1755, 22_100)
    sizes = {"monotone": 1144, "two_tone": 12_168, "rainbow": 8788, "paired": 3744, "trips": 52}
    sizes |= {"unpaired": 18_304, "A_high": 22_100 - comb(48, 3), "2_high": 4}
    sizes |= {"monotone&A_high,trips": 4 * comb(12, 2) + 52, "!K_high+": comb(44, 3)}
    assert {which: sum(po.flops(which).values()) for which in sizes} == sizes
    assert sum(po.flops("all", "shortdeck").values()) == comb(36, 3)


@pytest.mark.parametrize(
    "listed", [["Kd9h4h", "2c3c4c"], "Kd9h4h,2c3c4c", "Kd9h4h 2c3c4c", "Kd 9h 4h; 2c 3c 4c"]
)
def test_listed_flops_stand_for_themselves(listed):
    assert dict(po.flops(listed)) == {"Kd9h4h": 1, "4c3c2c": 1}


@pytest.mark.parametrize(
    ("game", "ranks"), [("holdem", "A23456789TJQKA"), ("shortdeck", "A6789TJQKA")]
)
def test_two_hole_cards_can_make_a_straight_on_a_connected_flop(game, ranks):
    straights = [ranks[at : at + 5] for at in range(len(ranks) - 4)]
    threes = {frozenset(three) for five in straights for three in combinations(five, 3)}
    found = po.flops("connected", game)
    assert {frozenset(flop[::2]) for flop in found} == threes
    assert sum(found.values()) == 4**3 * len(threes)


WEIGHTED = {"Ks7d2c": 1.5, "Th9h4c": 0.25, "5s4s3s": 1}


@pytest.mark.parametrize(
    "listed",
    [
        "Ks7d2c:1.5\nTh9h4c:0.25\n5s4s3s\n",
        "# a subset\r\nKs 7d 2c : 1.5\r\n\r\nTh9h4c:.25  # wet\r\n5s4s3s:1\r\nAsAhAd:0",
        "Ks7d2c:1.5 Th9h4c:0.25, 5s4s3s, 2c7dKs:1.5",
        ["Ks7d2c:1.5", "Th9h4c:0.25", "5s4s3s"],
        WEIGHTED,
    ],
)
def test_listed_flops_can_have_weights(listed):
    assert dict(po.flops(listed)) == WEIGHTED


def test_a_weighted_report_is_the_mean_over_its_deals(cli, tmp_path):
    (tmp_path / "flops.txt").write_text("\n".join(f"{f}:{w}" for f, w in WEIGHTED.items()))
    report = cli("range KK,TT,AhQh --flops @flops.txt --json").json
    # Of the 13 combos, the first two flops each leave 10, of which 3 are sets.
    assert report["made"]["set"] == pytest.approx(1.75 * 3 / (1.75 * 10 + 13))
    assert "@flops.txt" in cli("range KK --flops @flops.txt").out


def test_a_filter_that_names_a_suit_keeps_those_flops_apart():
    report = po.flop_report("AKs / flop: AhKh,air:0.5", "monotone&5_high")
    # On each flop one combo has the flush. It weighs 1 if that is in hearts, and else is gone.
    assert report.made["flush"] + report.made["straight_flush"] == pytest.approx(1 / 8.5)


def test_the_known_counts_of_a_hands_19600_flops():
    pair, suited = po.flop_report("77"), po.flop_report("AKs")
    assert pair.made["set"] * 19_600 == pytest.approx(2112)
    assert (suited.made["flush"] + suited.made["straight_flush"]) * 19_600 == pytest.approx(165)
    assert (suited.draws["flush_draw"] + suited.draws["combined"]) * 19_600 == pytest.approx(2145)
    assert (len(pair.rows), sum(row.chance for row in pair.rows)) == (1755, pytest.approx(1))
    assert pickle.loads(pickle.dumps(pair)) == pair


@pytest.mark.parametrize("hands", ["AhKh,QsQd:0.5,JhTs:0.2", "AKs,TT:0.5"])
@pytest.mark.slow
def test_a_report_equals_going_through_every_flop(hands):
    dead, against = [card for card in range(32) if card not in (28, 29)], "AQ,JJ:0.3"
    report = po.flop_report(hands, "!rainbow", dead, against)
    sums, deals, pots = Counter(), 0, 0
    for flop in combinations(sorted(set(range(52)) - set(dead)), 3):
        if len({card % 4 for card in flop}) == 3:
            continue
        live = {
            po.parse_cards(c): w
            for c, w in po.Range(hands).items()
            if not set(po.parse_cards(c)) & set(flop)
        }
        for hole, weight in live.items():
            sums.update(dict.fromkeys({"all", *classes("holdem", hole, flop, nuts=False)}, weight))
        pairs = product(live.items(), po.Range(against).items())
        weight = sum(
            w * v for (hole, w), (c, v) in pairs if not set(po.parse_cards(c)) & {*hole, *flop}
        )
        if weight:
            deals += weight
            pots += weight * po.equity([hands, against], flop, dead).players[0].equity
    found = {**report.made, **report.features, "combined": report.draws["combined"]}
    del found["nuts"]
    assert found == pytest.approx({name: sums[name] / sums["all"] for name in found})
    assert report.equity == pytest.approx(pots / deals)
    for row in report.rows[::17]:
        if row.equity is not None:
            assert row.equity == pytest.approx(
                po.equity([hands, against], row.flop, dead).players[0].equity
            )


def test_a_known_opponent_blocks_and_filters_apply_to_each_flop():
    report = po.flop_report("A2s+,TT", ["Th9h4c"], against="AhKd")
    assert (report.draws["flush_draw"], report.made["set"]) == (0, 3 / 37)
    players = ["15% / flop: pair+", "10% / flop: fd,tp+"]
    (row,) = po.flop_report(players[0], "Th9h4c", against=players[1]).rows
    assert (row.made["no_pair"], row.equity) == (
        0,
        pytest.approx(po.equity(players, row.flop).players[0].equity),
    )


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("AA", "monotne"), "did you mean monotone?"),
        (("AA", "monotone&trips"), "no flop is"),
        (("AA", ["AhKh"]), "a flop has 3"),
        (("AA", "Ks7d2c:heavy"), "the weight of Ks7d2c must be a number"),
        (("AA", "Ks7d2c:-1"), "the weight of Ks7d2c must be a number"),
        (("AA", "Ks7d2c:nan"), "the weight of Ks7d2c must be a number"),
        (("AA", "Ks7d2c:1,5"), "'5'"),
        (("AA", "Ks7d2c:0"), "a weight of 0"),
        (("AA", "Ks7d2c:1\n2c7dKs:2"), "two weights"),
        (("AA", ["AhKh2c"], "2c"), "2c is both"),
        (("AA / turn: set",), "after the flop"),
        (("AhAs", "all", "", "AhKd"), "every combo"),
        ((po.Range("AA", "omaha"),), "for two-card games"),
    ],
)
def test_a_bad_report_is_refused(arguments, says):
    with pytest.raises(po.PokerError, match=re.escape(says)):
        po.flop_report(*arguments)


@pytest.mark.parametrize(
    ("hands", "against", "dead"),
    [("TT+,AQs:0.5", "77-99,KQ", ""), ("AhKh,AsAd", "QQ+,AhQh:0.3", "2c"), ("AA", "AA", "")],
)
def test_all_flops_at_once_equal_each_flop_alone(hands, against, dead):
    rows = po.flop_report(hands, dead=dead, against=against).rows
    for row in rows[:: len(rows) // 40]:
        if row.equity is None:
            with pytest.raises(po.DealError):
                po.equity([hands, against], row.flop, dead)
        else:
            alone = po.equity([hands, against], row.flop, dead).players[0].equity
            assert row.equity == pytest.approx(alone, abs=1e-10)
