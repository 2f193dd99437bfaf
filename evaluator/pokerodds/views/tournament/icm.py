"""The view of stacks in prize money."""

from math import fsum

from pokerodds.base.results import Record
from pokerodds.tournament.icm import PrizeMoney

from ..blocks import BarColumn, Block, Column, Facts, Table, percent_column
from ..view import View
from ..words import ICM_ASSUMES, amount, amounts, faint, money_format


class PrizeMoneyView(View[PrizeMoney]):
    def blocks(self) -> list[Block]:
        result, rows = self.result, self.rows()
        columns: list[Column | BarColumn] = [
            Column("seat", style="faint"),
            Column("stack", "Stack", amount),
            percent_column("chip_share", "Of the chips"),
            Column("prize", "Prize money", money_format(max(result)), style="bold"),
            percent_column("prize_share", "Of the prizes"),
            BarColumn("prize", 20, max(result)),
        ]
        method = faint(f"Exact by ICM, assuming {ICM_ASSUMES}.")
        return [Facts({"Prizes": amounts(result.prizes)}), Table(columns, rows), method]

    def rows(self) -> list[Record]:
        result = self.result
        chips, pool = fsum(result.stacks), fsum(result.prizes)
        return [
            {"seat": seat, "stack": stack, "chip_share": stack / chips}
            | {"prize": prize, "prize_share": min(1.0, prize / pool)}
            for seat, (stack, prize) in enumerate(zip(result.stacks, result, strict=True), 1)
        ]

    def json(self) -> Record:
        return {"prizes": list(self.result.prizes), "players": self.rows(), "exact": True}
