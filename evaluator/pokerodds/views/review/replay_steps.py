"""A replay as a page steps through it: the table after each action, as JSON values."""

from collections.abc import Iterator
from decimal import Decimal

from pokerodds.base.command_lines import format_argument
from pokerodds.base.errors import printable
from pokerodds.base.results import Record
from pokerodds.cards.card import Cards, format_in_order
from pokerodds.histories.hand import PlayedHand, boards_on, cards_on, has_shown
from pokerodds.review.replay import Decision, Replay, deal_of, price_of, shows_cards

from ..blocks import Facts
from ..data import blocks_data
from .replay import ReplayView, Step, chip_format, hand_facts


def replay_data(replay: Replay) -> Record:
    """The facts of the hand, and its steps. At a decision the table is as the player faced it."""
    view = ReplayView(replay)
    steps = [_action_step(view, step) for step in view.steps()]
    is_shown = shows_cards(replay.hand, replay.player)
    unknown = None if is_shown else "not in the file, so there is no equity"
    facts = blocks_data([Facts(hand_facts(replay.hand) | {"Your cards": unknown})])
    return {"facts": facts, "steps": [*steps, _result_step(view)]}


def _action_step(view: ReplayView, step: Step) -> Record:
    """The table after one action, or just before it if it is the player's decision."""
    hand, (state, description, decision) = view.result.hand, step
    street, _, kind, amount = state.action
    stacks, pot, folded = list(state.stacks), state.pot, set(state.folded)
    if not decision:
        stacks[state.seat] -= amount
        pot += amount
        if kind == "fold":
            folded.add(state.seat)
    doing = {state.seat: "to act" if decision else description}
    seats = [
        _seat(view, number, cards_on(hand, seat, street), stacks[number], number in folded)
        | {"doing": doing.get(number, "")}
        for number, seat in enumerate(hand.seats)
        if seat.status != "out"
    ]
    return {
        "street": street,
        "words": step.words,
        "boards": list(map(format_in_order, boards_on(hand, street))),
        "pot": chip_format(hand)(pot),
        "seats": seats,
        "blocks": blocks_data([_decision_facts(view, decision)] if decision else []),
        "isDecision": decision is not None,
        "unshown": list(_unshown_opponents(hand, decision)) if decision else [],
        "spot": _calculator_fields(decision, hand.game) if decision and decision.command else None,
    }


def _result_step(view: ReplayView) -> Record:
    """The table at the end of the hand, with what each seat won or lost."""
    hand, chips = view.result.hand, chip_format(view.result.hand)
    seats = [
        _seat(view, number, seat.cards, seat.stack + seat.net, seat.status == "folded")
        | {"doing": chips(seat.net, "+") + (", cashed out" if seat.cashed_out else "")}
        for number, seat in enumerate(hand.seats)
        if seat.status != "out"
    ]
    return {
        "street": "end",
        "words": "The result",
        "boards": list(map(format_in_order, hand.boards)),
        "pot": chips(sum([pot.amount for pot in hand.pots], Decimal(0))),
        "seats": seats,
        "blocks": blocks_data([view.outcome()]),
        "isDecision": False,
        "unshown": [],
        "spot": None,
    }


def _seat(view: ReplayView, number: int, cards: Cards, stack: Decimal, has_folded: bool) -> Record:
    seat = view.result.hand.seats[number]
    name, position = seat.name, seat.position
    return {
        "name": printable(name),
        "position": position or "",
        "cards": format_in_order(cards),
        "stack": chip_format(view.result.hand)(stack),
        "folded": has_folded,
        "isHero": name == view.result.player,
    }


def _decision_facts(view: ReplayView, decision: Decision) -> Facts:
    # The table's pot can also have chips that the player cannot match, so this one is named apart.
    facts = view.decision_facts(decision, pot_label="You can win")
    if decision.equity is None:
        return facts
    return Facts({**facts.lines, "It is": "sampled" if decision.stderr else "exact"})


def _unshown_opponents(hand: PlayedHand, decision: Decision) -> Iterator[str]:
    """The names of a decision's opponents who did not show, and so can be given a range."""
    for seat in hand.seats:
        if seat.name in decision.opponents and not has_shown(hand, seat):
            yield seat.name


def _calculator_fields(decision: Decision, game: str) -> Record:
    """What the calculator's fields must hold to ask about a decision."""
    deal = deal_of(decision, game)
    price = {name: format_argument(amount) for name, amount in price_of(decision).items()}
    if decision.bets:  # which are in the order of the seats, so each opponent needs a seat
        seated = list(decision.against)
        price["middle"] = price.pop("pot")
    else:
        seated = [holding for holding in decision.against if holding != "random"]
        price = {"pot": format_argument(decision.pot), "call": ""} | price
    return {
        "game": game,
        "seats": [decision.cards, *seated],
        "opponents": len(decision.against) - len(seated),
        "board": deal["board"],
        "boards": 1 if deal["second_board"] is None else 2,
        "second": deal["second_board"] or "",
        "dead": decision.dead,
        **price,
    }
