"""Opens users' text files, in whichever encoding and with whichever line ends they were saved."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, TextIO, TypeAlias

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.limits import MAX_RANGE_FILE

from .writing import refuse_folder

ZIP = b"PK\x03\x04"
_SAMPLE_BYTES = 8_000_000  # that the encoding is detected from: all of any but a huge file
_PIPE_SAMPLE_BYTES = 200_000  # fewer, as nothing comes out until they have arrived


class Upload(NamedTuple):
    """A file that is already in memory. Its name is only for messages."""

    name: str
    content: bytes


File: TypeAlias = str | os.PathLike[str] | Upload


class TextSource(NamedTuple):
    """An open text file."""

    name: str  # for messages
    stream: TextIO  # with every line end as "\n"
    size: int  # in bytes, or 0 if unknown


@contextmanager
def open_bytes(path: File) -> Iterator[tuple[str, io.BufferedReader]]:
    """Opens a file, or for "-" standard input, and gives its name for messages and its bytes."""
    if isinstance(path, Upload):
        yield quote(path.name), io.BufferedReader(io.BytesIO(path.content))
        return
    if not isinstance(path, str | os.PathLike):
        raise PokerError(f"{quote(path)} is not the path of a file")
    name = "standard input" if path == "-" else quote(os.fspath(path))
    if path == "-" and sys.stdin is None:
        raise PokerError("standard input is closed; give a file")
    with ExitStack() as stack:
        if path == "-":
            file: Any = sys.stdin.buffer
        else:
            try:
                refuse_folder(path := os.path.expanduser(path))
                file = stack.enter_context(open(path, "rb"))
            except (OSError, ValueError) as error:
                reason = getattr(error, "strerror", error)
                raise PokerError(f"cannot read {name}: {reason}") from None
        buffered = io.BufferedReader(file)  # whose peek waits for a slow pipe
        stack.callback(buffered.detach)  # so that standard input stays open
        yield name, buffered


def _sample_of(file: io.BufferedReader) -> bytes:
    """The first bytes of a file, which are left to be read again."""
    if not file.seekable():
        return file.peek()
    sample = file.read(_SAMPLE_BYTES)
    file.seek(-len(sample), os.SEEK_CUR)
    return sample


@contextmanager
def as_text(name: str, file: Any) -> Iterator[TextIO]:
    """A binary file as a stream of text, in its detected encoding. The file is left open."""
    from chardet import EncodingEra, detect

    buffered = io.BufferedReader(file, _PIPE_SAMPLE_BYTES)
    guess = detect(
        _sample_of(buffered), encoding_era=EncodingEra.MODERN_WEB, max_bytes=_SAMPLE_BYTES
    )
    is_plain = guess["encoding"] in ("ascii", None)  # so far: what follows may be any UTF-8
    stream = io.TextIOWrapper(buffered, "utf-8" if is_plain else guess["encoding"])
    try:
        if (kind := guess["mime_type"]) != "application/octet-stream" and not guess["encoding"]:
            raise PokerError(f"{name} is not text but {kind}; if it is a workbook, save it as CSV")
        yield stream
    except UnicodeDecodeError:
        fault = "is cut or damaged, or goes on in another encoding"
        raise PokerError(f"{name} starts as {stream.encoding}, but {fault}") from None
    finally:
        stream.detach().detach()


@contextmanager
def open_text(path: str | os.PathLike[str]) -> Iterator[TextSource]:
    with open_bytes(path) as (name, file), as_text(name, file) as stream:
        yield TextSource(name, stream, 0 if path == "-" else os.fstat(file.fileno()).st_size)


def read_whole(path: File, error: type[PokerError]) -> tuple[str, str]:
    """A file's name for messages, and its text, which is neither blank nor past the limit."""
    with open_bytes(path) as (name, file), as_text(name, file) as stream:
        text = stream.read(MAX_RANGE_FILE + 1)
    if len(text) > MAX_RANGE_FILE:
        raise error(f"{name} is longer than the limit of {MAX_RANGE_FILE:,} characters")
    if not text.strip():
        raise error(f"{name} is empty")
    return name, text
