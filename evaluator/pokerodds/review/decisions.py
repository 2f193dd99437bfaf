"""What a player faced at each decision of a played hand: the opponents, the pots and the price."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Decimal
from typing import Any, NamedTuple

from pokerodds.hands.pots import cut_pots
from pokerodds.histories.hand import DECISIONS, HandState, PlayedHand

_ZERO, _MIN_SHARE = Decimal(0), Decimal("1e-6")


class DecisionPoint(NamedTuple):
    """One decision, just before it is made."""

    state: HandState
    opponents: list[int]  # their seats
    is_unopened: bool  # nobody has entered the pot, so the big blind stands in as the opponent
    pot: Decimal  # all that the player can win of it
    # The `bets` for which `all_in` cuts the same pots, the player's first; empty with a single pot.
    side_pot_bets: tuple[Decimal, ...]


def decision_points(hand: PlayedHand, seat: int) -> Iterator[DecisionPoint]:
    """Each of the decisions of the player in that seat."""
    dealt_in = [number for number, other in enumerate(hand.seats) if other.status != "out"]
    entered = set[int]()  # those who chose to put chips in, are all in, or saw a later street
    street_start = None
    for state in hand.states():
        action = state.action
        if not street_start or action.street != street_start.action.street:
            entered.update(dealt_in if street_start else ())
            street_start = state
        if state.seat == seat and action.kind in DECISIONS:
            left = [other for other in dealt_in if other != seat and other not in state.folded]
            opponents = [other for other in left if other in entered]
            level = state.bets[seat] + state.call
            out_of_reach = sum([bet - level for bet in state.bets if bet > level], _ZERO)
            yield DecisionPoint(
                state=state,
                opponents=opponents or _big_blind(hand, left),
                is_unopened=not opponents,
                pot=state.pot - out_of_reach,
                side_pot_bets=_side_pot_bets(state, [seat, *opponents], street_start.bets),
            )
        if action.kind in DECISIONS or action.amount == state.stacks[state.seat]:
            entered.add(state.seat)


def _big_blind(hand: PlayedHand, seats: list[int]) -> list[int]:
    """The big blind among `seats`, or else the largest blind among them, or else all of them."""
    seat_of = {hand.seats[seat].name: seat for seat in seats}
    blinds = defaultdict[int, Decimal](Decimal)
    for action in hand.actions:
        if action.kind == "blind" and action.player in seat_of:
            blinds[seat_of[action.player]] += action.amount
    posted = sorted(blinds, key=lambda seat: (blinds[seat] != hand.big_blind, -blinds[seat]))
    return posted[:1] or seats


def _side_pot_bets(
    state: HandState, live: list[int], earlier_bets: Sequence[Decimal]
) -> tuple[Decimal, ...]:
    """Bets that make the same side pots among the `live` seats, or none for a single pot.

    They are the table's bets, unless a side pot has the chips of a player who is not live. Those
    are shared among its bets, since `all_in` adds dead money to the main pot alone.
    """
    level = state.bets[state.seat] + state.call
    after_call = [min(bet, level) for bet in state.bets]
    after_call[state.seat] = level
    in_decimals: Any = after_call, live, _ZERO  # `cut_pots` is typed for floats, and takes either
    side_pots: list[Any] = cut_pots(*in_decimals)[1:]
    if not side_pots:
        return ()
    in_main_pot = min(after_call[seat] for seat in live)
    in_main_pot -= min(in_main_pot, *[earlier_bets[seat] for seat in live])
    bets = dict.fromkeys(live, in_main_pot)
    for amount, seats in side_pots:
        share = amount / len(seats)
        if share % _MIN_SHARE:
            share = share.quantize(_MIN_SHARE, ROUND_DOWN)
        for seat in seats:
            bets[seat] += share
    bets[state.seat] = max(_ZERO, bets[state.seat] - state.call)
    return tuple(bets.values())
