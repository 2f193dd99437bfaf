"""A real server, and the real page in Chromium."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

CHROMIUM = os.environ.get("POKERODDS_CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """A function that starts `pokerodds ui`, with a temporary home folder.

    The process that it returns also has an `address`, `origin`, `port`, `token` and `home`.
    """
    pytest.importorskip("starlette", reason="the page needs the extra 'ui'")
    home = str(tmp_path_factory.mktemp("home"))
    env = os.environ | dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "APPDATA"], home)

    def start_server(port=0):
        command = [sys.executable, "-m", "pokerodds", "ui", "--no-browser", "--port", str(port)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        server = stack.enter_context(subprocess.Popen(command, env=env, text=True, **pipes))
        stack.callback(server.kill)
        server.address = server.stdout.readline().split()[-1]
        server.origin, server.token = server.address.split("/?token=")
        server.port, server.home = int(server.origin.rpartition(":")[2]), Path(home)
        return server

    with ExitStack() as stack:
        yield start_server


@pytest.fixture(scope="module")
def server(start):
    return start()


@pytest.fixture(scope="module")
def browser():
    """A headless Chromium.

    It lasts for one module only: while Playwright runs, no other test can start an event loop.
    """
    playwright = pytest.importorskip("playwright.sync_api", reason="the browser needs Playwright")
    if not CHROMIUM:
        pytest.skip("no Chromium is on the path; POKERODDS_CHROMIUM can name one")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as tools:
        yield tools.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def page(browser, server):
    """A browser tab that has the server's token.

    The test fails on a script's error, a violation of the content security policy, or a request
    to another host.
    """
    problems = []

    def record_policy_violation(message):
        if "Policy" in message.text:
            problems.append(message.text)

    def record_outside_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "file:")):
            problems.append(request.url)

    size = {"width": 1440, "height": 1100}
    stored = {"origin": server.origin, "localStorage": [{"name": "token", "value": server.token}]}
    admitted = {"base_url": server.origin, "storage_state": {"origins": [stored]}}
    with browser.new_context(viewport=size, **admitted) as context:
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", record_policy_violation)
        page.on("request", record_outside_request)
        yield page
    assert problems == []
