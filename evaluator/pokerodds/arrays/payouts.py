"""Pays out many showdowns at once."""

from contextlib import suppress
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerodds.base.errors import DealError, PokerError, error_in
from pokerodds.cards.wide_spaces import clashes, sets_of
from pokerodds.core.bulk import copy_rows, pay_rows
from pokerodds.core.ranking import rank_rows
from pokerodds.hands.pots import MAX_CHIPS, payouts
from pokerodds.hands.showdown import MAX_SHOWDOWN_HANDS
from pokerodds.rules.card_rows import Bytes, Rows
from pokerodds.rules.games import Game, find_game
from pokerodds.rules.shape import Ranking
from pokerodds.tables.rankings import load_table

_ROWS_AT_ONCE = 4096
_MAX_WHOLE_CHIPS = 2**53  # in a row, up to which doubles count them exactly


def payouts_many(
    holes: ArrayLike,
    boards: Any,
    bets: ArrayLike,
    folded: ArrayLike | None = None,
    game: str = "holdem",
) -> NDArray[Any]:
    """What each seat is paid in each row's showdown, as an (N, seats) array.

    It follows `payouts`. `holes` is (N, seats, cards). `bets` and the mask `folded` are (N, seats),
    or one row for all. Integer bets give int64, and others float64. Only the cards of a showdown
    are read, so the rest can be anything, such as -1.
    """
    rules, hands = find_game(game), _as_array(holes, "holes")
    if hands.ndim != 3 or not 1 <= hands.shape[1] <= MAX_SHOWDOWN_HANDS:
        wanted = f"(N, seats, cards), with up to {MAX_SHOWDOWN_HANDS} seats"
        raise DealError(f"holes must have the shape {wanted}, not {hands.shape}")
    count, seats, hole = hands.shape
    board_rows = Rows(hands[:, 0, :0], boards)
    rules.check_showdown(hole, board_rows.board if count else rules.board, "each hand")
    chips, is_folded = _read_bets(bets, (count, seats)), _read_folded(folded, (count, seats))
    whole = chips.dtype.kind in "iu"
    paid = np.empty((count, seats), np.int64 if whole else np.float64)
    for start in range(0, count, _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        held = Rows(hands[rows].reshape(-1, hole), None).chunk(0, _ROWS_AT_ONCE * seats)
        board, live = board_rows.chunk(start, rows.stop), ~is_folded[rows]
        staked = np.ascontiguousarray(chips[rows], np.float64)
        high, low, bad = _rank(rules, held, board, live)
        if not (staked.min() >= 0 and staked.max() <= min(MAX_CHIPS, _MAX_WHOLE_CHIPS / seats)):
            bad |= ~((staked >= 0) & (staked <= MAX_CHIPS)).all(axis=1)
            bad |= whole & (staked.sum(axis=1) >= _MAX_WHOLE_CHIPS)
        if bad.any():
            row = int(bad.argmax())
            _fail(start + row, hands[start + row], board[row], chips[start + row], live[row], rules)
        out = np.empty(staked.shape)
        pay_rows(high, low, staked, out, whole=whole)
        paid[rows] = out
    return paid


def _rank(
    game: Game, held: Bytes, boards: Bytes, live: NDArray[np.bool_]
) -> tuple[NDArray[np.uint16], NDArray[np.uint16] | None, NDArray[np.bool_]]:
    """Each seat's high and low strengths, and whether each row is an illegal deal."""
    players, hole = np.count_nonzero(live, axis=1), held.shape[1]
    two_of = hole if game.two_play else 0
    showing = np.flatnonzero(live & (players > 1)[:, None])
    shown_hands, row_of = held.take(showing, axis=0), showing // live.shape[1]
    cards = np.empty((len(showing), hole + boards.shape[1]), np.uint8)
    copy_rows(shown_hands, cards, 0)
    copy_rows(boards.take(row_of, axis=0), cards, hole)
    bad = players == 0

    def strengths(ranking: Ranking) -> NDArray[np.uint16]:
        ranked, by_seat = np.zeros(len(showing), np.uint16), np.array(live, np.uint16, order="C")
        done = rank_rows(load_table(ranking.name), cards, ranked, two_of=two_of)
        bad[row_of[done : done + 1]] = True
        by_seat.ravel()[showing] = ranked
        return by_seat

    high, low = strengths(game.high), game.low and strengths(game.low)
    sets = np.zeros(live.shape, np.uint64)
    sets.ravel()[showing] = sets_of(np.minimum(shown_hands, 51))
    return high, low, bad | clashes(list(sets.T))


def _fail(row: int, hands: Any, board: Any, bets: Any, live: Any, game: Game) -> NoReturn:
    """Raises the error that `payouts` gives for a bad row."""
    seats = [hand.tolist() if plays else None for hand, plays in zip(hands, live, strict=True)]
    try:
        payouts(seats, board.tolist(), bets.tolist(), game=game.name)
    except PokerError as error:
        raise error_in(f"row {row}", error) from None
    raise DealError(f"row {row}: whole bets must add up to less than {_MAX_WHOLE_CHIPS:,}")


def _as_array(values: Any, name: str) -> NDArray[Any]:
    with suppress(ValueError, TypeError):
        array: NDArray[Any] = np.asanyarray(values)
        return array
    raise DealError(f"{name} must be an array of numbers, with rows of one length")


def _by_seat(values: NDArray[Any], name: str, shape: tuple[int, int]) -> NDArray[Any]:
    """The values as an (N, seats) array, in which a single row is repeated."""
    if values.shape not in (shape, shape[1:]):
        raise DealError(f"{name} must have the shape {shape} or {shape[1:]}, not {values.shape}")
    if np.ma.is_masked(values):
        raise DealError(f"{name} has missing values")
    return np.broadcast_to(values, shape)


def _read_bets(bets: ArrayLike, shape: tuple[int, int]) -> NDArray[Any]:
    if (chips := _as_array(bets, "bets")).dtype.kind not in "iuf":
        raise DealError(f"bets must be integers or floats, not {chips.dtype.name}")
    return _by_seat(chips, "bets", shape)


def _read_folded(folded: ArrayLike | None, shape: tuple[int, int]) -> NDArray[np.bool_]:
    mask = np.zeros(shape[1], np.bool_) if folded is None else _as_array(folded, "folded")
    # With two seats, [0, 1] could be a mask or list them.
    is_flags = mask.ndim == 2 and mask.dtype.kind in "iu" and np.isin(mask, (0, 1)).all()
    if mask.dtype != np.bool_ and not is_flags:
        raise DealError("folded must be a mask, with True for each seat that has folded")
    return _by_seat(mask.astype(np.bool_, copy=False), "folded", shape)
