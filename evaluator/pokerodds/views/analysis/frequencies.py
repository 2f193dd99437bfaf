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
from ..view import View, to_json
from ..words import faint, percent, plural


class FrequenciesView(View[Frequencies]):
    def _expected(self) -> Mapping[Any, float] | None:
        """The exact shares, to compare with dealt ones. Omaha's take up to minutes to count."""
        result = self.result
        if result.exact or find_game(result.game).two_play:
            return None
        return frequencies(result.cards, game=result.game).shares

    def _caption(self) -> str:
        result = self.result
        hands = f"{plural(result.hands, 'hand')} of {result.cards} cards"
        if result.exact:
            return f"Exact, over all {hands}."
        return f"Dealt: {hands}, seed {result.seed}."

    def blocks(self) -> list[Block]:
        result, rows, exact = self.result, self.rows(), self._expected()
        width = 14 if exact else 18
        columns = [label_column("category", "Category"), Column("count", "Count", "{:,}".format)]
        columns.append(percent_column("share", None, 4))
        if exact:
            for row in rows:
                row["exact"] = exact[row["category"]]
                row["expected"] = row["exact"] * result.hands
            columns += [Column("expected", "Expected", "{:,.1f}".format)]
            columns += [percent_column("exact", None, 4)]
        else:
            columns.append(
                Column("share", "One in", lambda share: f"{1 / share:,.1f}" if share else "-")
            )
        table = Table([*columns, BarColumn("count", width, max(result.values()))], rows)
        return [question_facts(result.question), table, faint(self._caption())]

    def rows(self) -> list[Record]:
        result, shares, errors = self.result, self.result.shares, self.result.stderrs
        return [
            {
                "category": category.label,
                "count": result[category],
                "share": shares[category],
                "stderr": errors[category],
            }
            for category in find_game(result.game).high.best_first
        ]

    def json(self) -> Record:
        names = ("game", "cards", "hands", "exact", "seed", "shares", "stderrs")
        data = {name: to_json(getattr(self.result, name)) for name in names}
        return data | {"counts": to_json(dict(self.result)), "expected": to_json(self._expected())}

    def picture(self) -> Picture:
        result, exact = self.result, self._expected()
        order = [category.label for category in find_game(result.game).high.best_first]
        both = {"dealt": result.shares, "exact": exact} if exact else {"share": result.shares}
        series = {name: [shares[label] for label in order] for name, shares in both.items()}
        bars = Bars(order, series, partial(percent, digits=4))
        return Picture(f"Hand categories in {result.game}", self._caption(), bars)
