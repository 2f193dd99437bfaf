"""pokerodds range"""

from typing import Annotated

from typer import Argument, Option

import pokerodds as po
from pokerodds.rules.games import find_game

from ..render import screen
from . import options


def show_range(
    text: Annotated[str, Argument(metavar="RANGE", help="Such as 22+,ATs+,KQo:0.5, or @file.")],
    board: options.BoardCards = "",
    versus: Annotated[
        list[str] | None,
        Option("--vs", metavar="PLAYER", help="An opposing range or hand. Repeat it for more."),
    ] = None,
    dead: options.DeadCards = "",
    game: options.BoardGameName = "holdem",
    flops: Annotated[
        str | None,
        Option(
            metavar="SET",
            help="Report on a set of flops: all, monotone, two_tone, rainbow, paired, unpaired, "
            "trips, connected, A_high ..., a list such as Ks7d2c:1.5,AhKhQh, or @file.",
        ),
    ] = None,
    as_text: Annotated[
        bool, Option("--text", help="Print only the range, for a file or a pipe.")
    ] = False,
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
      pokerodds range "20% / flop: top_pair+,fd" --board Kd9h4h --text
      pokerodds range 20% --flops all --vs 10%
      pokerodds range 'AA$ds,KK$ds' --game omaha --board Js8s3d --vs 15%
    """
    if as_text and (as_json or plot or flops is not None):
        raise po.PokerError(
            "--text prints only the range, so it goes with no --json, --plot or --flops"
        )
    if flops is not None and (board or len(versus or []) > 1 or samples is not None):
        raise po.PokerError(
            "--flops is exact and deals its own boards, so it takes no --board or --samples, "
            "and one --vs at most"
        )
    hands, others = options.player_text(text, game), options.player_texts(versus or [], game)
    if as_text:
        from pokerodds.analysis.lineup import line_up_range

        *_, live = line_up_range(hands, others, board, dead, find_game(game))
        print(live)
        return
    effort = options.effort_arguments(exact, samples, stderr, seed, threads)
    flops = flops and options.flops_text(flops)
    with screen.progress("Dealing") as progress:
        study = po.study(hands, board, others, dead, game, flops=flops, progress=progress, **effort)
    screen.show(study, as_json, plot)
