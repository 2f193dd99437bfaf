"""The review of dropped hand histories, and the replay of one of their hands."""

import pickle
import secrets
import zlib
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

import pokerodds as po
from pokerodds.base.command_lines import format_amount
from pokerodds.base.errors import printable
from pokerodds.base.jobs import Runner, cores
from pokerodds.base.limits import whole_number
from pokerodds.base.results import Record
from pokerodds.cards.card import as_dealt, card_set, format_cards
from pokerodds.cards.combos import starting_hand
from pokerodds.histories.hand import DEAD_MONEY, Action, house_money
from pokerodds.histories.reading import Histories
from pokerodds.review.all_in_ev import boards_on, cards_on
from pokerodds.review.replay import all_in_amounts
from pokerodds.review.totals import candidate_rows, review_of
from pokerodds.review.whose_hands import Candidates, read_names
from pokerodds.views.blocks import Facts
from pokerodds.views.data import blocks_data
from pokerodds.views.review.replay import ReplayView, chips_in, hand_facts, unshown_opponents
from pokerodds.views.review.totals import ReviewView
from pokerodds.views.words import percent

from .asked import Asked
from .editor import refuse_file

_POINTS = 1500  # of a graph, which is more than a screen can tell apart
_SKIPPED_SHOWN = 500


class _Kept(NamedTuple):
    token: str
    review: po.Review
    hands: list[bytes]  # for each row, packed, as there can be very many


_kept = deque[_Kept](maxlen=3)  # in memory alone


def review(asked: Asked) -> Iterator[Record]:
    """Of the files, or with none, the one that the token stands for."""
    kept = _read(asked) if asked.files else _find(asked)
    view, skipped = ReviewView(kept.review), kept.review.skipped
    yield {
        "token": kept.token,
        "totals": blocks_data([*view.overview(), view.method()]),
        "skipped": [printable(str(one)) for one in skipped[:_SKIPPED_SHOWN]],
        "skippedCount": len(skipped),
        "units": {unit: _unit(view, unit) for unit in kept.review.totals},
    }


def _read(asked: Asked) -> _Kept:
    names = read_names([name.strip() for name in asked.several("players", str) if name.strip()])
    with Runner(cores(), asked.progress).in_processes() as runner:
        histories = Histories(asked.files, partial(_rows_and_hand, names), runner)
        hands = histories.copies_by_hand()
    result = review_of([[rows for rows, _ in copies] for copies in hands], histories, names)
    packed = {
        id(row): hand for copies in hands for rows, hand in copies for row in rows.results.values()
    }
    _kept.append(kept := _Kept(secrets.token_hex(8), result, [packed[id(r)] for r in result.rows]))
    return kept


def _rows_and_hand(
    names: Sequence[str], hand: po.PlayedHand
) -> tuple[Candidates[po.ReviewRow], bytes]:
    return candidate_rows(names, hand), zlib.compress(pickle.dumps(hand), 1)


def _find(asked: Asked) -> _Kept:
    for kept in list(_kept):
        if kept.token == asked.text("review"):
            return kept
    raise po.PokerError("those hands are no longer in memory; drop the files here again")


