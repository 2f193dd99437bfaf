"""Write the equity histogram of each of the 1,286,792 flop classes to a .npy file.

Row `HandIndex([2, 3]).index(hole + flop)` counts that hand's 1,081 runouts by its equity on the
river against a random hand. The file takes 129 MB.
"""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

import pokerodds as po

BINS = 50
INDEX = po.HandIndex([2, 3])
COMBOS = po.all_combos()


def rows_of(flop: str) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """The index and the histogram of each combo that the flop does not block."""
    board = po.parse_many([flop])
    live = ~np.isin(COMBOS, board).any(axis=1)
    hands = np.hstack([COMBOS[live], board.repeat(live.sum(), axis=0)])
    return INDEX.index(hands, threads=1), po.equity_histograms(flop, BINS, threads=1)[live]


def histograms_of(flops: list[str]) -> NDArray[np.uint16]:
    table = np.zeros((INDEX.size, BINS), np.uint16)
    # Threads are enough to use every core, as the library releases the GIL.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        done = pool.map(rows_of, flops)
        for numbers, histograms in track(done, "Flops", len(flops), console=Console(stderr=True)):
            table[numbers] = histograms
    return table


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="flop_histograms.npy")
    parser.add_argument(
        "--flops",
        default="all",
        metavar="SET",
        help="only these, such as monotone or Kd9h4h,7c7d2s; the other rows stay 0",
    )
    arguments = parser.parse_args()
    # Every flop is one of 1,755 with its suits renamed, so those reach every class.
    table = histograms_of(list(po.flops(arguments.flops)))
    np.save(arguments.file, table)
    print(f"filled {table.any(axis=1).sum():,} of {INDEX.size:,} rows")
