"""The folder where the page keeps a user's files, closed to the computer's other accounts."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import typer
from filelock import FileLock

from pokerodds.io.writing import replacing


def home_folder() -> Path:
    return Path(typer.get_app_dir("pokerodds"))


@contextmanager
def locked_home() -> Iterator[Path]:
    """The folder, made if it is missing, while no other thread or server may change its files."""
    folder = home_folder()
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    with FileLock(folder / "lock", timeout=30):
        yield folder


class RangesFile:
    """The file of saved ranges, which every port and browser shares."""

    def __init__(self) -> None:
        self._path = home_folder() / "ranges.json"
        self.name = f"the file of saved ranges, {self._path},"

    def read(self) -> bytes | None:
        return self._path.read_bytes() if self._path.exists() else None

    def write(self, content: bytes) -> None:
        with replacing(self._path) as file:
            file.write(content)

    def lock(self) -> AbstractContextManager[object]:
        return locked_home()
