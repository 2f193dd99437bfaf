"""pokerodds odds"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from rich.console import RenderableType
from typer import Argument, Option

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.base.limits import MAX_OPPONENTS, whole_number

from ..render import extras, screen
from ..render.jsonout import plain, print_json
from . import options

_CHANCES = ("win", "tie", "lose", "equity")


def odds(
    hole: Annotated[
        list[str],
        Argument(metavar="HAND", help="Your two cards, or before the flop a hand like AKs."),
    ],
    board: options.Board = "",
    opponents: Annotated[
        str, Option("--opponents", "-n", metavar="N", help="1 to 22, or a span such as 1-9.")
    ] = "1",
    dead: options.Dead = "",
    categories: options.Categories = False,
    pot: options.Pot = None,
    call: options.Call = None,
    plot: options.Plot = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Exact hold'em chances against random opponents.

    A tie is not a win. Equity is your expected share of the pot.

    \b
    Examples:
      pokerodds odds AhKh --board Kd9h4h2c7s --opponents 9
      pokerodds odds 7c7d -n 1-9
      pokerodds odds AhKh -b Qh7h2c --pot 150 --call 50
    """
    hand, sizes = " ".join(hole), _read_sizes(opponents)
    options.check_price(pot, call)
    if plot and len(sizes) == 1:
        raise po.PokerError("--plot draws the odds by table size, so give a span such as -n 1-9")
    with screen.progress("Counting") as progress:
        results = po.odds_table(
            hand, board, sizes, dead, categories=categories, threads=threads, progress=progress
        )
    made = po.best_hand(hand, board) if len(po.parse_cards(board)) >= 3 else None
    prices = [extras.price(result.equity, pot, call) for result in results]
    if plot:
        _plot(plot, hand, board, results)
    if as_json:
        rows = [
            plain(one) | {"pot_odds": price} for one, price in zip(results, prices, strict=True)
        ]
        print_json({"results": rows} if "-" in opponents else rows[0], best_hand=made)
        return
    first, several = results[0], len(results) > 1
    spot = {"Hand": screen.player(hand), "Board": screen.cards(board), "Dead": screen.cards(dead)}
    against = None if several else screen.plural(first.opponents, "random hand")
    screen.show(
        screen.facts({**spot, "You have": made.name if made else None, "Against": against}),
        _by_size(results, prices) if several else _alone(first),
        extras.category_table(
            {"You": first.categories, "An opponent": first.opponent_categories}, "holdem"
        ),
        None if several else extras.price_facts(prices[0]),
        screen.faint("Exact." if several else _exactly(first)),
    )


def _read_sizes(text: str) -> range:
    span = re.fullmatch(r" *(\d{1,9})(?: *- *(\d{1,9}))? *", text)
    if not span:
        raise po.DealError(
            f"--opponents takes a number from 1 to {MAX_OPPONENTS} or a span such as 1-9, "
            f"not {quote(text)}"
        )
    ends = [whole_number("--opponents", int(end), 1, MAX_OPPONENTS) for end in span.groups() if end]
    return range(min(ends), max(ends) + 1)


def _alone(result: "po.Odds") -> RenderableType:
    chances = {name.title(): getattr(result, name) for name in _CHANCES}
    rows = [
        (name, screen.bold(screen.percent(p, 4)), screen.bar(float(p), 40))
        for name, p in chances.items()
    ]
    table = screen.table(["", "", ""], rows, "<><")
    table.show_header = False
    return table


def _by_size(results: "Sequence[po.Odds]", prices: "Sequence[po.PotOdds | None]") -> RenderableType:
    rows = [
        [
            str(result.opponents),
            *(screen.percent(getattr(result, name), 4) for name in _CHANCES[:3]),
            screen.bold(screen.percent(result.equity, 4)),
            extras.signed(price.ev) if price else screen.bar(float(result.equity), 22),
        ]
        for result, price in zip(results, prices, strict=True)
    ]
    last = f"EV ({screen.percent(prices[0].needed)} needed)" if prices[0] else ""
    return screen.table(
        ["Opponents", *map(str.title, _CHANCES), last], rows, ">>>>>" + "<>"[bool(last)]
    )


def _exactly(result: "po.Odds") -> str:
    if result.win.denominator > 10**20:
        return f"Exact, over {result.deals:.3g} deals."
    deals = f"{result.deals:,}" if result.deals < 10**10 else f"{result.deals:.3g}"
    return f"Exact, over {deals} deals. The win is {result.win}."


def _plot(path: Path, hand: str, board: str, results: "Sequence[po.Odds]") -> None:
    from ..render import plots

    sizes = [result.opponents for result in results]
    series = {
        name: [float(getattr(result, name)) for result in results] for name in ("equity", "win")
    }
    series["an equal share"] = [1 / (size + 1) for size in sizes]
    plots.lines(path, screen.title([hand], board), "Exact, against random hands", sizes, series)
