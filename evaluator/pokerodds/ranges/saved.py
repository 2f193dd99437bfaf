"""Finds the ranges in a file that Equilab, PioSOLVER, TexasSolver or MonkerSolver saved.

Each format is turned into range text, so that one grammar reads them all.
"""

import os
import re
from collections import Counter
from typing import TypeAlias

from pokerodds.base.errors import RangeError, quote
from pokerodds.base.limits import MAX_NESTING, MAX_RANGE_FILE
from pokerodds.base.textfile import open_text
from pokerodds.rules.games import Game

from .scanner import blank_comments

Named: TypeAlias = list[tuple[tuple[str, ...], str]]  # each range's path of names, and its text

_EQUILAB_LINE = re.compile(r"[ \t]*+(\.++)([^{]*+)(\{.*)?").fullmatch
_PIO_KEY = re.compile(r"^[ \t]*+#(\w++)#(.*)", re.MULTILINE)
_TEXAS_RANGE = re.compile(r"^[ \t]*+set_range_(\w++)[ \t]*+(.*)", re.MULTILINE)
_WEIGHT = r"(?:\d(?:[.,]\d++)?+[eE][-+]\d{1,3}|[01](?:[.,]\d*+)?+|[.,]\d++)(?![\d.])"
_NUMBERS = r"(?:NaN|N/?A|[^\nA-DF-Za-df-z])*+"
_MONKER_HAND = r"[2-9TJQKAtjqka(][\w()]{1,17}+"
_MONKER_RNG = re.compile(rf"\s*+({_MONKER_HAND})[ \t]*+\n\s*+({_WEIGHT})[ \t]*+(?:;{_NUMBERS})?\n")
_MONKER_CSV = [
    re.compile(
        rf'[\s{gap}]*+"?({_MONKER_HAND})"? *+{gap} *+"?({weight})"? *+(?:{gap}{_NUMBERS})?\n'
    )
    for gap, weight in ((",", _WEIGHT.replace("[.,]", r"\.")), (";", _WEIGHT), ("\t", _WEIGHT))
]
_CSV_HEADER = re.compile(
    r'\s*+(?:sep=.\s*+)?"?(?:hand|combo|cards)\w*+"? *+[,;\t].*\n', re.IGNORECASE
)
_MOST_LISTED = 100


def saved_text(path: str | os.PathLike[str], name: str | None, game: Game) -> str:
    """The text of the file's only range, or of the one with that name."""
    if name is not None and not isinstance(name, str):
        raise RangeError(f"the name of a range is text, not {quote(name)}")
    with open_text(path) as source:
        text = source.stream.read(MAX_RANGE_FILE + 1)
    if len(text) > MAX_RANGE_FILE:
        raise RangeError(f"{source.name} is longer than the limit of {MAX_RANGE_FILE:,} characters")
    if not text.strip():
        raise RangeError(f"{source.name} is empty")
    text = blank_comments(text) if "[userdefined]" not in text[:200].lower() else text
    named = _equilab(text) or _pio(text) or _texas(text)
    if named:
        return _pick(named, name, source.name)
    if name is not None:
        raise RangeError(f"{source.name} holds one range and no names; leave out {quote(name)}")
    return _monker(text, game, source.name) or text.strip()


def _equilab(text: str) -> Named:
    """A line's dots give its depth among the folders."""
    if "{" not in text or not re.search(r"^[ \t]*+\.++[^{\n]*+\{", text, re.MULTILINE):
        return []
    named, folders = [], list[tuple[int, str]]()
    for line in filter(None, map(_EQUILAB_LINE, text.split("\n"))):
        depth = len(line[1])
        folders = [*(f for f in folders[:MAX_NESTING] if f[0] < depth), (depth, line[2].strip())]
        if line[3]:
            empty = not line[3].strip("{} \t")
            named.append((tuple(name for _, name in folders), "none" if empty else line[3]))
    return named


def _pio(text: str) -> Named:
    keys = _PIO_KEY.findall(text) if "#" in text else []
    named: Named = [((key,), hands) for key, hands in keys if re.fullmatch(r"(?i)range\d+", key)]
    return [((keys[0][0],), text)] if len(keys) == len(named) == 1 else named  # may be wrapped


def _texas(text: str) -> Named:
    found = _TEXAS_RANGE.findall(text) if "set_range_" in text else []
    return [((seat,), hands) for seat, hands in found]


def _pick(named: Named, name: str | None, file: str) -> str:
    """A range goes by its own name, or where that repeats, by any ending of its path."""
    paths = _numbered(["/".join(path) for path, _ in named])
    own = [path[-1] for path, _ in named]
    uses = Counter(own)
    shown = [name if uses[name] == 1 else path for name, path in zip(own, paths, strict=True)]
    if name is None:
        found = list(range(len(named)))
    else:
        ending = "/" + name.strip().replace("\\", "/").lower()
        found = [at for at, label in enumerate(shown) if label == name]
        found = found or [at for at, p in enumerate(paths) if f"/{p}".lower().endswith(ending)]
    if len(found) == 1:
        return named[found[0]][1].strip()
    choices = [shown[at] for at in found] or shown
    listed = ", ".join(choices[:_MOST_LISTED]) + ", ..." * (len(choices) > _MOST_LISTED)
    called = "" if name is None else f" named {quote(name)}"
    held = f"{len(found)} ranges" if found else "no range"
    advice = "choose one, with name= or as @file#name"
    raise RangeError(f"{file} holds {held}{called}; {advice}: {listed}")


def _numbered(paths: list[str]) -> list[str]:
    """Two ranges in one folder can have the same name."""
    totals, seen = Counter(paths), Counter[str]()
    numbered = []
    for path in paths:
        seen[path] += 1
        numbered.append(path if totals[path] == 1 else f"{path} ({seen[path]})")
    return numbered


def _monker(text: str, game: Game, file: str) -> str | None:
    """A hand and its weight, on two lines or in a row of CSV. The EV is left out."""
    header = _CSV_HEADER.match(text)
    start, text = header.end() if header else 0, text.rstrip(",; \t\n") + "\n"
    row = next((form for form in (_MONKER_RNG, *_MONKER_CSV) if form.match(text, start)), None)
    if row is None:
        return None
    in_brackets = row is _MONKER_RNG and ("(" in text or not game.has_combos)
    items = []
    while found := row.match(text, start):
        hand = _with_suit_variables(found[1]) if in_brackets else found[1]
        items.append(f"{hand}:{found[2].replace(',', '.')}")
        start = found.end()
    if rest := text[start:].lstrip():
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        raise RangeError(
            f"line {line:,} of {file}, {quote(rest[:80].splitlines()[0])}, is not a hand with a "
            "weight from 0 to 1, as the lines before it are"
        )
    return ", ".join(items)


def _with_suit_variables(hand: str) -> str:
    """23(JA) is 2w3xJyAy: a bracket's cards share a suit, and all else has a suit of its own."""
    groups = re.findall(r"\([2-9TJQKA]+\)|[2-9TJQKA]", hand)
    if "".join(groups) != hand or len(groups) > 4:
        return hand
    suited = zip(groups, "wxyz", strict=False)
    return "".join(rank + suit for group, suit in suited for rank in group.strip("()"))
