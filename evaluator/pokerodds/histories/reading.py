"""Reads hand histories as a stream, each hand once."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, starmap
from typing import Generic, NamedTuple, TypeVar

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.jobs import Progress, Runner

from .hand import PlayedHand, Skipped
from .sources import Paths, Sources
from .splitting import HandText, read_hand

Result = TypeVar("Result")

_HANDS_IN_A_SLICE = 100
_SLICES_BEFORE_WORKERS = 20  # read without workers, in about the time that starting them takes


class _Copy(NamedTuple, Generic[Result]):
    """One appearance of a hand in the files."""

    key: str  # the same for every copy of the hand
    hero_seat: int | None  # the seat of whoever saved this one
    result: Result


class Histories(Generic[Result]):
    """An iterator over the hands in some files. `skipped` and `repeated` fill as it goes."""

    def __init__(
        self,
        paths: Paths,
        work: Callable[[PlayedHand], Result],
        runner: Runner,
        containing: str = "",
    ) -> None:
        """Prepares to yield `work(hand)`, which runs wherever the runner reads the hand.

        Hands that have `containing` in neither their text nor their file's name are passed over.
        """
        self.skipped: list[Skipped] = []
        self.repeated = 0  # copies of hands that were read before
        self._seen = set[str]()
        self._copies = self._read(Sources(paths), work, runner, containing)

    def __iter__(self) -> Iterator[Result]:
        return self

    def __next__(self) -> Result:
        for key, _, result in self._copies:
            if key not in self._seen:
                self._seen.add(key)
                return result
            self.repeated += 1
        raise StopIteration

    def copies_by_hand(self) -> list[tuple[Result, ...]]:
        """Reads to the end, and gives each hand's results: one for each seat that saved a copy."""
        hands: dict[str, tuple[Result, ...]] = {}
        first_savers: dict[str, int | None] = {}
        later_savers = set[tuple[str, int | None]]()
        for key, hero_seat, result in self._copies:
            if key not in hands:
                hands[key], first_savers[key] = (result,), hero_seat
                continue
            self.repeated += 1
            if hero_seat != first_savers[key] and (key, hero_seat) not in later_savers:
                later_savers.add((key, hero_seat))
                hands[key] += (result,)
        return list(hands.values())

    def _read(
        self,
        sources: Sources,
        work: Callable[[PlayedHand], Result],
        runner: Runner,
        containing: str,
    ) -> Iterator[_Copy[Result]]:
        """Every copy of every hand, in order. It fills `skipped`, and reports progress."""
        pieces = (
            piece
            for piece in sources
            if isinstance(piece, Skipped) or containing in piece.text or containing in piece.file
        )
        batches = iter(lambda: list(islice(pieces, _HANDS_IN_A_SLICE)), [])
        slices = ((batch, work, sources.bytes_read()) for batch in batches)
        read_here = starmap(_read_slice, islice(slices, _SLICES_BEFORE_WORKERS))
        hands = 0
        for results, bytes_read in chain(read_here, runner.map(_read_slice, slices)):
            for result in results:
                if isinstance(result, Skipped):
                    self.skipped.append(result)
                else:
                    yield result
            hands += len(results)
            runner.report(bytes_read if sources.size else hands, sources.size)


def _read_slice(
    pieces: list[HandText | Skipped], work: Callable[[PlayedHand], Result], bytes_read: int
) -> tuple[list[_Copy[Result] | Skipped], int]:
    """Reads some hands and does the work on each. `bytes_read` is passed back, for progress."""
    results: list[_Copy[Result] | Skipped] = []
    for piece in pieces:
        outcome = piece if isinstance(piece, Skipped) else read_hand(piece)
        if isinstance(outcome, Skipped):
            results.append(outcome)
            continue
        key, hand = outcome
        results.append(_Copy(key, _hero_seat(hand), work(hand)))
    return results, bytes_read


def _hero_seat(hand: PlayedHand) -> int | None:
    """The index of the seat that saved the hand, if that is known."""
    for index, seat in enumerate(hand.seats):
        if seat.name == hand.hero:
            return index
    return None


def read_histories(paths: Paths) -> Histories[PlayedHand]:
    """The hands in files, folders, zip archives, or for "-" standard input, in the order found.

    A hand that cannot be read for certain is left out, and listed in the iterator's `skipped`.
    """
    return Histories(paths, lambda hand: hand, Runner(threads=1))


def find_copies(paths: Paths, id: str, progress: Progress | None = None) -> tuple[PlayedHand, ...]:
    """The hand with that id, as each of its players saved it."""
    id = id.strip().removeprefix("#")
    hands = Histories(paths, lambda hand: hand, Runner(1, progress), containing=id)
    matches = [copies for copies in hands.copies_by_hand() if copies[0].id == id]
    if len(matches) > 1:
        raise PokerError(
            f"{len(matches)} different hands have the id {quote(id)}; give only one's file"
        )
    if not matches:
        why = "".join([f"\n  skipped: {skipped}" for skipped in hands.skipped[:3]])
        raise PokerError(f"no hand that was read has the id {quote(id)}{why}")
    return matches[0]
