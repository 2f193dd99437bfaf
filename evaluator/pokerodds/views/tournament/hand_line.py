"""Shove or fold as a page steps through it, seat by seat, as JSON values.

The page names a decision by positions: "BTN" for a shove, "BTN,BB" for a call of it, and so on.
"""

from collections.abc import Collection

from pokerodds.base.results import Record
from pokerodds.rules.positions import positions
from pokerodds.tournament.table import DecisionKey, ShoveTable, decision_key, seats_in

from ..data import blocks_data, grid_data
from ..studies.seats import range_data
from ..words import faint, percent
from .push_fold import PushFoldView


class HandLine:
    """One way through a hand: the seats that go all in, up to the decision that is looked at."""

    def __init__(self, table: ShoveTable, name: str) -> None:
        """The line to the named decision, or to the nearest one that the table has."""
        self._order, self._decisions = table.order, table.decisions()
        self._positions = positions(len(table.stacks))
        named = [seat for seat in self._order if self._positions[seat] in name.split(",")]
        self._seats = self._line_through(named)

    def name_of(self, key: DecisionKey) -> str:
        return ",".join(self._positions[seat] for seat in seats_in(key))

    def _line_through(self, wanted: Collection[int]) -> list[int]:
        """The seats of a call in which those play, and so does any before it that cannot fold."""
        in_turn = [seat for seat in self._order if seat in wanted]
        if len(in_turn) < 2:  # a shove is shown with the last seat's call
            in_turn = [(in_turn or self._order)[0], self._order[-1]]
            in_turn[0] = self._order[-2] if in_turn[0] == in_turn[1] else in_turn[0]
        seats: list[int] = []
        for seat in self._order[: self._order.index(in_turn[-1]) + 1]:
            if seat in in_turn or self._decisions[decision_key([*seats, seat])]:
                seats.append(seat)
        return seats

    @property
    def shown(self) -> dict[str, DecisionKey]:
        """The two decisions whose grids are shown: the last all-in, and the answer to it."""
        return {"shove": decision_key(self._seats[:-1]), "call": decision_key(self._seats)}

    def data(self, view: PushFoldView) -> Record:
        """The seats' rows, the matrix of shoves and calls, the two grids and the method."""
        after = faint("The last column is what each seat expects after this hand.")
        return {
            "line": [self._seat_row(view, seat) for seat in self._order],
            "matrix": self._matrix(view),
            "decisions": {self.name_of(key): _decision(view, key) for key in self.shown.values()},
            "method": blocks_data([view.seats_table(), after, view.method()]),
        }

    def _seat_row(self, view: PushFoldView, seat: int) -> Record:
        """What a seat does on this line, and the lines on which it is looked at, plays or folds."""
        turn, all_in = self._order.index(seat), self._seats[:-1]
        earlier = [other for other in all_in if self._order.index(other) < turn]
        later = self._order[turn + 1 :]
        # A seat between that cannot fold is all in too.
        seats = self._line_through([*earlier, seat, *later[-1:]])
        key = decision_key(seats[: seats.index(seat) + 1])
        so_far = seats_in(key)
        can_fold = not self._decisions[key]
        if_folding = [*so_far[:-1], *later[:1]]

        def line_name(wanted: Collection[int]) -> str:
            return self.name_of(tuple(self._line_through(wanted)))

        is_past = turn < self._order.index(self._seats[-1])
        return {
            "position": self._positions[seat],
            **self._cell(view, key),
            "deed": view.name(key).partition(" ")[2],
            "did": ("allIn" if seat in all_in else "fold") if is_past else None,
            "isCurrent": seat == self._seats[-1],
            "allIn": line_name([*so_far, later[0]]) if later else None,
            "fold": line_name(if_folding)
            if can_fold and len(if_folding + later[1:]) > 1 and later
            else None,
        }

    def _matrix(self, view: PushFoldView) -> Record:
        """A row for each seat that can shove, with its shove and each later seat's call."""
        rows = []
        for shover in view.result.shove:
            keys: list[DecisionKey] = [shover, *[(shover, seat) for seat in self._order[1:]]]
            cells = [self._cell(view, key) if key in self._decisions else None for key in keys]
            rows.append({"position": self._positions[shover], "cells": cells})
        return {"callers": [self._positions[seat] for seat in self._order[1:]], "rows": rows}

    def _cell(self, view: PushFoldView, key: DecisionKey) -> Record:
        return {
            "key": self.name_of(key),
            "title": view.title(key),
            "percent": percent(view.share(key), 1).removesuffix("%"),
        }


def _decision(view: PushFoldView, key: DecisionKey) -> Record:
    """One decision's range, and its grid unless it cannot be folded."""
    hands, grid = view.hands(key), None
    if key not in view.result.forced:
        grid = grid_data(view.grid(key)._replace(caption=view.caption(key)))  # cells have names
    return {
        "title": view.title(key),
        "text": str(hands),
        "range": range_data(hands),
        "grid": grid,
        "chance": percent(view.result.chances[key], 1),
    }
