"""Input that could be misread or run away, beyond the cases in cases/misreads.jsonl."""

import json
from enum import StrEnum
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import pokerodds as po
from support import NAMES

HANDS = list(combinations(NAMES, 4))


def suits(hand):
    return len({card[1] for card in hand})


def count(hand, rank):
    return sum(card[0] == rank for card in hand)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("K9$mt", lambda hand: count(hand, "K") and count(hand, "9") and suits(hand) == 1),
        ("$RB", lambda hand: suits(hand) == 4),
        ("JJ!$rb", lambda hand: count(hand, "J") > 1 and suits(hand) < 4),
        ("!K:AA", lambda hand: not count(hand, "K") and count(hand, "A") > 1),
        ("ppt:!K,KKK", lambda hand: count(hand, "K") in (0, 3, 4)),
        ("!AAxx", lambda hand: count(hand, "A") < 2),
        ("QQ:(!K)", lambda hand: count(hand, "Q") > 1 and not count(hand, "K")),
        ("!$mt", lambda hand: suits(hand) > 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_omaha_text_holds_the_hands_that_it_describes(text, holds):
    assert len(po.Range(text, "omaha")) == sum(bool(holds(hand)) for hand in HANDS)


def test_monotone_is_every_card_of_the_hand():
    assert len(po.Range("$mt", "omaha5")) == 4 * 1287  # 13 choose 5


@pytest.mark.parametrize("preset", ["$FI25", "$fi12", "$3B10", "$3b8i", "$4B4"])
@pytest.mark.parametrize("form", ["{}", "ppt:AA:{}", "(KK,{})"])
def test_another_programs_preset_is_refused_by_name(preset, form):
    with pytest.raises(po.RangeError, match=rf"'\{preset}' is not a macro.*preset"):
        po.Range(form.format(preset), "omaha")


def test_a_word_that_only_starts_like_a_macro_gets_a_warning():
    for word in ("$BTN", "$MP", "$lo"):
        with pytest.warns(po.RangeWarning, match="is no macro"):
            po.Range(word, "omaha")
    assert po.Range("$BRR,$WKK", "omaha") == po.Range("[A-J]RR,[A,5-2]KK", "omaha")


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("!KK", "random,!KK"),
        ("0.5(!KK,!A*)", "random:0.5,!KK,!A*"),
        ("Top 15% of hands", "15%"),
        ("top 5%-10%", "5%-10%"),
        ("4hxh", "4h3h,4h2h"),
        ("3h*h", ",".join(f"3h{rank}h" for rank in "2456789TJQKA")),
        ("3hx", "3h2"),
        ("xsxs", ",".join(f"{a}s{b}s" for a, b in combinations("23456789TJQKA", 2))),
        ("QQ+°0°0°192192192°°0°QQ+°1°", "QQ+"),
    ],
    ids=range(9),
)
def test_holdem_text_as_people_write_it(text, means):
    assert po.Range(text) == po.Range(means)


def test_a_removal_that_comes_before_the_hands_gets_a_warning():
    with pytest.warns(po.RangeWarning, match="removes nothing"):
        assert po.Range("!KK,AA") == po.Range("AA")


def test_a_long_list_of_omaha_hands_can_be_written_in_any_ordinary_way():
    hands = ["".join(hand) for hand in HANDS[:20_000]]
    forms = ["{}:0.5", "{} : 50%", "{}@50", '"{}:.5"', "{}:0.5 # a comment\n"]
    text = ", ".join(forms[n % 5].format(h.lower() if n % 2 else h) for n, h in enumerate(hands))
    assert po.Range(text, "omaha") == po.Range(po.parse_many(hands), "omaha") * 0.5
    with pytest.raises(po.RangeError, match="100,000, or 64,000,000 for a list of whole hands"):
        po.Range("AAKK," * 30_000, "omaha")


@pytest.mark.parametrize(
    ("classes", "board", "game"),
    [
        ("pair,gs", "Ks9s6d2h3c", "holdem"),
        ("pair,bdfd", "Ks9s6d2h", "holdem"),
        ("pair,wrap", "Ks9s6d2h3c", "omaha"),
    ],
)
def test_a_class_that_the_street_cannot_have_gets_a_warning(classes, board, game):
    hands = po.Range("20%", game)
    with pytest.warns(po.RangeWarning, match="missed_draw"):
        assert hands.keep(classes, board) == hands.keep("pair", board)
    hands.keep(classes, board[:-2])  # where any warning would be an error


