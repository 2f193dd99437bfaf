"""PokerStars, and the sites that write much as it does: GGPoker, WPN and Winamax."""

import re
from decimal import Decimal
from functools import partial

from ..ledger import Account, Dealt, Ledger
from ..patterns import Event, Patterns, ignore, refuse
from ..words import AMOUNT
from .site import Site

_RUN = r"\*\*\* (?:FIRST |SECOND |THIRD )?"
_DATE = r"[ -]+(?=\d{4}/\d\d?/\d)"
_POTS = r"(?:[^|]|\| (?:Main|Side|STP))*?(?= \| Rake| \| No|$)"
_FEES = r"(?: \| [A-Z][\w ]*? <amount>)?" * 6
_LEADS = r"Dealt to |Uncalled bet \([^)]*\) returned to |Seat \d+: "
# Lines that say nothing, and are a third of a hand. It is quicker to drop them all at once.
_IDLE = re.compile(
    r"\n(?:Dealt to [^\n\[]*+|\*\*\* (?:HOLE CARDS|SHOW ?DOWN|SUMMARY) \*\*\*"
    r"|Seat \d+: [^\n]* folded (?:before|on) [\w ]+(?:\(didn't bet\))?)(?=\n)"
)
_without_idle_lines = partial(_IDLE.sub, "")
_POSITION = r"(?: \([a-z ]+\))*"

STREETS: dict[str, Event] = {
    rf"{_RUN}FLOP(?: \d)? \*\*\*:? <cards>": Ledger.flop,
    rf"{_RUN}TURN(?: \d)? \*\*\*:? <cards>": Ledger.turn,
    rf"{_RUN}RIVER(?: \d)? \*\*\*:? <cards>": Ledger.river,
    r"\*\*\* (?:4(?i:th) STREET|FOURTH \*)": partial(Ledger.reach, street=1),
    r"\*\*\* (?:5(?i:th) STREET|FIFTH \*)": partial(Ledger.reach, street=2),
    r"\*\*\* (?:6(?i:th) STREET|SIXTH \*)": partial(Ledger.reach, street=3),
    r"\*\*\* (?:7(?i:th) STREET|SEVENTH \*|RIVER \*)": partial(Ledger.reach, street=4),
}


def _lines(after_name: str, own: dict[str, Event]) -> Patterns:
    """A site's own patterns come first."""
    player = f"<name>{after_name} "
    shared: dict[str, Event] = {
        player + r"folds(?: <cards>)?": Ledger.fold,
        player + r"checks": Ledger.check,
        player + r"(?:calls|bets|caps) <amount>": Ledger.pay,
        player + r"raises \S+ to <amount>": Ledger.pay_to,
        player + r"posts (?:the )?ante <amount>": Ledger.ante,
        player + r"posts (?:the )?small blind <amount>": Ledger.small_blind,
        player + r"posts (?:the )?(?:big|button) blind <amount>": Ledger.post_big_blind,
        player + r"posts (?:small & big blinds|dead) <amount>": Ledger.missed_blinds,
        player + r"posts missed blind <amount>": Ledger.dead_blind,
        player + r"posts (?:straddle |\w+ blind )?<amount>": Ledger.blind,
        player + r"(?:brings? in for|brings in|bring-in) <amount>": Ledger.blind,
        r"<name>:? shows <cards>": Ledger.show,
        r"<name> collected <amount> from": Ledger.collect,
        r"Dealt to <name> <cards>": Ledger.deal,
        r"Uncalled bet \(<amount>\) returned to <name>$": Ledger.give_back,
        rf"Seat \d+: <name>{_POSITION} (?:mucked|showed) <cards>": Ledger.show,
        r"Hand cancelled": refuse("it was cancelled"),
        r"Total pot [\d.]+k(?: \| Rake <amount>)?": lambda ledger, fee: ledger.sum_up(None, fee),
        rf"Total pot <amount>{_POTS}{_FEES}": Ledger.sum_up,
    }
    return Patterns(own | shared | STREETS, _LEADS)


def _won(ledger: Ledger, seat: Account, cards: Dealt | None, amount: Decimal) -> None:
    ledger.show(seat, cards or ())
    ledger.sum_up_win(seat, amount)


