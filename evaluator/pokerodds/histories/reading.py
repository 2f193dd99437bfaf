"""Reads hand histories as a stream, each hand once."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, islice, starmap
from typing import Generic, NamedTuple, TypeVar

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.jobs import Progress, Runner

from .hand import PlayedHand, Skipped
from .sources import Paths, Sources
from .splitting import HandText, read

Result = TypeVar("Result")

_HANDS_IN_A_SLICE = 100
_SLICES_KEPT_HERE = 20  # which take about as long as starting other processes would


class _Copy(NamedTuple, Generic[Result]):
    """One appearance of a hand in the files."""

    key: str  # the same for every copy of the hand
    saver: int | None  # the seat of whoever saved this one
    result: Result


class Histories(Generic[Result]):
    """An iterator. `skipped` and `repeated` fill as it goes."""

    def __init__(
        self, paths: Paths, work: Callable[[PlayedHand], Result], runner: Runner, having: str = ""
    ) -> None:
        """It gives `work(hand)`, which runs wherever the runner reads the hand.

        Hands that have `having` in neither their text nor their file's name are passed over.
        """
        self.skipped: list[Skipped] = []
        self.repeated = 0  # copies of hands that were read before
        self._seen = set[str]()
        self._copies = self._read(Sources(paths), work, runner, having)

    def __iter__(self) -> Iterator[Result]:
        return self

    def __next__(self) -> Result:
        for key, _, result in self._copies:
            if key not in self._seen:
                self._seen.add(key)
                return result
            self.repeated += 1
        raise StopIteration

    def copies_by_hand(self) -> list[list[Result]]:
        """Reads to the end, and gives each hand's results: one for each seat that saved a copy."""
        hands = defaultdict[str, dict[int | None, Result]](dict)
        for key, saver, result in self._copies:
            self.repeated += key in hands
            hands[key].setdefault(saver, result)
        return [list(copies.values()) for copies in hands.values()]

    def _read(
        self, sources: Sources, work: Callable[[PlayedHand], Result], runner: Runner, having: str
    ) -> Iterator[_Copy[Result]]:
        pieces = (
            one
            for one in sources
            if isinstance(one, Skipped) or having in one.text or having in one.file
        )
        cut = iter(lambda: list(islice(pieces, _HANDS_IN_A_SLICE)), [])
        slices = ((own, work, sources.done()) for own in cut)
        here = starmap(_read_slice, islice(slices, _SLICES_KEPT_HERE))
        hands = 0
        for results, done in chain(here, runner.map(_read_slice, slices)):
            for result in results:
                if isinstance(result, Skipped):
                    self.skipped.append(result)
                else:
                    yield result
            hands += len(results)
            runner.report(done if sources.size else hands, sources.size)


def _read_slice(
    pieces: list[HandText | Skipped], work: Callable[[PlayedHand], Result], done: int
) -> tuple[list[_Copy[Result] | Skipped], int]:
    def copy_of(key: str, hand: PlayedHand) -> _Copy[Result]:
        saver = next((at for at, seat in enumerate(hand.seats) if seat.name == hand.hero), None)
        return _Copy(key, saver, work(hand))

    found = (piece if isinstance(piece, Skipped) else read(piece) for piece in pieces)
    return [one if isinstance(one, Skipped) else copy_of(*one) for one in found], done


def read_histories(paths: Paths) -> Histories[PlayedHand]:
    """The hands in files, folders, zip archives, or for "-" standard input, in the order found.

    A hand that cannot be read for certain is left out, and listed in the iterator's `skipped`.
    """
    return Histories(paths, lambda hand: hand, Runner(threads=1))


def find_copies(paths: Paths, id: str, progress: Progress | None = None) -> list[PlayedHand]:
    """The hand with that id, as each of its players saved it."""
    id = id.strip().removeprefix("#")
    hands = Histories(paths, lambda hand: hand, Runner(1, progress), having=id)
    found = [copies for copies in hands.copies_by_hand() if copies[0].id == id]
    if len(found) > 1:
        raise PokerError(
            f"{len(found)} different hands have the id {quote(id)}; give only one's file"
        )
    if not found:
        why = "".join([f"\n  skipped: {one}" for one in hands.skipped[:3]])
        raise PokerError(f"no hand that was read has the id {quote(id)}{why}")
    return found[0]
