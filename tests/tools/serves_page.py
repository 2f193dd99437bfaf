"""Checks that an installed `pokerodds ui` serves every file of a folder, and answers."""

import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

command = [sys.executable, "-m", "pokerodds", "ui", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        address, token = server.stdout.readline().split()[-1].split("?token=")
        fetch = build_opener(ProxyHandler({})).open
        for file in Path(sys.argv[1]).rglob("*.*"):
            assert fetch(address + file.relative_to(sys.argv[1]).as_posix()).read(), file
        question = b'{"ask": "calculate", "game": "holdem", "seats": ["AsAh"], "opponents": 1}'
        request = Request(address + "ask", question, {"Authorization": f"Bearer {token}"})
        assert b"85.20%" in fetch(request).read()  # the published figure
    finally:
        server.kill()
