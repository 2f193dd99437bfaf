"""What a review keeps of one hand."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from math import sqrt
from typing import NamedTuple

from pokerodds.base.public import public
from pokerodds.cards.card import format_in_order
from pokerodds.histories.hand import PlayedHand, PlayedSeat, cards_on, showdown_seats

from .all_in_ev import AllInEv, all_in_evs
from .statistics import play_of

_ZERO = Decimal(0)


@public
class ReviewRow(NamedTuple):
    """One hand of a review. The fields from `expected` to `exact` are for an adjusted all-in."""

    id: str
    site: str
    time: datetime | None
    game: str
    unit: str
    big_blind: Decimal
    player: str
    cards: str
    net: Decimal
    fees: Decimal  # the part of them that came out of the player's winnings
    showdown: bool
    expected: Decimal | None = None
    street: str | None = None
    equity: float | None = None
    board: str | None = None
    against: str | None = None
    deviation: float | None = None  # the standard one of `net`; None too after a cash-out
    exact: bool | None = None
    position: str | None = None
    vpip: bool | None = None  # this and the next three are None if there was no chance to
    pfr: bool | None = None
    three_bet: bool | None = None
    cbet: bool | None = None
    saw_flop: bool = False

    @property
    def adjusted(self) -> Decimal:
        """The all-in adjusted result: the expected one if there is one, or else the actual."""
        return self.net if self.expected is None else self.expected


def review_rows(hand: PlayedHand, seats: Sequence[PlayedSeat]) -> list[ReviewRow]:
    """The row of each of some seats of a hand."""
    shown_down = showdown_seats(hand)
    needs_evs = shown_down and "in" in [seat.status for seat in seats]
    expected = all_in_evs(hand) if needs_evs else {}
    return [_review_row(hand, seat, shown_down, expected.get(seat.name)) for seat in seats]


def _review_row(
    hand: PlayedHand, seat: PlayedSeat, shown_down: list[PlayedSeat], all_in: AllInEv | None
) -> ReviewRow:
    showdown = bool(shown_down) and seat.status == "in"
    fees = _ZERO
    if seat.won:
        paid_out = sum([pot.amount for pot in hand.pots]) - hand.fees
        fees = round(hand.fees * seat.won / paid_out, 4)
    play = play_of(hand, seat, showdown)
    row = ReviewRow(
        id=hand.id,
        site=hand.site,
        time=hand.time,
        game=hand.game,
        unit=hand.unit,
        big_blind=hand.big_blind,
        player=seat.name,
        cards=format_in_order(seat.cards),
        net=seat.net,
        fees=fees,
        showdown=showdown,
        position=seat.position,
        vpip=play.vpip,
        pfr=play.pfr,
        three_bet=play.three_bet,
        cbet=play.cbet,
        saw_flop=play.saw_flop,
    )
    if all_in is None:
        return row
    others = [other for other in shown_down if other is not seat]
    return row._replace(
        cards=format_in_order(cards_on(hand, seat, all_in.street)),
        expected=all_in.expected,
        street=all_in.street,
        equity=all_in.equity,
        board=" / ".join(map(format_in_order, all_in.boards)),
        against=" ".join(
            [format_in_order(cards_on(hand, other, all_in.street)) for other in others]
        ),
        deviation=None if seat.cashed_out else sqrt(all_in.variance),
        exact=all_in.exact,
    )
