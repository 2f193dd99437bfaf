"""Lays a range's items over one another, and warns where other tools would do that differently."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from pokerodds.base.errors import RangeWarning, listing, quote, warn
from pokerodds.cards.card import HandBits

from .scanner import Item

Layers: TypeAlias = dict[float, HandBits]  # by weight; no hand is in two

_MOST_NAMED = 3


def lay(
    items: Sequence[Item], hands_of: Callable[[Item], HandBits], quietly: bool = False
) -> Layers:
    """A later item overrides an earlier one, so they are laid from the last to the first."""
    layers: Layers = {}
    taken = removed = 0
    attached: dict[str, HandBits] = {}  # what `!`s took, that PPT applies to the item before them
    overreach: dict[str, HandBits] = {}  # the same, once that item is passed
    wiped: dict[str, None] = {}
    doubts: dict[str, None] = {}
    for item in reversed(items):
        hands = hands_of(item)
        fresh = hands ^ hands & taken
        overruled = hands and not fresh and not hands & layers.get(item.weight, 0)
        if overruled and hands & removed != hands:
            wiped["!" * item.removes + item.text] = None
        if item.attached:
            attached[item.text] = attached.get(item.text, 0) | fresh
        elif attached or overreach:
            doubts |= {
                text: None for text, lost in overreach.items() if item.weight and lost & hands
            }
            overreach = dict([*overreach.items(), *attached.items()][-_MOST_NAMED:])
            attached = {}
        if fresh:
            layers[item.weight] = layers.get(item.weight, 0) | fresh
            taken |= fresh
            removed |= fresh if item.removes else 0
    if wiped and not quietly:
        warn(
            RangeWarning,
            f"a later item overrides the whole weight of {_named(wiped)}. ProPokerTools would keep "
            "the larger weight, and other tools the first; for that, put the wider item first",
        )
    if doubts:
        warn(
            RangeWarning,
            f"{_named('!' + text for text in doubts)} removes hands from every item before it. "
            "ProPokerTools applies it only to the one that it is attached to; for that, put that "
            "item first, and for this reading, put a comma before the !",
        )
    layers.pop(0, None)
    return layers


def _named(texts: Iterable[str]) -> str:
    names = [quote(text) for text in texts][::-1]
    return listing(names[:_MOST_NAMED] + ["others"] * (len(names) > _MOST_NAMED))
