"""partypoker and 888. Both print the chips that a raise adds, and mostly no rake."""

import re
from decimal import Decimal
from functools import partial

from ..hand import Unreadable
from ..ledger import Account, Dealt, Ledger
from ..patterns import Event, Patterns
from ..words import AMOUNT, read_amount
from .site import Site

_CHIPS = r" +[\[(] ?<amount> ?[\])]"
_BALANCE = r"(?:Cashed out +)?balance (?:.*, collected <amount>)?[^\[]*(?:<cards>)?"
_DEALING = r"\*\* Dealing (?i:{}) \*\*[ :]*"


def _dead_and_live(ledger: Ledger, seat: Account, dead: Decimal, live: Decimal) -> None:
    ledger.dead_blind(seat, dead)
    ledger.blind(seat, live)


def _small_blind(ledger: Ledger, seat: Account, amount: Decimal) -> None:
    """Unlike on other sites, a second one plays too."""
    ledger.small_blind_posted = ledger.small_blind_posted or amount
    ledger.blind(seat, amount)


def _all_in(ledger: Ledger, seat: Account, amount: Decimal) -> None:
    """It can be all that is printed of a blind, or follow the blind's own line."""
    if seat.behind:
        ledger.pay(seat, amount)


def _check(ledger: Ledger, seat: Account) -> None:
    """A player who has posted both missed blinds can have no line for that, and just check."""
    if not ledger.street and not seat.bets and 0 < ledger.big_blind == ledger.high_bet:
        ledger.missed_blinds(seat, ledger.big_blind + ledger.small_blind_posted)
    ledger.check(seat)


def _sum_up_seat(ledger: Ledger, seat: Account, won: Decimal | None, cards: Dealt | None) -> None:
    ledger.show(seat, cards or ())
    if won and not seat.cashed_out:
        ledger.collect(seat, won)


_SHARED: dict[str, Event] = {
    r"<name> ?folds": Ledger.fold,
    r"<name> ?checks": Ledger.check,
    rf"<name> ?(?:calls|bets|raises|completes|double bets){_CHIPS}": Ledger.pay,
    rf"<name> ?posts ante{_CHIPS}": Ledger.ante,
    rf"<name> ?posts small blind{_CHIPS}": _small_blind,
    rf"<name> ?posts (?:big|button) blind{_CHIPS}": Ledger.post_big_blind,
    rf"<name> ?(?:bring-ins|posts straddle|straddles){_CHIPS}": Ledger.blind,
    r"<name> ?(?:shows|mucks|doesn't show) *<cards>": Ledger.show,
    r"Dealt to <name> <cards>": Ledger.deal,
    _DEALING.format("flop") + "<cards>": Ledger.flop,
    _DEALING.format("turn") + "<cards>": Ledger.turn,
    _DEALING.format("river") + "<cards>": Ledger.river,
}
_SEAT = re.compile(rf"[Ss]eat \d+: (?P<name>.*) \( ?(?:{AMOUNT})? ?\)(?: -|$)")
_SEATS = re.compile(rf"^\s*[Ss]eat (\d+): (.*) \( ?{AMOUNT} ?\)", re.MULTILINE)
_BLINDS = re.compile(rf"^\s*(Blinds|Stakes)(?:-Antes)?\({AMOUNT}/{AMOUNT}", re.MULTILINE)
_POSTS = re.compile(r"^([^:\n]+) posts (?:small|big) blind", re.MULTILINE)
_ENDS_IN_A_WIN = re.compile(r" wins \S*[\d.,]\Z").search
_DEAL = "** Dealing down cards **"


def _mend(text: str) -> str:
    """partypoker has left out line ends, the seats of newcomers, and a tournament's blinds."""
    if _ENDS_IN_A_WIN(text[-40:]):  # whose last digits would be taken for rake
        raise Unreadable("it is cut short")
    text = re.sub(r"(?m)^([^:\n]+ (?:does not show cards\.|is sitting out))(?=\w)", "\\1\n", text)
    text = re.sub(r"(?m)^([^:\n]+ wins .*? pot with [^.\n]+\.)(?=.* wins )", "\\1\n", text)
    seats = {found[2]: found for found in _SEATS.finditer(text)}
    posters = [name.strip() for name in _POSTS.findall(text)]
    for name in posters if seats else ():
        if name not in seats or not read_amount(seats[name][3]):
            line = (seats.get(name) or next(iter(seats.values())))[0]
            text = text.replace(line, f"\nSeat 0: {name} ()\n" + line * (name not in seats), 1)
    if not posters and seats and (blinds := _BLINDS.search(text)):
        text = text.replace(_DEAL, _blind_lines(text, list(seats.values()), blinds) + _DEAL, 1)
    return text


