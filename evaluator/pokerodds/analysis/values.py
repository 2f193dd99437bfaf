"""The fractions and mappings inside results, which are exact and yet easy to print and look up."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeVar

from pokerodds.base.errors import CardError
from pokerodds.base.frozen import FrozenMap
from pokerodds.cards.card import Card, card_set, format_cards
from pokerodds.rules.shape import Category

Held = TypeVar("Held", covariant=True)


class Chance(Fraction):
    """A Fraction that formats like a float, as in f"{win:.1%}", on every Python."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})"


def _keeping_chance(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """An operator of Fraction, wrapped so that it returns a Chance."""

    def operate(left: Any, right: Any) -> Any:
        result = operation(left, right)
        return Chance(result) if type(result) is Fraction else result

    return operate


for _name in ("add", "sub", "mul", "truediv"):
    for _method in (f"__{_name}__", f"__r{_name}__"):
        setattr(Chance, _method, _keeping_chance(getattr(Fraction, _method)))


class ByCategory(FrozenMap[Category, Held]):
    """A mapping by category, which can also be looked up by a name such as "two pair"."""

    __slots__ = ()

    def __getitem__(self, key: Category | str) -> Held:
        return self._items[_parse_key(Category, key)]


class ByCard(FrozenMap[Card, Held]):
    """A mapping by card, which can also be looked up by a text such as "Ah"."""

    __slots__ = ()

    def __getitem__(self, key: Card | str) -> Held:
        return self._items[_parse_key(Card, key)]


class ByHand(FrozenMap[str, Held]):
    """A mapping by combo or starting hand, whose two halves can be in either order: "KAs"."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Held:
        if not (isinstance(key, str) and key in self._items):
            with suppress(CardError):
                is_ranks = isinstance(key, str) and len(key) <= 3
                key = key[1::-1] + key[2:] if is_ranks else format_cards(card_set(key))
        return self._items[key]


def _parse_key(kind: Callable[[Any], Any], key: object) -> Any:
    """A key of that kind, parsed if it is text. Text that cannot be is a KeyError."""
    try:
        return kind(key) if isinstance(key, str) else key
    except ValueError:
        raise KeyError(key) from None
