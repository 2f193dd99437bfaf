"""Proposal distributions for importance sampling, when ranges compete for the same cards.

Dealt by its weights alone, an early seat takes cards that a later one needs, and the rare deals in
which it does not carry huge weights. So each card gets a discount, such that the seats together
want it at most once on average (Sinkhorn's scaling). Any discounts give right answers, because each
deal's importance weight undoes them; good ones give a small standard error.

Discounts cannot see every conflict: two ranges' heavy combos may all clash though no card is in
demand. So each proposal is a defensive mixture with a uniform part, and no holding is ever very
unlikely.
"""

from math import gcd

import numpy as np
from numpy.typing import NDArray

from pokerodds.cards.holdings import Holdings
from pokerodds.core.kernels import Dealing, SeatDealing

from ..job import plain_dealing
from ..spot import Spot

_ROUNDS = 400
_SAMPLE = 2048  # holdings of each seat that set the discounts
_DEEPEST_DISCOUNT = 1e-14
_BITS = np.arange(64, dtype=np.uint64)


def with_proposals(spot: Spot) -> tuple[Spot, tuple[SeatDealing, ...]]:
    """The spot with its long lists reordered, and how to deal each of its seats in turn."""
    seats = tuple(seat._replace(holdings=_interleaved(seat.holdings)) for seat in spot.seats)
    lists = [seat.holdings for seat in seats if seat.holdings]
    log_discount, uniform_share = _log_discounts(lists), 1 / (len(lists) + 1)
    seat_dealings = []
    for seat in seats:
        if seat.holdings:
            seat_dealings.append(_proposal(seat.holdings, log_discount, uniform_share))
        else:
            seat_dealings.append(plain_dealing(seat))
    return spot._replace(seats=seats), tuple(seat_dealings)


def _arrays(holdings: Holdings) -> tuple[NDArray[np.uint64], NDArray[np.float64]]:
    return np.asarray(holdings.hands, np.uint64), np.asarray(holdings.weights)


def _interleaved(holdings: Holdings) -> Holdings:
    """A long list reordered so that any stretch of it is a fair mix of its holdings.

    The sampler sees such a list through a window. A stride near the golden ratio spreads neighbours
    evenly.
    """
    size = len(holdings)
    if size <= _SAMPLE:
        return holdings
    stride = next(n for n in range(int(0.618 * size), size) if gcd(n, size) == 1)
    order = np.arange(size, dtype=np.int64) * stride % size
    return Holdings(*(part[order].tobytes() for part in _arrays(holdings)))


def _log_discounts(lists: list[Holdings]) -> NDArray[np.float64]:
    """The base-2 logarithm of each card's discount, by the card's bit in a `CardSet`."""
    samples = [
        (np.nonzero(holdings[:_SAMPLE, None] >> _BITS & np.uint64(1))[1], weights[:_SAMPLE])
        for holdings, weights in map(_arrays, lists)
    ]
    discount = np.ones(64)
    for _ in range(_ROUNDS):
        demand = np.full(64, 1e-9)
        for cards, weights in samples:
            chance = weights * discount[cards].reshape(len(weights), -1).prod(axis=1)
            each_card = np.repeat(chance / chance.sum(), len(cards) // len(weights))
            demand += np.bincount(cards, each_card, 64)
        if demand.max() < 1.02:
            break
        discount = np.clip(discount / np.sqrt(demand), _DEEPEST_DISCOUNT, 1)
    # Rounded, so that the last bits of a logarithm cannot change the answer for a seed.
    rounded: NDArray[np.float64] = np.round(np.log2(discount) * 8) / 8
    return rounded


def _proposal(
    listed: Holdings, log_discount: NDArray[np.float64], uniform_share: float
) -> SeatDealing:
    """A seat's proposal: its weights times its cards' discounts, mixed with a uniform part."""
    holdings, weights = _arrays(listed)
    proposal = weights.copy()
    for bit in np.flatnonzero(log_discount):
        proposal[holdings & np.uint64(1 << int(bit)) != 0] *= 2.0 ** float(log_discount[bit])
    proposal *= (1 - uniform_share) / proposal.sum()
    proposal += uniform_share / len(listed)
    return SeatDealing(Dealing.SEAT_BY_SEAT, proposal=proposal.tobytes())
