"""Two threads beside two separate processes: virtual cores often share a physical one."""

import multiprocessing
import statistics
from concurrent.futures import ProcessPoolExecutor

import pokerodds as po

from .harness import Row, checksum, duration, timed
from .inputs import range_spots, spots


def rivers(deals, threads):
    return po.odds_many(deals[:, :2], deals[:, 2:], 9, threads=threads).sum()


def counted(spot, threads):
    return po.odds(spot[0], "", 3, dead=spot[1], threads=threads)


def swept(spot, threads):
    return po.equity([*spot[:2], "30%"], spot[2], method="exact", threads=threads)


def omaha(spot, threads):
    return po.equity(["5%", "10%"], spot[0], "", "omaha", method="exact", threads=threads)


def sampled(spot, threads):
    return po.equity(spot[:2] * 3, stderr=1e-4, seed=1, threads=threads)


def two_threads():
    """Two processes do the job twice in some time, so two threads could do it once in half."""
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for job, inputs, call in [
            (
                "`odds_many`, rivers against 9",
                [po.deal_many(20_000, seed=n) for n in range(12)],
                rivers,
            ),
            ("`odds` preflop against 3, a dead card", spots(9, 11, 2, 1), counted),
            ("three ranges on a flop", range_spots(8, 11, 3), swept),
            ("two Omaha ranges on a flop", spots(10, 11, 3), omaha),
            ("six ranges, sampled", range_spots(8, 11, 0), sampled),
        ]:
            times, answers = [], []
            for given in inputs:
                apart = list(pool.map(timed, [call] * 2, [given] * 2, [1] * 2))
                threaded, answer = timed(call, given, 2)
                if answer != apart[0][1]:
                    raise SystemExit(f"{job}: two threads give another answer")
                times.append((threaded, statistics.mean(seconds for seconds, _ in apart) / 2))
                answers.append(answer)
            threaded, best = map(statistics.median, zip(*times[1:], strict=True))
            other = f"two processes {duration(best)}"
            yield Row(
                f"Two threads: {job}",
                duration(threaded),
                other,
                best / threaded,
                ">= 0.9",
                checksum(answers),
            )


JOBS = [two_threads]
