from pathlib import Path

import pytest

from pokerodds.base.files import replacing
from pokerodds.base.textfile import open_text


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
    (tmp_path / "file").write_bytes(text.encode(encoding))
    with open_text(tmp_path / "file") as source:
        assert source.stream.read() == text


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
