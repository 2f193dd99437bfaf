"""pokerodds freq"""

from typing import Annotated

from rich.console import RenderableType
from typer import Option

import pokerodds as po
from pokerodds.rules.games import find_game

from ..render import extras, screen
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
    hands = f"{screen.plural(found.hands, 'hand')} of {found.cards} cards"
    caption = f"Exact, over all {hands}." if found.exact else f"Dealt: {hands}, seed {found.seed}."
    order = extras.best_first(game)
    if plot:
        from ..render import plots

        series = {"exact" if found.exact else "dealt": found} | ({"exact": exact} if exact else {})
        shares = {name: [counts.shares[c] for c in order] for name, counts in series.items()}
        plots.bars(
            plot, f"Hand categories in {found.game}", caption, [c.label for c in order], shares
        )
    if as_json:
        facts = {name: getattr(found, name) for name in ("game", "cards", "hands", "exact", "seed")}
        expected = exact.shares if exact else None
        print_json(
            facts, counts=found, shares=found.shares, stderrs=found.stderrs, expected=expected
        )
        return
    screen.show(screen.spot(found.game, "", ""), _table(found, exact), screen.faint(caption))


def _table(found: "po.Frequencies", exact: "po.Frequencies | None") -> RenderableType:
    rows = []
    for category in extras.best_first(found.game):
        count, share = found[category], found.shares[category]
        if exact:
            expected = exact.shares[category]
            more = [f"{expected * found.hands:,.1f}", screen.percent(expected, 4)]
        else:
            more = [f"{1 / share:,.1f}" if count else "-"]
        bar = screen.bar(count / max(found.values()), 14 if exact else 18)
        rows.append([category.label, f"{count:,}", screen.percent(share, 4), *more, bar])
    headers = ["Category", "Count", "Share", *(["Expected", "Exact"] if exact else ["One in"]), ""]
    return screen.table(headers, rows, "<" + ">" * (len(headers) - 2) + "<")
