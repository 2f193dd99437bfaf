"""Works out the columns that `batch` adds to each row."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import repeat
from operator import itemgetter
from typing import Any

import pokerodds as po
from pokerodds.analysis.odds import read_hole
from pokerodds.base.command_lines import command_line_argument
from pokerodds.base.errors import error_message, quote
from pokerodds.base.limits import MAX_OPPONENTS, whole_number
from pokerodds.cards.card import Cards, CardSet, card_set, cards_in, union
from pokerodds.hands.ranker import Ranker
from pokerodds.io.headers import BLANKS
from pokerodds.io.rows import RowBlock
from pokerodds.rules.games import HOLDEM, Game
from pokerodds.tables.rankings import category_numbers

from .columns import Layout, SurveyedColumn
from .names import is_cards
from .spreadsheet import Spreadsheet
from .villains import RowMatchup, bulk_equities

_CHUNK_SECONDS = 0.1  # slow rows are passed on this often
_LINES_NAMED = 5
# A whole number as a spreadsheet may write it: "2", "2.0", "2,00" or "2e0", but not "1,000".
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,9})(?:(?:\.0*)?(?:[eE]\+?0+)?|,00?)").fullmatch
_CATEGORY_NAMES = [category.name.lower() for category in po.Category]

Row = list[Any]


class LineTally:
    """Counts the rows of some kind, and remembers where the first few are."""

    def __init__(self) -> None:
        self.count, self._first = 0, list[str]()

    def add(self, line: object) -> None:
        self.count += 1
        if self.count <= _LINES_NAMED:
            self._first.append(str(line))

    def __str__(self) -> str:
        several = self.count > 1 or "-" in self._first[0]
        noun = "lines" if several else "line"
        more = ", ..." if self.count > _LINES_NAMED else ""
        return f"{noun} {', '.join(self._first)}{more}"


class Annotator:
    """Adds each row's category, strength and odds, or else its error, to a table of hands."""

    def __init__(
        self,
        table: Spreadsheet,
        layout: Layout,
        game: Game,
        opponents: int | None,
        versus: str | None,
    ) -> None:
        self._table, self._layout, self._game, self._opponents = table, layout, game, opponents
        if opponents is not None:
            whole_number("--opponents", opponents, 1, MAX_OPPONENTS)
            if game != HOLDEM:
                raise po.PokerError(f"odds against opponents are for holdem, not {game.name}")
        self._with_odds = opponents is not None or "opponents" in layout.roles
        self._versus, self._with_villain = versus, versus is not None or "villain" in layout.roles
        if opponents is not None and self._with_villain:
            unused = "--vs" if versus else "the villain column"
            table.notes.append(
                f"with -n, the odds are against random hands, and {unused} is not used"
            )
            self._with_villain = False
        self._with_odds |= self._with_villain
        odds_columns = ["win", "tie", "equity"] if self._with_odds else []
        low_columns = ["low", "low_strength"] if game.splits_pot else []
        self._added = ["category", "strength", *odds_columns, "error"]
        carried = [self._carried_name(name) for name in table.header]
        self._added += low_columns
        self.header = [*carried, *self._added]
        self.rows = self.unanswered = 0
        self.bad, self.swallowed = LineTally(), LineTally()
        self._ranker, self._bulk_equities = Ranker(game), dict[RowMatchup, list[float]]()
        numbers = category_numbers(game.high.name)
        self._categories = [_CATEGORY_NAMES[number % 10] for number in numbers]

    def chunks(self) -> Iterator[list[Row]]:
        """The finished rows, in order."""
        for block in self._table.blocks:
            self._layout.watch(block.rows)
            if not isinstance(block.lines, range):
                self._look_for_swallowed_rows(block)
            chunk: list[Row] = []
            due, categories = time.monotonic() + _CHUNK_SECONDS, self._categories
            rows: list[Row] = block.rows
            strengths = self._plain_strengths(rows)
            self._bulk_equities = (
                bulk_equities(self._matchups(rows), self._game) if self._with_villain else {}
            )
            for line, row, strength in zip(block.lines, rows, strengths, strict=True):
                if strength:
                    row += categories[strength], strength, None
                    chunk.append(row)
                elif any(map(str.strip, row)):
                    chunk.append(self._annotate_row(line, row))
                    if time.monotonic() > due:
                        self.rows += len(chunk)
                        yield chunk
                        chunk, due = [], time.monotonic() + _CHUNK_SECONDS
            self.rows += len(chunk)
            yield chunk

    def _plain_strengths(self, rows: list[list[str]]) -> list[int]:
        """The strength of each row whose plain cards only need ranking, and 0 for any other row.

        This is the fast path, which most rows take.
        """
        if self._with_odds or self._game.splits_pot:
            return [0] * len(rows)
        width, roles = len(self._table.header), self._layout.roles
        blank, dead = [""] * width, roles["dead"][0].position if "dead" in roles else None
        rows = [
            row if len(row) == width and (dead is None or not row[dead]) else blank for row in rows
        ]

        def texts(columns: list[SurveyedColumn]) -> Iterable[str]:
            if not columns:
                return repeat("", len(rows))
            cells = map(itemgetter(*[column.position for column in columns]), rows)
            return cells if len(columns) == 1 else map(" ".join, cells)

        return self._ranker.plain_strengths(texts(roles["hand"]), texts(roles.get("board", [])))

    def _text(self, row: list[str], role: str) -> str:
        """The text of a row's cells for one role, such as "hand"."""
        return " ".join(filter(None, _cells(row, self._layout.roles.get(role, []))))

    def _matchup(self, row: list[str]) -> RowMatchup:
        """A row's hand, villain, board and dead cards. The villain is empty if the row has none."""
        villain = self._text(row, "villain") or self._versus if self._with_villain else ""
        board = _read_board(row, self._layout.roles.get("board", []))
        return RowMatchup(self._text(row, "hand"), villain or "", board, self._text(row, "dead"))

    def _matchups(self, rows: list[list[str]]) -> Iterator[RowMatchup]:
        """The match-ups of the rows that have a villain."""
        for row in rows:
            with suppress(po.PokerError, IndexError):  # which the row will report, in its turn
                if (matchup := self._matchup(row)).villain:
                    yield matchup

    def _look_for_swallowed_rows(self, block: RowBlock) -> None:
        """Notes the quoted cells that seem to have taken in whole rows.

        Two ditto marks make a legal quoted cell, which holds all the text between them.
        """
        separator, width = self._table.separator, len(self._table.header)
        if not separator:
            return
        for line, row in zip(block.lines, block.rows, strict=True):
            for cell in row:
                if "\n" in cell and (pieces := cell.split(separator))[1:]:
                    has_cards = any(map(is_cards, re.split(f"[\n{separator}]", cell)[:99]))
                    if has_cards or len(pieces) >= width:
                        last_line = line + "".join(row).count("\n")
                        self.swallowed.add(f"{line}-{last_line}")
                        break

    def _carried_name(self, name: str) -> str:
        """The name of an input column in the output, changed if an added column has that name."""
        if name.lower() not in self._added:
            return name
        self._table.notes.append(f"the file's own {name} column is kept as input_{name}")
        return f"input_{name}"

    def _annotate_row(self, line: int, cells: list[str]) -> Row:
        """A row with its added cells, which hold the error if it cannot be used."""
        width, separator = len(self._table.header), self._table.separator
        row, extra = (cells + [""] * width)[:width], cells[width:]
        try:
            if any(map(str.strip, extra)):
                row[-1] = separator.join([row[-1], *extra])
                raise po.PokerError(
                    f"the row has {len(cells)} cells but the header has {width}; name every "
                    f"column, and put quotes around a cell that holds {separator!r}"
                )
            results = self._results(row)
        except po.TableError:
            raise
        except po.PokerError as error:
            self.bad.add(line)
            results = {"error": error_message(error, command_line_argument)}
        return [*row, *map(results.get, self._added)]

    def _results(self, row: list[str]) -> dict[str, object]:
        """The values of a row's added columns, by name."""
        game, matchup = self._game, self._matchup(row)
        hand, dead_text, board, dead = (
            matchup.hand,
            matchup.dead,
            matchup.board,
            card_set(matchup.dead),
        )
        if matchup.villain:
            return self._results_against_villain(matchup, row)
        hole = read_hole(hand, suits_matter=bool(board | dead) or game != HOLDEM)
        game.check_in_deck(union({"the hand": hole, "the board": board, "the dead cards": dead}))
        if not hole:
            raise po.DealError("the hand is empty")
        results: dict[str, object] = {}
        if not (game.has_board and hole.bit_count() == game.hole and board.bit_count() < 3):
            results = self._ranking_results(hole, board)
        opponents = self._read_opponents(self._text(row, "opponents"))
        if opponents is None:
            self.unanswered += not results
            return results
        if game != HOLDEM:
            raise po.DealError(f"odds against opponents are for holdem, not {game.name}")
        odds = po.odds(hand, cards_in(board), opponents, dead_text)
        return results | {name: float(getattr(odds, name)) for name in ("win", "tie", "equity")}

    def _ranking_results(self, hole: CardSet, board: CardSet) -> dict[str, object]:
        strength, low = self._ranker.strength(hole, board), self._ranker.low(hole, board)
        results: dict[str, object] = {"category": self._categories[strength], "strength": strength}
        return results | ({"low": low.name, "low_strength": low.strength} if low else {})

    def _results_against_villain(self, matchup: RowMatchup, row: list[str]) -> dict[str, object]:
        """The results of a row against its villain.

        Here the hand can be a range too, or in stud the cards so far.
        """
        if not matchup.hand:
            raise po.DealError("the hand is empty")
        if (opponents := self._read_opponents(self._text(row, "opponents"))) not in (None, 1):
            raise po.DealError(
                f"the row has a villain and {opponents} opponents; leave one of the two blank, "
                "or give -n to play every row against random hands"
            )
        if not (shares := self._bulk_equities.get(matchup)):
            board, game = _board_in_order(row, self._layout.roles.get("board", [])), self._game.name
            players = matchup.hand, matchup.villain
            hero = po.equity(players, board, matchup.dead, game, method="exact").players[0]
            shares = [hero.win, hero.tie, hero.equity]
        results = dict[str, object](zip(("win", "tie", "equity"), shares, strict=True))
        with suppress(po.CardError, po.DealError):  # too few cards to rank
            results |= self._ranking_results(card_set(matchup.hand), matchup.board)
        return results

    def _read_opponents(self, text: str) -> int | None:
        number = _WHOLE_NUMBER(text)
        if text and not number:
            raise po.DealError(f"opponents must be a whole number, not {quote(text)}")
        return int(number[1]) if number else self._opponents


def _cells(row: list[str], columns: list[SurveyedColumn]) -> list[str]:
    cells = (row[column.position].strip() for column in columns)
    return ["" if cell.lower() in BLANKS else cell for cell in cells]


def _board_in_order(row: list[str], columns: list[SurveyedColumn]) -> Cards:
    """A row's board in the order that it was dealt, which a range's filters go by."""
    cards = [card for cell in _cells(row, columns) for card in po.parse_cards(cell)]
    return list(dict.fromkeys(cards))


def _read_board(row: list[str], columns: list[SurveyedColumn]) -> CardSet:
    """The cards of a row's board.

    A street's column may repeat its cards of a whole board, or the streets before it.
    """
    board = whole = 0
    for column, cell in zip(columns, _cells(row, columns), strict=True):
        cards, street = card_set(cell), column.street
        if street is None:
            whole |= cards
        elif whole.bit_count() > street and cards & whole == cards:
            continue
        elif cards & board == board and cards.bit_count() > max(street, board.bit_count()):
            board = 0
        board = union({"the board": board, f"the column {column.label}": cards})
    return board
