"""What a release stored still opens, and what it dealt from a seed is still dealt."""

import dataclasses
import json
import math
import pickle
import runpy
from collections.abc import Mapping
from pathlib import Path

import pytest

import pokerodds as po
from pokerodds.base.results import Shown
from support import python

HERE = Path(__file__).parent
compute = runpy.run_path(str(HERE / "record.py"))["compute"]
PICKLES = [
    pytest.param(expression, data, id=f"{path.stem} {expression} {protocol}")
    for path in sorted(HERE.glob("*.pickle"))
    for (expression, protocol), data in pickle.loads(path.read_bytes()).items()
]
ANSWERS = [
    pytest.param(data, shown, id=f"{path.stem} {expression}")
    for path in sorted(HERE.glob("answers/*.pickle"))
    for expression, (data, shown) in pickle.loads(path.read_bytes()).items()
]
DEALS = [
    pytest.param(expression, dealt, id=f"{path.stem} {expression}")
    for path in sorted(HERE.glob("*.json"))
    for expression, dealt in json.loads(path.read_text()).items()
]
# An older release did not store these, and so they open with their defaults.
ADDED_FIELDS = {
    po.PlayedSeat: ("position", "bounty"),
    po.ReviewRow: ("position", "vpip", "pfr", "three_bet", "cbet", "saw_flop"),
}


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
    elif type(stored) in ADDED_FIELDS:
        for name, value in stored._asdict().items():
            if name not in ADDED_FIELDS[type(stored)] or value != stored._field_defaults[name]:
                assert_same(value, getattr(fresh, name), tolerance)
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


def estimates(result):
    """Each sampled figure, with its standard error."""

    def share(value):
        return value, math.sqrt(value * (1 - value) / result.samples)

    if isinstance(result, po.Outs):
        yield result.equity, result.stderr
        yield from zip(result.equities.values(), result.stderrs.values(), strict=True)
        yield from map(share, result.chances.values())
    elif isinstance(result, po.AllIn):
        yield from estimates(result.showdown)
        yield from ((player.chips, player.stderr) for player in result.players)
        for pot in result.pots:
            yield from zip(pot.equities, pot.stderrs, strict=True)
    else:
        for player in result.players:
            yield from ((player.equity, player.stderr), share(player.win), share(player.tie))


def agree_within_their_errors(stored, fresh):
    """A seeded estimate may move between releases, but only as far as another seed would."""
    scores = [
        (one - other) / (math.hypot(error, other_error) or 1e-12)
        for (one, error), (other, other_error) in zip(
            estimates(stored), estimates(fresh), strict=True
        )
    ]
    return max(map(abs, scores)) < 4 and math.hypot(*scores) < 2 * math.sqrt(len(scores))


@pytest.mark.parametrize(("expression", "data"), PICKLES)
def test_a_released_pickle_opens_whole(expression, data):
    stored, fresh = pickle.loads(data), compute(expression)
    if getattr(stored, "samples", None):
        assert agree_within_their_errors(stored, fresh)
        assert_same(stored, fresh, math.inf)  # which leaves all but the floats
    else:
        assert_same(stored, fresh, 1e-12)
    assert repr(stored)
    if isinstance(stored, Shown):
        assert stored._repr_html_()
        assert stored.to_dict().keys() == fresh.to_dict().keys()
    assert_same(pickle.loads(pickle.dumps(stored)), stored, 0)


def assert_contains(found, shown):
    """Whether JSON has all that it had, with perhaps more keys."""
    if isinstance(shown, dict):
        for key, value in shown.items():
            assert_contains(found[key], value)
    elif isinstance(shown, list):
        for one, other in zip(found, shown, strict=True):
            assert_contains(one, other)
    else:
        assert found == shown


@pytest.mark.parametrize(("data", "shown"), ANSWERS)
def test_a_released_answer_keeps_its_figures_though_a_new_one_may_differ(data, shown):
    stored = pickle.loads(data)
    assert_contains(stored.to_dict(), shown)
    assert all([repr(stored), stored._repr_html_(), stored.to_rows()])
    assert pickle.loads(pickle.dumps(stored)).to_dict() == stored.to_dict()


def test_another_seed_is_within_the_error_but_a_slightly_different_spot_is_not():
    def sample(seed, dead=""):
        return po.equity(["AA", "KK", "random"], dead=dead, samples=200_000, seed=seed)

    assert agree_within_their_errors(sample(1), sample(2))
    assert not agree_within_their_errors(sample(1), sample(1, dead="2c3c4c5c6c"))


def test_released_pickles_open_before_anything_is_imported():
    code = """import pickle, sys
values = [pickle.loads(data) for data in pickle.load(open(sys.argv[1], "rb")).values()]
print(next(v for v in values if getattr(v, "__name__", "") == "evaluate")("Ah Kh Qh Jh 10h"))"""
    for path in HERE.glob("*.pickle"):
        result = python("-c", code, path)
        assert (result.stdout, result.stderr) == ("7462\n", "")


@pytest.mark.parametrize(("expression", "dealt"), DEALS)
def test_seeds_range_text_and_indexes_give_what_they_gave_in_the_release(expression, dealt):
    assert compute(expression) == dealt
