"""pokerodds icm, and pokerodds shove"""

import re
from typing import Annotated

from typer import Argument, Option

import pokerodds as po
from pokerodds.base.errors import listing, quote
from pokerodds.rules.positions import positions
from pokerodds.tournament.table import DecisionKey, decision_key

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
    chips = AmountReader().read_list("STACKS", options.list_text(*stacks), least=2)
    screen.show(po.icm(chips, read_prizes("--prizes", options.list_text(prizes))), as_json)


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
    bounties: options.Bounties = None,
    progressive: options.Progressive = None,
    opened: Annotated[
        str | None,
        Option(
            "--open",
            metavar="SEAT=RAISE:RANGE",
            help="A raise before the shove, as in CO=2.2:25%. The seats before it have folded.",
        ),
    ] = None,
    fix: Annotated[
        list[str] | None,
        Option(
            metavar="SEATS=RANGE",
            help="Holds a shove to a range, as in BTN=40%; a call, as in BTN,BB=TT+; or an "
            "overcall, as in BTN,SB,BB=KK+. Seats go by name, or by number from 1. It can be "
            "repeated.",
        ),
    ] = None,
    seat: Annotated[
        str | None, Option("--seat", metavar="SEAT", help="Show this seat's grids.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Another gives other deals.")] = 0,
    threads: options.Threads = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Which hands to shove, and which to call with.

    It counts chips, or with --prizes prize money. Each seat in turn goes all in or folds,
    however many are in already.

    \b
    Examples:
      pokerodds shove 10,10
      pokerodds shove 10,25,12,8 --bb-ante 1 --prizes 50,30,20 --seat BB
      pokerodds shove 10bb 12bb --blinds 400/800 --ante 100
      pokerodds shove 4000,6000,3000 --blinds 200/400 --fix BTN=40% --seat BB
      pokerodds shove 25,18,14,20 --open CO=2.2:25% --seat SB
      pokerodds shove 9,14,22 --prizes 300,200,25x9 --others 35bbx111
      pokerodds shove 9,14,22 --prizes 65,35 --bounties 10x3 --progressive
    """
    amounts = AmountReader()
    small, big = amounts.read_blinds("--blinds", blinds)
    chips = amounts.read_list("STACKS", options.list_text(*stacks), least=2)
    check_stacks_against_blind(chips, big)
    seats = len(chips)
    shown = None if seat is None else _read_seat("--seat", seat, seats)
    with screen.progress("Solving") as progress:
        result = po.push_fold(
            chips,
            (small, big),
            amounts.read_one("--ante", ante),
            amounts.read_one("--bb-ante", bb_ante),
            **options.tournament_arguments(amounts, seats, prizes, others, bounties, progressive),
            fixed=_read_fixed(fix or [], seats),
            opened=None if opened is None else _read_open(opened, seats, amounts, shown),
            seed=seed,
            threads=threads,
            progress=progress,
        )
    screen.show(result, as_json, plot, seat=shown)


def _read_open(
    argument: str, seats: int, amounts: AmountReader, shown: int | None
) -> dict[int, tuple[float, str]]:
    """The `opened` argument of `push_fold`, from --open. The `shown` seat must not have folded."""
    if not (parts := re.fullmatch(r"(?s)([^=]+)=([^:]+):(.+)", argument)):
        raise po.PokerError(
            f"--open takes a seat, a raise and a range, as in CO=2.2:25%, not {quote(argument)}"
        )
    seat = _read_seat("--open", parts[1], seats)
    if shown is not None and shown < seat:
        raise po.PokerError(
            f"the {positions(seats)[shown]} folded before the raise, so it has no grid"
        )
    return {seat: (amounts.read_one("--open", parts[2]), options.player_text(parts[3], "holdem"))}


def _read_fixed(arguments: list[str], seats: int) -> dict[DecisionKey, str]:
    """The `fixed` argument of `push_fold`, from each --fix."""
    fixed: dict[DecisionKey, str] = {}
    for argument in arguments:
        names, _, hands = argument.partition("=")
        if not hands:
            raise po.PokerError(f"--fix takes SB=40% or SB,BB=TT+, not {quote(argument)}")
        key = decision_key([_read_seat("--fix", name, seats) for name in names.split(",")])
        if key in fixed:
            raise po.PokerError(f"--fix has two ranges for {quote(names)}")
        fixed[key] = options.player_text(hands, "holdem")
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
