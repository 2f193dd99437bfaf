"""The histories in cases/histories give what its expected.json says."""

import json
from decimal import Decimal

import pytest

import pokerodds as po
from support import CASES, SESSION

FOLDER = CASES / "histories"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def cases_with_key(key):
    return [name for name, expected in EXPECTED.items() if key in expected]


@pytest.mark.parametrize("name", cases_with_key("net"))
def test_a_review_has_the_expected_totals(name):
    expected = EXPECTED[name]
    report = po.review(FOLDER / name, expected.get("player"))
    assert (list(report.totals), report.skipped) == ([expected["unit"]], ())
    totals = report.totals[expected["unit"]]
    assert totals.net == Decimal(expected["net"])
    found = {"adjusted": totals.expected, "hands": totals.hands, "net_bb100": totals.net_bb100}
    for key in found.keys() & expected.keys():
        assert float(found[key]) == pytest.approx(expected[key], abs=0.005), key


@pytest.mark.parametrize("name", cases_with_key("refused"))
def test_a_site_that_is_not_read_is_named(name):
    with pytest.raises(po.PokerError) as caught:
        po.review(FOLDER / name)
    assert EXPECTED[name]["refused"] in str(caught.value).rpartition(", line ")[2].lower()


@pytest.mark.parametrize("name", cases_with_key("passed_over"))
def test_a_file_that_is_meant_to_hold_no_hands_is_not_counted_as_skipped(name):
    assert po.review([FOLDER / name, SESSION]) == po.review(SESSION)
