"""The views of a range: its grid, how it hits a board or all flops, and how its equity is
spread."""

from collections.abc import Sequence
from math import comb, nan

from pokerodds.analysis.breakdown import Breakdown
from pokerodds.analysis.flop_report import FlopReport, FlopRow
from pokerodds.analysis.grid import Grid, PlayerGrid
from pokerodds.base.display import Record
from pokerodds.cards.card import CardSet
from pokerodds.cards.combos import STARTING_HANDS, combo_names, combos_of
from pokerodds.ranges.range import Range
from pokerodds.ranges.streets import Stage
from pokerodds.rules.games import find_game

from .blocks import (
    BarColumn,
    Block,
    Column,
    Facts,
    Table,
    label_column,
    method_line,
    percent_column,
)
from .heat import MIDDLE, SCALE, Heat, HeatGrid, around, equity_heat, hand_grid
from .pictures import Bars, Picture
from .words import (
    Line,
    amount,
    bold,
    card_line,
    faint,
    line,
    percent,
    plain_text,
    player_line,
    plural,
    printable,
)

_HEADINGS = {"made": "Made hand", "draws": "Draw", "features": "Feature"}
# Each hand is in one row of these, which the names must make plain.
_DRAW_NAMES = {
    "combined": "flush + straight draw",
    "flush_draw": "flush draw only",
    "open_ended": "open ended only",
    "gutshot": "gutshot only",
}
_OMAHA_SHAPES = {
    "no pair": "$np",
    "one pair": "RR$nt!RROO",
    "two pair": "RROO$nt",
    "trips": "RRR",
    "double-suited": "xxyy",
    "single-suited": "xx!xxyy",
    "rainbow": "*!xx",
}
_FLOPS_SHOWN = 5


def live_share(live: Range, seen: CardSet) -> float:
    game = find_game(live.game)
    return live.weight / comb((game.deck & ~seen).bit_count(), game.hole) if live else 0.0


def size_text(live: Range, seen: CardSet) -> str:
    size = plural(len(live), _noun(live))
    size += "" if live.weight == len(live) else f", {amount(live.weight)} by weight"
    return (
        size + f": {percent(live_share(live, seen), 1)} of all {'possible ' if seen else ''}hands"
    )


def _noun(hands: Range) -> str:
    return "combo" if find_game(hands.game).has_combos else "hand"


def stage_text(stage: Stage) -> str:
    kept, before = len(stage.kept), plural(len(stage.before), _noun(stage.before))
    return f"{printable(' '.join(stage.text.split()))} keeps {kept:,} of {before}"


def weight_grid(live: Range, seen: CardSet) -> HeatGrid:
    names, blues, values = combo_names(), SCALE[MIDDLE + 1 :], {}
    held = dict(live)
    for hand in STARTING_HANDS:
        weights = [held.get(names[combo], 0) for combo in combos_of(*hand) if not combo & seen]
        if any(weights):
            mean = sum(weights) / len(weights)
            label = str(hand) if mean == 1 else f"{min(99, max(1, round(100 * mean)))}%"
            values[str(hand)] = Heat(label, blues[int(mean * (len(blues) - 1))])
    return hand_grid(
        values, ("partly held", "fully held"), "A % is the part held.", live.game, blues
    )


def shape_table(live: Range) -> Table:
    """An Omaha range by its pairs and its suits, as it has no grid."""
    parts = {name: live & f"ppt:{pattern}" for name, pattern in _OMAHA_SHAPES.items()}
    return _parts_table(
        "Shape", [_part_row("shape", name, part, live) for name, part in parts.items()], live
    )


def range_block(live: Range, seen: CardSet) -> HeatGrid | Table:
    return weight_grid(live, seen) if find_game(live.game).has_combos else shape_table(live)


def picture_of(block: HeatGrid | Table, title: str) -> Picture:
    if isinstance(block, HeatGrid):
        return Picture(title, block.caption, block)
    labels, shares = ([row[key] for row in block.rows] for key in ("class", "share"))
    return Picture(
        title, "The share of the range.", Bars(list(map(_class_name, labels)), {"share": shares})
    )


def equity_grid(player: PlayerGrid, players: int, game: str) -> HeatGrid:
    colour, hands = around(1 / players), player.hands or {}
    values = {name: equity_heat(one.equity, colour(one.equity)) for name, one in hands.items()}
    return hand_grid(
        values, ("below", f"above an equal share ({percent(1 / players, 0)})"), "Equity in %.", game
    )


def grid_method(result: Grid) -> Line:
    cells = [one.stderr for one in (result.players[0].hands or {}).values()]
    overall = f" at most in a cell and {max(one.stderr for one in result.players):.3%} overall"
    return method_line(result, max(cells, default=0), overall)


def breakdown_rows(hits: Breakdown) -> list[Record]:
    return [
        _part_row(group, name, part, hits.live)
        for group in _HEADINGS
        for name, part in getattr(hits, group).items()
    ]


