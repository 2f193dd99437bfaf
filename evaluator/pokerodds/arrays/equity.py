"""Exact equity for many spots at once."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerodds.analysis.lineup import read_spot, with_suits
from pokerodds.analysis.players import read_player
from pokerodds.base.errors import CardError, DealError, RangeError, listing
from pokerodds.base.jobs import SLICE_SECONDS, OptionalExecutor, Progress, Runner
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.cards.card import BITS, cards_in, parse_cards
from pokerodds.cards.wide_spaces import sets_of
from pokerodds.core.bulk import equity_rows
from pokerodds.engine import costs
from pokerodds.engine.planner import EXACT, solve
from pokerodds.engine.spot import Wanted, core_rules
from pokerodds.hands.showdown import as_players
from pokerodds.ranges.filters import split_streets
from pokerodds.ranges.reading import is_array_of_hands, is_vector
from pokerodds.rules.card_rows import CHUNK, Rows
from pokerodds.rules.games import HOLDEM, Game, find_game

from .preflop import preflop_equities


def equity_many(
    players: Iterable[Any],
    boards: Any = None,
    game: str = "holdem",
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> NDArray[np.float64]:
    """An (N, players) array of exact equities.

    A player is an array with a hand in each row, or one hand or range for all rows. `boards` has
    a board for each row, or is one for all.
    """
    rules, runner = find_game(game), Runner(threads, progress, executor)
    listed = as_players(players, MAX_PLAYERS)
    if len(listed) < 2:
        raise DealError("at least two players are needed; add 'random' for an unknown opponent")
    places = [_read_player(number, player, rules) for number, player in enumerate(listed)]
    places.append(_as_rows(boards) or parse_cards("" if boards is None else boards))
    counts = {place.count for place in places if isinstance(place, Rows)} or {1}
    if len(counts) > 1:
        found = listing([f"{n:,}" for n in sorted(counts)])
        raise DealError(f"the arrays must have the same number of rows, not {found}")
    out = np.empty((*counts, len(listed)))
    for at, place in enumerate(places):
        if isinstance(place, tuple):  # cards that serve every row
            cards = np.array(place, np.uint8)
            places[at] = Rows(np.broadcast_to(cards, (len(out), len(cards))), None)
    *holes, board = [place.width if isinstance(place, Rows) else 0 for place in places]
    rules.check_board(board)
    if set(holes) != {rules.hole}:
        # A row can be a long job, which must run here to stop on Ctrl-C. It has its own threads.
        for row in range(len(out)):
            out[row] = _one_row(rules, _cut(places, row, row + 1, rules), row, runner.quiet())
            runner.report(row + 1, len(out))
        return out
    size = max(1, int(SLICE_SECONDS / costs.hands_seconds(rules, len(listed), board)))
    size = CHUNK if _in_table(rules, [*holes, board]) else min(size, CHUNK)
    starts = range(0, len(out), size)
    slices = ((rules, _cut(places, start, start + size, rules), start) for start in starts)
    for start, shares in zip(starts, runner.each(_whole_hands, slices, len(starts)), strict=True):
        out[start : start + size] = shares
    return out


def _as_rows(place: Any) -> Rows | None:
    """None unless it has cards for each row."""
    first = place[0] if isinstance(place, list | tuple) and place else None
    is_table = is_array_of_hands(place) or (hasattr(place, "to_numpy") and not is_vector(place))
    return Rows(place, None) if is_table or isinstance(first, list | tuple | np.ndarray) else None


def _read_player(number: int, player: Any, game: Game) -> Any:
    """Rows, a tuple of cards, or a range, which stays text if it depends on the board."""
    if rows := _as_rows(player):
        return rows
    if isinstance(player, str) and split_streets(player)[1]:
        return player
    (own,), _ = with_suits([read_player(number, player, game)])
    return own.hands or tuple(cards_in(own.known))


def _in_table(game: Game, widths: list[int]) -> bool:
    return game == HOLDEM and widths == [2, 2, 0]


def _cut(places: list[Any], start: int, stop: int, game: Game) -> list[Any]:
    """Each player's rows and the boards, checked; a range stays as it is."""
    return [one.checked(start, stop, game) if isinstance(one, Rows) else one for one in places]


def _whole_hands(game: Game, places: list[Any], start: int) -> NDArray[np.float64]:
    cards = np.concatenate(places, axis=1)
    clashes = np.array(BITS, np.uint64)[cards].sum(axis=1) != sets_of(cards)
    if clashes.any() or (len(places) - 1) * game.hole + game.board > game.deck.bit_count():
        row = int(clashes.argmax())
        _one_row(game, [place[row:] for place in places], start + row, Runner(1))  # which says why
    if _in_table(game, [place.shape[1] for place in places]):
        return preflop_equities(places[0], places[1])
    out = np.empty((len(cards), len(places) - 1))
    equity_rows(core_rules(game), cards, out)
    return out


def _one_row(game: Game, places: list[Any], row: int, runner: Runner) -> list[float]:
    *players, board = (one[0].tolist() if isinstance(one, np.ndarray) else one for one in places)
    try:
        spot = read_spot([player or "random" for player in players], board, "", game.name, Wanted())
        tally = solve(spot, EXACT, runner)
    except (CardError, DealError, RangeError) as error:
        raise type(error)(f"row {row}: {error}") from None
    return [tally.sums.seat(seat).equity for seat in tally.spot.order]