def test_a_mask_is_not_taken_for_seats():
    with pytest.raises(po.DealError, match=r"looks like a mask; give \[2\]"):
        po.side_pots([10, 10, 10], folded=[0, 0, 1])
    assert po.side_pots([10, 10, 10], folded=[0, 1]) == (po.Pot(30, (2,)),)


@pytest.mark.parametrize("scale", [1e-13, 1e-11, 1e-200])
def test_faint_weights_keep_their_proportions(scale):
    hands = po.Range("AA,KK:0.5,QQ:0.01")
    assert po.Range.from_array(hands.to_array() * scale).to_array() == pytest.approx(
        hands.to_array()
    )


def test_combo_index_is_the_row_of_all_combos():
    combos = po.all_combos()
    for holes in (combos, combos[:, ::-1], combos.astype(np.int8), combos.tolist()):
        assert po.combo_index(holes).tolist() == list(range(1326))
    assert [po.combo_index(one) for one in ("2d2c", "AhAs", combos[700], (51, 50))] == [
        0,
        1325,
        700,
        1325,
    ]
    for bad, says in [("AhKhQh", "has 3 cards"), ([[1, 2], [3, 3]], "row 1"), ([[0, 52]], "row 0")]:
        with pytest.raises(po.PokerError, match=says):
            po.combo_index(bad)


def test_a_hands_key_can_be_in_either_order():
    mine = po.grid(["AK,QQ", "JJ"], "2c7d9h").players[0]
    assert mine.combos["KhAs"] is mine.combos["AsKh"] is mine.combos[po.parse_cards("kh as")]
    assert mine.hands["KAs"] is mine.hands["AKs"]
    assert not any(key in mine.combos for key in ("2h2s", "nonsense", 5, None))


@pytest.mark.parametrize("form", [np.array, list, np.float32])
def test_a_vector_of_weights_is_a_player(form):
    hands = po.Range("QQ+,AKs:0.5")
    vector, expected = form(hands.to_array().tolist()), po.equity(["JhJd", hands], "2c7d9h")
    assert po.equity(["JhJd", vector], "2c7d9h") == expected
    assert po.equity_many(["JhJd", vector], "2c7d9h")[0, 0] == expected.players[0].equity
    assert po.study("JJ", against=vector).question.players[1] == str(hands)


def test_cards_with_a_rank_and_a_suit_as_pokerkit_has_them():
    names = StrEnum("names", {"ACE": "A", "TEN": "T", "SPADE": "s", "UNKNOWN": "?"})
    ace, ten, hidden = (SimpleNamespace(rank=rank, suit=names.SPADE) for rank in "AT?")
    assert po.parse_cards(iter([ace, ten])) == po.parse_cards("AsTs")
    with pytest.raises(po.CardError, match=r"'\?s'"):
        po.parse_cards([hidden])


@pytest.mark.parametrize(
    ("game", "hole", "cards"), [("omaha", 4, 7), ("omaha8", 4, 9), ("omaha6", 6, 11)]
)
def test_an_omaha_row_can_go_on_with_its_board(game, hole, cards):
    deals = po.deal_many(200, cards, seed=1, game=game)
    expected = [po.best_hand(row[:hole], row[hole:], game).strength for row in deals]
    assert po.evaluate_many(deals, game=game).tolist() == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda wide: str(wide.keep("all", "Js8s3d")),
        lambda wide: wide.to_rows(),
        lambda _: po.deal_many(10**10),
        lambda _: po.equity_histograms("2c7d9h", 10_000, np.ones((400, 1326))),
    ],
)
def test_a_result_that_would_be_huge_is_refused(call):
    with pytest.raises(po.PokerError, match="limit"):
        call(po.Range("random", "omaha6"))


@pytest.mark.parametrize(
    ("pot", "call", "amounts"),
    [
        ("14.5bb", "4 BB", (14.5, 4)),
        ("1.250,50 €", "12,5", (1250.5, 12.5)),
        ("1 192,48 $", "USD 1,000", (1192.48, 1000)),
        ("1.1k", "1e2", (1100, 100)),
    ],
)
def test_amounts_as_players_type_them(cli, pot, call, amounts):
    price = cli("odds AhKh --json --pot", pot, "--call", call).json["pot_odds"]
    assert (price["pot"], price["call"]) == amounts


