"""What the calculator shows of the chosen seat. A panel is None until the spot calls for it."""

from contextlib import suppress

import pokerodds as po
from pokerodds.analysis.entrants import Entrant
from pokerodds.analysis.lineup import read_lineup
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.base.results import Record
from pokerodds.views.data import blocks_data, grid_data
from pokerodds.views.studies.equity_graph import graph_by_band, graph_by_combo
from pokerodds.views.studies.outs import OutsView
from pokerodds.views.studies.seats import classes_data, streets_dealt
from pokerodds.views.words import plain_text

from .editor import read_seat
from .form import CalculatorForm


def classes_panel(form: CalculatorForm) -> Record | None:
    """How the chosen seat's hands hit the street that is picked, or else the latest."""
    boards, text = streets_dealt(form.board), form.texts[form.chosen]
    if not boards:
        return None
    street = form.query.text("street")
    street = street if street in boards else list(boards)[-1]
    if seat := form.seats.get(form.chosen):
        others_cards = form.seen ^ seat.known
    else:  # the fault may be in a filter, which the panel can put right
        street, seat = _last_readable_street(form, street)
        others_cards = form.seen
    where = "" if form.second_board is None else " of the first board"
    classes = classes_data(seat, text, form.game, boards[street], others_cards, where)
    return {"streets": list(boards), "street": street, **classes}


def _last_readable_street(form: CalculatorForm, latest: str) -> tuple[str, Entrant]:
    """The last street, up to that one, that the chosen range reaches, and the range before it."""
    boards, text = streets_dealt(form.board), form.texts[form.chosen]
    streets = list(boards)[: list(boards).index(latest) + 1]
    for street in reversed(streets[1:]):
        with suppress(po.PokerError):
            before = text.until(len(boards[street]) - 1)
            return street, read_seat(str(before), form.game, form.board)
    return streets[0], read_seat(text.hands, form.game, form.board)


def graph_panel(form: CalculatorForm, showdown: po.Equity | None) -> Record | None:
    """The equity graph of the ranges, from the spot's `showdown`."""
    seats = form.range_seats
    if not (seats and showdown):
        return None
    if form.game.has_combos:
        return graph_by_combo(showdown, seats, form.chosen)
    if form.second_board is not None:
        return {"empty": "In Omaha, the graph is for one board"}
    seat = form.chosen if form.chosen in seats else seats[0]
    lineup = read_lineup(form.players_from(seat), **form.card_arguments)
    return graph_by_band(lineup, seat, showdown.exact, form.query.progress)


def next_card_panel(form: CalculatorForm) -> Record | None:
    """The chosen seat's equity after each next card, and its outs."""
    if len(form.board) not in (3, 4):
        return None
    if not (view := outs_view(form)):
        return {"empty": f"This is for one board, and up to {MAX_PLAYERS} players"}
    outs = blocks_data(view.lead_changes())
    return {"grid": grid_data(view.grid()), "method": plain_text(view.method()), "outs": outs}


def outs_view(form: CalculatorForm) -> OutsView | None:
    """The chosen seat's outs, or None if `outs` cannot play the spot."""
    has_one_board = len(form.board) in (3, 4) and form.second_board is None
    if not has_one_board or len(form.players) > MAX_PLAYERS:
        return None
    return OutsView(
        po.outs(form.players_from(form.chosen), **form.card_arguments, **form.sampling_arguments)
    )
