"""Lays a range's items over one another, and warns where other tools would do that differently."""

from collections.abc import Callable, Iterable, Sequence

from pokerodds.base.errors import listing, quote, warn
from pokerodds.cards.card import HandBits

from .scanner import Item
from .weights import Layers

_MOST_NAMED = 3  # items that one warning names


def overlay_items(
    items: Sequence[Item], hands_of: Callable[[Item], HandBits], quietly: bool = False
) -> Layers:
    """The hands at each weight, where a later item overrides an earlier one.

    The items are laid from the last to the first, and each gives its weight to those of its hands
    that no later item has taken.
    """
    layers: Layers = {}
    taken = removed = 0
    overruled, removals = list[str](), _Removals()
    for item in reversed(items):
        hands = hands_of(item)
        free = hands ^ hands & taken
        removals.visit(item, hands, free)
        if free:
            layers[item.weight] = layers.get(item.weight, 0) | free
            taken |= free
            removed |= free if item.removes else 0
        elif not hands & layers.get(item.weight, 0) and hands & removed != hands:
            # No hand has this item's weight, and that is not because a `!` took them all.
            overruled.append(f"!{item.text}" if item.removes else item.text)
    if overruled and not quietly:
        warn(
            f"a later item overrides the whole weight of {_list_items(overruled)}. ProPokerTools "
            "would keep the larger weight, and other tools the first; for that, put the wider item "
            "first"
        )
    elif items[0].removes and not quietly:
        warn(
            f"{_list_items(['!' + items[0].text])} removes nothing, as it comes first; put it last"
        )
    if removals.far_reaching:
        warn(
            f"{_list_items(removals.far_reaching)} removes hands from every item before it. "
            "ProPokerTools applies it only to the one that it is attached to; for that, put that "
            "item first, and for this reading, put a comma before the !"
        )
    layers.pop(0, None)
    return layers


class _Removals:
    """Finds each `!` that removes hands from more than the item that it is attached to.

    The `!` of "KK,QQ+!KK" is one. The items must be visited from the last to the first.
    """

    def __init__(self) -> None:
        self.far_reaching: list[str] = []
        # The hands that each `!` removed, before and after the item it is attached to is visited.
        self._waiting: dict[str, HandBits] = {}
        self._passed: dict[str, HandBits] = {}

    def visit(self, item: Item, hands: HandBits, free: HandBits) -> None:
        """Takes the next item, with its hands and those of them that no later item has."""
        if item.attached:
            self._waiting[item.text] = self._waiting.get(item.text, 0) | free
        elif self._waiting or self._passed:
            if item.weight:
                for text, removed in self._passed.items():
                    if removed & hands:
                        self.far_reaching.append(f"!{text}")
            # Only the nearest are followed, as a set of hands can take megabytes.
            self._passed = dict([*self._passed.items(), *self._waiting.items()][-_MOST_NAMED:])
            self._waiting = {}


def _list_items(texts: Iterable[str]) -> str:
    """The items as a list for a warning, in written order. `texts` runs from last to first."""
    names = [quote(text) for text in dict.fromkeys(texts)][::-1]
    if len(names) > _MOST_NAMED:
        names = [*names[:_MOST_NAMED], "others"]
    return listing(names)
