"""The examples, and the ways in from C, Numba and treys."""

import ctypes
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pokerodds as po
from pokerodds import treys
from support import ROOT, python

EXAMPLES = ROOT / "examples"
OUTPUTS = {
    "arrays.py": "flushes: 3.0%\nmean equity against three: 25%\n"
    "['AhKhQhJhTh', '2c2d2h2s3c'] [7462 7297]\n",
    "dask_job.py": "one pair: 44%\nsame as on one machine: True\n",
    "from_treys.py": "Ah Kh Kd 9s 7h\ntreys rank: 3574\n",
    "numba_loop.py": "agrees with evaluate_many: True\n",
    "read_table.py": "strength: 3889\n",
    "typed_bot.py": "high card\ncall: True\n",
}
TESTED_APART = {"flop_histograms.py", "river_cfr.py", "exported_c.py"}
STRICT = ["-O1", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]


@pytest.mark.parametrize(
    "name", sorted({path.name for path in EXAMPLES.glob("*.py")} - TESTED_APART)
)
def test_each_python_example_runs(name, tmp_path):
    if needed := {"dask_job.py": "distributed", "numba_loop.py": "numba"}.get(name):
        pytest.importorskip(needed)
    result = python(EXAMPLES / name, cwd=tmp_path)
    assert (result.stdout, result.returncode) == (OUTPUTS[name], 0), result.stderr


