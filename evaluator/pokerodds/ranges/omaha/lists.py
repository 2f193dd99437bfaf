"""Reads whole hands in bulk: arrays, mappings, and a solver's list of every hand."""

import re
from collections.abc import Callable
from itertools import combinations, groupby, product
from typing import cast

import numpy as np

from pokerodds.base.errors import RangeError, quote
from pokerodds.base.limits import MIN_WEIGHT
from pokerodds.cards.card import Cards
from pokerodds.cards.combos import combo_names
from pokerodds.cards.notation import RANKS, SUITS
from pokerodds.cards.wide_spaces import numbers_of, relabelled_numbers, wide_space
from pokerodds.core.ranking import plain_cards
from pokerodds.ranges.scanner import ROUNDING
from pokerodds.ranges.weights import ComboWeights, Weights, check_not_too_light
from pokerodds.rules.card_rows import Rows
from pokerodds.rules.games import Game, count_cards

from .dense import DenseWeights

FEWEST_LISTED = 200  # shorter lists are left to the grammar, which has more to say about faults

_WEIGHT = r"(?::([01]?+\.?+\d*+(?:[eE][-+]?\d{1,3})?+))?+"
_VARIABLES = "wxyz"
_CARD_OF = np.full((128, 128), 255, np.uint8)
for _suit, _letters in enumerate(zip(SUITS, _VARIABLES, strict=True)):
    for _rank, _letter in product(range(13), _letters):
        _CARD_OF[ord(RANKS[_rank]), ord(_letter)] = 4 * _rank + _suit


def read_list(text: str, size: int) -> DenseWeights | None:
    """Whole hands, or whole classes such as AwAxKwKx, with plain weights. None for other text."""
    if len(text) < 2 * size * FEWEST_LISTED:
        return None
    for suits in (SUITS, _VARIABLES):
        item = rf"((?:[2-9TJQKA][{suits}]){{{size}}}){_WEIGHT}(?:[\s,;]++|\Z)"
        if re.fullmatch(rf"\s*+(?:{item.replace('((', '(?:(').replace(':([', ':(?:[')})++", text):
            break
    else:
        return None
    hands, numbers = zip(*re.findall(item, text), strict=True)
    letters = np.frombuffer("".join(hands).encode(), np.uint8).reshape(-1, size, 2)
    rows = _CARD_OF[letters[..., 0], letters[..., 1]]
    try:
        weights = np.array([number or "1" for number in numbers], float)
    except ValueError:
        return None
    faults = (weights > 1 + ROUNDING) | ((weights > 0) & (weights < MIN_WEIGHT))
    for one, other in combinations(rows.T, 2):
        faults |= one == other
    if faults.any():
        at = int(faults.argmax())
        raise RangeError(
            f"item {at + 1:,} of the list, {quote(hands[at] + ':' + (numbers[at] or '1'))}, "
            "repeats "
            f"a card, or has a weight outside {MIN_WEIGHT:g} to 1"
        )
    places = [numbers_of(rows)] if suits == SUITS else relabelled_numbers(rows)
    return DenseWeights.of_numbers(size, places, weights.clip(0, 1))


def read_array(hands: object, game: Game) -> Weights:
    """A hand that is in the array several times weighs that much more than the others."""
    rows = Rows(hands, None)
    if rows.hole != game.hole:
        raise RangeError(
            f"the array's hands have {count_cards(rows.hole)}, but {game.name} deals {game.hole}"
        )
    cards = rows.chunk(0, rows.count)
    rows.check(0, cards, game)
    numbers, repeats = np.unique(numbers_of(cards), return_counts=True)
    weights = repeats / repeats.max(initial=1)
    if game.has_combos:
        combos = list(combo_names())
        return ComboWeights(
            {combos[n]: w for n, w in zip(numbers.tolist(), weights.tolist(), strict=True)}
        )
    return DenseWeights.of_numbers(game.hole, [numbers], weights)


def read_mapping(
    parts: list[tuple[Cards, float]], game: Game, read: Callable[[Cards, Game], Weights]
) -> DenseWeights:
    """Keys that are whole hands are taken in runs. A later key overrides an earlier one."""
    found = DenseWeights.of_layers(game.hole, {})
    for whole, run in groupby(
        parts, key=lambda part: len(plain_cards(part[0]) or b"") == game.hole
    ):
        keys, weights = zip(*run, strict=True)
        if whole:
            cards = np.frombuffer(b"".join([plain_cards(key) or b"" for key in keys]), np.uint8)
            numbers = numbers_of(cards.reshape(-1, game.hole))
            later = DenseWeights.of_numbers(game.hole, [numbers], np.array(weights))
            check_not_too_light("a hand", 1, later)
            found = found.kept(~wide_space(game.hole).bits_at(numbers)).merged(later, "or")
            continue
        for key, weight in zip(keys, weights, strict=True):
            later = cast(DenseWeights, read(key, game))
            check_not_too_light(key, weight, later)
            found = found.kept(~later.bits)
            found = found.merged(later.scaled(weight), "or") if weight else found
    return found
