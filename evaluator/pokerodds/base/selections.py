"""Reads a choice among named sets, such as "top_pair+,flush_draw&!gutshot:0.3".

A comma is or, `&` is and, `!` is not, and brackets group. A colon and a number keep that share of
each member. Or takes the larger of two shares, and takes the smaller, and not takes the rest.
The sets are the bits of ints.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from operator import mul, or_
from typing import NamedTuple, TypeAlias

from .errors import PokerError, printable, quote, warn
from .limits import MAX_CARD_TEXT, MAX_NESTING

Lookup: TypeAlias = Callable[[str], int]
Chosen: TypeAlias = dict[float, int]  # the members by their share, which is above 0; none is in two
Selection: TypeAlias = Callable[[Lookup], Chosen]  # given each name's set
Meaning: TypeAlias = Callable[[str, str], Selection]  # of a word, and any share written after it
Join: TypeAlias = Callable[[float, float], float]

EVERYTHING = "all"  # the name that `!` takes its sets out of

_SHARE = r":\s*+[-+]?[\d.]++\s*+%?(?=\s*+(?:[,&!()]|$))"
# A word runs up to a mark or a share, but those in square brackets or braces are part of it.
_TOKEN = re.compile(
    rf"\s*+(?:({_SHARE})|((?>(?:\[[^]]*+]|{{[^}}]*+}}|(?!{_SHARE})[^,&!()])+))|(\S))",
)


class _Item(NamedTuple):
    """One item of a comma-separated list."""

    selection: Selection
    text: str
    unshared: str  # the text without its shares


def read_selection(text: str, meaning: Meaning, what: str, error: type[PokerError]) -> Selection:
    """Parses a selection by recursive descent.

    `meaning` gives the selection that a word stands for, and `what` is the noun for a word in
    messages.
    """
    if not isinstance(text, str) or len(text) > MAX_CARD_TEXT:
        raise error(f"{quote(text)} is not a {what}, as text of up to {MAX_CARD_TEXT:,} characters")
    all_tokens = _TOKEN.findall(text.strip().rstrip(","))
    tokens = all_tokens[::-1]  # those still to read

    def take(mark: str) -> bool:
        return bool(tokens and tokens[-1][2] == mark and tokens.pop())

    def next_share() -> str:
        return str(tokens[-1][0]) if tokens else ""

    def read_or(depth: int) -> Selection:
        items = [read_item(depth)]
        while take(","):
            items.append(read_item(depth))
        return partial(_choose_either, items)

    def read_item(depth: int) -> _Item:
        first = len(all_tokens) - len(tokens)
        selection = read_and(depth)
        taken = all_tokens[first : len(all_tokens) - len(tokens)]
        written = "".join([part.strip() for token in taken for part in token])
        return _Item(selection, written, "".join([word.strip() + mark for _, word, mark in taken]))

    def read_and(depth: int) -> Selection:
        terms = [read_shared_term(depth)]
        while take("&") or (tokens and tokens[-1][2] == "!"):
            terms.append(read_shared_term(depth))
        return _join(min, terms)

    def read_shared_term(depth: int) -> Selection:
        inner = read_term(depth)
        if not next_share():
            return inner
        share = _read_share(tokens.pop()[0], text, error)
        return _join(mul, [inner, lambda _: {share: -1}])

    def read_term(depth: int) -> Selection:
        if depth > MAX_NESTING:
            raise error(f"{quote(text)} is nested too deeply; the limit is {MAX_NESTING}")
        if take("!"):
            return _join(_remaining_share, [any_of([EVERYTHING]), read_term(depth + 1)])
        if take("("):
            inner = read_or(depth + 1)
            if not take(")"):
                raise error(f"a bracket in {quote(text)} is never closed")
            return inner
        share, word, mark = tokens.pop() if tokens else ("", "", "")
        if not word:
            where = f"before {share or mark!r}" if share or mark else "at its end"
            raise error(f"{quote(text)} lacks a {what} {where}")
        return meaning(word.strip(), next_share())

    selection = read_or(0)
    if tokens:
        token_text = quote("".join(tokens[-1]).strip())
        raise error(f"{token_text} in {quote(text)} needs a comma (or) or an & (and) before it")
    return selection


def _read_share(written: str, text: str, error: type[PokerError]) -> float:
    number = re.fullmatch(r":\s*(\d+\.?\d*|\.\d+)\s*(%?)", written)
    share = float(number[1]) / (100 if number[2] else 1) if number else -1
    if not 0 <= share <= 1 or re.search(r":\s*[01],\d+%?\s*(?:[,&!)]|$)", text):
        raise error(f"{quote(written)} in {quote(text)} is not a share; write one as :0.3 or :30%")
    return share


def _choose_either(items: list[_Item], sets: Lookup) -> Chosen:
    """Each member at its largest share. It warns of a written share that no member is left with."""
    parts = [item.selection(sets) for item in items]
    chosen = reduce(partial(_join_two, max), parts)
    for item, part in zip(items, parts, strict=True):
        is_used = any(members & chosen.get(share, 0) for share, members in part.items())
        if part and not is_used and item.text != item.unshared:
            overriding = [_overrides(other, part) for other in parts]
            warn(_ignored_share(item, items, overriding))
            break
    return chosen


def _overrides(first: Chosen, second: Chosen) -> bool:
    """Whether the first gives some member a larger share than the second does."""
    return any(
        share > smaller and members & other_members
        for share, members in first.items()
        for smaller, other_members in second.items()
    )


def _ignored_share(ignored: _Item, items: list[_Item], overriding: list[bool]) -> str:
    """Says that a share is ignored, and how to write the list so that it counts."""
    is_one_word = re.fullmatch(r"[^,&!]*|\([^()]*\)", ignored.unshared)  # or in brackets
    without = f"!{ignored.unshared}" if is_one_word else f"!({ignored.unshared})"
    rewritten = []
    for item, overrides in zip(items, overriding, strict=True):
        if not overrides:
            rewritten.append(item.text)
        else:
            rewritten.append(
                without if item.text.lower() == EVERYTHING else f"{item.text}&{without}"
            )
    return (
        f"the share in {quote(ignored.text)} is ignored, as the rest of the list keeps more of all "
        f"that it names. To keep only that share, write: {printable(', '.join(rewritten))}"
    )


def any_of(names: Sequence[str]) -> Selection:
    """The selection of every member of the named sets, at a full share."""
    return lambda sets: {1.0: reduce(or_, map(sets, names), 0)}


def _join(how: Join, terms: list[Selection]) -> Selection:
    """The selection that combines the shares of several terms by `how`."""
    return lambda sets: reduce(partial(_join_two, how), (term(sets) for term in terms))


def _join_two(how: Join, first: Chosen, second: Chosen) -> Chosen:
    """Each member at the share that `how` makes of its two shares, where absent is 0."""
    ours, theirs = (
        [*chosen.items(), (0.0, ~reduce(or_, chosen.values(), 0))] for chosen in (first, second)
    )
    joined = defaultdict[float, int](int)
    for our_share, our_members in ours:
        for their_share, their_members in theirs:
            if (share := how(our_share, their_share)) and (members := our_members & their_members):
                joined[share] |= members
    return joined


def _remaining_share(whole: float, taken: float) -> float:
    return whole and round(whole - taken, 15)


def named_sets(
    word: str, meanings: Mapping[str, Sequence[str]], what: str, error: type[PokerError]
) -> Selection:
    """The selection that a word stands for, or else an error that suggests a correction.

    `meanings` has the sets that each word stands for, by its `plain_name`.
    """
    name = plain_name(word)
    if name in meanings:
        return any_of(meanings[name])
    stem = name.removesuffix("+")
    plus = "+" if name.endswith("+") else ""
    if stem in meanings:
        raise error(f"{quote(word)} has no order to be better in; list each {what} instead")
    if all(part in meanings for part in re.split(r"[+\s]+", word.lower().removesuffix("+"))):
        raise error(f"{quote(word)} needs a comma (or) or an & (and) between its words")
    from difflib import get_close_matches

    known = [name for name in meanings if not name.endswith("+")]
    close = get_close_matches(stem, known, 1)
    full_names = ", ".join(name for name in known if [name] == [n.lower() for n in meanings[name]])
    advice = f"did you mean {close[0]}{plus}?" if close else f"choose from {full_names}"
    raise error(f"{quote(word.removesuffix('+').strip())} is not a {what}; {advice}")


def plain_name(word: str) -> str:
    """A word in lower case, with `_` between its parts and any `+` at its end."""
    return re.sub(r"[\s_-]+", "_", word.lower()).replace("_+", "+")
