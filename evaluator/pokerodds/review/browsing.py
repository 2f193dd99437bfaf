"""A review that keeps its hands in memory, so that any of them can be replayed."""

import pickle
import zlib
from collections.abc import Sequence
from functools import partial

from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.histories.hand import PlayedHand
from pokerodds.histories.reading import Histories
from pokerodds.histories.sources import Paths

from .totals import ReviewRow, candidate_rows, review_of
from .whose_hands import Candidates, Names, read_names


class ReviewWithHands:
    """A `review`, and the hand of each of its rows. They are kept packed, as there can be many."""

    def __init__(
        self, paths: Paths, player: Names, progress: Progress, executor: OptionalExecutor
    ) -> None:
        names = read_names(player)
        histories = Histories(paths, partial(_rows_and_hand, names), Runner(1, progress, executor))
        hands = histories.copies_by_hand()
        self.review = review_of(
            [[rows for rows, _ in copies] for copies in hands], histories, names
        )
        packed_by_row = {
            id(row): packed
            for copies in hands
            for candidates, packed in copies
            for row in candidates.results.values()
        }
        self._packed = [packed_by_row[id(row)] for row in self.review.rows]

    def hand(self, row_number: int) -> PlayedHand:
        hand: PlayedHand = pickle.loads(zlib.decompress(self._packed[row_number]))
        return hand


def _rows_and_hand(names: Sequence[str], hand: PlayedHand) -> tuple[Candidates[ReviewRow], bytes]:
    return candidate_rows(names, hand), zlib.compress(pickle.dumps(hand), 1)
