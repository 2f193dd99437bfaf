"""pokerodds range"""

from collections.abc import Callable, Mapping
from typing import Annotated, NamedTuple, cast

from typer import Argument, Option

import pokerodds as po
from pokerodds.analysis.breakdown import live_range
from pokerodds.analysis.players import known_cards
from pokerodds.base.jobs import Runner
from pokerodds.cards.card import CardSet, card_set, cards_in, union
from pokerodds.ranges.filters import split_streets
from pokerodds.ranges.range import label_of, short_text
from pokerodds.ranges.streets import Stage, follow
from pokerodds.rules.games import Game, find_game
from pokerodds.views.blocks import Block, Facts, Table, Together, spot_facts, versus_facts
from pokerodds.views.equities import equity_method
from pokerodds.views.pictures import Picture
from pokerodds.views.ranges import (
    breakdown_tables,
    distribution_blocks,
    equity_grid,
    flop_blocks,
    flop_picture,
    grid_distributions,
    grid_method,
    live_share,
    picture_of,
    range_block,
    size_text,
    stage_text,
)
from pokerodds.views.words import Line, faint, player_line, plural, printable, spot_title

from ..render import screen
from ..render.jsonout import plain, print_json
from . import options

_MOST_IN_JSON = 2000  # hands that are spelled out


