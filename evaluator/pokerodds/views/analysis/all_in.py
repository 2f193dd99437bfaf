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
from ..tournament.icm import ASSUMING
from ..view import Headline, View, plain
from ..words import (
    Line,
    amount,
    amounts,
    bold,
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

_MOST_OUTCOMES = 20  # on a screen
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
        words, held = price_verdict(result.pot_odds, self.call_stderr), result.pot_odds.equity
        if percent(held) == percent(self.showdown.players[0].equity):
            return words
        return f"Over the main and side pots, you have {percent(held)}. {words}"

    def blocks(self) -> list[Block]:
        showdown = EquityView(self.showdown, lists_combos=self.lists_combos)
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


def prize_verdict(odds: PrizeOdds) -> str:
    return verdict(odds.ev, odds.stderr, _ROUNDING * odds.fold)


def _is_clear(odds: PrizeOdds) -> bool:
    return abs(odds.ev) > _ROUNDING * odds.fold


class PrizeOddsView(View[PrizeOdds]):
    def blocks(self) -> list[Block]:
        odds = self.result
        money = money_format(max(odds.fold, odds.fold + odds.ev), odds.ev if _is_clear(odds) else 0)
        needed = f"{percent(odds.needed)} in chips"
        if odds.prize_needed is not None:
            needed += f", and {percent(odds.prize_needed)} in prize money"
        fold, call = money(odds.fold), money(odds.fold + odds.ev)
        gain = money(odds.ev, "+z") + f" ± {money(odds.stderr)}" * (odds.stderr > 0)
        facts: dict[str, str | Line] = {
            "Prizes": amounts(odds.prizes),
            "Other stacks": amounts(odds.others),
            "Call": f"{amount(odds.call)} to win {amount(odds.pot)}, for player 1",
            "Equity needed": needed,
            "Equity held": percent(odds.equity),
            "Prize money": f"{fold} by folding, and {call} by calling",
            "Expected value": bold(f"{gain}: {prize_verdict(odds)}"),
            "Assuming": faint(ASSUMING),
        }
        return [Facts(facts)]
