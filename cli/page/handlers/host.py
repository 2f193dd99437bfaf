"""What the handlers are given by whatever runs them, such as the server."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Protocol

from pokerodds.review.browsing import ReviewWithHands
from pokerodds.tournament.push_fold import PushFold, ShoveQuestion

_REVIEWS_KEPT, _TABLES_KEPT = 3, 2


class Store(Protocol):
    """Where the text of the saved ranges is kept."""

    @property
    def name(self) -> str:
        """What a message calls this store."""

    def read(self) -> bytes | None:
        """What was written last, or None if nothing has been."""

    def write(self, content: bytes) -> None:
        """Replaces the whole content, or if that fails, none of it."""

    def lock(self) -> AbstractContextManager[object]:
        """Keeps every other writer out, from a read to the write that follows from it."""


@dataclass(frozen=True)
class Host:
    """The storage, workers and memory that the handlers use."""

    saved_ranges: Store
    # Gives an executor to read hand histories on, or None to read them in the caller.
    workers: Callable[[], AbstractContextManager[Any]] = nullcontext
    # The latest reviews, each after the token that the page knows it by.
    reviews: deque[tuple[str, ReviewWithHands]] = field(
        default_factory=lambda: deque(maxlen=_REVIEWS_KEPT)
    )
    # The latest tables of shove or fold that were solved, each after its question.
    tables: deque[tuple[ShoveQuestion, PushFold]] = field(
        default_factory=lambda: deque(maxlen=_TABLES_KEPT)
    )
