"""Decides which columns hold the hand, the board and the rest, from their names and their cells.

A name proposes a column, and its cells confirm it. Whatever was not obvious gets a note, and so
does every column with cards that is left unused.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

import pokerodds as po
from pokerodds.base.errors import listing, quote
from pokerodds.io.headers import BLANKS, normalize_name
from pokerodds.rules.games import Game

from .names import STREETS, Role, cards_in_cell, is_player, is_starting_hand, role_of
from .spreadsheet import Spreadsheet

_CELLS_READ = 40  # of each column
_PLAIN_NAMES = {role: role for role in ("hand", "board", "dead", "opponents", "villain")}
_PLAIN_NAMES["deadcards"] = "dead"
# Columns that sound as if they would be read: what is missing, their names, and what to do.
_LOOKALIKES = (
    ("board", "board|community|^flop|^turn|^river", "if it is the board, give --board"),
    ("", "^board(flop|turn|river)", "none of its cells holds cards"),
    ("opponents", "opp|villains", "name it opponents to use it"),
    ("opponents", "players", "it may count you too, so add a column opponents that does not"),
    ("", "^villain", "a villain is one column of hands or ranges"),
    ("dead", "dead|discard|muck", "name it dead to use it"),
    ("game", "^(game|variant)(type)?$", "--game sets it"),
)


class SurveyedColumn(NamedTuple):
    """One of the file's columns, with what its name and its first cells suggest."""

    position: int  # counted from 0
    name: str
    role: Role | None
    filled: bool  # in the first rows
    cards: int  # the usual number in a cell; 0 if most cells are something else
    starting_hands: bool  # such as AKs
    some_cards: bool  # at least one cell holds cards

    @property
    def holds_cards(self) -> bool:
        return bool(self.cards or self.starting_hands)

    @property
    def label(self) -> str:
        return quote(self.name) if self.name else f"number {self.position + 1}"

    @property
    def street(self) -> int | None:
        """Where on the board its cards start, if it is named for a street."""
        return STREETS.get(self.role.word) if self.role else None


