"""Ranges that are laid out as the 13 x 13 grid of starting hands, and so are read by position.

A cell holds a weight, an action, or the hand's own name with either or neither after it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat
from typing import NamedTuple

from pokerodds.base.errors import PokerError, RangeError, quote
from pokerodds.base.headers import BLANKS, SEPARATORS
from pokerodds.base.records import read_rows
from pokerodds.cards.combos import grid_hand
from pokerodds.cards.notation import RANKS

from .columns import Column, Named, grouped, looks_like_hands, read_weights

_LONGEST = 1_000_000  # characters, in a file of several
_DOWNWARDS = RANKS[::-1]
_NAME = re.compile(r"([2-9TJQKA]{2})([SO]?)(?:[\s:=@]++(.*))?", re.IGNORECASE | re.DOTALL).fullmatch

Rows = list[list[str]]


class _Grid(NamedTuple):
    title: str
    top: int
    left: int
    size: int
    has_ranks: bool  # along its top or its side


def read_grids(text: str, file: str, size: int) -> Named:
    """Empty if the text has none. `size` is the number of ranks in the deck."""
    for separator in [*SEPARATORS, " "] if len(text) < _LONGEST and "\n" in text.strip() else ():
        rows, lines = list[list[str]](), list[int]()
        with suppress(PokerError):  # range text need not be CSV
            for block in read_rows(text, file, separator) if separator in text else ():
                rows += [[cell.strip() for cell in row] for row in block.rows]
                lines += block.lines
        if separator == " ":  # which cannot leave the corner empty
            rows = [["", *row] if _ranks_from(row) >= size else row for row in rows]
        grids = list(_under_ranks(rows, size)) or _unheaded(rows, size)
        if named := [found for grid in grids for found in _read(grid, rows, lines, file)]:
            return named
    return []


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


def _unheaded(rows: Rows, size: int) -> list[_Grid]:
    """It starts at the first filled row and column that leave it room, or after a side of ranks."""
    filled = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]
    for y, x in filled:
        if (
            rows[y][x] == "A"
            and _ranks_from([[*r, *[""] * x, ""][x] for r in rows[y : y + 13]]) >= size
        ):
            return [_Grid("grid", y, x + 1, size, has_ranks=True)]
    while (
        filled[1:] and filled[0][0] < filled[1][0] and _is_title(rows[filled[0][0]][filled[0][1]])
    ):
        filled.pop(0)
    width = max(map(len, rows), default=0)
    if not filled or width < size:
        return []
    top = max(0, min(filled[0][0], len(rows) - size))
    left = min(min(x for _, x in filled), width - size)
    fits = all(y < top + size and x < left + size for y, x in filled)
    return [_Grid("grid", top, left, size, has_ranks=False)] * fits


def _is_title(cell: str) -> bool:
    return not (looks_like_hands(cell) or Column("", [cell], [0]).holds_numbers or len(cell) < 2)


def _read(grid: _Grid, rows: Rows, lines: list[int], file: str) -> Named:
    hands, cells, places = list[str](), list[str](), list[int]()
    own_rows = list(zip(rows[grid.top :], lines[grid.top :], strict=True))
    filled = [(row, line) for row, line in own_rows if any(row)]
    # An empty row is one of the grid's, unless those have their ranks beside them.
    has_side = grid.has_ranks and filled and _ranks_from(filled[0][0][grid.left - 1 : grid.left])
    own_rows = (filled if has_side else own_rows)[: grid.size]
    for y, (row, line) in enumerate(own_rows):
        label = row[grid.left - 1] if grid.has_ranks and 0 < grid.left <= len(row) else ""
        if label and label.upper().replace("10", "T") != _DOWNWARDS[y]:
            raise RangeError(
                f"line {line:,} of {file} starts with {quote(label)}, where the "
                f"grid's row for {_DOWNWARDS[y]} should be"
            )
        for x, cell in enumerate(row[grid.left : grid.left + grid.size]):
            if cell.lower() not in BLANKS | {".", "·"}:
                hands.append(str(grid_hand(y, x)))
                cells.append(cell)
                places.append(line)
    names = list(map(_NAME, cells))
    pairs = [(name, hand) for name, hand in zip(names, hands, strict=True) if name]
    if cells and len(cells) == sum(
        sorted(name[1].upper()) == sorted(hand[:2]) for name, hand in pairs
    ):
        # A name's own s or o holds, as some grids have the suited hands below the diagonal.
        hands = [name[1] + name[2] if name[2] else hand for name, hand in pairs]
        cells = [name[3] or "x" for name, _ in pairs]
    elif not grid.has_ranks and (len(own_rows) < grid.size or _has_hands(cells)):
        return []
    column = Column(grid.title, cells, places)
    if not column.holds_numbers:
        return grouped(hands, repeat(1.0), [(grid.title, cell) for cell in cells])
    weights = read_weights([column], file)[0] if cells else []
    held = [(hand, weight) for hand, weight in zip(hands, weights, strict=True) if weight]
    kept, weights_kept = zip(*held or [("none", 1.0)], strict=True)
    return grouped(kept, weights_kept, repeat((grid.title,)))


def _has_hands(cells: list[str]) -> bool:
    return any(looks_like_hands(cell) and not cell.isdigit() for cell in cells)
