import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pokerodds as po
from pokerodds.cli.main import COMMANDS

WIDE = "22+,A2s+,K9s+,Q9s+,J9s+,T9s:0.5,98s:0.25,ATo+,KJo+,AhKd:0.1"
SHOWN = {
    "odds AhKh --board Kd9h4h2c7s --opponents 9": "35.0177%|2.4391%|36.2330%"
    "|176115116379/502931662310|one pair, kings",
    "odds Ah Kh -b Kd9h4h2c7s -n 1-9": "1  89.8990%|9  35.0177%",
    "odds AhKh -b Kd9h4h2c7s --pot 150 --call 50": "25.00%|90.20%|+130.40: calling pays",
    "odds 7c2d -n 8-9 --pot 100 --call 100 --categories": "EV (50.00% needed)|An opponent",
    "equity AcAs KhKd": "81.26%|18.74%|Exact.",
    "equity Ah2hKsKdQc As2cJdJh9c -b 3c5d8hKcTs -g omaha5-8": "Scoop|75.00%  50.00%  25.00%",
    "equity AA KK --samples 1000 --seed 5": "Sampled: 1,000 showdowns|seed 5",
    "equity AA,AKs KK -b Kd9h4h --combos": "Player 1|Ah Kh",
    f"equity {f'{WIDE} ' * 10} --stderr 0.01 --categories": "Player 10",
    "rank AhKhKd9s9h4c2d": "two pair, kings and nines, ace kicker|Kh Kd 9s 9h Ah"
    "|(K, 2) (9, 2) (A, 1)",
    "rank Ah2hKsKd -b 3c5d8hKcTs -g plo8": "8-5-3-2-A low",
    "compare AhKh QsQc --board Kd9s7h4c2d": "Player 1 wins the pot: KK beats QQ.",
    "compare 4dQs 8hKs -b 9c7s5h5s3c": "Player 2 wins the pot: K beats Q on the kicker.",
    "compare TdJs 3s3d -b 6cQcAd6sAc": "Players 1 and 2 split the pot.",
    "compare Ah2hKsKdQc As2cJdJh9c -b 3c5d8hKcTs -g omaha5-8": "high half|split the low half",
    "compare AsAdKsKd QsQd7c7h -b AhKh9c9d2s -g omaha8": "Nobody has a low",
    "compare 7c5d4h3s2cKsKd 8d6c4s3h2dQsQd -g razz": "7 beats 8",
    "freq --cards 7": "133,784,560|58,627,800",
    "freq --deal 1000 --seed 1 -g omaha": "1,000 hands of 9 cards",
    "freq --deal 1000000 --seed 1": "Expected|501,177.4",
    "outs AhKh QsQc -b Qh7h2c": "8 outs of 45 cards|flush  Jh Th 9h 8h 6h 5h 4h 3h",
    "outs AhKh QsQc -b Qh7h2c --samples 5": "8 outs of 45 cards",
    "outs Ah3d AsKc -b Ad9c9h2s": "No outs|would only tie",
    "outs QsQc AhKh -b Qh7h2c": "and ahead|8 cards of 45 (17.8%) would put you behind",
    "equity AA,KK,AK AsKs QdQc --stacks 25,100,60 --pot 15": "side 1        70       2   37.49%"
    "|unmatched     40",
    "equity AsAd 15%/flop:tp+,fd/turn:two_pair+ -b Th9h4c2s": "keeps 6 of 57 combos|... / turn",
    "equity A23 45K -g razz": "1  A23|Exact.",
    "range A2s+,TT --vs AhKd -b Th9h4c": "37 combos|set                         3",
    "range 30% --flops monotone --vs 15%": "Best flops|Exact, over 1,144 flops.",
    "range AA$ds -g omaha": "864 hands|double-suited",
    "range AAKK -g omaha --vs QQJJ -b Kd9h4h2c": "18 hands|90-100%",
    "outs AhKh 66+ -b Qh7h6c -g shortdeck": "7    6\n",
    "range QQ+,AKs:0.5": "22 combos, 20 by weight: 1.5% of all hands|AA  50%",
    f"range {WIDE} -b Kd9h4h --vs {WIDE}": "top pair|flush draw|90-100%",
    "range QQ+ --vs random --vs random --vs random": "63.8",
    "chart -n 3": "63.8",
    "chart --list": "1  AA    85.20%|169  32o",
    "tables": "preflop-matchups|match their checksums",
    "--version": f"pokerodds {po.__version__}",
}


@pytest.mark.parametrize("line", SHOWN, ids=lambda line: line[:40])
def test_a_view_shows_its_figures_in_80_plain_columns(cli, line):
    status, out, err = cli(line)
    assert (status, err) == (0, "")
    assert [part for part in SHOWN[line].split("|") if part not in out] == [], out
    assert out.isascii()
    assert "\x1b" not in out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    "line", [line for line in SHOWN if line != "--version"], ids=lambda line: line[:40]
)
def test_json_is_one_object_and_nothing_else(cli, line):
    assert isinstance(cli(line, "--json").json, dict)


def test_text_prints_the_range_alone(cli):
    assert cli("range TT+/flop:set -b Th9h4c --text") == (0, "TsTd,TsTc,TdTc\n", "")


