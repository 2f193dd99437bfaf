"""Plays the rows of a file against their villains in bulk, wherever many have one in common."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import pokerodds as po
from pokerodds.analysis.entrants import read_player
from pokerodds.base.jobs import Runner
from pokerodds.cards.card import CardSet, card_set, cards_in
from pokerodds.ranges.filters import split_streets
from pokerodds.ranges.range import weights_of
from pokerodds.rules.games import Game

_FEWEST_ROWS = 20  # rows that are worth a call, and importing NumPy


class RowMatchup(NamedTuple):
    """One row's hand against its villain, with the row's board and dead cards."""

    hand: str
    villain: str
    board: CardSet
    dead: str


def bulk_equities(matchups: Iterable[RowMatchup], game: Game) -> dict[RowMatchup, list[float]]:
    """The win, tie and equity of each match-up that can be worked out in bulk.

    Any that is left out must be asked alone, which also reports its fault if it has one.
    """
    groups = defaultdict[tuple[str, str, int], list[RowMatchup]](list)
    for matchup in dict.fromkeys(matchups):
        with suppress(po.PokerError):
            _, filters = split_streets(matchup.villain)
            if not filters and _is_whole_hand(matchup.hand, matchup, game):
                known = _is_whole_hand(matchup.villain, matchup, game)
                villain_range = "" if known else matchup.villain
                groups[villain_range, matchup.dead, matchup.board.bit_count()].append(matchup)
    equities = dict[RowMatchup, list[float]]()
    # An earlier Omaha street takes so long that its rows should come out one by one.
    fewest_cards = 3 if game.has_combos else 5
    for (villain, dead, board_cards), group in groups.items():
        if len(group) >= _FEWEST_ROWS and fewest_cards <= board_cards <= game.board:
            with suppress(po.PokerError):
                equities |= _group_equities(group, villain, card_set(dead), game)
    return equities


def _is_whole_hand(text: str, matchup: RowMatchup, game: Game) -> bool:
    """Whether the text is one whole hand, of cards that are neither on the board nor dead."""
    with suppress(po.CardError):
        cards, left = card_set(text), game.deck & ~matchup.board & ~card_set(matchup.dead)
        is_plain = text.replace(" ", "").isalnum()  # as AhKh,QhQd is a range even in Omaha
        return is_plain and cards.bit_count() == game.hole and cards & left == cards
    return False


def _group_equities(
    matchups: list[RowMatchup], villain: str, dead: CardSet, game: Game
) -> dict[RowMatchup, list[float]]:
    """The win, tie and equity of match-ups that share a villain's range, in one call.

    If `villain` is empty, each match-up has a known hand as its villain.
    """
    import numpy as np

    from pokerodds.arrays.bulk import can_sweep_rows, rows_against_range, whole_hands

    game.check_enough(2, dead)
    game.check_in_deck(dead)
    matchups = [matchup for matchup in matchups if not matchup.board & ~(game.deck ^ dead)]
    matchups = [
        matchup
        for matchup in matchups
        if villain or not card_set(matchup.hand) & card_set(matchup.villain)
    ]
    if not matchups:
        return {}
    holes = po.parse_many([matchup.hand for matchup in matchups])
    boards = np.array([cards_in(matchup.board) for matchup in matchups], np.uint8)
    if not villain:
        villain_holes = po.parse_many([matchup.villain for matchup in matchups])
        equities = whole_hands(game, [holes, villain_holes, boards], dead)[:, 0]
    elif can_sweep_rows(game, boards.shape[1]):
        holdings = weights_of(read_player(1, villain, game).as_range(game)).holdings(dead)
        if not holdings:
            return {}
        equities = rows_against_range(game, holes, boards, holdings, dead, Runner())
    else:
        return {}
    rows = zip(matchups, equities.tolist(), np.isfinite(equities[:, 0]), strict=True)
    return {matchup: shares for matchup, shares, has_answer in rows if has_answer}
