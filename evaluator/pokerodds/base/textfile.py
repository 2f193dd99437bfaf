"""Opens users' text files, in whichever encoding and with whichever line ends they were saved."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO, NamedTuple, TextIO

from pokerodds.base.errors import quote
from pokerodds.base.files import refuse_folder

from .errors import PokerError

_MARKS = (  # UTF-32's begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x8b": "compressed",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
    b"{\\rt": "rich text",
}


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """A stream cannot be read twice, so each byte that is not UTF-8 is taken as Windows-1252."""
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error("pokerodds-1252", _as_windows_1252)


class _Counted(io.RawIOBase):
    """Puts back the bytes that were read to find the encoding, and counts all that pass."""

    def __init__(self, head: bytes, file: BinaryIO) -> None:
        self._head, self._file, self.position = head, file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head[: len(buffer)] or self._file.read(len(buffer))
        self._head = self._head[len(data) :]
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)


class Source(NamedTuple):
    name: str  # for messages
    stream: TextIO  # with every line end as "\n"
    raw: _Counted
    size: int  # in bytes, or 0 if unknown


@contextmanager
def open_text(path: str | os.PathLike[str]) -> Iterator[Source]:
    """Opens a file, or for "-" standard input."""
    if not isinstance(path, str | os.PathLike):
        raise PokerError(f"{quote(path)} is not the path of a file")
    name = "standard input" if path == "-" else quote(os.fspath(path))
    if path == "-" and sys.stdin is None:
        raise PokerError("standard input is closed; give a file")
    with ExitStack() as stack:
        try:
            if path == "-":
                file = sys.stdin.buffer
            else:
                refuse_folder(path := os.path.expanduser(path))
                file = stack.enter_context(open(path, "rb"))
        except (OSError, ValueError) as error:
            raise PokerError(f"cannot read {name}: {getattr(error, 'strerror', error)}") from None
        head = file.read(64)
        encoding = _encoding(head, name)
        errors = "pokerodds-1252" if encoding == "utf-8-sig" else "strict"
        raw = _Counted(head, file)
        stream = io.TextIOWrapper(io.BufferedReader(raw), encoding, errors)
        try:
            yield Source(name, stream, raw, 0 if path == "-" else os.fstat(file.fileno()).st_size)
        except UnicodeDecodeError:
            raise PokerError(f"{name} starts as {encoding.upper()} but is cut or damaged") from None


def _encoding(head: bytes, name: str) -> str:
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise PokerError(f"{name} is {kind}; save it as plain text or CSV")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4:  # UTF-16 without a mark: every other byte is zero
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"
