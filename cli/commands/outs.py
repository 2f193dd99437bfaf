"""pokerodds outs"""

import pokerodds as po

from ..render import screen
from . import options


def outs(
    players: options.Players,
    board: options.BoardCards = "",
    dead: options.DeadCards = "",
    game: options.BoardGameName = "holdem",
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
    effort = options.effort_arguments(exact, samples, stderr, seed, threads)
    with screen.progress("Dealing") as progress:
        result = po.outs(texts, board, dead, game, progress=progress, **effort)
    screen.show(result, as_json, plot)
