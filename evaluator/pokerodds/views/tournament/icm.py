"""The views of stacks in prize money, and of a call's price in it."""

from collections.abc import Callable
from math import fsum, log10

from pokerodds.analysis.prize_odds import PrizeOdds
from pokerodds.base.results import Record
from pokerodds.tournament.icm import PrizeMoney

from ..analysis.odds import verdict
from ..blocks import BarColumn, Block, Column, Facts, Table, percent_column
from ..view import View
from ..words import Line, amount, bold, faint, percent, places_to_show

_MOST_LISTED = 8  # prizes or stacks in one line
_ROUNDING = 1e-9  # the share of a prize that a gain must pass, to be one
_ASSUMING = "equal skill, no later hands and no bounties"


def money_format(scale: float, gain: float = 0) -> Callable[..., str]:
    """Writes amounts with the cents, with four digits of `scale`, and so that `gain` shows."""
    places = places_to_show(gain, max(2, 3 - int(log10(scale) // 1)) if scale > 0 else 2)
    return lambda money, sign="": f"{money:{sign},.{places}f}"


def amounts(values: tuple[float, ...]) -> str:
    more = len(values) - _MOST_LISTED
    return " / ".join(map(amount, values[:_MOST_LISTED])) + f" and {more:,} more" * (more > 0)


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
        method = faint(f"Exact by ICM, assuming {_ASSUMING}.")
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
            "Assuming": faint(_ASSUMING),
        }
        return [Facts(facts)]
