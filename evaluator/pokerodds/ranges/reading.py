"""Hands whatever a range is made from to the reader for it."""

import re
from collections.abc import Mapping
from typing import cast

from pokerodds.base.errors import PokerError, RangeError, quote
from pokerodds.base.limits import real_number
from pokerodds.cards.card import Cards, CardSet, card_set, spell
from pokerodds.rules.games import Game

from .shorthand import parse_shorthand
from .weights import ComboWeights, Weights, check_not_too_light

_PPT = re.compile(r"[\s\ufeff]*+ppt:", re.IGNORECASE).match
_LONGEST_KEPT_TEXT = 10_000


def read_text_weights(text: str, game: Game) -> tuple[Weights, str | None]:
    """The weights, and in Omaha the text, which is nearly always the shortest way to write them."""
    prefix = _PPT(text)
    if game.has_combos and not prefix:
        return parse_shorthand(text, game), None
    from .omaha.items import read_patterns

    weights = read_patterns(
        " " * prefix.end() + text[prefix.end() :] if prefix else text, game, ppt=bool(prefix)
    )
    return weights, None if game.has_combos or len(text) > _LONGEST_KEPT_TEXT else text.strip()


def weights_of_key(key: Cards, game: Game) -> Weights:
    """A key is some cards, or any range text."""
    return read_text_weights(key if isinstance(key, str) else spell(card_set(key)), game)[0]


def is_array_of_hands(hands: object) -> bool:
    return getattr(hands, "ndim", 0) == 2 or hasattr(hands, "columns")


def read_other_weights(hands: object, game: Game) -> Weights:
    if is_array_of_hands(hands):
        from .omaha.lists import read_array

        return read_array(hands, game)
    if not isinstance(hands, Mapping):
        raise RangeError(f"{quote(hands)} is not a range; give text such as 'QQ+,AKs'")
    try:
        parts = [
            (key, real_number(f"the weight of {quote(key)}", value, 0, 1))
            for key, value in hands.items()
        ]
        if not game.has_combos:
            from .omaha.lists import read_mapping

            return read_mapping(parts, game, weights_of_key)
        weights: dict[CardSet, float] = {}
        for key, weight in parts:
            combos = cast(ComboWeights, weights_of_key(key, game))
            check_not_too_light(key, weight, combos)
            weights.update({combo: weight * own for combo, own in combos.by_combo.items()})
    except PokerError as error:
        raise RangeError(str(error)) from None
    return ComboWeights({combo: weight for combo, weight in weights.items() if weight})
