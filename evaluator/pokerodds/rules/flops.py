"""Sets of flops, by their texture or listed, and the classes that they fall into by suits."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import Any, cast

from pokerodds.base.display import Tabular
from pokerodds.base.errors import DealError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.limits import MAX_RANGE_FILE, first_items
from pokerodds.base.selections import EVERYTHING, read_selection
from pokerodds.cards.card import (
    BITS,
    Cards,
    CardSet,
    card_set,
    cards_in,
    in_suit,
    ranks_in,
    spell,
    union,
)
from pokerodds.cards.notation import RANK_WORDS, RANKS
from pokerodds.cards.suits import ALL_TWINS, Twins, class_leaders

from .games import Game, count_cards, find_game

MAX_FLOPS = 22_100

_SUIT_TEXTURES = {1: "monotone", 2: "two_tone", 3: "rainbow"}
_RANK_TEXTURES = {1: "trips", 2: "paired", 3: "unpaired"}
_HIGH_CARDS = [f"{rank}_high" for rank in RANKS]
_STARTS_WITH_A_CARD = re.compile(r"(?i)\s*\[?(?:10|[2-9TJQKA])[cdhs♣♦♥♠](?!igh)").match


class Flops(FrozenMap[str, int], Tabular):
    __slots__ = ()
    _view = "flops.FlopsView"

    def __repr__(self) -> str:
        if len(self) <= 12:
            return super().__repr__()
        return f"<{len(self):,} flops that stand for {sum(self.values()):,}>"


def flops(which: str | Iterable[Cards] = "all", game: str = "holdem") -> Flops:
    """One flop of each set that differ only by suits, and how many it stands for.

    `which` joins textures as a filter does, as in "monotone,paired&A_high". Flops that are listed
    stand for themselves alone.
    """
    found = flop_classes(which, find_game(game), 0, ALL_TWINS)
    return Flops((spell(flop), count) for flop, count in found.items())


def flop_classes(
    which: str | Iterable[Cards], game: Game, seen: CardSet, twins: Twins
) -> dict[CardSet, int]:
    """Flops that swaps of the twins turn into each other are one. None has a seen card."""
    if not game.has_board:
        raise DealError(f"{game.name} has no flop")
    listed = _listed(which)
    if listed is not None:
        for flop in listed:
            places = {f"the flop {spell(flop)}": flop, "the known or dead cards": seen}
            game.check_in_deck(union(places))
        return dict.fromkeys(listed, 1)
    selection = read_selection(cast(str, which), _meanings(), "set of flops", DealError)
    chosen = selection(_textures().__getitem__)
    every = flops_in(game.deck & ~seen)
    sizes = Counter(class_leaders(every, twins))
    found = {flop: sizes[flop] for flop in every if flop in sizes and chosen >> _kind(flop) & 1}
    if not found:
        raise DealError(f"no flop is {quote(which)}")
    return found


@lru_cache(4)
def flops_in(deck: CardSet) -> Sequence[CardSet]:
    """From the highest cards down, which is colex order backwards."""
    return array("Q", map(sum, combinations([BITS[card] for card in cards_in(deck)], 3)))


def _listed(which: str | Iterable[Cards]) -> list[CardSet] | None:
    """None for the names of textures."""
    if isinstance(which, str):
        lines = list(filter(str.strip, re.split(r"[,;\n]", which[:MAX_RANGE_FILE])))
        if not lines or not _STARTS_WITH_A_CARD(lines[0]):
            return None
        several = [w for one in lines for w in (one.split() if len(one.split()[0]) > 5 else [one])]
        items: list[Any] | None = [which] if len(which) < 13 and len(lines) == 3 else several
    else:
        items = first_items(which, MAX_FLOPS + 1)
    if not items or len(items) > MAX_FLOPS:
        wanted = f"a set of flops such as 'monotone', or a list of up to {MAX_FLOPS:,}"
        raise DealError(f"give {wanted}, not {quote(which)}")
    listed = list(map(card_set, items))
    for item, flop in zip(items, listed, strict=True):
        if flop.bit_count() != 3:
            raise DealError(f"{quote(item)} has {count_cards(flop.bit_count())}, but a flop has 3")
    return listed


def _kind(flop: CardSet) -> int:
    ranks = ranks_in(flop)
    suits = sum([bool(in_suit(flop, suit)) for suit in range(4)])
    return _kind_number(ranks.bit_length() - 1, ranks.bit_count(), suits)


def _kind_number(top: int, ranks: int, suits: int) -> int:
    return 16 * top + 4 * ranks + suits


@cache
def _textures() -> dict[str, int]:
    """Each one's kinds of flop, as bits."""
    textures = defaultdict[str, int](int)
    for top, ranks, suits in product(range(13), _RANK_TEXTURES, _SUIT_TEXTURES):
        for name in (EVERYTHING, _SUIT_TEXTURES[suits], _RANK_TEXTURES[ranks], _HIGH_CARDS[top]):
            textures[name] |= 1 << _kind_number(top, ranks, suits)
    return textures


def _meanings() -> dict[str, list[str]]:
    names = (EVERYTHING, *_SUIT_TEXTURES.values(), *_RANK_TEXTURES.values())
    meanings = {name: [name] for name in names} | {"twotone": ["two_tone"]}
    for rank, name in enumerate(_HIGH_CARDS):
        for word in (name.lower(), f"{RANK_WORDS[rank]}_high"):
            meanings |= {word: [name], word + "+": _HIGH_CARDS[rank:]}
    return meanings
