"""Writes a range in the shortest usual shorthand."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import comb

from pokerodds.cards.card import CardSet
from pokerodds.cards.combos import STARTING_HANDS, combo_names, combos_of
from pokerodds.cards.notation import RANKS
from pokerodds.rules.games import Game
from pokerodds.rules.shape import ACE

from .weights import Weights

Run = tuple[int, int, int, str]  # the high card, the best and worst kicker, and "s", "o" or ""


def print_range(weights: Weights, game: Game) -> str:
    """The range as text: shorthand for two cards, and a list of hands for Omaha."""
    if not game.has_combos:
        from .omaha.lists import write_list

        return write_list(weights)
    listed = weights.holdings()
    by_weight: dict[float, set[CardSet]] = defaultdict(set)
    for combo, weight in zip(listed.hands, listed.weights, strict=True):
        by_weight[weight].add(combo)
    items = [
        item if weight == 1 else f"{item}:{weight!r}"
        for weight in sorted(by_weight, reverse=True)
        for item in _shorthand_items(by_weight[weight], game)
    ]
    return ",".join(items) or "none"


def _shorthand_items(combos: set[CardSet], game: Game) -> list[str]:
    """The shorthand items for these combos: pairs, then runs of kickers, then single combos."""
    if len(combos) == comb(game.deck.bit_count(), 2):
        return ["random"]
    whole = [hand for hand in STARTING_HANDS if combos.issuperset(combos_of(*hand))]
    loose = combos.difference(*(combos_of(*hand) for hand in whole))
    items = [
        _format_pairs(*run) for run in _runs({hand.high for hand in whole if hand.high == hand.low})
    ]
    runs: list[Run] = []
    for high in range(ACE, 0, -1):
        unpaired = [hand for hand in whole if hand.high == high != hand.low]
        suited = {hand.low for hand in unpaired if hand.suited}
        offsuit = {hand.low for hand in unpaired if not hand.suited}
        runs += _shortest_runs(high, suited, offsuit)
    items += _join_diagonals(sorted(runs, key=lambda run: ("", "s", "o").index(run[3])))
    return items + [name for combo, name in reversed(combo_names().items()) if combo in loose]


def _runs(ranks: set[int]) -> Iterator[tuple[int, int]]:
    """The top and bottom of each stretch of consecutive ranks, highest first."""
    for _, stretch in groupby(enumerate(sorted(ranks, reverse=True)), key=sum):
        members = [rank for _, rank in stretch]
        yield members[0], members[-1]


def _format_pairs(top: int, bottom: int) -> str:
    """A run of pocket pairs as text: "99", "99+" or "99-66"."""
    if top == bottom:
        return RANKS[top] * 2
    return RANKS[bottom] * 2 + "+" if top == ACE else f"{RANKS[top] * 2}-{RANKS[bottom] * 2}"


def _shortest_runs(high: int, suited: set[int], offsuit: set[int]) -> list[Run]:
    """The runs of kickers under one high card that make the shortest text.

    Kickers that are both suited and offsuit go without a suffix, wherever that is shorter.
    """

    def runs_with(both: set[int]) -> list[Run]:
        kinds = (("", both), ("s", suited - both), ("o", offsuit - both))
        return [(high, *run, suffix) for suffix, kickers in kinds for run in _runs(kickers)]

    def length(both: set[int]) -> int:
        return sum(len(_format_kickers(run)) + 1 for run in runs_with(both))

    both: set[int] = set()
    for top, bottom in _runs(suited & offsuit):
        both = min(both, both.union(range(bottom, top + 1)), key=length)
    return runs_with(both)


def _format_kickers(run: Run) -> str:
    """A run of kickers as text: "A5s", "ATs+" or "A5s-A2s"."""
    high, best, worst, suffix = run
    top, bottom = (RANKS[high] + RANKS[kicker] + suffix for kicker in (best, worst))
    return top if best == worst else f"{bottom}+" if best == high - 1 else f"{top}-{bottom}"


def _join_diagonals(runs: list[Run]) -> Iterator[str]:
    """The runs as text, with three or more single hands of one gap joined, as in JTs-76s."""
    singles = {run for run in runs if run[1] == run[2]}
    used: set[Run] = set()
    for run in runs:
        if run in used:
            continue
        high, kicker, _, suffix = run
        diagonal: list[Run] = []
        while (high, kicker, kicker, suffix) in singles and run in singles:
            diagonal.append((high, kicker, kicker, suffix))
            high, kicker = high - 1, kicker - 1
        if len(diagonal) >= 3:
            used.update(diagonal)
            yield f"{_format_kickers(run)}-{_format_kickers(diagonal[-1])}"
        else:
            yield _format_kickers(run)
