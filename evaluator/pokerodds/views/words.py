"""Numbers, cards and users' text as short lines, with no word of how they are drawn."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal
from math import floor, log10
from typing import NamedTuple, SupportsFloat, TypeAlias

from pokerodds.base.errors import CardError, printable
from pokerodds.cards.card import Cards, parse_cards
from pokerodds.cards.notation import SUITS

SUIT_SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
ICM_ASSUMES = "equal skill, no later hands and no bounties"
_MAX_LISTED = 9  # prizes or stacks in one line


class Span(NamedTuple):
    """A piece of text in one style."""

    text: str
    style: str = ""  # "bold", "faint", or for a card its suit: "c", "d", "h" or "s"


Line: TypeAlias = tuple[Span, ...]


def line(*pieces: str | Line) -> Line:
    """Joins texts and lines into one line."""
    lines = [(Span(piece),) if isinstance(piece, str) else piece for piece in pieces]
    return sum(lines, ())


def bold(text: str) -> Line:
    return (Span(text, "bold"),)


def faint(text: str) -> Line:
    return (Span(text, "faint"),)


def plain_text(words: Line) -> str:
    return "".join(span.text for span in words)


def card_line(cards: Cards) -> Line:
    """The cards with spaces between them, each styled by its suit."""
    spaced = [(Span(" "), Span(str(card), SUITS[card.suit])) for card in parse_cards(cards)]
    return line(*spaced)[1:]


def packed_cards(hands: str) -> Line:
    """A line of space-separated hands, with no spaces between the cards of each."""
    packed = [line(" ", card_line(hand)[::2]) for hand in hands.split()]
    return line(*packed)[1:]


def player_line(text: str, width: int = 24) -> Line:
    """A player on one short line: cards styled as cards, and anything else as typed."""
    with suppress(CardError):
        if 0 < len(parse_cards(text)) <= 7 and not re.search("[,-]", text):
            return card_line(text)
    short = printable(" ".join(text[: 10 * width].split())) or "random"
    if len(short) <= width:
        return line(short)
    streets = re.findall(r"/ *(flop|turn|river) *:", text, re.IGNORECASE)
    tail = f" / {streets[-1].lower()}" if streets and width >= 16 else ""  # so that a filter shows
    return line(short[: width - 3 - len(tail)].split("/")[0].rstrip() + "..." + tail)


def signed(chips: float) -> str:
    """A gain or a loss to two decimals, or to more if those would show it as nothing."""
    return f"{chips:+z,.{decimals_to_show(chips, 2)}f}"


def decimals_to_show(gain: float, usual: int) -> int:
    """The `usual` number of decimals, or enough for two digits if `gain` would round to 0."""
    rounds_to_zero = round(gain, usual) == 0 and abs(gain) > 1e-12
    return 1 - floor(log10(abs(gain))) if rounds_to_zero else usual


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def percent(share: SupportsFloat, digits: int = 2) -> str:
    """A share as a percentage. Only what is certain shows as 0 or 100%."""
    value, step = 100 * float(share), 10.0**-digits
    if share != 0 and value < step / 2:
        return f"<{step:.{digits}f}%"
    if share != 1 and value >= 100 - step / 2:
        return f">{100 - step:.{digits}f}%"
    return f"{value:.{digits}f}%"


def decimals_for(amounts: Iterable[Decimal]) -> int:
    """The decimals that suit all the amounts: none for whole chips, and else at least two."""
    fractions = [f"{number.normalize():f}".partition(".")[2] for number in set(amounts)]
    decimals = max(map(len, fractions), default=0)
    return min(max(decimals, 2), 8) if decimals else 0


def amount(number: SupportsFloat) -> str:
    """A number with up to two decimals, and no trailing zeros."""
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")


def six_digits(number: float) -> str:
    return f"{number:,.6g}"


def seat_numbers(seats: Iterable[int]) -> str:
    """A list of seats, counted from 1 as on every screen."""
    return ", ".join(str(seat + 1) for seat in seats)


def comma_separated(write: Callable[[float], str]) -> Callable[[Iterable[float]], str]:
    """A format for a list of numbers, given the format for one."""
    return lambda numbers: ", ".join(map(write, numbers))


def money_format(scale: float, gain: float = 0) -> Callable[..., str]:
    """A function that writes money with the cents, four digits of `scale`, and `gain` visible."""
    decimals = decimals_to_show(gain, max(2, 3 - int(log10(scale) // 1)) if scale > 0 else 2)
    return lambda money, sign="": f"{money:{sign},.{decimals}f}"


def amounts(values: tuple[float, ...]) -> str:
    """The first few of a list of prizes or stacks, and how many more there are."""
    listed, more = " / ".join(map(amount, values[:_MAX_LISTED])), len(values) - _MAX_LISTED
    return f"{listed} and {more:,} more" if more > 0 else listed


def bounty_words(bounties: tuple[float, ...] | None, progressive: float) -> str:
    """The bounties, and the share of one that is paid at once; empty if there are none."""
    if not bounties or progressive == 1:
        return amounts(bounties or ())
    return f"{amounts(bounties)}, of which {amount(100 * progressive)}% is paid at once"


def plural(count: int, noun: str) -> str:
    """A count and its noun, such as "1 hand" or "1,200 hands"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
