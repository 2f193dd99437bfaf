"""pokerodds chart"""

from typing import Annotated

from typer import Option

import pokerodds as po

from ..render import screen
from . import options


def chart(
    opponents: Annotated[int, Option("--opponents", "-n", metavar="N", help="1 to 9.")] = 1,
    as_list: Annotated[bool, Option("--list", help="Rank the hands instead of a grid.")] = False,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """The 169 starting hands against random opponents.

    \b
    Examples:
      pokerodds chart --opponents 3
      pokerodds chart -n 8 --list
    """
    screen.show(po.chart(opponents), as_json, plot, as_list=as_list)
