"""Proposal distributions for importance sampling, when ranges compete for the same cards.

Dealt by its weights alone, an early seat takes cards that a later one needs, and the rare deals in
which it does not carry huge weights. So each seat's cards get a discount: the chance that the later
seats can do without them, as belief propagation estimates it. Any discounts give right answers,
because each deal's importance weight undoes them; good ones give a small standard error.

Discounts cannot see every conflict: two ranges' heavy combos may all clash though no card is in
demand. So each proposal is a defensive mixture with a uniform part, and no holding is ever very
unlikely.
"""

from math import gcd
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerodds.cards.holdings import Holdings
from pokerodds.core.kernels import Dealing, SeatDealing

from ..job import plain_dealing
from ..spot import Spot

Floats: TypeAlias = NDArray[np.float64]

_ROUNDS = 40
_SAMPLE = 2048  # holdings of each seat that set the discounts, and the most in a window
_CHOICES = 32  # that a window should leave a seat, on average
_LEAST_CHANCE = 1e-14  # that a seat does without a card
_BITS = np.arange(64, dtype=np.uint64)


class _Sample(NamedTuple):
    """Some of a seat's holdings."""

    cards: NDArray[np.intp]  # a row for each holding, of its cards' bits in a `CardSet`
    weights: Floats

    def product_over_cards(self, by_card: Floats) -> Floats:
        products: Floats = by_card[self.cards].prod(axis=1)
        return products


def with_proposals(spot: Spot) -> tuple[Spot, tuple[SeatDealing, ...]]:
    """The spot with its lists reordered, and how to deal each of its seats in turn."""
    seats = tuple(seat._replace(holdings=_interleaved(seat.holdings)) for seat in spot.seats)
    samples = [_sample_of(seat.holdings) for seat in seats if seat.holdings]
    odds = _odds_of_cards(samples)
    seat_dealings, earlier = [], 0
    for seat in seats:
        if not seat.holdings:
            seat_dealings.append(plain_dealing(seat))
            continue
        discount = _rounded(1 / (1 + odds[earlier + 1 :].sum(axis=0)))
        is_left = _rounded((1 + odds[earlier:].sum(axis=0)) / (1 + odds.sum(axis=0)))
        proposal = _proposal(seat.holdings, discount, uniform_share=1 / (len(samples) + 1))
        window = _window(proposal, samples[earlier].product_over_cards(is_left))
        pool = plain_dealing(seat).pool
        seat_dealings.append(SeatDealing(Dealing.SEAT_BY_SEAT, pool, proposal.tobytes(), window))
        earlier += 1
    return spot._replace(seats=seats), tuple(seat_dealings)


def _arrays(holdings: Holdings) -> tuple[NDArray[np.uint64], Floats]:
    return np.asarray(holdings.hands, np.uint64), np.asarray(holdings.weights)


def _interleaved(holdings: Holdings) -> Holdings:
    """A list reordered so that any stretch of it is a fair mix of its holdings.

    The sampler sees a list through a window. A stride near the golden ratio spreads neighbours
    evenly.
    """
    size = len(holdings)
    if size <= _CHOICES:
        return holdings
    stride = next(n for n in range(int(0.618 * size), size) if gcd(n, size) == 1)
    order = np.arange(size, dtype=np.int64) * stride % size
    return Holdings(*(part[order].tobytes() for part in _arrays(holdings)))


def _sample_of(holdings: Holdings) -> _Sample:
    hands, weights = _arrays(holdings)
    _, bits = np.nonzero(hands[:_SAMPLE, None] >> _BITS & np.uint64(1))
    return _Sample(bits.reshape(-1, int(hands[0]).bit_count()), weights[:_SAMPLE])


def _odds_of_cards(samples: list[_Sample]) -> Floats:
    """For each seat and card, the odds that the seat would hold the card if no other wanted it.

    Each seat in turn is weighed against the others' odds on all its cards, until they settle.
    """
    odds = np.zeros((len(samples), len(_BITS)))
    for _ in range(_ROUNDS):
        before = odds.copy()
        for seat, sample in enumerate(samples):
            odds[seat] = 0
            is_free = 1 / (1 + odds.sum(axis=0))
            chances = sample.weights * sample.product_over_cards(is_free)
            by_card = np.repeat(chances / chances.sum(), sample.cards.shape[1])
            holds = np.bincount(sample.cards.ravel(), by_card, len(_BITS))
            odds[seat] = holds / np.maximum((1 - holds) * is_free, _LEAST_CHANCE)
        if np.allclose(odds, before, rtol=0.03, atol=0.01):
            break
    return odds


def _rounded(chances: Floats) -> Floats:
    """The chances to four binary digits, so that their last bits cannot move a seeded answer."""
    digits, exponents = np.frexp(chances)
    rounded: Floats = np.ldexp(np.round(digits * 16) / 16, exponents)
    return rounded


def _proposal(listed: Holdings, discount: Floats, uniform_share: float) -> Floats:
    """A seat's proposal: its weights times its cards' discounts, mixed with a uniform part."""
    holdings, weights = _arrays(listed)
    proposal = weights.copy()
    for suit, by_rank in enumerate(discount.reshape(4, 16)):
        by_ranks = np.ones(1)  # the discount of each set of the suit's cards
        for card_discount in by_rank[:13]:
            by_ranks = np.append(by_ranks, by_ranks * card_discount)
        proposal *= by_ranks.take((holdings.view(np.int64) >> 16 * suit & 0x1FFF).astype(np.intp))
    proposal *= (1 - uniform_share) / proposal.sum()
    return proposal + uniform_share / len(listed)


def _window(proposal: Floats, is_left: Floats) -> int:
    """How many holdings a seat must look at to find enough that the earlier seats have left.

    `is_left` has that chance for the first of them. Uneven weights count as fewer choices.
    """
    evenness = proposal.mean() ** 2 / (proposal**2).mean()
    return int(_CHOICES / max(evenness * is_left.mean(), _CHOICES / _SAMPLE))
