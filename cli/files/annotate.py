"""Works out the columns that `batch` adds to each row."""

import re
import time
from collections.abc import Iterator
from typing import Any

import pokerodds as po
from pokerodds.analysis.odds import read_hole
from pokerodds.base.errors import quote
from pokerodds.base.limits import MAX_OPPONENTS, whole_number
from pokerodds.cards.card import card_set, union
from pokerodds.hands.strength import Ranker
from pokerodds.rules.games import HOLDEM, find_game
from pokerodds.tables.rankings import category_numbers

from .sheets import Sheet

_CHUNK_ROWS = 256
_CHUNK_SECONDS = 0.1  # slow rows are passed on sooner
_LINES_NAMED = 5
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,9})(?:\.0*|,00?)?").fullmatch  # not 1,000
_BLANKS = {"-", "na", "n/a", "nan", "none", "null"}  # as R, pandas and people write no value
_CATEGORY_NAMES = [category.name.lower() for category in po.Category]

Row = list[Any]


class Annotator:
    def __init__(self, sheet: Sheet, game: str, opponents: int | None) -> None:
        self._sheet, self._game = sheet, find_game(game)
        if opponents is not None:
            whole_number("--opponents", opponents, 1, MAX_OPPONENTS)
        self._opponents = opponents
        self._with_odds = opponents is not None or "opponents" in sheet.columns
        if opponents is not None and self._game != HOLDEM:
            raise po.PokerError(f"odds against opponents are for holdem, not {self._game.name}")
        self._added = ["category", "strength", *["win", "tie", "equity"] * self._with_odds, "error"]
        self.header = [*map(self._carried_name, sheet.header), *self._added]
        self.rows = self.bad_rows = self.unanswered = 0
        self.first_bad_lines: list[int] = []
        name = self._game.high.name
        self._ranker = Ranker(self._game)
        self._categories = [_CATEGORY_NAMES[c % 10] for c in category_numbers(name)]
        places = sheet.columns["hand"], sheet.columns.get("board"), sheet.columns.get("dead")
        self._layout = len(sheet.header), *places

    def chunks(self) -> Iterator[list[Row]]:
        """The finished rows, in order."""
        chunk: list[Row] = []
        due = time.monotonic() + _CHUNK_SECONDS
        for line, cells in self._sheet.rows():
            if not self._with_odds and self._ranked_quickly(cells):
                chunk.append(cells)
            elif any(map(str.strip, cells)):
                chunk.append(self._finish(line, cells))
            if len(chunk) == _CHUNK_ROWS or (self._with_odds and time.monotonic() > due):
                self.rows += len(chunk)
                yield chunk
                chunk, due = [], time.monotonic() + _CHUNK_SECONDS
        self.rows += len(chunk)
        yield chunk

    def _ranked_quickly(self, row: Row) -> bool:
        """The short cut for the common row: plain cards that only need ranking."""
        width, hand_at, board_at, dead_at = self._layout
        if len(row) != width or (dead_at is not None and row[dead_at]):
            return False
        board = "" if board_at is None else row[board_at]
        strength = self._ranker.plain_strength(row[hand_at], board)
        if strength is None:
            return False
        row += self._categories[strength], strength, None
        return True

    def _carried_name(self, name: str) -> str:
        if name.lower() not in self._added:
            return name
        self._sheet.notes.append(f"the file's own {name} column is kept as input_{name}")
        return f"input_{name}"

    def _finish(self, line: int, cells: list[str]) -> Row:
        width = len(self._sheet.header)
        row, extra = (cells + [""] * width)[:width], cells[width:]
        try:
            if any(map(str.strip, extra)):
                row[-1] = self._sheet.separator.join([row[-1], *extra])
                raise po.PokerError(
                    f"the row has {len(cells)} cells but the header has {width}; "
                    f"put quotes around a cell that holds {self._sheet.separator!r}"
                )
            return [
                *row,
                *self._results({k: row[at] for k, at in self._sheet.columns.items()}),
                None,
            ]
        except po.TableError:
            raise
        except po.PokerError as error:
            self.bad_rows += 1
            if len(self.first_bad_lines) < _LINES_NAMED:
                self.first_bad_lines.append(line)
            return [*row, *[None] * (len(self._added) - 1), str(error)]

    def _results(self, cells: dict[str, str]) -> Row:
        game = self._game
        hand, shown, gone, seats = (
            "" if (text := cells.get(role, "").strip()).lower() in _BLANKS else text
            for role in ("hand", "board", "dead", "opponents")
        )
        board, dead = card_set(shown), card_set(gone)
        hole = read_hole(hand, suits_matter=bool(board | dead) or game != HOLDEM)
        game.check_in_deck(union({"the hand": hole, "the board": board, "the dead cards": dead}))
        if not hole:
            raise po.DealError("the hand is empty")
        results: Row = [None, None]
        if not (game.board and hole.bit_count() == game.hole and board.bit_count() < 3):
            strength = self._ranker.strength(hole, board)
            results = [self._categories[strength], strength]
        opponents = self._read_opponents(seats)
        if opponents is None:
            self.unanswered += results[0] is None
            return results + [None] * 3 * self._with_odds
        if game != HOLDEM:
            raise po.DealError(f"odds against opponents are for holdem, not {game.name}")
        odds = po.odds(hand, shown, opponents, gone)
        return [*results, float(odds.win), float(odds.tie), float(odds.equity)]

    def _read_opponents(self, text: str) -> int | None:
        number = _WHOLE_NUMBER(text)
        if text and not number:
            raise po.DealError(f"opponents must be a whole number, not {quote(text)}")
        return int(number[1]) if number else self._opponents
