"""What each player could expect from a played hand, when it was all in with cards to come."""

from decimal import Decimal
from math import fsum
from typing import NamedTuple

from pokerodds.analysis.all_in import PlayedPots, play_for_pots
from pokerodds.analysis.lineup import read_lineup
from pokerodds.analysis.outcomes import outcomes_of
from pokerodds.base.errors import DealError
from pokerodds.base.jobs import Runner
from pokerodds.cards.card import Board
from pokerodds.engine.planner import read_effort
from pokerodds.engine.spot import Wanted
from pokerodds.hands.pots import Pot
from pokerodds.histories.hand import (
    PlayedHand,
    PlayedSeat,
    boards_on,
    cards_on,
    showdown_seats,
    streets_of,
)
from pokerodds.rules.games import GAMES


class AllInEv(NamedTuple):
    """One player's expectation at the moment that the betting ended."""

    street: str
    boards: list[Board]
    equity: float  # of the pots that the player could win
    expected: Decimal  # the net result
    variance: float
    exact: bool


def all_in_evs(hand: PlayedHand) -> dict[str, AllInEv]:
    """The all-in EV of each player who reached the showdown, by name.

    It is empty unless the betting ended with cards to come and every live hand is known.
    """
    live = showdown_seats(hand)
    if not live or any(len(seat.cards) < GAMES[hand.game].hole for seat in live):
        return {}
    if not hand.pots or not (street := _last_street_of_betting(hand, live)):
        return {}
    pots, boards = _pots_after_fees(hand, live), boards_on(hand, street)
    try:
        results = [_play_all_in(hand, live, pots, street, board) for board in boards]
    except DealError:  # a table of stud can need more cards than the deck has
        return {}
    evs = {}
    for player, seat in enumerate(live):
        moments = [_mean_and_variance(result, player) for result in results]
        means, variances = zip(*moments, strict=True)
        chips = fsum(means) / len(results)
        winnable = fsum([pot.amount for pot in pots if player in pot.seats])
        runs = max(1, len(hand.boards))  # which are nearly independent
        evs[seat.name] = AllInEv(
            street=street,
            boards=boards,
            equity=min(1, chips / winnable) if winnable else 0.0,
            expected=round(Decimal(chips), 6) - seat.put_in + _bonus(seat),
            variance=fsum(variances) / len(results) / runs,
            exact=all(result.tally.exact for result in results),
        )
    return evs


def _pots_after_fees(hand: PlayedHand, live: list[PlayedSeat]) -> list[Pot]:
    """The hand's pots, each less its share of the fees, with seats counted among the `live`."""
    kept = 1 - hand.fees / sum([pot.amount for pot in hand.pots])
    pots = [
        Pot(float(pot.amount * kept), tuple([live.index(hand.seats[seat]) for seat in pot.seats]))
        for pot in hand.pots
    ]
    everyone = tuple(range(len(live)))
    return pots if pots[0].seats == everyone else [Pot(0.0, everyone), *pots]


def _bonus(seat: PlayedSeat) -> Decimal:
    """What a seat gained outside the pots, such as a jackpot, which is no part of the all-in."""
    return Decimal(0) if seat.cashed_out else seat.net + seat.put_in - seat.won


def _last_street_of_betting(hand: PlayedHand, live: list[PlayedSeat]) -> str | None:
    """The street on which the betting ended, or None if no card was then to come.

    Some sites print checks that had no alternative, and those do not count.
    """
    can_bet = sum(seat.put_in < seat.stack for seat in live) > 1  # as at a capped table
    actions = (action for action in reversed(hand.actions) if can_bet or action.kind != "check")
    street = next(actions).street
    return None if street == list(streets_of(GAMES[hand.game]))[-1] else street


def _play_all_in(
    hand: PlayedHand, live: list[PlayedSeat], pots: list[Pot], street: str, board: Board
) -> PlayedPots:
    """Plays the all-in from one board. Three stud hands can have too many runouts to count."""
    on_other_boards = {card for other in hand.boards for card in other[: len(board)]} - set(board)
    holes = [cards_on(hand, seat, street) for seat in live]
    lineup = read_lineup(holes, board, sorted(on_other_boards), hand.game)
    effort = read_effort("exact" if GAMES[hand.game].has_board else "auto", None, None, 0)
    return play_for_pots(lineup, pots, Wanted(outcomes=True), effort, Runner(threads=1))


def _mean_and_variance(result: PlayedPots, player: int) -> tuple[float, float]:
    """The mean and the variance of the chips that a player takes."""
    pots = [pot for pot in result.pots if player in pot.seats]
    mean = sum([pot.amount * pot.equities[pot.seats.index(player)] for pot in pots])
    outcomes = outcomes_of(result.showdowns, [Pot(pot.amount, pot.seats) for pot in result.pots])
    return mean, fsum([chance * (chips[player] - mean) ** 2 for chance, chips in outcomes])
