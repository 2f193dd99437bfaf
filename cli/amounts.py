"""The one reader of amounts as players type them: 150, $1,250.50, 14.5bb, 25k, and in lists 25x9.

A text that has two readings is refused, with the way to write each.
"""

import re
from collections.abc import Sequence

import pokerodds as po
from pokerodds.base.command_lines import COULD_BE_THOUSANDS, format_amount
from pokerodds.base.errors import listing, quote
from pokerodds.base.limits import MAX_FIELD

_UNIT = r"[$€£¥₹]|bbs?|usd|eur|gbp|chips?"
_AMOUNT = re.compile(rf"({_UNIT})? *+(.*?) *+([km]?) *+({_UNIT})?", re.IGNORECASE).fullmatch
_SCALES = {"": 1, "k": 1000, "m": 1_000_000}
_SAME_UNITS = {"usd": "$", "eur": "€", "gbp": "£"}
# Each way to write a number: the mark between its thousands, and before its decimals.
_NUMBERS = {
    r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?": (",", "."),
    r"[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})": (".", ","),
    r"[1-9]\d{0,2}( \d{3})+([.,]\d+)?|\d+,\d{1,2}|0,\d+": (" ", ","),
}
_HAS_DECIMAL_POINT = re.compile(r"(?<![\d.])(0\.\d|\d+\.(\d\d?|\d{4,})(?![\d.]))").search

_GAP = r"\s*+[;/]\s*+|,\s++|,(?!\d)|(?<!\d),|\s++(?=[\d.$€£¥₹])(?<![$€£¥₹] )"  # between amounts
_TIMES = r"\s*+[xX×]\s*+(?=\d)"
_THOUSANDS_MARK = r"(?<=\d)[{}](?=\d{{3}}(?!\d))"


class AmountReader:
    """Reads the amounts of one question, which must all be in one unit."""

    def __init__(self) -> None:
        self._units: dict[str, str] = {}  # a text that had each
        self._big_blind: float | None = None

    def read_blinds(self, option: str, text: str) -> tuple[float, float]:
        """The small and the big blind. From then on, "10bb" is ten of those big blinds."""
        small, big = self.read_exactly(option, text, 2, "the small and the big, as in 100/200")
        if self._units.pop("bb", None) and big != 1:
            raise po.PokerError(f"the big blind is 1bb, so {option} cannot be {quote(text)}")
        if big != 1 or self._units:  # or else the blinds are in big blinds, and $20 means nothing
            self._big_blind = big
        return small, big

    def read_one(self, option: str, text: str, point_is_decimal: bool = False) -> float:
        """A single amount. "12.500" has two readings, unless `point_is_decimal`."""
        with_commas = re.sub(_THOUSANDS_MARK.format("'\u2019"), ",", text[:100])
        match = _AMOUNT(" ".join(with_commas.split()))
        assert match, "the pattern takes any line"
        digits, scale = match[2], _SCALES[match[3].lower()]
        if COULD_BE_THOUSANDS(digits) and scale == 1 and not point_is_decimal:
            raise po.PokerError(
                f"in {option}, the point of {quote(text)} could mark thousands or decimals; "
                f"write {digits.replace('.', '')} or {format_amount(float(digits))}"
            )
        try:
            value = _read_number(digits) * scale
        except ValueError:
            wanted = "an amount such as 150, $1,250.50 or 14.5bb"
            raise po.PokerError(f"{option} takes {wanted}, not {quote(text)}") from None
        unit = (match[1] or match[4] or "").lower().rstrip("s")
        if unit == "bb" and self._big_blind is not None:
            return round(value * self._big_blind, 9)
        if unit:
            self._units.setdefault(_SAME_UNITS.get(unit, unit), text)
        if len(self._units) > 1:
            amounts = listing([quote(example) for example in self._units.values()])
            raise po.PokerError(f"{amounts} are in different units; give all amounts in one")
        return value if scale == 1 else round(value, 9)

    def read_exactly(self, option: str, text: str, count: int, wanted: str = "") -> list[float]:
        """Exactly `count` amounts, which settles whether a comma is within one or between two."""
        for words in _ways_to_split(text):
            if sum(times for _, times in map(_repeated, words)) == count:
                return self._read_each(option, words)
        wanted = wanted or (
            "a number for each player, as in 25,1000,62.5 or '$1,250 $400', and there are "
            f"{count} players"
        )
        raise po.PokerError(f"{option} takes {wanted}, not {quote(text)}")

    def read_list(self, option: str, text: str, least: int = 1) -> list[float]:
        """Any number of amounts. A way to split the text into fewer than `least` does not count."""
        words, *others = _ways_to_split_list(text)
        others = [other for other in others if len(other) >= least and other != words]
        if others or any(re.match(r"0\d\d$", word) for word in words):
            ways = [
                f"{'/'.join(way)} for {len(way)} amount{'s' if len(way) > 1 else ''}"
                for way in ([words] if not others or _has_no_leading_zeros(words) else []) + others
            ]
            raise po.PokerError(
                f"in {option}, it is not clear where each amount of {quote(text)} ends; "
                f"part them with /, as in {listing(ways, 'or')[:300]}"
            )
        return self._read_each(option, words)

    def _read_each(self, option: str, words: list[str]) -> list[float]:
        point_is_decimal = any(map(_HAS_DECIMAL_POINT, words))  # as 8.5 shows of 10.125
        amounts: list[float] = []
        for word, times in map(_repeated, words):
            if not 0 < times <= MAX_FIELD - len(amounts):
                raise po.PokerError(
                    f"{option} takes 1 to {MAX_FIELD:,} amounts, each at least once"
                )
            amounts += [self.read_one(option, word, point_is_decimal)] * times
        return amounts


