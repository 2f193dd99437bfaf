"""How a range hits a board: its made hands and its draws, counting only what the hole adds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pokerodds.base.frozen import FrozenMap
from pokerodds.base.public import public
from pokerodds.base.question import Question, question_field
from pokerodds.base.results import Plottable
from pokerodds.cards.card import Cards, HandBits
from pokerodds.hands.classes import Classes
from pokerodds.ranges.range import Range, part_of, weights_of

from ..lineup import Lineup, game_of, line_up_range


@public
@dataclass(frozen=True, repr=False)
class Breakdown(Plottable):
    """A range on a board, split into its made hands, draws and features.

    Each class is the part of the range in it. The made hands hold every live hand once.
    """

    _view = "studies.ranges.BreakdownView"

    live: Range  # without the hands that the board and the dead cards block
    made: Mapping[str, Range]  # strongest first
    draws: Mapping[str, Range]  # a hand is in at most one; all are empty on the river
    exact: bool = True
    features: Mapping[str, Range] = field(default=FrozenMap(), compare=False)  # these overlap
    question: Question = question_field()

    def __repr__(self) -> str:
        classes = {**self.made, **self.draws}
        sizes = "".join(f", {name} {len(part):,}" for name, part in classes.items() if part)
        return f"<Breakdown of {len(self.live):,} hands{sizes}>"


def breakdown(
    hands: Range | str, board: Cards, dead: Cards = "", game: str | None = None
) -> Breakdown:
    """Sorts a range by what it makes on a flop, turn or river. docs/ranges.md defines the classes.

    `game` defaults to the range's.
    """
    lineup, _, live = line_up_range(hands, [], board, dead, game_of(hands, game))
    return breakdown_of(live, lineup)


def breakdown_of(live: Range, lineup: Lineup) -> Breakdown:
    """The breakdown of a range's live hands on the lineup's board."""
    classes = Classes(lineup.game, lineup.question.board, weights_of(live).bits)

    def in_classes(group: Mapping[str, HandBits]) -> Mapping[str, Range]:
        return FrozenMap((name, part_of(live, bits)) for name, bits in group.items())

    made, draws, features = map(in_classes, classes.groups())
    return Breakdown(live, made, draws, features=features, question=lineup.question)
