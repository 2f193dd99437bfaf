"""The command as a real process: terminals, signals, pipes, full disks and limits."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from support import ROOT, python, sanitized

if os.name == "posix":
    import pty
    import resource

EARLIER_BATCH = "hand,category,strength,error\n"
COMMAND = [sys.executable, "-m", "pokerodds"]
RIVER = ["odds", "AhKh", "-b", "Kd9h4h2c7s"]


def on_terminal(arguments, env, interrupt_at=None):
    """The exit status, and all that a terminal would be sent."""
    ours, theirs = pty.openpty()
    inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
    env = inherited | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | env
    child = subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while data := os.read(ours, 4096):
            shown += data
            if interrupt_at and interrupt_at in shown:
                child.send_signal(signal.SIGINT)
                interrupt_at = None
    os.close(ours)
    return child.wait(60), shown


@pytest.mark.posix
def test_a_terminal_gets_coloured_suits_unless_no_color_is_set():
    assert "38;5;196mA♥".encode() in on_terminal(RIVER, {})[1]
    _, plain = on_terminal(["chart"], {"NO_COLOR": "1"})
    assert (b"85.2" in plain, b";5;" in plain) == (True, False)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.posix
def test_a_terminal_without_unicode_gets_letters(encoding):
    env = {"PYTHONIOENCODING": encoding}
    for arguments in (RIVER, ["outs", "A♥K♥", "Q♠Q♣,JJ", "-b", "Qh7h2c"]):
        status, shown = on_terminal(arguments, env)
        assert (status, shown.isascii(), b"Ah" in shown) == (0, True, True)
    assert on_terminal(["odds", "♥"], env)[0] == 2


@pytest.mark.parametrize("options", [["--exact"], ["--stderr", "1e-6"]])
@pytest.mark.posix
def test_a_long_job_shows_the_time_remaining_and_stops_on_ctrl_c(options):
    status, shown = on_terminal(["equity", *["22+,A2+"] * 6, *options], {}, interrupt_at=b" left")
    assert (status, b"Traceback" in shown) == (130, False)
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l")  # the cursor is back


@pytest.mark.parametrize("arguments", [["chart", "--list"], RIVER, ["batch", "-n", "1"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"capture_output": False, "stdout": writer, "stderr": subprocess.PIPE}
    result = python(*COMMAND[1:], *arguments, input="AhKh\n" * 999, **streams)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, "")


def limited(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


@pytest.mark.parametrize(
    ("arguments", "name", "earlier"),
    [
        (["pokerodds", "batch", "-o", "{}/out.csv"], "out.csv", EARLIER_BATCH),
        (["pokerodds", "export", "{}"], "pokerodds_holdem.c", "/* Written by `pokerodds export`"),
        (["tablegen", "rankings", "--folder", "{}"], "holdem.msgpack", "earlier"),
    ],
)
@pytest.mark.posix
def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path, arguments, name, earlier):
    (tmp_path / name).write_text(earlier)
    arguments = [argument.format(tmp_path) for argument in arguments]
    options = {"input": "AhKhQhJhTh\n" * 9999, "preexec_fn": limited(resource.RLIMIT_FSIZE, 50_000)}
    result = python("-B", "-m", *arguments, cwd=ROOT, **options)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert "File too large" in result.stderr
    assert (tmp_path / name).read_text() == earlier
    assert not list(tmp_path.glob("*.part"))


@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT", "SIGTERM"])
@pytest.mark.posix
def test_a_killed_batch_leaves_the_earlier_file_whole(tmp_path, stop):
    stop = getattr(signal, stop)
    (tmp_path / "out.csv").write_text(EARLIER_BATCH)
    with subprocess.Popen(
        [*COMMAND, "batch", "-o", tmp_path / "out.csv"], stdin=subprocess.PIPE
    ) as child:
        child.stdin.write(b"AhKhQhJhTh\n" * 50_000)
        child.stdin.flush()
        while not any(path.stat().st_size for path in tmp_path.glob("*.part")):
            assert child.poll() is None
            time.sleep(0.01)
        child.send_signal(stop)
        assert child.wait(60) == (-stop if stop == signal.SIGKILL else 128 + stop)
    assert stop == signal.SIGKILL or not list(tmp_path.glob("*.part"))
    assert (tmp_path / "out.csv").read_text() == EARLIER_BATCH


@pytest.mark.posix
def test_queries_write_nothing_so_a_read_only_install_works(tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    env = {"POKERODDS_DATA": str(tmp_path / "data"), "HOME": str(tmp_path)}
    before = sorted(tmp_path.rglob("*"))
    no_writing = limited(resource.RLIMIT_FSIZE, 0)  # unlike permissions, this binds root too
    result = python(
        "-B", *COMMAND[1:], "equity", "9%", "KK", env=env, cwd=tmp_path, preexec_fn=no_writing
    )
    assert (result.returncode, sorted(tmp_path.rglob("*"))) == (0, before)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.skipif(sanitized(), reason="the sanitizer reserves more address space than the cap")
@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["range", "@/dev/zero"], "limit of 64,000,000"),
        (["range", "0.5(" * 20_000], "limit is 20"),
        (["range", "1" * 40_000 + "-" + "1" * 40_000], "is not a hand"),
        (["range", "[5" + " " * 90_000], "does not belong"),
        (["batch", "/dev/zero"], "is not text"),
        (["equity", *["random"] * 5000], "limit is 10"),
        (["equity", "AA", "KK", "--samples", "9" * 99], "to 1,000,000,000,000"),
        (["range", "-g", "omaha6", "RwOxNyPzEwIx"], "too many patterns"),
        (["range", "-g", "omaha", "(" * 20_000], "limit is 20"),
        (["range", "-g", "omaha", "[" * 20_000], "limit is 20"),
        (["range", "-g", "omaha6", "AA:" * 30_000 + "A"], "too many patterns"),
    ],
    ids=range(11),
)
def test_input_past_a_limit_is_refused_within_a_cap_on_memory_and_time(arguments, says):
    def cap():
        limited(resource.RLIMIT_AS, 1 << 30)(), limited(resource.RLIMIT_CPU, 20)()

    result = python(*COMMAND[1:], *arguments, preexec_fn=cap, env={"OPENBLAS_NUM_THREADS": "1"})
    assert (result.returncode, says in result.stderr) == (2, True), result.stderr


@pytest.mark.posix
@pytest.mark.parametrize(
    ("stream", "arguments", "status", "said"),
    [
        (0, ["batch"], 2, "error: standard input is closed; give a file\n"),
        (1, RIVER, 1, "error: standard output is closed\n"),
        (2, ["odds", "Zz"], 2, ""),
    ],
)
def test_a_closed_stream_gives_no_traceback(stream, arguments, status, said):
    result = python(*COMMAND[1:], *arguments, preexec_fn=lambda: os.close(stream))
    assert (result.returncode, result.stdout + result.stderr) == (status, said)
