"""The views of an all-in, and of its call in prize money."""

from dataclasses import dataclass
from math import fsum
from typing import ClassVar

from pokerodds.analysis.all_in import AllIn, PlayerChips, PotEquity
from pokerodds.analysis.equity import Equity
from pokerodds.analysis.prize_odds import PrizeOdds
from pokerodds.base.results import Record

from ..blocks import (
    BarColumn,
    Block,
    Column,
    Facts,
    Table,
    Together,
    label_column,
    percent_column,
    player_columns,
)
from ..pictures import Bars, Picture
from ..question import player_names
from ..view import Headline, View, to_json
from ..words import (
    ICM_ASSUMES,
    Line,
    amount,
    amounts,
    bold,
    bounty_words,
    comma_separated,
    faint,
    money_format,
    percent,
    plural,
    seat_numbers,
    signed,
    six_digits,
)
from .equity import EquityView
from .odds import price_facts, price_verdict, verdict

_MAX_OUTCOMES = 20  # on a screen
_ROUNDING = 1e-9  # the share of a prize that a gain must pass, to be one


class PotEquityView(View[PotEquity]):
    formats: ClassVar = {
        "amount": six_digits,
        "seats": seat_numbers,
        "equities": comma_separated(percent),
        "stderrs": comma_separated(six_digits),
    }


class PlayerChipsView(View[PlayerChips]):
    formats: ClassVar = dict.fromkeys(
        ["chips", "ev", "stderr", "prize", "prize_stderr"], six_digits
    )


@dataclass(frozen=True)
class AllInView(View[AllIn]):
    lists_combos: bool = True  # if the result has them

    @property
    def showdown(self) -> Equity:
        return self.result.showdown

    def headline(self) -> Headline:
        return EquityView(self.showdown).headline()._replace(verdict=self._verdict())

    def _verdict(self) -> str:
        result = self.result
        in_chips = f"All in, you gain {signed(result.players[0].ev)} chips"
        if result.prize_odds:
            return f"In prize money, {prize_verdict(result.prize_odds)}. {in_chips}"
        if not result.pot_odds:
            return in_chips
        call_verdict = price_verdict(result.pot_odds, self.call_stderr)
        equity = result.pot_odds.equity
        if percent(equity) == percent(self.showdown.players[0].equity):
            return call_verdict
        return f"Over the main and side pots, you have {percent(equity)}. {call_verdict}"

    def blocks(self) -> list[Block]:
        showdown = EquityView(self.showdown, lists_combos=self.lists_combos)
        tables = [self._pots_table(), self._chips_table(), *self._outcome_blocks()]
        return [*showdown.tables(), *tables, *self._call_blocks(), showdown.method()]

    def _chips_table(self) -> Table:
        result = self.result
        columns = [*player_columns(), Column("stack", "Stack", amount)]
        if result.bets:
            columns.append(Column("bet", "Bet", amount))
        columns.append(Column("chips", "Expects", "{:,.2f}".format))
        if not result.pot_odds:
            columns.append(Column("ev", "Gain", signed, style="bold"))
        if not result.exact:
            columns.append(Column("stderr", "Error", "{:,.2f}".format))
        if prizes := [player.prize for player in result.players if player.prize is not None]:
            columns.append(Column("prize", "Prize money", money_format(max(prizes)), style="bold"))
        return Table(columns, self.rows())

    def _call_blocks(self) -> list[Block]:
        if self.result.prize_odds:
            return PrizeOddsView(self.result.prize_odds).blocks()
        return [price_facts(self.result.pot_odds, self.call_stderr)]

    @property
    def call_stderr(self) -> float:
        """The standard error of the equity that the first player's call is priced with."""
        odds = self.result.pot_odds
        return self.result.players[0].stderr / (odds.pot + odds.call) if odds else 0.0

    def _outcome_blocks(self) -> list[Block]:
        if self.result.outcomes is None:
            return []
        shown, rest = self.result.outcomes[:_MAX_OUTCOMES], self.result.outcomes[_MAX_OUTCOMES:]
        names = [f"To {number + 1}" for number in range(len(self.result.players))]
        rows = [
            {"chance": chance, **dict(zip(names, chips, strict=True))} for chance, chips in shown
        ]
        columns = [percent_column("chance"), *[Column(name, name, amount) for name in names]]
        rest_chance = fsum(outcome.chance for outcome in rest)
        more = f"{plural(len(rest), 'rarer outcome')}: {percent(rest_chance)}"
        return [Together([Table(columns, rows), faint(more) if rest else None])]

    def _pots_table(self) -> Table:
        rows = list[Record]()
        for number, pot in enumerate(self.result.pots):
            name = "unmatched" if len(pot.seats) == 1 else f"side {number}" if number else "main"
            for row_number, (seat, equity) in enumerate(zip(pot.seats, pot.equities, strict=True)):
                heading = {
                    "pot": "" if row_number else name,
                    "amount": "" if row_number else amount(pot.amount),
                }
                share = {"seat": seat + 1, "equity": equity, "chips": equity * pot.amount}
                rows.append(heading | share)
        first = [label_column("pot", "Pot"), Column("amount", "Chips"), Column("seat", "Player")]
        takes = Column("chips", "Takes", "{:,.2f}".format)
        return Table([*first, percent_column("equity"), takes, BarColumn("equity", 20)], rows)

    def rows(self) -> list[Record]:
        players = zip(player_names(self.result), self.result.players, strict=True)
        rows = [
            {"seat": number, "player": text, "stack": player.chips - player.ev}
            | {key: value for key, value in vars(player).items() if value is not None}
            for number, (text, player) in enumerate(players, 1)
        ]
        for row, stack, bet in zip(
            rows, self.result.stacks or (), self.result.bets or (), strict=False
        ):
            row |= {"stack": float(stack), "bet": float(bet)}
        return rows

    def json(self) -> Record:
        """The showdown's JSON with the chips added, so `stderr` stays that of a player's equity."""
        data = self.result.showdown.to_dict() | {"pots": to_json(self.result.pots)}
        outcomes = self.result.outcomes
        data["outcomes"] = outcomes and [to_json(outcome._asdict()) for outcome in outcomes]
        for player, expected in zip(data["players"], self.result.players, strict=True):
            player |= {"chips": expected.chips, "ev": expected.ev, "chips_stderr": expected.stderr}
            player |= {"prize": expected.prize, "prize_stderr": expected.prize_stderr}
        odds = {"pot_odds": self.result.pot_odds, "prize_odds": self.result.prize_odds}
        return data | {name: to_json(value) for name, value in odds.items()}

    def picture(self) -> Picture:
        showdown, rows = EquityView(self.result.showdown).picture(), self.rows()
        series = {
            "expects": [row["chips"] for row in rows],
            "stack": [row["chips"] - row["ev"] for row in rows],
        }
        gains = [f"{row['seat']}  ({signed(row['ev'])})" for row in rows]
        caption = "What each player can expect to take, and so to gain."
        return showdown._replace(right_panel=Picture("Chips", caption, Bars(gains, series, amount)))


