"""Every combo against a vector of weights: the inner loop of bots and solvers."""

from typing import Any, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerodds.analysis.lineup import game_of
from pokerodds.base.errors import DealError, RangeError
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.limits import whole_number
from pokerodds.base.slices import SLICE_SECONDS, slices_for
from pokerodds.cards.card import FULL_DECK, Cards, CardSet, card_set, parse_cards, union
from pokerodds.cards.wide_spaces import numbers_of
from pokerodds.core.bulk import MAX_VECTOR_WEIGHT, Answer, VectorJob, answer_vectors
from pokerodds.engine import costs
from pokerodds.ranges.range import Range
from pokerodds.ranges.streets import apply_street_filters
from pokerodds.ranges.vectors import as_vectors, check_weights
from pokerodds.rules.card_rows import ManyHands, OneHand, Rows, is_one_hand, new_array
from pokerodds.rules.games import HOLDEM, Game, count_cards
from pokerodds.tables.rankings import load_table

from .preflop import preflop_outcomes

Floats: TypeAlias = NDArray[np.float64]
Against: TypeAlias = Range | str | ArrayLike

MAX_BINS = 10_000

_COMBOS = 1326
_SHAPES = {Answer.EQUITIES: (), Answer.OUTCOMES: (3,), Answer.MOMENTS: (2,)}
_ANY_HAND = np.ones(_COMBOS)


def all_combos() -> NDArray[np.uint8]:
    """A (1326, 2) array with the lower card first. `combo_index` gives a combo's row."""
    highs, lows = np.tril_indices(52, -1)
    return np.column_stack([lows, highs]).astype(np.uint8)


@overload
def combo_index(holes: OneHand) -> int: ...
@overload
def combo_index(holes: ManyHands) -> NDArray[np.intp]: ...
def combo_index(holes: Any) -> Any:
    """The row in `all_combos` of one hand, or of each in an (N, 2) array, in either order."""
    if is_one_hand(holes):
        return int(combo_index(np.array([parse_cards(holes)], np.uint8))[0])
    rows = Rows(holes, None)
    if rows.width != 2 and (rows.count or rows.width):
        raise DealError(f"a hand has {count_cards(rows.width)}, but a combo has 2")
    return numbers_of(rows.checked(0, rows.count, HOLDEM)).astype(np.intp)


