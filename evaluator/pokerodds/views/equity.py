"""The views of equity, and of an all-in."""

from collections.abc import Mapping
from dataclasses import dataclass

from pokerodds.analysis.all_in import AllIn
from pokerodds.analysis.equity import Equity, HandEquity
from pokerodds.base.display import Record

from .blocks import BarColumn, Block, Column, Table, label_column, percent_column, player_columns
from .odds import Price, category_tables, price_facts, priced
from .pictures import Bars, Picture
from .question import method_line, player_names, question_facts, spot_title, streets_json
from .view import View, plain
from .words import Line, amount, card_line, percent, plain_text, player_line, signed


@dataclass(frozen=True)
class EquityView(View[Equity]):
    price: Price = None

    @property
    def shares(self) -> tuple[str, ...]:
        """That a screen shows beside each player's equity."""
        return ("win", "tie") if self.result.players[0].low is None else ("high", "low", "scoop")

    def blocks(self) -> list[Block]:
        first = self.result.players[0]
        price = priced(first.equity, self.price)
        return [*self.tables(), price_facts(price, first.stderr), self.method()]

    def tables(self) -> list[Block]:
        """The players, and their categories and combos where those were asked for."""
        result, bar = self.result, BarColumn("equity", 40 - 10 * len(self.shares))
        shares = [percent_column("equity", style="bold"), *map(percent_column, self.shares)]
        numbered = {f"Player {number}": one for number, one in enumerate(result.players, 1)}
        blocks: list[Block] = [
            question_facts(result.question),
            Table([*player_columns(), *shares, bar], self.rows()),
            *category_tables({name: one.categories for name, one in numbered.items()}, result.game),
        ]
        shares = [*map(percent_column, ("equity", "win", "tie")), percent_column("chance", "Held")]
        for name, one in numbered.items():
            if one.combos is not None and len(one.combos) > 1:
                rows = sorted(hand_rows(one.combos), key=lambda row: -row["equity"])
                blocks.append(Table([label_column("hand", name, card_line), *shares], rows))
        return blocks

    def method(self) -> Line:
        return method_line(self.result, max(one.stderr for one in self.result.players))

    def rows(self) -> list[Record]:
        keys = ("equity", "win", "tie", *self.shares, "stderr")
        players = zip(player_names(self.result), self.result.players, strict=True)
        return [
            {"seat": number, "player": text} | {key: getattr(one, key) for key in keys}
            for number, (text, one) in enumerate(players, 1)
        ]

    def json(self) -> Record:
        price = priced(self.result.players[0].equity, self.price)
        return super().json() | streets_json(self.result.question) | {"pot_odds": plain(price)}

    def picture(self) -> Picture:
        rows = self.rows()
        series = {key: [row[key] for row in rows] for key in ("equity", *self.shares[:2])}
        names = [f"{row['seat']}  {plain_text(player_line(row['player']))}" for row in rows]
        bars = Bars(names, series, percent)
        return Picture(spot_title(self.result.question), plain_text(self.method()), bars)


def hand_rows(hands: Mapping[str, HandEquity]) -> list[Record]:
    return [{"hand": name, **vars(one)} for name, one in hands.items()]


class AllInView(View[AllIn]):
    def blocks(self) -> list[Block]:
        showdown = EquityView(self.result.showdown)
        chips = [
            Column("stack", "Stack", amount),
            Column("chips", "Expects", "{:,.2f}".format),
            Column("ev", "Gain", signed, style="bold"),
            *([] if self.result.exact else [Column("stderr", "Error", "{:,.2f}".format)]),
        ]
        table = Table([*player_columns(), *chips], self.rows())
        return [*showdown.tables(), self._pots(), table, showdown.method()]

    def _pots(self) -> Table:
        rows = list[Record]()
        for number, pot in enumerate(self.result.pots):
            name = "unmatched" if len(pot.seats) == 1 else f"side {number}" if number else "main"
            for at, (seat, equity) in enumerate(zip(pot.seats, pot.equities, strict=True)):
                heading = {"pot": "" if at else name, "amount": "" if at else amount(pot.amount)}
                share = {"seat": seat + 1, "equity": equity, "chips": equity * pot.amount}
                rows.append(heading | share)
        first = [label_column("pot", "Pot"), Column("amount", "Chips"), Column("seat", "Player")]
        takes = Column("chips", "Takes", "{:,.2f}".format)
        return Table([*first, percent_column("equity"), takes, BarColumn("equity", 20)], rows)

    def rows(self) -> list[Record]:
        players = zip(player_names(self.result), self.result.players, strict=True)
        return [
            {"seat": number, "player": text, "stack": one.chips - one.ev, **vars(one)}
            for number, (text, one) in enumerate(players, 1)
        ]

    def json(self) -> Record:
        """The showdown's, with the chips added. So `stderr` stays that of a player's equity."""
        found = self.result.showdown.to_dict() | {"pots": plain(self.result.pots)}
        for player, own in zip(found["players"], self.result.players, strict=True):
            player |= {"chips": own.chips, "ev": own.ev, "chips_stderr": own.stderr}
        return found

    def picture(self) -> Picture:
        showdown, rows = EquityView(self.result.showdown).picture(), self.rows()
        series = {"expects": [r["chips"] for r in rows], "stack": [r["stack"] for r in rows]}
        gains = [f"{row['seat']}  ({signed(row['ev'])})" for row in rows]
        caption = "What each player can expect to take, and so to gain."
        return showdown._replace(beside=Picture("Chips", caption, Bars(gains, series, amount)))
