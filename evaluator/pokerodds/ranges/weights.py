"""How a range keeps its weights. Two-card ranges use a dict, and so need no NumPy."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import repeat
from math import fsum
from typing import Literal, Protocol, Self, TypeAlias

from pokerodds.base.errors import RangeError, quote
from pokerodds.base.limits import MIN_WEIGHT
from pokerodds.cards.card import CardSet, HandBits
from pokerodds.cards.combos import combo_bits, combo_names, combos_in
from pokerodds.cards.holdings import Holdings
from pokerodds.core.kernels import laid_holdings
from pokerodds.rules.games import Game

from .layers import Layers

Merge: TypeAlias = Literal["or", "and", "minus"]

DECIMALS = 12  # that a difference keeps, so that 0.7 less 0.4 is 0.3


class Weights(Protocol):
    """A weight above 0 for each of some hands of one size. It never changes, and it hashes."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[str]: ...
    def get(self, hand: CardSet) -> float | None: ...
    def merged(self, other: Self, how: Merge) -> Self: ...
    def scaled(self, factor: float) -> Self: ...
    def kept(self, hands: HandBits) -> Self: ...
    def total(self, hands: HandBits = -1) -> float: ...
    def holdings(self) -> Holdings: ...
    def text(self, game: Game) -> str: ...

    @property
    def bits(self) -> HandBits: ...

    @property
    def extremes(self) -> tuple[float, float]:
        """The least and the greatest weight."""


class ComboWeights:
    def __init__(self, weights: dict[CardSet, float]) -> None:
        self.by_combo = weights

    def __len__(self) -> int:
        return len(self.by_combo)

    def __iter__(self) -> Iterator[str]:
        return (name for combo, name in reversed(combo_names().items()) if combo in self.by_combo)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ComboWeights) and self.by_combo == other.by_combo

    def __hash__(self) -> int:
        return hash(frozenset(self.by_combo.items()))

    def get(self, hand: CardSet) -> float | None:
        return self.by_combo.get(hand)

    @property
    def bits(self) -> HandBits:
        return combo_bits(self.by_combo)

    @property
    def extremes(self) -> tuple[float, float]:
        return min(self.by_combo.values(), default=1), max(self.by_combo.values(), default=0)

    def merged(self, other: "ComboWeights", how: Merge) -> "ComboWeights":
        merges: dict[Merge, Callable[[float, float], float]] = {
            "or": max,
            "and": min,
            "minus": lambda own, taken: round(own - taken, DECIMALS) if taken else own,
        }
        own, others = self.by_combo, other.by_combo
        weights = ((c, merges[how](own.get(c, 0.0), others.get(c, 0.0))) for c in own | others)
        return ComboWeights({combo: weight for combo, weight in weights if weight > 0})

    def scaled(self, factor: float) -> "ComboWeights":
        return ComboWeights(
            {combo: times(weight, factor) for combo, weight in self.by_combo.items()}
        )

    def kept(self, hands: HandBits) -> "ComboWeights":
        own = self.by_combo
        return ComboWeights({combo: own[combo] for combo in combos_in(hands) if combo in own})

    def total(self, hands: HandBits = -1) -> float:
        if hands < 0:
            return fsum(self.by_combo.values())
        if not hands:
            return 0.0
        if len(self._layers) > 100:
            return fsum(map(self.by_combo.get, combos_in(hands), repeat(0.0)))
        return fsum([weight * (own & hands).bit_count() for weight, own in self._layers.items()])

    @cached_property
    def _layers(self) -> Layers:
        layers: Layers = {}
        for combo, weight in self.by_combo.items():
            layers[weight] = layers.get(weight, 0) | combo_bits([combo])
        return layers

    def holdings(self) -> Holdings:
        return Holdings.of(self.by_combo)

    def text(self, game: Game) -> str:
        from .printer import print_range

        return print_range(self.by_combo, game)


class LaidWeights(ComboWeights):
    """Those of text, which comes in layers. An equity question never needs the dict."""

    def __init__(self, layers: Layers) -> None:
        self._layers = layers

    @cached_property
    def by_combo(self) -> dict[CardSet, float]:  # type: ignore[override]
        weights: dict[CardSet, float] = {}
        for weight, hands in self._layers.items():
            weights.update(dict.fromkeys(combos_in(hands), weight))
        return weights

    def __len__(self) -> int:
        return sum(map(int.bit_count, self._layers.values()))

    def holdings(self) -> Holdings:
        return Holdings(*laid_holdings(self._layers))


def times(weight: float, factor: float) -> float:
    """Rounded to fifteen digits, so that 0.1 times 3 is 0.3."""
    return float(f"{weight * factor:.15g}")


def check_not_too_light(key: object, weight: float, hands: Weights) -> None:
    if 0 < weight * hands.extremes[0] < MIN_WEIGHT:
        raise RangeError(f"{quote(key)} weighs less than the limit, {MIN_WEIGHT:g}")