def show_range(
    text: Annotated[str, Argument(metavar="RANGE", help="Such as 22+,ATs+,KQo:0.5, or @file.")],
    board: options.Board = "",
    versus: Annotated[
        list[str] | None,
        Option("--vs", metavar="PLAYER", help="An opposing range or hand. Repeat it for more."),
    ] = None,
    dead: options.Dead = "",
    game: options.BoardGame = "holdem",
    flops: Annotated[
        str | None,
        Option(
            metavar="SET",
            help="Report on a set of flops: all, monotone, two_tone, rainbow, paired, unpaired, "
            "trips, A_high ..., or a list.",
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
    names = [text, *(versus or [])]
    own, *others = options.player_text(text, game), *options.player_texts(versus or [], game)
    study = _Study(names, own, others, board, dead, find_game(game))
    if flops is not None:
        if board or len(others) > 1 or samples is not None:
            raise po.PokerError(
                "--flops is exact and deals its own boards, so it takes no --board or --samples, "
                "and one --vs at most"
            )
        shown = _on_flops(study, flops, threads)
    elif as_text:
        print(_follow(study).live)
        return
    else:
        shown = _on_board(study, options.effort(exact, samples, stderr, seed, threads))
    if plot:
        screen.plot(shown.picture, plot)
    if as_json:
        print_json(shown.json())
    else:
        screen.show(*shown.blocks)


class _Study(NamedTuple):
    names: list[str]  # every player, as typed
    text: str
    others: list[str]
    board: str
    dead: str
    game: Game


class _Followed(NamedTuple):
    whole: "po.Range"  # before any filter
    live: "po.Range"
    stages: list[Stage]
    seen: CardSet  # the board, the dead cards, and the opponents' known cards


class _Shown(NamedTuple):
    blocks: list[Block]
    picture: Picture
    json: Callable[[], dict[str, object]]


def _follow(study: _Study) -> _Followed:
    shared, held = card_set(study.board), known_cards(study.others, study.board, study.game)
    union({"an opponent's hand": held, "the board": shared, "the dead cards": card_set(study.dead)})
    gone = held | card_set(study.dead)
    hands, stages = follow(study.text, study.board, study.game, gone)
    whole = po.Range(split_streets(study.text)[0], study.game.name) if stages else hands
    return _Followed(whole, live_range(hands, shared, gone), stages, shared | gone)


def _heading(study: _Study, followed: _Followed, **more: str) -> Facts:
    facts: dict[str, str | Line] = {"Range": player_line(label_of(followed.whole), 400)}
    for stage in followed.stages:
        facts[stage.street.title() + " " * (stage.street.title() in facts)] = stage_text(stage)
    facts["Size"] = size_text(followed.live, followed.seen)
    facts |= {"Against": versus_facts(study.names)["Against"]} if study.others else {}
    return spot_facts(study.game.name, study.board, study.dead, facts | more)


def _on_board(study: _Study, effort: options.Effort) -> _Shown:
    followed = _follow(study)
    live, (_, _, others, board, dead, game) = followed.live, study
    hits = (
        po.breakdown(live, board, cards_in(followed.seen ^ card_set(board)))
        if card_set(board)
        else None
    )
    first, last, more = (
        range_block(live, followed.seen),
        list[Block](),
        dict[str, object](grid=None),
    )
    with screen.progress("Dealing") as progress:
        if others and game.has_combos:
            grid = more["grid"] = po.grid(
                [live, *others], board, dead, game.name, progress=progress, **effort
            )
            first = equity_grid(grid.players[0], len(grid.players), game.name)
            last = [*grid_distributions(grid, study.names), grid_method(grid)]
        elif others:
            from pokerodds.analysis.spread import equity_spread

            result = po.equity([live, *others], board, dead, game.name, progress=progress, **effort)
            spread = equity_spread(live, others, board, dead, Runner(1, progress))
            how = f"The bands are from {plural(spread.hands, 'hand')} of the range, "
            how += f"with {spread.samples:,} showdowns each."
            last = distribution_blocks([(study.names[0], result.players[0].equity, spread.bands)])
            last.append(Together([equity_method(result), faint(how)]))
            more |= {"equity": result, "distribution": spread.bands}

    def as_json() -> dict[str, object]:
        parts = {
            n: hits and _parts_json(getattr(hits, n), live) for n in ("made", "draws", "features")
        }
        return {**_range_facts(followed), **parts, **more}

    tables = breakdown_tables(hits) if hits else []
    filters = options.filter_facts(["random", *others], board, dead, game.name)
    drawn = tables[0] if tables and not game.has_combos else first
    picture = picture_of(cast(Table, drawn), spot_title(study.names, board))
    return _Shown([_heading(study, followed), filters, first, *tables, *last], picture, as_json)


def _on_flops(study: _Study, flops: str, threads: int | None) -> _Shown:
    against = study.others[0] if study.others else None
    with screen.progress("Dealing") as progress:
        report = po.flop_report(
            study.text,
            flops,
            study.dead,
            against,
            study.game.name,
            threads=threads,
            progress=progress,
        )
    (hands, filters), *others = map(split_streets, [study.text, *study.others])
    followed = _follow(study._replace(text=hands, others=[text for text, _ in others]))
    more = {
        "Keeping": printable(" & ".join(text.strip() for _, text in filters)),
        "Flops": printable(flops[:200]),
    }
    picture = flop_picture(
        report, f"{spot_title(study.names, '')} on {printable(flops[:24])} flops"
    )
    return _Shown(
        [_heading(study, followed, **more), *flop_blocks(report)],
        picture,
        lambda: {**_range_facts(followed), **plain(report)},
    )


def _range_facts(followed: _Followed) -> dict[str, object]:
    live = followed.live
    streets = [
        {"street": s.street, "filter": s.text, "before": len(s.before), "kept": len(s.kept)}
        for s in followed.stages
    ]
    weights = dict(live) if len(live) <= _MOST_IN_JSON else None
    return {
        "game": live.game,
        **_range_json(live, live_share(live, followed.seen)),
        "weights": weights,
        "streets": streets,
    }


def _range_json(hands: "po.Range", share: float) -> dict[str, object]:
    text = short_text(hands, _MOST_IN_JSON)
    return {"range": text, "combos": len(hands), "weight": hands.weight, "share": share}


def _parts_json(parts: "Mapping[str, po.Range]", live: "po.Range") -> dict[str, object]:
    return {
        name: _range_json(part, part.weight / (live.weight or 1)) for name, part in parts.items()
    }
