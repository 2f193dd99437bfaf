"""pokerodds beside itself: start-up, threads, scaling, memory and embedding."""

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

from .harness import Row, checksum, duration, in_turn, timed
from .inputs import range_spots, spots

EXAMPLES = Path(__file__).parent.parent / "examples"
COMMAND = str(Path(sys.executable).with_name("pokerodds"))
COPY_CSV = """import csv, sys
with open(sys.argv[1], newline="") as source, open(sys.argv[2], "w", newline="") as target:
    csv.writer(target).writerows(csv.reader(source))"""
BUSY = """import time, pokerodds
start = time.perf_counter()
pokerodds.equity(["22+,A2+"] * 4, stderr=1.5e-4, seed=1, threads=1)
print(time.perf_counter() - start)"""
# A child's peak memory starts at its parent's, so a small parent measures it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def python(code, *arguments):
    return run(sys.executable, "-c", code, *arguments)


def memory(job, megabytes, *command):
    peak = int(python(PEAK, *command)) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Row(
        f"Peak memory: {job}", f"{peak:.0f} MB", f"{megabytes} MB allowed", peak / megabytes, "<= 1"
    )


def beside(job, name, target, inputs, first, second):
    """The first call's time as a multiple of the second's."""
    (own, other), _ = in_turn(inputs, first, second)
    return Row(job, duration(own), f"{name} {duration(other)}", own / other, target)


def start_up():
    yield beside(
        "`import pokerodds` and one `evaluate`", "`import numpy`", "<= 1", spots(1, 21, 7),
        lambda spot: python(f"import pokerodds; pokerodds.evaluate('{spot[0]}')"),
        lambda _: python("import numpy"),
    )  # fmt: skip
    yield beside(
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


def views():
    hands = [(one, other, board) for one, other, board in spots(4, 101, 2, 2, 3)]
    randoms = [(hole, "random", "random", "random", board) for hole, board in spots(5, 31, 2, 3)]
    for view, what, inputs in [
        (po.outs, "two hands", hands),
        (po.outs, "a hand and three random", randoms),
        (po.outs, "two ranges", range_spots(6, 51, 3)),
        (po.grid, "two ranges", range_spots(7, 51, 3)),
    ]:
        yield beside(
            f"`{view.__name__}` on a flop, {what}", "`equity`", "<= 3", inputs,
            lambda spot, view=view: view(spot[:-1], spot[-1], threads=1),
            lambda spot: po.equity(spot[:-1], spot[-1], threads=1),
        )  # fmt: skip


def two_threads():
    def rivers(seed, threads):
        return po.odds_many(deals[seed][:, :2], deals[seed][:, 2:], 9, threads=threads).sum()

    def counted(spot, threads):
        return po.odds(spot[0], "", 3, dead=spot[1], threads=threads)

    def swept(spot, threads):
        return po.equity(spot[:2], dead="2c", method="exact", threads=threads)

    def omaha(spot, threads):
        return po.equity([spot[0], "random"], spot[1], "", "omaha", method="exact", threads=threads)

    def sampled(spot, threads):
        return po.equity(spot[:2] * 3, stderr=2e-4, seed=1, threads=threads)

    deals = [po.deal_many(20_000, seed=seed) for seed in range(16)]
    for job, inputs, call in [
        ("`odds_many`, 20,000 rivers against 9", range(16), rivers),
        ("`odds` preflop against 3, a dead card", spots(9, 15, 2, 1), counted),
        ("two ranges preflop, a dead card", range_spots(8, 15, 0), swept),
        ("Omaha against random on a flop", spots(10, 15, 4, 3), omaha),
        ("six ranges, sampled", range_spots(8, 15, 0), sampled),
    ]:
        (one, two), answers = in_turn(
            inputs, *(lambda given, n=n, call=call: call(given, n) for n in (1, 2))
        )
        if answers[0] != answers[1]:
            raise SystemExit(f"{job}: two threads give another answer")
        yield Row(
            f"Two threads: {job}",
            duration(two),
            f"one thread {duration(one)}",
            one / two,
            ">= 1.7",
            checksum(answers[0]),
        )


def two_cores():
    """The most that two threads could gain here: virtual cores often share a physical one."""

    def at_once(count):
        command = [sys.executable, "-c", BUSY]
        children = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(count)]
        return max(float(child.communicate()[0]) for child in children)

    _, times = in_turn(range(8), lambda _: at_once(1), lambda _: at_once(2))
    one, two = np.median(times, axis=1)
    job = "Two processes at once, each sampling by itself"
    yield Row(job, duration(two), f"one alone {duration(one)}", 2 * one / two, "")


def ten_times_the_hands():
    cards = np.tile(po.deal_many(10_000_000, seed=1), (10, 1))
    out = np.ones(len(cards), np.uint16)
    yield beside(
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
            yield beside(
                f"`batch`, {rows} rows", "a copy with `csv`", "<= 5", range(6), batch(path),
                lambda _, path=path: python(COPY_CSV, path, target),
            )  # fmt: skip
        yield beside(
            "`batch`, a million rows", "100,000", "<= 12", range(6), batch(large), batch(small)
        )
        yield memory("`batch`, a million rows", 150, COMMAND, "batch", large, "-o", target)


def query_memory():
    yield memory("a flop against 9", 60, COMMAND, "odds", "AhKh", "-b", "Kd9h4h", "-n", "9")
    yield memory("preflop against 22", 60, COMMAND, "odds", "AhKh", "-n", "22")
    yield memory(
        "ten ranges by combo",
        200,
        COMMAND,
        "equity",
        *["22+,A2+,K9+"] * 10,
        "--combos",
        "--stderr",
        "0.002",
    )


def interrupts():
    """The longest wait from Ctrl-C to the exit, over several moments in each long job."""

    def wait_after(seconds, arguments):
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
        ("millions of Omaha pattern hands", "equity -g omaha6 A***** KK**** --stderr 1e-5"),
    ]:
        longest = max(wait_after(0.5 + 0.37 * step, arguments) for step in range(8))
        yield Row(f"Ctrl-C: {job}", duration(longest), "0.5 s allowed", longest / 0.5, "<= 1")


def embedded():
    with tempfile.TemporaryDirectory() as folder:
        _, table = po.export_tables(folder)
        run(
            "cc",
            "-O3",
            "-shared",
            "-fPIC",
            f"-I{folder}",
            EXAMPLES / "evaluate.c",
            table,
            "-o",
            f"{folder}/c.so",
        )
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
    for name, own, found in zip(("C", "Numba"), times, totals, strict=True):
        if found != [int(part.sum()) for part in strengths]:
            raise SystemExit(f"the {name} example gives other strengths")
        job, other = (
            f"The {name} example, 2 million hands",
            f"portable `evaluate_many` {duration(portable)}",
        )
        yield Row(job, duration(own), other, portable / own, ">= 0.5", checksum(found))


JOBS = [
    start_up,
    slowest_rivers,
    views,
    two_threads,
    two_cores,
    ten_times_the_hands,
    batch_command,
    query_memory,
    interrupts,
    embedded,
]
