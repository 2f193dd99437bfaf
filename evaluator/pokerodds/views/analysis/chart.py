"""The view of the chart of starting hands."""

from dataclasses import dataclass

from pokerodds.analysis.chart import Chart
from pokerodds.base.results import Record
from pokerodds.ranges.range import Range

from ..blocks import BarColumn, Block, Column, Table, label_column, percent_column
from ..heat import HeatGrid, equity_heats, hand_grid
from ..pictures import Picture
from ..view import View
from ..words import bold, faint, percent, plural
from .odds import OddsView


@dataclass(frozen=True)
class ChartView(View[Chart]):
    as_list: bool = False

    def blocks(self) -> list[Block]:
        if not self.as_list:
            return [bold(self._title()), self._grid()]
        shares = map(percent_column, ("equity", "win", "tie", "top"))
        columns = [Column("place"), label_column("hand", "Hand"), *shares]
        table = Table([*columns, BarColumn("equity", 24)], self.rows())
        return [bold(self._title()), table, faint("Exact.")]

    def _title(self) -> str:
        return f"Starting hands against {plural(self.result['AA'].opponents, 'random hand')}"

    def _grid(self) -> HeatGrid:
        fair = 1 / (self.result["AA"].opponents + 1)
        equities = {name: float(odds.equity) for name, odds in self.result.items()}
        # The big pairs are so far ahead that a scale up to them would wash out all the rest.
        heats = equity_heats(equities, fair, outliers=7)
        meaning = f"Grey is an equal share ({percent(fair, 1)})."
        return hand_grid(*heats, meaning, "Exact equity in %.", "holdem")

    def rows(self) -> list[Record]:
        rows, combos = list[Record](), 0
        for place, (name, odds) in enumerate(self.result.items(), 1):
            combos += len(Range(name))
            chances = {key: float(getattr(odds, key)) for key in ("equity", "win", "tie")}
            rows.append({"place": place, "hand": name, **chances, "top": combos / 1326})
        return rows

    def json(self) -> Record:
        hands = {name: OddsView(odds).figures() for name, odds in self.result.items()}
        return {"opponents": self.result["AA"].opponents, "exact": True, "hands": hands}

    def picture(self) -> Picture:
        grid = self._grid()
        return Picture(self._title(), grid.caption, grid)