def prize_verdict(odds: PrizeOdds) -> str:
    return verdict(odds.ev, odds.stderr, _ROUNDING * odds.fold)


def _exceeds_rounding(odds: PrizeOdds) -> bool:
    return abs(odds.ev) > _ROUNDING * odds.fold


class PrizeOddsView(View[PrizeOdds]):
    def blocks(self) -> list[Block]:
        odds = self.result
        largest = max(odds.fold, odds.fold + odds.ev)
        money = money_format(largest, odds.ev if _exceeds_rounding(odds) else 0)
        needed = f"{percent(odds.needed)} in chips"
        if odds.prize_needed is not None:
            needed += f", and {percent(odds.prize_needed)} in prize money"
        fold, call = money(odds.fold), money(odds.fold + odds.ev)
        gain = money(odds.ev, "+z")
        if odds.stderr > 0:
            gain += f" ± {money(odds.stderr)}"
        facts: dict[str, str | Line] = {
            "Prizes": amounts(odds.prizes),
            "Other stacks": amounts(odds.others),
            "Bounties": bounty_words(odds.bounties, odds.progressive),
            "Call": f"{amount(odds.call)} to win {amount(odds.pot)}, for player 1",
            "Equity needed": needed,
            "Equity held": percent(odds.equity),
            "Prize money": f"{fold} by folding, and {call} by calling",
            "Expected value": bold(f"{gain}: {prize_verdict(odds)}"),
            "Assuming": faint("equal skill, and no later hands" if odds.bounties else ICM_ASSUMES),
        }
        return [Facts(facts)]
