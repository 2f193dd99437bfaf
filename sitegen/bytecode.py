"""Adds bytecode to the site's archives, which would else be compiled in the browser at each visit.

Only Pyodide's own Python can write its bytecode, so this file runs there, under Node.
"""

import importlib
import marshal
import sys
import zipfile
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER

_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)  # a header that no source is compared with


def compile_archives(folder: str, at_start: list[str]) -> None:
    """Compiles all of pokerodds, and as much of the standard library as a start imports."""
    for name in at_start:
        with zipfile.ZipFile(f"{folder}/{name}") as archive:
            archive.extractall("/packages")
    sys.path.append("/packages")
    importlib.import_module("pokerodds.cli.page.in_browser")
    paths = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    imported = {path.partition(".zip/")[2] for path in paths}
    _compile(f"{folder}/python_stdlib.zip", lambda name: name in imported)
    _compile(f"{folder}/pokerodds.zip", lambda name: name.endswith(".py"))


def _compile(path: str, is_wanted: Callable[[str], bool]) -> None:
    """Rewrites an archive, with bytecode in place of the source of each wanted file."""
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            if is_wanted(name):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
