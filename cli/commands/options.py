"""The arguments and options that several commands share."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

from typer import Argument, Option

import pokerodds as po
from pokerodds.base.errors import listing, quote
from pokerodds.io.writing import OutputKind
from pokerodds.rules.games import GAMES, find_game

from ..amounts import AmountReader, is_one_amount, read_prizes, read_share
from ..render.screen import note

Players = Annotated[
    list[str],
    Argument(
        metavar="PLAYER",
        help="Each a hand (AhKh), part of one (Ah), a range (QQ+,AKs:0.5), random, @file or "
        "@file#name.",
    ),
]
BoardCards = Annotated[str, Option("--board", "-b", metavar="CARDS", help="The board so far.")]
DeadCards = Annotated[str, Option("--dead", "-d", metavar="CARDS", help="Cards out of the deck.")]


def _game_option(games: list[str]) -> Any:
    return Option("--game", "-g", metavar="GAME", help=f"{listing(games, 'or')}.")


GameName = Annotated[str, _game_option(list(GAMES))]
_BOARD_GAMES = [name for name, game in GAMES.items() if game.has_board]
BoardGameName = Annotated[str, _game_option(_BOARD_GAMES)]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Threads = Annotated[int | None, Option(metavar="N", help="Default: all cores.")]
Exact = Annotated[bool, Option("--exact", help="Never sample, however long it takes.")]
Samples = Annotated[int | None, Option(metavar="N", help="Sample this many showdowns.")]
Stderr = Annotated[
    float | None,
    Option(metavar="SHARE", help="If sampling, stop at this standard error. Default: 0.0005."),
]
Seed = Annotated[int | None, Option(metavar="N", help="Makes sampling repeatable.")]
Categories = Annotated[
    bool, Option("--categories", help="Show how often each player ends with each category.")
]
PotAmount = Annotated[
    str | None,
    Option(
        metavar="CHIPS",
        help="All that is in the middle now: your earlier bets, and every opponent's chips up to "
        "and including the bet you face, but not your call. With --stacks: the middle, apart "
        "from those and any --bets.",
    ),
]
CallAmount = Annotated[
    str | None,
    Option(metavar="CHIPS", help="What it costs you to call, with no betting to follow."),
]

PRIZES_HELP = "A tournament's, from first place down, such as 50,30,20."
Prizes = Annotated[str | None, Option(metavar="AMOUNTS", help=PRIZES_HELP)]
Others = Annotated[
    str | None,
    Option(metavar="CHIPS", help="With --prizes: the stacks that are not in this hand."),
]


Bounties = Annotated[
    str | None,
    Option(metavar="AMOUNTS", help="Each player's whole bounty, in the unit of the prizes."),
]
Progressive = Annotated[
    str | None,
    Option(metavar="[SHARE]", help="The share of a bounty that is paid at once; alone, 0.5."),
]


def tournament_arguments(
    amounts: AmountReader,
    seats: int,
    prizes: str | None,
    others: str | None,
    bounties: str | None,
    progressive: str | None,
) -> dict[str, Any]:
    """The library's arguments about prizes and bounties, from the texts of those options."""
    arguments: dict[str, Any] = {}
    if prizes is not None:
        arguments["prizes"] = read_prizes("--prizes", list_text(prizes))
    if others:
        arguments["others"] = amounts.read_list("--others", list_text(others))
    if bounties is not None:
        in_their_unit = amounts if prizes is None else AmountReader()
        wanted = f"a bounty for each of the {seats} seats, as in 10,25,0 or 10x{seats}"
        text = list_text(bounties)
        arguments["bounties"] = in_their_unit.read_exactly("--bounties", text, seats, wanted)
    if progressive is not None:
        if bounties is None:
            raise po.PokerError("--progressive is the share of a bounty, so it needs --bounties")
        arguments["progressive"] = read_share("--progressive", progressive)
    return arguments