def read_prizes(option: str, text: str) -> list[float]:
    """The prizes, which are in a separate unit from the chips, or are shares of the pool."""
    return AmountReader().read_list(option, text.replace("%", ""))


def read_share(option: str, text: str) -> float:
    """A share from 0 to 1, written as 0.5 or as 50%."""
    number = re.fullmatch(r"\s*+(\d{1,3}(?:[.,]\d*+)?|\.\d++)\s*+(%?)\s*+", text)
    share = float(number[1].replace(",", ".")) / (100 if number[2] else 1) if number else -1
    if not 0 <= share <= 1:
        raise po.PokerError(f"{option} takes a share such as 0.5 or 50%, not {quote(text)}")
    return share


def is_one_amount(text: str) -> bool:
    """Whether a text can be read as a single amount, or as one that is repeated."""
    match = _AMOUNT(_repeated(text.replace("%", "")[:100])[0])
    return bool(match and any(re.fullmatch(way, match[2]) for way in (r"[\d.]+", *_NUMBERS)))


def check_stacks_against_blind(stacks: Sequence[float], big_blind: float) -> None:
    """Refuses stacks that must have been meant as big blinds, since none could post one."""
    if stacks and 0 < max(stacks) < big_blind and big_blind > 1:
        first = format_amount(stacks[0])
        raise po.PokerError(
            f"every stack is less than the big blind of {format_amount(big_blind)}; "
            f"for {first} big blinds, write {first}bb"
        )


def _repeated(word: str) -> tuple[str, int]:
    """An amount and how many times it comes: nine for "25x9", and once if it does not say."""
    amount, _, times = word.rpartition("x")
    return (amount, int(times)) if amount and re.fullmatch(r"\d{1,9}", times) else (word, 1)


def _read_number(digits: str) -> float:
    """A number in any of the ways that `_NUMBERS` lists, or in Python's."""
    for pattern, (thousands, point) in _NUMBERS.items():
        if re.fullmatch(pattern, digits):
            digits = digits.replace(thousands, "").replace(point, ".")
            break
    return int(digits) if digits.isdigit() else float(digits)


def _ways_to_split(text: str) -> list[list[str]]:
    """The ways to split a text into amounts.

    The first has every comma between two amounts, unless that is absurd. The last has a comma
    between digits within one amount.
    """
    # A space that does not break is within a number, as is any space where / parts the amounts.
    spaces = "\xa0\u202f\u2009" + (" " if re.search("[;/]", text) else "")
    text = re.sub(_THOUSANDS_MARK.format(spaces), "", re.sub(_TIMES, "x", text).strip(" ,;"))
    apart, together = re.split(f"{_GAP}|,", text), re.split(_GAP, text)
    has_money = re.search(r"[$€£¥₹] ?\d{1,3},\d{3}(?![\d$€£¥₹])", text)  # as in $1,250
    return [apart, together] if _has_no_leading_zeros(apart) and not has_money else [together]


def _has_no_leading_zeros(words: list[str]) -> bool:
    """Whether no amount starts with a needless 0, as the second half of 1,000 would."""
    return not any(re.match(r"0\d", word) for word in words)


def _ways_to_split_list(text: str) -> list[list[str]]:
    """The plainest reading of a list whose length is not known, and then any other likely one."""
    *apart, together = _ways_to_split(text)
    if re.search("[;/]", text):
        return [together]
    if len(together) == 1:  # so only commas can part it
        words = together[0].split(",")
        joined = _join_thousands(words)
        return [words, joined] if apart or len(joined) > 1 else [together]
    if apart and re.search(r"\d,\d\d?\b", text):  # as in "1,5 2,5"
        return [apart[0], [re.sub(r",(?=\d\d?\b)", ".", word) for word in together]]
    joined = _join_thousands(together)  # "50 100 150" is plain, but not "12 500 8 200"
    is_plain = _has_no_leading_zeros(together) and len(together) - len(joined) < 2
    return [together] if is_plain else [together, joined]


def _join_thousands(words: list[str]) -> list[str]:
    """The words with their thousands joined, so that "12" and then "500" are "12500".

    None are joined if another amount is written whole, as 3000 is.
    """
    if any(re.search(r"(?<![\d.])\d{4}", word) for word in words):
        return words
    joined = words[:1]
    for word in words[1:]:
        follows_few_digits = re.fullmatch(r"\D*[1-9]\d?", joined[-1])
        if re.match(r"\d{3}(?!\d)", word) and (follows_few_digits or word.startswith("0")):
            joined[-1] += word
        else:
            joined.append(word)
    return joined
