import csv
import io
import json
from pathlib import Path

import pytest

import pokerodds as po

CLEAN = "who,hand,board,opponents\nZoë,AhKh,Kd9h4h2c7s,3\nb,7c7d,,2\nc,As5s,2s3d4c,\n"
EARLIER = "hand,category,strength,error\nAhKh,,,\n"  # as an earlier run wrote it


def batch(cli, data, *options):
    Path("in").write_bytes(data if isinstance(data, bytes) else data.encode())
    status, out, err = cli("batch in", *options)
    return status, list(csv.reader(io.StringIO(out))), err


def test_columns_are_kept_and_added(cli):
    status, (header, river, preflop, flop), err = batch(cli, CLEAN)
    assert (status, err) == (0, "")
    assert ",".join(header) == "who,hand,board,opponents,category,strength,win,tie,equity,error"
    assert river[:7] == [
        "Zoë",
        "AhKh",
        "Kd9h4h2c7s",
        "3",
        "one_pair",
        "3889",
        str(7347086 / 10181325),
    ]
    assert preflop[4:7] == ["", "", str(float(po.odds("7c7d", "", 2).win))]
    assert flop[4:] == ["straight", "5854", "", "", "", ""]
    assert batch(cli, CLEAN, "-n", "1")[1][3][6] == str(float(po.odds("As5s", "2s3d4c").win))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,,\n  \n"),
        CLEAN.replace(",\n", "\n").rstrip(),
        CLEAN.replace("hand,board", " HAND , Board"),
        CLEAN.replace(",3\n", ",3.0\n"),
        CLEAN.replace(",", ";").replace(";3\n", ";3,0\n"),
        CLEAN.replace("AhKh", '"A♥, K♥"'),
        "My hands, March\n\n" + CLEAN,
        CLEAN.replace(",,", ",NA,"),
        "Hand\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
    ],
    ids=range(21),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(cli, saved):
    (status, rows, _), (_, clean, _) = batch(cli, saved), batch(cli, CLEAN)
    assert status == 0
    assert [[row[0], *row[4:]] for row in rows] == [[row[0], *row[4:]] for row in clean]


@pytest.mark.parametrize("header", ["", "hand\n", "Hand;;\n"])
def test_a_plain_list_has_one_hand_to_a_line(cli, header):
    status, rows, _ = batch(cli, header + 'AhKhQhJhTh\n\n2c,3c,4c,5c,7d\n"2c 2d 2h 2s 3c"\n')
    assert (status, [row[-2] for row in rows]) == (0, ["strength", "7462", "1", "7297"])


def test_the_short_cut_and_the_long_way_agree(cli):
    deals = po.deal_many(700, 9, seed=1)
    lines = [f"{text[:8]},{text[8:]}\n" for text in po.format_many(deals)]
    expected = [str(s) for s in po.evaluate_many(deals[:, :4], deals[:, 4:], game="omaha")]
    for text in ("".join(lines), "".join(lines).replace("h", "♥")):
        assert [
            row[3] for row in batch(cli, "hand,board\n" + text, "-g", "omaha")[1][1:]
        ] == expected


def test_bad_rows_keep_their_place(cli):
    text = 'hand,board,dead\nAhKh,Ah2c3c,\n"AhKh\n",2c3c4c,\nAhKhQh,2c3c,\n,2c3c4c,\n'
    text += "AhKh,2c3c4c,4c\nAhKh,2c,,x\nZz,,\n"
    status, rows, err = batch(cli, text)
    reasons = [
        "both in the hand",
        "",
        "has 3 cards",
        "is empty",
        "dead cards",
        "4 cells",
        "not a card",
    ]
    assert [
        reason in row[-1] and bool(reason) == bool(row[-1])
        for row, reason in zip(rows[1:], reasons, strict=True)
    ] == [True] * 7
    assert rows[6][2] == ",x"
    assert (status, err) == (
        2,
        "error: 6 of 7 rows could not be used (lines 2, 5, 6, 7, 8, ...); see the error column\n",
    )


