"""A review that keeps its hands in memory, so that any of them can be replayed or graded."""

import pickle
import zlib
from collections.abc import Sequence

from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.histories.hand import TOURNAMENT_CHIPS, PlayedHand, PlayedSeat
from pokerodds.histories.sources import Paths

from .grading import Decided, GradeOptions, Grades, decisions_in, grade_decisions
from .rows import ReviewRow, review_rows
from .shove_spots import ShoveSpot
from .totals import playing_order, review_of
from .whose_hands import Names, PlayersHands, read_players_hands


class ReviewWithHands:
    """A `review`, and the hand of each of its rows. They are kept packed, as there can be many."""

    def __init__(
        self, paths: Paths, player: Names, progress: Progress, executor: OptionalExecutor
    ) -> None:
        hands = read_players_hands(paths, player, _rows_with_hand, Runner(1, progress, executor))
        hands.results.sort(key=lambda result: playing_order(result[0]))
        self.review = review_of(PlayersHands([row for row, _ in hands.results], *hands[1:]))
        self._packed = [packed for _, packed in hands.results]

    def hand(self, row_number: int) -> PlayedHand:
        hand: PlayedHand = pickle.loads(zlib.decompress(self._packed[row_number]))
        return hand

    def grade(self, options: GradeOptions, progress: Progress) -> tuple[Grades, list[ShoveSpot]]:
        """The grades of the tournament hands, and the spot of each of their rows."""
        decided: list[Decided] = []
        for number, row in enumerate(self.review.rows):
            if row.unit == TOURNAMENT_CHIPS:
                hand = self.hand(number)
                seats = [seat for seat in hand.seats if seat.name == row.player]
                decided += decisions_in(options, hand, seats)
        return grade_decisions(decided, options, (), Runner(progress=progress))


def _rows_with_hand(hand: PlayedHand, seats: Sequence[PlayedSeat]) -> list[tuple[ReviewRow, bytes]]:
    packed = zlib.compress(pickle.dumps(hand), 1)
    return [(row, packed) for row in review_rows(hand, seats)]
