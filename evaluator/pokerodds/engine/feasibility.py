"""Decides whether ranges can all be dealt at once, when random tries have found no way."""

import operator
from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.errors import DealError, listing
from pokerodds.cards.combos import of_rank
from pokerodds.cards.holdings import Holdings
from pokerodds.core.kernels import Chain, sample_deals

from .sampling.proposals import with_proposals
from .spot import Seat, Spot, Wanted

_PRIME = 2**31 - 1
_SEARCH_STEPS = 100_000
_BLOCKS_OF_TRIES = 400

Ints = NDArray[np.int64]
RankCounts = tuple[int, ...]  # how many cards of each rank


def check_dealable(spot: Spot) -> None:
    """Raises a DealError that names a smallest set of players who cannot be dealt together."""
    if not spot.game.has_combos and _finds_a_deal(spot):
        return
    seats = [seat for seat in spot.seats if seat.holdings]
    possible = _pairs_fit if spot.game.has_combos else _rank_test(spot)
    if not possible(seats):
        names = [seat.name for seat in _culprits(seats, possible)]
        given = "" if spot.deck == spot.game.deck else ", given the other cards"
        raise DealError(f"no legal deal: {listing(names)} cannot all hold their hands{given}")
    if not spot.game.has_combos:
        raise no_deal_found(spot)


def no_deal_found(spot: Spot) -> DealError:
    """The error for a spot in which sampling found no legal deal, though one may exist."""
    names = [seat.name for seat in sorted(spot.seats, key=lambda s: s.number) if seat.is_range]
    return DealError(
        f"found no legal deal for {listing(names)}: there is none, or too few to sample. "
        "Widen a range, or take more samples"
    )


def _culprits(seats: list[Seat], possible: Callable[[list[Seat]], bool]) -> list[Seat]:
    """A minimal set of the seats that cannot be dealt together."""
    for seat in sorted(seats, key=lambda seat: (-len(seat.holdings), -seat.number)):
        others = [other for other in seats if other is not seat]
        if not possible(others):
            seats = others
    return sorted(seats, key=lambda seat: seat.number)


def _pairs_fit(seats: list[Seat]) -> bool:
    """Whether each seat can take one of its combos, with no card taken twice.

    A search can take for ever to say no, so this uses algebra (Lovász's test for matchings). Give
    each seat a skew matrix with a random entry for each combo, and project it at random onto two
    dimensions per seat. The part of the Pfaffian of their sum that involves every seat has a term
    for each legal deal, and inclusion-exclusion isolates it. It is zero if there is no deal,
    and otherwise nonzero but for a chance below one in a million.
    """
    random = np.random.default_rng(0)
    projection = random.integers(1 << 26, size=(64, 2 * len(seats)))
    sums = np.zeros((1, 2 * len(seats), 2 * len(seats)), dtype=np.int64)
    signs = np.ones(1, dtype=np.int64)
    for seat in seats:
        skew = np.zeros((64, 64), dtype=np.int64)
        for hole, _ in seat.holes():
            skew[hole.bit_length() - 1, (hole & -hole).bit_length() - 1] = 1
        skew *= random.integers(1, _PRIME, size=skew.shape)
        projected = projection.T @ ((skew - skew.T) @ projection % _PRIME) % _PRIME
        sums = np.concatenate([sums, (sums + projected) % _PRIME])
        signs = np.concatenate([-signs, signs])
    return bool((signs * _pfaffians(sums)).sum() % _PRIME)


def _pfaffians(matrices: Ints) -> Ints:
    """The Pfaffian of each skew matrix, modulo the prime.

    It eliminates two rows at a time. After a random projection no pivoting is needed.
    """
    product = np.ones(len(matrices), dtype=np.int64)
    while matrices.shape[1]:
        pivot = matrices[:, 0, 1]
        product = product * pivot % _PRIME
        inverse = np.array([pow(value, -1, _PRIME) if value else 0 for value in pivot.tolist()])
        scaled = matrices[:, 1, 2:] * inverse[:, None] % _PRIME
        update = scaled[:, :, None] * matrices[:, 0, None, 2:] % _PRIME
        matrices = (matrices[:, 2:, 2:] + update - update.transpose(0, 2, 1)) % _PRIME
    return product


def _rank_test(spot: Spot) -> Callable[[list[Seat]], bool]:
    """A test of whether the deck has the ranks that some seats need.

    False proves that they cannot be dealt together. True proves nothing.
    """
    deck = tuple((spot.deck & of_rank(rank)).bit_count() for rank in range(13))
    needs = {seat.number: _needed_ranks(seat.holdings, deck) for seat in spot.seats}

    def ranks_fit(seats: list[Seat]) -> bool:
        steps = 0

        @cache
        def fit(seat: int, left: RankCounts) -> bool:
            nonlocal steps
            if seat == len(seats) or steps > _SEARCH_STEPS:
                return True
            for taken in needs[seats[seat].number]:
                steps += 1
                after = tuple(map(operator.sub, left, taken))
                if min(after) >= 0 and fit(seat + 1, after):
                    return True
            return False

        return fit(0, deck)

    return ranks_fit


def _needed_ranks(holdings: Holdings, deck: RankCounts) -> list[RankCounts]:
    """The least that a range needs of the deck: every holding has the ranks of one of these.

    Cards that could be of any rank are left out, so that all hands with two aces need just the
    aces.
    """
    hands = np.asarray(holdings.hands, np.uint64)
    codes = np.zeros(len(hands), np.uint64)  # a rank's cards, counted in base 5
    for bit in range(64):
        codes += (hands >> np.uint64(bit) & np.uint64(1)) * np.uint64(5 ** (bit % 16))
    level = {_decode_ranks(code) for code in np.unique(codes).tolist()}
    needs = []
    while level:
        extensions = Counter(smaller for ranks in level for smaller in _less_a_card(ranks))
        free = set()  # the ranks that stay in the range whatever card is added
        for smaller, count in extensions.items():
            if count == sum(map(operator.lt, smaller, deck)):
                free.add(smaller)
        needs += sorted(ranks for ranks in level if free.isdisjoint(_less_a_card(ranks)))
        level = free
    return needs


def _decode_ranks(code: int) -> RankCounts:
    return tuple(code // 5**rank % 5 for rank in range(13))


def _less_a_card(ranks: RankCounts) -> list[RankCounts]:
    """Each way to take one card away."""
    return [
        (*ranks[:rank], count - 1, *ranks[rank + 1 :]) for rank, count in enumerate(ranks) if count
    ]


def _finds_a_deal(spot: Spot) -> bool:
    """Whether dealing seat by seat finds a legal deal in a fixed number of tries."""
    shuffled, seat_dealings = with_proposals(spot._replace(wanted=Wanted()))
    core_spot = shuffled.for_core(pair_tables=True)
    for seed in range(_BLOCKS_OF_TRIES):
        sample = sample_deals(core_spot, seat_dealings, Chain(), seed=seed, chains=128, tries=128)
        if sample.sums.seat(0).weight:
            return True
    return False
