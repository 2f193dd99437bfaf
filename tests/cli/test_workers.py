"""However a review is stopped, it ends without a word and leaves no process behind."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from support import SESSION

pytestmark = pytest.mark.posix

LIBRARY = """import sys, pokerodds
try:
    pokerodds.review(sys.argv[1], threads=2)
except KeyboardInterrupt:
    import signal
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(130)"""
COMMANDS = {"command": ["-m", "pokerodds", "review", "--threads", "2"], "library": ["-c", LIBRARY]}


@pytest.fixture(scope="module")
def many_hands(tmp_path_factory):
    path = tmp_path_factory.mktemp("hands") / "hands.txt"
    path.write_text((SESSION.read_text() + "\n\n") * 10_000)
    return path


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.parametrize(
    ("caller", "delay", "signals", "status"),
    [
        ("command", 0, ["SIGINT"], 130),
        ("command", 0.5, ["SIGINT", "SIGINT"], 130),
        ("command", 0, ["SIGTERM"], 143),
        ("library", 0, ["SIGINT", "SIGINT"], 130),
        ("library", 0.5, ["SIGKILL"], -9),
    ],
)
def test_a_signal_ends_the_review_and_its_workers(many_hands, caller, delay, signals, status):
    command = [sys.executable, *COMMANDS[caller], many_hands]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as review:
        try:
            while not workers_of(review):
                assert review.poll() is None
                time.sleep(0.002)
            time.sleep(delay)
            for name in signals:  # a terminal sends Ctrl-C to the workers too
                (os.killpg if name == "SIGINT" else os.kill)(review.pid, getattr(signal, name))
                time.sleep(0.02)
            # The workers share the pipe, so it ends only when they all have.
            complaints = review.communicate(timeout=60)[1]
        finally:
            review.kill()
    assert review.returncode == status
    assert status == -9 or complaints == b""
