"""Ranges such as "15%": the top hands, ordered by equity against three random hands."""

from functools import cache

from pokerodds.cards.card import HandBits
from pokerodds.cards.combos import combo_bits, combo_names, combos_of
from pokerodds.rules.games import Game
from pokerodds.tables.preflop import hand_order

from .cursor import BadItem


def top_hands(start: float, end: float, game: Game) -> HandBits:
    """The hands between two percentages from the best.

    A class of hands, such as AKs, is taken whole if its middle lies between them.
    """
    start, end = sorted((start, end))
    if not game.has_hand_order:
        games = f"holdem, omaha and omaha8, not for {game.name}"
        raise BadItem(f"ranks hands for {games}; list the hands instead")
    if end > 100:
        raise BadItem("is more than all hands")
    if game.has_combos:
        hands = sum(combos for middle, combos in _starting_hands() if start < middle <= end)
    else:
        from pokerodds.cards.wide_spaces import bits_of
        from pokerodds.tables.omaha_order import hand_percentiles

        middles = hand_percentiles(game.name)
        hands = bits_of((start < middles) & (middles <= end))
    if not hands:
        raise BadItem("is too narrow to hold a starting hand")
    return hands


@cache
def _starting_hands() -> list[tuple[float, HandBits]]:
    """For each starting hand, best first, the percentage at its middle and its combos."""
    ranked, better_combos = [], 0
    for hand in hand_order(3):
        combos = combos_of(*hand)
        middle = 100 * (better_combos + len(combos) / 2) / len(combo_names())
        ranked.append((middle, combo_bits(combos)))
        better_combos += len(combos)
    return ranked
