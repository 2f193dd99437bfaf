"""The equity kernels, and what they are given: `po_spot` in kernels/spot.h.

Fields are in the order that binding/equity.c reads them.
"""

import struct
from array import array
from enum import IntEnum
from typing import NamedTuple

from pokerodds import _core

from .ranking import Buffer, Table
from .sums import FlopSums, Sums


class CoreRules(NamedTuple):
    high: Table
    low: "Table | None"
    hole_size: int
    board_size: int
    two_play: bool


class CoreSeat(NamedTuple):
    known: int
    missing: int
    hands: bytes  # a 64-bit set of cards for each holding
    weights: bytes  # a double for each, or for each code of the sieve
    sieve: bytes  # its planes, each filled up to whole 64-bit words


class CoreSpot(NamedTuple):
    rules: CoreRules
    board: int
    deck: int
    isomorphic_suits: int
    seats: tuple[CoreSeat, ...]
    categories: bool  # these three ask for the optional sums
    focus: int | None  # the seat whose next cards are wanted
    holdings: bool
    side_seats: bytes  # for each side pot, 64 bits with one set for each of its seats
    side_amounts: bytes  # a double for each, and one for the main pot
    high_pairs: bytes  # from `compile_pair_table`, for the kernels that read them
    low_pairs: bytes
    second_board: int | None  # which needs the outcomes
    outcomes: bool


class Pool(NamedTuple):
    """Holdings in a random order, each as often as its weight asks. Only the core reads it."""

    size: int = 0
    holdings: bytes = b""
    cards: bytes = b""
    ratios: bytes = b""


class Dealing(IntEnum):
    """How the sampler gives a seat the cards that are not known: `po_dealing` in sample.h."""

    FROM_DECK = 0
    FROM_POOL = 1
    SEAT_BY_SEAT = 2
    THROUGH_SIEVE = 3


class Draw(NamedTuple):
    dealing: Dealing
    pool: Pool = Pool()  # from a pool
    proposal: bytes = b""  # seat by seat: a double for each holding, to draw by
    candidates: int = 0  # through a sieve: how many hands it chooses among


SHEET_RUNOUTS = 16


class Chain(NamedTuple):
    """The showdowns of one independent draw."""

    deals: int = 1
    steps: int = 0  # Metropolis steps between deals, in which each range is offered a new holding
    runouts: int = 1  # for each deal
    # If so, all deals have the same SHEET_RUNOUTS runouts, and skip those that they block. It is
    # for two-card games, and at most 512 deals.
    shares_sheet: bool = False

    @property
    def showdowns(self) -> int:
        """At most."""
        return self.deals * self.runouts


class Sample(NamedTuple):
    sums: Sums
    chains: int  # played before the tries to deal ran out
    showdowns: int

    def plus(self, other: "Sample") -> "Sample":
        sums = self.sums.plus(other.sums)
        return Sample(sums, self.chains + other.chains, self.showdowns + other.showdowns)


def play_deals(
    spot: CoreSpot, first: list[int], last: list[int], *, last_at_once: bool = False
) -> Sums:
    """Every deal between two readings of an odometer that has a digit for each seat.

    With `last_at_once`, the last seat's hands are all counted, whatever its digits.
    """
    return Sums._make(_core.enumerate(spot, array("I", first + last).tobytes(), last_at_once))


def play_known(spot: CoreSpot) -> Sums:
    return Sums._make(_core.play_known(spot))


def count_against_one(spot: CoreSpot, part: int, parts: int) -> Sums:
    return Sums._make(_core.against_one(spot, part, parts))


def sweep_runouts(spot: CoreSpot, part: int, parts: int) -> Sums:
    return Sums._make(_core.sweep(spot, part, parts))


def sweep_flops(spot: CoreSpot, part: int, parts: int) -> FlopSums:
    return FlopSums(_core.sweep_flops(spot, part, parts))


def sum_matchups(spot: CoreSpot, wins: bytes) -> Sums:
    return Sums._make(_core.matchups(spot, wins))


def sample_deals(
    spot: CoreSpot, draws: tuple[Draw, ...], chain: Chain, *, seed: int, chains: int, tries: int
) -> Sample:
    sums, played, showdowns = _core.sample(spot, draws, chain, seed, chains, tries)
    return Sample(Sums._make(sums), played, showdowns)


def deals_easily(seats: tuple[CoreSeat, ...]) -> bool:
    return _core.deals_easily(seats)


def deal_categories(
    table: Table, deck: int, *, hole: int, two_play: bool, seed: int, hands: int
) -> tuple[int, ...]:
    """Deals a board of five and `hole` more cards, and counts the hands of each category."""
    return struct.unpack("10Q", _core.deal_categories(table, deck, hole, two_play, seed, hands))


def new_pool(hands: bytes, weights: bytes, *, seed: int, evenly_weighted: bool) -> Pool:
    return Pool._make(_core.pool(hands, weights, seed, not evenly_weighted))


def live_holdings(hands: bytes, weights: bytes, seen: int) -> tuple[bytes, bytes]:
    """The holdings that weigh something and have none of the seen cards, and their weights."""
    return _core.live_holdings(hands, weights, seen)


def holdings_twins(hands: bytes, weights: bytes, isomorphic_suits: int) -> int:
    """Those of the twin suits that can be swapped in sorted holdings without changing them."""
    return _core.holdings_twins(hands, weights, isomorphic_suits)


def sort_suits(isomorphic_suits: int, sets: Buffer, others: Buffer | None = None) -> None:
    """Swaps twin suits, in place, so that sets of cards that such swaps turn into each other
    become equal. Each of the `others` has its suits swapped with its set's."""
    _core.sort_suits(isomorphic_suits, sets, bytearray() if others is None else others)
