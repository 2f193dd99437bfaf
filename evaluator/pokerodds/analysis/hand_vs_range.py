"""How a known hand compares with a range on the board so far, and what its cards block."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import or_

from pokerodds.base.frozen import FrozenMap
from pokerodds.base.public import public
from pokerodds.base.results import Shown
from pokerodds.cards.card import BITS, CardSet, HandBits, cards_in, format_cards
from pokerodds.cards.spaces import avoiding, space_of
from pokerodds.hands.showdown import strengths_of
from pokerodds.ranges.range import weights_of

from .lineup import Lineup
from .pot_odds import PotOdds


@public
@dataclass(frozen=True)
class Matchups(Shown):
    """The combos, each counted by its weight, that a hand is ahead of, level with and behind."""

    _view = "analysis.hand_vs_range.MatchupsView"

    ahead: float
    level: float
    behind: float


@public
@dataclass(frozen=True)
class Standing(Matchups):
    """A known hand's match-ups against a range, and the combos that its cards block."""

    _view = "analysis.hand_vs_range.HandVsRangeView"

    player: int  # who has the known hand, from 0
    hand: str
    blockers: Mapping[str, Matchups]  # for each of its cards, the range's combos that need it

    def needed(self, price: PotOdds) -> float:
        """The combos that the hand must be ahead of on the river, for a call to break even."""
        lost = price.call * self.behind - (price.pot - price.call) / 2 * self.level
        return max(0.0, lost / price.pot)


def hand_vs_range(lineup: Lineup) -> Standing | None:
    """The known hand's match-ups against the range in a heads-up lineup.

    It is None unless a whole hand faces one range, on one board, for a pot that is not split.
    """
    game, entrants = lineup.game, lineup.entrants
    known = [
        entrant
        for entrant in entrants
        if entrant.known.bit_count() == game.hole and not entrant.stages
    ]
    has_board = lineup.board.bit_count() >= 3 and lineup.second_board is None
    if len(entrants) != 2 or len(known) != 1 or not has_board or game.splits_pot:
        return None
    (hero,), space = known, space_of(game.hole)
    villain = weights_of(entrants[1 - hero.number].as_range(game))
    possible = villain.bits & avoiding(space, lineup.board | lineup.dead)
    (strength,) = strengths_of(game, game.high, [hero.known], lineup.board)
    as_good, better = _hands_at_least(lineup, strength), _hands_at_least(lineup, strength + 1)
    sides = possible & ~as_good, possible & as_good & ~better, possible & better

    def count(hands: HandBits) -> list[float]:
        return [villain.total(side & hands) for side in sides]

    blocked = {
        str(card): Matchups(*count(space.holding(BITS[card]))) for card in cards_in(hero.known)
    }
    ahead, level, behind = count(avoiding(space, hero.known))
    return Standing(ahead, level, behind, hero.number, format_cards(hero.known), FrozenMap(blocked))


def _hands_at_least(lineup: Lineup, strength: int) -> HandBits:
    """The hands with that strength or more. A hand is as strong as its best two cards."""
    game, space = lineup.game, space_of(lineup.game.hole)
    cards = [BITS[card] for card in cards_in(game.deck & ~lineup.board)]
    pairs = list(combinations(cards, 2))
    strengths = strengths_of(game, game.high, list(map(sum, pairs)), lineup.board)
    partners = dict[CardSet, CardSet]()
    for (card, other), pair_strength in zip(pairs, strengths, strict=True):
        if pair_strength >= strength:
            partners[card] = partners.get(card, 0) | other
    hands = (space.holding(card) & space.holding(others) for card, others in partners.items())
    return reduce(or_, hands, 0)
