"""The real page in Chromium: from a real server, or with POKERODDS_SITE, from that folder."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from support import SITE

# The headless shell draws pages with the same engine, and opens one in half the time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("POKERODDS_CHROMIUM") or next(
    filter(None, map(shutil.which, BROWSERS)), None
)

# Otherwise Chromium emulates a GPU, which slows the loading of each page.
NO_GPU = ["--disable-gpu", "--disable-gpu-compositing", "--disable-software-rasterizer"]


def pytest_collection_modifyitems(items):
    """With a site, only the tests that open the page are run."""
    if SITE:
        items[:] = [
            item
            for item in items
            if "page" in item.fixturenames and not item.get_closest_marker("served")
        ]


class StaticHost(ThreadingHTTPServer):
    """A plain file server, with a copy of the site in `folder`, under a sub-path."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(self.Handler, directory=root))
        self.folder, self.is_on = shutil.copytree(SITE, root / "some" / "path"), True
        self.address = f"http://127.0.0.1:{self.server_port}/some/path/"

    def verify_request(self, *_):
        return self.is_on

    @contextmanager
    def switched_off(self):
        self.is_on = False
        try:
            yield
        finally:
            self.is_on = True


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with StaticHost(tmp_path_factory.mktemp("host")) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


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
        yield tools.chromium.launch(executable_path=CHROMIUM, args=NO_GPU)


@pytest.fixture
def page(browser, request):
    """A browser tab for the site, or else one that has the server's token.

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
    if SITE:
        options = {"base_url": request.getfixturevalue("host").address}
    else:
        server = request.getfixturevalue("server")
        token = {"name": "token", "value": server.token}
        stored = {"origin": server.origin, "localStorage": [token]}
        options = {"base_url": server.origin, "storage_state": {"origins": [stored]}}
    with browser.new_context(viewport=size, has_touch=True, **options) as context:
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", record_policy_violation)
        context.on("request", record_outside_request)
        yield page
    assert problems == []
