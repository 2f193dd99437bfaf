from pathlib import Path

import pytest

from pokerodds.base.files import replacing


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
