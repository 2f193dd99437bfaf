"""The calculator's answer: how each field was read, the figures, and then each panel."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import pokerodds as po
from pokerodds.base.command_lines import format_amount
from pokerodds.base.errors import collect_warnings
from pokerodds.base.results import Record
from pokerodds.cards.card import cards_in
from pokerodds.views.data import blocks_data
from pokerodds.views.studies.seats import kept_weights, range_data, seat_status
from pokerodds.views.words import percent

from .editor import hands_in_grid
from .form import CalculatorForm
from .panels import classes_panel, graph_panel, next_card_panel
from .query import Query, error_data
from .solution import SpotAnswer, answer_spot


def calculate(query: Query) -> Iterator[Record]:
    """The parts of the calculator's answer. A panel that is left out has nothing to show."""
    form = CalculatorForm(query)
    yield {"reading": _reading(form)}
    panels: dict[str, Callable[[CalculatorForm], Record | None]] = {"hits": classes_panel}
    with collect_warnings():  # each has gone to its field already
        if any(text.hands for text in form.texts) and not query.has_errors:
            try:
                answer = answer_spot(form)
            except po.PokerError as error:
                yield {"figures": error_data(error)}
            else:
                yield {"figures": _figures(answer, len(form.seats))}
                yield {"details": blocks_data(answer.view.blocks())}
                panels["spread"] = partial(graph_panel, showdown=answer.view.showdown)
                panels["next"] = next_card_panel
        for name, panel in panels.items():
            try:
                if part := panel(form):
                    yield {name: part}
            except po.PokerError as error:
                yield {name: {"empty": error_data(error)["error"]}}


def _reading(form: CalculatorForm) -> Record:
    """Each text's cards, each field's message, the chosen range, and each player's chips."""
    cards: dict[str, list[str]] = {}
    for text in map(form.query.text, ("board", "second", "dead")):
        with suppress(po.CardError):
            cards[text] = list(map(str, po.parse_cards(text)))
    texts, messages = form.query.items("seats", str), dict[str, Record]()
    for number, seat in form.seats.items():
        messages[f"seat{number}"] = {"status": seat_status(seat, form.game, form.seen)}
        if not seat.stages:
            cards[texts[number].strip()] = list(map(str, cards_in(seat.known)))
    messages |= form.query.messages
    by_player = {
        name: list(map(format_amount, form.chips[name]))
        for name in ("stacks", "bets")
        if name in form.chips
    }
    return {"cards": cards, "messages": messages, "range": _chosen_range(form), "chips": by_player}


def _chosen_range(form: CalculatorForm) -> Record | None:
    """The chosen seat's range as written, with the weights that any filters keep of it."""
    text, seat = form.texts[form.chosen].hands, form.seats.get(form.chosen)
    with collect_warnings(), suppress(po.PokerError):
        data = range_data(hands_in_grid(text, form.game, seat))
        if seat and seat.stages and form.game.has_combos:
            data["kept"] = kept_weights(seat, form.seen)
        return data
    return None


def _figures(answer: SpotAnswer, seats: int) -> Record:
    """The first player's figures, each seat's equity, and the mean of the random opponents'."""
    shares, equities, exact, method, verdict = answer.view.headline()
    if randoms := equities[seats:]:
        equities = [*equities[:seats], sum(randoms) / len(randoms)]
    prefix = "" if exact else "≈"
    labels = [name.replace("_", " ").title() for name in shares]
    percents = [prefix + percent(share) for share in shares.values()]
    return {
        "shares": list(zip(labels, percents, strict=True)),
        "equities": [prefix + percent(equity) for equity in equities],
        "exact": exact,
        "method": method,
        "verdict": verdict,
        "command": answer.command,
    }
