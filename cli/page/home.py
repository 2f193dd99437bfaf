"""The folder where the page keeps a user's files, closed to the computer's other accounts."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from filelock import FileLock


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
