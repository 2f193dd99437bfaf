"""The tournament's answer: what each stack is worth, and then the shoves and the calls."""

from collections.abc import Iterator
from typing import Any

import pokerodds as po
from pokerodds.base.errors import collect_warnings
from pokerodds.base.limits import MAX_SHOVE_SEATS, whole_number
from pokerodds.base.results import Record
from pokerodds.tournament.push_fold import Choice, positions
from pokerodds.views.data import blocks_data, grid_data
from pokerodds.views.studies.seats import range_data
from pokerodds.views.tournament.push_fold import PushFoldView
from pokerodds.views.words import faint, money_format, percent

from ...amounts import AmountReader, check_stacks_against_blind, read_prizes
from .editor import refuse_file
from .query import Query


def solve(query: Query) -> Iterator[Record]:
    """The tournament's answer. A decision is named "BTN" for a shove, or "BTN,BB" for its call."""
    seats = whole_number("seats", len(query.items("table", str)), 2, MAX_SHOVE_SEATS)
    names = positions(seats)
    choices: dict[str, Choice] = {name: seat for seat, name in enumerate(names[:-1])}
    for caller in range(seats):
        for shover in range(caller):
            choices[f"{names[shover]},{names[caller]}"] = shover, caller
    table, fixed, worth = _read_table(query), dict[Choice, po.Range](), []
    for name, text in query.mapping("fixed", str).items():
        with query.reporting_to(name):
            if name in choices:
                refuse_file(text)
                fixed[choices[name]] = po.Range(text)
    if "prizes" in table and not query.has_errors:
        with query.reporting_to("payouts"):
            money = po.icm([*table["stacks"], *table.get("others", ())], table["prizes"])[:seats]
            worth = list(map(money_format(max(money)), money))
    yield {"reading": {"messages": query.messages, "worth": worth}}
    if query.has_errors:
        return
    with collect_warnings():  # `icm` gave the same
        view = PushFoldView(po.push_fold(**table, fixed=fixed, progress=query.progress))
    decisions = {name: _decision(view, choice) for name, choice in choices.items()}
    after = faint("The last column is what each seat expects after this hand.")
    method = blocks_data([view.seats_table(), after, view.method()])
    yield {"decisions": decisions, "method": method}


def _read_table(query: Query) -> dict[str, Any]:
    """The arguments of `push_fold` that the fields give. Each error goes to its field."""
    amounts, table = AmountReader(), dict[str, Any](stacks=[])
    with query.reporting_to("blinds"):
        table["blinds"] = amounts.read_blinds("this", query.text("blinds"))
    for seat, text in enumerate(query.items("table", str)):
        with query.reporting_to(f"stack{seat}"):
            table["stacks"].append(stack := amounts.read_one("a stack", text))
            if not stack > 0:
                raise po.PokerError("a stack must be more than 0")
    if not query.has_errors:
        with query.reporting_to("stack0"):
            check_stacks_against_blind(table["stacks"], table["blinds"][1])
    for field in filter(query.text, ("ante", "bb_ante")):
        with query.reporting_to(field):
            table[field] = amounts.read_one("an ante", query.text(field))
    if query.text("payouts"):
        with query.reporting_to("payouts"):
            table["prizes"] = read_prizes("the list of prizes", query.text("payouts"))
    if query.text("field"):
        with query.reporting_to("field"):
            if not query.text("payouts"):
                raise po.PokerError("other stacks matter only with prizes")
            table["others"] = amounts.read_list("the list of other stacks", query.text("field"))
    return table


def _decision(view: PushFoldView, choice: Choice) -> Record:
    hands, is_forced = view.hands(choice), choice in view.result.forced
    grid = view.grid(choice)._replace(caption=view.caption())  # with no key, as cells have names
    return {
        "title": view.title(choice),
        "percent": percent(view.share(choice), 1).removesuffix("%"),
        "text": str(hands),
        "range": range_data(hands),
        "grid": None if is_forced else grid_data(grid),
    }
