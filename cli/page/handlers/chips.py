"""Reads the calculator's amounts: the price of a call, or the stacks of an all-in."""

import operator
from collections.abc import Callable
from typing import Any

import pokerodds as po
from pokerodds.base.errors import warn
from pokerodds.tournament.amounts import check_amount
from pokerodds.tournament.payoffs import read_payoff

from ...amounts import AmountReader, read_prizes
from .query import Query

# Each field that means nothing without another.
_NEEDS = {
    "call": "pot",
    "bets": "stacks",
    "middle": "stacks",
    "prizes": "stacks",
    "others": "prizes",
}


def read_chip_fields(query: Query, players: int) -> dict[str, Any]:
    """The arguments of `all_in` if there are stacks, or else those of `pot_odds`, or else none.

    The two count the pot differently, so the page has a field for each: `middle` and `pot`.
    """
    chips = _read_fields(query, players)
    if "stacks" in chips and not query.has_errors:
        with query.reporting_to("stacks"):
            totals = list(map(operator.add, chips["stacks"], chips.get("bets", [0] * players)))
            po.side_pots(totals, pot=chips.get("middle", 0))
            with query.reporting_to("prizes"):
                read_payoff(totals, chips.get("prizes"), chips.get("others", ()))
    if "stacks" in chips:
        return {"pot" if name == "middle" else name: value for name, value in chips.items()}
    if "call" in chips:
        with query.reporting_to("call"):
            po.pot_odds(0, chips["pot"], chips["call"])
            return chips
    return {}


def _checked(field: str, value: Any) -> Any:
    """A field's amounts, checked by themselves so that a fault marks no other field."""
    if field == "others":
        read_payoff([1, 1], [1], value)
    for amount in value if isinstance(value, list) else [value]:
        check_amount("an amount", amount)
    return value


def _read_fields(query: Query, players: int) -> dict[str, Any]:
    """The amounts of each chip field that is filled in and can be used, by field."""
    amounts = AmountReader()
    readers: dict[str, Callable[[str], object]] = {
        "pot": lambda text: amounts.read_one("the pot", text),
        "call": lambda text: amounts.read_one("the call", text),
        "stacks": lambda text: amounts.read_exactly("this", text, players),
        "bets": lambda text: amounts.read_exactly("this", text, players),
        "middle": lambda text: amounts.read_one("the pot", text),
        "prizes": lambda text: read_prizes("the list of prizes", text),
        "others": lambda text: amounts.read_list("the list of other stacks", text),
    }
    chips: dict[str, Any] = {}
    for field in filter(query.text, readers):
        with query.reporting_to(field):
            if field in ("pot", "call") and query.text("stacks"):
                warn("not used, as there are stacks")
            elif field in _NEEDS and _NEEDS[field] not in chips:
                warn(f"not used without the {_NEEDS[field]}")
            else:
                chips[field] = _checked(field, readers[field](query.text(field)))
    return chips
