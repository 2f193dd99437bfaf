"""Prices for cards, which steer seat-by-seat dealing when ranges compete for them.

Dealt by its own weights, an early seat takes cards that a later one needs, and the rare deals in
which it does not carry huge weights. So each card gets a discount, such that the seats together
want it at most once on average (Sinkhorn's scaling). Any discounts give right answers, because
each deal is weighed back; good ones give a small standard error.

Prices cannot see every conflict: two ranges' heavy combos may all clash though no card is in
demand. So part of each draw ignores weights and prices, and no holding is ever very unlikely.
"""

import numpy as np
from numpy.typing import NDArray

from .seats import Seat
from .spots import Spot

_ROUNDS = 400
_SAMPLE = 2048  # holdings of each seat that set the prices; longer lists come shuffled
_DEEPEST_DISCOUNT = 1e-14
_BITS = np.arange(64, dtype=np.uint64)


def with_proposals(spot: Spot) -> Spot:
    listed = [seat for seat in spot.seats if seat.count]
    log_discount, blind = _log_discounts(listed), 1 / (len(listed) + 1)
    return spot._replace(seats=tuple(_with_proposal(s, log_discount, blind) for s in spot.seats))


def _arrays(seat: Seat) -> tuple[NDArray[np.uint64], NDArray[np.float64]]:
    return np.frombuffer(seat.holdings, np.uint64), np.frombuffer(seat.weights, np.float64)


def _log_discounts(seats: list[Seat]) -> NDArray[np.float64]:
    samples = [
        (np.nonzero(holdings[:_SAMPLE, None] >> _BITS & np.uint64(1))[1], weights[:_SAMPLE])
        for holdings, weights in map(_arrays, seats)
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


def _with_proposal(seat: Seat, log_discount: NDArray[np.float64], blind: float) -> Seat:
    if not seat.count:
        return seat
    holdings, weights = _arrays(seat)
    proposal = weights.copy()
    for bit in np.flatnonzero(log_discount):
        proposal[holdings & np.uint64(1 << int(bit)) != 0] *= 2.0 ** float(log_discount[bit])
    proposal *= (1 - blind) / proposal.sum()
    proposal += blind / seat.count
    return seat._replace(alias=b"", proposal=proposal.tobytes())
