"""Keeps the finished parts of a long build, so that it can go on after it is stopped."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pokerodds.base.errors import TableError
from pokerodds.io.writing import replacing
from pokerodds.tables import tablefile

Fields = dict[str, bytes]


class FinishedParts:
    """A folder with a table file for each finished part, whose fields have these sizes."""

    def __init__(self, folder: Path, sizes: dict[str, int]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._sizes = folder, sizes

    def path(self, name: str) -> Path:
        return self._folder / f"{name}{tablefile.SUFFIX}"

    def load(self, name: str) -> Fields | None:
        """A part's fields, or None if the part is missing or damaged."""
        try:
            return tablefile.read(name, self._sizes, str(self.path(name)))
        except TableError:
            return None

    def save(self, name: str, fields: Fields) -> Fields:
        with replacing(self.path(name)) as file:
            file.write(tablefile.pack(name, fields))
        return fields

    def clear(self, names: Iterable[str]) -> None:
        for name in names:
            self.path(name).unlink(missing_ok=True)
        with suppress(OSError):
            self._folder.rmdir()
