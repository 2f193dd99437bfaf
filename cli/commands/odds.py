"""pokerodds odds"""

import re
from typing import Annotated

from typer import Argument, Option

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.base.limits import MAX_OPPONENTS, whole_number

from ..render import screen
from . import options


def odds(
    hole: Annotated[
        list[str],
        Argument(metavar="HAND", help="Your two cards, or before the flop a hand like AKs."),
    ],
    board: options.BoardCards = "",
    opponents: Annotated[
        str, Option("--opponents", "-n", metavar="N", help="1 to 22, or a span such as 1-9.")
    ] = "1",
    dead: options.DeadCards = "",
    categories: options.Categories = False,
    pot: options.PotAmount = None,
    call: options.CallAmount = None,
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
    price = options.read_price(pot, call)
    if plot and len(sizes) == 1:
        raise po.PokerError("--plot draws the odds by table size, so give a span such as -n 1-9")
    with screen.progress("Counting") as progress:
        results = po.odds_table(
            hand, board, sizes, dead, categories=categories, threads=threads, progress=progress
        )
    screen.show(results if "-" in opponents else results[0], as_json, plot, price=price)


def _read_sizes(text: str) -> range:
    """The numbers of opponents that --opponents gives: one, or a span such as 1-9."""
    span = re.fullmatch(r" *(\d{1,9})(?: *- *(\d{1,9}))? *", text)
    if not span:
        raise po.DealError(
            f"--opponents takes a number from 1 to {MAX_OPPONENTS} or a span such as 1-9, "
            f"not {quote(text)}"
        )
    ends = [whole_number("--opponents", int(end), 1, MAX_OPPONENTS) for end in span.groups() if end]
    return range(min(ends), max(ends) + 1)
