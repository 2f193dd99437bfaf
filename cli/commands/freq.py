"""pokerodds freq"""

from typing import Annotated

from typer import Option

import pokerodds as po

from ..render import screen
from . import options


def freq(
    cards: Annotated[
        int | None,
        Option(metavar="5|6|7", help="Cards to a hand. Default: 5, or all that the game deals."),
    ] = None,
    deal: Annotated[
        int | None, Option(metavar="N", help="Deal this many hands, each from a fresh shuffle.")
    ] = None,
    seed: options.Seed = None,
    game: options.GameName = "holdem",
    plot: options.Plot = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """How often each category comes: counted exactly, or dealt.

    \b
    Examples:
      pokerodds freq --cards 7
      pokerodds freq --deal 100000 --seed 1
    """
    if deal is None and seed is not None:
        raise po.PokerError("--seed is for dealing at random, so give --deal N too")
    with screen.progress("Counting") as progress:
        result = po.frequencies(
            cards, hands=deal, seed=seed, game=game, threads=threads, progress=progress
        )
    screen.show(result, as_json, plot)
