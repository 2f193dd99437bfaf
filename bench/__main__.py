"""python -m bench [word ...] runs the jobs whose names hold one of the words, or all of them."""

import platform
import sys

from pokerodds.core.ranking import has_avx2

from . import (
    alone,
    bots,
    browser,
    budget,
    histories,
    page,
    peers,
    release,
    solvers,
    studies,
    threads,
    tournaments,
)
from .harness import measure

print(f"Python {platform.python_version()} on {platform.machine()}, AVX2: {has_avx2()}")
missed = 0
for listed, other in [
    (peers.JOBS, "Peer"),
    (release.JOBS, "The newest release"),
    (solvers.JOBS, "The newest release"),
    (bots.JOBS, "Beside"),
    (studies.JOBS + histories.JOBS + tournaments.JOBS + page.JOBS, "Beside"),
    (browser.JOBS, "Beside"),
    (budget.JOBS + threads.JOBS + alone.JOBS, "Beside"),
]:
    jobs = [job for job in listed if any(w in job.__name__ for w in sys.argv[1:] or [""])]
    if jobs:
        print(f"\n| Job | pokerodds | {other} | Ratio | Target | Checksum |\n{'| --- ' * 6}|")
    for job in jobs:
        for row in measure(job):
            print(row, flush=True)
            missed += not row.holds
sys.exit(f"\ntargets missed: {missed}" if missed else 0)
