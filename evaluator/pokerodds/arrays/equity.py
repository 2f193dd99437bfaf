"""Equity for many spots at once.

The inputs are the players and then the boards, in the forms that equity_inputs.py describes.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerodds.analysis.lineup import at_least_two_players, read_spot
from pokerodds.base.errors import (
    CardError,
    DealError,
    PokerError,
    RangeError,
    error_in,
    listing,
    quote,
)
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.limits import seed_or_random
from pokerodds.base.slices import SLICE_SECONDS
from pokerodds.cards.card import Cards, CardSet, card_set, cards_in
from pokerodds.cards.holdings import NO_HOLDINGS, Holdings
from pokerodds.cards.wide_spaces import clashes, sets_of
from pokerodds.engine import costs
from pokerodds.engine.planner import EXACT, Effort, read_effort, solve
from pokerodds.engine.spot import Wanted
from pokerodds.ranges.range import Range, weights_of
from pokerodds.ranges.streets import NothingKeptError
from pokerodds.rules.card_rows import CHUNK, Bytes, Rows
from pokerodds.rules.games import HOLDEM, Game, count_cards, find_game

from .bulk import Floats, can_sweep_rows, rows_against_range, whole_hands
from .equity_inputs import count_rows, group_by_ranges, read_boards, read_player_input
from .preflop import preflop_equities

_BLOCK = 1 << 20  # rows at a time, among which equal boards are found
_FEWEST_SWEPT = 4  # rows: fewer are quicker one by one
_CACHED_ROWS = 10_000  # answers that are kept, in case a row repeats


class _EquityTask(NamedTuple):
    """What is the same for every row."""

    game: Game
    dead: CardSet
    effort: Effort
    allows_impossible: bool


def equity_many(
    players: Iterable[Any],
    boards: Any = None,
    game: str = "holdem",
    *,
    dead: Cards = "",
    samples: int | None = None,
    seed: int | None = None,
    impossible: Literal["raise", "nan"] = "raise",
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> NDArray[np.float64]:
    """An (N, players) array of equities, which are exact unless `samples` a row is given.

    A player is an array with a hand in each row, a list with a range or a text for each row, or
    one hand or range for all. `boards` has a board for each row, or is one for all. A row with no
    legal deal is an error, or with `impossible="nan"` a row of NaN.
    """
    rules, runner = find_game(game), Runner(threads, progress, executor)
    if not isinstance(impossible, str) or impossible not in ("raise", "nan"):
        raise PokerError(f"impossible must be 'raise' or 'nan', not {quote(impossible)}")
    effort = read_effort("auto", samples, None, seed_or_random(seed))
    task = _EquityTask(
        game=rules,
        dead=card_set(dead),
        effort=EXACT if samples is None else effort,
        allows_impossible=impossible == "nan",
    )
    listed = at_least_two_players(players)
    inputs = [read_player_input(number, player, rules) for number, player in enumerate(listed)]
    inputs.append(read_boards(boards))
    out = np.empty((_check(task, inputs), len(listed)))
    done = 0
    for start in range(0, len(out), _BLOCK):
        for rows, group in group_by_ranges(inputs, start, min(start + _BLOCK, len(out)), rules):
            report = partial(_report, runner, done, len(rows), len(out))
            out[rows] = _equities(task, group, rows, Runner(threads, progress and report, executor))
            done += len(rows)
    return out


def _check(task: _EquityTask, inputs: list[Any]) -> int:
    """Refuses what is wrong for every row, and returns the number of rows."""
    game, players = task.game, len(inputs) - 1
    counts = {count for count in map(count_rows, inputs) if count is not None} or {1}
    if len(counts) > 1:
        sizes = listing([f"{n:,}" for n in sorted(counts)])
        raise DealError(f"the arrays must have the same number of rows, not {sizes}")
    board = inputs[-1]
    game.check_board(board.width if isinstance(board, Rows) else len(board))
    game.check_in_deck(task.dead)
    for number, player in enumerate(inputs[:-1], 1):
        if isinstance(player, Rows) and player.width > game.hole:
            has = f"player {number} has {count_cards(player.width)}"
            raise DealError(f"{has}, but {game.name} deals {game.hole}", game.hint(player.width))
    game.check_enough(players, task.dead)
    return counts.pop()


def _report(runner: Runner, before: int, rows: int, total: int, done: int, parts: int) -> None:
    """Reports a group's progress as a share of all the rows."""
    runner.report(before + rows * done // parts, total)


def _equities(
    task: _EquityTask, inputs: list[Any], rows: NDArray[np.intp], runner: Runner
) -> Floats:
    """The equities of a group of rows, in which each input is an array of cards or one range.

    The bulk kernels take the rows that they can, and the planner takes the rest one by one.
    """
    equities = np.full((len(rows), len(inputs) - 1), np.nan)
    card_sets = [sets_of(cards) for cards in inputs if isinstance(cards, np.ndarray)]
    clashing = clashes(card_sets, task.dead)
    if clashing.any() and not task.allows_impossible:
        index = int(clashing.argmax())
        _one_row(task, _row_of(inputs, index), int(rows[index]), Runner(1))  # raises the reason
    legal = np.flatnonzero(~clashing) if clashing.any() else slice(None)
    legal_inputs = [given[legal] if isinstance(given, np.ndarray) else given for given in inputs]
    legal_count = len(legal_inputs[-1])
    if task.effort == EXACT and legal_count:
        for cut, shares in _in_bulk(task, legal_inputs, runner):
            equities[legal[cut] if isinstance(legal, np.ndarray) else cut] = shares
    unsolved = np.flatnonzero(np.isnan(equities[:, 0]) & ~clashing)
    cached, ran_in_bulk = dict[object, list[float]](), len(unsolved) < legal_count
    # A row can be a long job, which must run here to stop on Ctrl-C. It starts threads itself.
    for done, index in enumerate(unsolved.tolist(), 1):
        row = _row_of(inputs, index)
        key = tuple([cards for cards in row if isinstance(cards, tuple)])
        solved = cached.get(key) or _one_row(task, row, int(rows[index]), runner.quiet())
        equities[index] = solved
        if task.effort == EXACT and len(cached) < _CACHED_ROWS:
            cached[key] = solved
        if not ran_in_bulk:
            runner.report(done, len(unsolved))
    return equities


def _in_bulk(
    task: _EquityTask, inputs: list[Any], runner: Runner
) -> Iterator[tuple[slice, Floats]]:
    """Runs of rows with their equities, if all hands are known or one faces a listed range."""
    game, (*players, boards) = task.game, inputs
    is_known = [isinstance(hand, np.ndarray) and hand.shape[1] == game.hole for hand in players]
    if all(is_known):
        size = max(1, int(SLICE_SECONDS / costs.hands_seconds(game, len(players), boards.shape[1])))
        size = CHUNK if _in_table(task, inputs) else min(size, CHUNK)
        cuts = [slice(start, start + size) for start in range(0, len(boards), size)]
        slices = ((task, [cards[cut] for cards in inputs]) for cut in cuts)
        yield from zip(cuts, runner.each(_whole_hands, slices, len(cuts)), strict=True)
    elif sorted(is_known) == [False, True] and len(boards) >= _FEWEST_SWEPT:
        hero = is_known.index(True)
        if not can_sweep_rows(game, boards.shape[1]):
            return
        if theirs := _holdings_for_sweep(task, players[1 - hero]):
            chances = rows_against_range(game, players[hero], boards, theirs, task.dead, runner)
            equity = chances[:, 2]
            yield (
                slice(None),
                np.column_stack([1 - equity, equity] if hero else [equity, 1 - equity]),
            )


def _holdings_for_sweep(task: _EquityTask, player: Any) -> Holdings:
    """The player's holdings, if they are the same for every row and worth sweeping.

    There are none for a player who depends on the row, or for a random Omaha hand, which has a
    quicker method.
    """
    if isinstance(player, Range):
        return weights_of(player).holdings(task.dead)
    is_random = isinstance(player, np.ndarray) and not player.shape[1] and task.game.has_combos
    return Holdings.every(2, task.game.deck ^ task.dead) if is_random else NO_HOLDINGS


def _in_table(task: _EquityTask, inputs: list[Bytes]) -> bool:
    """Whether the rows are heads-up hold'em hands before the flop, with no dead cards."""
    return (
        task.game == HOLDEM and not task.dead and [cards.shape[1] for cards in inputs] == [2, 2, 0]
    )


def _whole_hands(task: _EquityTask, inputs: list[Bytes]) -> Floats:
    if _in_table(task, inputs):
        return preflop_equities(inputs[0], inputs[1])
    return whole_hands(task.game, inputs, task.dead)[..., 2]


def _row_of(inputs: list[Any], index: int) -> list[Any]:
    return [
        tuple(given[index].tolist()) if isinstance(given, np.ndarray) else given for given in inputs
    ]


def _one_row(task: _EquityTask, row: list[Any], number: int, runner: Runner) -> list[float]:
    """The equities of one row, by the planner."""
    *players, board = row
    effort, players = task.effort, ["random" if player == () else player for player in players]
    if effort.seed is not None:  # each row gets a different seed
        effort = effort._replace(seed=(effort.seed * 0x9E3779B97F4A7C15 + number) % 2**53)
    try:
        spot = read_spot(players, board, cards_in(task.dead), task.game.name, Wanted())
        tally = solve(spot, effort, runner)
    except (CardError, DealError, RangeError) as error:
        if task.allows_impossible and isinstance(error, DealError | NothingKeptError):
            return [np.nan] * len(players)
        raise error_in(f"row {number}", error) from None
    return [tally.sums.seat(seat).equity for seat in tally.spot.order]
