"""What two hole cards make of a board, by their ranks: the facts that the classes are built on."""

from functools import cache, lru_cache, reduce
from itertools import combinations, combinations_with_replacement
from operator import and_
from typing import NamedTuple

from pokerodds.cards.card import BITS, CardSet, HandBits, cards_in, ranks_in
from pokerodds.cards.combos import of_rank
from pokerodds.cards.spaces import COMBOS
from pokerodds.core.ranking import strength
from pokerodds.rules.games import Game
from pokerodds.rules.shape import ACE, Category, Ranking
from pokerodds.tables.rankings import category_numbers, load_table

BIG_HANDS = {
    Category.ROYAL_FLUSH: "straight_flush",
    Category.STRAIGHT_FLUSH: "straight_flush",
    Category.FOUR_OF_A_KIND: "four_of_a_kind",
    Category.FULL_HOUSE: "full_house",
    Category.FLUSH: "flush",
    Category.STRAIGHT: "straight",
}
_CATEGORIES = tuple(Category)


class Level(NamedTuple):
    """Combos that make the same hand in the same way."""

    strength: int
    made: str
    combos: HandBits


@lru_cache(512)  # enough for the ranks of all flops
def levels_by_ranks(game: Game, ranks: tuple[int, ...]) -> list[Level]:
    """What each two ranks make with the board's, flushes aside, strongest first."""
    # Suits go round, so that no three cards of the board share one, and none is dealt twice.
    board = sum(BITS[4 * rank + at % 4] for at, rank in enumerate(ranks))
    free = [[BITS[card] for card in cards_in(of_rank(rank) & ~board)] for rank in range(13)]
    levels = []
    for low, high in combinations_with_replacement(range(game.high.lowest_rank, 13), 2):
        if len(free[low]) > (low == high) and free[high]:
            hole = free[low][0] | free[high][-1]
            levels.append(Level(*made_with(game, hole, board), _of_ranks(1 << low | 1 << high, 2)))
    return sorted(levels, reverse=True)


def made_with(game: Game, hole: CardSet, board: CardSet) -> tuple[int, str]:
    """Two hole cards' strength and class. Only what they add to the board counts."""
    table = load_table(game.high.name)
    own = strength(table, game.two_play, hole, board)
    category = _CATEGORIES[category_numbers(game.high.name)[own]]
    held, shown = ranks_in(hole), ranks_in(board)
    if category in BIG_HANDS:
        # A kicker does not make quads.
        quads = category == Category.FOUR_OF_A_KIND and not held & _paired_ranks(game, own)[0]
        same = not game.two_play and own == strength(table, False, 0, board)
        return own, "board_plays" if quads or same else BIG_HANDS[category]
    paired = [rank for rank in _paired_ranks(game, own) if rank & held]
    if not paired:
        return own, "no_pair"
    if category == Category.THREE_OF_A_KIND:
        return own, "set" if held.bit_count() == 1 else "trips"
    if len(paired) == 2:
        return own, "two_pair"
    higher_on_board = (shown & -paired[0] & ~paired[0]).bit_count()
    if not higher_on_board:
        return own, "top_pair" if shown & paired[0] else "overpair"
    return own, "middle_pair" if higher_on_board == 1 else "weak_pair"


def _paired_ranks(game: Game, own: int) -> tuple[int, ...]:
    return _paired_ranks_by_strength(game.high).get(own, ())


@cache
def _paired_ranks_by_strength(ranking: Ranking) -> dict[int, tuple[int, ...]]:
    """A bit for each rank of which the five cards have several, the most numerous first."""
    table, found = load_table(ranking.name), {}
    for five in combinations_with_replacement(range(ranking.lowest_rank, 13), 5):
        if five[0] != five[4] and len(ranks := set(five)) < 5:
            cards = sum([BITS[4 * rank + at % 4] for at, rank in enumerate(five)])
            paired = sorted([(count, 1 << r) for r in ranks if (count := five.count(r)) > 1])
            found[strength(table, False, cards, 0)] = tuple([bit for _, bit in paired[::-1]])
    return found


@cache
def weakest_of(ranking: Ranking, category: Category) -> int:
    return category_numbers(ranking.name).index(category)


@cache
def _of_ranks(ranks: int, cards: int) -> HandBits:
    """The combos that have each of the ranks, and at least so many cards of them."""
    sets = [of_rank(rank) for rank in range(13) if ranks >> rank & 1]
    return reduce(and_, map(COMBOS.holding, sets), COMBOS.holding(sum(sets), cards))


@lru_cache(512)
def completed_by_rank(game: Game, ranks: frozenset[int]) -> dict[int, HandBits]:
    """By the next card's rank: the combos that it gives a straight above the board's own."""
    completed = {}
    for rank in range(game.high.lowest_rank, 13):
        board, combos = sum(1 << shown for shown in ranks | {rank}), 0
        for straight in _straights(game.high):
            lacking = straight & ~board
            if game.two_play and lacking.bit_count() <= 2:
                pairs = combinations([1 << r for r in range(13) if straight >> r & 1], 2)
                combos |= sum(_of_ranks(a | b, 2) for a, b in pairs if not lacking & ~(a | b))
            elif not lacking:
                break
            elif lacking.bit_count() <= 2:
                combos |= _of_ranks(lacking, 1)
        if combos:
            completed[rank] = combos
    return completed


@cache
def _straights(ranking: Ranking) -> list[int]:
    """The ranks of each straight, from the best down."""
    tops = range(ACE, ranking.lowest_rank + 3, -1)
    wheel = 1 << ACE | 0b1111 << ranking.lowest_rank
    return [0b11111 << top - 4 for top in tops] + [wheel] * ranking.wheel
