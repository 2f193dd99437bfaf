"""pokerodds rank, and pokerodds compare"""

from typing import Annotated

from typer import Argument

import pokerodds as po

from ..render import screen
from . import options


def rank(
    cards: Annotated[
        list[str], Argument(metavar="CARDS", help="5 to 7 cards, or the hole cards with --board.")
    ],
    board: options.BoardCards = "",
    game: options.GameName = "holdem",
    as_json: options.Json = False,
) -> None:
    """Name a hand: its best five cards, shape and strength.

    \b
    Examples:
      pokerodds rank AhKhKd9s7h4c2d
      pokerodds rank Ah2hKsKd --board 3c5d8hKcTs --game omaha8
    """
    screen.show(po.best_hand(" ".join(cards), board, game), as_json)


def compare(
    hands: Annotated[list[str], Argument(metavar="HAND", help="Each player's cards.")],
    board: options.BoardCards = "",
    game: options.GameName = "holdem",
    as_json: options.Json = False,
) -> None:
    """Who wins a showdown, and by what.

    \b
    Examples:
      pokerodds compare AhKh QsQc --board Kd9s7h4c2d
      pokerodds compare 7c5d4h3s2c 8d6c4s3h2d --game deuce7
    """
    from pokerodds.hands import showdown

    if len(hands) < 2:
        raise po.DealError("compare needs at least two hands; to name one, use `pokerodds rank`")
    screen.show(showdown.compare(hands, board, game), as_json)
