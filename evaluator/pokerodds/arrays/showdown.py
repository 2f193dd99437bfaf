"""Two lists of hands on full boards, ranked once and then scored against any weights."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerodds.base.errors import DealError, PokerError, RangeError, error_in
from pokerodds.base.limits import MAX_ARRAY
from pokerodds.base.public import public
from pokerodds.cards.card import parse_cards
from pokerodds.cards.wide_spaces import numbers_of, sets_of
from pokerodds.core.bulk import RankedShowdown
from pokerodds.rules.card_rows import Bytes, Rows, is_one_hand, new_array
from pokerodds.rules.games import Game, count_cards, find_game
from pokerodds.tables.rankings import load_table

_SLICE = 1 << 20  # hands, between chances for Ctrl-C
_SINGLE, _DOUBLE = np.dtype(np.float32), np.dtype(np.float64)


@public
class Showdown:
    """The terminal nodes of a solver: B full boards, my m hands, and their n hands, as arrays.

    It serves hold'em, short deck and four-card Omaha. It never changes, so threads can share it.
    """

    def __init__(self, boards: Any, mine: Any, theirs: Any, game: str = "holdem") -> None:
        rules = find_game(game)
        if not rules.has_board or rules.hole > 4 or rules.splits_pot:
            raise DealError(f"a Showdown is for hold'em, short deck and omaha, not {rules.name}")
        self.game = rules.name
        self.boards = _read_rows(boards, "boards", rules.board, rules)
        self.mine = _read_rows(mine, "mine", rules.hole, rules)
        self.theirs = _read_rows(theirs, "theirs", rules.hole, rules)
        hands = len(self.mine) + len(self.theirs)
        if len(self.boards) * hands > MAX_ARRAY:
            raise PokerError(
                f"{len(self.boards):,} boards of {hands:,} hands would take more than the limit "
                f"of {MAX_ARRAY >> 30} GiB; prepare them in pieces"
            )
        self._ranked = RankedShowdown(
            load_table(rules.high.name),
            rules.hole,
            _pack_hands(self.mine, self.theirs),
            len(self.mine),
            sets_of(self.boards),
        )
        self._rows_to_a_slice = max(1, _SLICE // (hands + 1))
        self._reach_shape = len(self.boards), len(self.theirs)
        self._result_shape = len(self.boards), len(self.mine)
        is_one_slice = len(self.boards) <= self._rows_to_a_slice
        self._small_shapes = {self._reach_shape, self._reach_shape[1:]} if is_one_slice else set()

    def values(self, reach: ArrayLike, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """The weight that each of my hands beats, less that which it loses to.

        `reach` weighs their hands, as (..., B, n) or one (n,) for all boards, and must be finite.
        The result is (..., B, m): float32 for float32, and 0 for a hand that its board blocks.
        """
        return self._score(reach, out, wants_reach=False)

    def reach(self, reach: ArrayLike, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """The weight of their hands that share no card with each of my hands or its board.

        The arguments and the shape of the result are as for `values`.
        """
        return self._score(reach, out, wants_reach=True)

    def __repr__(self) -> str:
        hands = f"{len(self.mine):,} hands against {len(self.theirs):,}"
        return f"<Showdown of {hands} on {len(self.boards):,} boards in {self.game}>"

    def __reduce__(self) -> tuple[object, ...]:
        return Showdown, (self.boards, self.mine, self.theirs, self.game)

    def _score(self, reach: ArrayLike, out: NDArray[Any] | None, wants_reach: bool) -> NDArray[Any]:
        """Offers a small array to the core as it is, since converting costs more than scoring."""
        if type(reach) is np.ndarray and reach.shape in self._small_shapes:
            boards, _ = shape = self._result_shape
            result = np.empty(shape, reach.dtype) if out is None else out
            fits = type(result) is np.ndarray and result.shape == shape
            if fits and self._ranked.score(reach, result, 0, boards, wants_reach):
                return result
        return self._convert_and_score(reach, out, wants_reach)

    def _convert_and_score(
        self, reach: ArrayLike, out: NDArray[Any] | None, wants_reach: bool
    ) -> NDArray[Any]:
        weights = self._weights(reach)
        shape, dtype = (*weights.shape[:-1], len(self.mine)), weights.dtype
        if out is None:
            out = new_array(shape, dtype.type, np.empty)
        elif not isinstance(out, np.ndarray) or out.shape != shape or out.dtype != dtype:
            raise PokerError(f"out must be a {dtype.name} array of shape {shape}")
        elif not out.flags.writeable:
            raise PokerError("out is read-only")
        if self.mine.shape[1] > 2:  # Omaha's inclusion-exclusion terms cancel, so need doubles
            weights = weights.astype(_DOUBLE, copy=False)
        in_place = out.flags.carray and out.dtype == weights.dtype
        in_place = in_place and not np.may_share_memory(out, weights)
        # The view drops an explicit byte order, as ctypes gives, which the core would refuse.
        buffer = out.view(weights.dtype) if in_place else np.empty(shape, weights.dtype)
        rows = prod(shape[:-1])
        weight_rows = weights.reshape(rows, len(self.theirs))
        result_rows = buffer.reshape(rows, len(self.mine))
        for first in range(0, rows, self._rows_to_a_slice):
            part = slice(first, first + self._rows_to_a_slice)
            some_weights, results = weight_rows[part], result_rows[part]
            if not self._ranked.score(some_weights, results, first, len(results), wants_reach):
                raise _not_finite(weights)
        if not in_place:
            out[...] = buffer
        return out

    def _weights(self, reach: ArrayLike) -> NDArray[Any]:
        """The checked reach, as a contiguous (..., B, n) array of floats."""
        shape = self._reach_shape
        try:
            weights = np.asarray(reach)
        except (ValueError, TypeError):
            weights = np.array(None)
        if weights.dtype.kind not in "fiub" or np.ma.is_masked(reach):
            raise RangeError("reach must be an array of numbers")
        if weights.shape[-2:] != shape:
            if weights.shape != shape[1:]:
                wanted = "(..., {}, {}) or ({},)".format(*shape, shape[1])
                raise RangeError(f"reach must have the shape {wanted}, not {weights.shape}")
            weights = np.broadcast_to(weights, shape)
        weights = np.ascontiguousarray(weights, _SINGLE if weights.dtype == _SINGLE else _DOUBLE)
        return weights if weights.flags.aligned else weights.copy()


def _not_finite(weights: NDArray[Any]) -> RangeError:
    """The error that names the first weight that is NaN or infinite."""
    *_, board, hand = place = tuple(np.argwhere(~np.isfinite(weights))[0])
    where = f"their hand {hand} on board {board}"
    return RangeError(f"reach must be finite, but the weight of {where} is {weights[place]}")


def _read_rows(cards: Any, name: str, size: int, game: Game) -> Bytes:
    """A checked, read-only copy of rows of cards. A single hand or board is one row."""
    try:
        rows = Rows(np.array([parse_cards(cards)], np.uint8) if is_one_hand(cards) else cards, None)
        if rows.count and rows.width != size:
            raise DealError(f"each row needs {size} cards, not {count_cards(rows.width)}")
        copy = rows.checked(0, rows.count, game).reshape(-1, size).copy()
    except PokerError as error:
        raise error_in(f"in {name}", error) from None
    copy.flags.writeable = False
    return copy


def _pack_hands(mine: Bytes, theirs: Bytes) -> bytes:
    """A `po_listed` for each hand: its cards in rising order, and an id that equal hands share."""
    hands = np.sort(np.concatenate([mine, theirs]), axis=1)
    listed = np.zeros(len(hands), [("cards", np.uint8, 4), ("id", np.uint32)])
    listed["cards"][:, : hands.shape[1]] = hands
    ids = numbers = numbers_of(hands)
    if hands.shape[1] > 2:  # Omaha hands are too many to use their numbers as ids
        known = np.unique(numbers[len(mine) :])
        ids = np.where(np.isin(numbers, known), np.searchsorted(known, numbers), len(theirs))
    listed["id"] = ids
    return listed.tobytes()
