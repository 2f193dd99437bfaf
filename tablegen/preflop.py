"""Builds the preflop tables with the library's engine, one starting hand at a time."""

import struct
from contextlib import closing
from itertools import islice
from pathlib import Path

from pokerodds.analysis.lineup import read_spot
from pokerodds.base.jobs import Runner
from pokerodds.cards.card import FULL_DECK, format_cards
from pokerodds.cards.combos import STARTING_HANDS, StartingHand, combo_names
from pokerodds.core.deal_counts import COUNT_BYTES, CountJob, Counts
from pokerodds.engine import counting
from pokerodds.engine.counting import CountingTask
from pokerodds.engine.job import Job
from pokerodds.engine.methods import enumeration
from pokerodds.engine.spot import Wanted
from pokerodds.rules.shape import HIGH
from pokerodds.tables.preflop import (
    MATCHUPS_ROW_BYTES,
    MATCHUPS_TABLE,
    ODDS_ROW_BYTES,
    ODDS_TABLE,
    TABLE_OPPONENTS,
)

from .progress_files import Fields, FinishedParts
from .rankings import BuildError

_PARTS = 1235  # five rank groups to a slice, which keeps the slowest under half a second
_GRAPHS = 1 << 17  # that each thread caches, at 1 KB each
_ROW_SIZES = {"hero": ODDS_ROW_BYTES, "rivals": ODDS_ROW_BYTES, "wins": MATCHUPS_ROW_BYTES}


def build(work: Path, runner: Runner) -> dict[str, Fields]:
    """Both tables' fields, by table name. Finished hands are kept in `work`, and not redone."""
    finished = FinishedParts(work, _ROW_SIZES)
    hands = sorted(STARTING_HANDS, key=lambda hand: hand.row)
    rows = {hand: row for hand in hands if (row := finished.load(str(hand)))}
    todo = [hand for hand in hands if hand not in rows]
    slices = ((_task(hand), part, _PARTS, _GRAPHS) for hand in todo for part in range(_PARTS))
    with closing(runner.map(counting.count_slice, slices)) as results:
        for done, hand in enumerate(todo):
            counts = next(results)
            for part, part_counts in enumerate(islice(results, _PARTS - 1)):
                counts = counts.plus(part_counts)
                runner.report(done * _PARTS + part, len(todo) * _PARTS)
            rows[hand] = _checked_row(hand, counts, count_wins(hand, runner.quiet()))
            finished.save(str(hand), rows[hand])
    joined = {field: b"".join(rows[hand][field] for hand in hands) for field in _ROW_SIZES}
    return {MATCHUPS_TABLE: {"wins": joined.pop("wins")}, ODDS_TABLE: joined}


def clear(work: Path) -> None:
    """Deletes the finished hands that `build` kept."""
    FinishedParts(work, _ROW_SIZES).clear(map(str, STARTING_HANDS))


def count_wins(hand: StartingHand, runner: Runner) -> list[int]:
    """The number of boards on which the hand beats each of the 1,326 combos."""
    players = format_cards(hand.example), "random"
    spot = read_spot(players, "", "", "holdem", Wanted(combos=True)).listed()
    opponent_cells = enumeration.run(Job(spot), runner).combos(spot.order[1])
    losses = {
        combo: round(cell.weight - cell.win - cell.tie) for combo, cell in opponent_cells.items()
    }
    return [losses.get(combo, 0) for combo in combo_names()]


def _task(hand: StartingHand) -> CountingTask:
    hole = hand.example
    job = CountJob(hole, 0, FULL_DECK ^ hole, fewest=1, most=TABLE_OPPONENTS, rivals=True)
    return CountingTask(HIGH.name, job)


def _checked_row(hand: StartingHand, counts: Counts, wins: list[int]) -> Fields:
    """A hand's row of both tables, once counting and enumeration agree on its wins."""
    if sum(wins) != counts.by_ties(1)[0]:
        raise BuildError(f"the two methods disagree on how often {hand} beats a random hand")
    hero, rivals = list[int](), list[int]()
    for opponents in range(1, TABLE_OPPONENTS + 1):
        hero += counts.by_ties(opponents)
        rivals += counts.split_by_rivals(opponents)
    return {
        "hero": _pack(hero),
        "rivals": _pack(rivals),
        "wins": struct.pack(f"<{len(wins)}I", *wins),
    }


def _pack(counts: list[int]) -> bytes:
    return b"".join(count.to_bytes(COUNT_BYTES, "little") for count in counts)
