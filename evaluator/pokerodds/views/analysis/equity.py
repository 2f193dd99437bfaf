"""The views of equity."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum
from typing import ClassVar

from pokerodds.analysis.equity import Equity, HandEquity, PlayerEquity
from pokerodds.base.results import Record

from ..blocks import (
    BarColumn,
    Block,
    Table,
    label_column,
    percent_column,
    player_columns,
)
from ..pictures import Bars, Picture
from ..question import method_line, player_names, question_facts, spot_title, streets_json
from ..view import Headline, View, plain
from ..words import (
    Line,
    card_line,
    comma_separated,
    percent,
    plain_text,
    player_line,
    six_digits,
)
from .hand_vs_range import StandingView
from .odds import Price, category_tables, price_facts, price_verdict, priced

_ENDINGS = {"scoop": 1.0, "three_quarters": 0.75, "chop": 0.5, "quartered": 0.25, "nothing": 0.0}


class EquityPartView(View[PlayerEquity | HandEquity]):
    """The view of one player's equity, or of one hand's."""

    formats: ClassVar = {
        **dict.fromkeys(["chance", "win", "tie", "equity"], percent),
        "stderr": six_digits,
        **dict.fromkeys(["high", "low", "scoop"], percent),
        "boards": comma_separated(percent),
    }


@dataclass(frozen=True)
class EquityView(View[Equity]):
    price: Price = None
    lists_combos: bool = True  # if the result has them

    @property
    def showdown(self) -> Equity:
        return self.result

    def headline(self) -> Headline:
        rows = self.rows()
        first = rows[0]
        return Headline(
            shares={name: first[name] for name in ("equity", *self.shares)},
            equities=[row["equity"] for row in rows],
            exact=self.result.exact,
            method=plain_text(self.method()),
            verdict=price_verdict(priced(first["equity"], self.price), first["stderr"]),
        )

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
            if self.lists_combos and one.combos is not None and len(one.combos) > 1:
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
