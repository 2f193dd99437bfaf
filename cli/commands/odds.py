"""pokerodds odds"""

import re
from typing import Annotated

from typer import Argument, Option

import pokerodds as po
from pokerodds.base.errors import quote
from pokerodds.base.limits import MAX_OPPONENTS, whole_number
from pokerodds.views.chances import odds_blocks, odds_picture

from ..render import screen
from ..render.jsonout import plain, print_json
from . import options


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
    prices = [options.price(result.equity, pot, call) for result in results]
    if plot:
        screen.plot(odds_picture(results, hand, board), plot)
    if as_json:
        made = po.best_hand(hand, board) if len(po.parse_cards(board)) >= 3 else None
        rows = [
            plain(one) | {"pot_odds": price} for one, price in zip(results, prices, strict=True)
        ]
        print_json({"results": rows} if "-" in opponents else rows[0], best_hand=made)
    else:
        screen.show(*odds_blocks(results, hand, board, dead, list(filter(None, prices))))


def _read_sizes(text: str) -> range:
    span = re.fullmatch(r" *(\d{1,9})(?: *- *(\d{1,9}))? *", text)
    if not span:
        raise po.DealError(
            f"--opponents takes a number from 1 to {MAX_OPPONENTS} or a span such as 1-9, "
            f"not {quote(text)}"
        )
    ends = [whole_number("--opponents", int(end), 1, MAX_OPPONENTS) for end in span.groups() if end]
    return range(min(ends), max(ends) + 1)
