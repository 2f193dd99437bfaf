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
from pokerodds.io.headers import BLANKS, LINES_SEARCHED, Vocabulary, find_header, normalize_name
from pokerodds.io.rows import RowBlock, read_rows
from pokerodds.ranges.scanner import ROUNDING

from .columns import (
    IS_FOLD,
    CellColumn,
    NamedRanges,
    RangePath,
    group_into_ranges,
    looks_like_hands,
    read_weights,
)

# The name of the column of hands, in lower case with only its letters: "hand" or "holecards".
_HANDS_NAME = re.compile(
    r"(starting|hole)?(hand|combo|card|holding|range)s?(name|class)?"
).fullmatch
# A word for a weight in a column's name, as in "Weight" or "raise freq".
_WEIGHT_WORD = re.compile(
    r"(?i)(?<![a-z])(weights?|freq\w*|prob\w*|percent\w*|pct|share|reach)(?![a-z])"
)
_ACTION = re.compile(r"(?i)open|rfi|raise|call|bet|check|limp|shove|jam|push|all.?in|defend").search
_IS_DECISION = re.compile(r"(?i)action|decision|fold|[rcf]$").match
# The name of a column that says which range a row is in: "position", "stackbb" or "size".
_LABEL = re.compile(
    r"(?:seat|position|pos|player|stack|depth|(size|sizing))s?(?:bb|name|size|depth)?"
).fullmatch
# Columns that describe a hand, and have no bearing on whether it is held. A figure is skipped even
# with an action in its name, as "raise EV" is. A remark is not, so "raise chance" is an action.
_FIGURE = re.compile(
    r"(?i)(?<![a-z])(ev|eq|eqr|equity|win|tie|lose|stderr|count|matchup|rank|score)s?(?![a-z])"
).search
_REMARK = re.compile(
    r"(?i)(?<![a-z])(chance|combo|id|index|place|top|strength|note|remark|comment|description|type"
    r"|category|suited)s?(?![a-z])"
).search
_ONLY_WEIGHT = re.compile(r"|range|combo|hand").fullmatch  # what is left of "range weight"
_MOST_COLUMNS = 200
_IS_TOTALS = re.compile(r"(?i)(totals?|sum)(?![a-z])|```").match
_LONGEST_LINE = 10_000  # of those that are searched for the header
FIGURES = r"(?>NaN|N/?A|[^\nA-DF-Za-df-z])*+"  # such as an EV
WEIGHT = r"(?:\d(?>[.,]\d++|)[eE][-+]\d{1,3}|[01](?>[.,]\d*+|)|[.,]\d++)(?![\d.])"  # 0.5 or 5e-1
HAND = r"[2-9TJQKAtjqka(][\w()]{1,17}+"  # AKs, AhKh or MonkerSolver's (AK)(QJ)
# An EV may go unnamed at the end of a row, but not a number that could be the rest of 0,5.
_UNNAMED_FIGURE = r"|\d*+[-.][-\d.]++"
# A hand, its weight and perhaps more figures, as in "AKs,0.5,12.3".
_WEIGHTED_ROW = re.compile(rf'\s*+"?{HAND}"? *+([,;\t]) *+"?{WEIGHT}{FIGURES}(?:\n|\Z)').match


def read_table(text: str, file: str, by_name: bool) -> NamedRanges:
    """The ranges in a table, or an empty list if the text is no table.

    Unless a range is wanted `by_name`, the column of weights is the range, whatever actions the
    table also has.
    """
    if row := _WEIGHTED_ROW(text):  # MonkerSolver's hand, weight and EV, with no header
        hands, weights = _read_columns(
            ["hand", "weight"], read_rows(text, file, row[1]), file, FIGURES
        )
        if _adds_up_to_one(text, row[1]):
            warn(
                f"{file} has no header, so its second column is read as the weights; but each row "
                "adds up to 1, so if those are actions, name them in a first line: hand,fold,raise"
            )
        return _ranges_by_weight(hands, weights, file, percents=False)
    head = islice(io.StringIO(text[: LINES_SEARCHED * _LONGEST_LINE]), LINES_SEARCHED)
    vocabulary = Vocabulary("hand", _is_column_name, looks_like_hands)
    header = find_header([line[:_LONGEST_LINE] for line in head], file, vocabulary)
    if not header or not header.score.known_names:
        return []
    if len(header.cells) < 2 and not header.score.has_data_below:
        return []
    if len(header.cells) > _MOST_COLUMNS:
        raise RangeError(f"{file} has more columns than the limit of {_MOST_COLUMNS}")
    names = ["" if cell.startswith("Unnamed: ") else cell for cell in header.cells]  # from pandas
    rows = read_rows(text, file, header.separator, header.end)
    columns = _read_columns(names, rows, file, spare=_UNNAMED_FIGURE)
    return _ranges_of_table(_find_hands_column(columns, file), columns, file, by_name)


