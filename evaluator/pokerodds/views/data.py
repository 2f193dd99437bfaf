"""Blocks as JSON values, for a page to draw. Users' text is only ever the text of a span."""

from collections.abc import Iterable

from pokerodds.base.results import Record

from .blocks import BarColumn, Block, Column, Command, Facts, Table, Together
from .heat import Heat, HeatGrid
from .words import Line, line


def blocks_data(blocks: Iterable[Block]) -> list[Record]:
    return [_block(block) for block in blocks if block]


def grid_data(grid: HeatGrid) -> Record:
    """The page lays the cells out itself, so they go by name."""
    cells = {name: _heat(heat) for row in grid.cells for name, heat in row if heat}
    legend = list(map(_heat, grid.legend))
    return {"cells": cells, "legend": legend, "meaning": grid.meaning, "caption": grid.caption}


def _block(block: Block) -> Record:
    match block:
        case Table(columns, rows, header):
            titles = [[_title(column) for column in columns]] * header
            return {"head": titles, "rows": [[_cell(one, row) for one in columns] for row in rows]}
        case Facts(lines):
            return {"facts": [[name.strip(), line(own)] for name, own in lines.items() if own]}
        case Together(blocks):
            return {"together": blocks_data(blocks)}
        case Command(text):
            return {"line": line(text)}
        case HeatGrid():
            raise TypeError("a grid has a place of its own on the page, and goes by grid_data")
    return {"line": block}


def _title(column: Column | BarColumn) -> Record:
    return _words(column, line(column.title))


def _cell(column: Column | BarColumn, row: Record) -> Record:
    if isinstance(column, BarColumn):
        return {"line": (), "bar": column.length(row)}
    return _words(column, column.cell(row))


def _words(column: Column | BarColumn, words: Line) -> Record:
    return {"line": words, "right": isinstance(column, Column) and column.right}


def _heat(heat: Heat) -> Record:
    return {"text": heat.text, "colour": heat.colour, "ink": heat.ink}
