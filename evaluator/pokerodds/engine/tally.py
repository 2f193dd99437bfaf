"""The sums that a method found, read by seat, by next card and by combo."""

from collections.abc import Sequence
from itertools import repeat
from math import sqrt
from typing import NamedTuple

from pokerodds.cards.card import DECK, Card, CardSet
from pokerodds.cards.suits import IsomorphicSuits, average_isomorphic_cards, relabelled
from pokerodds.core.sums import Cell, Sums, as_share

from .spot import Spot


class Tally(NamedTuple):
    """The sums over a spot's showdowns, and how they were found."""

    spot: Spot  # as the method dealt it
    sums: Sums
    # The suits whose swaps the method skipped, by playing one deal for all that they give.
    isomorphic_suits: IsomorphicSuits = 0
    noise: float = 0.0  # the rounding left on what no deal allows, as a share of the largest weight
    samples: int | None = None  # None if exact
    seed: int | None = None
    independent_showdowns: int = 1  # in each sampled chain, as for `Cell.variances`

    @property
    def exact(self) -> bool:
        return self.samples is None

    def stderr(self, cell: Cell) -> float:
        """The standard error of a cell's equity, which is 0 if the tally is exact."""
        if self.samples is None:
            return 0.0
        return min(0.5, sqrt(sum(cell.variances(self.independent_showdowns))))

    def pot_share(self, pot: int, player: int) -> Cell:
        """A player's cell for one pot.

        Pot 0 is the main one. In a sample, the one after the last is all of them together.
        """
        seat = self.spot.order[player]
        return self.sums.side_pot(pot - 1, seat) if pot else self.sums.seat(seat)

    def shares(self) -> list[Cell]:
        """The cell of each player in each pot that they play for."""
        fields: Sequence[Sequence[int]]
        fields = [pot.seats for pot in self.spot.wanted.pots] or [range(len(self.spot.seats))]
        return [self.pot_share(pot, player) for pot, seats in enumerate(fields) for player in seats]

    def next_cards(self) -> tuple[list[Card], list[float], list[float]]:
        """The cards that can come, each one's weight, and the first player's equity after it."""
        weights = average_isomorphic_cards(self.sums.by_next_card("weight"), self.isomorphic_suits)
        pots = average_isomorphic_cards(self.sums.by_next_card("high"), self.isomorphic_suits)
        noise = self.noise * max(weights)
        cards = [card for card in DECK if weights[card] > noise]
        return cards, [weights[c] for c in cards], [as_share(pots[c] / weights[c]) for c in cards]

    def combos(self, seat: int) -> dict[CardSet, Cell]:
        """The cell of each hand that a seat can hold.

        A kernel credits one deal for all that are isomorphic to it, so this spreads the credit
        back.
        """
        seats = self.spot.seats
        if not seats[seat].holdings:
            return {seats[seat].known: self.sums.seat(seat)}
        holes = [hole for hole, _ in seats[seat].holes()]
        start = sum(len(earlier.holdings) for earlier in seats[:seat])
        relabellings = []
        if self.isomorphic_suits:
            images = map(relabelled, holes, repeat(self.isomorphic_suits))
            relabellings = list(zip(*images, strict=True))
        return self.sums.holding_cells(start, holes, relabellings)
