"""The players and boards of many spots. Each place has one thing for all rows, or one for each."""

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
    chosen: NDArray[np.intp]


def count_rows(place: Any) -> int | None:
    """None if it serves any number."""
    if isinstance(place, ByRow):
        return len(place.chosen)
    return place.count if isinstance(place, Rows) else None


def read_place(number: int, player: Any, game: Game) -> Any:
    """`Rows`, `ByRow`, a tuple of cards, or a range, as text if it depends on the row."""
    if not _has_one_by_row(player):
        return _as_rows(player) or _read_one(number, player, game)
    places, distinct, chosen = dict[object, int](), list[Any](), []
    for row, own in enumerate(player):
        try:
            if not isinstance(own, str | Range):
                raise RangeError(f"{quote(own)} is not a range or its text")
            if own not in places:
                places[own] = len(distinct)
                distinct.append(_read_one(number, own, game))
        except PokerError as error:
            raise error_in(f"row {row}", error) from None
        chosen.append(places[own])
    return ByRow(distinct, np.array(chosen, np.intp))


def read_boards(boards: Any) -> Any:
    return _as_rows(boards) or parse_cards("" if boards is None else boards)


def groups(
    places: list[Any], start: int, stop: int, game: Game
) -> Iterator[tuple[NDArray[np.intp], list[Any]]]:
    """The rows that have the same ranges, and for them each place's checked cards or its range."""
    cut = [one.checked(start, stop, game) if isinstance(one, Rows) else one for one in places]
    keys = [one.chosen[start:stop] for one in places if isinstance(one, ByRow)]
    runs: list[Any] = [slice(None)]
    if keys:
        order = np.lexsort(keys)
        changes = np.diff(np.array(keys)[:, order]).any(axis=0)
        runs = np.split(order, 1 + np.flatnonzero(changes))
    numbers = np.arange(start, stop)
    for run in runs:
        rows = numbers[run]
        own = [one.distinct[one.chosen[rows[0]]] if isinstance(one, ByRow) else one for one in cut]
        yield rows, [_for_rows(one, run, len(rows), game) for one in own]


def _for_rows(place: Any, run: Any, count: int, game: Game) -> Any:
    if isinstance(place, tuple):  # cards that serve every row
        game.check_in_deck(card_set(place))
        return np.broadcast_to(np.array(place, np.uint8), (count, len(place)))
    return place[run] if isinstance(place, np.ndarray) else place


def _has_one_by_row(player: Any) -> bool:
    """A list of single cards is one hand."""
    is_list = isinstance(player, list | tuple) or len(getattr(player, "shape", ())) == 1
    first = next(iter(player), None) if is_list else None
    if not isinstance(first, str):
        return isinstance(first, Range)
    try:
        return len(parse_cards(first)) != 1
    except PokerError:
        return len(first) > 1  # one letter is a rank, as in razz


def _as_rows(place: Any) -> Rows | None:
    """None unless it has cards for each row."""
    first = place[0] if isinstance(place, list | tuple) and place else None
    is_table = is_array_of_hands(place) or (hasattr(place, "to_numpy") and not is_vector(place))
    return Rows(place, None) if is_table or isinstance(first, list | tuple | np.ndarray) else None


def _read_one(number: int, player: Any, game: Game) -> Any:
    if isinstance(player, str) and split_streets(player)[1]:
        return player
    own = read_player(number, player, game)
    if own.ranks:  # which get the suits that each row leaves
        return player
    return own.hands or tuple(cards_in(own.known))
