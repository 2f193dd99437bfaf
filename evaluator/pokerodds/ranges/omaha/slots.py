"""Finds the hands that fit a pattern, which is a row of slots that each take a different card."""

from collections.abc import Callable, Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from pokerodds.cards.card import ALL_RANKS, FULL_DECK, CardSet, ranks_in
from pokerodds.cards.combos import of_rank
from pokerodds.cards.notation import RANKS, SUITS
from pokerodds.cards.wide_spaces import WideSpace, Words
from pokerodds.ranges.cursor import BadItem
from pokerodds.rules.shape import ACE


class Slot(NamedTuple):
    """One card of a pattern."""

    cards: CardSet  # that can fill it
    rank_variable: str = ""
    suit_variable: str = ""
    braces: int = 0  # slots with the same number above 0 hold no pair


Slots: TypeAlias = tuple[Slot, ...]
Need: TypeAlias = tuple[CardSet, int]  # a hand has at least so many of these cards
# Takes the numbers of patterns made and about to be matched, and raises if that is too much work.
Spend: TypeAlias = Callable[[int, int], None]

_RANK_CARDS = [of_rank(rank) for rank in range(13)]
SUIT_CARDS = [ALL_RANKS << 16 * suit for suit in range(4)]


def slot_of(rank: str, suit: str) -> Slot:
    """The slot for a rank, which can be `*`, and a suit, which can be empty.

    A letter that is no rank or suit is a variable.
    """
    rank, suit = rank.upper().replace("10", "T"), suit.lower()
    cards = of_rank(RANKS.index(rank)) if rank in RANKS else FULL_DECK
    cards &= SUIT_CARDS[SUITS.index(suit)] if suit and suit in SUITS else FULL_DECK
    return Slot(cards, "" if rank in RANKS + "*" else rank, "" if suit in SUITS else suit)


def names_a_suit(slot: Slot) -> bool:
    return bool(slot.suit_variable) or not all(slot.cards & suit for suit in SUIT_CARDS)


def hands_fitting(patterns: Iterable[Slots], space: WideSpace, spend: Spend) -> Words:
    """The hands that fit any of the patterns."""
    needs = {_needs(slots) for slots in _without_variables(patterns, spend)}
    return _hands_meeting(sorted(need for need in needs if need is not None), 0, space)


def _without_variables(patterns: Iterable[Slots], spend: Spend) -> set[tuple[CardSet, ...]]:
    """The patterns with their variables bound in every way, as the cards for each slot.

    One variable is bound at a time, and patterns that then differ only in order become one.
    """
    done, current = set(), {tuple(sorted(slots)) for slots in patterns}
    while current:
        later: set[Slots] = set()
        for slots in current:
            bound = _bind_one(slots)
            if bound is None:
                done.add(tuple(sorted(slot.cards for slot in slots)))
            else:
                later.update(bound)
                spend(len(bound), 0)
        current = set(map(_rename_variables, later))
    spend(0, len(done))
    return done


def _bind_one(slots: Slots) -> list[Slots] | None:
    """The patterns that binding one variable gives, or None if there is none left to bind.

    A variable differs from every rank or suit that is named, or bound before it.
    """
    if names := [slot.rank_variable for slot in slots if slot.rank_variable]:
        name = max(names, key=names.count)
        chosen = [slot._replace(rank_variable="") for slot in slots if slot.rank_variable == name]
        others = [slot for slot in slots if slot.rank_variable != name]
        return _bind_slots(chosen, others, _free_values(_RANK_CARDS, slots, len(names)))
    if names := [slot.suit_variable for slot in slots if slot.suit_variable]:
        name = max(names, key=names.count)
        chosen = [
            Slot(slot.cards, "", "", slot.braces) for slot in slots if slot.suit_variable == name
        ]
        others = [slot for slot in slots if slot.suit_variable != name]
        return _bind_slots(chosen, others, _free_values(SUIT_CARDS, slots, len(names)))
    for index, slot in enumerate(slots):
        if braces := slot.braces:  # it takes a rank that the others in its braces then cannot
            patterns, others = [], [*slots[:index], *slots[index + 1 :]]
            for rank in _RANK_CARDS:
                rest = [
                    Slot(other.cards & ~rank, *other[1:]) if other.braces == braces else other
                    for other in others
                ]
                patterns += _bind_slots([Slot(slot.cards)], rest, [rank])
            return patterns
    return None


def _free_values(values: list[CardSet], slots: Slots, unbound: int) -> list[CardSet]:
    """The ranks or suits that no slot names, and that a variable can therefore take.

    No other slot depends on the last unbound one, so it takes all its values at once.
    """
    sets = {slot.cards for slot in slots}
    free = [value for value in values if all(map((~value).__and__, sets))]
    return free if unbound > 1 else [sum(free)]


