"""Reads a range's weights from whatever it is made of: text, a mapping or an array."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import groupby
from operator import mul
from typing import Any

from pokerodds.base.errors import PokerError, RangeError, quote
from pokerodds.base.limits import real_number
from pokerodds.cards.card import Cards, CardSet, card_set, format_cards
from pokerodds.core.ranking import plain_set
from pokerodds.rules.games import Game

from .shorthand import parse_shorthand
from .weights import Weights, check_not_too_light

_PPT_PREFIX = re.compile(r"[\s\ufeff]*+ppt:", re.IGNORECASE).match
_LONGEST_KEPT_TEXT = 10_000


def read_text_weights(text: str, game: Game) -> tuple[Weights, str | None]:
    """The weights that range text gives, and the text to keep for printing them.

    Only Omaha keeps its text, which is nearly always the shortest way to write the range.
    """
    prefix, is_shorthand = _PPT_PREFIX(text), game.has_combos
    if is_shorthand and not prefix:
        return parse_shorthand(text, game), None
    from .omaha.items import read_patterns

    patterns = " " * prefix.end() + text[prefix.end() :] if prefix else text
    weights = read_patterns(patterns, game, ppt=bool(prefix))
    return weights, None if is_shorthand or len(text) > _LONGEST_KEPT_TEXT else text.strip()


def weights_of_key(key: Cards, game: Game) -> Weights:
    """The weights that a mapping's key stands for. A key is some cards, or any range text."""
    return read_text_weights(key if isinstance(key, str) else format_cards(card_set(key)), game)[0]


def whole_hand(key: object, game: Game) -> CardSet:
    """The cards of a key that is plainly one hand of the game, or else 0."""
    cards = plain_set(key) or 0
    return cards if cards.bit_count() == game.hole and not cards & ~game.deck else 0


def is_array_of_hands(hands: object) -> bool:
    return getattr(hands, "ndim", 0) == 2 or hasattr(hands, "columns")


def is_vector(hands: Any) -> bool:
    """Whether `hands` has the shape of a weight for each of the 1,326 combos."""
    shape = (len(hands),) if isinstance(hands, list | tuple) else getattr(hands, "shape", None)
    return shape == (1326,) and not hasattr(next(iter(hands)), "__len__")


def is_range_array(hands: object) -> bool:
    return is_array_of_hands(hands) or is_vector(hands)


def read_other_weights(hands: object, game: Game) -> Weights:
    """The weights of a range that is not text: a vector, an array of hands or a mapping."""
    if is_vector(hands):
        from .vectors import read_vector

        return read_vector(hands, game)
    if is_array_of_hands(hands):
        from .omaha.lists import read_array

        return read_array(hands, game)
    if not isinstance(hands, Mapping):
        raise RangeError(f"{quote(hands)} is not a range; give text such as 'QQ+,AKs'")
    try:
        return _read_mapping(hands, game)
    except PokerError as error:
        raise RangeError(error.reason, error.hint, field=error.field) from None


def _read_mapping(hands: Mapping[Cards, float], game: Game) -> Weights:
    """The weights of a mapping, in which a later key overrides an earlier one.

    Consecutive keys that are whole hands are read together, for speed.
    """
    entries = [
        (whole_hand(key, game), key, real_number(f"the weight of {quote(key)}", value, 0, 1))
        for key, value in hands.items()
    ]
    result = Weights.of_layers(game.hole, {})
    for are_whole, run in groupby(entries, key=lambda entry: bool(entry[0])):
        card_sets, keys, weights = zip(*run, strict=True)
        if are_whole:
            later = Weights.of_hands(game.hole, card_sets, weights)
            check_not_too_light("a hand", 1, later)
            named = later if all(weights) else Weights.of_hands(game.hole, card_sets, [1.0])
            result = result.kept(~named.bits).merged(later, max)
            continue
        for key, weight in zip(keys, weights, strict=True):
            named = weights_of_key(key, game)
            check_not_too_light(key, weight, named)
            result = result.kept(~named.bits).merged(named.mapped(partial(mul, weight)), max)
    return result