def test_json_carries_the_librarys_values(cli):
    odds = cli("odds AhKh -b Kd9h4h2c7s -n 9 --json").json
    assert odds["fractions"]["win"] == "176115116379/502931662310"
    assert (odds["win"], odds["exact"]) == (176115116379 / 502931662310, True)
    assert odds["deals"] == str(po.odds("AhKh", "Kd9h4h2c7s", 9).deals)
    assert cli("odds AhKh -b Kd9h4h2c7s -n 8-9 --json").json["results"][1]["win"] == odds["win"]
    sampled = cli("equity AA KK --samples 999 --seed 3 --json").json
    expected = po.equity(["AA", "KK"], samples=999, seed=3).players[1]
    assert (sampled["exact"], sampled["seed"], sampled["samples"]) == (False, 3, 999)
    assert (sampled["players"][1]["equity"], sampled["players"][1]["stderr"]) == (
        expected.equity,
        expected.stderr,
    )
    assert cli("compare AhKh QsQc -b Qd9s7h4c2d --json").json["winners"] == [1]
    assert cli("freq --json").json["counts"]["royal_flush"] == 4
    assert cli("outs AhKh QsQc -b Qh7h2c --json").json["equities"]["2h"] == 0
    assert cli("range KK,AKs:0.5 -b Kd9h4h --json").json["made"]["set"]["share"] == 3 / 4.5


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("odds AhAh", "Ah appears twice"),
        ("odds AhXx", "'Xx' in 'AhXx' is not a card"),
        ("odds AhKh -b 2c3c4c5c6c7c", "has 6 cards"),
        ("odds AhKh -n 0", "from 1 to 22, not 0"),
        ("odds AhKh -n 1-23", "not 23"),
        ("odds AhKh -n many", "not 'many'"),
        ("odds AhKh --pot 5", "--pot and --call go together"),
        ("odds AhKh --plot a.png", "-n 1-9"),
        ("odds", "Missing argument"),
        ("odds AhKh --bord 2c", "No such option"),
        ("oods", "No such command"),
        ("equity AhKh QQ+, AKs", "'QQ+,' looks like part of a range"),
        ("equity AA KK --dead 2c -d 3c", "give --dead once"),
        ("odds AhKh Kd9h4h", "give the board apart"),
        ("batch in.csv -o out.xlsx", "writes .csv or .jsonl"),
        ("equity AA AA AA", "no legal deal"),
        ("equity AA @nowhere.txt", "cannot read 'nowhere.txt'"),
        ("equity AA KK --exact --samples 5", "takes no samples"),
        ("equity AA KK --samples x", "--samples"),
        ("equity AA [bold]KK", "'['"),
        ("equity AA KK\x1b[31m", "\\x1b"),
        ("odds AhKh --\x1b[31m", "\\x1b"),
        ("compare AhKhQhJhTh", "at least two"),
        ("outs AA KK", "need a flop or a turn"),
        ("range AA -g stud", "games with a board"),
        ("chart --plot a.pdf", ".png or .svg"),
        ("chart --plot no/a.png", "no such folder"),
        ("freq --seed 1", "--deal"),
    ],
    ids=ascii,
)
def test_bad_input_gets_one_message_and_status_2(cli, line, says):
    status, out, err = cli(line)
    assert (status, out, err.count("error: ")) == (2, "", 1)
    assert says in err
    assert "\x1b" not in err


def test_a_missing_table_is_not_the_users_fault(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("POKERODDS_DATA", str(tmp_path))
    status, _, err = cli("tables")
    assert (status, "`make tables`" in err) == (1, True)


def test_a_doubtful_range_gets_a_note(cli):
    status, out, err = cli("range 76s+ --json")
    assert (status, json.loads(out)["combos"]) == (0, 32)
    assert err.startswith("note: 76s+ is read as AKs-76s")
    assert "each argument is a player" in cli("equity Ah Kh QQ -b 2c3c4c5d").err


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=ascii)
def test_a_range_file_reads_the_same_however_it_was_saved(cli, encoding, newline):
    Path("[b].txt").write_text("QQ+,\n55–22:0.5\n\nAKs\n", encoding, newline=newline)
    assert cli("range @[b].txt --json").json["range"] == "QQ+,AKs,55-22:0.5"
    assert "@[b].txt" in cli("equity @[b].txt JJ").out


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_shows_an_example(cli, command):
    status, out, _ = cli(command, "--help")
    assert (status, f"  pokerodds {command}" in out) == (0, True)
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    "line",
    ["outs AhKh QsQc -b Qh7h2c", "range 9% --vs AK", "chart", "freq --deal 99", "odds AhKh -n 1-9"],
)
def test_plots_are_pictures(cli, line):
    assert cli(line, "--plot", "a.png").status == cli(line, "--plot", "a.SVG").status == 0
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert len(list(ElementTree.parse("a.SVG").iter())) > 100


def test_without_matplotlib_a_plot_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "pokerodds.views.plots", raising=False)
    monkeypatch.delattr("pokerodds.views.plots", raising=False)
    status, out, err = cli("chart --plot a.png")
    assert (status, out, "pip install" in err) == (1, "", True)


def test_help_describes_the_arguments(cli):
    assert "Your two cards" in cli("odds --help").out