def _blind_lines(text: str, seats: list[re.Match[str]], blinds: re.Match[str]) -> str:
    """By the button. If that misleads, the hand does not balance."""
    button = re.search(r"Seat (\d{1,2}) is the button", text)
    if not button or "Stud" in text.partition(" - ")[0]:
        return ""
    play = text.partition(_DEAL)[2]
    seats = [seat for seat in seats if f"\n{seat[2]} " in play]  # a newcomer may have to wait
    seats.sort(key=lambda seat: (int(seat[1][:2]) - int(button[1]) - 1) % 100)
    small, big = read_amount(blinds[2]), read_amount(blinds[3])
    due = (
        {"small": small, "big": big}
        if blinds[1] == "Blinds"
        else {"small": small / 2, "big": small}
    )
    if "There is no Small Blind" in text:
        del due["small"]
    elif len(seats) == 2:
        seats.reverse()
    lines = ""
    for seat, (kind, amount) in zip(seats, due.items(), strict=False):
        ante = re.search(rf"(?m)^{re.escape(seat[2])} posts ante \[{AMOUNT}", text)
        left = read_amount(seat[3]) - (read_amount(ante[1]) if ante else 0)
        lines += f"{seat[2]} posts {kind} blind [{min(amount, left)}]\n"
    return lines


PARTYPOKER = Site(
    name="partypoker",
    heading=re.compile(
        r"\*{5} Hand History [Ff]or Game (?P<id>\w+) \*{5}.*\n?(?P<about>.*?)(?: - +[A-Z]|$)",
        re.MULTILINE,
    ),
    is_tournament=re.compile(r".*\n.*(?:Trny|Tourney|Buy-in)").match,
    seat=_SEAT,
    lines=Patterns(
        _SHARED
        | {
            r"<name> ?checks": _check,
            r"<name> raises [\d,.]+ to <amount>": Ledger.pay_to,
            rf"<name> is all-In{_CHIPS}": _all_in,
            rf"<name> posts big blind \+ dead{_CHIPS}": Ledger.missed_blinds,
            r"<name> wins (?:(?:Lo|Hi) \()?<amount>": Ledger.collect,
            r"<name> Cashout Amount is <amount>": Ledger.gain_aside,
            rf"<name> {_BALANCE}": _sum_up_seat,
            r"Main Pot: .*Rake: <amount>": lambda ledger, rake: ledger.sum_up(None, rake),
            _DEALING.format("fourth street"): partial(Ledger.reach, street=1),
            _DEALING.format("fifth street"): partial(Ledger.reach, street=2),
            _DEALING.format("sixth street"): partial(Ledger.reach, street=3),
            _DEALING.format("river"): partial(Ledger.reach, street=4),
        },
        "Dealt to ",
    ),
    quotes_bets=True,
    wins_hold_uncalled=True,
    ends_in_wins=True,
    mend=_mend,
)

EIGHTS = Site(
    name="888",
    heading=re.compile(
        r"\*{5} \S+(?: \w+){0,2}? Hand History for Game (?P<id>\d+) \*{5}.*\n?"
        r"(?P<about>.*?)(?: - \*{3}|$)",
        re.MULTILINE,
    ),
    is_tournament=re.compile(r"^Tournament #", re.MULTILINE).search,
    seat=_SEAT,
    lines=Patterns(
        _SHARED
        | {
            r"<name> ?posts dead blind \[<amount> \+ <amount>\]": _dead_and_live,
            rf"<name> ?collected{_CHIPS}": Ledger.collect,
        },
        "Dealt to ",
    ),
    end="** Summary **",
    ends_in_wins=True,
)
