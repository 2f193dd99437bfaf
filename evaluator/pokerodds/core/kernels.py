"""The equity kernels, and the spot that they are given: `po_spot` in kernels/spot.h.

A spot is the rules, the board, the deck and each seat's possible hands. A holding is one hand in a
seat's list. A kernel that takes `part` and `parts` plays one of that many shares of the boards.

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
    weights: bytes  # a double for each, or for each code of the unlisted range
    unlisted_range: bytes  # its bit planes, each padded to whole 64-bit words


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
    second_board: int | None  # if given, `outcomes` must be true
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
    FROM_UNLISTED_RANGE = 3


class SeatDealing(NamedTuple):
    """How the sampler deals one seat, and the data for it: `po_seat_dealing` in sample.h."""

    dealing: Dealing
    pool: Pool = Pool()  # for a seat that lists holdings
    proposal: bytes = b""  # for SEAT_BY_SEAT: the proposal distribution, a double for each holding
    candidates: int = 0  # for that and FROM_UNLISTED_RANGE: how many hands it chooses among


TABLE_RUNOUTS = 16  # in a strength table, which has every combo's strength on each


class Chain(NamedTuple):
    """The shape of one independent sample, which is a Markov chain of deals.

    It starts with a fresh deal, and the others follow from that by Metropolis steps.
    """

    deals: int = 1
    steps: int = 0  # Metropolis steps between deals, in which each range is offered a new holding
    runouts: int = 1  # for each deal
    # Whether all deals share the runouts of one strength table, skipping those that they block.
    # This is only for two-card games, and for at most 512 deals.
    shares_strength_table: bool = False

    @property
    def showdowns(self) -> int:
        """The most showdowns that one chain can have."""
        return self.deals * self.runouts


class Sample(NamedTuple):
    """The sums over some sampled chains."""

    sums: Sums
    chains: int  # played before the tries to deal ran out
    showdowns: int

    def plus(self, other: "Sample") -> "Sample":
        sums = self.sums.plus(other.sums)
        return Sample(sums, self.chains + other.chains, self.showdowns + other.showdowns)


def play_deals(
    spot: CoreSpot, first: list[int], last: list[int], *, last_at_once: bool = False
) -> Sums:
    """The sums over every deal from `first` to `last`, inclusive.

    Both are readings of an odometer that has a digit for each seat. With `last_at_once`, the last
    seat's hands are all counted, whatever its digits.
    """
    return Sums._make(_core.enumerate(spot, array("I", first + last).tobytes(), last_at_once))


def play_known(spot: CoreSpot) -> Sums:
    """The sums over every runout, for two-card hands that are all known."""
    return Sums._make(_core.play_known(spot))


def count_against_one(spot: CoreSpot, part: int, parts: int) -> Sums:
    """The sums for known hands against one random hand."""
    return Sums._make(_core.against_one(spot, part, parts))


def play_against_range(spot: CoreSpot) -> Sums:
    """The sums for each hand of the first seat against those of the second, on a flop or later."""
    return Sums._make(_core.against_range(spot))


def sweep_runouts(spot: CoreSpot, part: int, parts: int) -> Sums:
    """The sums for ranges, from visiting each river's hands from weakest to strongest."""
    return Sums._make(_core.sweep(spot, part, parts))


def sweep_flops(spot: CoreSpot, part: int, parts: int) -> FlopSums:
    """The deals' weight and the first seat's pots after each flop, by a sweep of the runouts."""
    return FlopSums(_core.sweep_flops(spot, part, parts))


def sum_matchups(spot: CoreSpot, wins: bytes) -> Sums:
    """The sums for two hold'em ranges before the flop, from the table of match-ups."""
    return Sums._make(_core.matchups(spot, wins))


def sample_deals(
    spot: CoreSpot,
    seat_dealings: tuple[SeatDealing, ...],
    chain: Chain,
    *,
    seed: int,
    chains: int,
    tries: int,
) -> Sample:
    """Plays up to `chains` chains, and stops early if its `tries` at a legal deal run out."""
    sums, played, showdowns = _core.sample(spot, seat_dealings, chain, seed, chains, tries)
    return Sample(Sums._make(sums), played, showdowns)


def deals_easily(seats: tuple[CoreSeat, ...]) -> bool:
    """Whether a few tries, by weight, find deals in which no card is used twice."""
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


def isomorphic_suits_in_holdings(hands: bytes, weights: bytes, isomorphic_suits: int) -> int:
    """The pairs of `isomorphic_suits` that can be swapped in sorted holdings with no change."""
    return _core.isomorphic_suits_of_holdings(hands, weights, isomorphic_suits)


def sort_suits(isomorphic_suits: int, sets: Buffer, others: Buffer | None = None) -> None:
    """Puts each set of cards in canonical form, in place, by swapping isomorphic suits.

    Sets that such swaps turn into each other become equal. Each of `others` gets the same swaps as
    the set in its position.
    """
    _core.sort_suits(isomorphic_suits, sets, bytearray() if others is None else others)
