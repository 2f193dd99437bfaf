"""Equity for many spots at once."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerodds.analysis.lineup import read_spot, several_players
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
from pokerodds.cards.holdings import UNLISTED, Holdings
from pokerodds.cards.wide_spaces import clashes, sets_of
from pokerodds.engine import costs
from pokerodds.engine.planner import EXACT, Effort, read_effort, solve
from pokerodds.engine.spot import Wanted
from pokerodds.ranges.range import Range, weights_of
from pokerodds.ranges.streets import NothingKeptError
from pokerodds.rules.card_rows import CHUNK, Bytes, Rows
from pokerodds.rules.games import HOLDEM, Game, count_cards, find_game

from .bulk import Floats, against_range, sweeps_rows, whole_hands
from .places import count_rows, groups, read_boards, read_place
from .preflop import preflop_equities

_BLOCK = 1 << 20  # rows at a time, among which equal boards are found
_FEWEST_SWEPT = 4  # rows: fewer are quicker one by one
_REMEMBERED = 10_000  # rows


class _Task(NamedTuple):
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
    task = _Task(rules, card_set(dead), EXACT if samples is None else effort, impossible == "nan")
    listed = several_players(players)
    places = [read_place(number, player, rules) for number, player in enumerate(listed)]
    places.append(read_boards(boards))
    out = np.empty((_check(task, places), len(listed)))
    done = 0
    for start in range(0, len(out), _BLOCK):
        for rows, own in groups(places, start, min(start + _BLOCK, len(out)), rules):
            report = partial(_report, runner, done, len(rows), len(out))
            out[rows] = _equities(task, own, rows, Runner(threads, progress and report, executor))
            done += len(rows)
    return out


def _check(task: _Task, places: list[Any]) -> int:
    """Refuses what is wrong for every row, and counts them."""
    game, players = task.game, len(places) - 1
    counts = {count for count in map(count_rows, places) if count is not None} or {1}
    if len(counts) > 1:
        found = listing([f"{n:,}" for n in sorted(counts)])
        raise DealError(f"the arrays must have the same number of rows, not {found}")
    board = places[-1]
    game.check_board(board.width if isinstance(board, Rows) else len(board))
    game.check_in_deck(task.dead)
    for number, place in enumerate(places[:-1], 1):
        if isinstance(place, Rows) and place.width > game.hole:
            has = f"player {number} has {count_cards(place.width)}"
            raise DealError(f"{has}, but {game.name} deals {game.hole}", game.hint(place.width))
    game.check_enough(players, task.dead)
    return counts.pop()


def _report(runner: Runner, before: int, rows: int, total: int, done: int, parts: int) -> None:
    runner.report(before + rows * done // parts, total)


def _equities(task: _Task, places: list[Any], rows: NDArray[np.intp], runner: Runner) -> Floats:
    """A place is an array of cards, or a range for all these rows. The kernels for rows take what
    they can, and the planner the rest, one by one."""
    found = np.full((len(rows), len(places) - 1), np.nan)
    clashing = clashes([sets_of(one) for one in places if isinstance(one, np.ndarray)], task.dead)
    if clashing.any() and not task.allows_impossible:
        at = int(clashing.argmax())
        _one_row(task, _row_of(places, at), int(rows[at]), Runner(1))  # which says why
    legal = np.flatnonzero(~clashing) if clashing.any() else slice(None)
    own = [place[legal] if isinstance(place, np.ndarray) else place for place in places]
    if task.effort == EXACT and len(own[-1]):
        for some, shares in _in_bulk(task, own, runner):
            found[legal[some] if isinstance(legal, np.ndarray) else some] = shares
    left = np.flatnonzero(np.isnan(found[:, 0]) & ~clashing)
    known, in_bulk = dict[object, list[float]](), len(left) < len(own[-1])
    # A row can be a long job, which must run here to stop on Ctrl-C. It has its own threads.
    for done, at in enumerate(left.tolist(), 1):
        row = _row_of(places, at)
        key = tuple([cards for cards in row if isinstance(cards, tuple)])
        found[at] = settled = known.get(key) or _one_row(task, row, int(rows[at]), runner.quiet())
        if task.effort == EXACT and len(known) < _REMEMBERED:
            known[key] = settled
        if not in_bulk:
            runner.report(done, len(left))
    return found


def _in_bulk(task: _Task, places: list[Any], runner: Runner) -> Iterator[tuple[slice, Floats]]:
    game, (*players, boards) = task.game, places
    whole = [isinstance(own, np.ndarray) and own.shape[1] == game.hole for own in players]
    if all(whole):
        size = max(1, int(SLICE_SECONDS / costs.hands_seconds(game, len(whole), boards.shape[1])))
        size = CHUNK if _in_table(task, places) else min(size, CHUNK)
        cuts = [slice(start, start + size) for start in range(0, len(boards), size)]
        slices = ((task, [place[some] for place in places]) for some in cuts)
        yield from zip(cuts, runner.each(_whole_hands, slices, len(cuts)), strict=True)
    elif sorted(whole) == [False, True] and len(boards) >= _FEWEST_SWEPT:
        mine = whole.index(True)
        if sweeps_rows(game, boards.shape[1]) and (theirs := _listed(task, players[1 - mine])):
            own = against_range(game, players[mine], boards, theirs, task.dead, runner)[:, 2]
            yield slice(None), np.column_stack([1 - own, own] if mine else [own, 1 - own])


def _listed(task: _Task, player: Any) -> Holdings:
    """Nothing for what depends on the row, or for a random Omaha hand, which has a quicker way."""
    if isinstance(player, Range):
        return weights_of(player).holdings(task.dead)
    is_random = isinstance(player, np.ndarray) and not player.shape[1] and task.game.has_combos
    return Holdings.every(2, task.game.deck ^ task.dead) if is_random else UNLISTED


def _in_table(task: _Task, places: list[Bytes]) -> bool:
    return task.game == HOLDEM and not task.dead and [p.shape[1] for p in places] == [2, 2, 0]


def _whole_hands(task: _Task, places: list[Bytes]) -> Floats:
    if _in_table(task, places):
        return preflop_equities(places[0], places[1])
    return whole_hands(task.game, places, task.dead)[..., 2]


def _row_of(places: list[Any], at: int) -> list[Any]:
    return [tuple(one[at].tolist()) if isinstance(one, np.ndarray) else one for one in places]


def _one_row(task: _Task, row: list[Any], number: int, runner: Runner) -> list[float]:
    *players, board = row
    effort, players = task.effort, ["random" if player == () else player for player in players]
    if effort.seed is not None:  # each row has a luck of its own
        effort = effort._replace(seed=(effort.seed * 0x9E3779B97F4A7C15 + number) % 2**53)
    try:
        spot = read_spot(players, board, cards_in(task.dead), task.game.name, Wanted())
        tally = solve(spot, effort, runner)
    except (CardError, DealError, RangeError) as error:
        if task.allows_impossible and isinstance(error, DealError | NothingKeptError):
            return [np.nan] * len(players)
        raise error_in(f"row {number}", error) from None
    return [tally.sums.seat(seat).equity for seat in tally.spot.order]
