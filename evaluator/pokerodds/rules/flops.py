"""Sets of flops, chosen by texture or listed, and their classes under suit isomorphism."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import Any, cast

from pokerodds.base.errors import DealError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.limits import MAX_RANGE_FILE, MIN_WEIGHT, first_items, real_number
from pokerodds.base.results import Tabular
from pokerodds.base.selections import EVERYTHING, Selection, named_sets, read_selection
from pokerodds.cards.card import (
    BITS,
    Cards,
    CardSet,
    card_set,
    cards_in,
    format_cards,
    in_suit,
    ranks_in,
    union,
)
from pokerodds.cards.notation import RANK_WORDS, RANKS
from pokerodds.cards.suits import ALL_ISOMORPHIC, IsomorphicSuits, canonical_forms

from .games import Game, count_cards, find_game

MAX_FLOPS = 22_100

_SUIT_TEXTURES = {1: "monotone", 2: "two_tone", 3: "rainbow"}
_RANK_TEXTURES = {1: "trips", 2: "paired", 3: "unpaired"}
_HIGH_CARDS = [f"{rank}_high" for rank in RANKS]
_STARTS_WITH_A_CARD = re.compile(r"(?i)\s*\[?(?:10|[2-9TJQKA])[cdhs♣♦♥♠](?!igh)").match
_COMMENT = re.compile(r"(?m)(?:^|\s)#.*")
_MAX_FLOP_WEIGHT = 1e12


class Flops(FrozenMap[str, float], Tabular):
    """A mapping from each flop's text to its weight, or how many flops it stands for."""

    __slots__ = ()
    _view = "studies.flops.FlopsView"

    def __repr__(self) -> str:
        if len(self) <= 12:
            return super().__repr__()
        return f"<{len(self):,} flops that stand for {sum(self.values()):,g}>"


def flops(which: str | Iterable[Cards] = "all", game: str = "holdem") -> Flops:
    """One flop of each set that differ only by suits, and how many it stands for.

    `which` joins textures as a filter does, as in "monotone,paired&A_high". Flops that are listed
    stand for themselves alone, or for their weights: "Ks7d2c:1.5", or in a mapping.
    """
    classes = flop_classes(which, find_game(game), 0, ALL_ISOMORPHIC)
    return Flops((format_cards(flop), count) for flop, count in classes.items())


def flop_classes(
    which: str | Iterable[Cards], game: Game, seen: CardSet, isomorphic_suits: IsomorphicSuits
) -> dict[CardSet, float]:
    """The canonical flop of each class that `which` selects, with the class's weight.

    A class is the flops that swaps of isomorphic suits turn into each other. None has a `seen`
    card.
    """
    if not game.has_board:
        raise DealError(f"{game.name} has no flop")
    listed = _read_flop_list(which)
    if listed is not None:
        for flop in listed:
            in_play = {f"the flop {format_cards(flop)}": flop, "the known or dead cards": seen}
            game.check_in_deck(union(in_play))
        return listed
    selection = read_selection(cast(str, which), _read_texture, "set of flops", DealError)
    chosen = selection(_textures(game.high.lowest_rank).__getitem__)
    live_flops, classes = flops_in(game.deck & ~seen), dict[CardSet, float]()
    sizes = Counter(canonical_forms(live_flops, isomorphic_suits))
    for flop in filter(sizes.__contains__, live_flops):
        for share, kinds in chosen.items():
            if kinds >> _kind(flop) & 1:
                classes[flop] = sizes[flop] if share == 1 else sizes[flop] * share
    if not classes:
        raise DealError(f"no flop is {quote(which)}")
    return classes


@lru_cache(4)
def flops_in(deck: CardSet) -> Sequence[CardSet]:
    """Every flop of the deck, from the highest cards down, which is colex order backwards."""
    return array("Q", map(sum, combinations([BITS[card] for card in cards_in(deck)], 3)))


