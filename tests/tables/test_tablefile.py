"""Table files: what damage looks like, and what a forged file cannot do."""

import hashlib
import random
import shutil

import msgpack
import pytest

import pokerodds as po
from pokerodds.rules.shape import RANKINGS
from pokerodds.tables import tablefile
from pokerodds.tables.rankings import table_fields
from support import ROOT, python

DATA = ROOT / "data"
WHOLE = (DATA / "holdem.msgpack").read_bytes()


def changed(**fields):
    return msgpack.packb(msgpack.unpackb(WHOLE) | fields)


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Loads the hold'em table from the given bytes, or from no file."""
    monkeypatch.setenv("POKERODDS_DATA", str(tmp_path))

    def load(data):
        if data is not None:
            (tmp_path / "holdem.msgpack").write_bytes(data)
        return table_fields.__wrapped__("holdem")

    return load


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (None, "is missing"),
        (b"", "cut short"),
        (WHOLE[:-1], "cut short"),
        (WHOLE + b"\0", "cut short or damaged"),
        (WHOLE[:-1] + b"\1", "does not match its checksum"),
        (changed(version=2), "has format 2, and this release reads 1"),
        ((DATA / "razz.msgpack").read_bytes(), "is not the pokerodds table 'holdem'"),
        (tablefile.pack("holdem", {"lowest_rank": b"\0"}), "has no rows field"),
        (b"\xdd\xff\xff\xff\xff", "cut short or damaged"),
    ],
    ids=range(9),
)
def test_a_damaged_table_says_how_to_mend_it(read, data, says):
    with pytest.raises(po.TableError, match=f"holdem.msgpack .*{says}.*`make tables`"):
        read(data)


def test_no_altered_byte_goes_unnoticed(read):
    assert read(WHOLE) == table_fields("holdem")
    for at in [*range(200), *random.Random(1).sample(range(len(WHOLE)), 50)]:
        with pytest.raises(po.TableError):
            read(WHOLE[:at] + bytes([WHOLE[at] ^ 4]) + WHOLE[at + 1 :])


FORGED = """
import pokerodds as po
po.evaluate_many(po.deal_many(5000, seed=1)), po.evaluate("AhKhQhJhTh")
po.odds_table("AhKh", "Qh7h2c3d8s", [1, 2, 3], dead=range(8, 20))
for players in (["AA,KQs", "JJ+"], ["AA,KQs", "JJ+", "99"], ["AsKs", "JJ", "99", "88"]):
    for method in ("exact", "sample"):
        po.equity(players, "Qh7h2c", method=method, stderr=0.01, categories=True, combos=True)
po.equity(["AsKsQsJs", "2c3c4c5c"], game="omaha", categories=True), po.equity(["AA", "KK"])
"""


@pytest.mark.parametrize("filler", [lambda size: random.Random(1).randbytes(size), b"\xff".__mul__])
def test_a_forged_table_with_a_right_checksum_cannot_crash_the_core(tmp_path, filler):
    fields = {name: filler(len(data)) for name, data in table_fields("holdem").items()}
    fields |= {name: table_fields("holdem")[name] for name in ("lowest_rank", "category")}
    (tmp_path / "holdem.msgpack").write_bytes(tablefile.pack("holdem", fields))
    wins = tablefile.pack("preflop-matchups", {"wins": filler(4 * 169 * 1326)})
    (tmp_path / "preflop-matchups.msgpack").write_bytes(wins)
    result = python("-c", FORGED, env={"POKERODDS_DATA": str(tmp_path)})
    assert result.returncode == 0, result.stderr


def test_holdem_needs_no_other_table_and_no_heavy_import(tmp_path):
    shutil.copy(DATA / "holdem.msgpack", tmp_path)
    code = """
import sys, pokerodds as po
po.evaluate("AhKhQhJhTh"), po.odds("AhKh", "2c3c4c", 3), po.equity(["AA", "KK"], "2c3c4c")
print([name for name in ("numpy", "rich", "typer") if name in sys.modules])
po.odds("AhKh")
"""
    result = python("-c", code, env={"POKERODDS_DATA": str(tmp_path)})
    assert result.stdout == "[]\n"
    assert "preflop-odds.msgpack is missing" in result.stderr
    assert "`make preflop`" in result.stderr


def test_the_tables_keep_to_their_sizes():
    sizes = {path.stem: path.stat().st_size for path in DATA.glob("*.msgpack")}
    assert set(sizes) == {*RANKINGS, "preflop-odds", "preflop-matchups", "omaha-order"}
    assert sizes["holdem"] < 500_000
    assert sizes["preflop-odds"] + sizes["preflop-matchups"] < 2_000_000
    assert sum(sizes.values()) < 5_000_000


def test_format_1_is_still_what_is_written():
    """People keep tables. If this must change, raise FORMAT_VERSION and go on reading format 1."""
    assert hashlib.sha256(WHOLE).hexdigest()[:16] == "d1414ea5afa07ba5"