def list_text(*arguments: str) -> str:
    """A list of amounts as one text, with each @path replaced by the amounts in that file."""
    texts = []
    for argument in arguments:
        if argument.startswith("@"):
            from pokerodds.io.text import read_whole

            lines = read_whole(argument[1:], po.PokerError)[1].splitlines()
            lines = [line.strip(" \t,;") for line in lines if line.strip(" \t,;")]
            is_column = len(lines) > 1 and all(map(is_one_amount, lines))
            argument = "/".join(lines) if is_column else " ".join(lines)
        texts.append(argument)
    return " ".join(texts)


def check_output(option: str, path: Path, kind: OutputKind) -> None:
    """Refuses a path that cannot be written to safely, before the work is done."""
    if not path.parent.is_dir():
        raise po.PokerError(f"{option} cannot write to {quote(str(path.parent))}: no such folder")
    kind.check_replaceable(path)


def _check_plot(path: Path | None) -> Path | None:
    """Returns the path of --plot, or refuses it before the work is done."""
    if path is not None:
        if path.suffix.lower() not in (".png", ".svg"):
            raise po.PokerError(f"--plot writes .png or .svg, not {quote(path.name)}")
        from pokerodds.views.plots import PICTURE_FILE

        check_output("--plot", path, PICTURE_FILE)
    return path


Plot = Annotated[
    Path | None,
    Option(metavar="FILE", callback=_check_plot, help="Also draw it to a .png or .svg file."),
]


class EffortArguments(TypedDict):
    """The library's keyword arguments that say how to work out an answer."""

    method: Literal["auto", "exact"]
    samples: int | None
    stderr: float | None
    seed: int | None
    threads: int | None


def effort_arguments(
    exact: bool, samples: int | None, stderr: float | None, seed: int | None, threads: int | None
) -> EffortArguments:
    method: Literal["auto", "exact"] = "exact" if exact else "auto"
    return EffortArguments(
        method=method, samples=samples, stderr=stderr, seed=seed, threads=threads
    )


def read_price(pot: str | None, call: str | None) -> tuple[float, float] | None:
    """The amounts of --pot and --call, or None if neither is given.

    They are checked here, so that a bad price fails before the work is done.
    """
    if pot is None and call is None:
        return None
    if pot is None or call is None:
        raise po.PokerError("--pot and --call go together, as in --pot 150 --call 50")
    amounts = AmountReader()
    price = amounts.read_one("--pot", pot), amounts.read_one("--call", call)
    po.pot_odds(0, *price)
    return price


def player_texts(arguments: list[str], game: str) -> list[str]:
    """Each player's text, with any @file read.

    It catches what the shell does to a player that has spaces but no quotes.
    """
    for argument in arguments:
        if argument.strip() != argument.strip().strip(",;") and " " not in argument:
            raise po.PokerError(
                f"{quote(argument)} looks like part of a range; put quotes around a range that "
                "has spaces, or leave out the comma"
            )
    if sum(bool(re.fullmatch("(10|.)[cdhs♣♦♥♠]", text, re.I)) for text in arguments) > 1:
        note("note: each argument is a player, so write one player's cards together, as in AhKh")
    return [player_text(argument, game) for argument in arguments]


def player_text(argument: str, game: str) -> str:
    """The argument itself, or for @path or @path#name the text of that saved range."""
    if not argument.startswith("@"):
        return argument
    from pokerodds.analysis.entrants import NamedText
    from pokerodds.ranges.files.saved import saved_text
    from pokerodds.ranges.filters import split_streets

    # What follows the file's name is filters, as in "@open.txt / flop: pair+".
    has_filters = re.search(r"/\s*(flop|turn|river)\s*:", argument, re.I)
    file = split_streets(argument)[0] if has_filters else argument
    path, name = file[1:], None
    # Both a path and a name can hold a #, so the longest path that exists is taken.
    while "#" in path and not os.path.exists(os.path.expanduser(path)):
        path = path.rpartition("#")[0]
        name = file[len(path) + 2 :]
    text = saved_text(path, name, find_game(game)) + "\n" + argument[len(file) :]
    return NamedText(text.strip(), argument)


def flops_text(argument: str) -> str:
    """The argument itself, or for @path that file's text."""
    if not argument.startswith("@"):
        return argument
    from pokerodds.analysis.entrants import NamedText
    from pokerodds.io.text import read_whole

    return NamedText(read_whole(argument[1:], po.DealError)[1], argument)
