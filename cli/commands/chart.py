"""pokerodds chart"""

from typing import Annotated, cast

from typer import Option

import pokerodds as po
from pokerodds.views.counts import chart_picture, chart_table
from pokerodds.views.heat import HeatGrid
from pokerodds.views.words import bold, faint

from ..render import screen
from ..render.jsonout import print_json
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
    hands = po.chart(opponents)
    picture = chart_picture(hands)
    if plot:
        screen.plot(picture, plot)
    if as_json:
        print_json(opponents=opponents, exact=True, hands=hands)
    elif as_list:
        screen.show(bold(picture.title), chart_table(hands), faint("Exact."))
    else:
        screen.show(bold(picture.title), cast(HeatGrid, picture.drawing))
