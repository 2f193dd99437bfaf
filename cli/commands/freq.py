"""pokerodds freq"""

from typing import Annotated

from typer import Option

import pokerodds as po
from pokerodds.rules.games import find_game
from pokerodds.views.blocks import spot_facts
from pokerodds.views.counts import frequency_picture, frequency_table
from pokerodds.views.words import faint

from ..render import screen
from ..render.jsonout import print_json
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
    game: options.Game = "holdem",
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
        found = po.frequencies(
            cards, hands=deal, seed=seed, game=game, threads=threads, progress=progress
        )
    # Omaha's exact counts take from seconds to minutes, which a quick deal should not wait for.
    exact = None if found.exact or find_game(game).two_play else po.frequencies(cards, game=game)
    picture = frequency_picture(found, exact)
    if plot:
        screen.plot(picture, plot)
    if as_json:
        facts = {name: getattr(found, name) for name in ("game", "cards", "hands", "exact", "seed")}
        expected = exact.shares if exact else None
        print_json(
            facts, counts=found, shares=found.shares, stderrs=found.stderrs, expected=expected
        )
        return
    screen.show(
        spot_facts(found.game, "", ""), frequency_table(found, exact), faint(picture.caption)
    )
