"""Reads a choice among named sets, such as "top_pair+,flush_draw&!gutshot".

A comma is or, `&` is and, `!` is not, and brackets group. The sets are the bits of ints.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import TypeAlias

from .errors import PokerError, quote
from .limits import MAX_CARD_TEXT, MAX_NESTING

Lookup: TypeAlias = Callable[[str], int]
Selection: TypeAlias = Callable[[Lookup], int]  # given each name's set, the chosen set

EVERYTHING = "all"  # the name that `!` takes its sets out of

_TOKEN = re.compile(r"\s*+(?:([^\s,&!()+](?:[^,&!()+]*[^\s,&!()+])?)\s*+(\+?)|(\S))")


def read_selection(
    text: str, meanings: Mapping[str, Sequence[str]], what: str, error: type[PokerError]
) -> Selection:
    """`meanings` has the sets that each word stands for, by its lower-case name, with any `+`."""
    if not isinstance(text, str) or len(text) > MAX_CARD_TEXT:
        raise error(f"{quote(text)} is not a {what}, as text of up to {MAX_CARD_TEXT:,} characters")
    tokens = _TOKEN.findall(text.strip().rstrip(","))[::-1]

    def take(mark: str) -> bool:
        return bool(tokens and tokens[-1][2] == mark and tokens.pop())

    def either(depth: int) -> Selection:
        terms = [both(depth)]
        while take(","):
            terms.append(both(depth))
        return lambda sets: reduce(or_, (term(sets) for term in terms))

    def both(depth: int) -> Selection:
        terms = [one(depth)]
        while take("&") or (tokens and tokens[-1][2] == "!"):
            terms.append(one(depth))
        return lambda sets: reduce(and_, (term(sets) for term in terms))

    def one(depth: int) -> Selection:
        if depth > MAX_NESTING:
            raise error(f"{quote(text)} is nested too deeply; the limit is {MAX_NESTING}")
        if take("!"):
            inner = one(depth + 1)
            return lambda sets: sets(EVERYTHING) & ~inner(sets)
        if take("("):
            inner = either(depth + 1)
            if not take(")"):
                raise error(f"a bracket in {quote(text)} is never closed")
            return inner
        word, plus, mark = tokens.pop() if tokens else ("", "", "")
        if not word:
            where = f"before {mark!r}" if mark else "at its end"
            raise error(f"{quote(text)} lacks a {what} {where}")
        names = _meaning(word, plus, meanings, what, error)
        return lambda sets: reduce(or_, map(sets, names), 0)

    selection = either(0)
    if tokens:
        found = quote("".join(tokens[-1]))
        raise error(f"{found} in {quote(text)} needs a comma (or) or an & (and) before it")
    return selection


def _meaning(
    word: str, plus: str, meanings: Mapping[str, Sequence[str]], what: str, error: type[PokerError]
) -> Sequence[str]:
    name = re.sub(r"[\s_-]+", "_", word.lower())
    if name + plus in meanings:
        return meanings[name + plus]
    if name in meanings:
        raise error(f"{quote(word + plus)} has no order to be better in; list each {what} instead")
    from difflib import get_close_matches

    known = [name for name in meanings if not name.endswith("+")]
    close = get_close_matches(name, known, 1)
    full_names = ", ".join(name for name in known if [name] == [n.lower() for n in meanings[name]])
    advice = f"did you mean {close[0]}{plus}?" if close else f"choose from {full_names}"
    raise error(f"{quote(word)} is not a {what}; {advice}")
