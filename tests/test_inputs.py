"""Cards, ranges and files as people write them, from cases/inputs.jsonl."""

import json
import warnings
from pathlib import Path

import pytest

import pokerodds as po
from support import CASES

INPUTS = [json.loads(line) for line in (CASES / "inputs.jsonl").read_text("utf-8").splitlines()]


def each(kind):
    found = [case for case in INPUTS if kind in case]
    return pytest.mark.parametrize("case", found, ids=lambda case: ascii(case[kind])[:50])


@each("cards")
def test_cards(case):
    assert po.parse_cards(case["cards"]) == po.parse_cards(case["means"])


@each("range")
def test_range_text(case):
    with warnings.catch_warnings(record=True, action="always") as caught:
        hands = po.Range(case["range"])
    assert (len(hands), hands.weight) == (case["combos"], pytest.approx(case["weight"]))
    assert [one.category for one in caught] == [po.RangeWarning] * case.get("warns", 0)


@each("range_file")
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")], ids=ascii)
def test_range_files(cli, case, encoding, newline):
    Path("a#b").write_text(case["range_file"], encoding, newline=newline)
    hands = po.Range.read("a#b", case.get("name"))
    assert (len(hands), hands.weight) == (case["combos"], pytest.approx(case["weight"]))
    argument = "#".join(filter(None, ["@a#b", case.get("name")]))
    assert cli("range --json", argument).json["range"] == str(hands)


@each("batch")
def test_batch_files(cli, case):
    Path("in").write_bytes(case["batch"].encode())
    status, out, err = cli("batch in --json", *case["args"])
    assert (status, case.get("stderr", "") in err) == (0, True), err
    if case["rows"] is not None:
        for line, expected in zip(out.splitlines(), case["rows"], strict=True):
            row = json.loads(line)
            assert {key: row[key] for key in expected} == pytest.approx(expected, abs=1e-5)
