"""Exact equity for many spots at once."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pokerodds.analysis.players import read_player, read_spot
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
    parts = [_as_rows(player) for player in [*listed, "" if boards is None else boards]]
    counts = {part.count for part in parts if isinstance(part, Rows)}
    if len(counts) > 1:
        raise DealError(
            "the arrays must have the same number of rows, not "
            f"{listing([f'{n:,}' for n in sorted(counts)])}"
        )
    out = np.empty((counts.pop() if counts else 1, len(listed)))
    shared = [_read_shared(number, part, rules) for number, part in enumerate(parts[:-1])]
    shared.append(
        parts[-1] if isinstance(parts[-1], Rows) else np.array(parse_cards(parts[-1]), np.uint8)
    )
    widths = [_width(part) for part in shared]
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


def _as_rows(part: Any) -> Any:
    """Rows if there is one for each spot, and else what serves them all."""
    listed = (
        isinstance(part, list | tuple) and part and isinstance(part[0], list | tuple | np.ndarray)
    )
    return (
        Rows(part, None) if listed or is_array_of_hands(part) or hasattr(part, "to_numpy") else part
    )


def _read_shared(number: int, player: Any, game: Game) -> Any:
    """Cards as an array, or a range, which is parsed once unless it depends on the board."""
    if isinstance(player, Rows) or (isinstance(player, str) and split_streets(player)[1]):
        return player
    known, hands = read_player(number, player, game)
    return np.array(cards_in(known), np.uint8) if hands is None else hands


def _width(part: Any) -> int:
    return (
        part.width if isinstance(part, Rows) else len(part) if isinstance(part, np.ndarray) else -1
    )


def _in_table(game: Game, widths: list[int]) -> bool:
    return game == HOLDEM and widths == [2, 2, 0]


def _cut(parts: list[Any], start: int, stop: int, game: Game) -> list[Any]:
    """Each player's rows and the boards, checked; a range stays as it is."""
    cut = []
    for part in parts:
        if isinstance(part, Rows):
            part.check(start, chunk := part.chunk(start, stop), game)
            cut.append(chunk)
        else:
            cut.append(
                np.broadcast_to(part, (stop - start, len(part)))
                if isinstance(part, np.ndarray)
                else part
            )
    return cut


def _whole_hands(game: Game, parts: list[Any], start: int) -> NDArray[np.float64]:
    cards = np.concatenate(parts, axis=1)
    sets = sets_of(cards)
    clashes = np.array(BITS, np.uint64)[cards].sum(axis=1) != sets
    needed = (len(parts) - 1) * game.hole + game.board
    if (
        clashes.any()
        or (sets & np.uint64(FULL_DECK ^ game.deck)).any()
        or needed > game.deck.bit_count()
    ):
        row = int(clashes.argmax())
        _one_row(
            game, [part[row : row + 1] for part in parts], start + row, Runner(1)
        )  # which says why
    if _in_table(game, [part.shape[1] for part in parts]):
        return preflop_equities(parts[0], parts[1])
    out = np.empty((len(cards), len(parts) - 1))
    equity_rows(core_rules(game), cards, out)
    return out


def _one_row(game: Game, parts: list[Any], row: int, runner: Runner) -> list[float]:
    *players, board = (part[0].tolist() if isinstance(part, np.ndarray) else part for part in parts)
    try:
        spot = read_spot([player or "random" for player in players], board, "", game.name, Wanted())
        tally = solve(spot, EXACT, runner)
    except (CardError, DealError, RangeError) as error:
        raise type(error)(f"row {row}: {error}") from None
    return [tally.sums.seat(seat).equity for seat in tally.spot.order]
