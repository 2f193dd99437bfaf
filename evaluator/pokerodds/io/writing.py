"""Writing a file so that no slip, crash or full disk loses the one that was there."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple

from pokerodds.base.errors import PokerError, quote

_START_BYTES = 1_000_000


class OutputKind(NamedTuple):
    """A kind of file that pokerodds writes, and how to recognise one."""

    name: str  # such as "a review's CSV"
    start: bytes  # a pattern that the first bytes of such a file match

    def check_replaceable(self, path: str | os.PathLike[str]) -> None:
        """Refuses a path where writing would lose a file that is read-only, or of another kind."""
        if not os.path.isfile(path):
            return
        name = quote(os.fspath(path))
        # Replacing a file needs permission only for its folder, so it would ignore the file's mode.
        if not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PokerError(f"{name} is read-only; write to another file")
        with open(path, "rb") as file:
            start = file.read(_START_BYTES)
        if start and not re.match(self.start, start):
            raise PokerError(
                f"{name} is not {self.name}, so it is not written over; "
                "give another name, or delete it first"
            )


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only if the block ends without an error.

    Windows replaces no file that is open, so a reader of `path` must close inside the block.
    """
    refuse_folder(path)
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
        with open(path, "wb") as stream:
            yield stream
        return
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.part")
    mode = os.stat(target).st_mode if os.path.exists(target) else None
    try:
        with open(draft, "xb") as file:
            if mode is not None:  # as private as the original; Windows deletes no read-only draft
                os.chmod(draft, mode | stat.S_IWUSR)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
        if mode is not None and not mode & stat.S_IWUSR:
            os.chmod(target, mode)
    except OSError as error:
        if error.filename == draft:
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            os.unlink(draft)


def refuse_folder(path: str | os.PathLike[str]) -> None:
    """Raises IsADirectoryError for a folder, where Windows would only deny permission."""
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, "Is a directory", os.fspath(path))
