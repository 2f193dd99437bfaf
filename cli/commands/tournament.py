"""pokerodds icm, and pokerodds shove"""

import re
from typing import Annotated

from typer import Argument, Option

import pokerodds as po
from pokerodds.base.errors import listing, quote
from pokerodds.tournament.push_fold import Choice, positions

from ..amounts import AmountReader, check_stacks_against_blind, read_prizes
from ..render import screen
from . import options


def icm(
    stacks: Annotated[list[str], Argument(metavar="STACKS", help="Of every player who is left.")],
    prizes: Annotated[str, Option(metavar="AMOUNTS", help=options.PRIZES_HELP)],
    as_json: options.Json = False,
) -> None:
    """What each stack in a tournament is worth in prize money.

    \b
    Examples:
      pokerodds icm 5000,3000,2000 --prizes 50,30,20
      pokerodds icm 120k 85k 40k 12k --prizes '$1,000 $600 $400'
    """
    chips = AmountReader().read_list("STACKS", " ".join(stacks), least=2)
    screen.show(po.icm(chips, read_prizes("--prizes", prizes)), as_json)


def shove(
    stacks: Annotated[
        list[str],
        Argument(
            metavar="STACKS",
            help="2 to 9, before posting, in the order of acting: the last two are the blinds.",
        ),
    ],
    blinds: Annotated[str, Option(metavar="SMALL/BIG")] = "0.5/1",
    ante: Annotated[str, Option(metavar="CHIPS", help="From each player.")] = "0",
    bb_ante: Annotated[str, Option(metavar="CHIPS", help="From the big blind alone.")] = "0",
    prizes: options.Prizes = None,
    others: options.Others = None,
    fix: Annotated[
        list[str] | None,
        Option(
            metavar="SEATS=RANGE",
            help="Holds a shove to a range, as in BTN=40%, or a call of it, as in BTN,BB=TT+. "
            "Seats go by name, or by number from 1. It can be repeated.",
        ),
    ] = None,
    seat: Annotated[
        str | None, Option("--seat", metavar="SEAT", help="Show only this seat's grids.")
    ] = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Which hands to shove, and which to call with.

    It counts chips, or with --prizes prize money. The first player in shoves or folds, and at
    most one calls.

    \b
    Examples:
      pokerodds shove 10,10
      pokerodds shove 10,25,12,8 --bb-ante 1 --prizes 50,30,20 --seat BB
      pokerodds shove 10bb 12bb --blinds 400/800 --ante 100
      pokerodds shove 4000,6000,3000 --blinds 200/400 --fix BTN=40% --seat BB
    """
    amounts = AmountReader()
    small, big = amounts.read_blinds("--blinds", blinds)
    chips = amounts.read_list("STACKS", " ".join(stacks), least=2)
    check_stacks_against_blind(chips, big)
    shown = None if seat is None else _read_seat("--seat", seat, len(chips))
    result = po.push_fold(
        chips,
        (small, big),
        amounts.read_one("--ante", ante),
        amounts.read_one("--bb-ante", bb_ante),
        **options.tournament_arguments(amounts, prizes, others),
        fixed=_read_fixed(fix or [], len(chips)),
    )
    screen.show(result, as_json, plot, seat=shown)


def _read_fixed(arguments: list[str], seats: int) -> dict[Choice, str]:
    """The `fixed` argument of `push_fold`, from each --fix."""
    fixed: dict[Choice, str] = {}
    for argument in arguments:
        names, _, hands = argument.partition("=")
        named = [_read_seat("--fix", name, seats) for name in names.split(",")] if hands else []
        if len(named) not in (1, 2):
            raise po.PokerError(f"--fix takes SB=40% or SB,BB=TT+, not {quote(argument)}")
        if named[0] >= [*named, seats - 1][1]:
            raise po.PokerError(
                f"in --fix {quote(argument)}, the first seat shoves, and so must act before the "
                "one that calls; for the big blind's call of the small blind, write SB,BB="
            )
        choice = named[0] if len(named) == 1 else (named[0], named[1])
        if choice in fixed:
            raise po.PokerError(f"--fix has two ranges for {quote(names)}")
        fixed[choice] = options.player_text(hands, "holdem")
    return fixed


def _read_seat(option: str, text: str, seats: int) -> int:
    """The seat, from 0, that a position such as BTN or a number from 1 names."""
    names, name = positions(seats), re.sub(r"\s", "", text).upper()
    known = {position: seat for seat, position in enumerate(names)}
    known |= {str(seat + 1): seat for seat in range(seats)}
    if name not in known:
        wanted = f"{listing(list(names), 'or')}, or a number from 1 to {seats}"
        raise po.PokerError(f"a seat in {option} is {wanted}, not {quote(text)}")
    return known[name]
