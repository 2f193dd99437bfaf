"""PokerNow's log of a game: a CSV file with an event in each row, and the newest first."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ..hand import CHIPS, UnreadableHand
from ..ledger import ZERO, Heading, Ledger
from ..patterns import Patterns
from ..words import AMOUNT, is_no_limit, read_amount, read_cards, read_game, read_time

SITE = "PokerNow"
# "entry,at,order", in any order and with any separator.
HEADER = re.compile(
    r'(?im)^[" ,;\t]*+(?:(?:entry|at|order)\b[" ,;\t]*+){2,3}(?:$|(?<=[,;\t"]))'
).search

# '-- starting hand #12 (id: abc123) (No Limit Texas Hold'em) (dealer: "Ann @ x1Y2") --'
_START = re.compile(
    r"-- starting hand #(?P<number>\d+) +(?:\(id: (?P<id>\w+)\) +)?"
    r"(?P<game>.*?) *(?:\(dealer: .*|\(dead button\).*|--)?$"
).match
_STACK = re.compile(rf'#(\d{{1,2}}) (".*? @ [^" ]+") \({AMOUNT}\)')  # '#1 "Ann @ x1Y2" (1000)'
_STACKS, _OWNERS_CARDS = "Player stacks", "Your hand is "
_SHOWS = re.compile(r'(".* @ [^" ]+") shows a (.*)\.').match
_FULL_BIG_BLIND = re.compile(r'".*" posts a big blind of ([\d.,]+)$').match
_NEW_BIG_BLIND = re.compile(r"The game's big blind was changed from (\S+) to (\S+)\.$").match
# What follows a street's name, as in "Turn (second run): A♥, K♥, 2♦ [7♣]".
_STREET_CARDS = r"(?: \(second (?:run|board)\))?: [^\[]*<cards>"

_LINES = Patterns(
    {
        r"<name> folds": Ledger.fold,
        r"<name> checks": Ledger.check,
        r"<name> (?:calls|bets|posts a bet of) <amount>.*\(bomb pot": Ledger.ante,
        r"<name> (?:calls|bets|raises to|posts a bet of) <amount>": Ledger.pay_to,
        r"<name> posts an ante of <amount>": Ledger.ante,
        r"<name> posts a small blind of <amount>": Ledger.small_blind,
        r"<name> posts a big blind of <amount>": Ledger.post_big_blind,
        r"<name> posts a miss(?:ing|ed) small blind of <amount>": Ledger.dead_blind,
        r"<name> posts a (?:straddle|miss(?:ing|ed) big blind) of <amount>": Ledger.straddle_to,
        r"<name> shows a <bare cards>": Ledger.show,
        r"<name> (?:collected|gained) <amount>(?: from pot|$)": Ledger.collect,
        r"<name> collected <amount> from the .*bounty": Ledger.receive_bonus,
        r"<name> paid <amount> for the .*bounty": Ledger.pay_bonus,
        r"Uncalled bet of <amount> returned to <name>": Ledger.return_uncalled,
        f"(?i:flop){_STREET_CARDS}": Ledger.flop,
        f"(?i:turn){_STREET_CARDS}": Ledger.turn,
        f"(?i:river){_STREET_CARDS}": Ledger.river,
    },
    before_name=r"Uncalled bet of \S+ returned to ",
)


def split_log(log: str) -> Iterator[tuple[int, str]]:
    """Each hand's line and text, oldest first.

    A text starts with a line each for its time, its big blind and the seat of the log's owner,
    since those can depend on other hands. Its entries follow.
    """
    rows = _rows(log)
    if not _is_oldest_first([entry for _, entry, _ in rows]):
        rows.reverse()
    hands: list[tuple[int, list[str]]] = []
    for line, entry, time in rows:
        if _START(entry) or not hands:
            hands.append((line, [time]))
        hands[-1][1].append(entry)
    texts = [entries for _, entries in hands]
    owner = _find_owner(texts)
    for (line, (time, *entries)), big_blind in zip(hands, _big_blinds(texts), strict=True):
        if _START(entries[0]) or any(entry.startswith("-- ending hand") for entry in entries):
            yield line, "\n".join([time, big_blind, _owners_seat(entries, owner), *entries])


def _rows(log: str) -> list[tuple[int, str, str]]:
    """Each row's line, entry and time. A spreadsheet may have moved or padded the columns."""
    header = HEADER(log)
    assert header, "the format was detected by its header"
    separator = max(",;\t", key=header[0].count)
    names = [name.strip('" ').lower() for name in header[0].split(separator)]
    if not {"entry", "at"} <= set(names):
        raise UnreadableHand("a PokerNow log needs the columns entry and at")
    entry_column, time_column = names.index("entry"), names.index("at")
    lines = log.replace("\xa0", " ").split("\n")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        whole = (row for row in reader if len(row) > max(entry_column, time_column))
        return [
            (reader.line_num, row[entry_column].strip(), row[time_column].strip()) for row in whole
        ]
    except csv.Error as error:
        raise UnreadableHand(f"line {reader.line_num} is not CSV: {error}") from None


