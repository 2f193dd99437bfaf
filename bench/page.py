"""The page's server: from a change to the last part of its answer, over a real connection."""

import http.client
import json
import random
import subprocess
import sys
from contextlib import closing

from .harness import Row, duration, in_turn
from .inputs import DECK


def changes(rng):
    """One of each kind, with new cards and new ranges."""
    cards = rng.sample(DECK, 7)
    hole, flop, river = "".join(cards[:2]), "".join(cards[2:5]), "".join(cards[2:])
    mine, theirs = (f"{rng.uniform(12, 35):.1f}%" for _ in range(2))
    return {
        "a hand against 3 random, preflop": {"seats": [hole], "opponents": 3},
        "a hand against 3 random, a flop": {"seats": [hole], "opponents": 3, "board": flop},
        "a hand against 9 random, a river": {"seats": [hole], "opponents": 9, "board": river},
        "a hand against a range, preflop": {"seats": [hole, theirs], "chosen": 1},
        "two ranges, preflop": {"seats": [mine, theirs]},
        "two ranges and a filter, a flop": {
            "seats": [mine, f"{theirs} / flop: pair+,fd,sd:0.5"],
            "board": flop,
            "chosen": 1,
        },
    }


def page():
    command = [sys.executable, "-m", "pokerodds", "ui", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        address, token = server.stdout.readline().strip().split("/")[2:]
        headers = {"Authorization": token.replace("?token=", "Bearer ")}

        def ask(spot):
            with closing(http.client.HTTPConnection(address)) as connection:
                question = {"ask": "calculate", "game": "holdem", **spot}
                connection.request("POST", "/ask", json.dumps(question), headers)
                assert b'"shares"' in connection.getresponse().read()

        try:
            spots = [changes(random.Random(seed)) for seed in range(21)]
            for name in spots[0]:
                (seconds,), _ = in_turn([spot[name] for spot in spots], ask)
                yield Row(f"The page: {name}", duration(seconds), "", 1e3 * seconds, "<= 100 ms")
        finally:
            server.kill()


JOBS = [page]
