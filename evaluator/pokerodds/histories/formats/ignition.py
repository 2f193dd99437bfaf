"""Ignition, Bovada and Bodog, which name players by position and print everyone's cards."""

import re
from decimal import Decimal

from ..ledger import Account, Ledger
from ..patterns import Patterns
from ..words import AMOUNT
from .site import Site, seat_pattern
from .stars import STREETS

_PLAYER = r"<name>(?: +\[ME\])? ?: "  # "Big Blind  [ME] : "
_REASON = r"(?:\([\w-]+\))? "  # such as (timeout)
# The names give the order, since in a tournament a seat's number is its player's in the field.
_CLOCKWISE = "Dealer", "Small Blind", "Big Blind", "UTG", *[f"UTG+{n}" for n in range(1, 7)]


def _all_in(ledger: Ledger, seat: Account, amount: Decimal) -> None:
    """Records an "All-in" line, which before the cards are dealt is an ante or a blind."""
    if any(other.cards for other in ledger.accounts.values()):
        ledger.pay(seat, amount)
    elif not ledger.high_bet and not seat.ante and "Small" not in seat.name:
        ledger.ante(seat, amount)
    elif ledger.high_bet or "Big" in seat.name:
        ledger.post_big_blind(seat, amount)
    else:
        ledger.small_blind(seat, amount)


IGNITION = Site(
    name="Ignition",
    heading=re.compile(r"(?:Ignition|Bovada|Bodog)[\w. ]{0,10} Hand #(?P<id>\w+):? (?P<about>.*)"),
    before_date=re.compile(r" - \d{4}-"),
    tournament=re.compile(r".*Tournament #(?P<id>\d+)?(?: TBL#(?P<table>\d+))?"),
    seat=seat_pattern(
        r"(?:Seat (?P<number>\d+): )?(?P<name>[\w+ ]+?)"
        rf"(?=(?: \[ME\])?(?:: | \(){AMOUNT} in chips)"
    ),
    lines=Patterns(
        {
            _PLAYER + r"Fold": Ledger.fold,
            _PLAYER + r"Checks": Ledger.check,
            _PLAYER + rf"(?:Raises{_REASON}|All-in\(raise[\w-]*\) )<amount>$": Ledger.pay_to,
            _PLAYER + rf"(?:Calls?|Bets|Raises|D(?:ouble)? bets){_REASON}<amount>": Ledger.pay,
            _PLAYER + rf"All-in{_REASON}<amount>": _all_in,
            _PLAYER + r"Ante chip <amount>": Ledger.ante,
            _PLAYER + rf"(?:Ante/)?Small [Bb]lind{_REASON}<amount>": Ledger.small_blind,
            _PLAYER + rf"Big [Bb]lind(?:/Bring in)?{_REASON}<amount>": Ledger.post_big_blind,
            _PLAYER + r"Bring_in chip <amount>": Ledger.blind,
            _PLAYER + r"Posts (?:dead )?chip <amount>": Ledger.missed_blinds,
            _PLAYER + r"Card dealt to a spot <cards>": Ledger.deal,
            _PLAYER + r"Return uncalled portion of bet <amount>": Ledger.return_uncalled,
            _PLAYER + r"Hand [Rr]esult(?:-Side [Pp]ot)? <amount>": Ledger.collect,
            r"Card to the table <cards>": Ledger.deal_next_street,
            r"Total Pot\(<amount>\) \| Rake \(<amount>\)": Ledger.record_pot_and_fees,
            r"Total Pot\(<amount>\)": Ledger.record_pot,
            r"Board <cards>": Ledger.fill_in_board,
            **STREETS,
        }
    ),
    end="*** SUMMARY ***",
    seat_numbers={name: number for number, name in enumerate(_CLOCKWISE)},
)
