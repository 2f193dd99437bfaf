"""Whole hands in bulk: arrays, and text that lists every hand, as solvers write it."""

import re
from itertools import combinations, islice, product
from typing import Any

import numpy as np

from pokerodds.base.errors import RangeError, quote
from pokerodds.base.limits import MIN_WEIGHT
from pokerodds.cards.notation import RANKS, SUITS, plain_suits
from pokerodds.cards.suits import ALL_ISOMORPHIC
from pokerodds.cards.wide_spaces import (
    CardRows,
    are_canonical,
    format_card_rows,
    numbers_of,
    relabelled_numbers,
    sets_of,
    wide_space,
)
from pokerodds.ranges.scanner import ROUNDING, blank_comments
from pokerodds.ranges.weights import Weights
from pokerodds.rules.card_rows import CHUNK, Rows
from pokerodds.rules.games import Game, count_cards

FEWEST_LISTED = 200  # shorter lists are left to the grammar, which has more to say about faults

_GAP = r"""[\s,;"']"""
_WEIGHT = r" *+[:@] *+(?:\d++\.?+\d*+|\.\d++)(?>e[-+]?\d{1,3}|)%?+"  # ":0.5" or "@50%"
_VARIABLES = "wxyz"
# The card for a rank's character and a suit's, or a suit variable's, in upper case.
_CARD_OF = np.full((128, 128), 255, np.uint8)
for _suit, _letters in enumerate(zip(SUITS, _VARIABLES, strict=True)):
    for _rank, _letter in product(range(13), _letters):
        _CARD_OF[ord(RANKS[_rank]), ord(_letter.upper())] = 4 * _rank + _suit


def read_list(text: str, size: int) -> Weights | None:
    """The weights of a long list of whole hands or classes, or None for any other text.

    A class is written with suit variables, as AwAxKwKx is.
    """
    if len(text) < 2 * size * FEWEST_LISTED:
        return None
    text = blank_comments(plain_suits(text))
    for suits in (SUITS, _VARIABLES):
        hand = f"(?:[2-9TJQKA][{suits}]){{{size}}}"
        if re.fullmatch(rf"(?ai){_GAP}*+(?>{hand}(?>{_WEIGHT}|)(?:{_GAP}++|\Z))++", text):
            break
    else:
        return None
    items = (item.groups("") for item in re.finditer(f"(?i)({hand})({_WEIGHT})?", text))
    chunks = iter(lambda: list(islice(items, CHUNK)), [])
    parsed = [_read_items(chunk, size, CHUNK * number) for number, chunk in enumerate(chunks)]
    rows, weights = map(np.concatenate, zip(*parsed, strict=True))
    if suits == SUITS:
        numbers = numbers_of(rows).astype(np.uint64)
    else:  # each class is expanded once, from its last item
        classes = np.sort(sets_of(rows).view(np.uint16).reshape(-1, 4)).view(np.uint64)
        last = len(rows) - 1 - np.unique(classes[::-1], return_index=True)[1]
        numbers = np.stack([*relabelled_numbers(rows[last])], axis=1).astype(np.uint64)
        weights = weights[last]
    return Weights.of_numbers(size, numbers.tobytes(), weights.clip(0, 1).tolist())


def _read_items(items: list[tuple[str, ...]], size: int, before: int) -> tuple[CardRows, Any]:
    """Each hand's cards and its weight. `before` counts the items that came earlier."""
    hands, suffixes = zip(*items, strict=True)
    letters = np.frombuffer("".join(hands).upper().encode(), np.uint8).reshape(-1, size, 2)
    rows = _CARD_OF[letters[..., 0], letters[..., 1]]
    weight_of = {suffix: _weight(suffix) for suffix in set(suffixes)}
    weights = np.array([weight_of[suffix] for suffix in suffixes])
    faults = ~(weights <= 1 + ROUNDING) | ((weights > 0) & (weights < MIN_WEIGHT))
    for cards, other_cards in combinations(rows.T, 2):
        faults |= cards == other_cards
    if faults.any():
        index = int(faults.argmax())
        raise RangeError(
            f"item {before + index + 1:,} of the list, {quote(''.join(items[index]))}, "
            f"repeats a card, or has a weight outside {MIN_WEIGHT:g} to 1"
        )
    return rows, weights


def _weight(suffix: str) -> float:
    """The weight of a suffix such as ":0.5", or NaN for the ambiguous "@0.5"."""
    number = float(suffix.strip(" :@%") or 1)
    if "@" in suffix and "%" not in suffix and 0 < number < 1:
        return np.nan
    return float(f"{number / 100:.15g}") if "@" in suffix or "%" in suffix else number


def write_list(weights: Weights) -> str:
    """The range as a list of hands, or where suits make no difference, of classes."""
    space, suits = wide_space(weights.space.size), SUITS
    numbers = space.numbers(weights.bits)[::-1]
    if weights.holdings().isomorphic_suits(ALL_ISOMORPHIC) == ALL_ISOMORPHIC:
        numbers, suits = numbers[are_canonical(space.cards(numbers))], _VARIABLES[::-1]
    texts = []
    for start in range(0, len(numbers), CHUNK):
        chunk = numbers[start : start + CHUNK]
        hands = format_card_rows(space.cards(chunk), suits)
        chunk_weights = np.frombuffer(weights.at(chunk.tobytes())).tolist()
        pairs = zip(hands, chunk_weights, strict=True)
        items = [hand if weight == 1 else f"{hand}:{weight!r}" for hand, weight in pairs]
        texts.append(",".join(items))
    return ",".join(texts) or "none"


def read_array(hands: object, game: Game) -> Weights:
    """The weights of an array of hands, each in proportion to how often it appears."""
    rows = Rows(hands, None)
    if rows.hole != game.hole:
        size = count_cards(rows.hole)
        raise RangeError(f"the array's hands have {size}, but {game.name} deals {game.hole}")
    cards = rows.checked(0, rows.count, game)
    numbers, repeats = np.unique(numbers_of(cards), return_counts=True)
    weights = repeats / repeats.max(initial=1)
    return Weights.of_numbers(game.hole, numbers.astype(np.uint64).tobytes(), weights.tolist())
