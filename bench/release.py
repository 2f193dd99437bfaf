"""pokerodds beside its first release, which `make bench` installs. Each has its own process."""

import json
import os
import statistics
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from .harness import Row, check_agreement, checksum, duration, to_error
from .inputs import range_spots, spots

RELEASE = Path(sys.prefix, "release")
WORKER = """import json, sys, time, pokerodds as po
print(po.__version__, flush=True)
for line in sys.stdin:
    name, players, options = json.loads(line)
    start = time.perf_counter()
    result = getattr(po, name)(players, threads=1, **options)
    seconds = time.perf_counter() - start
    answer = [one.equity for one in getattr(result, "players", [result])]
    print(json.dumps([seconds, answer]), flush=True)"""


@contextmanager
def worker(**environment):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", WORKER]
    with subprocess.Popen(command, env=os.environ | environment, **pipes) as child:

        def ask(question):
            print(json.dumps(question), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        yield child.stdout.readline(), ask


def side_by_side(questions):
    """Each version's median time and its answers. The first question only warms up."""
    with worker() as (version, ours), worker(PYTHONPATH=str(RELEASE)) as (released, theirs):
        if version == released:
            raise SystemExit(f"the release is not in {RELEASE}; run `make bench`")
        runs = [[ask(question) for question in questions][1:] for ask in (ours, theirs)]
    times = [statistics.median(seconds for seconds, _ in own) for own in runs]
    return times, [[answer for _, answer in own] for own in runs]


def row(job, target, own, other, answers):
    digest = checksum(np.round(answers, 9).tolist())
    return Row(job, duration(own), duration(other), other / own, target, digest)


def release_exact():
    def omaha(name, game):
        deals = spots(game, 3, 4, 3)
        return [(name, [hole, "random"], {"board": flop, "game": game}) for hole, flop in deals]

    dead = (card for (card,) in spots(3, 5, 1))
    for job, target, questions in [
        ("Omaha against a random hand on a flop", ">= 30 (aim 200)", omaha("equity", "omaha")),
        ("Its `outs`", ">= 30 (aim 200)", omaha("outs", "omaha")),
        ("The same `equity` in `omaha8`", ">= 20 (aim 100)", omaha("equity", "omaha8")),
        ("Two known hands and a random one, preflop", ">= 10 (aim 50)",
         [("equity", [*hands, "random"], {}) for hands in spots(1, 5, 2, 2)]),
        ("Two ranges preflop, with a dead card", ">= 5 (aim 20)",
         [("equity", spot[:2], {"dead": next(dead)}) for spot in range_spots(2, 5, 0)]),
        ("Stud, two hands of five cards", ">= 10 (aim 50)",
         [("equity", hands, {"game": "stud"}) for hands in spots(4, 31, 5, 5)]),
    ]:  # fmt: skip
        times, answers = side_by_side([(*q[:2], q[2] | {"method": "exact"}) for q in questions])
        check_agreement(job, *map(np.ravel, answers), 1e-9)
        yield row(job, target, *times, answers[0])


def release_sampled():
    nine = [*(f"{15 + 5 * n}%" for n in range(8)), "TT+,AQs+,AKo"]
    for job, target, players, options in [
        ("Nine overlapping ranges on a turn", ">= 10 (aim 40)", nine, {"board": "Kd9h4h2c"}),
        ("An Omaha hand against five random hands", ">= 3 (aim 8)",
         ["AsKsQdJc", *["random"] * 5], {"game": "omaha"}),
    ]:  # fmt: skip
        options |= {"method": "sample", "stderr": 0.001}
        times, answers = side_by_side(
            [("equity", players, options | {"seed": n}) for n in range(31)]
        )
        yield row(f"{job}, to 0.05%", target, *to_error(times, answers), answers[0])


JOBS = [release_exact, release_sampled]
