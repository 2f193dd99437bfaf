"""Compiles the C core to WebAssembly, as a module that Pyodide's Python can import.

It takes Clang, LLD and the headers of wasi-libc. The C library itself is Pyodide's, at run time.
"""

import os
import shutil
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LIBC_HEADERS = Path(os.environ.get("WASI_INCLUDE", "/usr/include/wasm32-wasi"))
_FLAGS = (
    *("--target=wasm32-unknown-emscripten", "-D__wasi__", "-U__EMSCRIPTEN__"),
    *("-std=c11", "-O3", "-msimd128", "-ffp-contract=off", "-fPIC", "-fvisibility=default"),
    *("-DPy_LIMITED_API=0x030B0000", "-Ievaluator/core", "-Ievaluator/pokerodds/include"),
)
_LINKER_FLAGS = "--experimental-pic", "-shared", "--allow-undefined", "-Bsymbolic", "--strip-all"
# Any Python's headers serve for the limited API, given the sizes that WebAssembly has.
_SIZES = {"VOID_P": 4, "SIZE_T": 4, "INT": 4, "LONG": 4, "WCHAR_T": 4, "LONG_LONG": 8, "OFF_T": 8}
_FEATURES = "SSIZE_T", "STDDEF_H", "SYS_TYPES_H", "UNISTD_H", "ERRNO_H", "WCHAR_H", "PTHREAD_STUBS"


def build_core(work: Path) -> Path:
    """The compiled module. Its objects stay in `work`, and are used again if they are new."""
    headers = _python_headers(work / "python")
    sources = sorted(Path("evaluator/core").glob("*/*.c"))
    inputs = [*Path("evaluator").rglob("*.h"), Path(__file__)]
    newest_input = max(path.stat().st_mtime for path in inputs)

    def object_of(source: Path) -> Path:
        target = work / source.parent.name / f"{source.stem}.o"
        target.parent.mkdir(exist_ok=True)
        if not target.exists() or target.stat().st_mtime < max(
            newest_input, source.stat().st_mtime
        ):
            includes = "-isystem", LIBC_HEADERS, "-isystem", headers
            subprocess.run(["clang", *_FLAGS, *includes, "-c", source, "-o", target], check=True)
        return target

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(object_of, sources))
    module = work / "_core.abi3.so"
    link = "wasm-ld", *_LINKER_FLAGS, "--export=PyInit__core"
    subprocess.run([*link, *objects, "-o", module], check=True)
    return module


def _python_headers(folder: Path) -> Path:
    shutil.copytree(sysconfig.get_path("include"), folder, dirs_exist_ok=True)
    lines = [f"#define SIZEOF_{name} {size}" for name, size in _SIZES.items()]
    lines += [f"#define HAVE_{name} 1" for name in _FEATURES]
    (folder / "pyconfig.h").write_text("\n".join(lines) + "\n")
    return folder
