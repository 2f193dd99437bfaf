"""Reads a table of hands as people save it: finds its header and its separator, and streams it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice, product

import pokerodds as po
from pokerodds.base.errors import listing, quote

from .textfile import Source

MAX_LINE = 100_000  # characters
_BLOCK = 1 << 16
_LINES_SEARCHED = 100  # for the header
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_ROLES = {
    "hand": "hand",
    "board": "board",
    "opponents": "opponents",
    "dead": "dead",
    "deadcards": "dead",
}
# Columns that sound as if they would be read, by what is used in their place.
_LOOKALIKES = {
    "board": re.compile("board|community|flop|^turn|^river").search,
    "opponents": re.compile("opp|players|villains").search,
    "dead": re.compile("dead|discard|muck").search,
    "--game": re.compile("^(game|variant)(type)?$").search,
}


class Sheet:
    """A CSV or TSV file with a `hand` column, or a plain list with one hand to a line."""

    def __init__(self, source: Source) -> None:
        self.name = source.name
        self.notes: list[str] = []
        lines = chain.from_iterable(_blocks(source))
        head = list(islice(lines, _LINES_SEARCHED))
        self._skipped, self.separator, self.header = self._find_header(head)
        self._lines = chain(head[self._skipped :], lines)
        self.columns = self._find_columns()

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of its first line. Blank rows come too."""
        if not self.separator:
            for number, line in enumerate(self._lines, self._skipped + 1):
                yield number, [_whole_line(line)]
            return
        reader = csv.reader(
            self._lines, delimiter=self.separator, strict=True, skipinitialspace=True
        )
        number = first = self._skipped + 1
        try:
            for row in reader:
                yield number, row
                number = first + reader.line_num
        except csv.Error:
            raise po.PokerError(
                f"line {number:,} of {self.name} opens a quote that does not close at the end of "
                'its cell; close it, and write a quote inside a cell as ""'
            ) from None

    def _find_header(self, head: list[str]) -> tuple[int, str, list[str]]:
        """The lines before the rows, the separator ("" for one column) and the column names."""
        candidates = [
            (len({*map(_role, cells)} - {None}), len(cells) > 1, -at, separator, cells)
            for at, line in enumerate(head)
            for separator in _SEPARATORS
            if "hand" in map(_role, cells := _split(line, separator))
        ]
        if not candidates:
            self._check_plain_list(head)
            return 0, "", ["hand"]
        best = max(candidates)
        _, several, before, separator, cells = best
        rivals = [_SEPARATORS[one[3]] for one in candidates if one[:3] == best[:3]]
        if several and len(rivals) > 1:
            raise po.PokerError(
                f"the header on line {1 - before} of {self.name} mixes {listing(rivals)}; "
                "separate the columns with one of them"
            )
        if any(_words(line) and not line.startswith("sep=") for line in head[:-before]):
            self.notes.append(
                f"the header is on line {1 - before}; the lines above it are left out"
            )
        return 1 - before, separator if several else "", [cell.strip() for cell in cells]

    def _check_plain_list(self, head: list[str]) -> None:
        lines = [_whole_line(line) for line in head if _words(line)]
        if not lines:
            raise po.PokerError(f"{self.name} is empty")
        looks_like_header = not _is_cards(lines[0]) and re.search("[,;\t|]", lines[0])
        if looks_like_header or not any(map(_is_cards, lines)):
            raise po.PokerError(
                f"{self.name} has no column named hand, and is not a list of hands; "
                f"its first line is {quote(lines[0])}. Name the column with the cards hand"
            )

    def _find_columns(self) -> dict[str, int]:
        columns: dict[str, int] = {}
        for at, name in enumerate(self.header):
            role = _role(name)
            if role in columns:
                raise po.PokerError(f"{self.name} has two {role} columns; rename one")
            if role:
                columns[role] = at
        for name, (role, sounds_like) in product(self.header, _LOOKALIKES.items()):
            if role not in columns and sounds_like(_words(name)):
                used = f"{role} sets it" if role.startswith("-") else f"name it {role} to use it"
                self.notes.append(f"the column {quote(name)} is only carried; {used}")
        return columns


def _blocks(source: Source) -> Iterator[io.StringIO]:
    """Whole lines, many at a time, none of them past the limit."""
    lines = 0
    while block := source.stream.read(_BLOCK):
        block += source.stream.readline(MAX_LINE + 1)
        if "\0" in block:
            line = lines + block.count("\n", 0, block.index("\0")) + 1
            raise po.PokerError(f"line {line:,} of {source.name} is not text; save it as CSV")
        start = block.rfind("\n", 0, -1) + 1
        if len(block[start:].rstrip("\n")) > MAX_LINE:
            line = lines + block.count("\n", 0, start) + 1
            raise po.PokerError(
                f"line {line:,} of {source.name} passes the limit of {MAX_LINE:,} characters"
            )
        lines += block.count("\n")
        yield io.StringIO(block)


def _split(line: str, separator: str) -> list[str]:
    """The cells of a header, without the empty ones that spreadsheets leave at the end."""
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    filled = max((at for at, cell in enumerate(cells, 1) if cell.strip()), default=0)
    return cells[: max(filled, min(len(cells), 2))] if filled == 1 else cells[:filled]


def _whole_line(line: str) -> str:
    return line.strip().rstrip(",;").strip('"')


def _words(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()


def _role(name: str) -> str | None:
    return _ROLES.get(re.sub(r"[\s_\ufeff\u200b]+", "", name).lower())


def _is_cards(text: str) -> bool:
    try:
        return bool(po.parse_cards(text))
    except po.CardError:
        return False
