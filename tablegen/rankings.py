"""Builds a ranking's lookup tables from all five-card hands and the rules of shape.py."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pokerodds.cards.wide_spaces import CardRows
from pokerodds.core.ranking import SLOTS, compile_table, rank_rows
from pokerodds.rules.shape import Ranking
from pokerodds.tables.rankings import NO_CATEGORY, STRENGTHS

from .hashing import Ints, PerfectHash, find_hash, rank_multisets


class BuildError(Exception):
    """A table failed its check, and was not written."""


@dataclass(frozen=True)
class Census:
    """All five-card hands, grouped into kinds by their ranks and by whether they are suited.

    A ranking can see nothing else of a hand.
    """

    hands: CardRows
    kind_of_hand: Ints
    ranks: Ints  # by kind
    suited: NDArray[np.bool_]


def all_hands(size: int) -> CardRows:
    """Every hand of `size` cards. Those whose top card is below c are the first C(c, size)."""
    hands = np.zeros((1, 0), dtype=np.uint8)
    for held in range(size):
        below = [np.count_nonzero(hands[:, -1] < top) if held else 1 for top in range(52)]
        parts = [np.insert(hands[:rows], held, top, axis=1) for top, rows in enumerate(below)]
        hands = np.concatenate(parts)
    return hands


@cache
def take_census() -> Census:
    hands = all_hands(5)
    suited = (hands % 4 == hands[:, :1] % 4).all(axis=1)
    code = suited.astype(np.int64)
    for column in hands.T:
        code = code * 13 + column // 4
    _, first, kind_of_hand = np.unique(code, return_index=True, return_inverse=True)
    return Census(hands, kind_of_hand, (hands[first] // 4).astype(np.int64), suited[first])


def build(ranking: Ranking) -> dict[str, bytes]:
    """The fields of a ranking's table, checked against the rules on every five-card hand."""
    census, perfect = take_census(), find_hash()
    strength, category = _rank_kinds(ranking, census)
    plain = _plain_tables(perfect, census.ranks[~census.suited], strength[~census.suited])
    flush = _flush_table(census.ranks[census.suited], strength[census.suited])
    if ranking.ace_to_five:
        flush[:] = 0
    categories = np.full(STRENGTHS, NO_CATEGORY, dtype=np.uint8)
    categories[strength[strength > 0]] = category[strength > 0]
    fields = {
        "lowest_rank": bytes([ranking.lowest_rank]),
        "rows": _words(perfect.rows),
        "columns": _words(perfect.columns),
        "offsets": _words(*perfect.offsets.values()),
        "plain": _words(*plain),
        "flush": _words(flush),
        "category": categories.tobytes(),
    }
    _check(ranking, fields, census, strength)
    return fields


def _rank_kinds(ranking: Ranking, census: Census) -> tuple[Ints, Ints]:
    """Each kind's strength, from 1 up (0 if it is no hand in this ranking), and its category."""
    values, categories = [], []
    for ranks, suited in zip(census.ranks.tolist(), census.suited.tolist(), strict=True):
        category, shape = ranking.classify(ranks, suited)
        values.append(ranking.value(category, shape) if ranks[0] >= ranking.lowest_rank else None)
        categories.append(category)
    ordered = sorted({value for value in values if value is not None})
    strength_of = {value: strength for strength, value in enumerate([None, *ordered])}
    return np.array([strength_of[value] for value in values]), np.array(categories)


def _plain_tables(perfect: PerfectHash, ranks: Ints, strength: Ints) -> list[Ints]:
    """A table for each hand size. A larger hand is worth the best of those one card smaller."""
    built: list[Ints] = []
    for size, slots in SLOTS.items():
        if built:
            ranks = rank_multisets(size)
            smaller = [perfect.slots(np.delete(ranks, card, axis=1)) for card in range(size)]
            strength = built[-1][smaller].max(axis=0)
        if len(np.unique(perfect.slots(ranks))) != len(ranks):
            raise BuildError(f"the hash for {size} cards is not perfect")
        built.append(np.zeros(slots, dtype=np.int64))
        built[-1][perfect.slots(ranks)] = strength
    return built


def _flush_table(ranks: Ints, strength: Ints) -> Ints:
    """The strength of the best flush in each set of five to seven ranks, by its bit mask."""
    flush = np.zeros(1 << 13, dtype=np.int64)
    flush[(1 << ranks).sum(axis=1)] = strength
    for size in (6, 7):
        bits = 1 << np.array(list(combinations(range(13), size)))
        masks = bits.sum(axis=1)
        flush[masks] = flush[masks[:, None] - bits].max(axis=1)
    return flush


def _words(*arrays: Ints) -> bytes:
    return np.concatenate(arrays).astype("<u2").tobytes()


def _check(ranking: Ranking, fields: dict[str, bytes], census: Census, strength: Ints) -> None:
    """Reads the table back through the C core, and compares it with the rules."""
    in_deck = census.hands[:, 0] >= 4 * ranking.lowest_rank
    hands, expected = census.hands[in_deck], strength[census.kind_of_hand[in_deck]]
    looked_up = np.zeros(len(hands), dtype=np.uint16)
    rank_rows(compile_table(fields), hands, looked_up)
    if not np.array_equal(looked_up, expected):
        raise BuildError(f"the {ranking.name} table disagrees with the rules")
