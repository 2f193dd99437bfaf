"""The definition of the odds, by dealing out every hand. It is slow, and meant to be read.

On the river one opponent takes a millisecond, two take under a second, and three take minutes.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from pokerodds.analysis.odds import Odds, odds_from_counts, read_odds_question
from pokerodds.cards.card import Cards, cards_in
from pokerodds.core.ranking import evaluate

__all__ = ["odds"]

Pair = tuple[int, int]


def odds(hole: Cards, board: Cards = "", opponents: int = 1, dead: Cards = "") -> Odds:
    """The same answer as `pokerodds.odds`, by brute force."""
    question, task, (opponents,) = read_odds_question(hole, board, [opponents], dead)
    held, shown, deck = map(cards_in, (task.job.hole, task.job.board, task.job.deck))
    deals, by_ties = 0, Counter[int]()
    for runout in combinations(deck, 5 - len(shown)):
        river = [*shown, *runout]
        unseen = dict(enumerate((card for card in deck if card not in runout), 1))
        hero = evaluate(held + river)
        strength = {
            (a, b): evaluate([unseen[a], unseen[b], *river]) for a, b in combinations(unseen, 2)
        }
        for deal in _deals(list(unseen), opponents):
            strengths = [strength[hand] for hand in deal]
            deals += 1
            if max(strengths) <= hero:
                by_ties[strengths.count(hero)] += 1
    return odds_from_counts(question, deals, tuple(by_ties[ties] for ties in range(opponents + 1)))


def _deals(positions: list[int], hands: int) -> Iterator[tuple[Pair, ...]]:
    """Each way to deal unordered hands from the positions.

    The hands' first positions rise, so that no deal comes twice.
    """
    for first, second in combinations(positions, 2):
        if hands == 1:
            yield ((first, second),)
        else:
            rest = [position for position in positions if first < position != second]
            yield from (((first, second), *others) for others in _deals(rest, hands - 1))
