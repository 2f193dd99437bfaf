"""partypoker and 888. Both print the chips that a raise adds, and mostly no rake."""

import re
from decimal import Decimal
from functools import partial

from ..hand import UnreadableHand
from ..ledger import UNKNOWN_NUMBER, Account, DealtCards, Ledger
from ..patterns import Event, Patterns
from ..words import AMOUNT, read_amount
from .site import Site, seat_pattern

_CHIPS = r" +[\[(] ?<amount> ?[\])]"  # " [$1.50 USD]" or " (1,500)"
# A player's line in the summary: "balance $12, bet $2, collected $4, net +$2 [ Ah, Kh ]".
_BALANCE = r"(?:Cashed out +)?balance (?:.*, collected <amount>)?[^\[]*(?:<cards>)?"
_DEALING = r"\*\* Dealing (?i:{}) \*\*[ :]*"  # "** Dealing Flop **", given the street


def _dead_and_live(ledger: Ledger, seat: Account, dead: Decimal, live: Decimal) -> None:
    ledger.dead_blind(seat, dead)
    ledger.blind(seat, live)


def _small_blind(ledger: Ledger, seat: Account, amount: Decimal) -> None:
    """Posts a small blind. Unlike on other sites, a second one is live too."""
    (ledger.blind if ledger.small_blind_posted else ledger.small_blind)(seat, amount)


def _all_in(ledger: Ledger, seat: Account, amount: Decimal) -> None:
    """Records an "is all-In" line, unless the blind's line before it has taken the last chip."""
    if seat.behind:
        ledger.pay(seat, amount)


def _check(ledger: Ledger, seat: Account) -> None:
    """Records a check, after posting both missed blinds if the player had no line for them."""
    if not ledger.street and not seat.bets and 0 < ledger.big_blind == ledger.high_bet:
        ledger.missed_blinds(seat, ledger.big_blind + ledger.small_blind_posted)
    ledger.check(seat)


def _record_seat_summary(
    ledger: Ledger, seat: Account, won: Decimal | None, cards: DealtCards | None
) -> None:
    """Records the cards and the win in a player's line of the summary."""
    ledger.show(seat, cards or ())
    if won and not seat.cashed_out:
        ledger.collect(seat, won)


_SHARED: dict[str, Event] = {
    r"<name> ?folds": Ledger.fold,
    r"<name> ?checks": Ledger.check,
    rf"<name> ?(?:calls|bets|raises|completes|double bets){_CHIPS}": Ledger.pay,
    rf"<name> ?posts ante{_CHIPS}": Ledger.ante,
    rf"<name> ?posts small blind{_CHIPS}": _small_blind,
    rf"<name> ?posts big blind{_CHIPS}": Ledger.post_big_blind,
    rf"<name> ?posts button blind{_CHIPS}": Ledger.post_full_bet,
    rf"<name> ?(?:bring-ins|posts straddle|straddles){_CHIPS}": Ledger.blind,
    r"<name> ?(?:shows|mucks|doesn't show) *<cards>": Ledger.show,
    r"Dealt to <name> <cards>": Ledger.deal,
    _DEALING.format("flop") + "<cards>": Ledger.flop,
    _DEALING.format("turn") + "<cards>": Ledger.turn,
    _DEALING.format("river") + "<cards>": Ledger.river,
}
# "Seat 1: Ann ( $10 USD )". The stack can be missing.
_SEAT = seat_pattern(
    rf"[Ss]eat (?P<number>\d{{1,9}}): (?P<name>.*) \( ?(?:{AMOUNT})? ?\)(?= -|[^\S\n]*+(?m:$))"
)
_NUMBERED_SEAT = re.compile(rf"^\s*[Ss]eat (\d+): (.*) \( ?{AMOUNT} ?\)", re.MULTILINE)
_BLINDS = re.compile(rf"^\s*(Blinds|Stakes)(?:-Antes)?\({AMOUNT}/{AMOUNT}", re.MULTILINE)
_POSTS = re.compile(r"^([^:\n]+) posts (?:small|big) blind", re.MULTILINE)
_ENDS_IN_A_WIN = re.compile(r" wins \S*[\d.,]\Z").search  # a text that stops at "Ann wins $1"
# Lines that run on into the next: "Ann is sitting outBob folds", and a win before another win.
_RUN_ON_NOTICE = re.compile(r"(?m)^([^:\n]+ (?:does not show cards\.|is sitting out))(?=\w)")
_RUN_ON_WIN = re.compile(r"(?m)^([^:\n]+ wins .*? pot with [^.\n]+\.)(?=.* wins )")
_DEAL_LINE = "** Dealing down cards **"


