import json
from typing import NamedTuple

import pytest

from pokerodds.cli.main import run


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder. Its first argument is split at spaces."""
    monkeypatch.chdir(tmp_path)

    def call(line, *more):
        return Outcome(run([*line.split(), *more]), *capsys.readouterr())

    return call
