"""Plain patterns, such as AAxx and JT98ss: a rank, `*` or `x` for each hole card, and a shape.

Here x is any card, and the suffix is a shape of suits. ProPokerTools reads both as suits, so text
that could be meant either way is refused.
"""

from pokerodds.base.errors import warn
from pokerodds.cards.card import FULL_DECK
from pokerodds.cards.combos import of_rank
from pokerodds.cards.notation import RANKS
from pokerodds.ranges.cursor import BadItem

from .slots import Slot, Slots, why_impossible

# By hand size: how many cards each suit has.
_SHAPES = {
    4: {"ds": ["22"], "ss": ["211"], "r": ["1111"]},
    5: {"ds": ["221", "32"], "ss": ["2111", "311"]},
    6: {"ds": ["2211", "321", "33"], "ss": ["3111"]},
}


def read_plain(symbols: str, suffix: str, size: int, alone: bool) -> list[list[Slots]]:
    """The conditions of a plain pattern, or an empty list if the text is not plain.

    Each condition is a list of patterns, of which a hand must fit one. The text is `alone` if it is
    the whole item, with no operator next to it.
    """
    symbols, suffix = symbols.upper().replace("10", "T").replace("X", "x"), suffix.lower()
    wild = symbols.replace("x", "*")
    if len(symbols) != size or suffix in ("s", "o"):
        _refuse_near_miss(symbols, suffix, size)
        return []
    if symbols.count("x") > 1 and not suffix:
        if not alone and not symbols.strip("x"):
            return []
        if not alone:
            raise BadItem(
                f"could mean two things here; write {wild} for any cards, or start the range with "
                "ppt: for suited ones"
            )
        if "x" in symbols.rstrip("x"):
            warn(f"{symbols} is read as {wild}; for x as a suit, write ppt:{symbols}")
    ranks = tuple(Slot(of_rank(RANKS.index(symbol))) for symbol in wild.replace("*", ""))
    if reason := why_impossible(ranks):
        raise BadItem(reason)
    if not suffix:
        return [[ranks]]
    if suffix not in _SHAPES[size]:
        raise BadItem(f"cannot be rainbow: {size} cards always repeat a suit")
    return [[ranks], [_of_shape(counts) for counts in _SHAPES[size][suffix]]]


def _refuse_near_miss(symbols: str, suffix: str, size: int) -> None:
    """Refuses text that is nearly a plain pattern, and means something else to ProPokerTools.

    AAds and Axx are plain but for their length, and AKs is hold'em's way to say suited.
    """
    ranks = symbols.rstrip("x")
    if "x" in ranks or not 1 < len(symbols) <= size or not ranks.strip("*"):
        return
    if suffix in ("s", "o"):
        if ranks != symbols or "*" in ranks or len(ranks) != 2 or ranks[0] == ranks[1]:
            return
        other = f"{ranks[0]}w{ranks[1]}{'w' if suffix == 's' else 'y'}"
    elif suffix or len(symbols) - len(ranks) > 1:
        other = ranks.ljust(size, "*") + suffix
    else:
        return
    advice = f"write {other}, or for ProPokerTools' reading, ppt:{symbols}{suffix}"
    raise BadItem(f"could mean two things; {advice}")


def _of_shape(counts: str) -> Slots:
    """The pattern for a shape of suits: "211" is two cards of one suit and one each of two more."""
    letters = "".join(letter * int(count) for letter, count in zip("wxyz", counts, strict=False))
    return tuple(Slot(FULL_DECK, suit_variable=letter) for letter in letters)
