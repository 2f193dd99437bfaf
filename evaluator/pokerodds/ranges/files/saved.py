"""Finds the ranges in a file, by the program that saved it, and picks one of them."""

import json
import re
from collections import Counter
from contextlib import suppress

from pokerodds.base.errors import Hint, PokerError, RangeError, listing, quote, warn
from pokerodds.base.limits import MAX_NESTING
from pokerodds.cards.notation import RANKS
from pokerodds.io.text import File, read_whole
from pokerodds.ranges.scanner import blank_comments
from pokerodds.rules.games import Game

from .columns import IS_FOLD, NamedRanges, looks_like_hands
from .grids import read_grids
from .tables import FIGURES, HAND, WEIGHT, read_table

# "..UTG open {QQ+,AKs}", or a folder's line, which has no braces.
_EQUILAB_LINE = re.compile(r"[ \t]*+(\.++)([^{]*+)(\{.*)?").fullmatch
_PIO_KEY = re.compile(r"^[ \t]*+#(\w++)#(.*)", re.MULTILINE)  # "#Range0#QQ+,AKs"
# TexasSolver's "set_range_ip QQ+,AKs".
_TEXAS_RANGE = re.compile(r"^[ \t]*+set_range_(\w++)[ \t]*+(.*)", re.MULTILINE)
# A line such as "AKs", and then one such as "0.5;1250" with its weight and its EV.
_MONKER_RNG = re.compile(rf"\s*+({HAND})[ \t]*+\n\s*+({WEIGHT})[ \t]*+(?:;{FIGURES})?\n")
# An Omaha hand with a weight after it: "AsAhKsKh:0.5" or "(AK)(QJ),1".
_WHOLE_HAND = re.compile(r"\s*+((?:\(?[2-9TJQKA][cdhs]?\)?){4,6})(?:\n\s*[01.]|[:,;\t])").match
# A text whose rows are all like "AKs,75".
_PERCENT_ROWS = re.compile(
    r"(?>\s*+[2-9TJQKA]{2}\w{0,2}+ *+[,;\t] *+\d{1,3} *+(?:\n|\Z))++\s*+"
).fullmatch
_HAS_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0e-\x19]").search
# The title of a PioViewer chart, or a line of 169 numbers.
_PIO_CHART = re.compile(
    r"(?im)\A\W*+(?:PreflopChart|PioViewer)|^[ \t]*+(?:[\d.]++[ \t]++){168}"
).search
# A line of 13 or more cells, of which some are empty.
_GRID_ROW = re.compile(r"(?m)^(?=.*([,;\t])\1)(?:[^,;\t\n]*+[,;\t]){12}").search
_UNSUITED = re.compile(r"\b([2-9TJQKA])(?!\1)[2-9TJQKA]\b").search  # "AK", with no s or o


def saved_text(path: File, name: str | None, game: Game) -> str:
    """The text of the file's only range, or of the one with that name."""
    if name is not None and not isinstance(name, str):
        raise RangeError(f"the name of a range is text, not {quote(name)}")
    file, text = read_whole(path, RangeError)
    _refuse_other_formats(text, file)
    text = blank_comments(text) if "[userdefined]" not in text[:200].lower() else text
    try:
        named = _read_equilab(text) or _read_pio(text) or _read_texas_solver(text)
        named = named or read_grids(text, file, len(RANKS) - game.high.lowest_rank)
        named = named or read_table(text, file, by_name=name is not None)
    except PokerError as error:
        raise RangeError(error.reason, error.hint, excerpt=error.excerpt) from None
    if not named and name is not None:
        advice = f"leave out {quote(name)}, or if it is a table, name its columns in a first line"
        raise RangeError(f"{file} holds one range and no names; {advice}")
    text = _pick_range(named, name, file) if named else text
    # Other games' hands would be read as patterns, or refused for some lesser fault.
    if hand := _WHOLE_HAND(text):
        size = len(re.findall("[2-9TJQKA]", hand[1]))
        if size != game.hole and (game.has_combos or named or _MONKER_RNG.match(text)):
            raise RangeError(f"{file} has hands such as {hand[1]}", game.hint(size))
    return text if named else _read_monker(text, game, file) or _read_plain_text(text, file)


def _refuse_other_formats(text: str, file: str) -> None:
    advice = "copy the range from its program as text, or export it as CSV"
    if _HAS_CONTROL_CHARACTER(text[:1000]):
        raise RangeError(f"{file} is a binary file, as GTO+ and solvers save; {advice}")
    if re.match(r'\s*+[\[{][\s\[{]*+"', text):
        with suppress(json.JSONDecodeError, RecursionError):
            json.JSONDecoder().raw_decode(text.lstrip())
            raise RangeError(f"{file} is JSON, for which ranges have no common layout; {advice}")


def _read_plain_text(text: str, file: str) -> str:
    """The file as plain range text. Raises or warns if it looks like a chart or a table."""
    is_mixed = re.search(r"[A-DF-Za-df-z]", text) or len(text.split()) % 169 == 0
    if _PIO_KEY.match(text.lstrip()) or (is_mixed and _PIO_CHART(text[:100_000])):
        raise RangeError(
            f"{file} looks like a PioViewer chart or tree, with no range of 1,326 weights; copy "
            "the range from PioViewer as text"
        )
    numbers = re.findall(r"[,;\t] *(\d+)", text) if _PERCENT_ROWS(text) else []
    advice = "If they are percentages, add a first line that says hand,percent"
    if not all(map(looks_like_hands, numbers)):
        raise RangeError(f"the numbers in {file} are not weights from 0 to 1. {advice}")
    if any(number[0] != number[1] for number in numbers):
        warn(f"the numbers in {file} are read as hands. {advice}")
    if _GRID_ROW(start := text[:10_000]) and (hand := _UNSUITED(start)):
        warn(
            f"{file} has empty cells, but not the shape of a grid, so {hand[0]} is both suited and "
            "offsuit. If it is a grid, give it all its rows, and the ranks along its top and side"
        )
    return text.strip()


