"""Ranges that are laid out as the 13 x 13 grid of starting hands, and so are read by position.

A cell holds a weight, an action, or the hand's name with either or neither after it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat
from typing import NamedTuple

from pokerodds.base.errors import PokerError, RangeError, quote
from pokerodds.cards.combos import grid_hand
from pokerodds.cards.notation import RANKS
from pokerodds.io.headers import BLANKS, SEPARATORS
from pokerodds.io.rows import read_rows

from .columns import CellColumn, NamedRanges, group_into_ranges, looks_like_hands, read_weights

_LONGEST_TEXT = 1_000_000  # characters, in a file of several
_MOST_MARGIN = 20  # empty rows, or columns, that are tried as the start of a grid
_RANKS_DOWNWARDS = RANKS[::-1]
# A cell that names its hand: "AKs", "AK 50%" or "AKo:raise".
_NAMED_CELL = re.compile(
    r"([2-9TJQKA]{2})([SO]?)(?:[\s:=@]++(.*))?", re.IGNORECASE | re.DOTALL
).fullmatch
_TEN_IN_NAME = re.compile(r"^(.?)10(?![\d.%])")  # the 10 of "A10s", but not of "100" or "10%"

_CellRows = list[list[str]]


class _Grid(NamedTuple):
    """Where a grid stands among a file's rows and columns."""

    title: str
    top: int
    left: int
    size: int
    has_ranks: bool  # along its top or its side


class _Sheet(NamedTuple):
    """A file's cells, as one separator splits them."""

    rows: _CellRows
    lines: list[int]
    file: str
    keeps_gaps: bool  # spaces do not, so an empty cell would move those after it


def read_grids(text: str, file: str, size: int) -> NamedRanges:
    """The ranges of the grids in a text, if any. `size` is the number of ranks in the deck."""
    if len(text) >= _LONGEST_TEXT or "\n" not in text.strip():
        return []
    for separator in [*SEPARATORS, " "]:
        if separator not in text:
            continue
        sheet = _split_sheet(text, file, separator, size)
        rows = sheet.rows
        if grids := list(_grids_with_top_ranks(rows, size)) or list(
            _grids_with_side_ranks(rows, size)
        ):
            return [named for grid in grids for named in _read_grid(grid, sheet)]
        fitting = list(
            filter(None, (_read_grid(grid, sheet) for grid in _grids_without_ranks(rows, size)))
        )
        if len(fitting) > 1:
            raise RangeError(
                f"{file} has more than {size} rows or columns, and it is not clear where its grid "
                "starts; put the ranks along the top and the side"
            )
        if fitting:
            return fitting[0]
    return []


def _split_sheet(text: str, file: str, separator: str, size: int) -> _Sheet:
    rows, lines = list[list[str]](), list[int]()
    with suppress(PokerError):  # range text need not be CSV
        for block in read_rows(text, file, separator):
            for row, line in zip(block.rows, block.lines, strict=True):
                if len(row) > 1 or "".join(row).strip():  # a blank line is no row of empty cells
                    rows.append([cell.strip() for cell in row])
                    lines.append(line)
    if separator == " ":
        rows = _with_corners([_filled_cells(row) for row in rows], size)
    return _Sheet(rows, lines, file, keeps_gaps=separator != " ")


def _filled_cells(row: list[str]) -> list[str]:
    return list(filter(None, row))


def _with_corners(rows: _CellRows, size: int) -> _CellRows:
    """The rows with an empty corner before the ranks on top, which spaces cannot express."""
    return [
        ["", *row] if _count_rank_labels(row) >= size and _count_rank_labels(below[:1]) else row
        for row, below in zip(rows, [*rows[1:], []], strict=False)
    ]


def _count_rank_labels(cells: list[str]) -> int:
    """How many of the first cells are the ranks from the ace down."""
    count = 0
    for cell, rank in zip(cells, _RANKS_DOWNWARDS, strict=False):
        if cell.upper().replace("10", "T") != rank:
            break
        count += 1
    return count


def _grids_with_top_ranks(rows: _CellRows, size: int) -> Iterator[_Grid]:
    """The grids with ranks along the top, each named by its corner or the nearest text above."""
    for top, row in enumerate(rows):
        for left in [index for index, cell in enumerate(row) if cell in ("A", "a")]:
            ranks = _count_rank_labels(row[left : left + 13])
            if ranks < size:
                continue
            corner = max(0, left - 1)
            nearby = [row[corner:left]]
            nearby += [above[corner : left + ranks] for above in rows[:top][:-3:-1]]
            titles = [cells[0] for cells in map(_filled_cells, nearby) if len(cells) == 1]
            yield _Grid(titles[0] if titles else "grid", top + 1, left, ranks, has_ranks=True)


def _grids_with_side_ranks(rows: _CellRows, size: int) -> Iterator[_Grid]:
    """The grids with ranks down the side, each named by any title in the row above."""
    for top, row in enumerate(rows):
        for left in [index for index, cell in enumerate(row[:_MOST_MARGIN]) if cell == "A"]:
            side = ["".join(below[left : left + 1]) for below in rows[top : top + 13]]
            if _count_rank_labels(side) >= size:
                above = _filled_cells(rows[top - 1]) if top else []
                title = above[0] if len(above) == 1 and _is_title(above[0]) else "grid"
                yield _Grid(title, top, left + 1, size, has_ranks=True)