def _unit(view: ReviewView, unit: str) -> Record:
    chips = f"{{:+z,.{view.places(unit)}f}}".format

    def figure(own: Decimal | None) -> tuple[float, str] | None:
        return None if own is None else (float(own), chips(own))

    rows = [
        {"number": number, "id": row.id, "time": f"{row.time or ''}"[:16], "cards": row.cards}
        | {"name": _hand_name(row.cards)}
        | {"net": figure(row.net), "expected": figure(row.expected)}
        | {"equity": None if row.equity is None else (row.equity, percent(row.equity, 1))}
        for number, row in enumerate(view.result.rows)
        if row.unit == unit
    ]
    drawn = [*range(0, len(rows), 1 + len(rows) // _POINTS), len(rows)]
    series = view.graph(unit).series.items()
    return {"rows": rows, "graph": {name: [(at, own[at]) for at in drawn] for name, own in series}}


def _hand_name(cards: str) -> str:
    """What a player would look for: AKs, or in other games the ranks from the highest."""
    held = card_set(cards)
    return str(starting_hand(held)) if held.bit_count() == 2 else format_cards(held)[::2]


def replay(asked: Asked) -> Iterator[Record]:
    kept = _find(asked)
    number = whole_number("the hand", asked.one("hand", int), 0, len(kept.hands) - 1)
    hand = pickle.loads(zlib.decompress(kept.hands[number]))
    player, ranges = kept.review.rows[number].player, dict[str, str]()
    result = po.replay(hand, player=player)
    unshown = [unshown_opponents(decision) for decision in result.decisions]
    for name, text in asked.named("ranges", str).items():
        with asked.beside(name):  # each is tried alone, so that a fault is told at its own box
            refuse_file(text)
            if text.strip():
                result = po.replay(hand, ranges | {name: text}, player)
                ranges[name] = text
    yield {
        "facts": blocks_data([Facts(hand_facts(hand))]),
        "steps": list(_steps(ReplayView(result), iter(unshown))),
        "messages": asked.messages,
    }


def _steps(view: ReplayView, unshown: Iterator[list[str]]) -> Iterator[Record]:
    """The table after each action, but at the player's own decisions as it was faced.

    `unshown` gives, for each decision, the opponents who can be given a range.
    """
    hand, chips = view.result.hand, chips_in(view.result.hand)
    seats = [seat for seat in hand.seats if seat.status != "out"]
    house = house_money(hand)
    put_in, folded = defaultdict[str, Decimal](Decimal), set[str]()
    for action in hand.actions:
        put_in[action.player] += action.amount * (action.kind in DEAD_MONEY)

    def seat_part(seat: po.PlayedSeat, cards: str, stack: Decimal, doing: str) -> Record:
        part = {"name": printable(seat.name), "cards": cards, "stack": chips(stack), "doing": doing}
        return part | {"folded": seat.name in folded, "isOwn": seat.name == view.result.player}

    def table(action: Action, doing: str) -> Record:
        parts = []
        for seat in seats:
            cards, stack = cards_on(hand, seat, action.street), seat.stack - put_in[seat.name]
            parts.append(seat_part(seat, cards, stack, doing * (seat.name == action.player)))
        pot = chips(house + sum(put_in.values()))
        return {"boards": boards_on(hand, action.street), "pot": pot, "seats": parts}

    for action, words, decision in view.steps():
        faced = table(action, "to act") if decision else None
        put_in[action.player] += action.amount
        folded.update([action.player] if action.kind == "fold" else [])
        yield {
            "street": action.street,
            "words": words,
            **(faced or table(action, words.removeprefix(printable(action.player)))),
            "blocks": blocks_data([_facts(view, decision)] if decision else []),
            "isDecision": decision is not None,
            "unshown": next(unshown) if decision else [],
            "spot": _spot(decision, hand.game) if decision and decision.command else None,
        }
    ends = [seat_part(s, as_dealt(s.cards), s.stack + s.net, chips(s.net, "+")) for s in seats]
    yield {
        "street": "end",
        "words": "The result",
        "boards": list(map(as_dealt, hand.boards)),
        "pot": chips(sum([pot.amount for pot in hand.pots], Decimal(0))),
        "seats": ends,
        "blocks": blocks_data([view.outcome()]),
        "isDecision": False,
        "unshown": [],
        "spot": None,
    }


def _facts(view: ReplayView, decision: po.Decision) -> Facts:
    method = None if decision.equity is None else "sampled" if decision.stderr else "exact"
    facts = view.decision_facts(decision).lines.items()
    # The table's pot can also have chips that the player cannot match.
    return Facts(
        {name.replace("Pot", "You can win"): own for name, own in facts} | {"It is": method}
    )


def _spot(decision: po.Decision, game: str) -> Record:
    """As the calculator's fields."""
    board, two, second = decision.board.partition(" / ")
    known = [hands for hands in decision.against if hands != "random"]
    price = {"pot": format_amount(decision.pot), "call": ""}
    if decision.bets:  # which are in the order of the seats, so each opponent needs one
        known, price = list(decision.against), all_in_amounts(decision)
        price["middle"] = price.pop("pot")
    elif decision.needed is not None:
        price["call"] = format_amount(decision.call)
    return {
        "game": game,
        "seats": [decision.cards, *known],
        "opponents": len(decision.against) - len(known),
        "board": board,
        "boards": 2 if two else 1,
        "second": second,
        "dead": decision.dead,
        **price,
    }
