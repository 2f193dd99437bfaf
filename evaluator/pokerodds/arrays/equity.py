"""Exact equity for many spots at once."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pokerodds.analysis.lineup import read_spot, with_suits
from pokerodds.analysis.players import read_player
from pokerodds.base.errors import CardError, DealError, RangeError, listing
from pokerodds.base.jobs import SLICE_SECONDS, Progress, Runner
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.cards.card import BITS, FULL_DECK, cards_in, parse_cards
from pokerodds.cards.wide_spaces import sets_of
from pokerodds.core.bulk import equity_rows
from pokerodds.engine import costs
from pokerodds.engine.planner import EXACT, solve
from pokerodds.engine.spot import Wanted, core_rules
from pokerodds.hands.showdown import as_players
from pokerodds.ranges.filters import split_streets
from pokerodds.ranges.reading import is_array_of_hands
from pokerodds.rules.card_rows import CHUNK, Rows
from pokerodds.rules.games import HOLDEM, Game, find_game

from .preflop import preflop_equities

if TYPE_CHECKING:
    from concurrent.futures import Executor


def equity_many(
    players: Iterable[Any],
    boards: Any = None,
    game: str = "holdem",
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | None" = None,
) -> NDArray[np.float64]:
    """An (N, players) array of exact equities.

    A player is an array with a hand in each row, or one hand or range for all rows. `boards` has
    a board for each row, or is one for all.
    """
    rules, runner = find_game(game), Runner(threads, progress, executor)
    listed = as_players(players, MAX_PLAYERS)
    if len(listed) < 2:
        raise DealError("at least two players are needed; add 'random' for an unknown opponent")
    places = [_as_rows(player) for player in [*listed, "" if boards is None else boards]]
    counts = {place.count for place in places if isinstance(place, Rows)}
    if len(counts) > 1:
        raise DealError(
            "the arrays must have the same number of rows, not "
            f"{listing([f'{n:,}' for n in sorted(counts)])}"
        )
    out = np.empty((counts.pop() if counts else 1, len(listed)))
    shared = [_read_shared(number, place, rules) for number, place in enumerate(places[:-1])]
    shared.append(
        places[-1] if isinstance(places[-1], Rows) else np.array(parse_cards(places[-1]), np.uint8)
    )
    widths = [_width(place) for place in shared]
    rules.check_board(widths[-1])
    whole = all(width == rules.hole for width in widths[:-1])
    if whole:
        size = max(1, int(SLICE_SECONDS / costs.hands_seconds(rules, len(listed), widths[-1])))
        size = CHUNK if _in_table(rules, widths) else min(size, CHUNK)
    else:
        # A row can be a long job, which must run here to stop on Ctrl-C. It uses the threads
        # itself.
        for row in range(len(out)):
            out[row] = _one_row(rules, _cut(shared, row, row + 1, rules), row, runner.quiet())
            runner.report(row + 1, len(out))
        return out
    starts = range(0, len(out), size)
    slices = (
        (rules, _cut(shared, start, min(len(out), start + size), rules), start) for start in starts
    )
    for start, found in zip(starts, runner.each(_whole_hands, slices, len(starts)), strict=True):
        out[start : start + size] = found
    return out


def _as_rows(place: Any) -> Any:
    """Rows if there is one for each spot, and else what serves them all."""
    listed = (
        isinstance(place, list | tuple)
        and place
        and isinstance(place[0], list | tuple | np.ndarray)
    )
    return (
        Rows(place, None)
        if listed or is_array_of_hands(place) or hasattr(place, "to_numpy")
        else place
    )


def _read_shared(number: int, player: Any, game: Game) -> Any:
    """Cards as an array, or a range, which is parsed once unless it depends on the board."""
    if isinstance(player, Rows) or (isinstance(player, str) and split_streets(player)[1]):
        return player
    (own,), _ = with_suits([read_player(number, player, game)])
    return np.array(cards_in(own.known), np.uint8) if own.hands is None else own.hands


def _width(place: Any) -> int:
    return (
        place.width
        if isinstance(place, Rows)
        else len(place)
        if isinstance(place, np.ndarray)
        else -1
    )


def _in_table(game: Game, widths: list[int]) -> bool:
    return game == HOLDEM and widths == [2, 2, 0]


def _cut(places: list[Any], start: int, stop: int, game: Game) -> list[Any]:
    """Each player's rows and the boards, checked; a range stays as it is."""
    cut = []
    for place in places:
        if isinstance(place, Rows):
            place.check(start, chunk := place.chunk(start, stop), game)
            cut.append(chunk)
        else:
            cut.append(
                np.broadcast_to(place, (stop - start, len(place)))
                if isinstance(place, np.ndarray)
                else place
            )
    return cut


def _whole_hands(game: Game, places: list[Any], start: int) -> NDArray[np.float64]:
    cards = np.concatenate(places, axis=1)
    sets = sets_of(cards)
    clashes = np.array(BITS, np.uint64)[cards].sum(axis=1) != sets
    needed = (len(places) - 1) * game.hole + game.board
    if (
        clashes.any()
        or (sets & np.uint64(FULL_DECK ^ game.deck)).any()
        or needed > game.deck.bit_count()
    ):
        row = int(clashes.argmax())
        _one_row(
            game, [place[row : row + 1] for place in places], start + row, Runner(1)
        )  # which says why
    if _in_table(game, [place.shape[1] for place in places]):
        return preflop_equities(places[0], places[1])
    out = np.empty((len(cards), len(places) - 1))
    equity_rows(core_rules(game), cards, out)
    return out


def _one_row(game: Game, places: list[Any], row: int, runner: Runner) -> list[float]:
    *players, board = (
        place[0].tolist() if isinstance(place, np.ndarray) else place for place in places
    )
    try:
        spot = read_spot([player or "random" for player in players], board, "", game.name, Wanted())
        tally = solve(spot, EXACT, runner)
    except (CardError, DealError, RangeError) as error:
        raise type(error)(f"row {row}: {error}") from None
    return [tally.sums.seat(seat).equity for seat in tally.spot.order]
