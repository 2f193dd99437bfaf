"""The views of a report on flops, and of a set of flops."""

from math import nan

from pokerodds.analysis.studies.flop_report import FlopReport, FlopRow
from pokerodds.base.results import Record
from pokerodds.rules.flops import Flops

from ..blocks import BarColumn, Block, Column, Facts, Table, label_column, percent_column
from ..pictures import Bars, Picture
from ..question import first_player, question_facts, spot_title, versus_facts
from ..view import View
from ..words import bold, card_line, faint, line, percent, plain_text, plural
from .ranges import HEADINGS, class_picture, class_tables

_FLOPS_SHOWN = 5  # of the best, and of the worst


class FlopReportView(View[FlopReport]):
    def blocks(self) -> list[Block]:
        question = self.result.question
        alone = {"Range": first_player(question, 400)}
        return [question_facts(question, versus_facts(question) or alone), *self.tables()]

    def tables(self) -> list[Block]:
        blocks: list[Block] = [*class_tables(_share_rows(self.result))]
        for title, rows in self._best_and_worst().items():
            flop = label_column("flop", title.ljust(11), card_line)
            blocks.append(Table([flop, percent_column("equity"), BarColumn("equity", 32)], rows))
        if self.result.equity is not None:
            blocks.append(line("Equity over these flops: ", bold(percent(self.result.equity))))
        return [*blocks, faint(self._method())]

    def _best_and_worst(self) -> dict[str, list[Record]]:
        """The flops to list by equity, under each table's title. A short set is listed whole."""
        played = [row for row in self.result.rows if row.equity is not None]
        rows: list[Record] = [{"flop": row.flop, "equity": row.equity} for row in played]
        rows.sort(key=lambda row: -row["equity"])
        if len(rows) > 2 * _FLOPS_SHOWN:
            return {"Best flops": rows[:_FLOPS_SHOWN], "Worst flops": rows[-_FLOPS_SHOWN:]}
        return {"Flop": rows} if rows else {}

    def _method(self) -> str:
        counts = [row.count for row in self.result.rows]
        if any(isinstance(count, float) for count in counts):
            return f"Exact, over {plural(len(counts), 'flop')}, each by its weight."
        return f"Exact, over {plural(int(sum(counts)), 'flop')}."

    def rows(self) -> list[Record]:
        has_no_opponent = self.result.equity is None
        return [
            {"flop": row.flop, "count": row.count, "chance": row.chance}
            | ({} if has_no_opponent else {"equity": nan if row.equity is None else row.equity})
            | {**row.made, **row.draws, **row.features}
            for row in self.result.rows
        ]

    def picture(self) -> Picture:
        report, by_title = self.result, self._best_and_worst()
        classes = class_picture(_share_rows(report), spot_title(report.question))
        classes = classes._replace(caption=f"{classes.caption} {self._method()}")
        if report.equity is None:
            return classes
        rows = [row for listed in by_title.values() for row in listed]
        flops = [plain_text(card_line(row["flop"])) for row in rows]
        bars = Bars(flops, {"equity": [row["equity"] for row in rows]})
        caption = "On the best flops, and the worst." if len(by_title) > 1 else "On each flop."
        equities = Picture(f"{percent(report.equity)} equity", caption, bars)
        return classes._replace(right_panel=equities)


class FlopRowView(View[FlopRow]):
    def blocks(self) -> list[Block]:
        row = self.result
        equity = None if row.equity is None else percent(row.equity)
        return [Facts({"Flop": card_line(row.flop), "Equity": equity}), *class_tables(self.rows())]

    def rows(self) -> list[Record]:
        return _share_rows(self.result)


def _share_rows(report: FlopReport | FlopRow) -> list[Record]:
    return [
        {"group": group, "class": name, "share": share}
        for group in HEADINGS
        for name, share in getattr(report, group).items()
    ]


class FlopsView(View[Flops]):
    def blocks(self) -> list[Block]:
        columns = [
            label_column("flop", "Flop", card_line),
            Column("count", "Stands for", "{:g}".format),
        ]
        return [Table(columns, self.rows())]

    def rows(self) -> list[Record]:
        return [{"flop": flop, "count": count} for flop, count in self.result.items()]

    def json(self) -> Record:
        return dict(self.result)
