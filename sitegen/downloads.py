"""What the site bundles of others' work, each pinned by its version and its checksum."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

_WHEEL_OPTIONS = (
    *("--no-deps", "--only-binary", ":all:", "--disable-pip-version-check"),
    *("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"),
)


class Download(NamedTuple):
    registry: str  # "npm" or "pypi"
    name: str
    version: str
    sha256: str

    def fetch(self, cache: Path) -> Path:
        """The checked archive, which is downloaded unless the cache has it."""
        folder = cache / f"{self.name}-{self.version}"
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            subprocess.run(self._command(), cwd=folder, check=True, stdout=subprocess.DEVNULL)
        [archive] = folder.iterdir()
        if hashlib.sha256(archive.read_bytes()).hexdigest() != self.sha256:
            raise SystemExit(f"{archive} does not match its checksum; delete it, and try again")
        return archive

    def _command(self) -> list[str]:
        if self.registry == "npm":
            return [shutil.which("npm") or "npm", "pack", "--silent", f"{self.name}@{self.version}"]
        pip = sys.executable, "-m", "pip", "download", "-qq"
        return [*pip, *_WHEEL_OPTIONS, f"{self.name}=={self.version}"]


# fmt: off
PYODIDE = Download("npm", "pyodide", "314.0.8",
                   "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
LICENCE_TEXTS = Download("npm", "spdx-license-list", "6.12.0",
                         "54cc8d13086187333ca1457c8edaa06d9a412144f076aa7f7c1b59c4f3b0a1ef")
WHEELS_AT_START = [
    Download("pypi", "lazy_loader", "0.6",
             "77253be3391b06124a0e16105bd663b6c54470af1a9ca8e1cf026f38d58ed056"),
    Download("pypi", "msgpack", "1.2.4",
             "06a0657a4110d563255006b7cb7147432f67827144e429c2cdb1c967548d1817"),
]
WHEELS_ON_DEMAND = [
    Download("pypi", "chardet", "7.8.0",
             "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    Download("pypi", "numpy", "2.6.0",
             "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
]
# fmt: on
