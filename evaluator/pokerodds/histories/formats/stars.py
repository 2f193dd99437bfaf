"""PokerStars, and the sites that write much as it does: GGPoker, CoinPoker, WPN and Winamax."""

import re
from decimal import Decimal
from functools import partial

from ..ledger import Account, DealtCards, Ledger
from ..patterns import Event, Patterns, ignore, refuse
from ..words import AMOUNT
from .site import Site, seat_pattern

_STREET_START = r"\*\*\* (?:FIRST |SECOND |THIRD )?"  # before a street's name: "*** SECOND "
# What stands between the total and the fees: " Main pot $8. Side pot $2."
_POTS = r"(?:[^|]|\| (?:Main|Side|STP))*?(?= \| Rake| \| No|$)"
_FEES = r"(?: \| [A-Z][\w ]*? <amount>)?" * 6  # " | Rake $0.50 | Jackpot $0.25"
_BEFORE_NAME = r"Dealt to |Uncalled bet \([^)]*\) returned to |Seat \d+: "
# Lines that say nothing, and are nearly half of a hand. It is quicker to drop them all at once.
_IDLE_LINES = re.compile(
    r"\n(?:(?:Dealt to [^\n\[]*+|\*\*\* (?:HOLE CARDS|SHOW ?DOWN|SUMMARY) \*\*\*|Board \[[\w ]*+\]"
    r"|Seat \d+: \S++ (?:\([a-z ]++\) )*(?:folded [bo]|won \(|collected \()[^\n\[:]*+)\n)+"
)
_POSITION = r"(?: \([a-z ]+\))*"  # " (button) (small blind)"

STREETS: dict[str, Event] = {
    rf"{_STREET_START}FLOP(?: \d)? \*\*\*:? <cards>": Ledger.flop,
    rf"{_STREET_START}TURN(?: \d)? \*\*\*:? <cards>": Ledger.turn,
    rf"{_STREET_START}RIVER(?: \d)? \*\*\*:? <cards>": Ledger.river,
    r"\*\*\* (?:4(?i:th) STREET|FOURTH \*)": partial(Ledger.start_street, street=1),
    r"\*\*\* (?:5(?i:th) STREET|FIFTH \*)": partial(Ledger.start_street, street=2),
    r"\*\*\* (?:6(?i:th) STREET|SIXTH \*)": partial(Ledger.start_street, street=3),
    r"\*\*\* (?:7(?i:th) STREET|SEVENTH \*|RIVER \*)": partial(Ledger.start_street, street=4),
}


def _patterns_with(after_name: str, site_patterns: dict[str, Event]) -> Patterns:
    """The patterns that these sites share, after those of one site, which take precedence."""
    player = f"<name>{after_name} "
    shared: dict[str, Event] = {
        player + r"folds(?: <cards>)?": Ledger.fold,
        player + r"checks": Ledger.check,
        player + r"(?:calls|bets|caps) <amount>": Ledger.pay,
        player + r"raises \S+ to <amount>": Ledger.pay_to,
        player + r"posts (?:the )?ante <amount>": Ledger.ante,
        player + r"posts (?:the )?small blind <amount>": Ledger.small_blind,
        player + r"posts (?:the )?big blind <amount>": Ledger.post_big_blind,
        player + r"posts (?:the )?button blind <amount>": Ledger.post_full_bet,
        player + r"posts (?:small & big blinds|dead) <amount>": Ledger.missed_blinds,
        player + r"posts missed blind <amount>": Ledger.dead_blind,
        player + r"posts (?:straddle |\w+ blind )?<amount>": Ledger.blind,
        player + r"(?:brings? in for|brings in|bring-in) <amount>": Ledger.blind,
        r"<name>:? shows <cards>": Ledger.show,
        r"<name> collected <amount> from": Ledger.collect,
        r"Dealt to <name> <cards>": Ledger.deal,
        r"Uncalled bet \(<amount>\) returned to <name>$": Ledger.return_uncalled,
        rf"Seat \d+: <name>{_POSITION} (?:mucked|showed) <cards>": Ledger.show,
        # The chips would balance without this player, but the positions would be wrong.
        rf'[^:"]+{after_name} folds$': refuse("a player folds who has no seat"),
        r"Hand cancelled": refuse("it was cancelled"),
        r"Total pot [\d.]+k(?: \| Rake <amount>)?": lambda ledger, fee: ledger.record_pot_and_fees(
            None, fee
        ),
        rf"Total pot <amount>{_POTS}{_FEES}": Ledger.record_pot_and_fees,
    }
    return Patterns(site_patterns | shared | STREETS, _BEFORE_NAME)


def _record_summary_win(
    ledger: Ledger, seat: Account, cards: DealtCards | None, amount: Decimal
) -> None:
    """Records the cards and the win in a seat's line of WPN's summary."""
    ledger.show(seat, cards or ())
    ledger.collect_from_summary(seat, amount)


# "Tournament #123, ...", and on the next line "Table '123 4'" or "Table '4'".
_TOURNAMENT = re.compile(
    r".*(?:Tournament|TOURNAMENT) [#\"](?P<id>\d+)?(?:.*\nTable '(?:\d+ )?(?P<table>\d+)')?"
)
_SEAT_AND_NAME = r"Seat (?P<number>\d{1,9}+): (?P<name>.*)"
# "Seat 1: Ann ($10 in chips)".
_IN_CHIPS = seat_pattern(rf"{_SEAT_AND_NAME} \(([^()\n]+) in chips(?=[^()\n]*+\))")
# "Seat 1: Ann ($10)", or with a bounty, "Seat 1: Ann (1500, 2€ bounty)".
_BARE_STACK = seat_pattern(rf"{_SEAT_AND_NAME} \({AMOUNT}(?=\)|, [^()\n]*+\))")
_UNKNOWN_CASHOUT = {
    r"<name>:? (?!said, \").*(?i:cash.?out|cashed out|insurance).*\d": refuse(
        "it has a cash-out or insurance in words that are not known"
    )
}

