"""Studying a spot: outs, grids, flop reports, side pots and Omaha ranges."""

import sys
import tempfile
from itertools import combinations
from pathlib import Path

import pokerodds as po

from .harness import Row, beside, duration, memory, python, within
from .inputs import DECK, range_spots, spots

# Ranges are remembered, so each of these is timed in a new process, after the imports.
FIRST_TIME = """import sys, time, numpy, pokerodds as po
po.equity(["AhKh", "QQ"]); po.Range("AAKK", "omaha")
start = time.perf_counter()
eval(sys.argv[1])
print(time.perf_counter() - start)"""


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


def first_time(job, seconds, call):
    own = sorted(float(python(FIRST_TIME, call)) for _ in range(5))[2]
    return Row(job, duration(own), f"{duration(seconds)} allowed", own / seconds, "<= 1")


def flop_reports():
    yield first_time("`flop_report`, a 30% range", 1, "po.flop_report('30%', threads=1)")
    yield beside(
        "The same against a range", "1,755 `equity` calls", "<= 1.5",
        [(po.Range(f"{28 + n}%"), po.Range(f"{13 + n}%")) for n in range(4)],
        lambda both: po.flop_report(both[0], against=both[1], threads=1).equity,
        lambda both: [po.equity(both, flop, threads=1).exact for flop in po.flops("all")],
    )  # fmt: skip


def side_pots():
    for what, inputs in [
        ("three Omaha hands on a flop", [(*spot, "omaha") for spot in spots(11, 101, 4, 4, 4, 3)]),
        (
            "three hold'em hands preflop",
            [(*spot, "", "holdem") for spot in spots(12, 101, 2, 2, 2)],
        ),
    ]:
        yield beside(
            f"`all_in`, {what}", "`equity`", "<= 2" if "Omaha" in what else "", inputs,
            lambda spot: po.all_in(spot[:3], [25, 100, 60], spot[3], game=spot[4], threads=1),
            lambda spot: po.equity(spot[:3], spot[3], game=spot[4], threads=1),
        )  # fmt: skip
    yield within(
        "`payouts`, six hands", 20e-6, spots(13, 2001, *[2] * 6, 5),
        lambda spot: po.payouts(spot[:6], spot[6], [10, 20, 30, 30, 25, 30]),
    )  # fmt: skip


def omaha_ranges():
    typical = "po.Range('AA,KK$ds,[A-T][A-T][A-T][A-T],JT98-:xxyy,A[K-9]:xx!RRR', 'omaha')"
    filtered = "po.Range('****', 'omaha').keep('two_pair+,nfd,wrap', 'Th9h4c')"
    versus = "po.equity(['AsKsQdJc', '15%'], 'Th9h4c', '', 'omaha', method='exact', threads=1)"
    six = "po.equity(['A*****', 'random'], game='omaha6', threads=1)"
    seven = "po.equity([r + '*****' for r in 'AKQJT98'], game='omaha6', samples=1000, threads=1)"
    ten = "po.equity([r + '***' for r in 'AKQJT98765'], game='omaha', samples=1000, threads=1)"
    yield first_time("Omaha: reading a range", 0.05, typical)
    yield first_time("Omaha: a filter on all hands", 0.1, filtered)
    yield first_time("Omaha: a hand against `15%` on a flop, exact", 0.5, versus)
    yield first_time("Omaha: setting up ten ranges", 2, ten)
    yield first_time("Omaha: setting up seven six-card ranges", 2, seven)
    with tempfile.TemporaryDirectory() as folder:
        path, hands = Path(folder, "export.csv"), enumerate(combinations(DECK, 4))
        path.write_text("".join(f"{''.join(hand)},{n % 100 / 100},{n % 7}\n" for n, hand in hands))
        export = f"po.Range.read({str(path)!r}, game='omaha')"
        yield first_time("Omaha: opening an export of 270,725 lines", 2, export)
        for job, megabytes, call in [
            ("that export", 150, export),
            ("an Omaha hand against `15%`", 150, versus),
            ("`A*****` against a random hand", 200, six),
        ]:
            yield memory(job, megabytes, sys.executable, "-c", FIRST_TIME, call)


JOBS = [views, flop_reports, side_pots, omaha_ranges]