_IS_TOURNAMENT = re.compile(r".*(?:Tournament|TOURNAMENT) [#\"]").match
_IN_CHIPS = re.compile(rf"Seat \d+: (?P<name>.*) \({AMOUNT} in chips[^()]*\)(?P<hero> \[hero\])?")
_BARE_STACK = re.compile(rf"Seat \d+: (?P<name>.*) \({AMOUNT}(?:, [^()]*)?\)")
_UNKNOWN_DEAL = {
    r"<name>:? (?!said, \").*(?i:cash.?out|cashed out|insurance).*\d": refuse(
        "it has a cash-out or insurance in words that are not known"
    )
}

POKERSTARS = Site(
    name="PokerStars",
    heading=re.compile(
        r"(?:(?i:PokerStars)|(?P<site>Betfair|PokerMaster|PPPoker|Run It Once|Full Tilt(?! Poker)))"
        rf"[\w ]{{0,20}}? (?i:Hand|Game) #(?P<id>\d+): (?P<about>.*?)(?:{_DATE}|$)",
        re.MULTILINE,
    ),
    is_tournament=_IS_TOURNAMENT,
    seat=_IN_CHIPS,
    lines=_lines(
        ":",
        {
            r"<name> cashed out the hand for <amount>": Ledger.gain_aside,
            r"STP added: <amount>": Ledger.house_money,
            **_UNKNOWN_DEAL,
        },
    ),
    end="Total pot",
    quotes_bets=True,
    mend=_without_idle_lines,
)

GGPOKER = Site(
    name="GGPoker",
    heading=re.compile(rf"Poker Hand #(?P<id>\w+): (?P<about>.*?)(?:{_DATE}|$)", re.MULTILINE),
    is_tournament=_IS_TOURNAMENT,
    seat=_IN_CHIPS,
    lines=_lines(
        ":",
        {
            r"<name>: straddle <amount>": Ledger.straddle_to,
            r"<name>: Bet & Muck <amount>": Ledger.pay,
            r"<name>: Bet & Muck folds": Ledger.fold,
            r"<name>: Receives Cashout \(<amount>\)": Ledger.gain_aside,
            r"<name>: Pays Cashout Risk \(<amount>\)": Ledger.lose_aside,
            r"<name>: get an all-in insurance": ignore,
            r"<name>: get \w* ?compensation of all-in insurance \(<amount>\)": Ledger.gain_aside,
            r"<name>: pay premium of all-in insurance \(<amount>\)": Ledger.lose_aside,
            r"<name>: Receives All-in Insurance[\w ]*\(<amount>\)": Ledger.gain_aside,
            r"<name>: Pays All-in Insurance[\w ]*\(<amount>\)": Ledger.lose_aside,
            r"Cash Drop to Pot : total <amount>": Ledger.house_money,
            **_UNKNOWN_DEAL,
        },
    ),
    end="Total pot",
    quotes_bets=True,
    mend=_without_idle_lines,
)

WPN = Site(
    name="WPN",
    heading=re.compile(rf"(?:Game )?Hand #(?P<id>\d+) - (?P<about>.*?)(?:{_DATE}|$)", re.MULTILINE),
    is_tournament=_IS_TOURNAMENT,
    seat=_BARE_STACK,
    lines=_lines(
        "",
        {
            rf"Seat \d+: <name>{_POSITION} (?:did not show|showed <cards>) and won <amount>": _won,
            r"Total pot <amount>$": Ledger.print_total,
        },
    ),
    end="Total pot",
)

WINAMAX = Site(
    name="Winamax",
    heading=re.compile(
        rf"Winamax Poker - .*HandId: #(?P<id>[\d-]+) - (?P<about>.*?)(?:{_DATE}|$)", re.MULTILINE
    ),
    is_tournament=_IS_TOURNAMENT,
    seat=_BARE_STACK,
    lines=_lines(
        "",
        {
            r"<name> posts small blind <amount> out of position": Ledger.missed_blinds,
            r"(?i:Escape|Hold-?up) to Pot: total <amount>": Ledger.house_money,
        },
    ),
    end="Total pot",
)