@pytest.mark.parametrize(
    "stacks",
    [
        "1250,400",
        "$1,250 $400",
        "$1,250,$400",
        "1,250bb, 400bb",
        "1.25k/400",
        "$ 1250 $ 400",
        "1250 bb 400 bb",
    ],
)
def test_stacks_as_players_type_them(cli, stacks):
    pots = cli("equity AA KK --json --stacks", stacks).json["pots"]
    assert [pot["amount"] for pot in pots] == [800, 850]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("odds AhKh --pot $10 --call 2bb", "different units"),
        ("equity AA KK --stacks 10bb,20bb --pot $3", "different units"),
        ("equity AA KK --stacks 1,250,400", "a number for each player"),
        ("odds AhKh --pot 1,2,3 --call 1", "an amount such as"),
        ("equity AA KK --flop Kd9h4h", "give --board"),
        ("range AA --flop=Kd9h4h", "give --board"),
        ("equity AsAhKsKh QdQcJdJc", "--game omaha"),
        ("equity AAKK random", "--game omaha"),
        ("range AA$ds", "--game omaha"),
        ("odds AsAhKsKh", "--game omaha"),
        ("compare AsAhKsKhQs QdQcJdJcTd -b 2c3c4c", "--game omaha5"),
    ],
)
def test_a_commands_error_names_the_cause(cli, line, says):
    status, _, err = cli(line)
    assert (status, says in err) == (2, True), err


def test_a_price_says_what_it_assumes(cli):
    assert "no more betting; it counts chips" in cli("odds AhKh --pot 150 --call 50").out
    assert "no more betting; it counts chips" in cli("odds AhKh -n 1-3 --pot 150 --call 50").out


def batch(cli, content, *more):
    Path("in").write_text(content)
    status, out, err = cli("batch in --json", *more)
    return status, list(map(json.loads, out.splitlines())), err


def test_a_villain_column_is_never_passed_over_in_silence(cli):
    status, rows, _ = batch(cli, "hand,villain_range\nAhKh,QQ++\n", "--vs", "random")
    assert (status, rows[0]["equity"]) == (2, None)
    status, rows, err = batch(cli, "hand,villain\nAhKh,QQ++\n", "--vs", "random")
    assert (status, rows[0]["equity"], "If it holds names" in err) == (2, None, True)
    status, rows, err = batch(cli, "hand,villain\nAhKhQhJhTh,seat two\n")
    assert (status, "'villain' is only carried" in err) == (0, True)
    _, rows, _ = batch(cli, "hand,villain\n" + "AhKh,\n" * 20_000 + "AhKh,AsAd\n")
    assert rows[-1]["equity"] == po.equity(["AhKh", "AsAd"]).players[0].equity


def test_a_row_with_a_villain_plays_it_even_with_a_column_of_opponents(cli):
    status, rows, _ = batch(cli, "hand,villain,opponents\nAhKh,AsAd,1\nAhKh,,3\nAhKh,AsAd,3\n")
    expected = [po.equity(["AhKh", "AsAd"]).players[0].equity, float(po.odds("AhKh", "", 3).equity)]
    assert [row["equity"] for row in rows] == [*expected, None]
    assert (status, "a villain and 3 opponents" in rows[2]["error"]) == (2, True)


@pytest.mark.parametrize("names", ["Board Flop,Board Turn", "community_flop,turn_board"])
def test_a_streets_column_can_also_say_board(cli, names):
    _, rows, _ = batch(cli, f"hand,{names}\n9s9d,9h4c2d,4s\n")
    assert rows[0]["category"] == "full_house"


def test_json_lines_can_have_comments_and_a_csv_needs_a_header(cli):
    _, rows, _ = batch(cli, '# exported\n{"hand": "AhKhQhJhTh"}\n// the end\n')
    assert [row["strength"] for row in rows] == [7462]
    for content in ("1,AhKh,Kd9h4h\n2,QsQc,Kd9h4h\n", "AhKh;Kd9h4h;3\nQsQc;Kd9h4h;2\n"):
        status, _, err = batch(cli, content)
        assert (status, "has no header" in err) == (2, True), err
