"""pokerodds outs"""

from rich.console import Group, RenderableType
from rich.text import Text

import pokerodds as po
from pokerodds.rules.games import find_game

from ..render import heat, screen
from ..render.jsonout import print_json
from . import options


def outs(
    players: options.Players,
    board: options.Board = "",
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
    """The first player's equity after each next card.

    Needs a flop or a turn. When every hand is known, it also lists the outs: the cards that put
    the first player ahead.

    \b
    Examples:
      pokerodds outs AhKh QsQc --board Qh7h2c
      pokerodds outs 9s8s TT+,AQs+ --board Ts7d2s --plot outs.png
    """
    texts = options.player_texts(players, game)
    effort = options.effort(exact, samples, stderr, seed, threads)
    with screen.progress("Dealing") as progress:
        result = po.outs(texts, board, dead, game, progress=progress, **effort)
    rules, colour = find_game(game), heat.around(result.equity)
    values = {card: heat.equity_heat(e, colour(e)) for card, e in result.equities.items()}
    grid = heat.card_grid(values, ("worse than now", "better than now"))
    street = "turn" if len(po.parse_cards(board)) == 3 else "river"
    caption, ranks = f"Equity in % after each {street} card.", 13 - rules.high.lowest_rank
    now = screen.percent(result.equity)
    if plot:
        from ..render import plots

        plots.heat_grid(
            plot, screen.title(players, board), f"{caption} It is {now} now.", grid, ranks
        )
    if as_json:
        print_json(result)
        return
    seen = len(players) * rules.hole + len(po.parse_cards(board) + po.parse_cards(dead))
    unseen = 4 * ranks - seen
    standing = f", and {result.standing}" if result.standing else ""
    against = Text(",  ").join(map(screen.player, players[1:]))
    screen.show(
        screen.spot(
            result.game, board, dead, {"You": screen.player(players[0], 60), "Against": against}
        ),
        Text.assemble("Equity now: ", screen.bold(now), standing),
        heat.render(grid, caption, ranks),
        _listing(result, unseen, "out", "ahead") if result.standing in ("behind", "tied") else None,
        _listing(result, unseen, "card", "level") if result.ties else None,
        screen.method(result, max(result.stderrs.values())),
    )


def _listing(result: "po.Outs", unseen: int, noun: str, effect: str) -> RenderableType:
    groups = (result.outs if effect == "ahead" else result.ties) or {}
    count = sum(map(len, groups.values()))
    if not count:
        return screen.bold("No outs: no one card puts you ahead.")
    heading = screen.plural(count, noun) + (" only to tie" if effect == "level" else "")
    high = ", for the high hand" if find_game(result.game).low else ""
    lines = screen.facts(
        {category.label: screen.cards(cards) for category, cards in groups.items()}
    )
    share = f" of {unseen} cards ({screen.percent(count / unseen, 1)}){high}"
    return Group(Text.assemble(screen.bold(heading), share), lines or "")
