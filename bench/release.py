"""Everyday questions beside the newest release, which `make bench` installs.

A question is a Python expression, which each version works out in a process of its own. Statements
that end in "; " can stand before it, and are not timed.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np

from .harness import TURN, Row, check_agreement, checksum, duration, to_error
from .inputs import DECK, range_spots, spots

RELEASE = Path(sys.prefix, "release")
NO_SLOWER = ">= 0.75"  # beyond the noise of a shared host
WORKER = """import json, sys, time, numpy as np, pokerodds as po
po.equity(["AhKh", "QQ"]); po.Range("AAKK", "omaha")
print(po.__file__, flush=True)
for line in sys.stdin:
    setup, _, line = line.rpartition("; ")
    exec(setup)
    question = compile(line, "question", "eval")
    start = time.perf_counter()
    answer = eval(question)
    print(json.dumps([time.perf_counter() - start, float(answer)]), flush=True)"""


@contextmanager
def worker(released):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | ({"PYTHONPATH": str(RELEASE)} if released else {})
    with subprocess.Popen([sys.executable, "-c", WORKER], env=environment, **pipes) as child:
        if child.stdout.readline().startswith(str(RELEASE)) != released:
            raise SystemExit(f"the release is not in {RELEASE}; run `make bench`")

        def ask(questions):
            print(*questions, sep="\n", file=child.stdin, flush=True)
            return [json.loads(child.stdout.readline()) for _ in questions]

        yield ask


def summary(runs):
    times = [statistics.median(seconds for seconds, _ in side_runs) for side_runs in runs]
    return times, [[answer for _, answer in side_runs] for side_runs in runs]


def warm(questions):
    """Each version's median time and its answers. The first question only warms up."""
    runs = [], []
    with worker(False) as ours, worker(True) as theirs:
        turn = min(TURN, 1 + len(questions) // 20)
        for start in range(0, len(questions), turn):
            for ask, side_runs in zip((ours, theirs), runs, strict=True):
                side_runs += ask(questions[start : start + turn])
    return summary([side_runs[1:] for side_runs in runs])


def cold(question):
    """The same in new processes, for a question whose parts would be remembered."""
    runs = [], []
    for released in (False, True) * 5:
        with worker(released) as ask:
            runs[released].extend(ask([question]))
    return summary(runs)


def row(job, times, answers, target=NO_SLOWER, tolerance=1e-9):
    check_agreement(job, *answers, tolerance)
    (our_time, their_time), digest = times, checksum(np.round(answers[0], 9).tolist())
    return Row(job, duration(our_time), duration(their_time), their_time / our_time, target, digest)


def per_unit(job, setup, question, units, repeats=5, **options):
    """One question over and over, timed for each of its units, such as its rows."""
    times, answers = warm([f"{setup}; {question}", *[question] * repeats])
    return row(job, [seconds / units for seconds in times], answers, **options)


def equity(players, board="", dead="", game="holdem", **options):
    options = {"method": "exact", "threads": 1} | options
    return f"po.equity({players}, {board!r}, {dead!r}, {game!r}, **{options}).players[0].equity"


def release_holdem():
    ranges, bets = range_spots(7, 51, 3), [10, 20, 30, 30, 25, 30]
    for job, questions in {
        "`odds`, a river against two":
            [f"po.odds({hole!r}, {board!r}, 2).win" for hole, board in spots(1, 501, 2, 5)],
        "Two known hands and a random one, preflop":
            [equity([*hands, "random"]) for hands in spots(1, 11, 2, 2)],
        "Two ranges preflop, with a dead card":
            [equity(list(s[:2]), dead=s[2]) for s in range_spots(2, 15, 1)],
        "`outs`, two ranges on a flop":
            [f"po.outs({s[:2]}, {s[2]!r}, threads=1).equity" for s in ranges],
        "`grid`, the same":
            [f"po.grid({s[:2]}, {s[2]!r}, threads=1).players[0].equity" for s in ranges],
        "`breakdown` of a range on a flop":
            [f"po.breakdown({s[0]!r}, {s[2]!r}).made['top_pair'].weight" for s in ranges],
        "`all_in`, three hands preflop":
            [f"po.all_in({s}, [25, 100, 60]).players[0].chips" for s in spots(12, 101, 2, 2, 2)],
        # It has no target: loops of its own for plain ints were quicker, and harder to read.
        "`payouts`, six hands":
            [f"po.payouts({s[:6]}, {s[6]!r}, {bets})[0]" for s in spots(13, 2001, *[2] * 6, 5)],
    }.items():  # fmt: skip
        yield row(job, *warm(questions), "" if job.startswith("`payouts`") else NO_SLOWER)


def release_other_games():
    flops = spots(3, 11, 4, 3)
    stud = [equity(hands, game="stud") for hands in spots(4, 31, 5, 5)]
    omaha = [equity([hole, "random"], flop, game="omaha") for hole, flop in flops]
    yield row("Stud, two hands of five cards", *warm(stud))
    yield row("Omaha: a hand against a random one on a flop", *warm(omaha))

    def setting_up(ranks, game, size):
        players = [rank.ljust(size, "*") for rank in ranks]
        return f"po.equity({players}, game={game!r}, samples=1000, threads=1).samples"

    with tempfile.TemporaryDirectory() as folder:
        path, hands = Path(folder, "export.csv"), enumerate(combinations(DECK, 4))
        path.write_text("".join(f"{''.join(hand)},{n % 100 / 100},{n % 7}\n" for n, hand in hands))
        for job, question in {
            "reading a range":
                "len(po.Range('AA,KK$ds,[A-T][A-T][A-T][A-T],JT98-:xxyy,A[K-9]:xx!RRR', 'omaha'))",
            "a filter on all hands":
                "len(po.Range('****', 'omaha').keep('two_pair+,nfd,wrap', 'Th9h4c'))",
            "setting up ten ranges": setting_up("AKQJT98765", "omaha", 4),
            "setting up seven six-card ranges": setting_up("AKQJT98", "omaha6", 6),
            "opening an export of 270,725 lines":
                f"len(po.Range.read({str(path)!r}, game='omaha'))",
        }.items():  # fmt: skip
            yield row(f"Omaha: {job}", *cold(question))


def release_long_answers():
    """Exact answers that the release makes a user wait for."""
    four = ["15%", "20%", "25%", "30%"]
    six_cards = "po.Range('random', 'omaha6')"
    one_flop = equity(["AsKsQdJc", "15%"], "Th9h4c", game="omaha")
    two_flops = equity(["AsKsQdJc", "15%"], "Th9h4c", game="omaha", second_board="Kd7s2s")
    for job, question, target in [
        ("Four ranges of 15% to 30% on a river", equity(four, "Kd9h4h2c7s"), ">= 20"),
        ("An Omaha hand against `15%` on a flop", one_flop, ">= 2"),
        ("The same on two flops", two_flops, ">= 3"),
        ("`breakdown` of all six-card hands on a flop",
            f"len(po.breakdown({six_cards}, 'Th9h4c').made['set'])", ">= 4"),
        ("A filter on them",
            f"len({six_cards}.keep('two_pair+,nfd,wrap', 'Th9h4c'))", ">= 4"),
    ]:  # fmt: skip
        yield per_unit(job, "pass", question, 1, 3, target=target)
    for opponents in (3, 8):
        odds = f"po.odds({{!r}}, '', {opponents}, dead={{!r}}, threads=1).win".format
        job = f"`odds` preflop against {opponents}, with a dead card"
        yield row(job, *warm([odds(*spot) for spot in spots(6, 8, 2, 1)]), ">= 2")


def release_sampled():
    nine = [*(f"{15 + 5 * n}%" for n in range(8)), "TT+,AQs+,AKo"]
    for job, spot in {
        "Nine overlapping ranges on a turn": (nine, "Kd9h4h2c"),
        "An Omaha hand against five random hands": (["AsKsQdJc", *["random"] * 5], "", "", "omaha"),
    }.items():
        times, answers = warm(
            [equity(*spot, method="sample", stderr=1e-3, seed=n) for n in range(151)]
        )
        our_time, other = to_error(times, np.array(answers)[..., None])
        yield Row(
            f"{job}, to 0.05%", duration(our_time), duration(other), other / our_time, ">= 0.6"
        )


def release_crowded_omaha():
    """Too slow to repeat until their variance shows, so each runs to the error that it states."""
    for job, players, seeds, target in [
        ("Six Omaha ranges of 5% to 30%", [f"{5 * n}%" for n in range(1, 7)], 11, ">= 2"),
        ("Nine of 15%", ["15%"] * 9, 3, ">= 5"),
    ]:
        ask = partial(equity, players, game="omaha", method="sample")
        (our_time, other), answers = warm([ask(samples=1000), *[ask(seed=n) for n in range(seeds)]])
        check_agreement(job, *answers, 0.003)
        times = duration(our_time), duration(other)
        yield Row(f"{job}, preflop, to 0.05%", *times, other / our_time, target)


JOBS = [
    release_holdem,
    release_other_games,
    release_long_answers,
    release_sampled,
    release_crowded_omaha,
]
