"""The views of equity, and of an all-in."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum

from pokerodds.analysis.all_in import AllIn
from pokerodds.analysis.equity import Equity, HandEquity, PlayerEquity
from pokerodds.base.results import Record

from ..blocks import (
    BarColumn,
    Block,
    Column,
    Table,
    Together,
    label_column,
    percent_column,
    player_columns,
)
from ..pictures import Bars, Picture
from ..question import method_line, player_names, question_facts, spot_title, streets_json
from ..tournament.icm import PrizeOddsView, money_format
from ..view import View, plain
from ..words import Line, amount, card_line, faint, percent, plain_text, player_line, plural, signed
from .hand_vs_range import StandingView
from .odds import Price, category_tables, price_facts, priced

_ENDINGS = {"scoop": 1.0, "three_quarters": 0.75, "chop": 0.5, "quartered": 0.25, "nothing": 0.0}
_MOST_OUTCOMES = 20  # on a screen


@dataclass(frozen=True)
class EquityView(View[Equity]):
    price: Price = None

    @property
    def shares(self) -> tuple[str, ...]:
        """That a screen shows beside each player's equity."""
        if self.result.players[0].boards:
            return ("board_1", "board_2")
        return ("win", "tie") if self.result.players[0].low is None else ("high", "low", "scoop")

    def blocks(self) -> list[Block]:
        first = self.result.players[0]
        price = priced(first.equity, self.price)
        standing = self._standing()
        counts = standing.blocks() if standing else []
        return [*self.tables(), *counts, price_facts(price, first.stderr), self.method()]

    def _standing(self) -> StandingView | None:
        result, price = self.result, priced(self.result.players[0].equity, self.price)
        return StandingView(result.standing, result.question, price) if result.standing else None

    def tables(self) -> list[Block]:
        """The players, and their categories and combos where those were asked for."""
        result, bar = self.result, BarColumn("equity", 40 - 10 * len(self.shares))
        shares = [percent_column("equity", style="bold"), *map(percent_column, self.shares)]
        numbered = {f"Player {number}": one for number, one in enumerate(result.players, 1)}
        blocks: list[Block] = [
            question_facts(result.question),
            Table([*player_columns(), *shares, bar], self.rows()),
            self._endings(),
            *category_tables({name: one.categories for name, one in numbered.items()}, result.game),
        ]
        shares = [*map(percent_column, ("equity", "win", "tie")), percent_column("chance", "Held")]
        for name, one in numbered.items():
            if one.combos is not None and len(one.combos) > 1:
                rows = sorted(hand_rows(one.combos), key=lambda row: -row["equity"])
                blocks.append(Table([label_column("hand", name, card_line), *shares], rows))
        return blocks

    def _endings(self) -> Table | None:
        if not self.result.players[0].shares:
            return None
        rows = self.rows()
        names = [*_ENDINGS, "other"] if any(row["other"] for row in rows) else _ENDINGS
        chances = [percent_column(n, "3/4" if n == "three_quarters" else None) for n in names]
        return Table([*player_columns(), *chances], rows)

    def method(self) -> Line:
        return method_line(self.result, max(one.stderr for one in self.result.players))

    def rows(self) -> list[Record]:
        keys = ("equity", "win", "tie", *self.shares, "stderr")
        players = zip(player_names(self.result), self.result.players, strict=True)
        return [
            {"seat": number, "player": text}
            | {key: getattr(one, key, None) for key in keys}
            | _on_boards(one)
            for number, (text, one) in enumerate(players, 1)
        ]

    def json(self) -> Record:
        price = priced(self.result.players[0].equity, self.price)
        found = super().json() | streets_json(self.result.question) | {"pot_odds": plain(price)}
        counts = self._standing()
        return found | {"standing": counts and counts.json() | {"needed": counts.needed()}}

    def picture(self) -> Picture:
        rows = self.rows()
        series = {key: [row[key] for row in rows] for key in ("equity", *self.shares[:2])}
        names = [f"{row['seat']}  {plain_text(player_line(row['player']))}" for row in rows]
        bars = Bars(names, series, percent)
        return Picture(spot_title(self.result.question), plain_text(self.method()), bars)


