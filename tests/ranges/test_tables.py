"""Ranges in tables and in 13 x 13 grids."""

import csv
import io
import random
import re

import pytest

import pokerodds as po

RANKS = "AKQJT98765432"


@pytest.mark.parametrize(
    "content",
    [
        "weight,hand\n1,AA\n0.5,AKs\n",
        "Hand,Equity,EV,Weight\nAA,85.2,-1,1\nAKs,67,2,0.5\n72o,30,0,0\n",
        "hand;Frequency (%)\nAA;100\nAKs;50,0\n",
        "hand\tfreq\nAA\t100%\nAKs\t50 %\n",
        "hand,weight\nAA,100\nAKs,50\n",
        "Button opens\n\nhand|raise\nAA|1\nAKs|.5\n72o|\n",
        ",open\nAA,1\nAKs,0.5\n",
        "id,combo,combos,weight,note\n1,AA,6,1,always\n2,AKs,4,0.5,\n",
        "hand,weight,fold,raise\nAA,1,0,1\nAKs,0.5,0.5,0.5\n",
        "hand,weight\nAA,1\nhand,weight\nAKs,0.5\n",
        "seat,hand,weight\nCO,AA,1\nCO,AKs,0.5\n",
        'range,weight\n"AA",1\n"AsKs, AhKh,AdKd,AcKc",0.5\n',
        "hand\nAA\nAKs:0.5\n",
        "seat,hand,weight\nCO,AA,1\nco.,AKs,0.5\nTotal,,1.5\n",
        "hand,combo_weight\nAA,1\nAKs,0.5\n",
        "hand,weight,frequency\nAA,1,0.4\nAKs,0.5,0.2\n",
        "hand,weight,class\nAA,1,pair\nAKs,0.5,big\n",
        "hand,weight\nAA,1,5.5\nAKs,0.5,2\n",
        "hand,postflop_raise\nAA,1\nAKs,0.5\n",
    ],
    ids=range(19),
)
def test_a_table_with_one_range_is_read_by_its_header(read, content):
    assert read(content) == po.Range("AA,AKs:0.5")


@pytest.mark.parametrize(
    ("content", "ranges"),
    [
        ("hand,fold,raise\nAA,0,1\nKK,0.4,0.6\n", {"raise": "AA,KK:0.6", "Fold": "KK:0.4"}),
        ("hand,Call %,Raise %,Raise EV\nAA,1,99,2.5\n", {"call": "AA:0.01", "raise": "AA:0.99"}),
        ("hand,action\nAA,raise\n22,call\n33,\n", {"raise": "AA", "call": "22"}),
        ("hand,action,freq\nAA,bet,1\nKK,bet,.25\nKK,check,.75\n", {"bet": "AA,KK:0.25"}),
        ("seat,action,hand\nEP,open,AA\nLP,open,KK\nLP,limp,22\n", {"LP/open": "KK", "limp": "22"}),
        ("seat,hand,open,limp\nEP,AA,1,0\nLP,AA,0.5,0.5\n", {"LP/limp": "AA:0.5", "EP/open": "AA"}),
        (
            "hand,UTG,BTN\nAA,raise,raise\n22,fold,raise\n",
            {"UTG/raise": "AA", "BTN/raise": "AA,22"},
        ),
        ("hand,UTG,BTN\nAA,x,x\n22,,x\n", {"UTG": "AA", "BTN": "AA,22"}),
        ("stack,hand,shove\n10,A2o,1\n20,A2o,0.5\n", {"10/shove": "A2o", "20/shove": "A2o:0.5"}),
        ('position,range\nUTG,"TT+, AK"\nBTN,22+\n', {"UTG": "TT+,AK", "BTN": "22+"}),
        # An action is a share of the weight, unless the actions add up to the weight.
        ("hand,weight,bet,check\nAA,0.5,0.2,0.8\n", {"bet": "AA:0.1", "weight": "AA:0.5"}),
        ("hand,weight,bet,check\nAA,0.5,0.2,0.3\n", {"bet": "AA:0.2"}),
        ("hand,\nAA,raise\n72o,fold\n", {"raise": "AA"}),
        ("hand,category\nAA,raise\n72o,fold\n", {"raise": "AA"}),
        ("hand,raise_chance,call\nAA,1,0\n76s,0,1\n", {"raise_chance": "AA", "call": "76s"}),
        ("hand,combo_weight,raise\nAA,0.5,1\n72o,0,1\n", {"raise": "AA:0.5"}),
        ("hand,Size 33,Size 75,check\nAA,0.2,0.8,0\nKK,0,0,1\n", {"check": "KK"}),
        ("hand,action,size\nAA,raise,2.5\nKK,call,\n", {"call": "KK", "raise": "AA"}),
        ("name,range\nUTG,15%\nBTN,40%\n", {"UTG": "15%"}),
    ],
    ids=range(19),
)
def test_actions_and_labels_name_ranges(read, content, ranges):
    assert {name: read(content, name) for name in ranges} == {
        name: po.Range(text) for name, text in ranges.items()
    }
    if "weight" not in content:
        with pytest.raises(po.RangeError, match="choose with name="):
            read(content)


