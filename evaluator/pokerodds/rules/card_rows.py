"""Reads arrays and data frames of cards a chunk at a time, as the bytes that the core takes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import prod
from typing import Any, NoReturn, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerodds.base.errors import CardError, DealError, PokerError, error_in, quote
from pokerodds.base.limits import MAX_ARRAY
from pokerodds.cards.card import BITS, Card, parse_cards
from pokerodds.core.bulk import check_rows, copy_rows
from pokerodds.rules.games import Game

Bytes = NDArray[np.uint8]


class Frame(Protocol):
    """A pandas or Polars data frame."""

    def to_numpy(self) -> Any: ...


OneHand: TypeAlias = str | Sequence[int]
ManyHands: TypeAlias = NDArray[Any] | Sequence[Sequence[int]] | Frame

CHUNK = 1 << 14  # rows converted at a time, which stay in L2 cache even at eight bytes a card
_NOT_A_CARD = 255
_BYTES = np.dtype(np.uint8), np.dtype(np.int8)


class Rows:
    """Rows of cards, read from an array of holes and an optional array of boards.

    A single board serves every row.
    """

    def __init__(self, cards: Any, boards: Any) -> None:
        self._tables = [_as_table(cards, "cards")]
        self.count, self.hole = self._tables[0].shape
        self.board = 0
        if boards is not None:
            self._tables.append(_as_board(boards, self.count))
            rows, self.board = self._tables[1].shape
            if rows != self.count:
                raise DealError(f"there are {self.count:,} hands but {rows:,} boards")
        self.width: int = self.hole + self.board

    @property
    def at_once(self) -> int:
        """How many rows to take in a chunk: all, if the core can read them where they lie."""
        tables = self._tables
        if not all(type(t) in (np.ndarray, np.memmap) and t.dtype in _BYTES for t in tables):
            return CHUNK
        return max(1, self.count) if not tables[1:] and tables[0].flags.c_contiguous else 4 * CHUNK

    def chunk(self, start: int, stop: int) -> Bytes:
        """The rows from `start` to `stop` as bytes, which are a view if the layout allows.

        The cards are not checked, but whatever is not a card stays outside 0..51.
        """
        blocks = [_block(table, start, stop) for table in self._tables]
        if len(blocks) == 1 and blocks[0].dtype in _BYTES:
            return np.ascontiguousarray(blocks[0]).view(np.uint8)
        joined = np.empty((len(blocks[0]), self.width), np.uint8)
        for block, column in zip(blocks, (0, self.hole), strict=False):
            copy_rows(_as_bytes(block), joined, column)
        return joined

    def fail(self, row: int, game: Game) -> NoReturn:
        """Raises the error for a row that the core refused."""
        values = []
        for table in self._tables:
            values += _block(table, row, row + 1)[0].tolist()
        try:
            game.check_in_deck(sum(BITS[card] for card in parse_cards(map(_int_if_whole, values))))
        except PokerError as error:
            raise error_in(f"row {row}", error) from None
        raise CardError(f"row {row} changed while it was being read")

    def checked(self, start: int, stop: int, game: Game) -> Bytes:
        """A chunk whose cards are checked, for the kernels that do not check them."""
        chunk = self.chunk(start, stop)
        if (good := check_rows(game.deck, chunk)) < len(chunk):
            self.fail(start + good, game)
        return chunk


def is_one_hand(cards: Any) -> bool:
    """Whether the argument is a single hand, and not rows of hands."""
    if isinstance(cards, list | tuple):
        return bool(cards) and not isinstance(cards[0], list | tuple | np.ndarray)
    if isinstance(cards, np.ndarray):
        return cards.ndim == 1 and len(cards) > 0
    return not hasattr(cards, "to_numpy")


def new_array(
    shape: tuple[int, ...], dtype: type, make: Callable[..., NDArray[Any]] = np.zeros
) -> NDArray[Any]:
    """Allocates a result that may be huge, and raises a PokerError if it is too large."""
    size = prod(shape) * np.dtype(dtype).itemsize
    if size <= MAX_ARRAY:
        with suppress(MemoryError):
            return make(shape, dtype)
    bound = "there is memory for" if size <= MAX_ARRAY else f"the limit of {MAX_ARRAY >> 30} GiB"
    raise PokerError(
        f"the result would take {size / 2**30:,.1f} GiB, more than {bound}; ask for it in pieces"
    )


def _as_table(cards: Any, name: str) -> Any:
    """A two-dimensional array, or a pandas or Polars frame left as it is."""
    if hasattr(cards, "columns") and hasattr(cards, "to_numpy"):
        return cards
    if hasattr(cards, "to_numpy") and not isinstance(cards, np.ndarray):  # a column of lists
        cards = cards.to_numpy()
        cards = cards.tolist() if cards.dtype == object else cards
    try:
        table = np.asanyarray(cards)
    except (ValueError, TypeError):
        raise DealError(f"the rows of {name} must all have the same number of cards") from None
    if table.dtype.kind in "US":
        raise CardError(f"{name} holds text; turn it into numbers with parse_many")
    if table.shape == (0,):
        return np.zeros((0, 0), np.uint8)
    if table.ndim != 2:
        raise DealError(f"{name} must have a row for each hand, not the shape {table.shape}")
    return table


def _as_board(boards: Any, rows: int) -> Any:
    """The boards as a table, in which a single board is repeated for every row."""
    one_row = isinstance(boards, np.ndarray) and boards.ndim == 1 and boards.dtype.kind in "iu"
    if isinstance(boards, list | tuple):
        one_row = bool(boards) and all(isinstance(card, int | np.integer) for card in boards[:53])
    if one_row or isinstance(boards, str):
        board = np.array(parse_cards(boards), np.uint8)
        return np.broadcast_to(board, (rows, len(board)))
    return _as_table(boards, "boards")


def _block(table: Any, start: int, stop: int) -> NDArray[Any]:
    """Some rows of an array or frame as a plain array, with None for masked values."""
    block = getattr(table, "iloc", table)[start:stop]
    if isinstance(block, np.ndarray) and hasattr(block, "mask"):
        return np.where(np.ma.getmaskarray(block), np.array(None), block.data)
    return np.asarray(block if isinstance(block, np.ndarray) else block.to_numpy())


def _as_bytes(block: NDArray[Any]) -> Bytes:
    return block.view(np.uint8) if block.dtype in _BYTES else _saturated(block).astype(np.uint8)


def _saturated(block: NDArray[Any]) -> NDArray[Any]:
    """The block with values that are safe to cut to a byte: 265 must not become 9."""
    if block.dtype.kind in "iu":
        unsigned = block.view(block.dtype.str.replace("i", "u"))
        return block if unsigned.max(initial=0) < 256 else np.minimum(unsigned, _NOT_A_CARD)
    if block.dtype.kind == "f":  # as frames give for a column with a missing value
        is_card = (block >= 0) & (block < 52) & (block == np.floor(block))
        return np.where(is_card, block, _NOT_A_CARD)
    if block.dtype == object:
        return np.array([[_byte(value) for value in row] for row in block.tolist()], np.uint8)
    raise CardError(f"cards must be integers, not {quote(block.dtype.name)}")


def _int_if_whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _byte(value: Any) -> int:
    try:
        return Card(_int_if_whole(value))
    except CardError:
        return _NOT_A_CARD
