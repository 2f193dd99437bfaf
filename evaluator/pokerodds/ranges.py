"""Weighted sets of two-card hands."""

from collections.abc import Callable, Iterator, Mapping
from math import fsum

from .cards import Cards, CardSet, card_set
from .combos import combo_names
from .errors import CardError, PokerError, RangeError, quote
from .games import find_game
from .limits import MIN_WEIGHT, real_number
from .range_parser import parse_range


class Range(Mapping[str, float]):
    """The combos that a player may hold, each with a weight above 0 and up to 1.

    Made from text, or from a mapping of combos to weights. It maps combos such as "AhKh" to
    their weights, and `str` gives shorthand that parses back to the same range.
    """

    __slots__ = ("_game", "_weights")

    def __init__(self, hands: str | Mapping[str, float], game: str = "holdem") -> None:
        self._game = rules = find_game(game)
        if rules.hole != 2:
            raise RangeError(f"a Range holds two-card hands, but {rules.name} deals {rules.hole}")
        if isinstance(hands, str):
            self._weights = parse_range(hands, rules)
        elif isinstance(hands, Mapping):
            self._weights = _read_mapping(hands)
            for combo in self._weights:
                rules.check_in_deck(combo)
        else:
            raise RangeError(f"{quote(hands)} is not a range; give text such as 'QQ+,AKs'")

    @property
    def game(self) -> str:
        return self._game.name

    @property
    def weight(self) -> float:
        """The number of combos, each counted by its weight."""
        return fsum(self._weights.values())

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
        merged = Range({}, self.game)
        weights = ((c, merge(own.get(c, 0.0), others.get(c, 0.0))) for c in own | others)
        merged._weights = {combo: weight for combo, weight in weights if weight > 0}
        return merged

    def __getitem__(self, combo: Cards) -> float:
        try:
            return self._weights[card_set(combo)]
        except KeyError:
            raise KeyError(combo) from None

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
        from .range_printer import print_range

        return print_range(self._weights, self._game)

    def __repr__(self) -> str:
        game = "" if self.game == "holdem" else f", game={self.game!r}"
        return f"Range({str(self)!r}{game})"


def _read_mapping(hands: Mapping[str, float]) -> dict[CardSet, float]:
    if isinstance(hands, Range):
        return hands._weights
    weights = {}
    for text, value in hands.items():
        try:
            combo, weight = card_set(text), real_number(f"{quote(text)}'s weight", value, 0, 1)
            if combo.bit_count() != 2:
                raise CardError(f"{quote(text)} is not a combo of two cards, such as 'AhKh'")
        except PokerError as error:
            raise RangeError(str(error)) from None
        if 0 < weight < MIN_WEIGHT:
            raise RangeError(f"{quote(text)} weighs less than the limit, {MIN_WEIGHT:g}")
        weights[combo] = weight
    return {combo: weight for combo, weight in weights.items() if weight}
