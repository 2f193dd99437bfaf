"""The msgpack envelope of every table: a format version, a name and a checksum.

docs/table-format.md describes the fields.
"""

import hashlib
import os
from importlib import import_module
from typing import Any

import msgpack

from pokerodds.base.errors import TableError, quote

FORMAT_VERSION = 1
SUFFIX = ".msgpack"
_LARGEST_FILE = 16 << 20


def data_folder() -> str:
    """The folder of the tables: `POKERODDS_DATA` if set, else the installed package's."""
    # importlib.resources would find the same folder, but takes longer to import than we do.
    package = import_module("pokerodds.data")
    return os.environ.get("POKERODDS_DATA") or os.path.dirname(str(package.__file__))


def table_path(name: str) -> str:
    return os.path.join(data_folder(), name + SUFFIX)


def pack(name: str, fields: dict[str, Any]) -> bytes:
    """The bytes of a table file that has these fields."""
    payload = msgpack.packb(fields)
    envelope = {
        "format": "pokerodds",
        "version": FORMAT_VERSION,
        "name": name,
        "sha256": hashlib.sha256(payload).hexdigest(),
        "payload": payload,
    }
    return bytes(msgpack.packb(envelope))


def read(name: str, sizes: dict[str, int], path: str | None = None) -> dict[str, bytes]:
    """The binary fields of a table, each checked to have the size given for it."""
    path = path or table_path(name)
    fields = _unpack(read_envelope(name, path)["payload"], name, path)
    for field, size in sizes.items():
        if not isinstance(fields.get(field), bytes) or len(fields[field]) != size:
            raise damaged(name, f"has no {field} field of {size} bytes", path)
    return fields


def read_envelope(name: str, path: str) -> dict[str, Any]:
    """A table file's envelope, with its name, version and checksum verified."""
    try:
        with open(path, "rb") as file:
            envelope = _unpack(file.read(_LARGEST_FILE), name, path)
    except FileNotFoundError:
        raise damaged(name, "is missing", path) from None
    except OSError as error:
        raise damaged(name, f"cannot be read ({error.strerror})", path) from None
    if envelope.get("format") != "pokerodds" or envelope.get("name") != name:
        raise damaged(name, f"is not the pokerodds table {name!r}", path)
    if envelope.get("version") != FORMAT_VERSION:
        version = quote(envelope.get("version"))
        raise damaged(name, f"has format {version}, and this release reads {FORMAT_VERSION}", path)
    payload = envelope.get("payload")
    digest = hashlib.sha256(payload).hexdigest() if isinstance(payload, bytes) else "no payload"
    if digest != envelope.get("sha256") or not isinstance(payload, bytes):
        raise damaged(name, "does not match its checksum", path)
    return envelope


def damaged(name: str, fault: str, path: str | None = None) -> TableError:
    """The error for a table that cannot be used, which says how to rebuild it."""
    target = "preflop" if name.startswith("preflop") else {"omaha-order": name}.get(name, "tables")
    advice = f"Reinstall pokerodds, or run `make {target}` in its source folder."
    return TableError(f"{path or table_path(name)} {fault}. {advice}")


def _unpack(data: bytes, name: str, path: str) -> dict[str, Any]:
    try:
        # Table files hold no arrays; the limits stop a false length from reserving memory.
        value = msgpack.unpackb(data, max_array_len=0, max_map_len=64)
    except (ValueError, TypeError, msgpack.UnpackException):
        value = None
    if not isinstance(value, dict):
        raise damaged(name, "is cut short or damaged", path)
    return value