@pytest.mark.parametrize(
    ("content", "means", "says"),
    [
        ("hand,equity\nAA,0.85\n", "AA", "no weights, only 'equity'"),
        ("hand,fold\nAA,0\nKK,1\n", "KK", "its folds"),
        ("hand,tier\nAA,1\nKK,0.5\n", "AA,KK:0.5", "the column 'tier'"),
        ("hand,weight\nAA,6\nAKs,4\n", "AA:0.06,AKs:0.04", "read as percentages"),
        ("TT;75\nQJs;55\n", "TT,75,QJs,55", "hand,percent"),
        ("hand,\nAA,1\nKK,0.5\n72o,0\n", "AA,KK:0.5", "the column 'number 2'"),
        ("hand,Unnamed: 1\nAA,1\nKK,0.5\n", "AA,KK:0.5", "the column 'number 2'"),
        ("AA,0,1\nK9s,0.4,0.6\n", "K9s:0.4", "adds up to 1"),
        ("hand,action\n72o,fold\n", "72o", "its folds"),
    ],
    ids=range(9),
)
def test_a_table_that_could_be_meant_otherwise_gets_a_warning(read, content, means, says):
    with pytest.warns(po.RangeWarning, match=says):
        assert read(content) == po.Range(means)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("hand,weight\nAA,1\nKK,half\nQQ,1\n", "line 3 of * has 'half', not a weight"),
        ("hand,weight\nAA,1\nKK,-0.5\n", "line 3 of * has '-0.5'"),
        ("hand,weight\nAA,1\nKK,\n", "line 3 of * has no weight"),
        ("hand,weight\nAA,1\nKK,0,5\n", "line 3 of * has more cells"),
        ("AA,1\nKK,0,5\nQQ,1,KK\n", "line 3"),
        ("hand,weight\nAA,1\nKK,NaN\n", "line 3 of * has no weight"),
        ("hand,weight\nAA,1\n,1\nKK,1\n", "line 3 of * has no hand"),
        ("seat,hand\nEP,AA\n,KK\n", "line 3 of * has no seat"),
        ("hand,weight\nAA,1\nKZ,1\nQQ,1\n", "'KZ' is not a hand"),
        ("mine,yours,weight\nAA,KK,1\n", "several columns of hands"),
        ("hand,weight\nAsAhKsKh,1\n", "game='omaha'"),
        ('[{"hand": "AA", "weight": 1}]', "is JSON"),
        ('{"hand": "AA"}\n{"hand": "KK"}\n', "is JSON"),
        ("#Type#NoLimit\n#Board#Kd 9h 4h\n", "PioViewer"),
        ("Open\n" + "1 0 0.5 " * 442 + "\nCall\n" + "0 1 0.5 " * 442, "PioViewer"),
        ("AsAhKsKh:0.5," * 10_000, "game='omaha'"),
        ("hand,type\nAK,suited\nAQ,offsuit\n", "write AKs or AKo"),
        ("action,hand\nraise,AA\n,KK\ncall,22\n", "line 3 of * has no action"),
        ("AA,100\nKK,50\n", "hand,percent"),
        ("hand" + ",x" * 500 + "\nAA\n", "limit of 200"),
    ],
    ids=range(20),
)
def test_a_faulty_table_is_refused_with_its_cause(read, content, says):
    with pytest.raises(po.RangeError, match=re.escape(says).replace(r"\*", ".*")):
        read(content)


def test_an_omaha_table_has_names_too_and_must_fit_the_game(read):
    content = "hand,fold,raise\nAsAhKsKh,0,1\n2c2d2h2s,1,0\n"
    assert dict(read(content, "raise", "omaha")) == {"AsAhKsKh": 1}
    with pytest.raises(po.RangeError, match="game='omaha'"):
        read(content, "raise", "omaha5")


def name_at(row, column):
    high, low = RANKS[min(row, column)], RANKS[max(row, column)]
    return high + low + ("" if row == column else "s" if column > row else "o")


def grid_text(cell_of, separator=",", top=False, side=False, title=False, margin=0, size=13):
    rows = [[cell_of(name_at(row, column)) for column in range(size)] for row in range(size)]
    if side:
        rows = [[RANKS[index], *row] for index, row in enumerate(rows)]
    if top:
        corner = [""] if side else []
        rows.insert(0, [*corner, *RANKS[:size]])
    rows = [[""] * (size + 1)] * margin + rows
    if title:
        rows.insert(0, ["Button"] + [""] * size)
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([[""] * margin + row for row in rows])
    return text.getvalue()


