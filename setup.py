"""The C core, and where the packages are. Everything else is in pyproject.toml."""

import sysconfig
from glob import glob

from setuptools import Extension, find_packages, setup

# One abi3 wheel serves every Python from 3.11 on. Free-threaded builds have no limited API.
limited = not sysconfig.get_config_var("Py_GIL_DISABLED")

folders = {"pokerodds": "evaluator/pokerodds", "pokerodds.cli": "cli", "pokerodds.data": "data"}
inner = [f"{top}.{name}" for top, folder in folders.items() for name in find_packages(folder)]

setup(
    package_dir=folders,
    packages=[*folders, *inner, "pokerodds.include"],
    ext_modules=[
        Extension(
            "pokerodds._core",
            sources=sorted(glob("evaluator/core/*/*.c")),
            depends=sorted(glob("evaluator/**/*.h", recursive=True)),
            include_dirs=["evaluator/core", "evaluator/pokerodds/include"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if limited else [],
            py_limited_api=limited,
            # Without contraction, floating-point sums are the same on every processor.
            extra_compile_args=["-std=c11", "-O3", "-fvisibility=hidden", "-ffp-contract=off"],
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if limited else {},
)
