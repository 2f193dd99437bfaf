"""A spot on its way to a method, with the facts that several methods ask about it."""

from functools import cached_property
from itertools import compress
from math import ceil

from pokerodds.cards.suits import IsomorphicSuits
from pokerodds.core.kernels import Chain, Dealing, Draw, deals_easily, new_pool, sample_deals

from .spot import Seat, Spot

_PILOT_DEALS = 16
_PILOT_TRIES = 1 << 21
_SIEVED = 4  # about so many of a deal's candidates get through its sieve


class Job:
    """Each fact is worked out at most once, and only if it is asked for."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot

    @cached_property
    def isomorphic_suits(self) -> IsomorphicSuits:
        return self.spot.isomorphic_suits()

    @cached_property
    def draws(self) -> tuple[Draw, ...]:
        """For dealing every range at once."""
        return tuple(map(plain_draw, self.spot.seats))

    @cached_property
    def _deals_easily(self) -> bool:
        return deals_easily(tuple(map(Seat.for_core, self.spot.seats)))

    def clashes_seldom(self, least_share: float) -> bool:
        """Whether `legal_share` is at least so much. Most spots show it in a few microseconds."""
        return self.spot.lists < 2 or self._deals_easily or self.legal_share >= least_share

    @cached_property
    def legal_share(self) -> float:
        """Roughly the chance that holdings drawn by weight share no card; 0 if it is very small.
        Only the lists are dealt, and the tries grow until a few are legal."""
        spot = self.spot
        if spot.lists < 2:
            return 1.0
        listed = [bool(seat.holdings) for seat in spot.seats]
        seats, draws = tuple(compress(spot.seats, listed)), tuple(compress(self.draws, listed))
        bare = Spot(spot.game, spot.board, spot.deck, seats).for_core(pair_tables=True)
        tries = 256
        while True:
            sums, legal, _ = sample_deals(bare, draws, Chain(), seed=0, chains=tries, tries=tries)
            if legal >= _PILOT_DEALS or tries >= _PILOT_TRIES:
                return sums.seat(0).weight / tries
            tries *= 4


def plain_draw(seat: Seat) -> Draw:
    if listed := seat.holdings:
        hands, weights, even = listed.packed_hands, listed.packed_weights, listed.evenly_weighted
        pool = new_pool(hands, weights, seed=seat.number, evenly_weighted=even)
        return Draw(Dealing.FROM_POOL, pool)
    if seat.sieve:
        candidates = ceil(_SIEVED * (1 - seat.sieve.density) / seat.sieve.density)
        return Draw(Dealing.THROUGH_SIEVE, candidates=max(1, candidates))
    return Draw(Dealing.FROM_DECK)
