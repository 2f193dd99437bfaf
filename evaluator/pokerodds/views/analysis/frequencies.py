"""The view of how often each category comes."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pokerodds.analysis.frequencies import Frequencies, frequencies
from pokerodds.base.results import Record
from pokerodds.rules.games import find_game

from ..blocks import BarColumn, Block, Column, Table, label_column, percent_column
from ..pictures import Bars, Picture
from ..question import question_facts
from ..view import View, plain
from ..words import faint, percent, plural


class FrequenciesView(View[Frequencies]):
    def _expected(self) -> Mapping[Any, float] | None:
        """The exact shares, to set beside dealt ones. Omaha's take up to minutes to count."""
        found = self.result
        if found.exact or find_game(found.game).two_play:
            return None
        return frequencies(found.cards, game=found.game).shares

    def _caption(self) -> str:
        found = self.result
        hands = f"{plural(found.hands, 'hand')} of {found.cards} cards"
        return f"Exact, over all {hands}." if found.exact else f"Dealt: {hands}, seed {found.seed}."

    def blocks(self) -> list[Block]:
        found, rows, exact = self.result, self.rows(), self._expected()
        width = 14 if exact else 18
        columns = [label_column("category", "Category"), Column("count", "Count", "{:,}".format)]
        columns.append(percent_column("share", None, 4))
        if exact:
            for row in rows:
                row["exact"] = exact[row["category"]]
                row["expected"] = row["exact"] * found.hands
            columns += [Column("expected", "Expected", "{:,.1f}".format)]
            columns += [percent_column("exact", None, 4)]
        else:
            columns.append(Column("share", "One in", lambda p: f"{1 / p:,.1f}" if p else "-"))
        table = Table([*columns, BarColumn("count", width, max(found.values()))], rows)
        return [question_facts(found.question), table, faint(self._caption())]

    def rows(self) -> list[Record]:
        found, shares, errors = self.result, self.result.shares, self.result.stderrs
        return [
            {"category": c.label, "count": found[c], "share": shares[c], "stderr": errors[c]}
            for c in find_game(found.game).high.best_first
        ]

    def json(self) -> Record:
        names = ("game", "cards", "hands", "exact", "seed", "shares", "stderrs")
        found = {name: plain(getattr(self.result, name)) for name in names}
        return found | {"counts": plain(dict(self.result)), "expected": plain(self._expected())}

    def picture(self) -> Picture:
        found, exact = self.result, self._expected()
        order = [one.label for one in find_game(found.game).high.best_first]
        both = {"dealt": found.shares, "exact": exact} if exact else {"share": found.shares}
        series = {name: [shares[label] for label in order] for name, shares in both.items()}
        bars = Bars(order, series, partial(percent, digits=4))
        return Picture(f"Hand categories in {found.game}", self._caption(), bars)
