"""Each kind of result's view, for `_repr_html_`, `to_rows` and `plot`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from pokerodds.analysis.all_in import AllIn
from pokerodds.analysis.breakdown import Breakdown
from pokerodds.analysis.chart import Chart
from pokerodds.analysis.equity import Equity
from pokerodds.analysis.flop_report import FlopReport, FlopRow
from pokerodds.analysis.frequencies import Frequencies
from pokerodds.analysis.grid import Grid, PlayerGrid
from pokerodds.analysis.odds import Odds, OddsTable
from pokerodds.analysis.outs import Outs
from pokerodds.analysis.pot_odds import PotOdds
from pokerodds.base.display import Record, Shown
from pokerodds.cards.card import cards_in, spell
from pokerodds.hands.pots import Pots
from pokerodds.hands.showdown import Hand
from pokerodds.ranges.range import Range, label_of
from pokerodds.rules.flops import Flops

from .blocks import Block, Column, Facts, Table, label_column, spot_facts, versus_facts
from .chances import chance_rows, odds_blocks, odds_picture, price_facts
from .counts import chart_picture, chart_table, frequency_picture, frequency_table
from .equities import (
    chips_table,
    equity_details,
    equity_method,
    equity_table,
    hand_rows,
    outs_blocks,
    outs_picture,
    outs_rows,
    pots_table,
)
from .heat import HeatGrid
from .html import page
from .pictures import Picture
from .ranges import (
    breakdown_rows,
    breakdown_tables,
    equity_grid,
    flop_blocks,
    flop_picture,
    flop_rows,
    grid_distributions,
    grid_method,
    picture_of,
    range_block,
    share_rows,
    share_tables,
    size_text,
)
from .words import Line, amount, bold, card_line, faint, line, percent, player_line, spot_title

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def as_html(result: Shown) -> str:
    return page(_blocks(result))


def as_plot(result: Shown, axes: "Axes | None") -> "Axes":
    from .plots import draw

    return draw(_picture(result), axes)


def _blocks(result: Shown) -> list[Block]:
    _, board, dead = (cards_in(part) if isinstance(part, int) else [] for part in result._asked)
    match result:
        case Hand():
            low = line(f"{result.low}: ", card_line(result.low.cards)) if result.low else None
            return [
                Facts({"Hand": bold(result.name), "Best five": card_line(result.cards), "Low": low})
            ]
        case Odds() | OddsTable():
            return odds_blocks(
                [result] if isinstance(result, Odds) else result,
                _players(result, 1)[0],
                board,
                dead,
            )
        case Chart():
            picture = chart_picture(result)
            return [bold(picture.title), cast(HeatGrid, picture.drawing)]
        case Frequencies():
            return [frequency_table(result), faint(frequency_picture(result).caption)]
        case PotOdds():
            return [price_facts(result)]
        case Equity():
            table = equity_table(result, _players(result, len(result.players)))
            return [
                spot_facts(result.game, board, dead),
                table,
                *equity_details(result),
                equity_method(result),
            ]
        case AllIn():
            asked, players = result.showdown._asked, _players(result.showdown, len(result.players))
            spot = spot_facts(result.game, cards_in(asked.board), cards_in(asked.dead))
            return [
                spot,
                chips_table(result, players),
                pots_table(result),
                equity_method(result.showdown),
            ]
        case Outs():
            title = spot_facts(result.game, board, dead, _versus(_players(result, 0)))
            return [title, *outs_blocks(result, board, len(result.equities))]
        case Grid():
            players = _players(result, len(result.players))
            grid = equity_grid(result.players[0], len(players), result.game)
            spot = spot_facts(result.game, board, dead, _versus(players))
            return [spot, grid, *grid_distributions(result, players), grid_method(result)]
        case PlayerGrid():
            return [
                line("Equity: ", bold(percent(result.equity))),
                equity_grid(result, 2, "holdem"),
            ]
        case Range():
            facts: dict[str, str | Line] = {
                "Range": player_line(label_of(result), 400),
                "Size": size_text(result, 0),
            }
            return [spot_facts(result.game, "", "", facts), range_block(result, 0)]
        case Breakdown():
            size = {"Size": size_text(result.live, result._asked.board | result._asked.dead)}
            return [spot_facts(result.live.game, board, dead, size), *breakdown_tables(result)]
        case FlopReport():
            return flop_blocks(result)
        case FlopRow():
            equity = None if result.equity is None else percent(result.equity)
            return [
                Facts({"Flop": card_line(result.flop), "Equity": equity}),
                *share_tables(result),
            ]
        case Flops():
            return [
                Table(
                    [label_column("flop", "Flop", card_line), Column("count", "Stands for")],
                    as_rows(result),
                )
            ]
        case Pots():
            return [
                Table(
                    [Column("amount", "Chips", amount), label_column("seats", "Seats")],
                    as_rows(result),
                )
            ]
    return [Facts({name: _figure(name, value) for name, value in vars(result).items()})]


def as_rows(result: Shown) -> list[Record]:
    match result:
        case Odds() | OddsTable():
            return chance_rows([result] if isinstance(result, Odds) else result)
        case Chart():
            return chart_table(result).rows
        case Frequencies():
            return frequency_table(result).rows
        case Equity():
            return equity_table(result, _players(result, len(result.players))).rows
        case AllIn():
            return chips_table(result, _players(result.showdown, len(result.players))).rows
        case Outs():
            return outs_rows(result)
        case Grid():
            return [
                {"seat": seat} | row
                for seat, one in enumerate(result.players, 1)
                for row in as_rows(one)
            ]
        case PlayerGrid():
            return hand_rows(result.hands or {})
        case Range():
            return [{"hand": hand, "weight": float(weight)} for hand, weight in result.items()]
        case Breakdown():
            return breakdown_rows(result)
        case FlopReport():
            return flop_rows(result)
        case FlopRow():
            return share_rows(result)
        case Flops():
            return [{"flop": flop, "count": count} for flop, count in result.items()]
        case Pots():
            return [
                {"amount": float(pot.amount), "seats": _figure("seats", pot.seats)}
                for pot in result
            ]
    return [dict(vars(result))]


def _picture(result: Shown) -> Picture:
    board = cards_in(result._asked.board)
    match result:
        case OddsTable():
            return odds_picture(result, _players(result, 1)[0], board)
        case Chart():
            return chart_picture(result)
        case Frequencies():
            return frequency_picture(result)
        case Outs():
            return outs_picture(result, _players(result, 0), board)
        case Grid():
            players = _players(result, len(result.players))
            return picture_of(
                equity_grid(result.players[0], len(players), result.game),
                spot_title(players, board),
            )
        case PlayerGrid():
            return picture_of(equity_grid(result, 2, "holdem"), f"Equity {percent(result.equity)}")
        case Range():
            return picture_of(range_block(result, 0), spot_title([label_of(result)], ""))
    return flop_picture(cast(FlopReport, result), "How the range hits the flop")


def _players(result: Shown, count: int) -> list[str]:
    """A result from an older pickle does not know its question."""
    names = [spell(one) if isinstance(one, int) else str(one) for one in result._asked.players]
    return names or ([""] if count == 1 else [f"Player {number + 1}" for number in range(count)])


def _versus(players: Sequence[str]) -> dict[str, str | Line]:
    return versus_facts(players) if players else {}


def _figure(name: str, value: object) -> str | None:
    if isinstance(value, tuple):
        return ", ".join(_figure(name, one) or "" for one in value)
    if name == "seats" and isinstance(value, int):  # every view counts them from 1
        return str(value + 1)
    if isinstance(value, float) and name not in ("amount", "chips", "ev", "stderr"):
        return percent(value)
    return f"{value:,.6g}" if isinstance(value, int | float) else None
