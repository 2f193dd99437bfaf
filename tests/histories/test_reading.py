"""Files, folders and archives, and the limits on them."""

import io
import pickle
import sys
import tracemalloc
import zipfile

import pytest

import pokerodds as po
from pokerodds.base import limits
from pokerodds.histories import sources
from support import SAMPLES, SESSION

TEXT = SESSION.read_text("utf-8")
IDS = ["2041", "2042", "2043", "2044"]


def ids(paths):
    return [hand.id for hand in po.read_histories(paths)]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_folder_is_read_to_any_depth_without_its_hidden_files(tmp_path):
    (tmp_path / "2026" / "March").mkdir(parents=True)
    (tmp_path / "2026" / "March" / "hands").write_text(TEXT)
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "notes.txt").write_text("Stop calling rivers.")
    hands = po.read_histories(tmp_path)
    assert [hand.id for hand in hands] == IDS
    assert hands.skipped == [
        (str(tmp_path / "notes.txt"), 1, "it holds no hands of a known site or format")
    ]


def test_an_archive_is_read_without_being_unpacked(saved, tmp_path):
    members = {"../a.txt": TEXT.encode("utf-16"), "__MACOSX/._a.txt": "x", "b/c.txt": "Seat 1: x"}
    hands = po.read_histories(path := saved(zipped(members), "download"))
    assert [hand.id for hand in hands] == IDS
    assert [one.file for one in hands.skipped] == [f"{path}/b/c.txt"]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("content", [TEXT.encode(), zipped({"a.txt": TEXT})], ids=["text", "zip"])
def test_a_dash_is_standard_input(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert ids("-") == IDS


def test_a_hand_that_appears_twice_counts_once(saved):
    hands = po.read_histories([SESSION, saved(TEXT.replace("\n", "\r\n") * 2)])
    assert ([hand.id for hand in hands], hands.repeated) == (IDS, 8)


def test_two_sites_can_use_one_id():
    assert sorted(ids(SAMPLES)) == ["101"] * 13 + ["102"] * 13


def test_joined_files_may_mix_sites_and_keep_their_marks(saved):
    parts = [(SAMPLES / name).read_text("utf-8") for name in ("888.txt", "winamax.txt", "wpn.txt")]
    hands = po.read_histories(saved("".join("\ufeff" + part for part in parts)))
    assert [hand.site for hand in hands][::2] == ["888", "Winamax", "WPN"]


@pytest.mark.parametrize("paths", ["no such file", [SESSION, "nor this"], 3, [None], b"bytes"])
def test_a_path_that_leads_nowhere_is_an_error_at_once(paths):
    with pytest.raises(po.PokerError, match=r"no such file|is not the path"):
        po.read_histories(paths)


@pytest.mark.parametrize(
    ("extra", "why"),
    [
        ("x" * (limits.MAX_HAND_LINE + 1), "line is longer than the limit of 10,000"),
        ("x\n" * limits.MAX_HAND_TEXT, "limit of 200,000 characters for a hand"),
    ],
    ids=["line", "hand"],
)
def test_a_hand_past_a_limit_is_skipped_and_the_rest_are_read(saved, extra, why):
    hands = po.read_histories(saved(TEXT.replace("Okapi: folds", f"{extra}\nOkapi: folds", 1)))
    assert [hand.id for hand in hands] == IDS[1:]
    assert [(one.line, why in one.reason) for one in hands.skipped] == [(1, True)]


def test_a_file_with_no_hands_in_reach_is_given_up(saved):
    hands = po.read_histories(saved("0,1\n" * (limits.MAX_HANDLESS_TEXT // 3) + TEXT))
    assert list(hands) == []
    assert "the rest is not read" in hands.skipped[0].reason


def test_an_archive_that_unpacks_past_the_limit_is_not_opened(saved, monkeypatch):
    monkeypatch.setattr(sources, "MAX_UNPACKED", 2 * len(TEXT) - 1)
    hands = po.read_histories([saved(zipped({"a": TEXT, "b": TEXT})), SAMPLES / "wpn.txt"])
    assert [hand.site for hand in hands] == ["WPN", "WPN"]
    assert "unpacks to more than the limit" in hands.skipped[0].reason


def nested(content, depth):
    return nested(zipped({"inner": content}), depth - 1) if depth else content


def test_archives_within_an_archive_are_read(saved):
    archive = saved(nested(TEXT, limits.MAX_ARCHIVE_DEPTH))
    assert list(po.read_histories(archive)) == list(po.read_histories(saved(TEXT, "plain.txt")))


def test_archives_within_an_archive_share_its_limit(saved, monkeypatch):
    inner = [zipped({"a": TEXT.replace("#20", f"#{copy}0")}) for copy in (3, 4)]
    monkeypatch.setattr(sources, "MAX_UNPACKED", len(b"".join(inner)) + 2 * len(TEXT) - 1)
    hands = po.read_histories(saved(zipped({"a.zip": inner[0], "b.zip": inner[1]})))
    assert {hand.id[0] for hand in hands} == {"3"}
    [skipped] = hands.skipped
    assert skipped.file.endswith("/b.zip")
    assert "unpacks to more than the limit" in skipped.reason


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (zipped({"a": TEXT})[:-30], "damaged zip archive"),
        (zipped({"a": TEXT}, zipfile.ZIP_STORED).replace(b"Lyra", b"Lyre"), "damaged in the"),
        (zipped({"a": TEXT}, zipfile.ZIP_BZIP2), "unusual method"),
        (nested(TEXT, limits.MAX_ARCHIVE_DEPTH + 1), "archives deep"),
        (b"%PDF-1.7", "not text but application/pdf"),
    ],
    ids=["cut", "changed", "bzip2", "nested", "pdf"],
)
def test_a_file_that_cannot_be_read_is_skipped(saved, content, why):
    hands = po.read_histories(saved(content))
    assert list(hands) == []
    assert [why in one.reason for one in hands.skipped] == [True]


def test_memory_grows_by_no_more_than_an_id_for_each_hand(saved, monkeypatch):
    monkeypatch.setattr("pokerodds.io.text._SAMPLE_BYTES", 8192)  # which these files are within

    def peak(copies):
        path = saved("".join(TEXT.replace("#20", f"#{copy}0") for copy in range(copies)))
        tracemalloc.start()
        try:
            assert sum(1 for _ in po.read_histories(path)) == 4 * copies
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    _, few, many = peak(1), peak(100), peak(600)
    assert (many - few) / (4 * 500) < 300  # bytes, where a hand's text alone takes 900


def test_hands_pickle():
    hands = list(po.read_histories(SAMPLES))
    assert pickle.loads(pickle.dumps(hands)) == hands
