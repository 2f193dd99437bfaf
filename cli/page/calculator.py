"""The calculator's answer: how each field was read, the figures, and then each panel."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import pokerodds as po
from pokerodds.analysis.entrants import Entrant
from pokerodds.base.errors import collect_warnings
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.base.results import Record, view_of
from pokerodds.cards.card import cards_in, format_cards, parse_cards
from pokerodds.ranges.range import unblocked
from pokerodds.rules.games import count_cards
from pokerodds.views.analysis.equity import AllInView, EquityView
from pokerodds.views.analysis.odds import priced, verdict
from pokerodds.views.data import blocks_data
from pokerodds.views.studies.ranges import size_words
from pokerodds.views.tournament.icm import prize_verdict
from pokerodds.views.words import percent, plain_text, signed

from .asked import Asked, error_part
from .editor import hands_of, range_part
from .panels import hits, next_card, spread
from .spot import Spot


def calculate(asked: Asked) -> Iterator[Record]:
    """A panel that is left out has nothing to show."""
    spot = Spot(asked)
    yield {"reading": _reading(spot)}
    is_blank = not any(text.hands for text in spot.texts)
    panels: dict[str, Callable[[Spot], Record | None]] = {"hits": hits}
    with collect_warnings():  # each was told beside its field
        if not (asked.has_errors or is_blank):
            try:
                view = main_view(spot)
            except po.PokerError as error:
                yield {"figures": error_part(error)}
            else:
                yield {"figures": _figures(spot, view.result)}
                yield {"details": blocks_data(view.blocks())}
                panels |= {"spread": spread, "next": next_card}
        for name, panel in panels.items():
            try:
                if part := panel(spot):
                    yield {name: part}
            except po.PokerError as error:
                yield {name: {"empty": error_part(error)["error"]}}


def main_view(spot: Spot) -> Any:
    """What the spot's command would show."""
    players = spot.players
    if len(players) < 2:
        raise po.PokerError("add an opponent: a seat, or a random hand")
    if spot.is_against_random:
        progress = spot.asked.progress
        odds = po.odds(spot.hole, spot.board, len(players) - 1, spot.dead, progress=progress)
        return view_of(odds, price=spot.price)
    if len(players) > MAX_PLAYERS:
        raise po.PokerError(
            f"there are {len(players)} players. More than {MAX_PLAYERS} can only be two hold'em "
            "cards against random hands, on one board and with no stacks"
        )
    how: dict[str, Any] = spot.cards | spot.effort | {"second_board": spot.second}
    if spot.all_in:
        return view_of(po.all_in(players, **spot.all_in, **how))
    return view_of(po.equity(players, **how), price=spot.price)


def _reading(spot: Spot) -> Record:
    cards: dict[str, list[str]] = {}  # by the text that has them
    for text in map(spot.asked.text, ("board", "second", "dead")):
        with suppress(po.CardError):
            cards[text] = list(map(str, parse_cards(text)))
    texts = spot.asked.several("seats", str)
    for number, seat in spot.seats.items():
        if not seat.stages:
            cards[texts[number].strip()] = list(map(str, cards_in(seat.known)))
    statuses = {f"seat{number}": _status(spot, seat) for number, seat in spot.seats.items()}
    messages = {field: {"status": own} for field, own in statuses.items()} | spot.asked.messages
    return {"cards": cards, "messages": messages, "range": _chosen_range(spot)}


def _status(spot: Spot, seat: Entrant) -> str:
    if seat.hands:
        return size_words(unblocked(seat.hands, spot.seen), spot.seen)
    known = seat.known.bit_count() + len(seat.ranks)
    if known == spot.game.hole:
        return "These very cards" if seat.ranks else f"Holds {format_cards(seat.known)}"
    return f"{count_cards(known)}, and the rest at random" if known else "A random hand"


def _chosen_range(spot: Spot) -> Record | None:
    """With the weights that its filters keep, and None for each combo that is blocked."""
    with collect_warnings(), suppress(po.PokerError):
        hands = hands_of(spot.texts[spot.chosen].hands, spot.game)
        seat = spot.seats.get(spot.chosen)
        if not (seat and seat.stages and spot.game.has_combos):
            return range_part(hands)
        live = unblocked(seat.stages[0].before, spot.seen ^ seat.known).to_array().tolist()
        pairs = zip(live, seat.stages[-1].kept.to_array().tolist(), strict=True)
        return range_part(hands) | {"kept": [kept if own else None for own, kept in pairs]}
    return None


def _figures(spot: Spot, result: po.Odds | po.Equity | po.AllIn) -> Record:
    """The first player's, and each one's equity."""
    if isinstance(result, po.Odds):
        shares = {name: float(getattr(result, name)) for name in ("equity", "win", "tie")}
        each = (1 - shares["equity"]) / result.opponents
        equities = [shares["equity"], *[each] * result.opponents]
        method, stderr = "Exact.", 0.0
    else:
        view = EquityView(result.showdown if isinstance(result, po.AllIn) else result)
        rows = view.rows()
        shares = {name: rows[0][name] for name in ("equity", *view.shares)}
        equities = [row["equity"] for row in rows]
        method, stderr = plain_text(view.method()), rows[0]["stderr"]
    randoms = equities[len(spot.texts) :]
    equities[len(spot.texts) :] = [sum(randoms) / len(randoms)] if randoms else []
    about = "" if result.exact else "≈"
    return {
        "shares": [
            [name.replace("_", " ").title(), about + percent(own)] for name, own in shares.items()
        ],
        "equities": [about + percent(own) for own in equities],
        "exact": result.exact,
        "method": method,
        "verdict": _verdict(spot, result, shares["equity"], stderr),
        "command": spot.command(result.exact),
    }


def _verdict(spot: Spot, result: object, equity: float, stderr: float) -> str:
    if isinstance(result, po.AllIn):
        chips = f"All in, you gain {signed(result.players[0].ev)} chips"
        if odds := result.prize_odds:
            return f"In prize money, {prize_verdict(odds)}. {chips}"
        if not (price := result.pot_odds):
            return chips
        words = _price_verdict(price, AllInView(result).call_stderr)
        if percent(price.equity) == percent(equity):
            return words
        return f"Over the main and side pots, you have {percent(price.equity)}. {words}"
    return _price_verdict(priced(equity, spot.price), stderr)


def _price_verdict(price: po.PotOdds | None, stderr: float) -> str:
    if price is None:
        return ""
    words = verdict(price.equity - price.needed, stderr)
    return f"You need {percent(price.needed)}: {words} ({signed(price.ev)})"
