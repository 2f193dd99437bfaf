"""The sums that a method found, read by seat, by next card and by combo."""

from collections.abc import Sequence
from itertools import repeat
from math import sqrt
from typing import NamedTuple

from pokerodds.cards.card import DECK, Card, CardSet
from pokerodds.cards.suits import IsomorphicSuits, pool_by_card, relabelled
from pokerodds.core.sums import Cell, Sums, as_share

from .spot import Spot


class Tally(NamedTuple):
    spot: Spot  # as the method dealt it
    sums: Sums
    isomorphic_suits: IsomorphicSuits = (
        0  # if it played one deal for all that swaps of these suits give
    )
    noise: float = 0.0  # the rounding left on what no deal allows, as a share of the largest weight
    samples: int | None = None  # None if exact
    seed: int | None = None
    lucks: int = 1  # of each chain of a sample, as for `Cell.variances`

    @property
    def exact(self) -> bool:
        return self.samples is None

    def stderr(self, cell: Cell) -> float:
        return 0.0 if self.samples is None else min(0.5, sqrt(sum(cell.variances(self.lucks))))

    def pot_share(self, pot: int, player: int) -> Cell:
        """Pot 0 is the main one. In a sample, the one after the last is all of them together."""
        seat = self.spot.order[player]
        return self.sums.side_pot(pot - 1, seat) if pot else self.sums.seat(seat)

    def shares(self) -> list[Cell]:
        """Each player's of each pot that they play for."""
        fields: Sequence[Sequence[int]]
        fields = [pot.seats for pot in self.spot.wanted.pots] or [range(len(self.spot.seats))]
        return [self.pot_share(pot, player) for pot, seats in enumerate(fields) for player in seats]

    def next_cards(self) -> tuple[list[Card], list[float], list[float]]:
        """The cards that can come, each one's weight, and the first player's equity after it."""
        weights = pool_by_card(self.sums.by_next_card("weight"), self.isomorphic_suits)
        pots = pool_by_card(self.sums.by_next_card("high"), self.isomorphic_suits)
        noise = self.noise * max(weights)
        cards = [card for card in DECK if weights[card] > noise]
        return cards, [weights[c] for c in cards], [as_share(pots[c] / weights[c]) for c in cards]

    def combos(self, seat: int) -> dict[CardSet, Cell]:
        """A kernel credits one deal for all its relabellings. This spreads the credit back."""
        seats = self.spot.seats
        if not seats[seat].holdings:
            return {seats[seat].known: self.sums.seat(seat)}
        holes = [hole for hole, _ in seats[seat].holes()]
        start = sum(len(earlier.holdings) for earlier in seats[:seat])
        alike = (
            zip(*map(relabelled, holes, repeat(self.isomorphic_suits)), strict=True)
            if self.isomorphic_suits
            else ()
        )
        return self.sums.holding_cells(start, holes, list(alike))
