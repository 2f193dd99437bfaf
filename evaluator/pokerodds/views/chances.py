"""The views of odds against random hands, and of pot odds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsFloat

from pokerodds.analysis.odds import Odds
from pokerodds.analysis.pot_odds import PotOdds
from pokerodds.base.display import Record
from pokerodds.cards.card import Cards, parse_cards
from pokerodds.hands.showdown import best_hand
from pokerodds.rules.games import find_game
from pokerodds.rules.shape import Category

from .blocks import BarColumn, Block, Column, Facts, Table, label_column, percent_column
from .pictures import Lines, Picture
from .words import amount, bold, card_line, faint, percent, player_line, plural, signed, spot_title

_CHANCES = ("win", "tie", "lose", "equity")
_PLAYERS_ACROSS = 5


def chance_rows(results: Iterable[Odds]) -> list[Record]:
    return [
        {"opponents": one.opponents} | {n: float(getattr(one, n)) for n in _CHANCES}
        for one in results
    ]


def odds_blocks(
    results: Sequence[Odds], hand: str, board: Cards, dead: Cards, prices: Sequence[PotOdds] = ()
) -> list[Block]:
    first, several = results[0], len(results) > 1
    made = best_hand(hand, board).name if len(parse_cards(board)) >= 3 else None
    spot = {"Hand": hand and player_line(hand), "Board": card_line(board), "Dead": card_line(dead)}
    against = None if several else plural(first.opponents, "random hand")
    return [
        Facts({**spot, "You have": made, "Against": against}),
        _by_size(results, prices) if several else _alone(first),
        *category_tables(
            {"You": first.categories, "An opponent": first.opponent_categories}, "holdem"
        ),
        price_facts(prices[0]) if prices and not several else None,
        faint("Exact." if several else _exactly(first)),
    ]


def _alone(result: Odds) -> Table:
    rows: list[Record] = [
        {"name": name.title(), "chance": getattr(result, name)} for name in _CHANCES
    ]
    return Table(
        [label_column("name"), percent_column("chance", "", 4, "bold"), BarColumn("chance", 40)],
        rows,
        header=False,
    )


def _by_size(results: Sequence[Odds], prices: Sequence[PotOdds]) -> Table:
    rows: list[Record] = [
        {"opponents": one.opponents} | {n: getattr(one, n) for n in _CHANCES} for one in results
    ]
    for row, price in zip(rows, prices, strict=False):
        row["ev"] = price.ev
    chances = [percent_column(name, None, 4, "bold" * (name == "equity")) for name in _CHANCES]
    last = (
        Column("ev", f"EV ({percent(prices[0].needed)} needed)", signed)
        if prices
        else BarColumn("equity", 22)
    )
    return Table([Column("opponents", "Opponents"), *chances, last], rows)


def _exactly(result: Odds) -> str:
    if result.win.denominator > 10**20:
        return f"Exact, over {result.deals:.3g} deals."
    deals = f"{result.deals:,}" if result.deals < 10**10 else f"{result.deals:.3g}"
    return f"Exact, over {deals} deals. The win is {result.win}."


def odds_picture(results: Sequence[Odds], hand: str, board: Cards) -> Picture:
    rows = chance_rows(results)
    series = {name: [row[name] for row in rows] for name in ("equity", "win")}
    series["an equal share"] = [1 / (one.opponents + 1) for one in results]
    return Picture(
        spot_title([hand], board),
        "Exact, against random hands",
        Lines([one.opponents for one in results], series),
    )


def category_tables(
    columns: Mapping[str, Mapping[Category, SupportsFloat] | None], game: str
) -> list[Table]:
    shown = {name: shares for name, shares in columns.items() if shares}
    rows: list[Record] = [
        {"category": category.label} | {name: own[category] or None for name, own in shown.items()}
        for category in best_first(game)
        if any(own[category] for own in shown.values())
    ]
    groups = [
        list(shown)[start : start + _PLAYERS_ACROSS]
        for start in range(0, len(shown), _PLAYERS_ACROSS)
    ]
    return [
        Table([label_column("category", "Ends with"), *(percent_column(n, n) for n in names)], rows)
        for names in groups
    ]


def best_first(game: str) -> Sequence[Category]:
    ranking = find_game(game).high
    return ranking.order if ranking.lowball else ranking.order[::-1]


def price_facts(odds: PotOdds, stderr: float = 0) -> Facts:
    if abs(odds.equity - odds.needed) <= max(2 * stderr, 1e-12):
        verdict = "too close to tell from this sample" if stderr else "calling breaks even"
    else:
        verdict = "calling pays" if odds.ev > 0 else "folding is better"
    return Facts(
        {
            "Call": f"{amount(odds.call)} into a pot of {amount(odds.pot)}",
            "Equity needed": percent(odds.needed),
            "Equity held": percent(odds.equity),
            "Expected value": bold(f"{signed(odds.ev)}: {verdict}"),
        }
    )