@pytest.mark.parametrize("opponents", ["0", "23", "2.5", "1,000", "two"])
def test_bad_opponents_are_a_bad_row(cli, opponents):
    status, rows, _ = batch(cli, f"hand;opponents\nAhKh;{opponents}\n")
    assert (status, "opponents must be a whole number" in rows[1][-1]) == (2, True)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ("", "is empty"),
        ("p,q\nAhKh,2c3c4c\n", "no column named hand; there are cards in 'p' and 'q'"),
        ("hand1,hand2\nAhKh,QsQd\n", "could be 'hand1' or 'hand2'"),
        ('{"hand":"AhKh"}\n{"hand"\n', "line 2 of 'in' is not one JSON object"),
        ("hand,Hand\nAhKh,AhKh\n", "two hand columns"),
        ("hand,x;hand\n", "mixes commas and semicolons"),
        ('hand,note\nAhKh,"open\nAhKh,b\n', "line 2 of 'in' opens a quote"),
        (b"PK\x03\x04rest", "a workbook"),
        (CLEAN.encode("utf-16")[:-1], "cut or damaged"),
        (CLEAN + "\0" * 9, "line 5 of 'in' is not text"),
        (CLEAN + "x" * 100_001 + "\n", "line 5 of 'in' passes the limit of 100,000"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_read_leaves_the_output_alone(cli, data, says):
    Path("out").write_text(EARLIER)
    status, _, err = batch(cli, data, "-o", "out")
    assert (status, says in err) == (2, True), err
    assert {path.name for path in Path().iterdir()} == {"in", "out"}
    assert Path("out").read_text() == EARLIER


def test_carried_text_cannot_become_a_formula(cli):
    cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "-3.5", "+7", "a-b", "-"]
    text = "=x,hand\n" + "".join(f"{cell},AhKhQhJhTh\n" for cell in cells)
    found = [row[0] for row in batch(cli, text)[1]]
    assert found == ["'=x", *("'" + cell for cell in cells[:5]), *cells[5:]]


def test_json_lines_hide_no_column(cli):
    assert batch(cli, "hand,x,x,,category\nAhKhQhJhTh,=1,2,3,mine\n", "-o", "out.jsonl")[0] == 0
    assert json.loads(Path("out.jsonl").read_text()) == {
        "hand": "AhKhQhJhTh",
        "x": "=1",
        "x_3": "2",
        "column_4": "3",
        "input_category": "mine",
        "category": "royal_flush",
        "strength": 7462,
        "error": None,
    }


@pytest.mark.parametrize("name", ["Flop", "community", "num_opponents", "game"])
def test_a_column_that_sounds_as_if_it_were_read_is_pointed_out(cli, name):
    assert f"'{name}' is only carried" in batch(cli, f"hand,{name}\nAhKh,x\n", "-n", "2")[2]


def test_starting_hands_get_odds_or_else_a_hint(cli):
    assert batch(cli, "hand\nAKs\n", "-n", "2")[1][1][3] == str(float(po.odds("AhKh", "", 2).win))
    assert "nothing to add to 2 rows" in batch(cli, "AhKh\nQsQc\n")[2]


def test_an_earlier_output_can_replace_itself(cli):
    assert batch(cli, EARLIER, "-n", "1", "-o", "in")[0] == 0
    assert ",win,tie,equity," in Path("in").read_text("utf-8")


def test_a_file_that_is_read_only_is_not_replaced(cli):
    Path("out").write_text("earlier")
    Path("out").chmod(0o444)
    status, _, err = batch(cli, CLEAN, "-o", "out")
    assert (status, "read-only" in err, Path("out").read_text()) == (2, True, "earlier")


def test_a_dash_is_standard_output(cli):
    assert batch(cli, CLEAN, "-o", "-") == batch(cli, CLEAN)


FLUSH = ["flush", str(po.evaluate("AhKhQh7h2c3h9s"))]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("hand,board,turn,river", "AhKh,Qh7h2c,3h,9s"),
        ("hand,board,turn,river", "AhKh,Qh7h2c3h9s,3h,9s"),
        ("river,turn,hand,flop", "Qh7h2c3h9s,Qh7h2c3h,AhKh,Qh7h2c"),
        ("Hole Cards,Flop Cards,Turn Card,River Card", "Ah Kh,Qh-7h-2c,3h,9s"),
        ("hand,cards,community_cards,turn", "12,AhKh,Qh7h2c3h9s,4"),
        ("Hand,pocket,table", "AKs,AhKh,Qh7h2c3h9s"),
        ("c1,c2,c3,c4,c5,c6,c7", "HA,HK,HQ,H7,C2,H3,S9"),
        ("h1,h2,b1,b2,b3,b4,b5", "Ah,Kh,Qh,7h,2c,3h,9s"),
        ("hero_card_1,hero_card_2,board_1,board_2,board_3,board_4,board_5", "Ah,Kh,Qh,7h,2c,3h,9s"),
        ("id,karten", "7,AhKhQh7h2c3h9s"),
        ("My hands, March\nhole,note", "AhKhQh7h2c3h9s,x"),
    ],
)
def test_columns_are_found_by_their_names_and_their_cells(cli, header, row):
    status, (_, found), err = batch(cli, f"{header}\n{row}\n")
    assert (status, found[-3:-1]) == (0, FLUSH)
    assert "note: reading the hand from" in err


def test_a_card_on_two_streets_is_a_bad_row(cli):
    for header in ("flop", "board"):
        status, rows, _ = batch(cli, f"hand,{header},turn\nAhKh,Qh7h2c,2c\n")
        assert (status, "2c is both" in rows[1][-1]) == (2, True)