def _is_oldest_first(entries: list[str]) -> bool:
    """Whether the log runs forwards, as when a spreadsheet has sorted it.

    It does if the stacks are listed just after a hand starts.
    """
    return any(_START(entry) and after.startswith(_STACKS) for entry, after in pairwise(entries))


def _big_blinds(hands: list[list[str]]) -> list[str]:
    """The size of each hand's big blind, which is not posted in a bomb pot, or by a short stack."""
    sizes, first, current = [], "", ""
    for entries in hands:
        posted = next((post[1] for post in map(_FULL_BIG_BLIND, entries) if post), "")
        current, first = posted or current, first or posted
        sizes.append(current)
        for change in filter(None, map(_NEW_BIG_BLIND, entries)):
            current, first = change[2], first or change[1]
    return [size or first for size in sizes]


def _find_owner(hands: list[list[str]]) -> list[str]:
    """The seats of a log's owner, as "name @ id". They are those that show the owner's cards."""
    votes = Counter[str]()
    for entries in hands:
        if cards := _entry_after(entries, _OWNERS_CARDS):
            for shown in filter(None, map(_SHOWS, entries)):
                votes[shown[1]] += 1 if all(card in cards for card in shown[2].split(", ")) else -1
    return list(+votes)


def _owners_seat(entries: list[str], owner: list[str]) -> str:
    """The owner's seat in one hand. A name can change, and an id changes on logging in."""
    seats: list[str] = [seat for _, seat, _ in _STACK.findall(_entry_after(entries, _STACKS))]
    for part in _player_id, _player_name:
        if len(alike := [seat for seat in seats if part(seat) in map(part, owner)]) == 1:
            return alike[0]
    return ""


def _entry_after(entries: list[str], start: str) -> str:
    """The rest of the first entry that begins with `start`, or "" if none does."""
    return next((entry.removeprefix(start) for entry in entries if entry.startswith(start)), "")


def seat_name(name: str, player_id: str) -> str:
    """A player as the log writes one, which tells two of one name apart."""
    return f'"{name} @ {player_id}"'


def _player_name(seat: str) -> str:
    return seat[1:-1].rpartition(" @ ")[0]


def _player_id(seat: str) -> str:
    return seat[1:-1].rpartition(" @ ")[2]


def read_ledger(text: str) -> Ledger:
    """The ledger of one hand, from the text that `split_log` gave for it."""
    time, big_blind, owner, *entries = text.split("\n")
    start = _START(entries[0])
    if not start or not any(entry.startswith("-- ending hand") for entry in entries):
        raise UnreadableHand("it is cut short")
    heading = Heading(
        id=start["number"],
        site=SITE,
        game=read_game(start["game"] or "hold'em"),  # the oldest logs had no other game
        time=read_time(time),
        unit=CHIPS,
        big_blind=read_amount(big_blind) if re.fullmatch(AMOUNT, big_blind) else ZERO,
        identity=f"{start['number']} {start['id'] or time}",
        is_no_limit=is_no_limit(start["game"]),
    )
    ledger = Ledger(heading)
    ledger.fees = ZERO
    for number, seat, stack in _STACK.findall(_entry_after(entries, _STACKS)):
        ledger.seat(seat, read_amount(stack), int(number))
    _LINES.apply_lines(ledger, filter(None, entries))
    if cards := _entry_after(entries, _OWNERS_CARDS):
        ledger.hero = ledger.accounts.get(owner)
        ledger.is_hero_unknown = ledger.hero is None
        if ledger.hero:
            ledger.show(ledger.hero, read_cards(cards))
    drop_ids(ledger)
    return ledger


def drop_ids(ledger: Ledger) -> None:
    """Takes the id out of each player's name, unless two players have that name."""
    times = Counter(map(_player_name, ledger.accounts))
    names = {
        seat: seat[1:-1] if times[_player_name(seat)] > 1 else _player_name(seat)
        for seat in ledger.accounts
    }
    for seat, account in ledger.accounts.items():
        account.name, account.player_id = names[seat], _player_id(seat)
    ledger.accounts = {account.name: account for account in ledger.accounts.values()}
    ledger.actions = [action._replace(player=names[action.player]) for action in ledger.actions]