def _grids_without_ranks(rows: _CellRows, size: int) -> list[_Grid]:
    """Each place where a grid with no ranks could stand: around all cells but a title and notes."""
    filled = {y: _filled_cells(row) for y, row in enumerate(rows) if any(row)}
    data_rows = [y for y, cells in filled.items() if len(cells) > 1 or not _is_title(cells[0])]
    if not data_rows:
        return []
    first_row, last_row = data_rows[0], data_rows[-1]
    columns = [x for row in rows[first_row : last_row + 1] for x, cell in enumerate(row) if cell]
    below_title = max((y + 1 for y in filled if y < first_row), default=0)
    notes_row = min((y for y in filled if y > last_row), default=len(rows))
    width = max(map(len, rows))
    tops = range(max(below_title, last_row - size + 1), min(first_row, notes_row - size) + 1)
    lefts = range(max(0, max(columns) - size + 1), min(min(columns), width - size) + 1)
    return [
        _Grid("grid", top, left, size, has_ranks=False)
        for top in tops[:_MOST_MARGIN]
        for left in lefts[:_MOST_MARGIN]
    ]


def _is_title(cell: str) -> bool:
    return not (
        looks_like_hands(cell) or CellColumn("", [cell], [0]).holds_numbers or len(cell) < 2
    )


def _rows_of_grid(grid: _Grid, sheet: _Sheet) -> list[tuple[list[str], int]]:
    """Each of the grid's rows, without the rank at its side, and its line in the file."""
    near = slice(grid.top, grid.top + 3 * grid.size)
    rows = list(zip(sheet.rows[near], sheet.lines[near], strict=True))
    filled = [(row, line) for row, line in rows if any(row)]
    # An empty row is one of the grid's, unless the rows have ranks at their side.
    has_side = (
        grid.has_ranks and filled and _count_rank_labels(filled[0][0][grid.left - 1 : grid.left])
    )
    rows = (filled if has_side else rows)[: grid.size]
    for rank, (row, line) in zip(_RANKS_DOWNWARDS, rows if grid.has_ranks else (), strict=False):
        label, fault = "".join(row[grid.left - 1 : grid.left]), ""
        if label and label.upper().replace("10", "T") != rank:
            fault = f"starts with {quote(label)}, where the grid's row for {rank} should be"
        elif not sheet.keeps_gaps and len(row) < grid.left + grid.size:
            fault = f"has fewer than {grid.size} cells; between spaces, write . for an empty one"
        if fault:
            raise RangeError(f"line {line:,} of {sheet.file} {fault}")
    if len(rows) < grid.size:
        raise RangeError(f"the grid in {sheet.file} has {len(rows)} rows, and needs {grid.size}")
    return [(row[grid.left : grid.left + grid.size], line) for row, line in rows]


def _read_grid(grid: _Grid, sheet: _Sheet) -> NamedRanges:
    """The ranges in a grid: one of weights, or one for each action.

    The list is empty if a grid with no ranks turns out not to be a grid.
    """
    hands, cells, lines, file = list[str](), list[str](), list[int](), sheet.file
    for y, (row, line) in enumerate(_rows_of_grid(grid, sheet)):
        if not sheet.keeps_gaps and len(row) < grid.size:
            return []
        for x, cell in enumerate(row):
            if cell.lower() not in BLANKS | {".", "·"}:
                hands.append(str(grid_hand(y, x)))
                cells.append(cell)
                lines.append(line)
    names = [_NAMED_CELL(_TEN_IN_NAME.sub(r"\1T", cell)) for cell in cells]
    misplaced = [
        index
        for index, (name, hand) in enumerate(zip(names, hands, strict=True))
        if not name or sorted(name[1].upper()) != sorted(hand[:2])
    ]
    named_cells = [(name, hand) for name, hand in zip(names, hands, strict=True) if name]
    if cells and not misplaced:
        if len(cells) == grid.size**2 and len({bool(name[3]) for name, _ in named_cells}) > 1:
            raise RangeError(
                f"the grid in {file} names every hand, but says nothing after some; "
                "give each a weight or an action"
            )
        # An s or o in the name decides, as some grids have the suited hands below the diagonal.
        hands = [name[1] + name[2] if name[2] else hand for name, hand in named_cells]
        cells = [name[3] or "x" for name, _ in named_cells]
    elif 2 * len(misplaced) < len(cells) and (grid.has_ranks or _relies_on_position(named_cells)):
        index = misplaced[0]
        line, cell, hand = lines[index], cells[index], hands[index]
        raise RangeError(f"line {line:,} of {file} has {quote(cell)} in the cell for {hand}")
    elif not grid.has_ranks and _has_hands(cells):
        return []
    column = CellColumn(grid.title, cells, lines)
    if not column.holds_numbers:
        return group_into_ranges(hands, repeat(1.0), [(grid.title, cell) for cell in cells])
    weights = read_weights([column], file)[0] if cells else []
    held = [(hand, weight) for hand, weight in zip(hands, weights, strict=True) if weight]
    kept, weights_kept = zip(*held or [("none", 1.0)], strict=True)
    return group_into_ranges(kept, weights_kept, repeat((grid.title,)))


def _relies_on_position(named_cells: list[tuple[re.Match[str], str]]) -> bool:
    """Whether some name, such as AK, leaves it to its position to say suited or offsuit."""
    return any(hand[2:] and not name[2] for name, hand in named_cells)


def _has_hands(cells: list[str]) -> bool:
    return any(looks_like_hands(cell) and not cell.isdigit() for cell in cells)
