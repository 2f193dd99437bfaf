"""The C core. Everything else is in pyproject.toml."""

import sysconfig
from glob import glob

from setuptools import Extension, setup

# One abi3 wheel serves every Python from 3.11 on. Free-threaded builds have no limited API.
limited = not sysconfig.get_config_var("Py_GIL_DISABLED")

setup(
    ext_modules=[
        Extension(
            "pokerodds._core",
            sources=sorted(glob("evaluator/core/*.c")),
            depends=sorted(glob("evaluator/**/*.h", recursive=True)),
            include_dirs=["evaluator/pokerodds/include"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if limited else [],
            py_limited_api=limited,
            # Without contraction, floating-point sums are the same on every processor.
            extra_compile_args=["-std=c11", "-O3", "-fvisibility=hidden", "-ffp-contract=off"],
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if limited else {},
)
