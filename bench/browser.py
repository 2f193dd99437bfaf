"""The page with no server, in Chromium, beside the same handlers run natively on one core.

It needs `make site` and a Chromium on the path, and has no rows without them.
"""

import os
import random
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from pokerodds.cli.page.handlers.host import Host
from pokerodds.cli.page.handlers.query import Query
from pokerodds.cli.page.handlers.router import answer, json_line

from .harness import Row, duration, time_ratio, timed
from .inputs import DECK

ASK = """async (question) => {
  const { ask } = await import(new URL("app/ask.js", document.querySelector("[type=module]").src));
  await ask(question, (part) => { if (part.error) throw new Error(part.error); });
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def questions(rng):
    """One of each kind, with new cards and new ranges."""
    cards = rng.sample(DECK, 7)
    hole, omaha, flop = "".join(cards[:2]), "".join(cards[:4]), "".join(cards[4:])
    ranges = [f"{rng.uniform(12, 35):.1f}%" for _ in range(6)]
    spots = {
        "a hand against 9 random, a flop": {"seats": [hole], "opponents": 9, "board": flop},
        "two ranges, a flop": {"seats": ranges[:2], "board": flop},
        "three ranges, a flop": {"seats": ranges[:3], "board": flop},
        "six ranges, preflop": {"seats": ranges},
        "an Omaha hand against a range, a flop": {
            "game": "omaha", "seats": [omaha, ranges[0]], "board": flop,
        },
    }  # fmt: skip
    asked = {name: {"ask": "calculate", "game": "holdem"} | spot for name, spot in spots.items()}
    table = [str(rng.randint(4, 30)) for _ in range(6)]
    return asked | {
        "shove or fold, 6 seats": {"ask": "tournament", "table": table, "blinds": "1/2"}
    }


def ask_natively(question):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        return list(map(json_line, answer(Query(question, b"", Host(None), max))))
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def new_tab():
    from playwright.sync_api import sync_playwright

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory="site")) as server,
        sync_playwright() as tools,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        browser = tools.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(base_url=f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()


def site():
    if not (Path("site").is_dir() and shutil.which("chromium")):
        return
    with new_tab() as page:

        def first_answer():
            page.goto("#v=1&seats=AhKh")
            page.wait_for_selector("#figures .share")

        seconds, _ = timed(first_answer)
        yield Row("The site: the first answer", duration(seconds), "", seconds, "<= 6 s")
        warm_up, *asked = (questions(random.Random(seed)) for seed in range(4))
        for name, question in warm_up.items():
            page.evaluate(ASK, question)
            ask_natively(question)
            yield time_ratio(
                f"The site: {name}", "natively", "<= 3", [kinds[name] for kinds in asked],
                partial(page.evaluate, ASK), ask_natively,
            )  # fmt: skip


JOBS = [site]
