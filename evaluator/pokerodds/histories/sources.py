"""The texts in files, folders, zip archives and standard input."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, TypeAlias, cast

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.limits import MAX_ARCHIVE_DEPTH, MAX_UNPACKED
from pokerodds.io.text import ZIP, File, Upload, as_text, open_bytes

from .hand import Skipped
from .splitting import HandText, split_hands

Paths: TypeAlias = str | os.PathLike[str] | Iterable[File]

_ARCHIVE_ERRORS = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError


class Sources:
    """The files at some paths. Iterating gives the text of each hand in them.

    A path that does not exist is an error at once. A file that cannot be read is skipped.
    """

    def __init__(self, paths: Paths) -> None:
        listed = paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
        self.files = [file for path in listed for file in _files_at(path)]
        sizes = list(map(_size_of, self.files))
        self.size = 0 if "-" in self.files else sum(sizes)  # in bytes, or 0 if it is not known
        self._sizes, self._finished_bytes = sizes, 0
        self._open_file: IO[bytes] | None = None

    def __iter__(self) -> Iterator[HandText | Skipped]:
        for path, size in zip(self.files, self._sizes, strict=True):
            name = path.name if isinstance(path, Upload) else path
            name = "standard input" if path == "-" else name
            try:
                with open_bytes(path) as (_, file):
                    self._open_file = file if size else None
                    if file.peek().startswith(ZIP):
                        yield from _read_archive(name, file, _Allowance(MAX_UNPACKED))
                    else:
                        yield from _read_text(name, file)
            except PokerError as error:
                yield Skipped(name, 1, str(error))
            self._open_file, self._finished_bytes = None, self._finished_bytes + size

    def bytes_read(self) -> int:
        """The number of bytes read so far, in all the files."""
        return self._finished_bytes + (self._open_file.tell() if self._open_file else 0)


def _size_of(file: str | Upload) -> int:
    if isinstance(file, Upload):
        return len(file.content)
    return os.path.getsize(file) if file != "-" and os.path.exists(file) else 0


def _files_at(path: object) -> Sequence[str | Upload]:
    """The files that a path stands for: itself, or those in its folder."""
    if isinstance(path, Upload):
        return [] if _is_hidden(path.name) else [path]
    if not isinstance(path, str | os.PathLike) or not isinstance(name := os.fspath(path), str):
        raise PokerError(f"{quote(path)} is not the path of a file or a folder")
    if name != "-" and not os.path.exists(name := os.path.expanduser(name)):
        raise PokerError(f"cannot read {quote(name)}: there is no such file or folder")
    if name == "-" or not os.path.isdir(name):
        return [name]
    return list(_files_in(name))


def _files_in(top: str) -> Iterator[str]:
    """The files under a folder. Links are followed, and each folder is entered once."""

    def refuse(error: OSError) -> None:
        raise PokerError(f"cannot read {quote(error.filename)}: {error.strerror}")

    entered = set()
    for folder, inner, names in os.walk(top, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(folder)) in entered:
            inner.clear()
            continue
        entered.add(real)
        inner[:] = sorted(name for name in inner if not _is_hidden(name))
        for path in [os.path.join(folder, name) for name in sorted(names) if not _is_hidden(name)]:
            if os.path.isfile(path) or not os.path.exists(path):  # a broken link is to be reported
                yield path


def _is_hidden(path: str) -> bool:
    """Whether a file is hidden, or left by the system. In an archive, . and .. are folders."""
    names = set(path.split("/")) - {".", ".."}
    is_dotted = any(name.startswith(".") for name in names)
    return is_dotted or bool(names & {"__MACOSX", "Thumbs.db", "desktop.ini"})


def _read_text(name: str, file: IO[bytes]) -> Iterator[HandText | Skipped]:
    line = 1
    try:
        with as_text("it", file) as stream:
            for piece in split_hands(name, stream):
                line = piece.line
                yield piece
    except PokerError as error:
        yield Skipped(name, line, str(error))


@dataclass
class _Allowance:
    """The bytes that an archive may still unpack to, with all the archives within it."""

    left: int


def _read_archive(
    name: str, file: IO[bytes], allowance: _Allowance, depth: int = 1
) -> Iterator[HandText | Skipped]:
    """The hands in a zip archive, which is unpacked in memory, a block at a time.

    The limit on size holds because zipfile gives no more of a member than the size it states.
    """
    if depth > 1 or not file.seekable():  # a member seeks backwards by unpacking itself again
        file = io.BytesIO(file.read(MAX_UNPACKED))
    try:
        with zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > allowance.left:
                raise PokerError(f"it unpacks to more than the limit of {MAX_UNPACKED:,} bytes")
            allowance.left -= size
            for member in archive.infolist():
                if not member.is_dir() and not _is_hidden(member.filename):
                    path = f"{name}/{member.filename}"
                    yield from _read_member(path, archive, member, allowance, depth)
    except (*_ARCHIVE_ERRORS, ValueError, OSError) as error:
        reason = str(error) if isinstance(error, PokerError) else "it is a damaged zip archive"
        yield Skipped(name, 1, reason)


def _read_member(
    name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, allowance: _Allowance, depth: int
) -> Iterator[HandText | Skipped]:
    if member.flag_bits & 1:
        yield Skipped(name, 1, "it needs a password; unpack the archive first")
    # The other methods unpack a block whole, however large it turns out.
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        yield Skipped(name, 1, "it is packed by an unusual method; unpack the archive first")
    else:
        try:
            with archive.open(member) as file:
                if not cast(zipfile.ZipExtFile, file).peek(len(ZIP)).startswith(ZIP):
                    yield from _read_text(name, file)
                elif depth < MAX_ARCHIVE_DEPTH:
                    yield from _read_archive(name, file, allowance, depth + 1)
                else:
                    yield Skipped(name, 1, f"it is more than {MAX_ARCHIVE_DEPTH} archives deep")
        except _ARCHIVE_ERRORS:
            yield Skipped(name, 1, "it is damaged in the archive, and was not read to its end")