POKERSTARS = Site(
    name="PokerStars",
    heading=re.compile(
        r"(?:(?i:PokerStars)|(?P<site>Betfair|PokerMaster|PPPoker|Run It Once|Full Tilt(?! Poker)))"
        r"[\w ]{0,20}? (?i:Hand|Game) #(?P<id>\d+): (?P<about>.*)"
    ),
    tournament=_TOURNAMENT,
    seat=_IN_CHIPS,
    lines=_patterns_with(
        ":",
        {
            r"<name> cashed out the hand for <amount>": Ledger.receive_cashout,
            r"STP added: <amount>": Ledger.add_house_money,
            **_UNKNOWN_CASHOUT,
        },
    ),
    end="Total pot",
    limit_stakes_are_bets=True,
    idle_lines=_IDLE_LINES,
)

GGPOKER = Site(
    name="GGPoker",
    heading=re.compile(r"Poker Hand #(?P<id>\w+): (?P<about>.*)"),
    tournament=_TOURNAMENT,
    seat=_IN_CHIPS,
    lines=_patterns_with(
        ":",
        {
            r"<name>: straddle <amount>": Ledger.straddle_to,
            r"<name>: Bet & Muck <amount>": Ledger.pay,
            r"<name>: Bet & Muck folds": Ledger.fold,
            r"<name>: Receives Cashout \(<amount>\)": Ledger.receive_cashout,
            r"<name>: Pays Cashout Risk \(<amount>\)": Ledger.pay_for_cashout,
            r"<name>: get an all-in insurance": ignore,
            r"<name>: get \w* ?compensation of all-in insurance \(<amount>\)": (
                Ledger.receive_cashout
            ),
            r"<name>: pay premium of all-in insurance \(<amount>\)": Ledger.pay_for_cashout,
            r"<name>: Receives All-in Insurance[\w ]*\(<amount>\)": Ledger.receive_cashout,
            r"<name>: Pays All-in Insurance[\w ]*\(<amount>\)": Ledger.pay_for_cashout,
            r"Cash Drop to Pot : total <amount>": Ledger.add_house_money,
            **_UNKNOWN_CASHOUT,
        },
    ),
    end="Total pot",
    limit_stakes_are_bets=True,
    idle_lines=_IDLE_LINES,
)


def _cash_out_once(ledger: Ledger, seat: Account, amount: Decimal) -> None:
    """Records CoinPoker's cash-out, whose line comes again for each pot or board."""
    if not seat.cashed_out:
        ledger.receive_cashout(seat, amount)


COINPOKER = Site(
    name="CoinPoker",
    heading=re.compile(r"CoinPoker Hand #(?P<id>\d+): (?P<about>.*)"),
    # "Tournament 'Daily' '123' 6-max" on the second line, or else as PokerStars has it.
    tournament=re.compile(
        r".*(?:\nTournament '.*' '|Tournament #)(?P<id>\d+)"
        r"(?:.*\nTable '(?:\d+ )?(?P<table>\d+)')?"
    ),
    seat=_IN_CHIPS,
    lines=_patterns_with(
        ":",
        {
            r"<name>: ALLIN <amount>": Ledger.pay,
            r"<name>: RETURN <amount>": Ledger.return_uncalled,
            r"<name>: STRADDLE <amount>": Ledger.straddle_to,
            r"<name>: (?:AUTOBB|posts auto big blind) <amount>": Ledger.blind,
            r"<name> cashed out the hand for <amount>": _cash_out_once,
            r"(?:MEGA )?SPLASH dropped <amount>": Ledger.add_unreported_money,
            **_UNKNOWN_CASHOUT,
        },
    ),
    end="Total pot",
    stakes_end_in_ante=True,
    idle_lines=_IDLE_LINES,
)

WPN = Site(
    name="WPN",
    heading=re.compile(r"(?:Game )?Hand #(?P<id>\d+) - (?P<about>.*)"),
    tournament=_TOURNAMENT,
    seat=_BARE_STACK,
    lines=_patterns_with(
        "",
        {
            rf"Seat \d+: <name>{_POSITION} (?:did not show|showed <cards>) and won <amount>": (
                _record_summary_win
            ),
            r"Total pot <amount>$": Ledger.record_pot,
        },
    ),
    end="Total pot",
)

WINAMAX = Site(
    name="Winamax",
    heading=re.compile(r"Winamax Poker - .*HandId: #(?P<id>[\d-]+) - (?P<about>.*)"),
    tournament=re.compile(r".*Tournament [#\"](?:.*\nTable: '.*\((?P<id>\d+)\)#(?P<table>\d+)')?"),
    first_table="0",
    seat=_BARE_STACK,
    lines=_patterns_with(
        "",
        {
            r"<name> posts small blind <amount> out of position": Ledger.missed_blinds,
            r"(?i:Escape|Hold-?up) to Pot: total <amount>": Ledger.add_house_money,
        },
    ),
    end="Total pot",
)