class Layout:
    """The columns that each role is read from."""

    def __init__(
        self, table: Spreadsheet, game: Game, asked: Mapping[str, str | None], plays_villains: bool
    ) -> None:
        """Finds the columns for each role, and adds notes about them to the table.

        `asked` has the text of --hand and --board. `plays_villains` is true with --vs.
        """
        self._table, self._game, self._plays_villains = table, game, plays_villains
        self._columns = [
            _survey(position, name, table.cells(position))
            for position, name in enumerate(table.header)
        ]
        self.roles: dict[str, list[SurveyedColumn]] = {}
        for role, names in asked.items():
            if names is not None:
                self.roles[role] = self._find_by_option(role, names)
        finders = {
            "board": self._find_board,
            "dead": self._find_by_plain_name,
            "opponents": self._find_by_plain_name,
            "villain": self._find_villain,
            "hand": self._find_hand,
        }
        for role, find in finders.items():
            if role not in self.roles and (columns := find(role)):
                self.roles[role] = columns
        guessed = [role for role in self.roles if asked.get(role) is None]
        if not all(_is_obvious(role, self.roles[role]) for role in guessed):
            table.notes.append(f"reading {listing(self._describe_roles())}")
        self._watched = [column for column in self._unused() if not column.filled]
        for column in self._unused():
            self._note_unused(column)

    def watch(self, rows: list[list[str]]) -> None:
        """Adds a note for a column that was empty in the first rows, but holds cards in these."""
        for column in list(self._watched):
            position = column.position
            cells = (row[position] for row in rows if position < len(row) and row[position])
            later = _survey(position, column.name, cells)
            if later.filled:
                self._watched.remove(column)
                if later.holds_cards:
                    self._note_unused(later)

    def _unused(self) -> list[SurveyedColumn]:
        used = {column.position for columns in self.roles.values() for column in columns}
        return [column for column in self._columns if column.position not in used]

    def _proposed(self, role: str) -> list[SurveyedColumn]:
        """The unused columns whose names suggest this role."""
        return [column for column in self._unused() if column.role and column.role.role == role]

    def _find_by_option(self, role: str, text: str) -> list[SurveyedColumn]:
        """The columns that --hand or --board names.

        Commas separate the names, unless the whole text is one column's name.
        """
        whole = [column for column in self._columns if column.name == text]
        columns: list[SurveyedColumn] = []
        for name in [text] if whole else map(str.strip, text.split(",")):
            matches = [column for column in self._columns if column.name == name]
            if not matches and (plain := normalize_name(name)):
                matches = [
                    column for column in self._columns if normalize_name(column.name) == plain
                ]
            if len(matches) != 1:
                names = listing([column.label for column in self._columns[:40]])
                problem = "several columns" if matches else "no column"
                lacks = f"has {problem} named {quote(name)} for --{role}"
                raise po.PokerError(f"{self._table.name} {lacks}; it has {names}")
            if matches[0] in columns or matches[0] not in self._unused():
                raise po.PokerError(f"the column {quote(name)} is named twice")
            columns += matches
        return columns

    def _find_by_plain_name(self, role: str) -> list[SurveyedColumn]:
        """The column that is named exactly for the role, whatever its cells are."""
        matches = [
            column
            for column in self._unused()
            if _PLAIN_NAMES.get(normalize_name(column.name)) == role
        ]
        if len(matches) > 1:
            raise po.PokerError(f"{self._table.name} has two {role} columns; rename one")
        return matches

    def _find_villain(self, role: str) -> list[SurveyedColumn]:
        """The column of hands or ranges to play against. A bad cell is its row's error.

        A column with no good cell may hold the opponents' names, and is only carried. But not
        where --vs would then be played in place of ranges that were mistyped.
        """

        def holds_players(column: SurveyedColumn) -> bool:
            cells = _first_filled(self._table.cells(column.position))
            may_be_names = cells and normalize_name(column.name) in ("villain", "villains")
            if not may_be_names or any(is_player(cell, self._game) for cell in cells):
                return True
            if self._plays_villains:
                self._table.notes.append(
                    f"the column {column.label} starts with no hand or range. If it holds names, "
                    "rename it, and --vs will be played in every row"
                )
            return self._plays_villains

        single = [
            column for column in self._proposed(role) if not (column.role and column.role.numbered)
        ]
        return sorted(filter(holds_players, single), key=lambda column: not column.filled)[:1]

    def _find_board(self, role: str) -> list[SurveyedColumn]:
        """The columns of a whole board, of its streets, or of a board so far and later streets.

        One good cell makes a column a street, and the bad ones are their rows' errors.
        """
        plain = self._find_by_plain_name(role)
        streets, boards = [], []
        for column in self._proposed(role):
            if column.street is not None:
                if column.some_cards or not column.filled:
                    streets.append(column)
            elif column.cards or not column.filled:
                boards.append(column)
        streets.sort(key=lambda column: column.street or 0)
        whole = [column for column in plain if column.cards] or self._likeliest_family(role, boards)
        if not self._game.has_board:
            return plain
        return [*whole, *streets] or plain

    def _find_hand(self, role: str) -> list[SurveyedColumn]:
        """The columns of the hand: by their names, or else the only column left that has cards."""
        plain, proposed = self._find_by_plain_name(role), self._proposed(role)
        matches = [column for column in plain if column.cards] or self._likeliest_family(
            role, proposed
        )
        matches = matches if any(column.holds_cards for column in matches) else []
        with_cards = [column for column in self._unused() if column.holds_cards]
        if not matches and not plain and len(with_cards) == 1:
            matches = with_cards
        if not matches and not plain:
            holders = listing([column.label for column in with_cards])
            hint = f"; there are cards in {holders}" if holders else ""
            raise po.PokerError(
                f"{self._table.name} has no column named hand{hint}. Say which columns to read "
                "with --hand and --board"
            )
        return matches or plain

    def _likeliest_family(self, role: str, columns: list[SurveyedColumn]) -> list[SurveyedColumn]:
        """The likeliest family of columns, such as `pocket`, or `card1` and `card2`."""
        families: dict[tuple[str, bool], list[SurveyedColumn]] = {}
        for column in columns:
            if column.role and (column.holds_cards or not column.filled):
                families.setdefault((column.role.family, column.role.numbered), []).append(column)

        def doubt(family: list[SurveyedColumn]) -> tuple[bool, bool, int]:
            no_cards = not any(column.cards for column in family)
            vagueness = family[0].role.vagueness if family[0].role else 0
            return not any(column.holds_cards for column in family), no_cards, vagueness

        best, *others = sorted(families.values(), key=doubt) or [[]]
        rivals = [column for family in others if doubt(family) == doubt(best) for column in family]
        several_hands = sum(column.cards > 1 or column.starting_hands for column in best) > 1
        if several_hands or any(column.holds_cards for column in rivals):
            names = listing([column.label for column in best + rivals], "or")
            raise po.PokerError(
                f"the {role} in {self._table.name} could be {names}; choose with --{role}"
            )
        return best

    def _describe_roles(self) -> list[str]:
        """A phrase for each role, such as "the hand from 'card1' + 'card2'"."""
        phrases = []
        for role in ("hand", "board", "villain"):
            if role in self.roles:
                labels = " + ".join(column.label for column in self.roles[role])
                phrases.append(f"the {role} from {labels}")
        return phrases

    def _note_unused(self, column: SurveyedColumn) -> None:
        """Adds a note for an unused column that holds cards, or that sounds as if it were read."""
        advice = [
            remedy
            for missing, names, remedy in _LOOKALIKES
            if missing not in self.roles and re.search(names, normalize_name(column.name))
        ]
        name, notes = f"the column {column.label}", self._table.notes
        if column.holds_cards and not (
            column.starting_hands and normalize_name(column.name) == "hand"
        ):
            is_dead = advice and "dead" in advice[0]
            remedy = advice[0] if is_dead else "--hand or --board would read it"
            notes.append(f"{name} holds cards, but is only carried; {remedy}")
        elif advice:
            notes.append(f"{name} is only carried; {advice[0]}")


def _is_obvious(role: str, columns: list[SurveyedColumn]) -> bool:
    return len(columns) == 1 and _PLAIN_NAMES.get(normalize_name(columns[0].name)) == role


def _first_filled(cells: Iterable[str]) -> list[str]:
    return list(islice((cell for cell in cells if cell.strip().lower() not in BLANKS), _CELLS_READ))


def _survey(position: int, name: str, cells: Iterable[str]) -> SurveyedColumn:
    """A column as its name and its first filled cells describe it."""
    filled = _first_filled(cells)
    counts = Counter(filter(None, map(cards_in_cell, filled)))
    cards = counts.most_common(1)[0][0] if counts and 2 * counts.total() >= len(filled) else 0
    # Numbers such as 22 and 77 are pairs too, so most cells must be hands, and one not a number.
    hands = [cell for cell in filled if is_starting_hand(cell)]
    meant = any(not cell.strip().isdigit() or role_of(name) for cell in hands)
    starting_hands = meant and 2 * (len(hands) + counts.total()) > len(filled)
    return SurveyedColumn(
        position=position,
        name=name,
        role=role_of(name),
        filled=bool(filled),
        cards=cards,
        starting_hands=starting_hands,
        some_cards=bool(counts),
    )
