import csv

import pytest

from support import SAMPLES, SESSION, python

TEXT = SESSION.read_text()


def rows_of(name):
    with open(name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_csv_has_a_row_for_each_hand_and_keeps_names_as_text(cli, saved):
    path = saved(TEXT.replace("RiverOtter", "=HYPERLINK(1)"))
    assert cli("review --csv out.csv", str(path)).status == 0
    rows = rows_of("out.csv")
    assert [(row["id"], row["net"]) for row in rows[:2]] == [("2041", "-3.5"), ("2042", "-46.5")]
    assert {row["player"] for row in rows} == {"'=HYPERLINK(1)"}
    assert [bool(row["expected"]) for row in rows] == [False, True, False, True]


def test_control_characters_reach_neither_the_csv_nor_the_screen(cli, saved):
    path = saved(TEXT.replace("RiverOtter", "River\x1b[2J\x07Otter"))
    assert cli("review --csv out.csv", str(path)).status == 0
    assert {row["player"] for row in rows_of("out.csv")} == {"River\\x1b[2J\\x07Otter"}


@pytest.mark.posix
def test_a_files_name_cannot_break_the_screens_lines(cli, saved):
    out = cli("review", str(SESSION), str(saved("No hands.", "a\nWon 9\x1b.txt"))).out
    assert "a\\nWon9\\x1b.txt" in "".join(out.split())


def test_the_summary_counts_what_was_left_out(cli, saved):
    out = cli("review", str(saved(TEXT + TEXT.replace("pot $7.25", "pot $8")))).out
    assert "4 read, 1 skipped, 3 repeated and counted once" in out
    assert "the pot is 8" in " ".join(out.split())


def test_each_unit_has_its_own_decimals(cli):
    out = cli("review", *[str(SAMPLES / name) for name in ("pokernow.csv",)], str(SESSION)).out
    assert [line.split()[2] for line in out.splitlines()[5:7]] == ["+0.25", "+67"]


def test_a_name_cannot_send_the_terminal_commands(cli, saved):
    path = str(saved(TEXT.replace("RiverOtter", "[red]\x1b[2Jx")))
    for out in cli("review", path).out, cli("review --hand 2042", path).out:
        assert "[red]\\x1b[2Jx" in out


def test_the_graph_is_drawn(cli, tmp_path):
    pytest.importorskip("matplotlib")
    assert cli("review --plot graph.svg --player RiverOtter", str(SAMPLES)).status == 0
    assert "<svg" in (tmp_path / "graph.svg").read_text("utf-8")


def test_a_replay_ends_with_its_command_on_one_line(cli):
    vs = "25% / flop: pair+,fd,sd / river: 2p+,missed_draw:0.33"
    last = cli("review --hand #2041", str(SESSION), "--vs", vs).out.splitlines()[-1]
    assert last == f"pokerodds equity KhJd '{vs}' --board Jh7h2c9s3d --pot 12.75 --call 5.50"


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ("--hand 204", "no hand that was read has the id '204'"),
        ("--vs AA", "needs --hand"),
        ("--hand 2041 --plot a.png", "does not go with --hand"),
        ("--csv no/where.csv", "no such folder"),
        ("missing.txt", "no such file or folder"),
    ],
)
def test_bad_options_are_named(cli, more, says):
    status, out, err = cli(f"review {more}", str(SESSION))
    assert (status, out, says in err) == (2, "", True)


@pytest.mark.posix
def test_other_processes_give_the_same_review(saved):
    path = saved("".join(TEXT.replace("#20", f"#{copy}0") for copy in range(600)))
    one, two = (python("-m", "pokerodds", "review", path, "--threads", n) for n in "12")
    assert (one.stdout, two.stderr) == (two.stdout, "")
    assert "2,400 read" in one.stdout