def _restore_omissions(text: str) -> str:
    """The text with what partypoker omits: line ends, newcomers' seats and tournament blinds."""
    if _ENDS_IN_A_WIN(text[-40:]):  # whose last digits would be taken for rake
        raise UnreadableHand("it is cut short")
    text = _RUN_ON_NOTICE.sub("\\1\n", text)
    text = _RUN_ON_WIN.sub("\\1\n", text)
    seats = {seat[2]: seat for seat in _NUMBERED_SEAT.finditer(text)}
    posters = [name.strip() for name in _POSTS.findall(text)]
    for name in posters if seats else ():
        unknown_stack = f"\nSeat {seats[name][1] if name in seats else UNKNOWN_NUMBER}: {name} ()\n"
        if name not in seats:
            first_seat = next(iter(seats.values()))[0]
            text = text.replace(first_seat, unknown_stack + first_seat, 1)
        elif not read_amount(seats[name][3]):
            text = text.replace(seats[name][0], unknown_stack, 1)
    if not posters and seats and (blinds := _BLINDS.search(text)):
        text = text.replace(
            _DEAL_LINE, _blind_lines(text, list(seats.values()), blinds) + _DEAL_LINE, 1
        )
    return text


def _blind_lines(text: str, seats: list[re.Match[str]], blinds: re.Match[str]) -> str:
    """The missing lines that post the blinds, for the players after the button.

    If the button misleads, the hand does not balance and is skipped.
    """
    button = re.search(r"Seat (\d{1,2}) is the button", text)
    if not button or "Stud" in text.partition(" - ")[0]:
        return ""
    play = text.partition(_DEAL_LINE)[2]
    seats = [seat for seat in seats if f"\n{seat[2]} " in play]  # a newcomer may have to wait
    seats.sort(key=lambda seat: (int(seat[1][:2]) - int(button[1]) - 1) % 100)
    small, big = read_amount(blinds[2]), read_amount(blinds[3])
    if blinds[1] == "Stakes":  # the two bets of a limit game, whose small bet is the big blind
        small, big = small / 2, small
    due = {"small": small, "big": big}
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
    heading=re.compile(r"\*{5} Hand History [Ff]or Game (?P<id>\w+) \*{5}.*\n?(?P<about>.*)"),
    before_date=re.compile(" - +[A-Z]"),
    tournament=re.compile(
        r".*\n(?=.*(?:Trny|Tourney|Buy-in))"
        r"(?=(?s:.*?)(?:Trny: ?|Tournament #|\((?=\d+\) Table #))(?P<id>\d+))?"
        r"(?:.*\n.*Table #(?P<table>\d+))?"
    ),
    seat=_SEAT,
    lines=Patterns(
        _SHARED
        | {
            r"<name> ?checks": _check,
            r"<name> raises [\d,.]+ to <amount>": Ledger.pay_to,
            rf"<name> is all-In{_CHIPS}": _all_in,
            rf"<name> posts big blind \+ dead{_CHIPS}": Ledger.missed_blinds,
            r"<name> wins (?:(?:Lo|Hi) \()?<amount>": Ledger.collect,
            r"<name> Cashout Amount is <amount>": Ledger.receive_cashout,
            rf"<name> {_BALANCE}": _record_seat_summary,
            r"Main Pot: .*Rake: <amount>": lambda ledger, rake: ledger.record_pot_and_fees(
                None, rake
            ),
            _DEALING.format("fourth street"): partial(Ledger.start_street, street=1),
            _DEALING.format("fifth street"): partial(Ledger.start_street, street=2),
            _DEALING.format("sixth street"): partial(Ledger.start_street, street=3),
            _DEALING.format("river"): partial(Ledger.start_street, street=4),
        },
        before_name="Dealt to ",
    ),
    limit_stakes_are_bets=True,
    wins_include_uncalled=True,
    ends_in_wins=True,
    prepare_text=_restore_omissions,
)

POKER_888 = Site(
    name="888",
    heading=re.compile(
        r"\*{5} \S+(?: \w+){0,2}? Hand History for Game (?P<id>\d+) \*{5}.*\n?(?P<about>.*)"
    ),
    before_date=re.compile(r" - \*{3}"),
    tournament=re.compile(r"(?:.*\n)+?Tournament #(?P<id>\d+)?(?:.*Table #(?P<table>\d+))?"),
    seat=_SEAT,
    lines=Patterns(
        _SHARED
        | {
            r"<name> ?posts dead blind \[<amount> \+ <amount>\]": _dead_and_live,
            rf"<name> ?collected{_CHIPS}": Ledger.collect,
        },
        before_name="Dealt to ",
    ),
    end="** Summary **",
    ends_in_wins=True,
)
