"""What a player did with each chance that the statistics count: VPIP, PFR, three-bet and c-bet."""

from itertools import islice
from typing import NamedTuple

from pokerodds.histories.hand import DECISIONS, PlayedHand, PlayedSeat


class Play(NamedTuple):
    """One player's part in one hand. Each is None if the player had no chance to."""

    vpip: bool | None = None
    pfr: bool | None = None
    three_bet: bool | None = None
    cbet: bool | None = None
    saw_flop: bool = False


def play_of(hand: PlayedHand, seat: PlayedSeat, reached_showdown: bool) -> Play:
    """How a seat played before the flop and on it. Stud has neither, and so gives no chances."""
    vpip = pfr = three_bet = cbet = None
    raises, last_raiser, has_folded = 0, "", False
    for number, action in enumerate(hand.actions):
        if action.street != "preflop":
            break
        player, kind = action.player, action.kind
        is_raise = kind in ("raise", "bet")  # a bet opens a pot that has only antes
        if player == seat.name and kind in DECISIONS:
            vpip, pfr = vpip or is_raise or kind == "call", pfr or is_raise
            if raises == 1 and (is_raise or _could_raise(hand, number)):
                three_bet = is_raise
            has_folded = kind == "fold"
        if is_raise:
            raises, last_raiser = raises + 1, player
    else:  # the betting ended before the flop
        return Play(vpip, pfr, three_bet, None, reached_showdown)
    if raises and last_raiser == seat.name:
        cbet = _continuation_bet(hand, seat.name, number)
    return Play(vpip, pfr, three_bet, cbet, bool(hand.boards) and not has_folded)


def _continuation_bet(hand: PlayedHand, name: str, first_action: int) -> bool | None:
    """Whether a player made the first bet on the flop, or None if they had no chance to."""
    for number, (street, player, kind, _) in enumerate(hand.actions[first_action:], first_action):
        if street != "flop":
            break
        if player == name:
            return kind == "bet" if kind == "bet" or _could_raise(hand, number) else None
        if kind == "bet":
            break
    return None


def _could_raise(hand: PlayedHand, action_number: int) -> bool:
    """Whether the player of that action had more than the bet, and so had someone else."""
    put_in = sum([action.amount for action in hand.actions[:action_number]])
    if put_in < min([seat.stack for seat in hand.seats]):  # nobody is near being all in
        return True
    state = next(islice(hand.states(), action_number, None))
    high_bet = max(state.bets)
    have_more = [
        number
        for number, seat in enumerate(hand.seats)
        if seat.status != "out"
        and number not in state.folded
        and state.bets[number] + state.stacks[number] > high_bet
    ]
    return state.seat in have_more and len(have_more) > 1
