"""The C core, and where the packages are. Everything else is in pyproject.toml."""

import re
import sysconfig
import tempfile
from glob import glob
from pathlib import Path
from typing import ClassVar

from setuptools import Extension, find_packages, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

NO_COMPILER = """
pokerodds needs a C compiler, and found none that works. Install one, and try again:

  Windows         Microsoft's Build Tools, with "Desktop development with C++":
                  https://visualstudio.microsoft.com/visual-cpp-build-tools/
  macOS           xcode-select --install
  Debian, Ubuntu  sudo apt install build-essential python3-dev
"""

# Without contraction, floating-point sums are the same on every processor. Python's own flags ask
# for debugging data, which would take a third of the time to build.
MSVC_FLAGS = ["/std:c11", "/O2", "/fp:precise"]
GNU_FLAGS = ["-std=c11", "-O3", "-g0", "-fvisibility=hidden", "-ffp-contract=off"]


class CoreFirst(build):
    """So that a missing compiler is reported before a hundred lines about copying files."""

    sub_commands: ClassVar = sorted(build.sub_commands, key=lambda step: step[0] != "build_ext")


class BuildCore(build_ext):
    def get_ext_filename(self, name):
        """From 3.15 the name would have the platform in it, and older Pythons would not find it."""
        return re.sub(r"\.abi3-[\w-]+\.so$", ".abi3.so", super().get_ext_filename(name))

    def build_extensions(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "probe.c").write_text("#include <Python.h>\n")
            try:
                self.compiler.compile([str(Path(folder, "probe.c"))], output_dir=folder)
            except (CCompilerError, ExecError, PlatformError, OSError):
                raise SystemExit(NO_COMPILER) from None
        is_msvc = self.compiler.compiler_type == "msvc"
        for extension in self.extensions:
            extension.extra_compile_args = MSVC_FLAGS if is_msvc else GNU_FLAGS
        super().build_extensions()


# One abi3 wheel serves every Python from 3.11 on. Free-threaded builds have no limited API.
limited = not sysconfig.get_config_var("Py_GIL_DISABLED")
folders = {"pokerodds": "evaluator/pokerodds", "pokerodds.cli": "cli", "pokerodds.data": "data"}
inner = [f"{top}.{name}" for top, folder in folders.items() for name in find_packages(folder)]


def sources(pattern):
    return sorted(Path(path).as_posix() for path in glob(pattern, recursive=True))


setup(
    package_dir=folders,
    packages=[*folders, *inner, "pokerodds.include"],
    ext_modules=[
        Extension(
            "pokerodds._core",
            sources=sources("evaluator/core/*/*.c"),
            depends=sources("evaluator/**/*.h"),
            include_dirs=["evaluator/core", "evaluator/pokerodds/include"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if limited else [],
            py_limited_api=limited,
        )
    ],
    cmdclass={"build": CoreFirst, "build_ext": BuildCore},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if limited else {},
)
