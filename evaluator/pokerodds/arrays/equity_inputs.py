"""Reads the inputs of `equity_many`: each player, and the boards.

An input is either the same for all rows, or has a value for each.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerodds.analysis.entrants import read_player
from pokerodds.base.errors import PokerError, RangeError, error_in, quote
from pokerodds.cards.card import card_set, cards_in, parse_cards
from pokerodds.ranges.filters import split_streets
from pokerodds.ranges.range import Range
from pokerodds.ranges.reading import is_array_of_hands, is_vector
from pokerodds.rules.card_rows import Rows
from pokerodds.rules.games import Game


class ByRow(NamedTuple):
    """A hand or a range for each row."""

    distinct: list[Any]
    chosen: NDArray[np.intp]  # each row's index in `distinct`


def count_rows(given: Any) -> int | None:
    """How many rows an input has, or None if it is the same for all."""
    if isinstance(given, ByRow):
        return len(given.chosen)
    return given.count if isinstance(given, Rows) else None


def read_player_input(number: int, player: Any, game: Game) -> Any:
    """One player, as `Rows`, `ByRow`, a tuple of cards, or a range.

    A range that depends on the row's cards is left as text.
    """
    if not _has_range_for_each_row(player):
        return _as_rows(player) or _read_hand_or_range(number, player, game)
    index_of, distinct, chosen = dict[object, int](), list[Any](), []
    for row, entry in enumerate(player):
        try:
            if not isinstance(entry, str | Range):
                raise RangeError(f"{quote(entry)} is not a range or its text")
            if entry not in index_of:
                index_of[entry] = len(distinct)
                distinct.append(_read_hand_or_range(number, entry, game))
        except PokerError as error:
            raise error_in(f"row {row}", error) from None
        chosen.append(index_of[entry])
    return ByRow(distinct, np.array(chosen, np.intp))


def read_boards(boards: Any) -> Any:
    """The boards as `Rows`, or as a tuple of cards if one serves every row."""
    return _as_rows(boards) or parse_cards("" if boards is None else boards)


def group_by_ranges(
    inputs: list[Any], start: int, stop: int, game: Game
) -> Iterator[tuple[NDArray[np.intp], list[Any]]]:
    """Groups the rows from `start` to `stop` that have the same ranges.

    Yields each group's row numbers, and for each input its checked cards or its range.
    """
    checked = [
        given.checked(start, stop, game) if isinstance(given, Rows) else given for given in inputs
    ]
    keys = [given.chosen[start:stop] for given in inputs if isinstance(given, ByRow)]
    runs: list[Any] = [slice(None)]
    if keys:
        order = np.lexsort(keys)
        changes = np.diff(np.array(keys)[:, order]).any(axis=0)
        runs = np.split(order, 1 + np.flatnonzero(changes))
    numbers = np.arange(start, stop)
    for run in runs:
        rows, group = numbers[run], []
        for given in checked:
            value = given.distinct[given.chosen[rows[0]]] if isinstance(given, ByRow) else given
            group.append(_for_rows(value, run, len(rows), game))
        yield rows, group


def _for_rows(given: Any, run: Any, count: int, game: Game) -> Any:
    """An input for one run of rows: cards as an array with a row for each, or else a range."""
    if isinstance(given, tuple):  # cards that serve every row
        game.check_in_deck(card_set(given))
        return np.broadcast_to(np.array(given, np.uint8), (count, len(given)))
    return given[run] if isinstance(given, np.ndarray) else given


def _has_range_for_each_row(player: Any) -> bool:
    """Whether a player is a list of ranges or texts. A list of single cards is one hand."""
    is_list = isinstance(player, list | tuple) or len(getattr(player, "shape", ())) == 1
    first = next(iter(player), None) if is_list else None
    if not isinstance(first, str):
        return isinstance(first, Range)
    try:
        return len(parse_cards(first)) != 1
    except PokerError:
        return len(first) > 1  # one letter is a rank, as in razz


def _as_rows(given: Any) -> Rows | None:
    """The input as `Rows`, or None unless it has cards for each row."""
    first = given[0] if isinstance(given, list | tuple) and given else None
    is_table = is_array_of_hands(given) or (hasattr(given, "to_numpy") and not is_vector(given))
    return Rows(given, None) if is_table or isinstance(first, list | tuple | np.ndarray) else None


def _read_hand_or_range(number: int, player: Any, game: Game) -> Any:
    """A range, a tuple of known cards, or the text itself if its meaning depends on the row."""
    if isinstance(player, str) and split_streets(player)[1]:
        return player
    parsed = read_player(number, player, game)
    if parsed.ranks:  # bare ranks get the suits that each row leaves
        return player
    return parsed.hands or tuple(cards_in(parsed.known))
