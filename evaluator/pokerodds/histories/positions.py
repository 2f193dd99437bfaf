"""Gives each seat of a hand its position, counting back from the big blind."""

from operator import attrgetter

from pokerodds.rules.positions import positions

from .ledger import UNKNOWN_NUMBER, Account, Ledger

_NUMBER = attrgetter("number")


def assign_positions(ledger: Ledger) -> None:
    """Sets the position of each seat that was dealt in, if the hand has blinds.

    The button is not asked, as it can lie on an empty seat. The last to act before the blinds is
    the BTN, and with no small blind there is no SB.
    """
    small, big = ledger.small_blind_seat, ledger.big_blind_seat
    # A newcomer can be missing from the list of seats, and so have no number.
    blind = big if big and big.number != UNKNOWN_NUMBER else small
    if not blind or blind.number == UNKNOWN_NUMBER:
        return
    after_blind: list[Account] = []
    before_blind: list[Account] = []
    for seat in sorted(ledger.accounts.values(), key=_NUMBER):
        if seat.status != "out" and seat is not small and seat is not big:
            if seat.number == UNKNOWN_NUMBER:
                return
            (before_blind if seat.number < blind.number else after_blind).append(seat)
    order = after_blind + before_blind
    # A player who is all in for the ante has no line for a blind.
    if order and not big and order[0].ante == order[0].stack:
        big = order.pop(0)
    if order and not small and (len(order) == 1 or order[-1].ante == order[-1].stack):
        small = order.pop()
    names = positions(len(order) + 2)
    for player, name in zip([*order, small, big], names, strict=True):
        if player:
            player.position = name
