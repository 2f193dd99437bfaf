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

_FEWEST = 20  # rows that are worth a call, and importing NumPy


class Duel(NamedTuple):
    """A row's cells."""

    hand: str
    villain: str
    board: CardSet
    dead: str


def settle(duels: Iterable[Duel], game: Game) -> dict[Duel, list[float]]:
    """Win, tie and equity. Whatever is left out must be asked alone, which names any fault."""
    groups = defaultdict[tuple[str, str, int], list[Duel]](list)
    for duel in dict.fromkeys(duels):
        with suppress(po.PokerError):
            if _is_whole(duel.hand, duel, game) and not split_streets(duel.villain)[1]:
                known = _is_whole(duel.villain, duel, game)
                groups["" if known else duel.villain, duel.dead, duel.board.bit_count()].append(
                    duel
                )
    found = dict[Duel, list[float]]()
    for (villain, dead, shown), own in groups.items():
        # An earlier Omaha street takes so long that its rows should come out one by one.
        if len(own) >= _FEWEST and (3 if game.has_combos else 5) <= shown <= game.board:
            with suppress(po.PokerError):
                found |= _settle(own, villain, card_set(dead), game)
    return found


def _is_whole(text: str, duel: Duel, game: Game) -> bool:
    """Whether it is one hand, of cards that the row has left."""
    with suppress(po.CardError):
        cards, left = card_set(text), game.deck & ~duel.board & ~card_set(duel.dead)
        is_plain = text.replace(" ", "").isalnum()  # as AhKh,QhQd is a range even in Omaha
        return is_plain and cards.bit_count() == game.hole and cards & left == cards
    return False


def _settle(duels: list[Duel], villain: str, dead: CardSet, game: Game) -> dict[Duel, list[float]]:
    """With no `villain`, each row has a known hand for one."""
    import numpy as np

    from pokerodds.arrays.bulk import against_range, sweeps_rows, whole_hands

    game.check_enough(2, dead)
    game.check_in_deck(dead)
    duels = [duel for duel in duels if not duel.board & ~(game.deck ^ dead)]
    duels = [d for d in duels if villain or not card_set(d.hand) & card_set(d.villain)]
    if not duels:
        return {}
    holes = po.parse_many([duel.hand for duel in duels])
    boards = np.array([cards_in(duel.board) for duel in duels], np.uint8)
    if not villain:
        found = whole_hands(game, [holes, po.parse_many([d.villain for d in duels]), boards], dead)
        found = found[:, 0]
    elif sweeps_rows(game, boards.shape[1]):
        theirs = weights_of(read_player(1, villain, game).as_range(game)).holdings(dead)
        if not theirs:
            return {}
        found = against_range(game, holes, boards, theirs, dead, Runner())
    else:
        return {}
    rows = zip(duels, found.tolist(), np.isfinite(found[:, 0]), strict=True)
    return {duel: shares for duel, shares, is_settled in rows if is_settled}
