"""pokerodds range"""

from collections.abc import Mapping
from math import comb
from typing import Annotated

from rich.console import RenderableType
from typer import Argument, Option

import pokerodds as po
from pokerodds.cards.card import card_set
from pokerodds.cards.combos import STARTING_HANDS, combo_names, combos_of
from pokerodds.rules.games import find_game

from ..render import heat, screen
from ..render.jsonout import print_json
from . import options


def show_range(
    text: Annotated[str, Argument(metavar="RANGE", help="Such as 22+,ATs+,KQo:0.5, or @file.")],
    board: options.Board = "",
    versus: Annotated[
        list[str] | None,
        Option("--vs", metavar="PLAYER", help="An opposing range or hand. Repeat it for more."),
    ] = None,
    dead: options.Dead = "",
    game: options.Game = "holdem",
    exact: options.Exact = False,
    samples: options.Samples = None,
    stderr: options.Stderr = None,
    seed: options.Seed = None,
    plot: options.Plot = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """A range's grid, how it hits a board, and each hand's equity.

    \b
    Examples:
      pokerodds range "22+,ATs+,KQs,AQo+:0.5"
      pokerodds range 20% --board Kd9h4h
      pokerodds range 20% --vs QQ+,AK --board Kd9h4h
    """
    from pokerodds.analysis.breakdown import live_range

    hands, rules = po.Range(options.player_text(text, game), game), find_game(game)
    shared, gone = card_set(board), card_set(dead)
    seen = shared | gone
    hits = po.breakdown(hands, board, dead) if shared else None
    live = hits.live if hits else live_range(hands, shared, gone)
    share = live.weight / comb((rules.deck & ~seen).bit_count(), 2) if live else 0.0
    result, players = None, [text, *(versus or [])]
    if versus:
        effort = options.effort(exact, samples, stderr, seed, threads)
        with screen.progress("Dealing") as progress:
            others = options.player_texts(versus, game)
            result = po.grid([hands, *others], board, dead, game, progress=progress, **effort)
    grid, caption = _equity_grid(result) if result else _weight_grid(live, seen)
    ranks = 13 - rules.high.lowest_rank
    if plot:
        from ..render import plots

        plots.heat_grid(plot, screen.title(players, board), caption, grid, ranks)
    if as_json:
        parts = {
            name: hits and _parts_json(getattr(hits, name), live) for name in ("made", "draws")
        }
        facts = {"game": rules.name, **_range_json(live, share), "weights": dict(live)}
        print_json(facts, **parts, grid=result)
        return
    size = screen.plural(len(live), "combo")
    size += "" if live.weight == len(live) else f", {screen.amount(live.weight)} by weight"
    size += f": {screen.percent(share, 1)} of all {'possible ' if seen else ''}hands"
    screen.show(
        screen.spot(
            rules.name, board, dead, {"Range": screen.player(str(hands), 400), "Size": size}
        ),
        heat.render(grid, caption, ranks),
        _parts_table("Made hand", hits.made, live) if hits else None,
        _parts_table("Draw", hits.draws, live) if hits else None,
        _distributions(players, result) if result else None,
        screen.method(result, max(one.stderr for one in result.players)) if result else None,
    )


def _weight_grid(live: "po.Range", seen: int) -> tuple[heat.HeatGrid, str]:
    names, blues, values = combo_names(), heat.SCALE[heat.MIDDLE + 1 :], {}
    for hand in STARTING_HANDS:
        weights = [live.get(names[combo], 0) for combo in combos_of(*hand) if not combo & seen]
        if any(weights):
            mean = sum(weights) / len(weights)
            label = str(hand) if mean == 1 else f"{min(99, max(1, round(100 * mean)))}%"
            values[str(hand)] = heat.Heat(label, blues[int(mean * (len(blues) - 1))])
    caption = f"A % is the part held. {heat.SUITED_ABOVE}"
    return heat.hand_grid(values, ("partly held", "fully held"), blues), caption


def _equity_grid(result: "po.Grid") -> tuple[heat.HeatGrid, str]:
    fair = 1 / len(result.players)
    colour, hands = heat.around(fair), result.players[0].hands or {}
    values = {name: heat.equity_heat(one.equity, colour(one.equity)) for name, one in hands.items()}
    legend = "below", f"above an equal share ({screen.percent(fair, 0)})"
    return heat.hand_grid(values, legend), f"Equity in %. {heat.SUITED_ABOVE}"


def _range_json(hands: "po.Range", share: float) -> dict[str, object]:
    return {"range": str(hands), "combos": len(hands), "weight": hands.weight, "share": share}


def _parts_json(parts: "Mapping[str, po.Range]", live: "po.Range") -> dict[str, object]:
    return {
        name: _range_json(part, part.weight / (live.weight or 1)) for name, part in parts.items()
    }


def _parts_table(
    heading: str, parts: "Mapping[str, po.Range]", live: "po.Range"
) -> RenderableType | None:
    rows = [
        [
            name.replace("_", " ").ljust(15),
            screen.amount(part.weight),
            screen.percent(part.weight / live.weight, 1).rjust(6),
            screen.bar(part.weight / live.weight, 40),
        ]
        for name, part in parts.items()
        if part
    ]
    return screen.table([heading, "Combos", "Share", ""], rows, "<>><") if rows else None


def _distributions(players: list[str], result: "po.Grid") -> RenderableType:
    """The first two players side by side: the share of each range in each band of equity."""
    shown = [
        (text, one) for text, one in zip(players, result.players, strict=True) if one.distribution
    ][:2]
    spreads = [one.distribution or () for _, one in shown]
    tallest = max(map(max, spreads))
    rows: list[list[screen.Cell]] = []
    for band in reversed(range(10)):
        rows.append([f"{10 * band}-{10 * band + 10}%"])
        for spread in spreads:
            share = screen.percent(spread[band], 1) if spread[band] else "-"
            rows[-1] += [share, screen.bar(spread[band] / tallest, 18)]
    headers: list[screen.Cell] = ["Equity"]
    overall: list[screen.Cell] = [screen.bold("overall")]
    for text, one in shown:
        headers += ["Share", screen.player(text, 20)]
        overall += ["", screen.bold(f"{screen.percent(one.equity)} equity")]
    return screen.table(headers, [*rows, overall], ">" + "><" * len(shown))
