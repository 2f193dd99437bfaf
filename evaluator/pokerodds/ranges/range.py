"""Weighted sets of two-card hands."""

import os
from collections.abc import Callable, Iterator, Mapping
from math import fsum
from typing import cast

from pokerodds.base.errors import CardError, PokerError, RangeError, quote
from pokerodds.base.limits import MIN_WEIGHT, real_number
from pokerodds.cards.card import Cards, CardSet, card_set, spell
from pokerodds.cards.combos import combo_names
from pokerodds.cards.holdings import Holdings
from pokerodds.rules.games import Game, find_game

from .shorthand import parse_range


class Range(Mapping[str, float]):
    """The combos that a player may hold, each with a weight above 0 and up to 1.

    Made from text, or from a mapping of hands to weights. It maps combos such as "AhKh" to
    their weights, and `str` gives shorthand that parses back to the same range.
    """

    __slots__ = ("_game", "_weights")

    def __init__(self, hands: str | Mapping[str, float], game: str = "holdem") -> None:
        self._game = rules = find_game(game)
        if not rules.has_combos:
            raise RangeError(f"ranges hold two-card hands, but {rules.name} deals {rules.hole}")
        if isinstance(hands, str):
            self._weights = parse_range(hands, rules)
        elif isinstance(hands, Mapping):
            self._weights = _read_mapping(hands, rules)
        else:
            raise RangeError(f"{quote(hands)} is not a range; give text such as 'QQ+,AKs'")

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], name: str | None = None, game: str = "holdem"
    ) -> "Range":
        """A range from a file of range text, or one that Equilab or a solver saved.

        `name` picks one of several.
        """
        from .saved import saved_text

        text = saved_text(path, name, find_game(game))
        try:
            return cls(text, game)
        except RangeError as error:
            raise RangeError(f"in {quote(os.fspath(path))}: {error}") from None

    @property
    def game(self) -> str:
        return self._game.name

    @property
    def weight(self) -> float:
        """The number of combos, each counted by its weight."""
        return fsum(self._weights.values())

    def _holdings(self) -> Holdings:
        return Holdings.of(self._weights)

    def __or__(self, other: "Range | str") -> "Range":
        """Each combo at the greater of its two weights."""
        return self._merge(other, max)

    def __and__(self, other: "Range | str") -> "Range":
        """Each combo at the lesser of its two weights."""
        return self._merge(other, min)

    def __sub__(self, other: "Range | str") -> "Range":
        """Each combo at what is left of its weight, so that a range splits into actions."""
        return self._merge(other, lambda own, taken: round(own - taken, 12) if taken else own)

    def _merge(self, other: "Range | str", merge: Callable[[float, float], float]) -> "Range":
        own, others = self._weights, Range(other, self.game)._weights
        weights = ((c, merge(own.get(c, 0.0), others.get(c, 0.0))) for c in own | others)
        return self._with({combo: weight for combo, weight in weights if weight > 0})

    def _with(self, weights: dict[CardSet, float]) -> "Range":
        """A range in the same game, from weights that need no checking."""
        other = Range({}, self.game)
        other._weights = weights
        return other

    def __getitem__(self, hands: Cards) -> float:
        """A combo's weight, or the mean weight of text such as "AKs" whose combos are all held."""
        try:
            return self._weights[card_set(hands)]
        except KeyError:
            raise KeyError(hands) from None
        except CardError as error:
            try:
                combos = _combos_of_key(hands, self._game)
            except RangeError:
                raise error from None
        if not combos or not combos.keys() <= self._weights.keys():
            raise KeyError(hands)
        return fsum(map(self._weights.__getitem__, combos)) / len(combos)

    def __contains__(self, hands: object) -> bool:
        """Whether it holds a combo, or every combo of text such as "AKs"."""
        combos = _combos_of_key(cast(Cards, hands), self._game)
        return bool(combos) and combos.keys() <= self._weights.keys()

    def __iter__(self) -> Iterator[str]:
        return (name for combo, name in reversed(combo_names().items()) if combo in self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __eq__(self, other: object) -> bool:
        return self._weights == other._weights if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._weights.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Range, (str(self), self.game)

    def __str__(self) -> str:
        from .printer import print_range

        return print_range(self._weights, self._game)

    def __repr__(self) -> str:
        game = "" if self.game == "holdem" else f", game={self.game!r}"
        return f"Range({str(self)!r}{game})"


def _read_mapping(hands: Mapping[str, float], game: Game) -> dict[CardSet, float]:
    if isinstance(hands, Range):
        if hands.game != game.name and any(combo & ~game.deck for combo in hands._weights):
            raise RangeError(
                f"{quote(str(hands))} has cards that the {game.name} deck lacks; "
                f"make it with Range(..., game={game.name!r})"
            )
        return hands._weights
    weights = {}
    for key, value in hands.items():
        try:
            weight = real_number(f"the weight of {quote(key)}", value, 0, 1)
            combos = _combos_of_key(key, game)
        except PokerError as error:
            raise RangeError(str(error)) from None
        if any(0 < weight * own < MIN_WEIGHT for own in combos.values()):
            raise RangeError(f"{quote(key)} weighs less than the limit, {MIN_WEIGHT:g}")
        weights.update({combo: weight * own for combo, own in combos.items()})
    return {combo: weight for combo, weight in weights.items() if weight}


def _combos_of_key(key: Cards, game: Game) -> dict[CardSet, float]:
    """A key is two cards, or any range text."""
    return parse_range(key if isinstance(key, str) else spell(card_set(key)), game)
