"""Threads, processes and executors."""

import gc
import multiprocessing
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import psutil
import pytest

import pokerodds as po
from pokerodds.tables.tablefile import data_folder
from support import python, sanitized

FIRST_CALLS = """
import sys, threading, pokerodds as po
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-6)
calls = [
    lambda: po.evaluate("AhKhQhJhTh") == 7462,
    lambda: str(po.odds("AhKh", "Kd9h4h2c7s").win) == "89/99",
    lambda: round(po.equity(["AcAs", "KhKd"]).players[0].equity, 7) == 0.8125549,
    lambda: po.evaluate_many([[51, 47, 43, 39, 35]]).tolist() == [7462],
    lambda: po.best_hand("Ah2c3c4c5c", game="razz").strength == 6175,
    lambda: len(po.Range("100%")) == 1326,
] * 4
gate = threading.Barrier(len(calls))
print(all(ThreadPoolExecutor(len(calls)).map(lambda call: (gate.wait(), call())[1], calls)))
"""


def test_many_threads_can_make_their_first_call_at_once():
    for _ in range(3):
        result = python("-c", FIRST_CALLS)
        assert (result.stdout, result.stderr) == ("True\n", "")


def test_the_tables_are_found_while_another_thread_is_still_importing_their_package(monkeypatch):
    """A module is in `sys.modules` a moment before its parent has it as an attribute."""
    folder = data_folder()
    monkeypatch.delattr(po, "data")
    assert data_folder() == folder


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("start", [pytest.param("fork", marks=pytest.mark.posix), "spawn"])
def test_jobs_give_the_same_answers_in_other_processes(start):
    jobs = [
        lambda **where: po.odds("AhKh", "", 2, "2c", **where),
        lambda **where: po.equity(["22+", "AT+", "KT+:0.5"], "2c3d", method="exact", **where),
        lambda **where: po.equity(
            ["AsKsQd", "AA23ds"], game="plo8", samples=99_999, seed=1, **where
        ),
        lambda **where: po.equity(["AhKh", "QQ", "JJ", "TT"], "2c", method="exact", **where),
        lambda **where: po.frequencies(7, **where),
    ]
    expected = [job(threads=2) for job in jobs]
    with ProcessPoolExecutor(2, multiprocessing.get_context(start)) as executor:
        assert [job(executor=executor) for job in jobs] == expected
        assert executor.submit(po.odds, "AhKh", "", 2, "2c", threads=2).result() == expected[0]
        assert list(executor.map(po.evaluate, ["AhKhQhJhTh"])) == [7462]


@pytest.mark.parametrize("threads", [1, 2])
def test_an_endless_job_reports_progress_and_stops_when_that_raises(threads):
    reports, running = [], threading.active_count()

    def progress(done, total):
        reports.append(done / total)
        if len(reports) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        po.equity(["random"] * 7, game="stud8", method="exact", threads=threads, progress=progress)
    assert 0 < reports[0] < reports[-1] < 1e-20
    assert threading.active_count() <= running


@pytest.mark.skipif(sanitized(), reason="the sanitizer holds on to freed memory")
def test_calls_leak_neither_objects_nor_memory():
    cards, bad = po.deal_many(600, seed=1), [1, 1, 2, 3, 4]

    def use(times):
        for _ in range(times):
            (
                po.evaluate("A♥K♥Q♥J♥T♥"),
                po.evaluate_many(cards),
                po.odds_many(cards[:3, :2], cards[:3, 2:], 4),
            )
            po.odds("AhKh", "2c3c4c5d", 3), po.outs(["AhKh", "QsQc"], "Qh7h2c3d")
            po.equity(["AA:0.5,KK", "QQ+"], "2c3c4c5d"), po.equity(["AA", "QQ+"], combos=True)
            po.equity(["AA:0.5,KK", "QQ+"], samples=9)
            for call in (po.evaluate, lambda row: po.evaluate_many([row])):
                with suppress(po.CardError):
                    call(bad)
        gc.collect()
        return sys.getallocatedblocks(), sys.getrefcount(bad), psutil.Process().memory_info().rss

    (blocks, references, memory), after = use(300), use(2000)
    assert after[0] - blocks < 500
    assert after[1] == references
    assert after[2] - memory < 2_000_000


SMALL_STACK = """
import threading, pokerodds as po
def work():
    po.odds("AhKh", "2c3c4c", 22), po.equity(["AA", "KK"]), po.evaluate_many(po.deal_many(2000))
    for players in (["AA,KQs", "JJ+"], ["AA", "KK", "QQ+"], ["Ah", "KK", "QQ", "JJ"], ["JJ+"] * 5):
        po.outs(players, "Qh7h2c3d", threads=1), po.equity(players, samples=999)
    po.outs(["AsKsQsJs", "2c3c4c5c"], "9h8h7d", game="omaha8")
    print("done")
threading.stack_size(320 * 1024)
threading.Thread(target=work).start()
"""


@pytest.mark.skipif(sanitized(), reason="the sanitizer pads every frame")
def test_the_kernels_leave_room_on_a_thread_of_512_kb():
    assert python("-c", SMALL_STACK).stdout == "done\n"
