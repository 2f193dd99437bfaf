"""The `equity` call itself: what it takes and refuses, and other calculators' figures."""

import dataclasses
import json
import pickle
import re

import pytest

import pokerodds as po
from support import TRAPS, reference


@pytest.mark.parametrize("trap", [t for t in TRAPS if "players" in t], ids=lambda t: t["trap"])
def test_spots_that_other_calculators_got_wrong(trap):
    result = po.equity(trap["players"], trap["board"], game=trap["game"])
    assert result.exact
    assert [round(player.equity, 8) for player in result.players] == trap["equity"]


def test_ompevals_counts():
    for case in json.loads(reference("ompeval-cases.json")):
        result = po.equity(case["ranges"], case["board"], case["dead"], method="exact")
        counts = case["wins_by_player_mask"]
        for seat, player in enumerate(result.players):
            shared = sum(n for mask, n in enumerate(counts) if mask >> seat & 1) - counts[1 << seat]
            pots = sum(n / mask.bit_count() for mask, n in enumerate(counts) if mask >> seat & 1)
            found = [part * sum(counts) for part in (player.win, player.tie, player.equity)]
            assert found == pytest.approx([counts[1 << seat], shared, pots], abs=1e-3)


def pokerstove_runs():
    for run in reference("pokerstove-log.txt").split("---"):
        hands = re.findall(r"Hand \d:.*?(\d+)\s+[\d.]+\s+\{ (.*) \}", run)
        if len(hands) == 2:
            games = int(re.search(r"([\d,]+) +games", run)[1].replace(",", ""))
            board, dead = (re.search(f"{key}:(.*)", run)[1] for key in ("Board", "Dead"))
            yield [text for _, text in hands], board, dead, games, [int(won) for won, _ in hands]


def test_pokerstoves_heads_up_runs():
    runs = list(pokerstove_runs())
    assert len(runs) == 156
    for players, board, dead, games, won in runs:
        if not games:  # both players hold the 6s, and PokerStove printed NaN
            with pytest.raises(po.CardError, match="6s is both"):
                po.equity(players, board, dead)
            continue
        result = po.equity(players, board, dead)
        assert [player.win * games for player in result.players] == pytest.approx(won, abs=1e-3)


def test_players_can_be_written_in_any_form():
    forms = ["AhKh", "Ah Kh", "ah,kh", "[A♥ K♥]", [50, 46], po.Range("AhKh"), "AhKh:0.5"]
    assert len({po.equity([form, po.Range("QQ")], "2c3c4d") for form in forms}) == 1
    assert po.equity(["Ah", "QQ"], "2c3c4d").players[0].equity == pytest.approx(
        po.equity(["Ah*", "QQ"], "2c3c4d").players[0].equity, abs=1e-11
    )
    assert len(po.equity(["AhKh,AhQh", "QQ"], "2c3c4d", combos=True).players[0].combos) == 2


def test_a_result_is_immutable_and_pickles():
    result = po.equity(["AA", "KK"], "2c3c4d", combos=True, categories=True)
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(AttributeError):
        result.players[0].equity = 1
    with pytest.raises(TypeError):
        result.players[0].combos["AsAh"] = None


def test_auto_samples_only_when_exact_is_slow():
    assert po.equity(["AhKh", "QsQc", "7d6d"]).exact
    assert not po.equity(["22+,A2+", "22+,K2+", "Q2+,J2+", "T2+"], stderr=0.01).exact
    assert not po.equity(["AhKh", "QsQc"], samples=10).exact


@pytest.mark.parametrize(
    ("arguments", "options", "says"),
    [
        ((["AA"],), {}, "at least two players"),
        ((["random"] * 11,), {}, "the limit is 10"),
        ((["AhKh", "AhQh"],), {}, "Ah is both in player 1's hand and in player 2's hand"),
        ((["Ah Ah", "KK"],), {}, "Ah appears twice"),
        ((["AhKhQh", "KK"],), {}, "player 1 ('AhKhQh') has 3 cards"),
        ((["AA", ""],), {}, "player 2 is empty"),
        ((["AA", None],), {}, "player 2 is empty"),
        ((["AA", "[]"],), {}, "player 2 is empty"),
        ((["AsAd,KsKdKcKhQs", "random"], "", "", "plo"), {}, "has more cards than the 4"),
        ((["AA", "KK:0"],), {}, "player 2 ('KK:0') is an empty range"),
        ((["AA", "KK,ZZ"],), {}, "player 2: 'ZZ' is not a hand"),
        (
            (["KK", "AA"], "AhAdAc"),
            {},
            "player 2 ('AA') has no possible hand: every one is blocked by the board",
        ),
        ((["AsAh", "AA"], "", "Ad"), {}, "blocked by player 1 ('AsAh') and the dead cards (Ad)"),
        ((["random"] * 8, "", "", "stud"), {}, "8 need 56 cards in stud"),
        ((["random"] * 8, "", "", "omaha6"), {}, "too many players"),
        (([po.Range("22+"), "AA"], "", "", "6+"), {}, "game='shortdeck'"),
        (([po.Range("AA"), "random"], "", "", "plo"), {}, "is a two-card range"),
        ((["AA", "KK"], "", "", "stud"), {}, "is not a card"),
        ((["AAA", "AA2"], "", "", "razz"), {}, "five cards of rank A"),
        ((["AsAh", "KsKh"], "", "", "plo"), {"combos": True}, "for two-card games"),
        ((["AA", "KK"],), {"method": "fast"}, "'auto', 'exact' or 'sample'"),
        ((["AA", "KK"],), {"method": "exact", "samples": 5}, "takes no samples"),
        ((["AA", "KK"],), {"samples": 10**13}, "to 1,000,000,000,000"),
        ((["AA", "KK"],), {"stderr": float("nan")}, "stderr must be"),
        ((["AA", "KK"],), {"seed": -1}, "seed must be"),
        ((["AA", "KK"],), {"threads": 0}, "threads must be"),
    ],
)
def test_bad_spots_are_refused(arguments, options, says):
    with pytest.raises(po.PokerError, match=re.escape(says)):
        po.equity(*arguments, **options)


def test_a_combos_figures_are_a_frozen_dataclass():
    combo = po.equity(["AA", "KK"], "2c3c4d", combos=True).players[0].combos["AsAh"]
    assert po.HandEquity(**dataclasses.asdict(combo)) == combo
    assert dataclasses.replace(combo, tie=0.5).tie == 0.5
    with pytest.raises(AttributeError):
        combo.equity = 1