def _adds_up_to_one(text: str, separator: str) -> bool:
    """Whether the numbers in each of the first rows add up to 1, as actions' shares would."""
    rows = [line.split(separator)[1:] for line in text[:_LONGEST_LINE].split()[:20]]
    try:
        totals = [sum(map(float, row)) if row[1:] else 0 for row in rows]
    except ValueError:
        return False
    return len(totals) > 1 and all(abs(total - 1) < ROUNDING for total in totals)


def _is_column_name(cell: str) -> bool:
    is_short = len(cell) < 30 and not re.search("[:,;]", cell)
    return is_short and bool(
        _HANDS_NAME(normalize_name(cell)) or _WEIGHT_WORD.search(cell) or _ACTION(cell)
    )


def _read_columns(
    names: list[str], blocks: Iterable[RowBlock], file: str, spare: str
) -> list[CellColumn]:
    """The table's cells by column. `spare` matches what a row may have after its named cells."""
    cells, lines, is_spare = [list[str]() for _ in names], list[int](), re.compile(spare).fullmatch
    for block in blocks:
        is_row = [_is_data_row(row, names) for row in block.rows]
        numbers, rows = list(compress(block.lines, is_row)), compress(block.rows, is_row)
        # The header goes first, so that there is a column for each name.
        with_names = zip_longest(names, *rows, fillvalue="")
        columns = [list(map(str.strip, column[1:])) for column in with_names]
        for extra in columns[len(names) :]:
            if not is_spare("".join(extra)):
                line = next(n for n, cell in zip(numbers, extra, strict=True) if not is_spare(cell))
                raise RangeError(f"line {line:,} of {file} has more cells than {listing(names)}")
        lines += numbers
        for column_cells, more in zip(cells, columns, strict=False):
            column_cells += more
    return [
        CellColumn(name, column_cells, lines)
        for name, column_cells in zip(names, cells, strict=True)
    ]


def _is_data_row(row: list[str], names: list[str]) -> bool:
    """Whether a row holds data: it is not empty, the totals, or the header of a joined file."""
    text = "".join(row).strip()
    return bool(text) and row != names and not _IS_TOTALS(text)


def _find_hands_column(columns: list[CellColumn], file: str) -> CellColumn:
    """The one column that holds the hands. Raises if there is none, or several."""

    def holds_hands(column: CellColumn) -> bool:
        cells = column.cells[:LINES_SEARCHED]
        shares = normalize_name(column.name) == "range"  # such as 15%
        fitting = [looks_like_hands(cell) or (shares and cell.endswith("%")) for cell in cells]
        return 2 * sum(map(bool, fitting)) > len(cells)

    candidates = [column for column in columns if holds_hands(column)]
    candidates = [
        column for column in candidates if _HANDS_NAME(normalize_name(column.name))
    ] or candidates
    candidates = [
        column for column in candidates if not column.holds_numbers
    ] or candidates  # 75 is a hand too
    if len(candidates) != 1:
        names = listing([quote(column.name) for column in candidates or columns[:20]])
        fault = "several columns of hands" if candidates else "no column of hands among"
        raise RangeError(f"{file} has {fault} {names}; it needs one, named hand")
    candidates[0].check_filled(file)
    return candidates[0]


def _classify_columns(hands: CellColumn, columns: list[CellColumn]) -> tuple[list[CellColumn], ...]:
    """The columns of weights, of actions and of labels."""
    weights, actions, labels = [], [], []
    for column in columns:
        name, is_text = column.name, not column.holds_numbers
        if column is hands or not any(column.cells) or _FIGURE(name):
            continue
        if _WEIGHT_WORD.search(name) and _ONLY_WEIGHT(normalize_name(_WEIGHT_WORD.sub("", name))):
            weights.append(column)
        elif not name or (_REMARK(name) and not _ACTION(name)):
            if is_text and _holds_decisions(column):
                labels.append(column)
        elif is_text or _LABEL(normalize_name(name)):
            labels.append(column)
        elif _ACTION(name) or column.can_be_weights:
            actions.append(column)
    if not (weights or actions):  # then a column with no name, after the hands, must be meant
        for column in columns[columns.index(hands) :]:
            is_unnamed = not column.name and any(column.cells)
            if is_unnamed and column.holds_numbers and column.can_be_weights:
                actions.append(column._replace(name=f"number {columns.index(column) + 1}"))
    if len(weights) > 1:
        plain = [column for column in weights if normalize_name(column.name) == "weight"][:1]
        weights, actions = plain, [column for column in weights if column not in plain] + actions
    return weights, actions, labels