def _bind_slots(chosen: list[Slot], others: list[Slot], values: list[CardSet]) -> list[Slots]:
    """A pattern for each value that the chosen slots can all take."""
    patterns = []
    for value in values:
        slots = sorted(others + [Slot(slot.cards & value, *slot[1:]) for slot in chosen])
        if slots[0].cards:
            patterns.append(tuple(slots))
    return patterns


def _rename_variables(slots: Slots) -> Slots:
    """The pattern with its variables renamed in order of appearance, so that more coincide."""
    if not any(map(itemgetter(2), slots)):  # rank variables alone leave no such trace
        return slots
    names, renamed = {"": ""}, []
    for cards, rank, suit, braces in slots:
        rank = names.setdefault(rank, "r" * len(names))
        suit = names.setdefault(suit, "s" * len(names))
        renamed.append(Slot(cards, rank, suit, braces))
    return tuple(renamed)


def _needs(slots: tuple[CardSet, ...]) -> tuple[Need, ...] | None:
    """The needs that a hand must meet to fill the slots, or None if no hand can.

    By Hall's theorem the slots can be filled if every group of them has enough cards between them.
    Only groups that overlap add anything.
    """
    sets = set(slots) - {FULL_DECK}
    unions = list(sets)
    for cards in unions:
        unions.extend({cards | other for other in sets if cards & other}.difference(unions))
    needs = [(cards, sum([not slot & ~cards for slot in slots])) for cards in unions]
    return (
        tuple(sorted(needs)) if all(count <= cards.bit_count() for cards, count in needs) else None
    )


def _hands_meeting(choices: list[tuple[Need, ...]], depth: int, space: WideSpace) -> Words:
    """The hands that meet all the needs of some choice. Choices that start alike share work."""
    if choices and len(choices[0]) == depth:
        return space.holding_words(0, 0)
    hands = space.no_words()
    for need, group in groupby(choices, key=itemgetter(depth)):
        alike, held = list(group), space.holding_words(*need)
        hands |= (
            held if len(alike[0]) == depth + 1 else held & _hands_meeting(alike, depth + 1, space)
        )
    return hands


def why_impossible(slots: Slots) -> str | None:
    """The reason that no hand fits, if the pattern has an obvious typing mistake."""
    card_sets = [slot.cards for slot in slots]
    if any(cards.bit_count() == 1 and card_sets.count(cards) > 1 for cards in card_sets):
        return "has the same card twice"
    if any(sum(not cards & ~rank for cards in card_sets) > 4 for rank in _RANK_CARDS):
        return "has five of one rank"
    return None


def open_span(slots: Slots, direction: int) -> list[Slots]:
    """The patterns of a span such as JT98+ or JT98-.

    Every named rank steps together, until one is an ace or a deuce.
    """
    ranks = [_rank_of(slot) for slot in slots]
    named = [rank for rank in ranks if rank is not None]
    if not named:
        raise BadItem("has no rank to step")
    steps = ACE - max(named) if direction > 0 else min(named)
    return _stepped(slots, [0 if rank is None else direction for rank in ranks], steps)


def closed_span(first: Slots, last: Slots) -> list[Slots]:
    """The patterns of a span such as AA-TT, in which only the ranks that differ step."""
    ends = zip(map(_rank_of, first), map(_rank_of, last), strict=False)
    gaps = [0 if start is None or end is None else end - start for start, end in ends]
    steps = max(map(abs, gaps))
    directions = [(gap > 0) - (gap < 0) for gap in gaps]
    fits = len(first) == len(last) and len(set(gaps) - {0}) <= 1
    if not fits or (patterns := _stepped(first, directions, steps))[-1] != last:
        raise BadItem(
            "has ends that are not on one line; the ranks that differ must all differ by as much, "
            "and the suits not at all"
        )
    return patterns


def _rank_of(slot: Slot) -> int | None:
    """The rank of a slot that allows only one."""
    ranks = ranks_in(slot.cards)
    return ranks.bit_length() - 1 if ranks.bit_count() == 1 else None


def _stepped(slots: Slots, directions: list[int], steps: int) -> list[Slots]:
    """The pattern at each step, as every slot's rank moves in its direction."""

    def moved(slot: Slot, by: int) -> Slot:
        return slot._replace(cards=slot.cards << by if by > 0 else slot.cards >> -by)

    return [
        tuple(
            moved(slot, direction * step) for slot, direction in zip(slots, directions, strict=True)
        )
        for step in range(steps + 1)
    ]
