from pathlib import Path

import pytest

import pokerodds as po
from pokerodds.io.text import open_text, read_whole
from pokerodds.io.writing import replacing


def test_a_read_only_file_leaves_no_draft_behind(tmp_path):
    target = tmp_path / "kept"
    target.write_text("earlier")
    target.chmod(0o444)
    with pytest.raises(KeyboardInterrupt), replacing(target):
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.posix
@pytest.mark.parametrize("mode", [0o600, 0o444, 0o664])
def test_a_replaced_file_keeps_its_mode(tmp_path, mode):
    target = tmp_path / "kept"
    target.touch()
    target.chmod(mode)
    with replacing(target) as file:
        file.write(b"later")
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("later", mode)


@pytest.mark.parametrize("line", ["batch folder", "batch in -o folder", "range @folder"])
def test_a_folder_is_called_a_folder(cli, line):
    Path("folder").mkdir()
    Path("in").write_text("AhKhQhJhTh")
    status, _, err = cli(line)
    assert (status, "Is a directory" in err) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    ["AA", "15%\n", "0.5 1 " * 663, "BM,hand\n1,AhKh\n", "№,рука\n1,A♥K♥\n"],
    ids=lambda text: ascii(text[:8]),
)
def test_text_reads_back_in_every_encoding(tmp_path, text, encoding):
    if encoding.endswith(("-le", "-be")):  # with no mark, a few letters are too little to tell by
        text *= 5
    (tmp_path / "file").write_bytes(text.encode(encoding))
    with open_text(tmp_path / "file") as source:
        assert source.stream.read() == text


def test_utf_16_that_is_too_short_to_tell_is_refused_and_not_misread(tmp_path):
    (tmp_path / "file").write_bytes("AA".encode("utf-16-le"))
    with pytest.raises(po.RangeError, match="binary"):
        po.Range.read(tmp_path / "file")


def test_past_the_sample_utf_8_is_read_and_anything_else_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("pokerodds.io.text._SAMPLE_BYTES", 1000)
    text = "AhKh\n" * 9000 + "José"
    (tmp_path / "file").write_bytes(text.encode())
    assert read_whole(tmp_path / "file", po.PokerError)[1] == text
    (tmp_path / "file").write_bytes(text.encode("cp1252"))
    with pytest.raises(po.PokerError, match="goes on in another encoding"):
        read_whole(tmp_path / "file", po.PokerError)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\0Game #1039981776 starts.\n", "\0Game #1039981776 starts.\n"),  # which is no UTF-16
        (b"QQ+\n\x1a", "QQ+\n\x1a"),
        (b"AhKh\n" * 60_000 + b"Jos\xe9 \x80", "AhKh\n" * 60_000 + "José €"),
    ],
    ids=["a stray zero", "the end mark of DOS", "Windows-1252 far from the start"],
)
def test_one_odd_byte_does_not_change_the_rest(tmp_path, data, text):
    (tmp_path / "file").write_bytes(data)
    with open_text(tmp_path / "file") as source:
        assert source.stream.read() == text