def test_the_histogram_example_writes_each_hand_at_its_index(tmp_path):
    result = python(EXAMPLES / "flop_histograms.py", "--flops", "Kd9h4c,7c7d7s", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    table, index = np.load(tmp_path / "flop_histograms.npy"), po.HandIndex([2, 3])
    assert table.shape == (1_286_792, 50)
    classes = set()
    for flop in ("Ks9c4d", "7h7d7s"):  # the same flops in other suits
        board, expected = po.parse_cards(flop), po.equity_histograms(flop)
        for combo, histogram in zip(po.all_combos().tolist(), expected, strict=True):
            if set(combo).isdisjoint(board):
                number = index.index([*combo, *board])
                assert table[number].tolist() == histogram.tolist()
                classes.add(number)
    assert table.sum() == len(classes) * 1081  # the runouts are 2 of 47 cards
    assert result.stdout == f"filled {len(classes):,} of 1,286,792 rows\n"


def test_the_cfr_example_becomes_nearly_unexploitable():
    result = python(EXAMPLES / "river_cfr.py")
    assert result.returncode == 0, result.stderr
    percents = [float(found) for found in re.findall(r"(\S+)% of the pot", result.stdout)]
    assert len(set(percents)) == 4
    assert percents == sorted(percents, reverse=True)
    assert percents[0] > 5
    assert 0 <= percents[-1] < 0.02


def test_the_cfr_example_solves_the_nuts_or_air_game():
    # With a bet of b into p, the bluffs are b / (p + b) for each value bet, and the bluff catcher
    # calls p / (p + b) of the time: each leaves the other player indifferent.
    solver = runpy.run_path(str(EXAMPLES / "river_cfr.py"))
    nuts, air, catcher = (
        1.0 * (po.combo_index(solver["HANDS"][seat]) == po.combo_index(hand))
        for seat, hand in ((0, "KsKc"), (0, "QcJc"), (1, "QsQd"))
    )
    ranges = [nuts + air, catcher]
    for step in range(1, 501):
        for seat in (0, 1):
            solver["train"]("", seat, step * ranges[seat], ranges[1 - seat])
    bets, calls = (solver["normalised"](solver["played"][history])[1] for history in ("", "b"))
    found = [bets @ nuts, bets @ air, calls @ catcher]
    assert found == pytest.approx([1, 75 / 175, 100 / 175], abs=0.01)


@pytest.mark.posix
def test_the_batch_example_runs():
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output = subprocess.check_output([EXAMPLES / "batch.sh"], env=os.environ | {"PATH": path})
    assert b"seat 1,AhKh,Kd9h4h2c7s,9,one_pair,3889,0.35017" in output


@pytest.mark.posix
def test_the_exported_functions_can_be_called_through_ctypes():
    result = python(EXAMPLES / "exported_c.py")
    assert result.stdout == f"7462\n2 [7462, {po.evaluate('AsAhKsKh4c2c3d')}]\n", result.stderr


@pytest.mark.parametrize("game", ["holdem", "razz"])
@pytest.mark.posix
def test_joined_cards_and_exported_rows_equal_the_library(tmp_path, game):
    table = po.export_tables(tmp_path, game)[-1]
    (tmp_path / "joined.c").write_text(f"""#include "pokerodds.h"
int joined(const uint8_t *cards) {{
    po_hand halves[2] = {{po_card(&po_{game}, cards[0]), po_empty()}};
    for (int i = 1; i < 7; i++)
        halves[i % 2] = po_join(halves[i % 2], po_card(&po_{game}, cards[i]));
    return po_lookup(&po_{game}, po_join(halves[0], halves[1]), 7);
}}
""")
    compile_c("-shared", "-fPIC", tmp_path / "joined.c", table, "-o", tmp_path / "joined.so")
    library, rows = ctypes.CDLL(str(tmp_path / "joined.so")), po.deal_many(2000, seed=1)
    expected, out = po.evaluate_many(rows, game=game).tolist(), (ctypes.c_uint16 * 2000)()
    assert [library.joined(row.tobytes()) for row in rows] == expected
    rows[1500, 0] = rows[1500, 1]
    many = getattr(library, f"po_{game}_evaluate_many")
    assert many(rows.tobytes(), 7, ctypes.c_size_t(2000), out) == 1500
    assert out[:1500] == expected[:1500]


def compile_c(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    subprocess.run(["cc", *STRICT, *arguments], check=True, env=environment)


@pytest.mark.parametrize("language", [["-std=c99"], ["-x", "c++", "-std=c++11"]])
@pytest.mark.posix
def test_the_c_example_runs_without_python(tmp_path, language):
    _, table = po.export_tables(tmp_path)
    compile_c(
        *language, f"-I{po.get_include()}", EXAMPLES / "evaluate.c", table, "-o", tmp_path / "a"
    )
    assert (
        subprocess.check_output([tmp_path / "a"])
        == b"strength: 3889\nrivers that make a flush: 9\n"
    )


@pytest.mark.parametrize(
    ("game", "low"), [("holdem", False), ("shortdeck-trips", False), ("stud8", True)]
)
@pytest.mark.posix
def test_the_header_equals_the_library_and_refuses_bad_cards(tmp_path, game, low):
    table = po.export_tables(tmp_path, game)[-1]
    name = Path(table).stem.replace("pokerodds", "po")
    (tmp_path / "both.c").write_text(f"""#include "pokerodds.h"
int both(const uint8_t *cards, int count) {{
    po_hand hand = po_empty();
    for (int i = 0; i < count; i++) hand = po_add(&{name}, hand, cards[i]);
    const int whole = po_evaluate(&{name}, cards, count);
    return whole == po_strength(&{name}, hand) ? whole : -2;
}}
""")
    compile_c("-shared", "-fPIC", tmp_path / "both.c", table, "-o", tmp_path / "both.so")
    both = ctypes.CDLL(str(tmp_path / "both.so")).both
    for size in (5, 6, 7):
        cards = po.deal_many(2000, size, seed=size, game=game)
        expected = po.evaluate_many(cards, game=game, low=low).tolist()
        assert [both(row.tobytes(), size) for row in cards] == expected
    bad = [[50, 50, 40, 41, 42], [52, 20, 21, 22, 23], [255] * 7, [20, 21, 22, 23], range(20, 28)]
    bad += [[0, 20, 21, 22, 23], [0, 1, 20, 21, 22]] * ("short" in game)
    assert {both(bytes(cards), len(cards)) for cards in bad} == {-1}


def test_the_documented_format_is_enough_to_write_a_reader():
    reader = runpy.run_path(str(EXAMPLES / "read_table.py"))
    for game in ("holdem", "shortdeck", "razz"):
        table = reader["load"](ROOT / "data" / f"{game}.msgpack")
        for size in (5, 6, 7):
            cards = po.deal_many(500, size, seed=1, game=game)
            found = [reader["strength"](table, row) for row in cards.tolist()]
            assert found == po.evaluate_many(cards, game=game).tolist()


def test_the_tables_as_arrays_are_read_only():
    arrays = po.table_arrays()
    assert (arrays["flush"][0b1111100000000], arrays["offset"].shape) == (7462, (3, 8192))
    for array in arrays.values():
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True


def test_numba_gives_the_same_strengths_and_checks_cards():
    numba, jit = pytest.importorskip("numba"), po.jit
    each = numba.njit(lambda hands: [jit.evaluate(hand) for hand in hands])
    for size in (5, 6, 7):
        cards = po.deal_many(5000, size, seed=1).astype(np.int64)
        assert each(cards) == po.evaluate_many(cards).tolist()
    assert jit.evaluate((51, 47, 43, 39, 35)) == 7462
    for bad in ([1, 1, 2, 3, 4], [-1, 1, 2, 3, 4], [265, 1, 2, 3, 4], [1, 2, 3, 4]):
        with pytest.raises(po.PokerError):
            each(np.array([bad]))


def test_treys_numbers_convert_both_ways():
    # Cactus Kev's examples: the king of diamonds, the five of spades, the jack of clubs.
    assert [treys.to_card(card) for card in ("Kd", "5s", "Jc")] == [
        0x08004B25,
        0x00081307,
        0x0200891D,
    ]
    assert [treys.from_card(treys.to_card(card)) for card in range(52)] == list(range(52))
    assert (treys.to_rank(7462), treys.from_rank(7462)) == (1, 1)
    for card in range(52):
        with pytest.raises(po.CardError, match="looks like a treys card"):
            po.evaluate([treys.to_card(card), 1, 2, 3, 4])
    with pytest.raises(po.CardError, match="50 is not a treys card"):
        treys.from_card(50)
