"""Blocks as JSON values, for a page to draw. Users' text is only ever the text of a span."""

from collections.abc import Iterable

from pokerodds.base.results import Record

from .blocks import BarColumn, Block, Column, Command, Facts, Table, Together
from .heat import Heat, HeatGrid
from .words import Line, line


def blocks_data(blocks: Iterable[Block]) -> list[Record]:
    return [_block(block) for block in blocks if block]


def grid_data(grid: HeatGrid) -> Record:
    """A heat grid as JSON values. The page lays the cells out itself, so they go by name."""
    cells = {name: _heat(heat) for row in grid.cells for name, heat in row if heat}
    legend = list(map(_heat, grid.legend))
    return {"cells": cells, "legend": legend, "meaning": grid.meaning, "caption": grid.caption}


def _block(block: Block) -> Record:
    match block:
        case Table(columns, rows, header):
            head = [[_title(column) for column in columns]] if header else []
            cells = [[_cell(column, row) for column in columns] for row in rows]
            return {"head": head, "rows": cells}
        case Facts(lines):
            return {
                "facts": [[name.strip(), line(value)] for name, value in lines.items() if value]
            }
        case Together(blocks):
            return {"together": blocks_data(blocks)}
        case Command(text):
            return {"line": line(text)}
        case HeatGrid():
            raise TypeError("a grid has a place of its own on the page, and goes by grid_data")
    return {"line": block}


def _title(column: Column | BarColumn) -> Record:
    return _text_cell(column, line(column.title))


def _cell(column: Column | BarColumn, row: Record) -> Record:
    if isinstance(column, BarColumn):
        return {"line": (), "bar": column.length(row)}
    return _text_cell(column, column.cell(row))


def _text_cell(column: Column | BarColumn, words: Line) -> Record:
    return {"line": words, "right": isinstance(column, Column) and column.right}


def _heat(heat: Heat) -> Record:
    return {"text": heat.text, "colour": heat.colour, "ink": heat.ink}