def test_cards_that_start_far_down_an_unused_column_are_pointed_out(cli):
    content = "hand,later\n" + "AhKhQhJhTh,\n" * 20_000 + "AhKhQhJhTh,2c3c\n"
    assert batch(cli, content)[2].count("'later' holds cards") == 1


def test_players_are_not_mistaken_for_opponents(cli):
    err = batch(cli, "hand,num_players\nAhKhQhJhTh,6\n")[2]
    assert ("may count you too" in err, "name it opponents" in err) == (True, False)


def test_columns_can_be_named(cli):
    content = "hand,x,Y 1\n2d2h,AhKh,Qh7h2c3h9s\n"
    status, rows, err = batch(cli, content, "--hand", "x", "--board", "y1")
    assert (status, rows[1][-3:-1], "'hand' holds cards" in err) == (0, FLUSH, True)
    assert "no column named 'z' for --board" in batch(cli, content, "--board", "z")[2]


def test_hand_typed_quotes_lose_nothing_in_any_block(cli):
    lines = [
        '"AhKhQhJhTh" ,"big" pot',
        'AhKhQhJhTh,"two\nlines"',
        'AhKhQhJhTh,"say "hi" now"',
    ] * 3000
    status, rows, err = batch(cli, "hand,note\n" + "\n".join([*lines, "Zz,"]))
    assert [row[1] for row in rows[1:-1]] == ['"big" pot', "two\nlines", '"say "hi" now"'] * 3000
    assert (status, err.count("\n"), "(line 12002)" in err) == (2, 1, True)


def test_ditto_marks_are_pointed_out_by_line(cli):
    content = 'hand,board,note\nAhKh,Kd9h4h,x\nQsQd,Kd9h4h,"\nJsJd,Kd9h4h,"\n'
    assert "one quoted cell takes up lines 3-4" in batch(cli, content)[2]


def test_json_lines_keep_their_values_and_can_bring_new_keys(cli):
    lines = [{"hand": ["Ah", "Kh"], "n": 1.5, "meta": {"a": None}}] * 4000
    lines.append({"hand": "AhKh", "board": [["Qh", "7h", "2c"], ["3h"], ["9s"]], "n": None})
    assert batch(cli, "\n".join(map(json.dumps, lines)), "-o", "out.jsonl")[0] == 0
    first, *_, last = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert {key: first[key] for key in lines[0]} == lines[0]
    assert (last["board"], last["n"], last["category"]) == (lines[-1]["board"], None, "flush")


def test_a_split_game_adds_its_low_last(cli):
    content = "hand,board\nAh2hKsKd,3c5d8hKcTs\nAhJhKsKd,3c5d8hKcTs\n"
    _, (header, low, none), _ = batch(cli, content, "-g", "omaha8")
    assert header[2:] == ["category", "strength", "error", "low", "low_strength"]
    strength = po.best_hand("Ah2hKsKd", "3c5d8hKcTs", "omaha8").low.strength
    assert (low[-2:], none[-2:]) == (["8-5-3-2-A low", str(strength)], ["", ""])


def test_no_header_name_is_repeated(cli):
    header = batch(cli, "hand,x,x,,,error,input_error\nAhKhQhJhTh,1,2,3,4,5,6\n")[1][0]
    assert len(set(header)) == len(header) == 10


def test_a_formula_after_a_semicolon_is_guarded(cli):
    rows = batch(cli, 'hand,note\nAhKhQhJhTh,a;=1+1; @x;-3;b\nAhKhQhJhTh,"a,=1"\n')[1]
    assert [row[1] for row in rows[1:]] == ["a;'=1+1;' @x;-3;b", "a,=1"]


@pytest.mark.parametrize(
    ("content", "written"),
    [
        ("hand;board;pot\nAhKh;Kd9h4h2c7s;1,5\n", "AhKh;Kd9h4h2c7s;1,5;one_pair;3889;0,898989"),
        ("hand;board;pot\nAhKh;Kd9h4h2c7s;1.5\n", "AhKh;Kd9h4h2c7s;1.5;one_pair;3889;0.898989"),
        ("hand,board\nA♥Kh,Kd9h4h2c7s\n", "A♥Kh,Kd9h4h2c7s,one_pair,3889,0.898989"),
    ],
    ids=range(3),
)
def test_excel_gets_a_mark_and_the_inputs_own_signs(cli, content, written):
    assert batch(cli, content, "-n", "1", "--excel", "-o", "out")[0] == 0
    assert Path("out").read_bytes().startswith(b"\xef\xbb\xbfhand")
    assert Path("out").read_text("utf-8").splitlines()[1].startswith(written)
