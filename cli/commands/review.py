"""pokerodds review"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import pokerodds as po
from pokerodds.base.errors import printable
from pokerodds.base.jobs import cores
from pokerodds.io.writing import OutputKind
from pokerodds.review.totals import find_hand

from ..files.writers import Dialect, open_writer
from ..render import screen
from . import options

# A column that the user has added makes it the user's file.
_COLUMN = "|".join([*po.ReviewRow._fields, *po.Decision._fields])
_REVIEW_CSV = OutputKind(
    "a CSV that review wrote", rf"(id,site,time|street,cards,board)(,({_COLUMN}))+\r?\n".encode()
)


def review(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH", help="Files, folders or zip archives, or - for standard input."),
    ],
    player: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="For the sites where that name played; repeat it for other names. "
            "Default: whoever saved the files.",
        ),
    ] = None,
    hand: Annotated[str | None, Option(metavar="ID", help="Replay this one hand.")] = None,
    vs: Annotated[
        str | None,
        Option(metavar="RANGE", help="With --hand: what the opponents hold. Filters work."),
    ] = None,
    plot: options.Plot = None,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a row for each hand or decision.")
    ] = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Winnings and all-in luck, from your hand histories.

    It reads PokerStars, GGPoker, Winamax, WPN, 888, partypoker, Ignition, Bovada, PokerNow, Open
    Hand History and PHH. A hand that cannot be read for certain is skipped, and listed.

    \b
    Examples:
      pokerodds review HandHistory/ --plot graph.png
      pokerodds review download.zip --csv hands.csv
      pokerodds review log.csv --player Marlow
      pokerodds review session.txt --hand 2041 --vs "12% / flop: pair+,fd"
    """
    if hand is None and vs is not None:
        raise po.PokerError("--vs is for one hand, so it needs --hand")
    if hand is not None and plot is not None:
        raise po.PokerError("--plot draws many hands, so it does not go with --hand")
    if csv is not None:
        options.check_output("--csv", csv, _REVIEW_CSV)
    with screen.progress("Reading") as progress:
        if hand is None:
            threads = cores() if threads is None else threads
            result: po.Review | po.Replay
            result = po.review(paths, player, threads=threads, progress=progress)
        else:
            played, name = find_hand(paths, hand, player, progress)
            result = po.replay(played, vs and options.player_text(vs, played.game), name)
    if csv is not None:
        header = po.ReviewRow._fields if hand is None else po.Decision._fields
        with open_writer(csv, list(header), Dialect()) as write:
            write([list(map(_cell, row.values())) for row in result.to_rows()])
    screen.show(result, as_json, plot)


def _cell(value: object) -> object:
    """A value for the CSV. Names come from other people, and could hold control characters."""
    return printable(value) if isinstance(value, str) else value
