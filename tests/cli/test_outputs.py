"""No command writes over a file of another kind, and each can write over its own."""

import io
from pathlib import Path

import pytest

from support import SESSION

# Each command, and a file that it writes.
COMMANDS = {
    "review hands.txt --csv out.csv": "out.csv",
    "review hands.txt --hand 2044 --csv out.csv": "out.csv",
    "batch in.csv -o out.csv": "out.csv",
    "batch in.csv -o out.csv --excel -n 1": "out.csv",
    "batch in.csv -o out.csv -g omaha8": "out.csv",
    "batch in.csv -o out.jsonl -n 1": "out.jsonl",
    "freq --plot out.png": "out.png",
    "freq --plot out.svg": "out.svg",
    "export .": "pokerodds.h",
    "export . -g razz": "pokerodds_razz.c",
}


@pytest.fixture(autouse=True)
def inputs(cli):
    Path("hands.txt").write_bytes(SESSION.read_bytes())
    Path("in.csv").write_text('hand,"two\nlines"\nAhKh,1\n')


def files():
    return {path: path.read_bytes() for path in Path().iterdir()}


def assert_refused(cli, line):
    before = files()
    status, out, err = cli(line)
    assert (status, out, "so it is not written over" in err) == (2, "", True), err
    assert files() == before


@pytest.mark.parametrize(("line", "name"), COMMANDS.items())
def test_an_output_replaces_its_own_kind_and_no_hand_history(cli, line, name):
    Path(name).write_bytes(SESSION.read_bytes())
    assert_refused(cli, line)
    Path(name).write_bytes(b"")
    first, written = cli(line), files()
    assert (cli(line), files(), bool(written[Path(name)])) == (first, written, True)


def test_an_input_is_not_replaced_by_a_slip_of_the_shell(cli):
    Path("more.txt").write_bytes(SESSION.read_bytes())
    assert_refused(cli, "review --csv hands.txt more.txt")
    assert_refused(cli, "batch in.csv -o in.csv")


def test_one_commands_csv_is_not_anothers_and_an_added_column_makes_it_the_users(cli):
    cli("review hands.txt --csv review.csv"), cli("batch in.csv -o batch.csv")
    assert_refused(cli, "review hands.txt --csv batch.csv")
    assert_refused(cli, "batch in.csv -o review.csv")
    for name, line in ("review.csv", "review hands.txt --csv"), ("batch.csv", "batch in.csv -o"):
        content = Path(name).read_text().replace("saw_flop\n", "saw_flop,notes\n")
        Path(name).write_text(content.replace("error\n", "error,notes\n"))
        assert_refused(cli, f"{line} {name}")


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_another_programs_picture_is_kept(cli, kind):
    pytest.importorskip("matplotlib.figure").Figure().savefig(picture := io.BytesIO(), format=kind)
    Path(f"mine.{kind}").write_bytes(picture.getvalue())
    assert_refused(cli, f"freq --plot mine.{kind}")
