"""Prize money and shove or fold, each beside an exact count that takes about half a second."""

import random

import pokerodds as po

from .harness import time_ratio


def yardstick(_):
    return po.odds("AhKh", opponents=3, dead="2c", threads=1)


def icm():
    for players, paid, target in [(1000, 150, "<= 0.5"), (10_000, 1500, "")]:
        rng, prizes = random.Random(players), [1e5 / place for place in range(1, paid + 1)]
        yield time_ratio(
            f"`icm`, {players:,} players with {paid:,} paid", "`odds` with a dead card", target,
            [[rng.lognormvariate(10, 1) for _ in range(players)] for _ in range(6)],
            lambda stacks, prizes=prizes: po.icm(stacks, prizes), yardstick,
        )  # fmt: skip


def push_fold():
    for seats, prizes in [(2, None), (9, None), (9, [50, 30, 20])]:
        rng = random.Random(seats)
        yield time_ratio(
            f"`push_fold`, {seats} seats, in {'prize money' if prizes else 'chips'}",
            "`odds` with a dead card", "<= 5" if seats == 9 else "",
            [[rng.randint(4, 30) for _ in range(seats)] for _ in range(10)],
            lambda stacks, prizes=prizes: po.push_fold(stacks, bb_ante=1, prizes=prizes), yardstick,
        )  # fmt: skip


JOBS = [icm, push_fold]
