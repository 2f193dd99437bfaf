"""Decides whether ranges can all be dealt at once, when random tries have found no way."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from . import _core
from .combos import of_rank
from .errors import DealError, listing
from .pricing import with_proposals
from .seats import Seat
from .spots import Spot

_PRIME = 2**31 - 1
_SEARCH_STEPS = 100_000
_BLOCKS_OF_TRIES = 50

Ints = NDArray[np.int64]


def check_dealable(spot: Spot) -> None:
    """Raises a DealError that names a smallest set of players who cannot be dealt together."""
    seats = [seat for seat in spot.seats if seat.count]
    possible = _pairs_fit if spot.game.hole == 2 else partial(_ranks_fit, spot)
    if not possible(seats):
        names = [seat.name for seat in _culprits(seats, possible)]
        given = "" if spot.deck == spot.game.deck else ", given the other cards"
        raise DealError(f"no legal deal: {listing(names)} cannot all hold their hands{given}")
    if spot.game.hole != 2 and not _finds_a_deal(spot):
        raise no_deal_found(spot)


def no_deal_found(spot: Spot) -> DealError:
    names = [seat.name for seat in sorted(spot.seats, key=lambda s: s.number) if seat.count]
    return DealError(
        f"found no legal deal for {listing(names)}: there is none, or too few to sample. "
        "Widen a range, or take more samples"
    )


def _culprits(seats: list[Seat], possible: Callable[[list[Seat]], bool]) -> list[Seat]:
    for seat in sorted(seats, key=lambda seat: (-seat.count, -seat.number)):
        others = [other for other in seats if other is not seat]
        if not possible(others):
            seats = others
    return sorted(seats, key=lambda seat: seat.number)


def _pairs_fit(seats: list[Seat]) -> bool:
    """Whether each seat can take one of its combos, with no card taken twice.

    A search can take for ever to say no, so this uses algebra (Lovász's test for matchings). Give
    each seat a skew matrix with a random entry for each combo, and project it at random onto two
    dimensions per seat. The part of the Pfaffian of their sum that involves every seat has a term
    for each legal deal, and inclusion and exclusion isolates it. It is zero if there is no deal,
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
    """By elimination, two rows at a time. After a random projection no pivoting is needed."""
    product = np.ones(len(matrices), dtype=np.int64)
    while matrices.shape[1]:
        pivot = matrices[:, 0, 1]
        product = product * pivot % _PRIME
        inverse = np.array([pow(value, -1, _PRIME) if value else 0 for value in pivot.tolist()])
        scaled = matrices[:, 1, 2:] * inverse[:, None] % _PRIME
        update = scaled[:, :, None] * matrices[:, 0, None, 2:] % _PRIME
        matrices = (matrices[:, 2:, 2:] + update - update.transpose(0, 2, 1)) % _PRIME
    return product


def _ranks_fit(spot: Spot, seats: list[Seat]) -> bool:
    """False if the deck lacks the ranks that the patterns name. True may mean "not sure"."""
    steps = 0

    @cache
    def fit(seat: int, left: tuple[int, ...]) -> bool:
        nonlocal steps
        if seat == len(seats) or steps > _SEARCH_STEPS:
            return True
        for ranks in seats[seat].needs:
            steps += 1
            taken = Counter(ranks)
            after = tuple(have - taken[rank] for rank, have in enumerate(left))
            if min(after) >= 0 and fit(seat + 1, after):
                return True
        return False

    return fit(0, tuple((spot.deck & of_rank(rank)).bit_count() for rank in range(13)))


def _finds_a_deal(spot: Spot) -> bool:
    ready = with_proposals(spot).for_core()
    blocks = (
        _core.sample(ready, (False, -1, False), seed, 1000, 1, 1000)[0]
        for seed in range(_BLOCKS_OF_TRIES)
    )
    return any(any(tally) for tally in blocks)