def combo_equities(
    weights: Against,
    board: Cards = "",
    dead: Cards = "",
    game: str | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> Floats:
    """Each combo's equity against the weights, in the order of `all_combos`; NaN with no deal.

    `weights` is a range, its text, or 1,326 numbers of 0 or more on any scale. A (K, 1326) array
    gives K answers. `game` defaults to the range's game.
    """
    task = _read_task(weights, board, dead, game, Answer.EQUITIES)
    return _answer(task, Runner(threads, progress, executor))


def combo_outcomes(
    weights: Against,
    board: Cards = "",
    dead: Cards = "",
    game: str | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> Floats:
    """A (1326, 3) array: the weight that each combo beats, ties and loses to, on a mean runout.

    A row adds up to the weight that its combo does not block, and is 0 if the combo is blocked.
    """
    task = _read_task(weights, board, dead, game, Answer.OUTCOMES)
    return _answer(task, Runner(threads, progress, executor))


def equity_moments(
    board: Cards,
    against: "Against | None" = None,
    dead: Cards = "",
    game: str | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> Floats:
    """A (1326, 2) array: the mean and the mean square of each combo's equity on the river.

    `against` is one random hand unless given. Every runout that leaves it a hand counts once.
    """
    task = _read_task(against, board, dead, game, Answer.MOMENTS)
    return _answer(task, Runner(threads, progress, executor))


def equity_histograms(
    board: Cards,
    bins: int = 50,
    against: "Against | None" = None,
    dead: Cards = "",
    game: str | None = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> NDArray[np.int32]:
    """A (1326, bins) array: each combo's runouts, by its equity on the river.

    An equity e falls in bin floor(e * bins), and 1 in the last.
    """
    bins = whole_number("bins", bins, 1, MAX_BINS)
    task = _read_task(against, board, dead, game, Answer.HISTOGRAMS)._replace(bins=bins)
    return _answer(task, Runner(threads, progress, executor))


class _VectorTask(NamedTuple):
    """A checked question about every combo."""

    game: Game
    board: CardSet
    deck: CardSet
    answer: Answer
    weights: Floats  # one vector, or a row for each
    bins: int = 1


def _read_task(
    weights: Any, board: Cards, dead: Cards, game: str | None, answer: Answer
) -> _VectorTask:
    rules, shown, dead_set = game_of(weights, game), card_set(board), card_set(dead)
    deck = rules.deck ^ shown ^ dead_set
    rules.check_has_combos("vectors of combos are")
    rules.check_in_deck(union({"the board": shown, "the dead cards": dead_set}))
    rules.check_board(shown.bit_count())
    if shown.bit_count() < 3 and answer >= Answer.MOMENTS:
        size = count_cards(shown.bit_count())
        raise DealError(f"this needs a flop, turn or river, but the board has {size}")
    if (deck | shown).bit_count() < 9:
        raise DealError("the dead cards leave too few for two hands and a board")
    if weights is None and answer >= Answer.MOMENTS:
        vectors = _ANY_HAND
    elif isinstance(weights, str) or type(weights) is Range:
        vectors = apply_street_filters(weights, board, rules).hands.to_array()
    else:
        vectors = as_vectors(weights)
    return _VectorTask(game=rules, board=shown, deck=deck, answer=answer, weights=vectors)


def _answer(task: _VectorTask, runner: Runner) -> NDArray[Any]:
    """The task's answer, from one call if it is small, and else in slices."""
    weights = task.weights
    size = max(1, int(SLICE_SECONDS / costs.vector_seconds(task.board.bit_count())))
    if weights.size <= size * _COMBOS and task.board.bit_count() >= 3 and runner.progress is None:
        return _run(task)
    check_weights(weights, MAX_VECTOR_WEIGHT)
    if task.board.bit_count() < 3:
        outcomes = _before_the_flop(task._replace(answer=Answer.OUTCOMES), runner)
        if task.answer == Answer.OUTCOMES:
            return outcomes
        with np.errstate(invalid="ignore"):
            return np.asarray((outcomes[..., 0] + outcomes[..., 1] / 2) / outcomes.sum(axis=-1))
    rows, out = weights.reshape(-1, _COMBOS), _new_answers(task)
    starts = range(0, len(rows), size)
    slices = ((task._replace(weights=rows[start : start + size]),) for start in starts)
    for start, part in zip(starts, runner.each(_run, slices, len(starts)), strict=True):
        out.reshape(len(rows), *part.shape[1:])[start : start + size] = part
    return out


def _before_the_flop(task: _VectorTask, runner: Runner) -> Floats:
    """Each combo's outcomes on fewer than three board cards, from the table if it applies."""
    if task.game == HOLDEM and task.deck == FULL_DECK:
        runner.report(1, 1)
        return preflop_outcomes(task.weights)
    shown, out = task.board.bit_count(), _new_answers(task)
    parts = slices_for(costs.vector_seconds(shown), costs.RANK_GROUPS[shown])
    rows, sums = task.weights.reshape(-1, _COMBOS), out.reshape(-1, _COMBOS, 3)
    slices = ((task._replace(weights=row), part, parts) for row in rows for part in range(parts))
    sums.fill(0)
    for index, part_sums in enumerate(runner.each(_run, slices, parts * len(rows))):
        sums[index // parts] += part_sums
    return out.clip(0)


def _new_answers(task: _VectorTask) -> NDArray[Any]:
    if task.answer == Answer.HISTOGRAMS:
        return new_array((*task.weights.shape, task.bins), np.int32)
    return np.empty(task.weights.shape + _SHAPES[task.answer])


def _run(task: _VectorTask, part: int = 0, parts: int = 1) -> NDArray[Any]:
    """The kernel's answer for the task's vectors, over one part of the boards."""
    game, board, deck, answer, weights, bins = task
    job = VectorJob(load_table(game.high.name), board, deck, answer, bins)
    out = _new_answers(task)
    if answer_vectors(job, weights, out, part, parts) * _COMBOS < weights.size:
        check_weights(weights, MAX_VECTOR_WEIGHT)
        raise RangeError("the weights changed while they were being read")
    return out
