"""`batch` against a hand or a range."""

import csv
import io

import pytest

import pokerodds as po


def batch(cli, tmp_path, content, options=""):
    (tmp_path / "in.csv").write_text(content)
    status, out, errors = cli(f"batch in.csv {options}")
    return status, list(csv.DictReader(io.StringIO(out))), errors


def equity(*question, **options):
    return pytest.approx(po.equity(*question, **options).players[0].equity)


def test_the_column_goes_before_the_option(cli, tmp_path):
    content = 'hand,board,villain\nAhKh,Qh7h2c,QsQc\nAhKh,Qh7h2c,"TT+,AQ"\nAhKh,Qh7h2c,\n'
    status, rows, _ = batch(cli, tmp_path, content, "--vs 77")
    assert status == 0
    assert [float(row["equity"]) for row in rows] == [
        equity(["AhKh", villain], "Qh7h2c") for villain in ("QsQc", "TT+,AQ", "77")
    ]


def test_omaha(cli, tmp_path):
    _, (row,), _ = batch(cli, tmp_path, "hand,board\nAhKhQsJs,Th9h2c3d\n", "--vs AA -g omaha")
    assert float(row["equity"]) == equity(["AhKhQsJs", "AA"], "Th9h2c3d", game="omaha")


def test_a_bad_villain_spoils_only_its_row(cli, tmp_path):
    status, rows, _ = batch(cli, tmp_path, "hand,villain\nAhKh,AhQd\nAhKh,QsQc\n")
    assert (status, "Ah" in rows[0]["error"], rows[0]["equity"]) == (2, True, "")
    assert float(rows[1]["equity"]) == equity(["AhKh", "QsQc"])


def test_opponents_keep_their_answer_with_a_note(cli, tmp_path):
    _, (row,), errors = batch(cli, tmp_path, "hand,villain\nAhKh,QsQc\n", "-n 2")
    assert float(row["equity"]) == pytest.approx(float(po.odds("AhKh", "", 2).equity))
    assert "random" in errors
