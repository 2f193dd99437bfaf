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
from pokerodds.io.headers import BLANKS, LINES_SEARCHED, Vocabulary, find_header, squashed
from pokerodds.io.rows import Block, read_rows
from pokerodds.ranges.scanner import ROUNDING

from .columns import IS_FOLD, Column, Named, Path, grouped, looks_like_hands, read_weights

_HANDS = re.compile(r"(starting|hole)?(hand|combo|card|holding|range)s?(name|class)?").fullmatch
_WEIGHT_WORD = re.compile(
    r"(?i)(?<![a-z])(weights?|freq\w*|prob\w*|percent\w*|pct|share|reach)(?![a-z])"
)
_ACTION = re.compile(r"(?i)open|rfi|raise|call|bet|check|limp|shove|jam|push|all.?in|defend").search
_IS_DECISION = re.compile(r"(?i)action|decision|fold|[rcf]$").match
_LABEL = re.compile(
    r"(?:seat|position|pos|player|stack|depth|(size|sizing))s?(?:bb|name|size|depth)?"
).fullmatch
# What is said about a hand, and has no bearing on whether it is held. A figure can be an action's
# own, as "raise EV" is; a remark's word gives way to any other, as in "raise chance".
_FIGURE = re.compile(
    r"(?i)(?<![a-z])(ev|eq|eqr|equity|win|tie|lose|stderr|count|matchup|rank|score)s?(?![a-z])"
).search
_REMARK = re.compile(
    r"(?i)(?<![a-z])(chance|combo|id|index|place|top|strength|note|remark|comment|description|type"
    r"|category|suited)s?(?![a-z])"
).search
_ONLY_WEIGHT = re.compile(r"|range|combo|hand").fullmatch
_MOST_COLUMNS = 200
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
        if _adds_up_to_one(text, row[1]):
            warn(
                f"{file} has no header, so its second column is read as the weights; but each row "
                "adds up to 1, so if those are actions, name them in a first line: hand,fold,raise"
            )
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
    if len(header.cells) > _MOST_COLUMNS:
        raise RangeError(f"{file} has more columns than the limit of {_MOST_COLUMNS}")
    names = ["" if cell.startswith("Unnamed: ") else cell for cell in header.cells]  # from pandas
    rows = read_rows(text, file, header.separator, header.end)
    # An EV may go unnamed, but not a number that could be the rest of 0,5.
    columns = _columns(names, rows, file, r"|\d*+[-.][-\d.]++")
    return _ranges(_hands(columns, file), columns, file, by_name)


def _adds_up_to_one(text: str, separator: str) -> bool:
    rows = [line.split(separator)[1:] for line in text[:_LONGEST_LINE].split()[:20]]
    try:
        totals = [sum(map(float, row)) if row[1:] else 0 for row in rows]
    except ValueError:
        return False
    return len(totals) > 1 and all(abs(total - 1) < ROUNDING for total in totals)


def _is_name(cell: str) -> bool:
    is_short = len(cell) < 30 and not re.search("[:,;]", cell)
    return is_short and bool(_HANDS(squashed(cell)) or _WEIGHT_WORD.search(cell) or _ACTION(cell))


def _columns(names: list[str], blocks: Iterable[Block], file: str, spare: str) -> list[Column]:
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
        shares = squashed(column.name) == "range"  # such as 15%
        fitting = [looks_like_hands(cell) or (shares and cell.endswith("%")) for cell in cells]
        return 2 * sum(map(bool, fitting)) > len(cells)

    found = [column for column in columns if holds_hands(column)]
    found = [column for column in found if _HANDS(squashed(column.name))] or found
    found = [column for column in found if not column.holds_numbers] or found  # 75 is a hand too
    if len(found) != 1:
        names = listing([quote(column.name) for column in found or columns[:20]])
        fault = "several columns of hands" if found else "no column of hands among"
        raise RangeError(f"{file} has {fault} {names}; it needs one, named hand")
    found[0].check_filled(file)
    return found[0]


def _sorted(hands: Column, columns: list[Column]) -> tuple[list[Column], ...]:
    """The columns of weights, of actions and of labels."""
    weights, actions, labels = [], [], []
    for column in columns:
        name, is_text = column.name, not column.holds_numbers
        if column is hands or not any(column.cells) or _FIGURE(name):
            continue
        if _WEIGHT_WORD.search(name) and _ONLY_WEIGHT(squashed(_WEIGHT_WORD.sub("", name))):
            weights.append(column)
        elif not name or (_REMARK(name) and not _ACTION(name)):
            labels += [column] * (is_text and _holds_decisions(column))
        elif is_text or _LABEL(squashed(name)):
            labels.append(column)
        elif _ACTION(name) or column.can_be_weights:
            actions.append(column)
    if not (weights or actions):  # then a column with no name, after the hands, must be meant
        after = [one for one in columns[columns.index(hands) :] if not one.name and any(one.cells)]
        numbers = [one for one in after if one.holds_numbers and one.can_be_weights]
        actions = [one._replace(name=f"number {columns.index(one) + 1}") for one in numbers]
    if weights[1:]:
        plain = [column for column in weights if squashed(column.name) == "weight"][:1]
        weights, actions = plain, [one for one in weights if one not in plain] + actions
    return weights, actions, labels


def _holds_decisions(column: Column) -> bool:
    words = [cell for cell in {column.name, *column.cells} if len(cell.split()) < 3]
    return any(_ACTION(word) or _IS_DECISION(word) for word in words)


def _check_suits(hands: Column, others: list[Column], file: str) -> None:
    for column in others:
        if "suited" in column.name.lower() or "offsuit" in map(str.lower, column.cells[:200]):
            for hand, line in zip(hands.cells, hands.lines, strict=True):
                if len(hand) == 2 and hand[0] != hand[1]:
                    raise RangeError(
                        f"line {line:,} of {file} has {hand}, and its suits in the column "
                        f"{quote(column.name)}; write {hand}s or {hand}o"
                    )


def _ranges(hands: Column, columns: list[Column], file: str, by_name: bool) -> Named:
    others = [column for column in columns if column is not hands]
    _check_suits(hands, others, file)
    weights, actions, labels = _sorted(hands, columns)
    for column in labels:
        # An empty cell there is most likely a merged one.
        kind = _LABEL(squashed(column.name))
        if (kind and not kind[1]) or columns.index(column) < columns.index(hands):
            column.check_filled(file)
    if weights and labels and not by_name and len(set(hands.cells)) == len(hands.cells):
        labels = [one for one in labels if _LABEL(squashed(one.name)) or _holds_decisions(one)]
    if weights and not (actions and by_name):
        return _weighed(hands, weights[0], file, labels)
    if not actions:
        unread = [one for one in others if one.name and any(one.cells) and one not in labels]
        if names := [quote(column.name) for column in unread if column.holds_numbers]:
            warn(f"{file} has no weights, only {listing(names)}, so each hand counts in full")
        return _labelled(hands, [1.0] * len(hands.cells), labels, ())
    if not (by_name or actions[1:] or _ACTION(actions[0].name) or IS_FOLD(actions[0].name)):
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
