"""The licences of all that the site bundles, as one text."""

import json
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from .downloads import LICENCE_TEXTS, PYODIDE, WHEELS_AT_START, WHEELS_ON_DEMAND

# Pyodide's package has no licence files. These are its parts, by their licence's SPDX name.
_IN_PYODIDE = {
    "MPL-2.0": f"Pyodide {PYODIDE.version}. Its source: https://github.com/pyodide/pyodide",
    "Python-2.0.1": "CPython, in Pyodide. Copyright the Python Software Foundation",
    "MIT": "Emscripten, musl, libffi and Expat, in Pyodide. Copyright their authors",
    "Zlib": "zlib, in Pyodide. Copyright Jean-loup Gailly and Mark Adler",
    "bzip2-1.0.6": "bzip2, in Pyodide",
    "BSD-2-Clause": "mpdecimal, in Pyodide. Copyright Stefan Krah",
    "BSD-3-Clause": "Zstandard, in Pyodide. Copyright Meta Platforms, Inc. and affiliates",
    "Apache-2.0": "HACL* and LLVM's runtime libraries, in Pyodide",
}


def licences_text(cache: Path) -> str:
    return "\n\n".join(f"{'=' * 80}\n{title}\n\n{text}" for title, text in _licences(cache))


def _licences(cache: Path) -> Iterator[tuple[str, str]]:
    yield "pokerodds", Path("LICENSE").read_text()
    with tarfile.open(LICENCE_TEXTS.fetch(cache)) as texts:
        for name, title in _IN_PYODIDE.items():
            file = texts.extractfile(f"package/licenses/{name}.json")
            assert file, name
            yield title, json.load(file)["licenseText"]
    for download in WHEELS_AT_START + WHEELS_ON_DEMAND:
        with zipfile.ZipFile(download.fetch(cache)) as wheel:
            for entry in wheel.infolist():
                if ".dist-info/licenses/" in entry.filename and not entry.is_dir():
                    yield entry.filename, wheel.read(entry).decode()
