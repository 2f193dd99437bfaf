"""Deals random hands, and counts their categories. A seed gives the same deals in every release."""

import operator
from contextlib import closing

from pokerodds.base.jobs import Runner
from pokerodds.base.slices import seeded_blocks
from pokerodds.core.kernels import deal_categories
from pokerodds.rules.games import Game
from pokerodds.rules.shape import Category
from pokerodds.tables.rankings import load_table

# Hands to a block, by how many cards come besides the five. They are part of what a seed means.
_BLOCK = {0: 181_818, 1: 181_818, 2: 181_818, 4: 75_757, 5: 65_789, 6: 58_139}


def count_dealt(game: Game, hands: int, seed: int, runner: Runner) -> tuple[int, ...]:
    """Deals so many random hands, and returns how many fall in each category.

    `game` must have a board of five, as from `Game.with_hand_size`.
    """
    blocks = seeded_blocks(seed, 0, hands, _BLOCK[game.hole])
    counts = (0,) * len(Category)
    with closing(runner.map(_deal, ((game, *block) for block in blocks))) as results:
        for block_counts in results:
            counts = tuple(map(operator.add, counts, block_counts))
            runner.report(sum(counts), hands)
    return counts


def _deal(game: Game, seed: int, hands: int) -> tuple[int, ...]:
    table, hole, two_play = load_table(game.high.name), game.hole, game.two_play
    return deal_categories(table, game.deck, hole=hole, two_play=two_play, seed=seed, hands=hands)
