"""The values of a hand that is JSON or TOML, each checked to be of the kind that is asked for."""

from decimal import Decimal
from typing import Any, TypeVar

from pokerodds.base.errors import quote
from pokerodds.hands.pots import MAX_CHIPS

from ..hand import PLAY_MONEY, TOURNAMENT_CHIPS, UnreadableHand

Value = TypeVar("Value")

_LEAST_CHIPS = Decimal("1e-12")
_NO_CURRENCY = {"PM": PLAY_MONEY, "XPM": PLAY_MONEY, "T$": TOURNAMENT_CHIPS}


def field(record: object, key: str, kind: type[Value], default: Value | None = None) -> Value:
    """A record's value for a key, checked to be of this kind. With no default, it is required."""
    value = record.get(key) if isinstance(record, dict) else None
    if value is None or value == "":
        if default is None:
            raise UnreadableHand(f"it has no {key}")
        return default
    converted: Any = as_chips(value) if kind is Decimal else value
    converted = str(value) if kind is str and type(value) is int else converted
    if not isinstance(converted, kind):
        raise UnreadableHand(f"its {key} cannot be {quote(value)}")
    return converted


def unit_of(hand: object, default: str) -> str:
    """The unit that a hand's `currency` stands for."""
    code = field(hand, "currency", str, "").upper()
    return _NO_CURRENCY.get(code, code) or default


def as_chips(value: object) -> Decimal:
    amount = Decimal(value) if type(value) is int else value
    if not isinstance(amount, Decimal):
        raise UnreadableHand(f"{quote(value)} is no amount of chips")
    if not amount.is_finite() or not 0 <= amount <= MAX_CHIPS or 0 < amount < _LEAST_CHIPS:
        raise UnreadableHand(f"{amount:.6g} is no amount of chips")
    return amount
