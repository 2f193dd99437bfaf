"""pokerodds equity"""

from typing import Annotated, Any

from typer import Option

import pokerodds as po

from ..amounts import AmountReader
from ..render import screen
from . import options


def equity(
    players: options.Players,
    board: options.BoardCards = "",
    second_board: Annotated[
        str | None,
        Option(
            metavar="CARDS",
            help="Takes half the pot. To run it twice, repeat the board; before the flop, give ''.",
        ),
    ] = None,
    dead: options.DeadCards = "",
    game: options.GameName = "holdem",
    exact: options.Exact = False,
    samples: options.Samples = None,
    stderr: options.Stderr = None,
    seed: options.Seed = None,
    categories: options.Categories = False,
    combos: Annotated[bool, Option("--combos", help="Also list each combo's equity.")] = False,
    pot: options.PotAmount = None,
    call: options.CallAmount = None,
    stacks: Annotated[
        str | None,
        Option(
            metavar="CHIPS",
            help="What each player is all in for, such as 25,100,60. Shows side pots.",
        ),
    ] = None,
    bets: Annotated[
        str | None,
        Option(
            metavar="CHIPS",
            help="What each player has bet in this round. --stacks are then the chips behind.",
        ),
    ] = None,
    outcomes: Annotated[
        bool, Option("--outcomes", help="With --stacks: list the ways that the chips can fall.")
    ] = False,
    prizes: options.Prizes = None,
    others: options.Others = None,
    bounties: options.Bounties = None,
    progressive: options.Progressive = None,
    plot: options.Plot = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Pot shares of 2 to 10 hands or ranges, in any game.

    Exact when that is quick, and sampled otherwise. With --pot and --call, you are the first
    player. Put quotes around a player that has spaces, * or ! in it.

    To price a call with side pots or --prizes, copy the table: --stacks are the chips behind,
    --bets are those in front of each player, and --pot is the rest of the middle.

    \b
    Examples:
      pokerodds equity AhKh QQ+,AKs
      pokerodds equity 15% @button.txt --board Kd9h4h
      pokerodds equity AsAd "15% / flop: top_pair+,fd" --board Th9h4c
      pokerodds equity AhKh QQ 7s7d --stacks 25,100,60 --pot 15
      pokerodds equity AJo 40% --stacks 9,0 --bets 1,25 --prizes 65,35 --others 12
      pokerodds equity AsAhKsKh 15% --game omaha
      pokerodds equity AsAhKsKh 15% -g omaha -b Ad7c2s --second-board Qd8h3c
      pokerodds equity A23 45K --game razz --dead KQ
    """
    if stacks is not None and call is not None:
        raise po.PokerError("--call does not go with --stacks; give --bets, and the call follows")
    chip_options = {"--bets": bets, "--outcomes": outcomes or None}
    chip_options |= {"--prizes": prizes, "--others": others}
    chip_options |= {"--bounties": bounties, "--progressive": progressive}
    for option, value in chip_options.items():
        if value is not None and stacks is None:
            raise po.PokerError(f"{option} is about the players' chips, so it needs --stacks")
    view_options = {"price": options.read_price(pot, call)} if stacks is None else {}
    texts = options.player_texts(players, game)
    with screen.progress("Dealing") as progress:
        arguments: dict[str, Any] = {
            "categories": categories,
            "combos": combos,
            "progress": progress,
        }
        arguments |= options.effort_arguments(exact, samples, stderr, seed, threads)
        arguments["second_board"] = second_board
        if stacks is None:
            result: po.Equity | po.AllIn = po.equity(texts, board, dead, game, **arguments)
        else:
            amounts = AmountReader()
            chips = amounts.read_exactly("--stacks", options.list_text(stacks), len(texts))
            middle = 0 if pot is None else float(amounts.read_one("--pot", pot))
            tournament = prizes, others, bounties, progressive
            arguments |= options.tournament_arguments(amounts, len(texts), *tournament)
            arguments["outcomes"] = outcomes
            if bets is not None:
                arguments["bets"] = amounts.read_exactly(
                    "--bets", options.list_text(bets), len(texts)
                )
            result = po.all_in(texts, chips, board, dead, middle or 0, game, **arguments)
    screen.show(result, as_json, plot, **view_options)
