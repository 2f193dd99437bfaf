"""The equity kernels, and what they are given: `po_spot` in kernels/spot.h.

Fields are in the order that binding/equity.c reads them.
"""

import struct
from array import array
from typing import NamedTuple

from pokerodds import _core

from .ranking import Table
from .sums import Sums


class CoreSeat(NamedTuple):
    known: int
    missing: int
    hands: bytes  # a 64-bit set of cards for each holding
    weights: bytes  # a double for each


class CoreSpot(NamedTuple):
    high: Table
    low: "Table | None"
    hole_size: int
    board_size: int
    two_play: bool
    board: int
    deck: int
    twins: int
    seats: tuple[CoreSeat, ...]
    categories: bool  # these three ask for the optional parts of the sums
    focus: int | None  # the seat whose next cards are wanted
    holdings: bool


class Draw(NamedTuple):
    """How the sampler draws one seat's holdings. With neither, they are all equally likely."""

    alias: bytes = b""  # from `alias_table`, for drawing by weight
    proposal: bytes = b""  # a double for each, to draw by when dealing seat by seat


def play_deals(spot: CoreSpot, first: list[int], last: list[int]) -> Sums:
    """Every deal between two readings of an odometer that has a digit for each seat."""
    return Sums._make(_core.enumerate(spot, array("I", first + last).tobytes()))


def sweep_runouts(spot: CoreSpot, part: int, parts: int) -> Sums:
    return Sums._make(_core.sweep(spot, part, parts))


def sum_matchups(spot: CoreSpot, wins: bytes) -> Sums:
    return Sums._make(_core.matchups(spot, wins))


def sample_deals(
    spot: CoreSpot, draws: tuple[Draw, ...], *, seed: int, showdowns: int, runouts: int, tries: int
) -> tuple[Sums, int]:
    """The sums, and how many showdowns were played before the tries to deal ran out."""
    sums, played = _core.sample(spot, draws, seed, showdowns, runouts, tries)
    return Sums._make(sums), played


def deal_categories(
    table: Table, deck: int, *, hole: int, two_play: bool, seed: int, hands: int
) -> tuple[int, ...]:
    """Deals a board of five and `hole` more cards, and counts the hands of each category."""
    return struct.unpack("10Q", _core.deal_categories(table, deck, hole, two_play, seed, hands))


def alias_table(weights: bytes) -> bytes:
    return _core.alias_table(weights)


def live_holdings(hands: bytes, weights: bytes, seen: int) -> tuple[bytes, bytes]:
    """The holdings that have none of the seen cards, and their weights."""
    return _core.live_holdings(hands, weights, seen)


def holdings_twins(hands: bytes, weights: bytes, twins: int) -> int:
    """Those of the twin suits that can be swapped in sorted holdings without changing them."""
    return _core.holdings_twins(hands, weights, twins)
