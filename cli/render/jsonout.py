"""Results as JSON. The keys are the library's attribute names."""

import dataclasses
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import pokerodds as po


def print_json(result: object = None, **more: object) -> None:
    import json

    print(json.dumps({**(plain(result) or {}), **plain(more)}, allow_nan=False))


def plain(value: object) -> Any:
    if isinstance(value, po.Category):
        return value.name.lower()
    if isinstance(value, po.Card):
        return str(value)
    if isinstance(value, Fraction):
        return float(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    return plain(_attributes(value))


def _attributes(value: Any) -> dict[str, object]:
    names = [field.name for field in dataclasses.fields(value) if not field.name.startswith("_")]
    found = {name: getattr(value, name) for name in names}
    if isinstance(value, po.Hand):
        return {
            "name": value.name,
            **found,
            "kev_rank": value.kev_rank,
            "high_card": value.high_card,
        }
    if isinstance(value, po.Odds):
        return found | {
            "fractions": {name: str(found[name]) for name in ("win", "tie", "lose", "equity")},
            "deals": str(value.deals),  # these pass 2^53, which many JSON readers would round
            "deals_by_ties": list(map(str, value.deals_by_ties)),
        }
    return found
