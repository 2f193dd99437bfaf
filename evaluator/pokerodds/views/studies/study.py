"""The views of a range, and of a study of one: the other views, put together."""

from dataclasses import replace

from pokerodds.analysis.studies.grid import SAMPLES_FOR_A_BAND
from pokerodds.analysis.studies.study import Study
from pokerodds.base.question import Question
from pokerodds.base.results import Record
from pokerodds.cards.card import card_set
from pokerodds.ranges.range import Range, label_of, listable_weights
from pokerodds.rules.games import find_game

from ..analysis.equity import EquityView
from ..blocks import Block, Table, Together
from ..heat import HeatGrid
from ..pictures import Bars, Picture
from ..question import spot_title
from ..view import View, to_json
from ..words import faint, percent, plural
from .flops import FlopReportView
from .grid import BAND_NAMES, GridView, distribution_tables
from .ranges import (
    HEADINGS,
    BreakdownView,
    class_picture,
    range_facts,
    range_json,
    shape_table,
    weight_grid,
)


class StudyView(View[Study]):
    def blocks(self) -> list[Block]:
        study = self.result
        players = label_of(study.hands), *study.question.players[1:]
        question = replace(study.question, players=players)
        heading = range_facts(study.live, card_set(study.seen), question)
        if study.report:
            return [heading, *FlopReportView(study.report).tables()]
        classes = BreakdownView(study.breakdown).tables() if study.breakdown else []
        return [heading, self._overview(), *classes, *self._distribution_blocks()]

    def _overview(self) -> HeatGrid | Table:
        study = self.result
        if study.grid:
            return GridView(study.grid).first.grid()
        if find_game(study.live.game).has_combos:
            return weight_grid(study.live, card_set(study.seen))
        return shape_table(study.live)

    def _distribution_blocks(self) -> list[Block]:
        study = self.result
        if study.grid:
            return GridView(study.grid).distribution_blocks()
        if not study.equity:
            return []
        method: list[Block] = [EquityView(study.equity).method()]
        if study.tried is not None:
            tried = f"The bands are from {plural(study.tried, 'hand')} of the range"
            method.append(faint(f"{tried}, with {SAMPLES_FOR_A_BAND:,} showdowns each."))
        return [*distribution_tables(study.equity, [study.distribution]), Together(method)]

    def rows(self) -> list[Record]:
        """The rows of the study's most detailed part."""
        study = self.result
        detail = study.report or study.grid or study.breakdown or study.equity
        return (detail or study.live).to_rows()

    def json(self) -> Record:
        study = self.result
        data = range_json(study.live, card_set(study.seen), study.question)
        if study.report:
            return data | study.report.to_dict()
        breakdown = study.breakdown
        data |= BreakdownView(breakdown).classes() if breakdown else dict.fromkeys(HEADINGS)
        if study.equity and not study.grid:
            data |= {"equity": to_json(study.equity), "distribution": to_json(study.distribution)}
        return data | {"grid": to_json(study.grid)}

    def picture(self) -> Picture:
        study, title = self.result, spot_title(self.result.question)
        if study.report:
            return FlopReportView(study.report).picture()
        if study.equity:
            title += f": {percent(study.equity.players[0].equity)} equity"
            title += "" if study.equity.exact else " (sampled)"
        rows = study.breakdown.to_rows() if study.breakdown else []
        if isinstance(overview := self._overview(), HeatGrid):
            classes = class_picture(rows, "On this board") if study.live and rows else None
            return Picture(title, overview.caption, overview, classes)
        picture = class_picture(rows or overview.rows, title)
        if not study.distribution:
            return picture
        bands = Bars(BAND_NAMES, {"share": study.distribution[::-1]})
        share = "share" if study.exact else "estimated share"
        caption = f"The {share} of the range in each band."
        return picture._replace(right_panel=Picture("Equity", caption, bands))


class RangeView(StudyView):
    """The view of a range, which shows as a study of it with no board."""

    def __init__(self, hands: Range) -> None:
        super().__init__(Study(hands, hands, (), question=Question(hands.game, [label_of(hands)])))

    def rows(self) -> list[Record]:
        return [
            {"hand": hand, "weight": weight}
            for hand, weight in listable_weights(self.result.live).items()
        ]
