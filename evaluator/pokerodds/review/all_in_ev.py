"""What each player could expect from a played hand, when it was all in with cards to come."""

from decimal import Decimal
from math import fsum
from typing import NamedTuple

from pokerodds.analysis.all_in import AllIn, all_in
from pokerodds.base.errors import DealError
from pokerodds.cards.card import as_dealt
from pokerodds.histories.hand import PlayedHand, PlayedSeat, streets_of
from pokerodds.rules.games import GAMES


class Expectation(NamedTuple):
    street: str
    board: str  # at that moment
    equity: float  # of the pots that the player could win
    expected: Decimal
    variance: float
    exact: bool


def cards_on(hand: PlayedHand, seat: PlayedSeat, street: str) -> str:
    """Those that the seat held then, as far as they are known by the end."""
    game = GAMES[hand.game]
    return as_dealt(
        seat.cards[: None if game.has_board else streets_of(game)[street] - seat.hidden]
    )


def boards_on(hand: PlayedHand, street: str) -> list[str]:
    """One, unless there were two that already differed."""
    size = streets_of(GAMES[hand.game])[street]
    return list(dict.fromkeys([as_dealt(board[:size]) for board in hand.boards])) or [""]


def expectations(hand: PlayedHand) -> dict[str, Expectation]:
    """For each player who was left. It is empty unless the hand is adjusted."""
    live = {at: seat for at, seat in enumerate(hand.seats) if seat.status == "in"}
    hole = GAMES[hand.game].hole
    if len(live) < 2 or any(len(seat.cards) < hole for seat in live.values()):
        return {}
    if not hand.pots or not (street := _last_street_of_betting(hand, list(live.values()))):
        return {}
    # `all_in` takes stacks, so these are stacks that would make the same pots, less their fees.
    kept = 1 - hand.fees / sum([pot.amount for pot in hand.pots])
    pots = [(float(pot.amount * kept), pot.seats) for pot in hand.pots]
    stacks = [fsum([own / len(seats) for own, seats in pots if at in seats]) for at in live]
    boards = boards_on(hand, street)
    try:
        results = [_play(hand, list(live.values()), stacks, street, own) for own in boards]
    except DealError:  # a table of stud can need more cards than the deck has
        return {}
    found = {}
    for place, (at, seat) in enumerate(live.items()):
        chips = fsum([result.players[place].chips for result in results]) / len(results)
        spread = fsum([_variance(result, place) for result in results]) / len(results)
        in_reach = fsum([own for own, seats in pots if at in seats])
        found[seat.name] = Expectation(
            street=street,
            board=" / ".join(boards),
            equity=min(1, chips / in_reach) if in_reach else 0.0,
            expected=round(Decimal(chips), 6) - seat.put_in + _bonus(seat),
            variance=spread / max(1, len(hand.boards)),  # each run is nearly independent
            exact=all(result.exact for result in results),
        )
    return found


def _bonus(seat: PlayedSeat) -> Decimal:
    """What a seat gained outside the pots, such as a jackpot, which is no luck of the all-in."""
    return Decimal(0) if seat.cashed_out else seat.net + seat.put_in - seat.won


def _last_street_of_betting(hand: PlayedHand, live: list[PlayedSeat]) -> str | None:
    """None if that was the last street of all. Some sites print checks that had no alternative."""
    can_bet = sum(seat.put_in < seat.stack for seat in live) > 1  # as at a capped table
    streets = (one.street for one in reversed(hand.actions) if can_bet or one.kind != "check")
    street = next(streets)
    return None if street == list(streets_of(GAMES[hand.game]))[-1] else street


def _play(
    hand: PlayedHand, live: list[PlayedSeat], stacks: list[float], street: str, board: str
) -> AllIn:
    """Three stud hands can have too many runouts to count, and are then sampled."""
    others = {card for own in hand.boards for card in own[: len(board) // 2]}
    return all_in(
        [cards_on(hand, seat, street) for seat in live],
        stacks,
        board,
        dead=[card for card in others if str(card) not in board],
        game=hand.game,
        outcomes=True,
        method="exact" if GAMES[hand.game].has_board else "auto",
        seed=0,
        threads=1,
    )


def _variance(result: AllIn, place: int) -> float:
    mean = result.players[place].chips
    return fsum([chance * (chips[place] - mean) ** 2 for chance, chips in result.outcomes or ()])
