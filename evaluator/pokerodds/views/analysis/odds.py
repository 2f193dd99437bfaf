"""The views of odds against random hands, and of pot odds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, SupportsFloat, TypeAlias

from pokerodds.analysis.odds import Odds, OddsTable
from pokerodds.analysis.pot_odds import PotOdds, pot_odds
from pokerodds.base.question import Question
from pokerodds.base.results import Record
from pokerodds.cards.card import parse_cards
from pokerodds.hands.showdown import Hand, best_hand
from pokerodds.rules.games import find_game
from pokerodds.rules.shape import Category

from ..blocks import BarColumn, Block, Column, Facts, Table, label_column, percent_column
from ..pictures import Lines, Picture
from ..question import first_player, question_facts, spot_title
from ..view import Headline, View, to_json
from ..words import amount, bold, faint, line, percent, plural, signed
from .hand_vs_range import describe_holding

Price: TypeAlias = tuple[float, float] | None  # a pot and a call, which the answer is set against

_CHANCES = ("win", "tie", "lose", "equity")
_PLAYERS_ACROSS = 5
_ASSUMING = "no more betting; it counts chips, not prize money"


@dataclass(frozen=True)
class OddsView(View[Odds]):
    price: Price = None
    showdown: ClassVar = None  # there is no Equity of each player, as other spots have

    def headline(self) -> Headline:
        odds, equity = self.result, float(self.result.equity)
        return Headline(
            shares={"equity": equity, "win": float(odds.win), "tie": float(odds.tie)},
            equities=[equity, *[(1 - equity) / odds.opponents] * odds.opponents],
            exact=True,
            method="Exact.",
            verdict=price_verdict(pot_odds_at(equity, self.price), 0),
        )

    def blocks(self) -> list[Block]:
        odds = self.result
        rows = [{"name": name.title(), "chance": getattr(odds, name)} for name in _CHANCES]
        chance = percent_column("chance", "", digits=4, style="bold")
        deals = f"{odds.deals:,}" if odds.deals < 10**10 else f"{odds.deals:.3g}"
        win = f" The win is {odds.win}." if odds.win.denominator <= 10**20 else ""
        return [
            _heading(odds.question, plural(odds.opponents, "random hand")),
            Table([label_column("name"), chance, BarColumn("chance", 40)], rows, header=False),
            *_odds_category_tables(odds),
            price_facts(pot_odds_at(odds.equity, self.price)),
            faint(f"Exact, over {deals} deals.{win}"),
        ]

    def rows(self) -> list[Record]:
        chances = {name: float(getattr(self.result, name)) for name in _CHANCES}
        return [{"opponents": self.result.opponents, **chances}]

    def figures(self) -> Record:
        """The odds as JSON, without the price and the best hand."""
        odds = self.result
        return super().json() | {
            "fractions": {name: str(getattr(odds, name)) for name in _CHANCES},
            "deals": str(odds.deals),  # these pass 2^53, which many JSON readers would round
            "deals_by_ties": list(map(str, odds.deals_by_ties)),
        }

    def json(self) -> Record:
        price = pot_odds_at(self.result.equity, self.price)
        made = _best_hand_so_far(self.result.question)
        return self.figures() | {"pot_odds": to_json(price), "best_hand": to_json(made)}


@dataclass(frozen=True)
class OddsTableView(View[OddsTable]):
    price: Price = None

    def blocks(self) -> list[Block]:
        keys = "opponents", *_CHANCES
        rows = [{key: getattr(odds, key) for key in keys} for odds in self.result]
        last: Column | BarColumn = BarColumn("equity", 22)
        for row in rows:
            if price := pot_odds_at(row["equity"], self.price):
                row["ev"] = price.ev
                last = Column("ev", f"EV ({percent(price.needed)} needed)", signed)
        chances = [
            percent_column(name, digits=4, style="bold" if name == "equity" else "")
            for name in _CHANCES
        ]
        table = Table([Column("opponents", "Opponents"), *chances, last], rows)
        categories = _odds_category_tables(self.result[0])
        method = faint(f"Exact. The EV assumes {_ASSUMING}." if self.price else "Exact.")
        return [_heading(self.result.question, ""), table, *categories, method]

    def rows(self) -> list[Record]:
        return [row for odds in self.result for row in odds.to_rows()]

    def json(self) -> Record:
        results = [OddsView(odds, self.price).json() for odds in self.result]
        return {"results": results, "best_hand": results[0]["best_hand"]}

    def picture(self) -> Picture:
        sizes = [odds.opponents for odds in self.result]
        series = {name: [row[name] for row in self.rows()] for name in ("equity", "win")}
        series["an equal share"] = [1 / (size + 1) for size in sizes]
        title = spot_title(self.result.question)
        return Picture(title, "Exact, against random hands", Lines(sizes, series))


def _best_hand_so_far(question: Question) -> Hand | None:
    has_flop = len(parse_cards(question.board)) >= 3
    return best_hand(question.players[0], question.board) if has_flop else None


def _heading(question: Question, against: str) -> Facts:
    facts = question_facts(question, {"Hand": first_player(question, 24)})
    made = _best_hand_so_far(question)
    held = describe_holding(question.players[0], question.board, question.game) if made else None
    return Facts({**facts.lines, "You have": held, "Against": against})


def _odds_category_tables(odds: Odds) -> list[Table]:
    columns = {"You": odds.categories, "An opponent": odds.opponent_categories}
    return category_tables(columns, "holdem")


def category_tables(
    columns: Mapping[str, Mapping[Category, SupportsFloat] | None], game: str
) -> list[Table]:
    """Tables of how often each player ends in each category, a few players to a table."""
    shown = {name: shares for name, shares in columns.items() if shares}
    rows: list[Record] = [
        {"category": category.label}
        | {name: chances[category] or None for name, chances in shown.items()}
        for category in find_game(game).high.best_first
        if any(chances[category] for chances in shown.values())
    ]
    label = label_column("category", "Ends with")
    shares = [percent_column(name, name) for name in shown]
    starts = range(0, len(shares), _PLAYERS_ACROSS)
    return [Table([label, *shares[start : start + _PLAYERS_ACROSS]], rows) for start in starts]


def pot_odds_at(equity: SupportsFloat, price: Price) -> PotOdds | None:
    """The pot odds of a price with that equity, or None if there is no price."""
    return None if price is None else pot_odds(float(equity), *price)


class PotOddsView(View[PotOdds]):
    def blocks(self) -> list[Block]:
        return [price_facts(self.result)]


def price_facts(odds: PotOdds | None, stderr: float = 0) -> Facts | None:
    if odds is None:
        return None
    facts = {
        "Call": line(f"{amount(odds.call)} into a pot of {amount(odds.pot)}"),
        "Equity needed": line(percent(odds.needed)),
        "Equity held": line(percent(odds.equity)),
    }
    facts["Expected value"] = bold(
        f"{signed(odds.ev)}: {verdict(odds.equity - odds.needed, stderr)}"
    )
    return Facts(facts | {"Assuming": faint(_ASSUMING)})


def price_verdict(odds: PotOdds | None, stderr: float) -> str:
    """A call's price and what it gains, in one sentence; empty if there is no call."""
    if odds is None:
        return ""
    words = verdict(odds.equity - odds.needed, stderr)
    return f"You need {percent(odds.needed)}: {words} ({signed(odds.ev)})"


def verdict(gain: float, stderr: float, rounding: float = 1e-12) -> str:
    """Whether to call, in words. A gain within two standard errors of 0 decides nothing."""
    if abs(gain) <= max(2 * stderr, rounding):
        return "too close to tell from this sample" if stderr else "calling breaks even"
    return "calling pays" if gain > 0 else "folding is better"
