"""Lays a range's items over one another, and warns where other tools would do that differently."""

from collections.abc import Callable, Iterable, Sequence

from pokerodds.base.errors import listing, quote, warn
from pokerodds.cards.card import HandBits

from .scanner import Item
from .weights import Layers

_MOST_NAMED = 3


def lay(
    items: Sequence[Item], hands_of: Callable[[Item], HandBits], quietly: bool = False
) -> Layers:
    """A later item overrides an earlier one. So they are laid from the last to the first, and each
    gives its weight to those of its hands that are still free."""
    layers: Layers = {}
    taken = removed = 0
    overruled, removals = list[str](), _Removals()
    for item in reversed(items):
        hands = hands_of(item)
        free = hands ^ hands & taken
        removals.meet(item, hands, free)
        if free:
            layers[item.weight] = layers.get(item.weight, 0) | free
            taken |= free
            removed |= free if item.removes else 0
        elif not hands & layers.get(item.weight, 0) and hands & removed != hands:
            # No hand has this item's weight, and that is not because a `!` took them all.
            overruled.append("!" * item.removes + item.text)
    if overruled and not quietly:
        warn(
            f"a later item overrides the whole weight of {_named(overruled)}. ProPokerTools would "
            "keep the larger weight, and other tools the first; for that, put the wider item first"
        )
    elif items[0].removes and not quietly:
        warn(f"{_named(['!' + items[0].text])} removes nothing, as it comes first; put it last")
    if removals.far_reaching:
        warn(
            f"{_named(removals.far_reaching)} removes hands from every item before it. "
            "ProPokerTools applies it only to the one that it is attached to; for that, put that "
            "item first, and for this reading, put a comma before the !"
        )
    layers.pop(0, None)
    return layers


class _Removals:
    """Finds each `!` that takes hands from items before the one that it is attached to, as that of
    "KK,QQ+!KK" does. It meets the items from the last to the first."""

    def __init__(self) -> None:
        self.far_reaching: list[str] = []
        self._waiting: dict[str, HandBits] = {}  # what each took, until its own item is met
        self._passed: dict[str, HandBits] = {}  # and after that

    def meet(self, item: Item, hands: HandBits, free: HandBits) -> None:
        if item.attached:
            self._waiting[item.text] = self._waiting.get(item.text, 0) | free
        elif self._waiting or self._passed:
            if item.weight:
                self.far_reaching += [f"!{t}" for t, took in self._passed.items() if took & hands]
            # Only the nearest are followed, as a set of hands can take megabytes.
            self._passed = dict([*self._passed.items(), *self._waiting.items()][-_MOST_NAMED:])
            self._waiting = {}


def _named(texts: Iterable[str]) -> str:
    """They were met from the last to the first."""
    names = [quote(text) for text in dict.fromkeys(texts)][::-1]
    return listing(names[:_MOST_NAMED] + ["others"] * (len(names) > _MOST_NAMED))