def _holds_decisions(column: CellColumn) -> bool:
    words = [cell for cell in {column.name, *column.cells} if len(cell.split()) < 3]
    return any(_ACTION(word) or _IS_DECISION(word) for word in words)


def _check_suits(hands: CellColumn, others: list[CellColumn], file: str) -> None:
    """Refuses a table that has "AK" in one column and whether it is suited in another."""
    for column in others:
        if "suited" in column.name.lower() or "offsuit" in map(str.lower, column.cells[:200]):
            for hand, line in zip(hands.cells, hands.lines, strict=True):
                if len(hand) == 2 and hand[0] != hand[1]:
                    raise RangeError(
                        f"line {line:,} of {file} has {hand}, and its suits in the column "
                        f"{quote(column.name)}; write {hand}s or {hand}o"
                    )


def _ranges_of_table(
    hands: CellColumn, columns: list[CellColumn], file: str, by_name: bool
) -> NamedRanges:
    """The ranges that a table's weights, actions and labels make of its hands."""
    others = [column for column in columns if column is not hands]
    _check_suits(hands, others, file)
    weights, actions, labels = _classify_columns(hands, columns)
    for column in labels:
        # An empty cell there is most likely a merged one.
        kind = _LABEL(normalize_name(column.name))
        if (kind and not kind[1]) or columns.index(column) < columns.index(hands):
            column.check_filled(file)
    if weights and labels and not by_name and len(set(hands.cells)) == len(hands.cells):
        labels = [
            column
            for column in labels
            if _LABEL(normalize_name(column.name)) or _holds_decisions(column)
        ]
    if weights and not (actions and by_name):
        return _ranges_by_weight(hands, weights[0], file, labels)
    if not actions:
        unread = [
            column
            for column in others
            if column.name and any(column.cells) and column not in labels
        ]
        if names := [quote(column.name) for column in unread if column.holds_numbers]:
            warn(f"{file} has no weights, only {listing(names)}, so each hand counts in full")
        return _ranges_by_label(hands, [1.0] * len(hands.cells), labels, ())
    if not (by_name or actions[1:] or _ACTION(actions[0].name) or IS_FOLD(actions[0].name)):
        warn(f"the column {quote(actions[0].name)} of {file} is read as the range's weights")
    shares = read_weights(actions, file)
    if weights:
        (held,) = read_weights(weights, file)
        # The actions are shares of the weight, unless they already add up to it.
        if any(sum(row) > weight + ROUNDING for weight, *row in zip(held, *shares, strict=True)):
            shares = [list(map(mul, held, action_shares)) for action_shares in shares]
        actions, shares = weights + actions, [held, *shares]
    names = [_WEIGHT_WORD.sub("", column.name).strip(" _%()") or column.name for column in actions]
    ranges: NamedRanges = []
    for name, action_shares in zip(names, shares, strict=True):
        ranges += _ranges_by_label(hands, action_shares, labels, (name,))
    return ranges


def _ranges_by_weight(
    hands: CellColumn,
    weights: CellColumn,
    file: str,
    labels: Sequence[CellColumn] = (),
    percents: bool = True,
) -> NamedRanges:
    weights.check_filled(file)
    return _ranges_by_label(hands, read_weights([weights], file, percents)[0], labels, ())


def _ranges_by_label(
    hands: CellColumn, weights: list[float], labels: Sequence[CellColumn], last: RangePath
) -> NamedRanges:
    """The ranges that the labels split the hands into. Each one's path ends in `last`.

    Labels narrow each other down, as seat and action do. But columns that share their labels stand
    side by side, as one for each seat with its actions does.
    """
    cells = hands.cells
    values = [{cell.lower() for cell in column.cells} - BLANKS for column in labels]
    if sum(map(len, values)) > len(set().union(*values)) and len(set(cells)) == len(cells):
        ranges: NamedRanges = []
        for column in labels:
            paths = [(column.name, cell, *last) for cell in column.cells]
            ranges += group_into_ranges(cells, weights, paths)
        return ranges
    if not labels:
        return group_into_ranges(cells, weights, repeat(last or ("weight",)))
    rows = zip(*[column.cells for column in labels], strict=True)
    paths = [(*[label or "blank" for label in row], *last) for row in rows]
    return group_into_ranges(cells, weights, paths)
