"""The cells of a table's column or of a grid, one for each hand, read as weights or labels."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

from pokerodds.base.errors import RangeError, quote, warn
from pokerodds.io.headers import BLANKS
from pokerodds.ranges.scanner import ROUNDING

RangePath: TypeAlias = tuple[str, ...]  # a range's folders or labels, and last its name
NamedRanges: TypeAlias = list[tuple[RangePath, str]]  # each range's path, and its text

# "0.5", "0,5", "5e-1" or "50 %".
_NUMBER = re.compile(r"\+?(-?(?:\d++[.,]?\d*+|[.,]\d++)(?:[eE][-+]?\d{1,3})?)\s*(%?)").fullmatch
_WEIGHT_OF_MARK = dict.fromkeys(["x", "y", "yes", "true", "✓", "✔"], 1.0)
_WEIGHT_OF_MARK |= dict.fromkeys(["n", "no", "false", ".", "·", *BLANKS], 0.0)
IS_FOLD = re.compile(r"(?i)f|folds?").fullmatch
_CELLS_READ = 2000  # to decide whether a column holds weights or labels

_CARD = r"(?:10|[2-9TJQKA*X])[cdhswyz()♣♦♥♠]{0,3} ?"  # "A", "Ah", "10♥" or "x"

# Two or more cards or ranks, which do not start a word or a number such as 25.5.
looks_like_hands = re.compile(rf"(?i)[(\[]*+(?>{_CARD}){{2,}}+[or]?+(?![\w.%])|random$").match


class CellColumn(NamedTuple):
    """A cell for each hand, with the line of the file that each is on."""

    name: str
    cells: Sequence[str]  # stripped
    lines: Sequence[int]

    @property
    def holds_numbers(self) -> bool:
        """Whether the cells are mostly numbers, or all numbers and marks such as x.

        The few cells that are neither are then mistakes.
        """
        filled = [cell for cell in self.cells[:_CELLS_READ] if cell.lower() not in BLANKS]
        numbers = sum(bool(_NUMBER(cell)) for cell in filled)
        return 2 * numbers > len(filled) or all(_is_weight(cell) for cell in filled)

    @property
    def can_be_weights(self) -> bool:
        """Whether the numbers are all from 0 to 100."""
        numbers = filter(None, map(_NUMBER, self.cells[:_CELLS_READ]))
        return all(0 <= _value(number) <= 100 * (1 + ROUNDING) for number in numbers)

    def check_filled(self, file: str) -> None:
        if not BLANKS.isdisjoint(map(str.lower, self.cells)):
            line = self.lines[[cell.lower() in BLANKS for cell in self.cells].index(True)]
            raise RangeError(f"line {line:,} of {file} has no {self.name}; every row needs one")


def _is_weight(cell: str) -> bool:
    return cell.lower() in _WEIGHT_OF_MARK or bool(_NUMBER(cell))


def _value(number: re.Match[str]) -> float:
    return float(number[1].replace(",", "."))


def read_weights(
    columns: Sequence[CellColumn], file: str, percents: bool = True
) -> list[list[float]]:
    """The weights in each column, all on one scale.

    If `percents` are allowed, one number above 1 makes all of them percentages.
    """
    distinct = {cell for column in columns for cell in column.cells}
    numbers = {cell: number for cell in distinct if (number := _NUMBER(cell))}
    top = max((_value(number) for number in numbers.values() if not number[2]), default=0)
    scale = 100 if percents and top > 1 + ROUNDING else 1
    weight_of = {
        cell: _WEIGHT_OF_MARK[cell.lower()] for cell in distinct if cell.lower() in _WEIGHT_OF_MARK
    }
    for cell, number in numbers.items():
        weight = float(f"{_value(number) / (100 if number[2] else scale):.15g}")
        if 0 <= weight <= 1 + ROUNDING:
            weight_of[cell] = min(weight, 1)
    for column in columns:
        for cell, line in zip(column.cells, column.lines, strict=True):
            if cell not in weight_of:
                span = "0 to 1, or a percentage" if percents else "0 to 1"
                raise RangeError(
                    f"line {line:,} of {file} has {quote(cell)}, not a weight from {span}"
                )
    weights = [[weight_of[cell] for cell in column.cells] for column in columns]
    names_say_percent = any(re.search("(?i)%|percent|pct", column.name) for column in columns)
    if scale == 100 and not names_say_percent:
        largest_row_total = max(map(sum, zip(*weights, strict=True)))
        if abs(largest_row_total - 1) > ROUNDING:
            warn(f"the weights in {file} run up to {top:g}, so they are read as percentages")
    return weights


def group_into_ranges(
    hands: Iterable[str], weights: Iterable[float], paths: Iterable[RangePath]
) -> NamedRanges:
    """The text of a range for each path, made of the rows that have that path.

    Paths that differ only in case or a final dot are one, named as it first appears. A row whose
    path has a blank is in no range.
    """
    items, first_forms = defaultdict[RangePath, list[str]](list), dict[RangePath, RangePath]()

    @cache
    def first_form(path: RangePath) -> RangePath:
        key = tuple(normalize("NFKC", name).casefold().rstrip(".") for name in path)
        return first_forms.setdefault(key, path)

    format_weight = cache(repr)  # as weights repeat, and are slow to write
    for hand, weight, path in zip(hands, weights, paths, strict=False):
        if weight != 1:
            hand = (
                f"{hand}:{format_weight(weight)}"
                if hand.isalnum()
                else f"{format_weight(weight)}({hand})"
            )
        items[first_form(path)].append(hand)
    named = [path for path in items if BLANKS.isdisjoint(map(str.lower, path))]
    return [(path, ",".join(items[path])) for path in named]
