"""A spot on its way to a method, with the facts that several methods ask about it."""

from math import ceil

from pokerodds.cards.suits import Twins
from pokerodds.core.kernels import Chain, Dealing, Draw, deals_easily, new_pool, sample_deals

from .spot import Seat, Spot

_PILOT_DEALS = 16
_PILOT_TRIES = 1 << 21
_SIEVED = 4  # about so many of a deal's candidates get through its sieve


class Job:
    """Each fact is worked out at most once, and only if it is asked for."""

    __slots__ = ("_draws", "_legal_share", "_twins", "spot")

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self._twins: Twins | None = None
        self._draws: tuple[Draw, ...] | None = None
        self._legal_share: float | None = None

    @property
    def twins(self) -> Twins:
        if self._twins is None:
            self._twins = self.spot.twins()
        return self._twins

    @property
    def draws(self) -> tuple[Draw, ...]:
        """For dealing every range at once."""
        if self._draws is None:
            self._draws = tuple(map(plain_draw, self.spot.seats))
        return self._draws

    @property
    def legal_share(self) -> float:
        """Roughly the chance that holdings drawn by weight share no card; 0 if it is very small."""
        if self._legal_share is None:
            self._legal_share = self._pilot() if self.spot.lists > 1 else 1.0
        return self._legal_share

    def clashes_seldom(self, least_share: float) -> bool:
        """Whether that chance is at least so much. Most spots show it in a few microseconds."""
        if self._legal_share is None and (
            self.spot.lists < 2
            or deals_easily(tuple([seat.for_core() for seat in self.spot.seats]))
        ):
            return True
        return self.legal_share >= least_share

    def _pilot(self) -> float:
        """Only the lists are dealt, and the tries grow until a few are legal."""
        spot = self.spot
        seats, draws = zip(
            *[pair for pair in zip(spot.seats, self.draws, strict=True) if pair[0].holdings],
            strict=True,
        )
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
