"""What hole cards make of a board, by looking at every five cards and every next card."""

from collections import Counter
from functools import partial
from itertools import combinations

import naive
from naive import FLUSH, FULL, GAMES, QUADS, ROYAL, STRAIGHT, STRAIGHT_FLUSH, TRIPS, rate_five

BIG = {STRAIGHT: "straight", FLUSH: "flush", FULL: "full_house", QUADS: "four_of_a_kind"}
BIG |= {STRAIGHT_FLUSH: "straight_flush", ROYAL: "straight_flush"}


def fives(game, hole, board):
    if game.startswith("omaha"):
        return [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
    return list(combinations(board + hole, 5))  # the board's own five come first


def best_five(game, hole, board):
    return max(fives(game, hole, board), key=lambda five: rate_five(GAMES[game][2], five)[0])


def made(game, hole, board):
    five = best_five(game, hole, board)
    category, counts = rate_five(GAMES[game][2], five)[1], Counter(card // 4 for card in five)
    held = [card // 4 for card in five if card in hole]
    if category in BIG:
        plays = any(counts[rank] == 4 for rank in held) if category == QUADS else held
        return BIG[category] if plays else "board_plays"
    paired = {rank for rank in held if counts[rank] > 1}
    if category == TRIPS and paired:
        return "set" if held.count(min(paired)) == 2 else "trips"
    if len(paired) != 1:
        return "two_pair" if paired else "no_pair"
    shown = sorted({card // 4 for card in board}, reverse=True)
    if min(paired) >= shown[0]:
        return "top_pair" if min(paired) == shown[0] else "overpair"
    return "middle_pair" if min(paired) >= shown[1] else "weak_pair"


def top_straight(game, candidates):
    ranking = GAMES[game][2]
    offsuit = ([4 * (card // 4) + at % 2 for at, card in enumerate(five)] for five in candidates)
    return max(
        (value for value, kind in map(partial(rate_five, ranking), offsuit) if kind == STRAIGHT),
        default=(),
    )


def classes(game, hole, board, nuts=True):
    """Every class that a filter would find the hand in."""
    ranking, omaha, lowest = GAMES[game][2], game.startswith("omaha"), GAMES[game][4]
    value = rate_five(ranking, best_five(game, hole, board))[0]
    found, shown = {made(game, hole, board)}, {card // 4 for card in board}
    unseen = [card for card in range(lowest, 52) if card not in hole + board]
    order = {"high": range(10), "short": naive.SHORT_ORDER}.get(ranking, naive.SHORT_TRIPS_ORDER)
    below = [kind for kind in range(10) if value[0] < list(order).index(kind) and len(board) < 5]
    for suit in range(4):
        in_hole, common = (sum(card % 4 == suit for card in cards) for cards in (hole, board))
        total = (in_hole >= 2) * (common + 2) if omaha else (in_hole > 0) * (common + in_hole)
        if total == 4 and FLUSH in below:
            highest = max(set(range(suit, 52, 4)) - set(board))
            found |= {"flush_draw"} | ({"nut_flush_draw"} if highest in hole else set())
        if total == 3 == len(board):
            found.add("backdoor_flush_draw")
    ranks = []
    for card in range(lowest, 52, 4) if STRAIGHT in below else ():
        alone = () if omaha else top_straight(game, combinations((*board, card), 5))
        if top_straight(game, fives(game, hole, (*board, card))) > alone:
            ranks.append(card // 4)
    if ranks:
        found.add("open_ended" if len(ranks) > 1 else "gutshot")
        found |= {"combined"} if "flush_draw" in found else set()
    if omaha and sum(card // 4 in ranks for card in unseen) > 8:
        found.add("wrap")
    held = [card // 4 for card in hole]
    if "top_pair" in found and max(set(range(13)) - shown) in held:
        found.add("top_kicker")
    if "no_pair" in found and sum(rank > max(shown) for rank in held) >= 2:
        found.add("overcards")
    if nuts and all(
        naive.best(game, ranking, two, board)[0] <= value for two in combinations(unseen, 2)
    ):
        found.add("nuts")
    if len(board) == 5:
        had = classes(game, hole, board[:4], nuts=False)
        lacks = {kind: value[0] < list(order).index(kind) for kind in (STRAIGHT, FLUSH)}
        to_flush, to_straight = "flush_draw" in had, bool(had & {"open_ended", "gutshot"})
        missed = {
            "missed_flush_draw": to_flush and lacks[FLUSH],
            "missed_straight_draw": to_straight and lacks[STRAIGHT],
            "missed_draw": (to_flush or to_straight) and lacks[STRAIGHT],
        }
        found |= {name for name, is_so in missed.items() if is_so}
    return found
