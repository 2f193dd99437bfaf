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
from ..view import Headline, View, to_json
from ..words import (
    Line,
    card_line,
    comma_separated,
    percent,
    plain_text,
    player_line,
    six_digits,
)
from .hand_vs_range import HandVsRangeView
from .odds import Price, category_tables, pot_odds_at, price_facts, price_verdict

_POT_SHARES = {"scoop": 1.0, "three_quarters": 0.75, "chop": 0.5, "quartered": 0.25, "nothing": 0.0}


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
        scoop = ["scoop"] if self.result.players[0].boards else []
        return Headline(
            shares={name: first[name] for name in ("equity", *self.shares, *scoop)},
            equities=[row["equity"] for row in rows],
            exact=self.result.exact,
            method=plain_text(self.method()),
            verdict=price_verdict(pot_odds_at(first["equity"], self.price), first["stderr"]),
        )

    @property
    def shares(self) -> tuple[str, ...]:
        """The names of the figures that a screen shows next to each player's equity."""
        if self.result.players[0].boards:
            return ("board_1", "board_2")
        return ("win", "tie") if self.result.players[0].low is None else ("high", "low", "scoop")

    def blocks(self) -> list[Block]:
        first = self.result.players[0]
        price = pot_odds_at(first.equity, self.price)
        hand_vs_range = self._hand_vs_range()
        matchups = hand_vs_range.blocks() if hand_vs_range else []
        return [*self.tables(), *matchups, price_facts(price, first.stderr), self.method()]

    def _hand_vs_range(self) -> HandVsRangeView | None:
        result, price = self.result, pot_odds_at(self.result.players[0].equity, self.price)
        return HandVsRangeView(result.standing, result.question, price) if result.standing else None

    def tables(self) -> list[Block]:
        """The players, and their categories and combos where those were asked for."""
        result, bar = self.result, BarColumn("equity", 40 - 10 * len(self.shares))
        shares = [percent_column("equity", style="bold"), *map(percent_column, self.shares)]
        numbered = {f"Player {number}": player for number, player in enumerate(result.players, 1)}
        blocks: list[Block] = [
            question_facts(result.question),
            Table([*player_columns(), *shares, bar], self.rows()),
            self._pot_shares_table(),
            *category_tables(
                {name: player.categories for name, player in numbered.items()}, result.game
            ),
        ]
        shares = [*map(percent_column, ("equity", "win", "tie")), percent_column("chance", "Held")]
        for name, player in numbered.items():
            if self.lists_combos and player.combos is not None and len(player.combos) > 1:
                rows = sorted(hand_rows(player.combos), key=lambda row: -row["equity"])
                blocks.append(Table([label_column("hand", name, card_line), *shares], rows))
        return blocks

    def _pot_shares_table(self) -> Table | None:
        """The chance of each share of the pot, such as a scoop or a chop; None on one board."""
        if not self.result.players[0].shares:
            return None
        rows = self.rows()
        names = [*_POT_SHARES, "other"] if any(row["other"] for row in rows) else _POT_SHARES
        chances = [
            percent_column(name, "3/4" if name == "three_quarters" else None) for name in names
        ]
        return Table([*player_columns(), *chances], rows)

    def method(self) -> Line:
        return method_line(self.result, max(player.stderr for player in self.result.players))

    def rows(self) -> list[Record]:
        keys = ("equity", "win", "tie", *self.shares, "stderr")
        players = zip(player_names(self.result), self.result.players, strict=True)
        return [
            {"seat": number, "player": text}
            | {key: getattr(player, key, None) for key in keys}
            | _two_board_figures(player)
            for number, (text, player) in enumerate(players, 1)
        ]

    def json(self) -> Record:
        price = pot_odds_at(self.result.players[0].equity, self.price)
        data = super().json() | streets_json(self.result.question) | {"pot_odds": to_json(price)}
        matchups = self._hand_vs_range()
        return data | {"standing": matchups and matchups.json() | {"needed": matchups.needed()}}

    def picture(self) -> Picture:
        rows = self.rows()
        series = {key: [row[key] for row in rows] for key in ("equity", *self.shares[:2])}
        names = [f"{row['seat']}  {plain_text(player_line(row['player']))}" for row in rows]
        bars = Bars(names, series, percent)
        return Picture(spot_title(self.result.question), plain_text(self.method()), bars)


def _two_board_figures(player: PlayerEquity) -> Record:
    """A player's equity on each of two boards, and chance of each share; empty on one board."""
    if not (player.boards and player.shares):
        return {}
    named = {name: player.shares.get(share, 0.0) for name, share in _POT_SHARES.items()}
    other = fsum(
        [chance for share, chance in player.shares.items() if share not in _POT_SHARES.values()]
    )
    return {"board_1": player.boards[0], "board_2": player.boards[1], **named, "other": other}


def hand_rows(hands: Mapping[str, HandEquity]) -> list[Record]:
    return [{"hand": name, **vars(hand)} for name, hand in hands.items()]
