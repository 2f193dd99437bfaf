"""Prize money and shove or fold, each beside an exact count that takes about half a second."""

import random
import sys
from functools import partial

import pokerodds as po

from .harness import memory, time_ratio

YARDSTICK = "four ranges on a turn"


def yardstick(_):
    return po.equity(["15%", "20%", "25%", "30%"], "Kd9h4h2c", method="exact", threads=1)


def icm():
    for players, paid, target in [(1000, 150, "<= 0.5"), (10_000, 1500, "")]:
        rng, prizes = random.Random(players), [1e5 / place for place in range(1, paid + 1)]
        yield time_ratio(
            f"`icm`, {players:,} players with {paid:,} paid", YARDSTICK, target,
            [[rng.lognormvariate(10, 1) for _ in range(players)] for _ in range(6)],
            lambda stacks, prizes=prizes: po.icm(stacks, prizes), yardstick,
        )  # fmt: skip


def push_fold():
    """On two threads. The yardstick takes about half a second, so "<= 2.5" is about a second."""
    field = {"prizes": [1e5 / place for place in range(1, 76)], "others": [35] * 500}
    for seats, words, options, target in [
        (2, "in chips", {}, ""),
        (6, "in chips", {}, "<= 2.5"),
        (9, "in chips", {}, "<= 7"),
        (9, "in prize money", {"prizes": [50, 30, 20]}, "<= 7"),
        (9, "with 500 other stacks and 75 paid", field, "<= 20"),
    ]:
        rng = random.Random(seats)
        yield time_ratio(
            f"`push_fold`, {seats} seats, {words}", YARDSTICK, target,
            [[rng.randint(4, 30) for _ in range(seats)] for _ in range(5)],
            partial(po.push_fold, bb_ante=1, threads=2, **options), yardstick,
        )  # fmt: skip


def push_fold_memory():
    table = "12,7,30,9,15,4,22,11,10 --ante 0.125 --prizes 300,200,25x9 --others 35bbx500"
    command = sys.executable, "-m", "pokerodds", "shove", *table.split()
    yield memory("`shove`, 9 seats with 500 other stacks", 10, *command)


JOBS = [icm, push_fold, push_fold_memory]
