"""A spot that is being solved, with the facts that several methods ask about it."""

from functools import cached_property
from itertools import compress
from math import ceil

from pokerodds.cards.suits import IsomorphicSuits
from pokerodds.core.kernels import Chain, Dealing, SeatDealing, deals_easily, new_pool, sample_deals

from .spot import Seat, Spot

_PILOT_DEALS = 16
_PILOT_TRIES = 1 << 21
_ACCEPTED = 4  # about so many of the candidates for an unlisted range should be in it


class Job:
    """A spot and the facts about it, each worked out at most once, and only if asked for."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot

    @cached_property
    def isomorphic_suits(self) -> IsomorphicSuits:
        return self.spot.isomorphic_suits()

    @cached_property
    def seat_dealings(self) -> tuple[SeatDealing, ...]:
        """How to deal each seat, when all ranges are dealt at once by rejection sampling."""
        return tuple(map(plain_dealing, self.spot.seats))

    @cached_property
    def _deals_easily(self) -> bool:
        return deals_easily(tuple(map(Seat.for_core, self.spot.seats)))

    def clashes_seldom(self, least_share: float) -> bool:
        """Whether `legal_share` is at least so much. Most spots show it in a few microseconds."""
        return self.spot.lists < 2 or self._deals_easily or self.legal_share >= least_share

    @cached_property
    def legal_share(self) -> float:
        """Roughly the chance that holdings drawn by weight share no card, or 0 if it is tiny.

        A pilot sample deals only the seats that list their holdings, and grows until a few deals
        are legal.
        """
        spot = self.spot
        if spot.lists < 2:
            return 1.0
        is_listed = [bool(seat.holdings) for seat in spot.seats]
        seats = tuple(compress(spot.seats, is_listed))
        seat_dealings = tuple(compress(self.seat_dealings, is_listed))
        pilot = Spot(spot.game, spot.board, spot.deck, seats).for_core(pair_tables=True)
        tries = 256
        while True:
            sums, legal, _ = sample_deals(
                pilot, seat_dealings, Chain(), seed=0, chains=tries, tries=tries
            )
            if legal >= _PILOT_DEALS or tries >= _PILOT_TRIES:
                return sums.seat(0).weight / tries
            tries *= 4


def plain_dealing(seat: Seat) -> SeatDealing:
    """How to deal a seat by its weights alone, with no regard to the other seats."""
    if listed := seat.holdings:
        hands, weights, even = listed.packed_hands, listed.packed_weights, listed.evenly_weighted
        pool = new_pool(hands, weights, seed=seat.number, evenly_weighted=even)
        return SeatDealing(Dealing.FROM_POOL, pool)
    if seat.unlisted_range:
        candidates = ceil(
            _ACCEPTED * (1 - seat.unlisted_range.density) / seat.unlisted_range.density
        )
        return SeatDealing(Dealing.FROM_UNLISTED_RANGE, candidates=max(1, candidates))
    return SeatDealing(Dealing.FROM_DECK)