@pytest.mark.parametrize("seed", range(48))
def test_a_grid_is_read_by_position_however_it_is_laid_out(read, seed):
    rng = random.Random(seed)
    weights = {
        name_at(r, c): rng.choice([0, 0, 1, 0.25, 0.75]) for r in range(13) for c in range(13)
    }
    weights |= {"AA": 1, "22": 1}
    layout = {key: rng.random() < 0.5 for key in ("top", "side", "title", "margin")}
    layout["separator"] = rng.choice(",;\t")
    cell_of = [
        lambda name: weights[name],
        lambda name: str(weights[name] or "").replace(".", ","),
        lambda name: f"{weights[name]:.0%}",
        lambda name: round(100 * weights[name]),
        lambda name: f"{name} {weights[name]:.0%}",
        lambda name: f"{name[:2]}:{weights[name]}" if weights[name] else "",
    ][seed % 6]
    assert read(grid_text(cell_of, **layout)) == po.Range(weights)
    actions = grid_text(lambda name: {0: "fold", 1: "raise"}.get(weights[name], "C"), **layout)
    assert read(actions, "raise") == po.Range({name: int(w == 1) for name, w in weights.items()})


def test_a_grid_can_be_typed_with_spaces_and_marks(read):
    text = grid_text(lambda name: "x" if name in ("AA", "AKs", "KQo") else ".", " ", True, True)
    assert read(text) == po.Range("AA,AKs,KQo")


def test_a_short_deck_has_a_grid_of_nine(read):
    text = grid_text(lambda name: int(name in ("AA", "76s")), size=9)
    assert read(text, game="shortdeck") == po.Range("AA,76s", "shortdeck")


def test_grids_in_one_file_go_by_their_titles(read):
    first, second = (
        grid_text(lambda n, held=held: int(n == held), top=True, side=True)
        for held in ("AA", "72o")
    )
    assert read(f"Early\n{first}\nLate\n{second}", "late") == po.Range("72o")


def test_a_names_own_suffix_holds_against_its_place(read):
    text = grid_text(lambda name: {"AA": "AA", "AKo": "AKs"}.get(name, ""))
    assert read(text) == po.Range("AA,AKs")


def test_a_grid_that_lacks_a_row_is_refused(read):
    lines = grid_text(lambda name: 1, top=True, side=True).splitlines()
    assert read("\n\n".join(lines)) == po.Range("random")
    with pytest.raises(po.RangeError, match="starts with 'J', where the grid's row for Q"):
        read("\n".join(lines[:3] + lines[4:]))


def test_range_text_in_thirteen_columns_is_no_grid(read):
    names = sorted(name_at(row, column) for row in range(13) for column in range(13))
    text = "\n".join(",".join(names[at : at + 13]) for at in range(0, 169, 13)).replace("AKo", "AA")
    assert read(text) == po.Range(text)
    assert read(",".join(f"A{rank}" for rank in RANKS) + "\n") == po.Range("A*")


def test_a_range_that_leaves_out_mixed_cells_says_so(read):
    with pytest.warns(po.RangeWarning, match="'raise/call' and 'raise 50%'"):
        assert read("hand,action\nAA,raise\nKK,raise/call\nQQ,raise 50%\n", "raise") == po.Range(
            "AA"
        )


@pytest.mark.parametrize("top", [False, True])
@pytest.mark.parametrize("line_end", ["\r\r\n", "\n\n", "\n"])
def test_blank_lines_do_not_move_a_grid(read, top, line_end):
    text = grid_text(lambda name: "1" if name in ("QQ", "QJs") else "", top=top)
    assert read("# mine\n" + text.replace("\r\n", line_end) + "\n\n") == po.Range("QQ,QJs")


def test_grids_with_ranks_at_the_side_alone_go_by_their_titles(read):
    first, second = (
        grid_text(lambda n, held=held: int(n == held), side=True) for held in ("AA", "72o")
    )
    assert read(f"Early\n{first}\nLate\n{second}", "late") == po.Range("72o")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (grid_text(lambda n: "1" if n == "QQ" else "").replace("\r", ","), "not clear where"),
        ("\n".join(grid_text(lambda n: 1, top=True).split()[:-1]), "has 12 rows"),
        (
            grid_text(lambda n: "x" if n == "A2s" else "", "\t", True, True).replace("\t", "  "),
            "write .",
        ),
        (grid_text(lambda n: "AKo 50%" if n == "AKo" else n), "says nothing after some"),
        (grid_text(lambda n: {"AA": n, "AKs": "AK", "AQs": "AZ"}.get(n, "")), "cell for AQs"),
    ],
    ids=range(5),
)
def test_a_grid_that_could_be_misread_is_refused(read, text, says):
    with pytest.raises(po.RangeError, match=says):
        read(text)


def test_two_lines_of_range_text_are_no_grid(read):
    text = " ".join(f"A{rank}" for rank in RANKS) + "\nAK KK KQ"
    assert read(text) == po.Range(text)


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha"])
def test_a_range_lists_its_rows(game):
    hands = po.Range("AAKK:0.5,AAQQ" if game == "omaha" else "AA:0.5,KQs,76o:0.25", game)
    assert {row["hand"]: row["weight"] for row in hands.to_rows()} == {h: hands[h] for h in hands}


def test_a_grid_of_names_that_is_cut_short_is_read_as_text_with_a_warning(read):
    lines = grid_text(lambda name: name[:2] if name in ("AA", "AKs", "KK") else "").splitlines()
    with pytest.warns(po.RangeWarning, match="AK is both suited and offsuit"):
        assert read("\n".join(lines[:2])) == po.Range("KK+,AK")
