"""How a range hits a board: its made hands and its draws, counting only what the hole adds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pokerodds.base.display import Asked, Tabular, answering
from pokerodds.base.errors import DealError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.cards.card import Cards, CardSet, HandBits, card_set, spell, union
from pokerodds.hands.classes import Classes
from pokerodds.ranges.range import Range, label_of, part_of, unblocked
from pokerodds.ranges.streets import follow
from pokerodds.rules.games import HOLDEM, Game, find_game


@dataclass(frozen=True, repr=False)
class Breakdown(Tabular):
    """Each class is the part of the range in it. The made hands hold every live hand once."""

    live: Range  # without the hands that the board and the dead cards block
    made: Mapping[str, Range]  # strongest first
    draws: Mapping[str, Range]  # a hand is in at most one; all are empty on the river
    exact: bool = True
    features: Mapping[str, Range] = field(default=FrozenMap(), compare=False)  # these overlap

    def __repr__(self) -> str:
        parts = "".join(
            f", {name} {len(part):,}" for name, part in {**self.made, **self.draws}.items() if part
        )
        return f"<Breakdown of {len(self.live):,} hands{parts}>"


def breakdown(
    hands: Range | str, board: Cards, dead: Cards = "", game: str | None = None
) -> Breakdown:
    """Sorts a range by what it makes on a flop, turn or river. docs/ranges.md defines the classes.

    `game` is the range's own unless given.
    """
    rules, shared = game_of(hands, game), card_set(board)
    live = live_range(follow(hands, board, rules).hands, shared, card_set(dead))
    classes = Classes(rules, shared)

    def parts(group: Mapping[str, HandBits]) -> Mapping[str, Range]:
        return FrozenMap((name, part_of(live, bits)) for name, bits in group.items())

    result = Breakdown(
        live, parts(classes.made), parts(classes.draws), features=parts(classes.features)
    )
    return answering(Asked((), shared, card_set(dead)), result)


def game_of(hands: object, game: str | None) -> Game:
    """The game that is named, or else that of a Range, or else hold'em."""
    if game is not None:
        return find_game(game)
    return find_game(hands.game) if type(hands) is Range else HOLDEM


def live_range(hands: Range, board: CardSet, dead: CardSet) -> Range:
    """The hands that use none of the board and the dead cards."""
    rules = find_game(hands.game)
    rules.check_board(board.bit_count())
    seen = union({"the board": board, "the dead cards": dead})
    rules.check_in_deck(seen)
    live = unblocked(hands, seen)
    if hands and not live:
        raise DealError(f"every combo of {quote(label_of(hands))} uses one of {spell(seen)}")
    return live
