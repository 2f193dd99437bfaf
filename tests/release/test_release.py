"""What a release stored still opens, and what it dealt from a seed is still dealt."""

import dataclasses
import json
import pickle
import runpy
from collections.abc import Mapping
from pathlib import Path

import pytest

import pokerodds as po
from support import python

HERE = Path(__file__).parent
compute = runpy.run_path(str(HERE / "record.py"))["compute"]
PICKLES = [
    pytest.param(expression, data, id=f"{path.stem} {expression} {protocol}")
    for path in sorted(HERE.glob("*.pickle"))
    for (expression, protocol), data in pickle.loads(path.read_bytes()).items()
]
DEALS = [
    pytest.param(expression, dealt, id=f"{path.stem} {expression}")
    for path in sorted(HERE.glob("*.json"))
    for expression, dealt in json.loads(path.read_text()).items()
]


def assert_same(stored, fresh, tolerance):
    """Field by field, as `==` on a Hand looks only at its strength."""
    assert isinstance(fresh, type(stored))
    if dataclasses.is_dataclass(stored) and not isinstance(stored, type):
        for field in dataclasses.fields(stored):
            value = getattr(stored, field.name)  # a field added since must have a default
            if field.name in vars(stored):
                assert_same(value, getattr(fresh, field.name), tolerance)
    elif isinstance(stored, Mapping):
        assert_same(list(stored.items()), list(fresh.items()), tolerance)
        for fact in ("game", "cards", "seed"):
            assert getattr(stored, fact, None) == getattr(fresh, fact, None)
    elif isinstance(stored, list | tuple):
        for one, other in zip(stored, fresh, strict=True):
            assert_same(one, other, tolerance)
    elif isinstance(stored, po.Deck):
        assert list(stored) == list(fresh)
        stored.shuffle(), fresh.shuffle()
        assert list(stored) == list(fresh)
    elif isinstance(stored, Exception):
        assert stored.args == fresh.args
    else:
        assert stored == (pytest.approx(fresh, abs=tolerance) if type(fresh) is float else fresh)


@pytest.mark.parametrize(("expression", "data"), PICKLES)
def test_a_released_pickle_opens_whole(expression, data):
    stored = pickle.loads(data)
    # A seeded estimate may move within its error, which for one next card is up to 0.06.
    assert_same(stored, compute(expression), 0.25 if "samples" in expression else 1e-12)
    assert repr(stored)
    assert_same(pickle.loads(pickle.dumps(stored)), stored, 0)


def test_released_pickles_open_before_anything_is_imported():
    code = """import pickle, sys
values = [pickle.loads(data) for data in pickle.load(open(sys.argv[1], "rb")).values()]
print(next(v for v in values if getattr(v, "__name__", "") == "evaluate")("Ah Kh Qh Jh 10h"))"""
    for path in HERE.glob("*.pickle"):
        result = python("-c", code, path)
        assert (result.stdout, result.stderr) == ("7462\n", "")


@pytest.mark.parametrize(("expression", "dealt"), DEALS)
def test_a_seed_deals_what_the_release_dealt(expression, dealt):
    assert compute(expression) == dealt
