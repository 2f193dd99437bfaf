"""Tells a text's format from its content, and cuts it into hands, a block at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import Literal, NamedTuple, TextIO, TypeAlias

from pokerodds.base.errors import quote
from pokerodds.base.limits import MAX_HAND_LINE, MAX_HAND_TEXT, MAX_HANDLESS_TEXT, MAX_LOG

from .formats import ohh, phh, pokernow
from .formats.ignition import IGNITION
from .formats.party import EIGHTS, PARTYPOKER
from .formats.site import Site
from .formats.stars import GGPOKER, POKERSTARS, WINAMAX, WPN
from .hand import PlayedHand, Skipped, Unreadable
from .ledger import Ledger
from .settlement import settle

SITES = GGPOKER, POKERSTARS, WINAMAX, WPN, PARTYPOKER, EIGHTS, IGNITION
Format: TypeAlias = Literal["site", "pokernow", "ohh", "phh"]

_BLOCK = 1 << 16
_TITLE = 1000  # characters, within which a log has its header
# Every heading has one of these, and few other lines do.
_MARKS = re.compile("#.*"), re.compile(r"\*\*\*(?:\*\* | HEADER).*")
_OTHER_SITE = re.compile(r"[^\":]{0,40}(?:Hand|Game|Stage) ?#\S+ .*\d:\d\d|\*{5} .*History", re.I)
_NAMED_SITE = re.compile(r"^Site: (.+)", re.MULTILINE).search  # as Betclic heads a hand
# Sites save one beside the hands of each tournament. It has the places and prizes, and no play.
_IS_SUMMARY = re.compile(
    r"\s*(?:[^\n]{0,40}Tournament summary|(?:PokerStars )?Tournament #\d+,"
    r'|\{\s*"ots"|\{[^{]*"tournament_number")',
    re.IGNORECASE,
).match
_HAS_PLAY = re.compile(r"^\s*Seat.\d+ ?:|(?:folds|calls|checks)\b", re.MULTILINE | re.I).search


class HandText(NamedTuple):
    file: str
    line: int
    format: Format
    text: str


def split(file: str, stream: TextIO) -> Iterator[HandText | Skipped]:
    rest = map(_clean, iter(lambda: stream.read(_BLOCK), ""))
    first = next(rest, "")
    blocks = chain([first], rest)
    found: Iterator[HandText | Skipped]
    if pokernow.HEADER(first[:_TITLE]):
        found = _split_log(file, blocks)
    elif ohh.START.search(first) and first.lstrip().startswith(("{", "[")):
        found = _split_at(file, blocks, "ohh", _matches(ohh.START))
    elif phh.IS_PHH(first):
        found = _split_at(file, blocks, "phh", _matches(phh.START))
    else:
        found = _split_at(file, blocks, "site", _headings)
    if piece := next(found, None):
        yield piece
        yield from found
    elif not _IS_SUMMARY(first[:_TITLE]):
        yield Skipped(file, 1, "it holds no hands of a known site or format")


def read(piece: HandText) -> tuple[str, PlayedHand] | Skipped:
    """The hand, after a text that is the same for every copy of it."""
    try:
        ledger = _ledger(piece)
        hand = settle(ledger)
    except Unreadable as fault:
        return Skipped(piece.file, piece.line, str(fault))
    stacks = float(max([seat.stack for seat in hand.seats]))
    return f"{hand.site} {ledger.heading.identity or hand.id} {stacks}", hand


def _ledger(piece: HandText) -> Ledger:
    text = piece.text
    if piece.format == "ohh":
        return ohh.read(text)
    if piece.format == "phh":
        return phh.read(text, PurePath(piece.file).stem)
    if len(text) > MAX_HAND_LINE and max(map(len, text.split("\n"))) > MAX_HAND_LINE:
        raise Unreadable(f"a line is longer than the limit of {MAX_HAND_LINE:,} characters")
    if piece.format == "pokernow":
        return pokernow.read(text)
    heading = text.lstrip().partition("\n")[0]
    if site := _site_of(heading):
        return site.read(text)
    if _OTHER_SITE.match(heading):
        raise Unreadable(f"it is of another site: {quote(heading)}")
    if named := _NAMED_SITE(text[:_TITLE]):
        raise Unreadable(f"it is of another site: {quote(named[1].strip())}")
    raise Unreadable("it has no heading of a known site")


def _clean(block: str) -> str:
    """Files that were joined keep their byte order marks, and some sites pad with NULs."""
    return block.replace("\ufeff", "").replace("\0", "")


def _site_of(heading: str) -> Site | None:
    for site in SITES:
        if site.heading.match(heading):
            return site
    return None


def _headings(text: str) -> Iterator[int]:
    marked = (found.span() for mark in _MARKS for found in mark.finditer(text))
    for start, end in sorted({(text.rfind("\n", 0, at) + 1, end) for at, end in marked}):
        line = text[start : min(end, start + 500)].strip()
        is_heading = _site_of(line) or _OTHER_SITE.match(line) or line == "*** HEADER ***"
        if is_heading and not line.startswith("Table"):
            yield start


def _matches(pattern: re.Pattern[str]) -> Callable[[str], Iterable[int]]:
    return lambda text: (found.start() for found in pattern.finditer(text))


def _split_at(
    file: str, blocks: Iterable[str], format: Format, starts: Callable[[str], Iterable[int]]
) -> Iterator[HandText | Skipped]:
    """What comes before the first hand counts only if it looks like the rest of one."""
    is_hand = {"site": _HAS_PLAY, "phh": phh.IS_PHH}.get(format, lambda _: None)
    text, line, has_begun, dropped = "", 1, False, 0
    too_long = f"it is longer than the limit of {MAX_HAND_TEXT:,} characters for a hand"
    for block in chain(blocks, [None]):
        text += block or ""
        at = 0
        for start in chain(starts(text), [len(text)] * (block is None)):
            piece = text[at:start]
            if len(piece) > MAX_HAND_TEXT and not dropped:
                yield Skipped(file, line, too_long)
            elif piece and not dropped and (has_begun or is_hand(piece)):
                yield HandText(file, line, format, piece)
            line, at, has_begun, dropped = line + piece.count("\n"), start, True, 0
        text = text[at:]
        if len(text) > MAX_HAND_TEXT:
            if not dropped and has_begun:
                yield Skipped(file, line, too_long)
            cut = len(text) - 1000  # which keeps a heading that the block's end has parted
            line, text, dropped = line + text.count("\n", 0, cut), text[cut:], dropped + cut
        if dropped > MAX_HANDLESS_TEXT:
            limit = f"the limit of {MAX_HANDLESS_TEXT:,} characters"
            yield Skipped(file, line, f"no hand starts within {limit}, so the rest is not read")
            return


def _split_log(file: str, blocks: Iterable[str]) -> Iterator[HandText | Skipped]:
    """A log runs backwards, so it is read whole."""
    log = "".join(islice(blocks, MAX_LOG // _BLOCK + 1))
    try:
        if len(log) > MAX_LOG:
            raise Unreadable(f"it is longer than the limit of {MAX_LOG:,} characters for a log")
        for line, text in pokernow.split(log):
            yield HandText(file, line, "pokernow", text)
    except Unreadable as fault:
        yield Skipped(file, 1, str(fault))
