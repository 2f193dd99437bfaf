"""Chooses the call that answers the calculator's spot, and makes it once for every panel."""

from typing import Any, NamedTuple

import pokerodds as po
from pokerodds.base.command_lines import SEED, command_line
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.cards.card import as_dealt, format_cards
from pokerodds.views.analysis.all_in import AllInView
from pokerodds.views.analysis.equity import EquityView
from pokerodds.views.analysis.odds import OddsView, Price

from .form import CalculatorForm


class Solution(NamedTuple):
    view: OddsView | EquityView | AllInView
    command: str  # which gives the same figures


def solve_spot(form: CalculatorForm) -> Solution:
    """The answer to a form that has no errors."""
    players = len(form.players)
    if players < 2:
        raise po.PokerError("add an opponent: a seat, or a random hand")
    if _is_for_odds(form):
        return _solve_odds(form)
    if players > MAX_PLAYERS:
        raise po.PokerError(
            f"there are {players} players. More than {MAX_PLAYERS} can only be two hold'em "
            "cards against random hands, on one board and with no stacks"
        )
    return _solve_equity(form)


def _is_for_odds(form: CalculatorForm) -> bool:
    """Whether `odds` is the call to make. Before the flop, dead cards can make that slow."""
    first, *others = form.seats.values()
    if form.game.name != "holdem" or form.second_board is not None or "stacks" in form.chips:
        return False
    if first.known.bit_count() != 2 or any(other.known or other.hands for other in others):
        return False
    is_quick = len(form.board) >= 3 or not (form.board or form.dead)
    return is_quick or len(form.players) > MAX_PLAYERS


def _price(form: CalculatorForm) -> Price:
    return (form.chips["pot"], form.chips["call"]) if "call" in form.chips else None


def _solve_odds(form: CalculatorForm) -> Solution:
    hole, opponents = format_cards(form.seats[0].known), len(form.players) - 1
    odds = po.odds(hole, form.board, opponents, form.dead, progress=form.query.progress)
    arguments = {"board": as_dealt(form.board), "dead": form.dead, **form.chips}
    command = command_line("odds", [hole], arguments | {"opponents": opponents})
    return Solution(OddsView(odds, _price(form)), command)


def _solve_equity(form: CalculatorForm) -> Solution:
    """The equity or the all-in, with each combo's equity if the graph will need that."""
    by_combo = form.game.has_combos and bool(form.range_seats)
    shared: dict[str, Any] = (
        form.deal | form.effort | {"second_board": form.second_board, "combos": by_combo}
    )
    view: EquityView | AllInView
    if "stacks" in form.chips:
        view = AllInView(po.all_in(form.players, **form.chips, **shared), lists_combos=False)
    else:
        view = EquityView(po.equity(form.players, **shared), _price(form), lists_combos=False)
    asked = view.result.question
    arguments = {"board": asked.board, "second_board": asked.second_board, "dead": form.dead}
    sampling = {} if view.result.exact else {"seed": SEED, "combos": by_combo}
    everything = arguments | form.chips | {"game": form.game.name} | sampling
    return Solution(view, command_line("equity", asked.players, everything))
