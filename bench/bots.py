"""The kernels for bots, each beside the time that `evaluate_many` takes for a hand."""

import sys
import tempfile
from pathlib import Path

import numpy as np

import pokerodds as po

from .harness import Row, check_agreement, duration, in_turn, run, timed

COMBOS = po.all_combos()


def scaled(job, most, aim, inputs, call, rows=1):
    """The ratio is the time of one row, in hands of `evaluate_many`."""
    hands = po.deal_many(2_000_000, seed=1)
    out = np.ones(len(hands), np.uint16)
    (seconds,), _ = in_turn(inputs, call)
    (unit,), _ = in_turn(range(21), lambda _: po.evaluate_many(hands, threads=1, out=out).size)
    seconds, unit = seconds / rows, unit / len(hands)
    target = f"<= {most:.3g} (aim {aim:.3g})"
    return Row(job, duration(seconds), f"`evaluate_many` {duration(unit)}", seconds / unit, target)


def numpy_river(weights, board):
    """Sorting and running totals, for all combos and then for those with each card."""
    live = ~np.isin(COMBOS, board).any(axis=1)
    combos, weights = COMBOS[live], weights[live]
    _, place = np.unique(po.evaluate_many(combos, board, threads=1), return_inverse=True)
    at = np.zeros((52, place.max() + 1))
    np.add.at(at, (combos, place[:, None]), weights[:, None])
    worth, held = at.cumsum(axis=1) - at / 2, at.sum(axis=1)
    won = worth.sum(axis=0)[place] / 2 - worth[combos, place[:, None]].sum(axis=1) + weights / 2
    equities = np.full(len(COMBOS), np.nan)
    equities[live] = won / (weights.sum() - held[combos].sum(axis=1) + weights)
    return equities


def bot_rivers():
    rng = np.random.default_rng(1)
    inputs = [(rng.random(1326), board) for board in po.deal_many(2002, 5, seed=1).tolist()]

    def ours(given):
        return po.combo_equities(*given, threads=1)

    yield scaled("`combo_equities` on a river", 20_000, 5300, inputs, ours)
    (our_time, their_time), answers = in_turn(
        inputs[:201], ours, lambda given: numpy_river(*given), turn=50
    )
    check_agreement("rivers", *(np.nan_to_num(found).ravel() for found in answers), 1e-9)
    yield Row(
        "The same", duration(our_time), f"NumPy {duration(their_time)}", our_time / their_time, ""
    )


def bot_arrays():
    index, count = po.HandIndex([2, 3]), 100_000
    yield scaled(
        "`equity_histograms` on a flop", 1e7, 2.7e6, po.deal_many(32, 3, seed=2).tolist(),
        lambda flop: po.equity_histograms(flop, threads=1).shape,
    )  # fmt: skip
    yield scaled(
        "`HandIndex([2, 3]).index`, a hand", 40, 13,
        [po.deal_many(count, 5, seed=seed) for seed in range(12)],
        lambda cards: index.index(cards, threads=1).size, count,
    )  # fmt: skip
    yield scaled(
        "`equity_many`, two hands on a flop, a row", 2700, 670,
        [po.deal_many(count, 7, seed=seed) for seed in range(6)],
        lambda c: po.equity_many([c[:, :2], c[:, 2:4]], c[:, 4:], threads=1).size, count,
    )  # fmt: skip


def bot_histogram_file():
    example = Path(__file__).parent.parent / "examples/flop_histograms.py"
    with tempfile.TemporaryDirectory() as folder:
        seconds, _ = timed(run, sys.executable, example, Path(folder, "flops.npy"))
    job = "Histograms of all 1,286,792 flop classes, to a file, on two cores"
    flops = po.deal_many(12, 3, seed=2).tolist()
    (one,), _ = in_turn(flops, lambda flop: po.equity_histograms(flop, threads=1).shape)
    other = f"1,755 calls on one core {duration(1755 * one)}"
    yield Row(job, duration(seconds), other, seconds / (1755 * one), "<= 1.5")


JOBS = [bot_rivers, bot_arrays, bot_histogram_file]
