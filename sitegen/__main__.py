"""Writes site/. Run it from the top of the source, as `make site` does.

All but index.html and the service worker go in a folder that is named by their digest. So no cache,
the browser's or a host's, can mix the files of two builds.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sysconfig
import tarfile
import zipfile
from pathlib import Path

# The checker knows this package by its folder, as `cli`.
from pokerodds.cli.page.handlers.router import setup_json  # type: ignore[import-not-found]

from .downloads import PYODIDE, WHEELS_AT_START, WHEELS_ON_DEMAND
from .licences import licences_text
from .wasm_core import LIBC_HEADERS, build_core

SITE, WORK = Path("site"), Path("build/site")
_DOWNLOADS = WORK / "downloads"
_PACKAGES = {"evaluator/pokerodds": "pokerodds", "cli": "pokerodds/cli", "data": "pokerodds/data"}
_TABLES_AT_START = "holdem", "preflop-odds"
_PYODIDE_FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)
# A static host sends no headers, so the page states its own policy.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"
)


def main() -> None:
    missing = [tool for tool in ("clang", "wasm-ld", "node", "npm") if not shutil.which(tool)]
    if missing := missing + ([] if LIBC_HEADERS.is_dir() else [str(LIBC_HEADERS)]):
        raise SystemExit(
            f"the site needs {', '.join(missing)}. On Debian or Ubuntu:\n\n"
            "  sudo apt install clang lld wasi-libc npm\n\n"
            "Elsewhere, WASI_INCLUDE can name the folder of wasi-libc's headers."
        )
    staged = WORK / "staged"
    shutil.rmtree(staged, ignore_errors=True)
    shutil.copytree("cli/page/static", staged)
    (staged / "setup.json").write_text(setup_json())
    (staged / "licences.txt").write_text(licences_text(_DOWNLOADS), "utf-8")
    _add_python(staged)

    digest = hashlib.sha256(_POLICY.encode())
    for name in _files_in(staged):
        digest.update(name.encode() + (staged / name).read_bytes())
    build = digest.hexdigest()[:12]
    index = staged / "index.html"
    index.write_text(_index_for(index.read_text("utf-8"), build), "utf-8")

    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(staged, SITE / build)
    shutil.copy(index, SITE)
    shutil.copy(staged / "browser/offline.js", SITE)  # a service worker reaches only its own folder
    print(f"{SITE}/ has build {build}")


def _add_python(staged: Path) -> None:
    """Adds Pyodide, the packages and the tables, and the manifest that the worker loads them by."""
    folder = staged / "python"
    folder.mkdir()
    with tarfile.open(PYODIDE.fetch(_DOWNLOADS)) as package:
        for name in _PYODIDE_FILES:
            file = package.extractfile(f"package/{name}")
            assert file, name
            (folder / name).write_bytes(file.read())

    ours = {"pokerodds/_core.abi3.so": build_core(WORK / "core")}
    # Pyodide leaves this module out, and Python needs it to format a Decimal with the option "z".
    ours["_pydecimal.py"] = Path(sysconfig.get_path("stdlib"), "_pydecimal.py")
    for source, package_name in _PACKAGES.items():
        for path in sorted(Path(source).rglob("*.py*")):
            if path.suffix in (".py", ".pyi"):
                ours[f"{package_name}/{path.relative_to(source).as_posix()}"] = path
    on_demand = {}  # by the module or the file that calls for it
    for table in sorted(Path("data").glob("*.msgpack")):
        entry = {f"pokerodds/data/{table.name}": table}
        if table.stem in _TABLES_AT_START:
            ours |= entry
        else:
            on_demand[table.name] = _write_zip(folder / f"{table.stem}.zip", entry)
    at_start = [_write_zip(folder / "pokerodds.zip", ours)]
    for wheel in WHEELS_AT_START:
        at_start.append(Path(shutil.copy(wheel.fetch(_DOWNLOADS), folder)).name)
    for wheel in WHEELS_ON_DEMAND:
        on_demand[wheel.name] = Path(shutil.copy(wheel.fetch(_DOWNLOADS), folder)).name
    script = Path(__file__).with_name("bytecode.mjs")
    subprocess.run(["node", script, folder.resolve(), *at_start], check=True)

    files = [name for name in _files_in(staged) if Path(name).name not in on_demand.values()]
    manifest = {"atStart": at_start, "onDemand": on_demand, "offline": files}
    (folder / "manifest.json").write_text(json.dumps(manifest))


def _write_zip(path: Path, files: dict[str, Path]) -> str:
    """Writes an archive with no dates in it, so that equal builds are equal. Returns its name."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, source in files.items():
            archive.writestr(zipfile.ZipInfo(name), source.read_bytes(), zipfile.ZIP_DEFLATED)
    return path.name


def _files_in(folder: Path) -> list[str]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _index_for(html: str, build: str) -> str:
    """The served page's HTML, changed to run in the browser from a build's folder."""
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    html = html.replace('data-transport="server"', 'data-transport="browser"')
    html = html.replace("<title>", f"{policy}\n  <title>")
    return re.sub(r'\b(href|src)="', rf'\1="{build}/', html)


main()
