"""How a range hits a board: its made hands and its draws, counting only what the hole adds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from pokerodds.base.errors import DealError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.cards.card import BITS, Cards, CardSet, card_set, cards_in, lane, spell, union
from pokerodds.hands.showdown import Hand, best_hand
from pokerodds.ranges.range import Range
from pokerodds.rules.games import Game, count_cards, find_game
from pokerodds.rules.shape import Category, Ranking

_BIG_HANDS = {
    Category.ROYAL_FLUSH: "straight_flush",
    Category.STRAIGHT_FLUSH: "straight_flush",
    Category.FOUR_OF_A_KIND: "four_of_a_kind",
    Category.FULL_HOUSE: "full_house",
    Category.FLUSH: "flush",
    Category.STRAIGHT: "straight",
}
_PAIRS = ("two_pair", "overpair", "top_pair", "middle_pair", "weak_pair", "no_pair", "board_plays")
DRAWS = ("combined", "flush_draw", "open_ended", "gutshot")


@dataclass(frozen=True)
class Breakdown:
    """Each class is the part of the range in it. The made hands hold every live combo once."""

    live: Range  # without the combos that the board and the dead cards block
    made: Mapping[str, Range]  # strongest first
    draws: Mapping[str, Range]  # a combo is in at most one; all are empty on the river
    exact: bool = True


def breakdown(
    hands: Range | str, board: Cards, dead: Cards = "", game: str | None = None
) -> Breakdown:
    """Sorts a range by what it makes on a flop, turn or river. docs/ranges.md defines the classes.

    `game` is the range's own unless given.
    """
    if game is None:
        game = hands.game if isinstance(hands, Range) else "holdem"
    rules = find_game(game)
    shared = card_set(board)
    live = live_range(Range(hands, rules.name), shared, card_set(dead))
    if shared.bit_count() < 3:
        found = count_cards(shared.bit_count())
        raise DealError(f"a breakdown needs a board of 3 to 5 cards, but this one has {found}")
    made: dict[str, dict[CardSet, float]] = {name: {} for name in _made_classes(rules.high)}
    draws: dict[str, dict[CardSet, float]] = {name: {} for name in DRAWS}
    board_cards = cards_in(shared)
    for hole, weight in live._weights.items():
        hand = best_hand(cards_in(hole), board_cards, rules.name)
        made[_made_class(hand, hole, shared)][hole] = weight
        if draw := _draw_class(hand, hole, shared, rules):
            draws[draw][hole] = weight
    made_ranges, draw_ranges = (
        FrozenMap((name, live._with(combos)) for name, combos in classes.items())
        for classes in (made, draws)
    )
    return Breakdown(live, made_ranges, draw_ranges)


def live_range(hands: Range, board: CardSet, dead: CardSet) -> Range:
    """The combos that use none of the board and the dead cards."""
    rules = find_game(hands.game)
    rules.check_board(board.bit_count())
    seen = union({"the board": board, "the dead cards": dead})
    rules.check_in_deck(seen)
    live = hands._with({combo: w for combo, w in hands._weights.items() if not combo & seen})
    if hands and not live:
        raise DealError(f"every combo of {quote(str(hands))} uses one of {spell(seen)}")
    return live


def _made_classes(ranking: Ranking) -> list[str]:
    names = {category: (name,) for category, name in _BIG_HANDS.items()}
    named = {**names, Category.THREE_OF_A_KIND: ("set", "trips")}
    best_first = (name for category in ranking.order[::-1] for name in named.get(category, ()))
    return [*dict.fromkeys(best_first), *_PAIRS]


def _made_class(hand: Hand, hole: CardSet, board: CardSet) -> str:
    held = Counter(card.rank for card in cards_in(hole))
    ranks = sorted({card.rank for card in cards_in(board)}, reverse=True)
    if hand.category in _BIG_HANDS:
        quads = hand.category == Category.FOUR_OF_A_KIND
        playing = hand.cards[:4] if quads else hand.cards  # a kicker does not make quads
        return _BIG_HANDS[hand.category] if any(BITS[c] & hole for c in playing) else "board_plays"
    paired = [rank for rank, count in hand.shape if count > 1 and rank in held]
    if not paired:
        return "no_pair"
    if hand.category == Category.THREE_OF_A_KIND:
        return "set" if len(held) == 1 else "trips"
    if len(paired) == 2:
        return "two_pair"
    if paired[0] >= ranks[0]:
        return "overpair" if paired[0] > ranks[0] else "top_pair"
    return "middle_pair" if paired[0] >= ranks[1] else "weak_pair"


def _draw_class(hand: Hand, hole: CardSet, board: CardSet, game: Game) -> str | None:
    if board.bit_count() == 5:
        return None
    place = game.high.order.index
    flush = place(hand.category) < place(Category.FLUSH) and any(
        lane(hole, suit) and lane(hole | board, suit).bit_count() == 4 for suit in range(4)
    )
    straights = 0
    if place(hand.category) < place(Category.STRAIGHT):
        with_hole, without = _rank_bits(hole | board), _rank_bits(board)
        straights = sum(
            _top_straight(game.high, with_hole | 1 << r)
            > _top_straight(game.high, without | 1 << r)
            for r in range(13)
        )
    if flush:
        return "combined" if straights else "flush_draw"
    return "open_ended" if straights > 1 else "gutshot" if straights else None


def _rank_bits(cards: CardSet) -> int:
    return lane(cards, 0) | lane(cards, 1) | lane(cards, 2) | lane(cards, 3)


@cache
def _top_straight(ranking: Ranking, ranks: int) -> int:
    """The top rank of the best straight among the ranks, or -1."""
    held = [rank for rank in range(ranking.lowest_rank, 13) if ranks >> rank & 1]
    fives = (ranking.classify(five, suited=False) for five in combinations(held, 5))
    return max((shape[0][0] for kind, shape in fives if kind == Category.STRAIGHT), default=-1)
