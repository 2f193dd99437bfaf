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
from pokerodds.io.headers import BLANKS, squashed
from pokerodds.rules.games import Game

from .names import STREETS, Role, count_in, is_player, is_starting_hand, role_of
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


class Column(NamedTuple):
    at: int
    name: str
    role: Role | None
    filled: bool  # in the first rows
    cards: int  # the usual number in a cell; 0 if most cells are something else
    starting_hands: bool  # such as AKs
    some_cards: bool

    @property
    def holds_cards(self) -> bool:
        return bool(self.cards or self.starting_hands)

    @property
    def label(self) -> str:
        return quote(self.name) if self.name else f"number {self.at + 1}"

    @property
    def street(self) -> int | None:
        """Where on the board its cards start, if it is named for a street."""
        return STREETS.get(self.role.word) if self.role else None


class Layout:
    """The columns that each role is read from."""

    def __init__(
        self, table: Spreadsheet, game: Game, asked: Mapping[str, str | None], plays_villains: bool
    ) -> None:
        """`asked` has the text of --hand and --board. `plays_villains` is true with --vs."""
        self._table, self._game, self._plays_villains = table, game, plays_villains
        self._all = [_survey(at, name, table.cells(at)) for at, name in enumerate(table.header)]
        self.roles: dict[str, list[Column]] = {}
        for role, names in asked.items():
            if names is not None:
                self.roles[role] = self._named(role, names)
        finders = {
            "board": self._board,
            "dead": self._one,
            "opponents": self._one,
            "villain": self._villain,
            "hand": self._hand,
        }
        for role, find in finders.items():
            if role not in self.roles and (columns := find(role)):
                self.roles[role] = columns
        found = {role: own for role, own in self.roles.items() if asked.get(role) is None}
        if not all(map(_is_obvious, found, found.values())):
            table.notes.append(f"reading {listing(self._described())}")
        self._watched = [column for column in self._unused() if not column.filled]
        for column in self._unused():
            self._note_unused(column)

    def watch(self, rows: list[list[str]]) -> None:
        """A column that was empty in the first rows can turn out to hold cards."""
        for column in list(self._watched):
            at = column.at
            later = _survey(at, column.name, (row[at] for row in rows if at < len(row) and row[at]))
            if later.filled:
                self._watched.remove(column)
                if later.holds_cards:
                    self._note_unused(later)

    def _unused(self) -> list[Column]:
        used = {column.at for columns in self.roles.values() for column in columns}
        return [column for column in self._all if column.at not in used]

    def _proposed(self, role: str) -> list[Column]:
        return [column for column in self._unused() if column.role and column.role.role == role]

    def _named(self, role: str, text: str) -> list[Column]:
        """A comma parts the names, unless the whole text is one."""
        whole = [column for column in self._all if column.name == text]
        columns: list[Column] = []
        for name in [text] if whole else map(str.strip, text.split(",")):
            found = [column for column in self._all if column.name == name]
            found = found or [c for c in self._all if squashed(c.name) == squashed(name) != ""]
            if len(found) != 1:
                names = listing([column.label for column in self._all[:40]])
                problem = "several columns" if found else "no column"
                lacks = f"has {problem} named {quote(name)} for --{role}"
                raise po.PokerError(f"{self._table.name} {lacks}; it has {names}")
            if found[0] in columns or found[0] not in self._unused():
                raise po.PokerError(f"the column {quote(name)} is named twice")
            columns += found
        return columns

    def _one(self, role: str) -> list[Column]:
        """The column with the role's own name, whatever its cells are."""
        found = [c for c in self._unused() if _PLAIN_NAMES.get(squashed(c.name)) == role]
        if len(found) > 1:
            raise po.PokerError(f"{self._table.name} has two {role} columns; rename one")
        return found

    def _villain(self, role: str) -> list[Column]:
        """The column of hands or ranges to play against. A bad cell is its row's error.

        A column with no good cell may hold the opponents' names, and is only carried. But not
        where --vs would then be played in place of ranges that were mistyped.
        """

        def holds_players(column: Column) -> bool:
            cells = _first_filled(self._table.cells(column.at))
            may_be_names = cells and squashed(column.name) in ("villain", "villains")
            if not may_be_names or any(is_player(cell, self._game) for cell in cells):
                return True
            if self._plays_villains:
                self._table.notes.append(
                    f"the column {column.label} starts with no hand or range. If it holds names, "
                    "rename it, and --vs will be played in every row"
                )
            return self._plays_villains

        single = [c for c in self._proposed(role) if not (c.role and c.role.numbered)]
        return sorted(filter(holds_players, single), key=lambda column: not column.filled)[:1]

    def _board(self, role: str) -> list[Column]:
        """A whole board, or its streets, or a board so far and the streets after it. One good
        cell makes a street, and the bad ones are their rows' errors."""
        plain = self._one(role)
        fitting = [c for c in self._proposed(role) if c.some_cards or not c.filled]
        streets = sorted((c for c in fitting if c.street is not None), key=lambda c: c.street or 0)
        unnamed = [c for c in fitting if c.street is None and (c.cards or not c.filled)]
        whole = [c for c in plain if c.cards] or self._best(role, unnamed)
        if not self._game.has_board:
            return plain
        return [*whole, *streets] or plain

    def _hand(self, role: str) -> list[Column]:
        plain, proposed = self._one(role), self._proposed(role)
        found = [column for column in plain if column.cards] or self._best(role, proposed)
        found = found if any(column.holds_cards for column in found) else []
        with_cards = [column for column in self._unused() if column.holds_cards]
        if not found and not plain and len(with_cards) == 1:
            found = with_cards
        if not found and not plain:
            holders = listing([column.label for column in with_cards])
            hint = f"; there are cards in {holders}" if holders else ""
            raise po.PokerError(
                f"{self._table.name} has no column named hand{hint}. Say which columns to read "
                "with --hand and --board"
            )
        return found or plain

    def _best(self, role: str, columns: list[Column]) -> list[Column]:
        """The likeliest family of columns, such as `pocket`, or `card1` and `card2`."""
        families: dict[str, list[Column]] = {}
        for column in columns:
            if column.role and (column.holds_cards or not column.filled):
                family = column.role.family + "#" * column.role.numbered
                families.setdefault(family, []).append(column)

        def doubt(family: list[Column]) -> tuple[bool, bool, int]:
            no_cards = not any(column.cards for column in family)
            vagueness = family[0].role.vagueness if family[0].role else 0
            return not any(column.holds_cards for column in family), no_cards, vagueness

        best, *others = sorted(families.values(), key=doubt) or [[]]
        rivals = [c for family in others if doubt(family) == doubt(best) for c in family]
        several_hands = sum(column.cards > 1 or column.starting_hands for column in best) > 1
        if several_hands or any(column.holds_cards for column in rivals):
            names = listing([column.label for column in best + rivals], "or")
            raise po.PokerError(
                f"the {role} in {self._table.name} could be {names}; choose with --{role}"
            )
        return best

    def _described(self) -> list[str]:
        labels = {role: " + ".join(c.label for c in own) for role, own in self.roles.items()}
        return [f"the {r} from {labels[r]}" for r in ("hand", "board", "villain") if r in labels]

    def _note_unused(self, column: Column) -> None:
        advice = [
            remedy
            for missing, names, remedy in _LOOKALIKES
            if missing not in self.roles and re.search(names, squashed(column.name))
        ]
        name, notes = f"the column {column.label}", self._table.notes
        if column.holds_cards and not (column.starting_hands and squashed(column.name) == "hand"):
            is_dead = advice and "dead" in advice[0]
            remedy = advice[0] if is_dead else "--hand or --board would read it"
            notes.append(f"{name} holds cards, but is only carried; {remedy}")
        elif advice:
            notes.append(f"{name} is only carried; {advice[0]}")


def _is_obvious(role: str, columns: list[Column]) -> bool:
    return len(columns) == 1 and _PLAIN_NAMES.get(squashed(columns[0].name)) == role


def _first_filled(cells: Iterable[str]) -> list[str]:
    return list(islice((cell for cell in cells if cell.strip().lower() not in BLANKS), _CELLS_READ))


def _survey(at: int, name: str, cells: Iterable[str]) -> Column:
    filled = _first_filled(cells)
    counts = Counter(filter(None, map(count_in, filled)))
    cards = counts.most_common(1)[0][0] if counts and 2 * counts.total() >= len(filled) else 0
    # Numbers such as 22 and 77 are pairs too, so most cells must be hands, and one not a number.
    hands = [cell for cell in filled if is_starting_hand(cell)]
    meant = any(not cell.strip().isdigit() or role_of(name) for cell in hands)
    starting_hands = meant and 2 * (len(hands) + counts.total()) > len(filled)
    return Column(at, name, role_of(name), bool(filled), cards, starting_hands, bool(counts))