def breakdown_tables(hits: Breakdown) -> list[Block]:
    rows = breakdown_rows(hits)
    tables = (
        _parts_table(title, [r for r in rows if r["group"] == group], hits.live)
        for group, title in _HEADINGS.items()
    )
    return [table for table in tables if table.rows]


def _part_row(group: str, name: str, part: Range, live: Range) -> Record:
    weight = part.weight
    return {
        "group": group,
        "class": name,
        "combos": len(part),
        "weight": weight,
        "share": weight / (live.weight or 1),
    }


def _parts_table(heading: str, rows: list[Record], live: Range) -> Table:
    title = _noun(live).title() + "s"
    return _class_table(
        heading,
        [row for row in rows if row["combos"]],
        Column("weight", title.rjust(len(amount(live.weight))), amount),
    )


def _class_table(heading: str, rows: list[Record], *more: Column) -> Table:
    """The columns are padded, so that several such tables line up."""
    name = label_column("class", heading, lambda name: _class_name(name).ljust(21))
    share = Column("share", "Share", lambda share: percent(share, 1).rjust(6))
    return Table([name, *more, share, BarColumn("share", 32)], rows)


def _class_name(name: str) -> str:
    return _DRAW_NAMES.get(name, name.replace("_", " "))


def distribution_table(players: Sequence[tuple[str, float, Sequence[float]]]) -> Table:
    """Each is a name, an equity and its bands: the share of the range in each tenth of equity."""
    rows: list[Record] = [
        {"band": f"{10 * band}-{10 * band + 10}%"} for band in reversed(range(10))
    ]
    columns: list[Column | BarColumn] = [Column("band", "Equity")]
    tallest = max(max(bands) for _, _, bands in players) or 1
    for number, (text, _, bands) in enumerate(players):
        for row, share in zip(rows, reversed(bands), strict=True):
            row[str(number)] = share or None
        columns += [
            percent_column(str(number), "Share", 1),
            BarColumn(str(number), 18, tallest, player_line(text, 20)),
        ]
    return Table(columns, rows)


def distribution_blocks(players: Sequence[tuple[str, float, Sequence[float]]]) -> list[Block]:
    equities = {
        plain_text(player_line(text, 40)) + " " * at: bold(f"{percent(equity)} equity")
        for at, (text, equity, _) in enumerate(players)
    }
    return [distribution_table(players), Facts(equities)] if players else []


def grid_distributions(result: Grid, players: Sequence[str]) -> list[Block]:
    """Of the first two players that have one."""
    pairs = zip(players, result.players, strict=True)
    return distribution_blocks(
        [(text, one.equity, one.distribution) for text, one in pairs if one.distribution][:2]
    )


def share_rows(report: FlopReport | FlopRow) -> list[Record]:
    return [
        {"group": group, "class": name, "share": share}
        for group in _HEADINGS
        for name, share in getattr(report, group).items()
    ]


def share_tables(report: FlopReport | FlopRow) -> list[Block]:
    rows = [row for row in share_rows(report) if row["share"]]
    tables = (
        _class_table(title, [r for r in rows if r["group"] == group])
        for group, title in _HEADINGS.items()
    )
    return [table for table in tables if table.rows]


def flop_rows(report: FlopReport) -> list[Record]:
    return [
        {"flop": row.flop, "count": row.count, "chance": row.chance}
        | ({} if report.equity is None else {"equity": nan if row.equity is None else row.equity})
        | {**row.made, **row.draws, **row.features}
        for row in report.rows
    ]


def flop_blocks(report: FlopReport) -> list[Block]:
    blocks = share_tables(report)
    rows: list[Record] = [
        {"flop": row.flop, "equity": row.equity} for row in report.rows if row.equity is not None
    ]
    rows.sort(key=lambda row: -row["equity"])
    ends = {"Best flops": rows[:_FLOPS_SHOWN], "Worst flops": rows[-_FLOPS_SHOWN:]}
    for title, own in (
        ends if len(rows) > 2 * _FLOPS_SHOWN else {"Flop": rows} if rows else {}
    ).items():
        flop = label_column("flop", title.ljust(11), card_line)
        blocks.append(Table([flop, percent_column("equity"), BarColumn("equity", 32)], own))
    if report.equity is not None:
        blocks.append(line("Equity over these flops: ", bold(percent(report.equity))))
    return [*blocks, faint(_flops_caption(report))]


def flop_picture(report: FlopReport, title: str) -> Picture:
    rows = [row for row in share_rows(report) if row["share"] and row["group"] != "features"]
    return picture_of(Table([], rows), title)._replace(caption=_flops_caption(report))


def _flops_caption(report: FlopReport) -> str:
    return f"Exact, over {plural(sum(row.count for row in report.rows), 'flop')}."
