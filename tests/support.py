"""Paths and data that several test files use."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import naive
import pokerodds as po

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"
REFERENCE = Path(os.environ.get("POKERODDS_REFERENCE", ROOT.parent / "shared" / "reference"))
SAMPLES = ROOT / "tests" / "histories" / "samples"  # the same two hands in every format
RELEASED_PAGE = ROOT / "tests" / "release" / "page"  # each release's links and saved ranges
SESSION = ROOT / "examples" / "session.txt"
TOURNAMENT = ROOT / "examples" / "tournament.txt"
SITE = os.environ.get("POKERODDS_SITE")  # a built site, to test in place of the server
TRAPS = [json.loads(line) for line in (CASES / "traps.jsonl").read_text("utf-8").splitlines()]
NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def cases(name, delimiter=","):
    with open(CASES / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def reference(name):
    """The text of a file of other people's data, which the project does not carry."""
    if not (REFERENCE / name).is_file():
        pytest.skip(f"{name} is third-party data; set POKERODDS_REFERENCE to its folder")
    return (REFERENCE / name).read_text("utf-8")


def text(cards):
    return "".join(NAMES[card] for card in cards)


def holes(player):
    """A player as `naive` takes one."""
    if player == "random":
        return {(): 1}
    try:
        return {po.parse_cards(player): 1}
    except po.CardError:
        return {po.parse_cards(hand): weight for hand, weight in po.Range(player).items()}


def dead_below(lowest, game, players, *boards):
    """All the low cards that are not on a board or in a known hand, so that little is left."""
    known = [next(iter(hands)) for hands in players if len(hands) == 1]
    return sorted(
        set(range(naive.GAMES[game][4], lowest)).difference(*map(po.parse_cards, boards), *known)
    )


def python(*arguments, env=None, **options):
    """Runs a fresh interpreter."""
    options = {"capture_output": True, "text": True, "timeout": 120, **options}
    return subprocess.run([sys.executable, *arguments], env=os.environ | (env or {}), **options)


def sanitized():
    return "asan" in os.environ.get("LD_PRELOAD", "")


def assert_covers(scores):
    """`scores` has a row for each seed, of errors in units of the stated one."""
    assert 0.93 <= np.mean(np.abs(scores) < 1.96) <= 0.975
    assert np.abs(np.mean(scores, axis=0)).max() * len(scores) ** 0.5 < 4


def pot_figures(result, pots=None):
    """A row of values and a row of their errors: the first `pots` pots' equities, and the chips."""
    pairs = [
        pair for pot in result.pots[:pots] for pair in zip(pot.equities, pot.stderrs, strict=True)
    ]
    return np.array(pairs + [(one.chips, one.stderr) for one in result.players]).T


def stars(
    play, seats="Ash $100, Birch $100, Cedar $100", game="Hold'em No Limit ($1/$2 USD)", id=1
):
    """A PokerStars hand. `play` is the lines after the seats, which ; can part too."""
    listed = [seat.rsplit(" ", 1) for seat in seats.split(", ")]
    lines = [
        f"PokerStars Hand #{id}: {game} - 2026/03/07 20:15:00 ET",
        "Table 'Lyra' 6-max Seat #1 is the button",
        *[f"Seat {at}: {name} ({stack} in chips)" for at, (name, stack) in enumerate(listed, 1)],
        *play.replace(";", "\n").splitlines(),
    ]
    return "\n".join(filter(None, map(str.strip, lines))) + "\n\n"


def reference_histories(name):
    if not (REFERENCE / "histories" / name).exists():
        pytest.skip("real hand histories are third-party data; set POKERODDS_REFERENCE")
    return REFERENCE / "histories" / name