def _read_equilab(text: str) -> NamedRanges:
    """The ranges that Equilab saved. A line's dots give its depth among the folders."""
    if "{" not in text or not re.search(r"^[ \t]*+\.++[^{\n]*+\{", text, re.MULTILINE):
        return []
    named, folders = [], list[tuple[int, str]]()
    for line in filter(None, map(_EQUILAB_LINE, text.split("\n"))):
        depth = len(line[1])
        folders = [(level, name) for level, name in folders[:MAX_NESTING] if level < depth]
        folders.append((depth, line[2].strip()))
        if line[3]:
            empty = not line[3].strip("{} \t")
            named.append((tuple(name for _, name in folders), "none" if empty else line[3]))
    return named


def _read_pio(text: str) -> NamedRanges:
    """The ranges under the #Range0# and #Range1# keys of a PioSOLVER configuration."""
    keys = _PIO_KEY.findall(text) if "#" in text else []
    named: NamedRanges = [
        ((key,), hands) for key, hands in keys if re.fullmatch(r"(?i)range\d+", key)
    ]
    return [((keys[0][0],), text)] if len(keys) == len(named) == 1 else named  # may be wrapped


def _read_texas_solver(text: str) -> NamedRanges:
    """The ranges that a TexasSolver script sets for each seat."""
    settings = _TEXAS_RANGE.findall(text) if "set_range_" in text else []
    return [((seat,), hands) for seat, hands in settings]


def _pick_range(named: NamedRanges, name: str | None, file: str) -> str:
    """The text of the range with this name, or with no name given, of the only one.

    A range goes by its last name, or where that repeats, by any ending of its path, or failing
    that, by a folder that holds nothing else.
    """
    paths = _number_repeats(["/".join(path) for path, _ in named])
    last_names = [path[-1] for path, _ in named]
    uses = Counter(last_names)
    shown = [
        last if uses[last] == 1 else path for last, path in zip(last_names, paths, strict=True)
    ]
    if name is None:
        matches = list(range(len(named)))
    else:
        ending = "/" + name.strip().replace("\\", "/").lower()
        lowered = [f"/{path}".lower() for path in paths]
        matches = (
            [index for index, label in enumerate(shown) if label == name]
            or [index for index, path in enumerate(lowered) if path.endswith(ending)]
            or [index for index, path in enumerate(lowered) if f"{ending}/" in path]
        )
    if len(matches) == 1:
        _warn_about_choice(last_names[matches[0]], last_names, is_alone=name is None, file=file)
        return named[matches[0]][1].strip()
    choices = [shown[index] for index in matches] or shown
    called = "" if name is None else f" named {quote(name)}"
    held = f"{len(matches)} ranges" if matches else "no range"
    raise RangeError(f"{file} holds {held}{called}", Hint("name", tuple(choices)))


def _warn_about_choice(chosen: str, names: list[str], is_alone: bool, file: str) -> None:
    """Warns if the chosen range is only the folds, or leaves out hands of a mixed action."""
    if is_alone and IS_FOLD(chosen):
        warn(f"the only hands that {file} marks are its folds, so those are the range")
    word = re.escape(chosen)
    # A mixed action that includes the chosen one, such as "raise/call" or "raise 50%".
    is_mixed = re.compile(rf"(?i)(?:.*/ *)?{word}(?: */.*|[ :]*[\d.]+ ?%.*)|.*/ *{word}").fullmatch
    if mixed := [quote(name) for name in dict.fromkeys(names) if is_mixed(name[:100])]:
        warn(f"{quote(chosen)} leaves out the hands that {file} marks {listing(mixed[:5])}")


def _number_repeats(paths: list[str]) -> list[str]:
    """The paths, with a number after those that repeat, as names in one folder can."""
    totals, seen = Counter(paths), Counter[str]()
    numbered = []
    for path in paths:
        seen[path] += 1
        numbered.append(path if totals[path] == 1 else f"{path} ({seen[path]})")
    return numbered


def _read_monker(text: str, game: Game, file: str) -> str:
    """The range text for a MonkerSolver .rng file, or "" for any other text.

    A hand is on one line, and on the next are its weight and its EV, which is left out.
    """
    start, text, items = 0, text.rstrip(",; \t\n") + "\n", []
    in_brackets = "(" in text or not game.has_combos
    while entry := _MONKER_RNG.match(text, start):
        hand = _with_suit_variables(entry[1]) if in_brackets else entry[1]
        items.append(f"{hand}:{entry[2].replace(',', '.')}")
        start = entry.end()
    if items and (rest := text[start:].lstrip()):
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        raise RangeError(
            f"line {line:,} of {file}, {quote(rest[:80].splitlines()[0])}, is not a hand with a "
            "weight from 0 to 1, as the lines before it are"
        )
    return ", ".join(items)


def _with_suit_variables(hand: str) -> str:
    """MonkerSolver's hand with suit variables, such as 2w3xJyAy for 23(JA).

    A bracket's cards share a suit, and every other card has a different one.
    """
    groups = re.findall(r"\([2-9TJQKA]+\)|[2-9TJQKA]", hand)
    if "".join(groups) != hand or len(groups) > 4:
        return hand
    suited = zip(groups, "wxyz", strict=False)
    return "".join(rank + suit for group, suit in suited for rank in group.strip("()"))
