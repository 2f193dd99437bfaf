"""Detects a text's format from its content, and cuts it into hands, a block at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import Literal, NamedTuple, TextIO, TypeAlias

from pokerodds.base.errors import quote
from pokerodds.base.limits import MAX_HAND_LINE, MAX_HAND_TEXT, MAX_HANDLESS_TEXT, MAX_LOG

from .formats import ipoker, ohh, phh, pokernow, pokernow_json
from .formats.ignition import IGNITION
from .formats.party import PARTYPOKER, POKER_888
from .formats.site import Site
from .formats.stars import COINPOKER, GGPOKER, POKERSTARS, WINAMAX, WPN
from .hand import PlayedHand, Skipped, UnreadableHand
from .ledger import Ledger
from .settlement import settle

SITES = GGPOKER, POKERSTARS, WINAMAX, WPN, PARTYPOKER, POKER_888, IGNITION, COINPOKER
Format: TypeAlias = Literal["site", "pokernow", "pokernow_json", "ipoker", "ohh", "phh"]

_BLOCK_CHARACTERS = 1 << 16
_TITLE = 1000  # characters, within which a log has its header
# Every heading has one of these, and few other lines do, once "Seat #1 is the button" is left out.
_HEADING_MARKS = re.compile("#(?<!Seat #).*"), re.compile(r"\*\*\*(?:\*\* | HEADER).*")
# The heading of a site that is not read: "Some Poker Game #123: ... 12:30" or "***** ... History".
_OTHER_SITE = re.compile(r"[^\":]{0,40}(?:Hand|Game|Stage) ?#\S+ .*\d:\d\d|\*{5} .*History", re.I)
_NAMED_SITE = re.compile(r"^Site: (.+)", re.MULTILINE).search  # as Betclic heads a hand
# A tournament summary, which sites save with the hands. It has the places and prizes, and no play.
_IS_SUMMARY = re.compile(
    r"\s*(?:[^\n]{0,40}Tournament summary|(?:PokerStars )?Tournament #\d+,"
    r'|\{\s*"ots"|\{[^{]*"tournament_number")',
    re.IGNORECASE,
).match
# A seat's line or an action, such as "Seat 1:" or "folds".
_HAS_PLAY = re.compile(r"^\s*Seat.\d+ ?:|(?:folds|calls|checks)\b", re.MULTILINE | re.I).search


class HandText(NamedTuple):
    """The text of one hand, and where it starts."""

    file: str
    line: int
    format: Format
    text: str


def split_hands(file: str, stream: TextIO) -> Iterator[HandText | Skipped]:
    """The text of each hand in a file, and the reason for each part that is skipped."""
    rest = map(_clean, iter(lambda: stream.read(_BLOCK_CHARACTERS), ""))
    first = next(rest, "")
    blocks = chain([first], rest)
    pieces: Iterator[HandText | Skipped]
    if pokernow.HEADER(first[:_TITLE]):
        pieces = _split_whole(file, blocks, "pokernow", pokernow.split_log)
    elif ipoker.IS_SESSION(first):
        pieces = _split_ipoker(file, blocks, first)
    elif first.lstrip().startswith(("{", "[")) and ohh.START.search(first):
        pieces = _split_at(file, blocks, "ohh", _match_starts(ohh.START))
    elif pokernow_json.IS_EXPORT(first):
        pieces = _split_whole(file, blocks, "pokernow_json", pokernow_json.split_export)
    elif phh.IS_PHH(first):
        pieces = _split_at(file, blocks, "phh", _match_starts(phh.START))
    else:
        pieces = _split_at(file, blocks, "site", _heading_starts)
    if piece := next(pieces, None):
        yield piece
        yield from pieces
    elif not _IS_SUMMARY(first[:_TITLE]):
        yield Skipped(file, 1, "it holds no hands of a known site or format")


def read_hand(piece: HandText) -> tuple[str, PlayedHand] | Skipped:
    """A key that is the same for every copy of the hand, and the hand; or why it is skipped."""
    try:
        ledger = _ledger_of(piece)
        hand = settle(ledger)
    except UnreadableHand as fault:
        return Skipped(piece.file, piece.line, str(fault))
    stacks = float(max([seat.stack for seat in hand.seats]))
    return f"{hand.site} {ledger.heading.identity or hand.id} {stacks}", hand


def _ledger_of(piece: HandText) -> Ledger:
    """The ledger of a hand, as its format reads it."""
    text = piece.text
    if piece.format == "ohh":
        return ohh.read_ledger(text)
    if piece.format == "ipoker":
        return ipoker.read_ledger(text)
    if piece.format == "pokernow_json":
        return pokernow_json.read_ledger(text)
    if piece.format == "phh":
        return phh.read_ledger(text, PurePath(piece.file).stem)
    if len(text) > MAX_HAND_LINE and max(map(len, text.split("\n"))) > MAX_HAND_LINE:
        raise UnreadableHand(f"a line is longer than the limit of {MAX_HAND_LINE:,} characters")
    if piece.format == "pokernow":
        return pokernow.read_ledger(text)
    heading = text.lstrip().partition("\n")[0]
    if site := _site_of(heading):
        return site.read_ledger(text)
    if _OTHER_SITE.match(heading):
        raise UnreadableHand(f"it is of another site: {quote(heading)}")
    if named := _NAMED_SITE(text[:_TITLE]):
        raise UnreadableHand(f"it is of another site: {quote(named[1].strip())}")
    raise UnreadableHand("it has no heading of a known site")


def _clean(block: str) -> str:
    """The text without the byte order marks of joined files, or the NULs that some sites add."""
    return block.replace("\ufeff", "").replace("\0", "")


def _site_of(heading: str) -> Site | None:
    for site in SITES:
        if site.heading.match(heading):
            return site
    return None


def _heading_starts(text: str) -> Iterator[int]:
    """The position of each line that heads a hand, of a known site or of another."""
    marked_lines = set()
    for mark in _HEADING_MARKS:
        for match in mark.finditer(text):
            marked_lines.add((text.rfind("\n", 0, match.start()) + 1, match.end()))
    for start, end in sorted(marked_lines):
        line = text[start : min(end, start + 500)].strip()
        if line.startswith("Table"):
            continue
        if _site_of(line) or _OTHER_SITE.match(line) or line == "*** HEADER ***":
            yield start


def _match_starts(pattern: re.Pattern[str]) -> Callable[[str], Iterable[int]]:
    return lambda text: (match.start() for match in pattern.finditer(text))


def _split_at(
    file: str, blocks: Iterable[str], format: Format, starts: Callable[[str], Iterable[int]]
) -> Iterator[HandText | Skipped]:
    """Cuts a text into hands at the positions that `starts` finds.

    What comes before the first hand counts only if it looks like the rest of one.
    """
    is_hand = {"site": _HAS_PLAY, "phh": phh.IS_PHH}.get(format, lambda _: None)
    text, line, has_begun, dropped = "", 1, False, 0
    too_long = f"it is longer than the limit of {MAX_HAND_TEXT:,} characters for a hand"
    for block in chain(blocks, [None]):
        text += block or ""
        position = 0
        end_of_file = [len(text)] if block is None else []
        for start in chain(starts(text), end_of_file):
            piece = text[position:start]
            if len(piece) > MAX_HAND_TEXT and not dropped:
                yield Skipped(file, line, too_long)
            elif piece and not dropped and (has_begun or is_hand(piece)):
                yield HandText(file, line, format, piece)
            line, position, has_begun, dropped = line + piece.count("\n"), start, True, 0
        text = text[position:]
        if len(text) > MAX_HAND_TEXT:
            if not dropped and has_begun:
                yield Skipped(file, line, too_long)
            cut = len(text) - 1000  # which keeps a heading that the block's end has cut in two
            line, text, dropped = line + text.count("\n", 0, cut), text[cut:], dropped + cut
        if dropped > MAX_HANDLESS_TEXT:
            limit = f"the limit of {MAX_HANDLESS_TEXT:,} characters"
            yield Skipped(file, line, f"no hand starts within {limit}, so the rest is not read")
            return


def _split_ipoker(file: str, blocks: Iterable[str], first: str) -> Iterator[HandText | Skipped]:
    """Cuts iPoker's XML into hands, each after the facts of its session."""
    if ipoker.DECLARES_ENTITIES(first):
        yield Skipped(file, 1, "its XML has a DOCTYPE or declares entities, which are not read")
        return
    session = ""
    for piece in _split_at(file, blocks, "ipoker", _match_starts(ipoker.START)):
        if isinstance(piece, Skipped):
            yield piece
        elif piece.text.startswith("<session"):
            session = piece.text
        else:
            yield piece._replace(text=session + piece.text)


def _split_whole(
    file: str,
    blocks: Iterable[str],
    format: Format,
    split: Callable[[str], Iterable[tuple[int, str]]],
) -> Iterator[HandText | Skipped]:
    """Cuts a log that must be read whole into hands. `split` gives each one's line and text."""
    log = "".join(islice(blocks, MAX_LOG // _BLOCK_CHARACTERS + 1))
    try:
        if len(log) > MAX_LOG:
            raise UnreadableHand(f"it is longer than the limit of {MAX_LOG:,} characters for a log")
        for line, text in split(log):
            yield HandText(file, line, format, text)
    except UnreadableHand as fault:
        yield Skipped(file, 1, str(fault))
