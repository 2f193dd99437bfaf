"""pokerodds equity"""

from typing import Annotated

from rich.console import RenderableType
from typer import Option

import pokerodds as po

from ..render import extras, screen
from ..render.jsonout import print_json
from . import options


def equity(
    players: options.Players,
    board: options.Board = "",
    dead: options.Dead = "",
    game: options.Game = "holdem",
    exact: options.Exact = False,
    samples: options.Samples = None,
    stderr: options.Stderr = None,
    seed: options.Seed = None,
    categories: options.Categories = False,
    combos: Annotated[bool, Option("--combos", help="Also list each combo's equity.")] = False,
    pot: options.Pot = None,
    call: options.Call = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Pot shares of 2 to 10 hands or ranges, in any game.

    Exact when that is quick, and sampled otherwise. With --pot and --call, you are the first
    player. Put quotes around a player that has spaces, * or ! in it.

    \b
    Examples:
      pokerodds equity AhKh QQ+,AKs
      pokerodds equity 15% @button.txt --board Kd9h4h
      pokerodds equity AsAhKsKh JT98ds --game omaha
      pokerodds equity As2s3d 4c5c8h --game razz --dead KdQc
    """
    options.check_price(pot, call)
    texts = options.player_texts(players, game)
    effort = options.effort(exact, samples, stderr, seed, threads)
    with screen.progress("Dealing") as progress:
        result = po.equity(
            texts,
            board,
            dead,
            game,
            categories=categories,
            combos=combos,
            progress=progress,
            **effort,
        )
    price = extras.price(result.players[0].equity, pot, call)
    if as_json:
        print_json(result, pot_odds=price)
        return
    numbered = {f"Player {number}": one for number, one in enumerate(result.players, 1)}
    screen.show(
        screen.spot(result.game, board, dead),
        _shares(players, result),
        extras.category_table(
            {name: one.categories for name, one in numbered.items()}, result.game
        ),
        *(_combos(name, one) for name, one in numbered.items()),
        extras.price_facts(price, result.players[0].stderr),
        screen.method(result, max(one.stderr for one in result.players)),
    )


def _shares(players: list[str], result: "po.Equity") -> RenderableType:
    parts = ("win", "tie") if result.players[0].low is None else ("high", "low", "scoop")
    rows = [
        [
            screen.faint(str(number)),
            screen.player(text),
            screen.bold(screen.percent(one.equity)),
            *(screen.percent(getattr(one, part)) for part in parts),
            screen.bar(one.equity, 40 - 10 * len(parts)),
        ]
        for number, (text, one) in enumerate(zip(players, result.players, strict=True), 1)
    ]
    headers = ["", "Player", "Equity", *map(str.title, parts), ""]
    return screen.table(headers, rows, "><>" + ">" * len(parts) + "<")


def _combos(name: str, player: "po.PlayerEquity") -> RenderableType | None:
    if len(player.combos or ()) < 2 or player.combos is None:
        return None
    rows = [
        [screen.cards(combo), *map(screen.percent, (one.equity, one.win, one.tie, one.chance))]
        for combo, one in sorted(player.combos.items(), key=lambda item: -item[1].equity)
    ]
    return screen.table([name, "Equity", "Win", "Tie", "Held"], rows, "<>>>>")
