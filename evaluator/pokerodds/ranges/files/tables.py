"""Ranges in a table with a row for each hand. The header says what each column is.

A column of numbers is the weights, or how often an action is taken. A column of text labels the
rows. Each action, and each label, names a range.
"""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import compress, islice, repeat, zip_longest
from operator import mul

from pokerodds.base.errors import RangeError, listing, quote, warn
from pokerodds.base.headers import BLANKS, LINES_SEARCHED, Vocabulary, find_header, squashed
from pokerodds.base.records import Block, read_rows
from pokerodds.ranges.scanner import ROUNDING

from .columns import Column, Named, Path, grouped, looks_like_hands, read_weights

_HANDS = re.compile(r"(starting|hole)?(hand|combo|card|holding|range)s?(name|class)?").fullmatch
_WEIGHT_WORD = re.compile(
    r"(?i)(?<![a-z])(weights?|freq\w*|prob\w*|percent\w*|pct|share|reach)(?![a-z])"
)
_ACTION = re.compile(r"(?i)open|rfi|raise|call|bet|check|limp|shove|jam|push|all.?in|defend").search
_LABEL = re.compile(r"seat|position|pos|player|stack|depth|size|sizing").match
# What is said about a hand, and has no bearing on whether it is held.
_OTHER = re.compile(
    r"(?i)(?<![a-z])(ev|eq|eqr|equity|win|tie|lose|stderr|chance|combo|count|matchup|id|index|rank"
    r"|place|top|strength|score|note|remark|comment|description|type|category|suited|unnamed)s?(?![a-z])"
).search
_IS_TOTALS = re.compile(r"(?i)(totals?|sum)(?![a-z])|```").match
_LONGEST_LINE = 10_000  # of those that are searched for the header
FIGURES = r"(?:NaN|N/?A|[^\nA-DF-Za-df-z])*+"  # such as an EV
WEIGHT = r"(?:\d(?:[.,]\d++)?+[eE][-+]\d{1,3}|[01](?:[.,]\d*+)?+|[.,]\d++)(?![\d.])"
HAND = r"[2-9TJQKAtjqka(][\w()]{1,17}+"
_WEIGHED_ROW = re.compile(rf'\s*+"?{HAND}"? *+([,;\t]) *+"?{WEIGHT}{FIGURES}(?:\n|\Z)').match


def read_table(text: str, file: str, by_name: bool) -> Named:
    """Empty if the text is no table. Unless a range is wanted `by_name`, the weights are the range,
    whatever actions stand beside them."""
    if row := _WEIGHED_ROW(text):  # MonkerSolver's hand, weight and EV, with no header
        hands, weights = _columns(["hand", "weight"], read_rows(text, file, row[1]), file, FIGURES)
        return _weighed(hands, weights, file, percents=False)
    head = islice(io.StringIO(text[: LINES_SEARCHED * _LONGEST_LINE]), LINES_SEARCHED)
    words = Vocabulary("hand", _is_name, looks_like_hands)
    header = find_header([line[:_LONGEST_LINE] for line in head], file, words)
    if (
        not header
        or not header.merit.known_names
        or not (header.cells[1:] or header.merit.heads_data)
    ):
        return []
    rows = read_rows(text, file, header.separator, header.end)
    columns = _columns(header.cells, rows, file)
    hands = _hands(columns, file)
    return _ranges(hands, [column for column in columns if column is not hands], file, by_name)


def _is_name(cell: str) -> bool:
    is_short = len(cell) < 30 and not re.search("[:,;]", cell)
    return is_short and bool(_HANDS(squashed(cell)) or _WEIGHT_WORD.search(cell) or _ACTION(cell))


def _columns(names: list[str], blocks: Iterable[Block], file: str, spare: str = "") -> list[Column]:
    """`spare` is a pattern for what a row can have after its named cells."""
    cells, lines, is_spare = [list[str]() for _ in names], list[int](), re.compile(spare).fullmatch
    for block in blocks:
        is_row = [_is_row(row, names) for row in block.rows]
        numbers, rows = list(compress(block.lines, is_row)), compress(block.rows, is_row)
        # The header goes first, so that there is a column for each name.
        columns = [list(map(str.strip, own[1:])) for own in zip_longest(names, *rows, fillvalue="")]
        for extra in columns[len(names) :]:
            if not is_spare("".join(extra)):
                line = next(n for n, cell in zip(numbers, extra, strict=True) if not is_spare(cell))
                raise RangeError(f"line {line:,} of {file} has more cells than {listing(names)}")
        lines += numbers
        for own, more in zip(cells, columns, strict=False):
            own += more
    return [Column(name, own, lines) for name, own in zip(names, cells, strict=True)]