def _on_boards(player: PlayerEquity) -> Record:
    """Nothing for one board."""
    if not (player.boards and player.shares):
        return {}
    named = {name: player.shares.get(share, 0.0) for name, share in _ENDINGS.items()}
    other = fsum([own for share, own in player.shares.items() if share not in _ENDINGS.values()])
    return {"board_1": player.boards[0], "board_2": player.boards[1], **named, "other": other}


def hand_rows(hands: Mapping[str, HandEquity]) -> list[Record]:
    return [{"hand": name, **vars(one)} for name, one in hands.items()]


class AllInView(View[AllIn]):
    def blocks(self) -> list[Block]:
        showdown = EquityView(self.result.showdown)
        chips = [
            Column("stack", "Stack", amount),
            *([Column("bet", "Bet", amount)] if self.result.bets else []),
            Column("chips", "Expects", "{:,.2f}".format),
            *([] if self.result.pot_odds else [Column("ev", "Gain", signed, style="bold")]),
            *([] if self.result.exact else [Column("stderr", "Error", "{:,.2f}".format)]),
        ]
        if prizes := [one.prize for one in self.result.players if one.prize is not None]:
            money = money_format(max(prizes))
            chips.append(Column("prize", "Prize money", money, style="bold"))
        tables = [self._pots(), Table([*player_columns(), *chips], self.rows()), *self._outcomes()]
        return [*showdown.tables(), *tables, *self._call(), showdown.method()]

    def _call(self) -> list[Block]:
        if self.result.prize_odds:
            return PrizeOddsView(self.result.prize_odds).blocks()
        return [price_facts(self.result.pot_odds, self.call_stderr)]

    @property
    def call_stderr(self) -> float:
        """The standard error of the equity that the first player's call is priced with."""
        odds = self.result.pot_odds
        return self.result.players[0].stderr / (odds.pot + odds.call) if odds else 0.0

    def _outcomes(self) -> list[Block]:
        if self.result.outcomes is None:
            return []
        shown, rest = self.result.outcomes[:_MOST_OUTCOMES], self.result.outcomes[_MOST_OUTCOMES:]
        names = [f"To {number + 1}" for number in range(len(self.result.players))]
        rows = [{"chance": own, **dict(zip(names, chips, strict=True))} for own, chips in shown]
        table = Table([percent_column("chance"), *[Column(n, n, amount) for n in names]], rows)
        more = f"{plural(len(rest), 'rarer outcome')}: {percent(fsum(one.chance for one in rest))}"
        return [Together([table, faint(more) if rest else None])]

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
        rows = [
            {"seat": number, "player": text, "stack": one.chips - one.ev}
            | {key: value for key, value in vars(one).items() if value is not None}
            for number, (text, one) in enumerate(players, 1)
        ]
        for row, stack, bet in zip(
            rows, self.result.stacks or (), self.result.bets or (), strict=False
        ):
            row |= {"stack": float(stack), "bet": float(bet)}
        return rows

    def json(self) -> Record:
        """The showdown's, with the chips added. So `stderr` stays that of a player's equity."""
        found = self.result.showdown.to_dict() | {"pots": plain(self.result.pots)}
        listed = self.result.outcomes
        found["outcomes"] = listed and [plain(one._asdict()) for one in listed]
        for player, own in zip(found["players"], self.result.players, strict=True):
            player |= {"chips": own.chips, "ev": own.ev, "chips_stderr": own.stderr}
            player |= {"prize": own.prize, "prize_stderr": own.prize_stderr}
        odds = {"pot_odds": self.result.pot_odds, "prize_odds": self.result.prize_odds}
        return found | {name: plain(value) for name, value in odds.items()}

    def picture(self) -> Picture:
        showdown, rows = EquityView(self.result.showdown).picture(), self.rows()
        series = {
            "expects": [r["chips"] for r in rows],
            "stack": [r["chips"] - r["ev"] for r in rows],
        }
        gains = [f"{row['seat']}  ({signed(row['ev'])})" for row in rows]
        caption = "What each player can expect to take, and so to gain."
        return showdown._replace(beside=Picture("Chips", caption, Bars(gains, series, amount)))
