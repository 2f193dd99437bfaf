"""A spot on its way to a method, with the facts that several methods ask about it."""

from pokerodds.cards.suits import Twins
from pokerodds.core.kernels import Draw, alias_table, sample_deals

from .spot import Spot, Wanted

_TRIES = (64, 8192)  # a quick look, and a closer one if that finds few legal deals


class Job:
    """Each fact is worked out at most once, and only if it is asked for."""

    __slots__ = ("_legal_share", "_twins", "spot")

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self._twins: Twins | None = None
        self._legal_share: float | None = None

    @property
    def twins(self) -> Twins:
        if self._twins is None:
            self._twins = self.spot.twins()
        return self._twins

    @property
    def legal_share(self) -> float:
        """Roughly the chance that holdings drawn by weight share no card; 0 if it is very small."""
        if self._legal_share is None:
            self._legal_share = _legal_share(self.spot)
        return self._legal_share


def draws_by_weight(spot: Spot) -> tuple[Draw, ...]:
    lists = (seat.holdings for seat in spot.seats)
    return tuple(
        Draw() if h.evenly_weighted else Draw(alias=alias_table(h.packed_weights)) for h in lists
    )


def _legal_share(spot: Spot) -> float:
    if sum([bool(seat.holdings) for seat in spot.seats]) < 2:
        return 1.0
    bare, draws = spot._replace(wanted=Wanted()).for_core(), draws_by_weight(spot)
    for tries in _TRIES:
        _, legal = sample_deals(bare, draws, seed=0, showdowns=tries, runouts=1, tries=tries)
        if legal >= 8:
            break
    return legal / tries
