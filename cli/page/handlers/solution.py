"""Chooses the call that answers the calculator's spot, and makes it once for every panel."""

from typing import Any, NamedTuple

import pokerodds as po
from pokerodds.base.command_lines import SEED, command_line
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.cards.card import format_cards, format_in_order
from pokerodds.views.analysis.all_in import AllInView
from pokerodds.views.analysis.equity import EquityView
from pokerodds.views.analysis.odds import OddsView, Price

from .form import CalculatorForm


class SpotAnswer(NamedTuple):
    """The view of the calculator's result, and the command line for it."""

    view: OddsView | EquityView | AllInView
    command: str  # which gives the same figures


def answer_spot(form: CalculatorForm) -> SpotAnswer:
    """The answer to a form that has no errors."""
    players = len(form.players)
    if players < 2:
        raise po.PokerError("add an opponent: a seat, or a random hand")
    if _is_for_odds(form):
        return _answer_by_odds(form)
    if players > MAX_PLAYERS:
        raise po.PokerError(
            f"there are {players} players. More than {MAX_PLAYERS} can only be two hold'em "
            "cards against random hands, on one board and with no stacks"
        )
    return _answer_by_equity(form)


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


def _answer_by_odds(form: CalculatorForm) -> SpotAnswer:
    hole, opponents = format_cards(form.seats[0].known), len(form.players) - 1
    odds = po.odds(hole, form.board, opponents, form.dead, progress=form.query.progress)
    arguments = {"board": format_in_order(form.board), "dead": form.dead, **form.chips}
    command = command_line("odds", [hole], arguments | {"opponents": opponents})
    return SpotAnswer(OddsView(odds, _price(form)), command)


def _answer_by_equity(form: CalculatorForm) -> SpotAnswer:
    """The equity or the all-in, with each combo's equity if the graph will need that."""
    by_combo = form.game.has_combos and bool(form.range_seats)
    common: dict[str, Any] = (
        form.card_arguments
        | form.sampling_arguments
        | {"second_board": form.second_board, "combos": by_combo}
    )
    view: EquityView | AllInView
    if "stacks" in form.chips:
        view = AllInView(po.all_in(form.players, **form.chips, **common), lists_combos=False)
    else:
        view = EquityView(po.equity(form.players, **common), _price(form), lists_combos=False)
    question = view.result.question
    arguments = {"board": question.board, "second_board": question.second_board, "dead": form.dead}
    sampling = {} if view.result.exact else {"seed": SEED, "combos": by_combo}
    all_arguments = arguments | form.chips | {"game": form.game.name} | sampling
    return SpotAnswer(view, command_line("equity", question.players, all_arguments))
