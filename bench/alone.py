"""pokerodds against itself: start-up, scaling, memory and embedding."""

import ctypes
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import pokerodds as po
from pokerodds.core.ranking import use_simd

from .harness import Row, checksum, duration, in_turn, memory, python, run, time_ratio, timed
from .inputs import spots

EXAMPLES = Path(__file__).parent.parent / "examples"
COMMAND = str(Path(sys.executable).with_name("pokerodds"))
COPY_CSV = """import csv, sys
with open(sys.argv[1], newline="") as source, open(sys.argv[2], "w", newline="") as target:
    csv.writer(target).writerows(csv.reader(source))"""


def start_up():
    yield time_ratio(
        "`import pokerodds` and one `evaluate`", "`import numpy`", "<= 1", spots(1, 21, 7),
        lambda spot: python(f"import pokerodds; pokerodds.evaluate('{spot[0]}')"),
        lambda _: python("import numpy"),
    )  # fmt: skip
    yield time_ratio(
        "A river against 9 at the command line", "`import typer, rich.table`", "<= 1.5",
        spots(2, 21, 2, 5),
        lambda spot: run(COMMAND, "odds", spot[0], "-b", spot[1], "-n", "9"),
        lambda _: python("import typer, rich.table"),
    )  # fmt: skip


def slowest_rivers():
    for opponents in (2, 9, 22):
        times = [
            timed(lambda s=spot, n=opponents: po.odds(*s, n).equity)[0]
            for spot in spots(3, 20_000, 2, 5)
        ]
        median, slow = np.percentile(times[1:], [50, 99])
        job = f"Rivers against {opponents}: where the slowest 1% begin"
        yield Row(job, duration(slow), f"median {duration(median)}", slow / median, "")


def ten_times_the_hands():
    cards = np.tile(po.deal_many(10_000_000, seed=1), (10, 1))
    out = np.ones(len(cards), np.uint16)
    yield time_ratio(
        "`evaluate_many`, 100 million hands", "10 million", "<= 12", range(6),
        lambda _: po.evaluate_many(cards, threads=1, out=out).size,
        lambda at: po.evaluate_many(cards[at * 10**7 :][: 10**7], threads=1, out=out[: 10**7]).size,
    )  # fmt: skip


def batch_command():
    with tempfile.TemporaryDirectory() as folder:
        small, large, target = (os.path.join(folder, name) for name in ("small", "large", "out"))
        for path, rows in ((small, 100_000), (large, 1_000_000)):
            texts = po.format_many(po.deal_many(rows, seed=rows))
            lines = (f"{number},{text[:4]},{text[4:]}\n" for number, text in enumerate(texts))
            Path(path).write_text("id,hand,board\n" + "".join(lines))

        def batch(path):
            return lambda _: run(COMMAND, "batch", path, "-o", target)

        for path, rows in ((small, "100,000"), (large, "a million")):
            yield time_ratio(
                f"`batch`, {rows} rows", "a copy with `csv`", "<= 5", range(6), batch(path),
                lambda _, path=path: python(COPY_CSV, path, f"{path}.copy"),
            )  # fmt: skip
        yield time_ratio(
            "`batch`, a million rows", "100,000", "<= 12", range(6), batch(large), batch(small)
        )
        yield memory("`batch`, a million rows", 4, COMMAND, "batch", large, "-o", target)


def query_memory():
    yield memory("a flop against 9", 3, COMMAND, "odds", "AhKh", "-b", "Kd9h4h", "-n", "9")
    yield memory("preflop against 22", 3, COMMAND, "odds", "AhKh", "-n", "22")
    ranges = ["22+,A2+,K9+"] * 10
    yield memory("ten ranges by combo", 10, COMMAND, "equity", *ranges, "--combos", "--stderr=.002")


def interrupts():
    """The longest wait from Ctrl-C to the exit, over several moments in each long job."""

    def wait_after(seconds, arguments):
        # A shell starts background jobs with Ctrl-C ignored, which a child would inherit.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        child = subprocess.Popen([COMMAND, *arguments.split()], stdout=subprocess.DEVNULL)
        time.sleep(seconds)
        child.send_signal(signal.SIGINT)
        waited, status = timed(child.wait)
        if status != 130:
            raise SystemExit(f"{arguments}: ended with status {status} on Ctrl-C")
        return waited

    for job, arguments in [
        ("ten Omaha hands, exact", "equity -g omaha8 --exact" + " random" * 10),
        ("three wide ranges preflop, exact", "equity 40% 50% 60% --exact"),
        ("nine random hands and a dead card, exact", "equity 7s2h -d 3c --exact" + " random" * 9),
        ("ten crowded ranges, sampled", "equity --stderr 1e-5" + " TT+,AT+,KT+,QT+,JT" * 10),
        ("two six-card Omaha ranges, sampled", "equity -g omaha6 A***** KK**** --stderr 1e-5"),
    ]:
        longest = max(wait_after(0.5 + 0.37 * step, arguments) for step in range(8))
        (start,), _ = in_turn(range(6), lambda _: run(COMMAND, "--version"))
        other = f"`--version` {duration(start)}"
        yield Row(f"Ctrl-C: {job}", duration(longest), other, longest / start, "<= 2")


def embedded():
    with tempfile.TemporaryDirectory() as folder:
        _, table = po.export_tables(folder)
        sources = EXAMPLES / "evaluate.c", table
        run("cc", "-O3", "-shared", "-fPIC", f"-I{folder}", *sources, "-o", f"{folder}/c.so")
        compiled = ctypes.CDLL(f"{folder}/c.so").total_strength
    compiled.argtypes, compiled.restype = [ctypes.c_void_p, ctypes.c_long], ctypes.c_long
    jitted = runpy.run_path(str(EXAMPLES / "numba_loop.py"))["total_strength"]
    use_simd(False)
    (portable, *times), (strengths, *totals) = in_turn(
        [po.deal_many(2_000_000, seed=seed) for seed in range(8)],
        lambda cards: po.evaluate_many(cards, threads=1),
        lambda cards: compiled(cards.ctypes.data, len(cards)),
        jitted,
    )
    use_simd(True)
    for name, seconds, found in zip(("C", "Numba"), times, totals, strict=True):
        if found != [int(part.sum()) for part in strengths]:
            raise SystemExit(f"the {name} example gives other strengths")
        job = f"The {name} example, 2 million hands"
        other = f"portable `evaluate_many` {duration(portable)}"
        yield Row(job, duration(seconds), other, portable / seconds, ">= 0.5", checksum(found))


JOBS = [
    start_up,
    slowest_rivers,
    ten_times_the_hands,
    batch_command,
    query_memory,
    interrupts,
    embedded,
]
