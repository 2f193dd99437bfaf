"""Cards, ranges, files and commands as people write them, from two files in cases/."""

import json
import warnings
from pathlib import Path

import pytest

import pokerodds as po
from support import CASES

INPUTS = [
    json.loads(line)
    for name in ("inputs.jsonl", "misreads.jsonl")
    for line in (CASES / name).read_text("utf-8").splitlines()
]


def each(kind):
    found = [case for case in INPUTS if kind in case]
    return pytest.mark.parametrize(
        "case", found, ids=lambda case: case.get("id") or ascii(case[kind])[:50]
    )


def check_range(case, read):
    """Returns the range, unless it is to be refused."""
    if word := case.get("error") or case.get("or_error"):
        with pytest.raises(po.RangeError, match=word):
            read()
        return None
    with warnings.catch_warnings(record=True, action="always") as caught:
        hands = read()
    assert (len(hands), hands.weight) == (case["combos"], pytest.approx(case["weight"]))
    assert [one.category for one in caught] == [po.RangeWarning] * case.get("warns", 0)
    return hands


@each("cards")
def test_cards(case):
    assert po.parse_cards(case["cards"]) == po.parse_cards(case["means"])


@each("range")
def test_range_text(case):
    check_range(case, lambda: po.Range(case["range"], case.get("game", "holdem")))


@each("range_file")
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")], ids=ascii)
def test_range_files(cli, case, encoding, newline):
    Path("a#b").write_text(case["range_file"], encoding, newline=newline)
    hands = check_range(case, lambda: po.Range.read("a#b", case.get("name")))
    status, out, err = cli("range --text", "#".join(filter(None, ["@a#b", case.get("name")])))
    assert (status, out) == ((2, "") if hands is None else (0, f"{hands}\n"))
    assert bool(err) == (hands is None or case.get("warns", False))


@each("batch")
def test_batch_files(cli, case):
    Path("in").write_bytes(case["batch"].encode())
    status, out, err = cli("batch in --json", *case["args"])
    assert (status, case.get("stderr", "") in err) == (case.get("status", 0), True), err
    if case["rows"] is not None:
        for line, expected in zip(out.splitlines(), case["rows"], strict=True):
            row = json.loads(line)
            row["error"] = row["error"] or ""
            assert {key: row[key] for key in expected} == pytest.approx(expected, abs=1e-5)


@each("command")
def test_commands(cli, case):
    _, out, err = cli("", *case["command"], "--json")
    assert case.get("says", "") in err
    for key, values in case.get("json", {}).items():
        assert values.items() <= json.loads(out)[key].items()
