"""pokerodds outs"""

import pokerodds as po
from pokerodds.rules.games import find_game
from pokerodds.views.blocks import spot_facts, versus_facts
from pokerodds.views.equities import outs_blocks, outs_picture

from ..render import screen
from ..render.jsonout import print_json
from . import options


def outs(
    players: options.Players,
    board: options.Board = "",
    dead: options.Dead = "",
    game: options.BoardGame = "holdem",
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
    the first player ahead, or if they are ahead, behind.

    \b
    Examples:
      pokerodds outs AhKh QsQc --board Qh7h2c
      pokerodds outs 9s8s TT+,AQs+ --board Ts7d2s --plot outs.png
    """
    texts = options.player_texts(players, game)
    effort = options.effort(exact, samples, stderr, seed, threads)
    with screen.progress("Dealing") as progress:
        result = po.outs(texts, board, dead, game, progress=progress, **effort)
    if plot:
        screen.plot(outs_picture(result, players, board), plot)
    if as_json:
        print_json(result)
        return
    rules = find_game(game)
    seen = len(players) * rules.hole + len(po.parse_cards(board) + po.parse_cards(dead))
    screen.show(
        spot_facts(result.game, board, dead, versus_facts(players)),
        options.filter_facts(texts, board, dead, game),
        *outs_blocks(result, board, rules.deck.bit_count() - seen),
    )
