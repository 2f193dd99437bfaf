"""Renders blocks as HTML, with no script, and with colour only on cards, bars and grids.

Text takes the page's colour, and the colours that are set read on light and dark themes alike.
Styles are inline, as some notebook viewers drop style sheets.
"""

from collections.abc import Iterable
from html import escape

from pokerodds.base.results import Record

from .blocks import BarColumn, Block, Column, Command, Facts, Table, Together
from .heat import Heat, HeatGrid
from .words import SUIT_SYMBOLS, Line, faint, line

_STYLES = {
    "bold": "font-weight:600",
    "faint": "opacity:.7",
    "c": "font-weight:700;color:#1a9641",
    "d": "font-weight:700;color:#2b83f6",
    "h": "font-weight:700;color:#e8384f",
    "s": "font-weight:700",
}
_TABLE = "border-collapse:collapse;border:0;margin:0;table-layout:auto;color:inherit;font-size:13px"
_ROW = '<tr style="background:none;border:0">{}</tr>'
_EMPTY_CELL = "background:#8882;opacity:.55"
_MAX_ROWS = 60


def page(blocks: Iterable[Block]) -> str:
    """The blocks as one HTML fragment."""
    body = "".join(f'<div style="margin:0 0 10px">{b}</div>' for b in map(_block, blocks) if b)
    font = "font:13px/1.45 system-ui,sans-serif;font-variant-numeric:tabular-nums"
    return f'<div style="{font}">{body}</div>'


def _block(block: Block) -> str:
    match block:
        case Table():
            return _table(block)
        case Facts(lines):
            pairs = [(faint(label), line(value)) for label, value in lines.items() if value]
            return _rows([[_cell(_line(words)) for words in pair] for pair in pairs])
        case Together(blocks):
            return "".join(f"<div>{_block(part)}</div>" for part in blocks)
        case Command(text):
            return f'<span style="font-family:monospace">{_line(line(text))}</span>'
        case HeatGrid():
            return _grid(block)
    return _line(block or ())


def _line(words: Line) -> str:
    def span(text: str, style: str) -> str:
        shown = escape(text.translate(SUIT_SYMBOLS) if len(style) == 1 else text)
        shown = shown.replace("$", "<span>$</span>")  # two bare ones would be set as mathematics
        return f'<span style="{_STYLES[style]}">{shown}</span>' if style else shown

    return "".join(span(*piece) for piece in words)


def _cell(content: str, right: bool = False, style: str = "") -> str:
    side = "right" if right else "left"
    return f'<td style="border:0;padding:2px 14px 2px 0;text-align:{side};{style}">{content}</td>'


def _rows(rows: list[list[str]]) -> str:
    body = "".join(_ROW.format("".join(cells)) for cells in rows)
    return body and f'<table style="{_TABLE}">{body}</table>'


def _table(table: Table) -> str:
    def cell(column: Column | BarColumn, row: Record) -> str:
        if isinstance(column, Column):
            return _cell(_line(column.cell(row)), column.right)
        size = f"height:11px;width:{7 * column.width * column.length(row):.0f}px"
        return _cell(f'<div style="{size};border-radius:2px;background:#3d8fd6"></div>')

    def title(column: Column | BarColumn) -> str:
        right = isinstance(column, Column) and column.right
        return _cell(_line(line(column.title)), right, _STYLES["faint"])

    rows = [[cell(column, row) for column in table.columns] for row in table.rows[:_MAX_ROWS]]
    more = len(table.rows) - len(rows)
    rest = _line(faint(f"and {more:,} more, which to_rows() has")) if more else ""
    head = [list(map(title, table.columns))] if table.header else []
    return _rows(head + rows) + rest


def _grid(grid: HeatGrid) -> str:
    def cell(name: str, heat: Heat | None) -> str:
        label = name.translate(SUIT_SYMBOLS) if len(grid.rows) == 4 else name
        value = f"<br><b>{escape(heat.text)}</b>" if heat and heat.text != name else ""
        paint = f"background:{heat.colour};color:{heat.ink}" if heat else _EMPTY_CELL
        box = "width:38px;min-width:38px;height:32px;padding:0;border:0;"
        box += "text-align:center;font-size:11px;line-height:1.2"
        return f'<td style="{box};{paint}">{label}{value}</td>'

    body = "".join(
        _ROW.format("".join(cell(name, heat) for name, heat in row)) for row in grid.cells
    )
    swatches = "".join(
        f'<span style="background:{heat.colour};color:{heat.ink};padding:0 6px">{heat.text}</span>'
        for heat in grid.legend
    )
    return (
        f'<table style="{_TABLE};border-collapse:separate;border-spacing:2px">{body}</table>'
        f"<div>{_line(faint(grid.caption))}</div><div>{swatches} {_line(faint(grid.meaning))}</div>"
    )
