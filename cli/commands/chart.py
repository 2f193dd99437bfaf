"""pokerodds chart"""

from typing import Annotated

from typer import Option

import pokerodds as po

from ..render import heat, screen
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
    equities, fair = {name: float(odds.equity) for name, odds in hands.items()}, 1 / (opponents + 1)
    # Aces are so far ahead that a scale up to them would wash out all the rest.
    colour = heat.around(fair, min(equities.values()), sorted(equities.values())[-8])
    values = {name: heat.equity_heat(equity, colour(equity)) for name, equity in equities.items()}
    grid = heat.hand_grid(values, ("below", f"above an equal share ({screen.percent(fair, 1)})"))
    title = f"Starting hands against {screen.plural(opponents, 'random hand')}"
    caption = f"Exact equity in %. {heat.SUITED_ABOVE}"
    if plot:
        from ..render import plots

        plots.heat_grid(plot, title, caption, grid)
    if as_json:
        print_json(opponents=opponents, exact=True, hands=hands)
    elif as_list:
        rows, combos = [], 0
        for place, (name, odds) in enumerate(hands.items(), 1):
            combos += len(po.Range(name))
            shares = [*map(screen.percent, (odds.equity, odds.win, odds.tie))]
            shares.append(screen.percent(combos / 1326))
            rows.append([str(place), name, *shares, screen.bar(float(odds.equity), 24)])
        headers = ["", "Hand", "Equity", "Win", "Tie", "Top", ""]
        screen.show(
            screen.bold(title), screen.table(headers, rows, "><>>>><"), screen.faint("Exact.")
        )
    else:
        screen.show(screen.bold(title), heat.render(grid, caption))
