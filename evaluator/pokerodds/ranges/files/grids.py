"""Ranges that are laid out as the 13 x 13 grid of starting hands, and so are read by position.

A cell holds a weight, an action, or the hand's own name with either or neither after it.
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

from .columns import Column, Named, grouped, looks_like_hands, read_weights

_LONGEST = 1_000_000  # characters, in a file of several
_MOST_MARGIN = 20  # empty rows, or columns, that are tried as the start of a grid
_DOWNWARDS = RANKS[::-1]
_NAME = re.compile(r"([2-9TJQKA]{2})([SO]?)(?:[\s:=@]++(.*))?", re.IGNORECASE | re.DOTALL).fullmatch

Rows = list[list[str]]


class _Grid(NamedTuple):
    title: str
    top: int
    left: int
    size: int
    has_ranks: bool  # along its top or its side


class _Sheet(NamedTuple):
    rows: Rows
    lines: list[int]
    file: str
    keeps_gaps: bool  # spaces do not, so an empty cell would move those after it


def read_grids(text: str, file: str, size: int) -> Named:
    """Empty if the text has none. `size` is the number of ranks in the deck."""
    for separator in [*SEPARATORS, " "] if len(text) < _LONGEST and "\n" in text.strip() else ():
        rows, lines = list[list[str]](), list[int]()
        with suppress(PokerError):  # range text need not be CSV
            for block in read_rows(text, file, separator) if separator in text else ():
                for row, line in zip(block.rows, block.lines, strict=True):
                    if row[1:] or "".join(row).strip():  # a blank line is no row of empty cells
                        rows.append([cell.strip() for cell in row])
                        lines.append(line)
        if separator == " ":
            rows = _with_corners([list(filter(None, row)) for row in rows], size)
        sheet = _Sheet(rows, lines, file, keeps_gaps=separator != " ")
        if grids := list(_under_ranks(rows, size)) or list(_beside_ranks(rows, size)):
            return [found for grid in grids for found in _read(grid, sheet)]
        fitting = list(filter(None, (_read(grid, sheet) for grid in _places(rows, size))))
        if fitting[1:]:
            raise RangeError(
                f"{file} has more than {size} rows or columns, and it is not clear where its grid "
                "starts; put the ranks along the top and the side"
            )
        if fitting:
            return fitting[0]
    return []


def _with_corners(rows: Rows, size: int) -> Rows:
    """Spaces cannot leave the corner empty, between the ranks on top and those at the side."""
    return [
        ["", *row] if _ranks_from(row) >= size and _ranks_from(below[:1]) else row
        for row, below in zip(rows, [*rows[1:], []], strict=False)
    ]


def _ranks_from(cells: list[str]) -> int:
    """How many of the first cells are the ranks from the ace down."""
    labels = [cell.upper().replace("10", "T") for cell in cells[:13]]
    return next((at for at, label in enumerate([*labels, ""]) if label != f"{_DOWNWARDS} "[at]), 13)


def _under_ranks(rows: Rows, size: int) -> Iterator[_Grid]:
    """Each is named by its corner, or else by the nearest text above it."""
    for top, row in enumerate(rows):
        for left in [at for at, cell in enumerate(row) if cell in ("A", "a")]:
            if (found := _ranks_from(row[left : left + 13])) >= size:
                near = [row[max(0, left - 1) : left]]
                near += [above[max(0, left - 1) : left + found] for above in rows[:top][:-3:-1]]
                titles = [own[0] for cells in near if len(own := list(filter(None, cells))) == 1]
                yield _Grid([*titles, "grid"][0], top + 1, left, found, has_ranks=True)


def _beside_ranks(rows: Rows, size: int) -> Iterator[_Grid]:
    for top, row in enumerate(rows):
        for left in [at for at, cell in enumerate(row[:_MOST_MARGIN]) if cell == "A"]:
            if _ranks_from(["".join(r[left : left + 1]) for r in rows[top : top + 13]]) >= size:
                above = list(filter(None, rows[top - 1])) if top else []
                title = above[0] if len(above) == 1 and _is_title(above[0]) else "grid"
                yield _Grid(title, top, left + 1, size, has_ranks=True)


def _places(rows: Rows, size: int) -> list[_Grid]:
    """Where a grid with no ranks could stand: around all cells but a title and notes."""
    own = [(y, list(filter(None, row))) for y, row in enumerate(rows) if any(row)]
    ys = [y for y, cells in own if cells[1:] or not _is_title(cells[0])]
    if not ys:
        return []
    xs = [x for row in rows[ys[0] : ys[-1] + 1] for x, cell in enumerate(row) if cell]
    first = max((y + 1 for y, _ in own if y < ys[0]), default=0)
    end = min((y for y, _ in own if y > ys[-1]), default=len(rows))
    tops = range(max(first, ys[-1] - size + 1), min(ys[0], end - size) + 1)
    lefts = range(max(0, max(xs) - size + 1), min(min(xs), max(map(len, rows)) - size) + 1)
    return [
        _Grid("grid", top, left, size, has_ranks=False)
        for top in tops[:_MOST_MARGIN]
        for left in lefts[:_MOST_MARGIN]
    ]


def _is_title(cell: str) -> bool:
    return not (looks_like_hands(cell) or Column("", [cell], [0]).holds_numbers or len(cell) < 2)


def _own_rows(grid: _Grid, sheet: _Sheet) -> list[tuple[list[str], int]]:
    """Its rows, without their ranks, and their lines."""
    near = slice(grid.top, grid.top + 3 * grid.size)
    rows = list(zip(sheet.rows[near], sheet.lines[near], strict=True))
    filled = [(row, line) for row, line in rows if any(row)]
    # An empty row is one of the grid's, unless those have their ranks beside them.
    has_side = grid.has_ranks and filled and _ranks_from(filled[0][0][grid.left - 1 : grid.left])
    rows = (filled if has_side else rows)[: grid.size]
    for rank, (row, line) in zip(_DOWNWARDS, rows if grid.has_ranks else (), strict=False):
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


def _read(grid: _Grid, sheet: _Sheet) -> Named:
    """Empty if it has no ranks, and is no grid after all."""
    hands, cells, places, file = list[str](), list[str](), list[int](), sheet.file
    for y, (row, line) in enumerate(_own_rows(grid, sheet)):
        if not sheet.keeps_gaps and len(row) < grid.size:
            return []
        for x, cell in enumerate(row):
            if cell.lower() not in BLANKS | {".", "·"}:
                hands.append(str(grid_hand(y, x)))
                cells.append(cell)
                places.append(line)
    names = [_NAME(re.sub(r"^(.?)10(?![\d.%])", r"\1T", cell)) for cell in cells]
    strays = [
        at
        for at, (name, hand) in enumerate(zip(names, hands, strict=True))
        if not name or sorted(name[1].upper()) != sorted(hand[:2])
    ]
    pairs = [(name, hand) for name, hand in zip(names, hands, strict=True) if name]
    if cells and not strays:
        if len(cells) == grid.size**2 and len({bool(name[3]) for name, _ in pairs}) > 1:
            raise RangeError(
                f"the grid in {file} names every hand, but says nothing after some; "
                "give each a weight or an action"
            )
        # A name's own s or o holds, as some grids have the suited hands below the diagonal.
        hands = [name[1] + name[2] if name[2] else hand for name, hand in pairs]
        cells = [name[3] or "x" for name, _ in pairs]
    elif 2 * len(strays) < len(cells) and (grid.has_ranks or _needs_places(pairs)):
        at = strays[0]
        raise RangeError(
            f"line {places[at]:,} of {file} has {quote(cells[at])} in the cell for {hands[at]}"
        )
    elif not grid.has_ranks and _has_hands(cells):
        return []
    column = Column(grid.title, cells, places)
    if not column.holds_numbers:
        return grouped(hands, repeat(1.0), [(grid.title, cell) for cell in cells])
    weights = read_weights([column], file)[0] if cells else []
    held = [(hand, weight) for hand, weight in zip(hands, weights, strict=True) if weight]
    kept, weights_kept = zip(*held or [("none", 1.0)], strict=True)
    return grouped(kept, weights_kept, repeat((grid.title,)))


def _needs_places(pairs: list[tuple[re.Match[str], str]]) -> bool:
    """Whether some name, such as AK, says less than its place does."""
    return any(hand[2:] and not name[2] for name, hand in pairs)


def _has_hands(cells: list[str]) -> bool:
    return any(looks_like_hands(cell) and not cell.isdigit() for cell in cells)
