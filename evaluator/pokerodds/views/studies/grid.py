"""The views of equity by starting hand, and of a range's equity distribution."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from pokerodds.analysis.equity import Equity
from pokerodds.analysis.studies.grid import Grid, PlayerGrid
from pokerodds.base.question import Question
from pokerodds.base.results import Record

from ..analysis.equity import hand_rows
from ..blocks import BarColumn, Block, Column, Table, percent_column, player_columns
from ..heat import HeatGrid, equity_heats, hand_grid
from ..pictures import Picture
from ..question import (
    method_line,
    player_names,
    question_facts,
    spot_title,
    streets_json,
    versus_facts,
)
from ..view import View
from ..words import bold, line, percent, player_line

Bands: TypeAlias = Sequence[float] | None  # the share of a range in each tenth of equity
BAND_NAMES = [f"{low}-{low + 10}%" for low in range(90, -1, -10)]


class PlayerGridView(View[PlayerGrid]):
    def blocks(self) -> list[Block]:
        question = self._question_from_seat()
        equity = line("Equity: ", bold(percent(self.result.equity)))
        return [question_facts(question, versus_facts(question)), equity, self.grid()]

    def _question_from_seat(self) -> Question:
        """The question, with this grid's player moved to the front."""
        question, seat = self.result.question, self.result.seat
        hero, others = question.players[seat : seat + 1], list(question.players)
        del others[seat : seat + 1]
        return replace(question, players=[*hero, *others])

    def grid(self) -> HeatGrid:
        question, hands = self.result.question, self.result.hands or {}
        fair = 1 / (len(question.players) or 2)
        heats = equity_heats({name: hand.equity for name, hand in hands.items()}, fair)
        meaning = f"Grey is an equal share ({percent(fair, 0)})."
        return hand_grid(*heats, meaning, "Equity in %, each a mean over suits.", question.game)

    def rows(self) -> list[Record]:
        return hand_rows(self.result.hands or {})

    def picture(self) -> Picture:
        grid, title = self.grid(), spot_title(self._question_from_seat())
        return Picture(f"{title}: {percent(self.result.equity)} equity", grid.caption, grid)


class GridView(View[Grid]):
    @property
    def first(self) -> PlayerGridView:
        return PlayerGridView(replace(self.result.players[0], question=self.result.question))

    def blocks(self) -> list[Block]:
        question = self.result.question
        heading = question_facts(question, versus_facts(question))
        return [heading, self.first.grid(), *self.distribution_blocks()]

    def distribution_blocks(self) -> list[Block]:
        """The tables of each range's equity distribution, and the line on the method."""
        result, players = self.result, self.result.players
        cell_stderr = max((hand.stderr for hand in (players[0].hands or {}).values()), default=0)
        overall = f" at most in a cell and {max(player.stderr for player in players):.3%} overall"
        bands = [player.distribution for player in players]
        return [*distribution_tables(result, bands), method_line(result, cell_stderr, overall)]

    def rows(self) -> list[Record]:
        players = enumerate(self.result.players, 1)
        return [{"seat": seat} | row for seat, player in players for row in player.to_rows()]

    def json(self) -> Record:
        return super().json() | streets_json(self.result.question)

    def picture(self) -> Picture:
        return self.first.picture()


def distribution_tables(result: Grid | Equity, distributions: Sequence[Bands]) -> list[Block]:
    """The players' equity distributions, two to a table, and then every player's equity."""
    names = player_names(result)
    rows: list[Record] = [{"band": name} for name in BAND_NAMES]
    tallest = max([max(bands) for bands in distributions if bands], default=0) or 1
    columns = list[Column | BarColumn]()
    for seat, bands in enumerate(distributions):
        if bands:
            for row, share in zip(rows, reversed(bands), strict=True):
                row[str(seat)] = round(share, 12) or None
            bar = BarColumn(str(seat), 18, tallest, player_line(names[seat], 20))
            columns += [percent_column(str(seat), "Share", 1), bar]
    starts = range(0, len(columns), 4)
    tables = [
        Table([Column("band", "Equity"), *columns[start : start + 4]], rows) for start in starts
    ]
    equities: list[Record] = [
        {"seat": seat + 1, "player": name, "equity": result.players[seat].equity}
        for seat, name in enumerate(names)
    ]
    return [*tables, Table([*player_columns(), percent_column("equity", style="bold")], equities)]
