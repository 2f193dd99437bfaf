from concurrent.futures import ThreadPoolExecutor

import pytest

import pokerodds as po
from pokerodds.base.errors import collect_warnings


def test_collect_warnings_gathers_those_of_one_thread_alone():
    with collect_warnings() as notes, ThreadPoolExecutor() as pool:
        po.Range("76s+")
        with pytest.warns(po.RangeWarning, match="65s"):
            pool.submit(po.Range, "65s+").result()
    assert ["76s+" in note for note in notes] == [True]