def _is_row(row: list[str], names: list[str]) -> bool:
    """Not an empty one or the totals, nor the header, which comes again where files were joined."""
    text = "".join(row).strip()
    return bool(text) and row != names and not _IS_TOTALS(text)


def _hands(columns: list[Column], file: str) -> Column:
    def holds_hands(column: Column) -> bool:
        cells = column.cells[:LINES_SEARCHED]
        return 2 * sum(bool(looks_like_hands(cell)) for cell in cells) > len(cells)

    found = [column for column in columns if holds_hands(column)]
    found = [column for column in found if _HANDS(squashed(column.name))] or found
    found = [column for column in found if not column.holds_numbers] or found  # 75 is a hand too
    if len(found) != 1:
        names = listing([quote(column.name) for column in found or columns[:20]])
        fault = "several columns of hands" if found else "no column of hands among"
        raise RangeError(f"{file} has {fault} {names}; it needs one, named hand")
    found[0].check_filled(file)
    return found[0]


def _ranges(hands: Column, others: list[Column], file: str, by_name: bool) -> Named:
    weights, actions, labels = [], [], []
    for column in others:
        if not column.name or _OTHER(column.name) or not any(column.cells):
            continue
        if not squashed(_WEIGHT_WORD.sub("", column.name).lower().replace("range", "")):
            weights.append(column)
        elif _LABEL(squashed(column.name)) or not column.holds_numbers:
            labels.append(column)
        elif _ACTION(column.name) or column.can_be_weights:
            actions.append(column)
    for column in labels:
        if _LABEL(squashed(column.name)):
            column.check_filled(file)
    if weights[1:]:
        weights, actions = [], weights + actions
    if weights and not (actions and by_name):
        return _weighed(hands, weights[0], file, labels)
    if not actions:
        unread = [one for one in others if one.name and any(one.cells) and one not in labels]
        if names := [quote(column.name) for column in unread if column.holds_numbers]:
            warn(f"{file} has no weights, only {listing(names)}, so each hand counts in full")
        return _labelled(hands, [1.0] * len(hands.cells), labels, ())
    if not (by_name or actions[1:] or _ACTION(actions[0].name)):
        warn(f"the column {quote(actions[0].name)} of {file} is read as the range's weights")
    shares = read_weights(actions, file)
    if weights:
        (held,) = read_weights(weights, file)
        # The actions are shares of the weight, unless they already add up to it.
        if any(sum(row) > own + ROUNDING for own, *row in zip(held, *shares, strict=True)):
            shares = [list(map(mul, held, own)) for own in shares]
        actions, shares = weights + actions, [held, *shares]
    names = [_WEIGHT_WORD.sub("", column.name).strip(" _%()") or column.name for column in actions]
    pairs = zip(names, shares, strict=True)
    return [found for name, own in pairs for found in _labelled(hands, own, labels, (name,))]


def _weighed(
    hands: Column, weights: Column, file: str, labels: Sequence[Column] = (), percents: bool = True
) -> Named:
    weights.check_filled(file)
    return _labelled(hands, read_weights([weights], file, percents)[0], labels, ())


def _labelled(hands: Column, weights: list[float], labels: Sequence[Column], last: Path) -> Named:
    """Labels narrow each other down, as seat and action do. But columns that share their labels
    stand side by side, as one for each seat with its actions does."""
    cells = hands.cells
    values = [{cell.lower() for cell in column.cells} - BLANKS for column in labels]
    if sum(map(len, values)) > len(set().union(*values)) and len(set(cells)) == len(cells):
        paths = [[(column.name, cell, *last) for cell in column.cells] for column in labels]
        return [found for own in paths for found in grouped(cells, weights, own)]
    if not labels:
        return grouped(cells, weights, repeat(last or ("weight",)))
    rows = zip(*[column.cells for column in labels], strict=True)
    return grouped(cells, weights, [(*[n or "blank" for n in row], *last) for row in rows])
