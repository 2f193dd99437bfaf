"""Orders the classes of four-card hands by their sampled equity against three random hands."""

import struct
from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from pokerodds.analysis.lineup import read_spot
from pokerodds.base.jobs import Runner
from pokerodds.cards.wide_spaces import CardRows, are_canonical, wide_space
from pokerodds.core.kernels import Chain
from pokerodds.engine.job import Job
from pokerodds.engine.methods import sampling
from pokerodds.engine.sampling.plans import single_showdowns
from pokerodds.engine.spot import Wanted
from pokerodds.tables.omaha_order import CLASSES, EQUITY_SCALE, ORDER_TABLE, ORDERED_GAMES

from .progress_files import Fields, FinishedParts

STDERR = 0.00095  # just under 0.001, to leave room for rounding to 16 bits
CHAIN = Chain(runouts=16)  # fixed, so that tuning the planner changes no percentage's hands
PART = 104  # classes in a part, which makes 158 equal parts

_SIZES = dict.fromkeys(ORDERED_GAMES, 2 * PART)
_NAMES = [f"part-{number}" for number in range(CLASSES // PART)]


def build(work: Path, runner: Runner) -> dict[str, Fields]:
    """The table's fields, by its name. Finished parts are kept in `work`, and not redone."""
    finished = FinishedParts(work, _SIZES)
    parts = {name: finished.load(name) for name in _NAMES}
    todo = [number for number, name in enumerate(_NAMES) if parts[name] is None]
    results = runner.each(sample_part, [(number,) for number in todo], len(todo))
    for number, fields in zip(todo, results, strict=True):
        parts[_NAMES[number]] = finished.save(_NAMES[number], fields)
    table = {"hands": class_hands().tobytes()}
    for game in ORDERED_GAMES:
        table[game] = b"".join(part[game] for part in parts.values() if part)
    return {ORDER_TABLE: table}


def clear(work: Path) -> None:
    """Deletes the finished parts that `build` kept."""
    FinishedParts(work, _SIZES).clear(_NAMES)


@cache
def class_hands() -> CardRows:
    """One hand of each class, in colex order."""
    hands = wide_space(4).cards(np.arange(comb(52, 4)))
    return hands.compress(are_canonical(hands), axis=0)


def sample_part(number: int) -> Fields:
    """The packed equities of one part's classes, for each game."""
    class_numbers = range(number * PART, (number + 1) * PART)
    fields = {}
    for game in ORDERED_GAMES:
        equities = [sample(class_number, game) for class_number in class_numbers]
        fields[game] = struct.pack(f"<{PART}H", *equities)
    return fields


def sample(class_number: int, game: str) -> int:
    """A class's equity, in the table's units. The class's number is the seed."""
    players = [class_hands()[class_number].tolist(), *["random"] * 3]
    spot = read_spot(players, "", "", game, Wanted())
    plan = single_showdowns(Job(spot))._replace(chain=CHAIN)
    tally = sampling.run_plan(plan, Runner(threads=1), sampling.Goal(class_number, None, STDERR))
    return round(tally.sums.seat(spot.order[0]).equity * EQUITY_SCALE)