def _read_flop_list(which: str | Iterable[Cards]) -> dict[CardSet, float] | None:
    """Each listed flop with its weight, or None if `which` names textures instead."""
    if isinstance(which, str):
        text = _COMMENT.sub("", re.sub(r"[ \t]*+:[ \t]*+", ":", which[:MAX_RANGE_FILE]))
        lines = [line.strip() for line in re.split(r"[,;\n]", text) if line.strip()]
        if not lines or not _STARTS_WITH_A_CARD(lines[0]):
            return None
        items: list[Any] | None
        if len(text) < 13 and len(lines) == 3:  # one flop, with separators between its cards
            items = [text]
        else:
            items = []
            for line in lines:
                words = line.split()
                items += words if len(words[0]) > 5 else [line]  # whole flops, or one flop's cards
    else:
        items = first_items(which, MAX_FLOPS + 1)
    if not items or len(items) > MAX_FLOPS:
        wanted = f"a set of flops such as 'monotone', or a list of up to {MAX_FLOPS:,}"
        raise DealError(f"give {wanted}, not {quote(which)}")
    listed = dict[CardSet, float]()
    for item in items:
        flop, weight = _read_weighted_flop(item, which[item] if isinstance(which, Mapping) else 1)
        if listed.setdefault(flop, weight) != weight:
            raise DealError(
                f"the flop {format_cards(flop)} has two weights, {listed[flop]} and {weight}"
            )
    if not any(listed.values()):
        raise DealError(f"every flop of {quote(which)} has a weight of 0")
    return {flop: weight for flop, weight in listed.items() if weight}


def _read_weighted_flop(item: Cards, weight: Any) -> tuple[CardSet, float]:
    """One flop and its weight. Text can carry the weight, as in PioSOLVER's "Ks7d2c:1.5"."""
    cards = item
    if isinstance(item, str) and ":" in item:
        cards, _, weight = item.partition(":")
        with suppress(ValueError):
            weight = float(weight)
    flop = card_set(cards)
    if flop.bit_count() != 3:
        raise DealError(f"{quote(item)} has {count_cards(flop.bit_count())}, but a flop has 3")
    least = 0 if weight == 0 else MIN_WEIGHT
    checked = real_number(f"the weight of {format_cards(flop)}", weight, least, _MAX_FLOP_WEIGHT)
    return flop, weight if type(weight) is int else checked


def _kind(flop: CardSet) -> int:
    """The flop's kind, which is all that a texture depends on: its ranks, and how many suits."""
    return _kind_number(ranks_in(flop), sum([bool(in_suit(flop, suit)) for suit in range(4)]))


def _kind_number(ranks: int, suits: int) -> int:
    """The number of the kind of flop that has this set of ranks, in so many suits."""
    return 4 * ranks + suits


@cache
def _textures(lowest_rank: int) -> dict[str, int]:
    """The kinds of flop in each texture, with a bit for each kind."""
    wheel = 1 << len(RANKS) - 1 | 0b1111 << lowest_rank
    straights = [wheel, *[0b11111 << bottom for bottom in range(lowest_rank, len(RANKS) - 4)]]
    textures = defaultdict[str, int](int)
    for three in combinations_with_replacement(range(len(RANKS)), 3):
        ranks = sum({1 << rank for rank in three})
        names = [EVERYTHING, _RANK_TEXTURES[ranks.bit_count()], _HIGH_CARDS[max(three)]]
        if any((ranks & straight).bit_count() == 3 for straight in straights):
            names.append("connected")
        for suits, by_suits in _SUIT_TEXTURES.items():
            for name in (*names, by_suits):
                textures[name] |= 1 << _kind_number(ranks, suits)
    return textures


def _read_texture(word: str, _: str) -> Selection:
    """The selection that one word names, such as "monotone" or "Q_high+"."""
    names = (EVERYTHING, *_SUIT_TEXTURES.values(), *_RANK_TEXTURES.values(), "connected")
    meanings = {name: [name] for name in names} | {"twotone": ["two_tone"]}
    for rank, name in enumerate(_HIGH_CARDS):
        for spelling in (name.lower(), f"{RANK_WORDS[rank]}_high"):
            meanings |= {spelling: [name], spelling + "+": _HIGH_CARDS[rank:]}
    return named_sets(word, meanings, "set of flops", DealError)
