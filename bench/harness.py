"""Timing, and the table that the results go in."""

import statistics
import subprocess
import sys
import time
import zlib
from dataclasses import dataclass

import numpy as np

# A call of microseconds that follows one of seconds finds the processor's caches cold, and would
# measure mostly that. So each side answers several questions before the other has its turn.
TURN = 10
NOISE = 1.1  # a ratio of two times moves by as much from run to run, on a shared host


@dataclass
class Row:
    job: str
    ours: str
    other: str
    ratio: float
    target: str  # such as ">= 200", or "" for a figure that is only reported
    checksum: str = ""
    leeway: float = NOISE  # the factor by which it may miss its target

    @property
    def shortfall(self):
        """The factor by which the row misses its target, which is at most 1 if it meets it."""
        if not self.target:
            return 0
        sign, bound = self.target.split()[:2]
        return float(bound) / self.ratio if sign == ">=" else self.ratio / float(bound)

    @property
    def holds(self):
        return self.shortfall <= self.leeway

    def __str__(self):
        ratio = f"{self.ratio:,.0f}" if self.ratio >= 100 else f"{self.ratio:.3g}"
        near = " (just short)" if self.shortfall > 1 else ""
        target = self.target + (near if self.holds else " **missed**")
        return f"| {self.job} | {self.ours} | {self.other} | {ratio} | {target} | {self.checksum} |"


def measure(job):
    """A job's rows. If one misses its target, the job runs twice more and the medians count."""
    rows = list(job())
    if all(row.holds for row in rows):
        return rows
    runs = zip(rows, list(job()), list(job()), strict=True)
    return [sorted(timings, key=lambda row: row.ratio)[1] for timings in runs]


def timed(call, *arguments, **options):
    start = time.perf_counter()
    result = call(*arguments, **options)
    return time.perf_counter() - start, result


def duration(seconds):
    unit, scale = next(
        u
        for u in (("s", 1), ("ms", 1e3), ("µs", 1e6), ("ns", 1e9))
        if seconds * u[1] >= 0.9995 or u[0] == "ns"
    )
    return f"{seconds * scale:.3g} {unit}"


def checksum(answers):
    return f"{zlib.crc32(repr(answers).encode()):08x}"


def in_turn(inputs, *calls, turn=1):
    """Runs the calls in turn on the same inputs, `turn` inputs at a time, after one to warm up.

    Returns each call's median time and its answers.
    """
    spare, *inputs = inputs
    runs = [[] for _ in calls]
    for call in calls:
        call(spare)
    for start in range(0, len(inputs), turn):
        for call, call_runs in zip(calls, runs, strict=True):
            call_runs += [timed(call, given) for given in inputs[start : start + turn]]
    times = [statistics.median(seconds for seconds, _ in call_runs) for call_runs in runs]
    return times, [[answer for _, answer in call_runs] for call_runs in runs]


def check_agreement(job, ours, theirs, tolerance):
    for our_answer, their_answer in zip(ours, theirs, strict=True):
        if abs(our_answer - their_answer) > tolerance:
            raise SystemExit(f"{job}: the answers differ, {our_answer} against {their_answer}")


def duel(job, peer, target, inputs, ours, theirs):
    """Both sides answer the same questions with one number each."""
    (our_time, their_time), answers = in_turn(inputs, ours, theirs, turn=TURN)
    check_agreement(job, *answers, 1e-6)
    digest = checksum([round(answer, 9) for answer in answers[0]])
    return Row(
        job,
        duration(our_time),
        f"{peer} {duration(their_time)}",
        their_time / our_time,
        target,
        digest,
    )


# A child's peak memory starts at its parent's, so a small parent measures it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def python(code, *arguments):
    return run(sys.executable, "-c", code, *arguments)


def memory(job, most, *command):
    """A command's peak, as a multiple of that of Python with typer and rich."""
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    bare = sys.executable, "-c", "import typer, rich.table"
    peak, bare_peak = (int(python(PEAK, *one)) / unit for one in (command, bare))
    baseline = f"`import typer, rich.table` {bare_peak:.0f} MB"
    return Row(
        f"Peak memory: {job}", f"{peak:.0f} MB", baseline, peak / bare_peak, f"<= {most}", leeway=1
    )


def time_ratio(job, name, target, inputs, first, second):
    """The first call's time as a multiple of the second's."""
    (first_time, second_time), _ = in_turn(inputs, first, second)
    return Row(
        job,
        duration(first_time),
        f"{name} {duration(second_time)}",
        first_time / second_time,
        target,
    )


def to_error(times, answers):
    """Each sampler's time to an error of 0.05%, by the variance that its answers really have."""
    variances = [np.mean(np.var(found, axis=0, ddof=1)) for found in answers]
    noise = (sum(variances) / len(answers[0])) ** 0.5
    check_agreement("sampling", *np.mean(answers, axis=1), 8 * noise)
    return [time * variance / 5e-4**2 for time, variance in zip(times, variances, strict=True)]
