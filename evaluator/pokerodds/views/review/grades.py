"""The view of graded shoves, calls and folds."""

from pokerodds.base.errors import printable
from pokerodds.base.results import Record
from pokerodds.review.grading import BIG_BLINDS, PRIZE_MONEY, GradeRow, Grades

from ..blocks import Block, Column, Command, Facts, Table, Together, label_column
from ..view import View, named_tuple_json
from ..words import Line, bold, faint, line, money_format, packed_cards, plural
from .totals import more_line, skipped_block

_MISTAKES_SHOWN = 20


class GradesView(View[Grades]):
    def blocks(self) -> list[Block]:
        blocks: list[Block] = [self.summary()]
        for unit in self.result.costs:
            if mistakes := self.mistakes(unit):
                table = self.table(mistakes[:_MISTAKES_SHOWN])
                more = more_line(len(mistakes) - _MISTAKES_SHOWN, "--json")
                blocks.append(Together([self.title(unit), table, more]))
                blocks += [
                    faint("This shows the costliest:"),
                    Command(printable(mistakes[0].command)),
                ]
        return [*blocks, self.left_out(), skipped_block(self.result.skipped), self.notes()]

    def mistakes(self, unit: str) -> list[GradeRow]:
        return [row for row in self.result.rows if row.cost and row.unit == unit]

    def summary(self) -> Facts:
        result, facts = self.result, dict[str, str | Line | None]()
        for unit, cost in result.costs.items():
            graded = plural(sum(row.unit == unit for row in result.rows), "decision")
            mistakes = plural(len(self.mistakes(unit)), "mistake")
            total = bold(money_format(cost)(cost) if unit == PRIZE_MONEY else f"{cost:,.2f}")
            facts[f"In {unit}"] = line(f"{graded}, {mistakes}, total cost ", total)
        return Facts(facts or {"Graded": "no decision"})

    def title(self, unit: str) -> Line:
        return line(bold(f"Mistakes in {unit}"), ", costliest first")

    def table(self, mistakes: list[GradeRow]) -> Table:
        """The table of some mistakes in one unit."""
        money = (
            "{:,.2f}".format if mistakes[0].unit == BIG_BLINDS else money_format(mistakes[0].cost)
        )
        columns = [
            label_column("id", "Hand", printable),
            label_column("position", "Seat"),
            Column("stack", "In bb", "{:,.1f}".format),
            label_column("cards", "Cards", packed_cards),
            label_column("facing", "Facing"),
            label_column("action", "Chose"),
            Column("cost", "Cost", money, style="bold"),
            Column("stderr", "±", money, style="faint"),
        ]
        return Table(columns, [row._asdict() for row in mistakes])

    def left_out(self) -> Block:
        left_out = self.result.left_out
        columns = [Column("hands", show="{:,}".format), label_column("reason")]
        rows = [{"hands": count, "reason": reason} for reason, count in left_out.items()]
        title = bold(f"{plural(sum(left_out.values()), 'hand')} left out")
        return Together([title, Table(columns, rows, header=False)]) if rows else None

    def notes(self) -> Block:
        result = self.result
        if not result.rows:
            return None
        lines = [
            "Against opponents who play the equilibrium. A choice within two standard errors of "
            "even is no mistake."
        ]
        if result.prizes and BIG_BLINDS in result.costs:
            lines.append(
                "Prizes apply only where the table is known to hold every chip. For a final "
                "table, give the number of chips in play."
            )
        if any("--bounties" in row.command for row in result.rows):
            lines.append(
                "Bounties are taken to be progressive, and in the same money as the prizes."
            )
        return Together(list(map(faint, lines)))

    def rows(self) -> list[Record]:
        return list(map(named_tuple_json, self.result.rows))

    def json(self) -> Record:
        skipped = list(map(named_tuple_json, self.result.skipped))
        return super().json() | {"rows": self.rows(), "skipped": skipped}
