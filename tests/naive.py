"""Poker written the obvious way, sharing nothing with the library, to test it against."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL, QUADS, STRAIGHT_FLUSH, ROYAL = range(10)
SHORT_ORDER = [0, 1, 2, TRIPS, STRAIGHT, FULL, FLUSH, 7, 8, 9]
SHORT_TRIPS_ORDER = [0, 1, 2, STRAIGHT, TRIPS, FULL, FLUSH, 7, 8, 9]


def describe(faces, flush, wheel=(14, 5, 4, 3, 2), straights=True):
    """The category and the tie-breakers of five faces (2 to 14)."""
    faces = tuple(sorted(faces, reverse=True))
    breakers = tuple(sorted(faces, key=faces.count, reverse=True))
    most, different = faces.count(breakers[0]), len(set(faces))
    straight = straights and different == 5 and (faces[0] - faces[4] == 4 or faces == wheel)
    if straight:
        top = faces[1] if faces == wheel else faces[0]
        return (ROYAL if top == 14 else STRAIGHT_FLUSH) if flush else STRAIGHT, (top,)
    if different == 2:
        return QUADS if most == 4 else FULL, breakers
    if different == 3:
        return TRIPS if most == 3 else TWO_PAIR, breakers
    return PAIR if different == 4 else FLUSH if flush else HIGH_CARD, breakers


@cache
def rate(ranking, faces, flush):
    """(What hands compare by, the category). The first is () for no low."""
    if ranking in ("razz", "low8"):
        faces = [1 if face == 14 else face for face in faces]
        category, breakers = describe(faces, False, straights=False)
        if ranking == "low8" and (category != HIGH_CARD or max(faces) > 8):
            return (), None
    elif ranking == "deuce7":
        category, breakers = describe(faces, flush, wheel=None)
    elif ranking == "high":
        category, breakers = describe(faces, flush)
        return (category, *breakers), category
    else:
        category, breakers = describe(faces, flush, wheel=(14, 9, 8, 7, 6))
        order = SHORT_ORDER if ranking == "short" else SHORT_TRIPS_ORDER
        return (order.index(category), *breakers), category
    return tuple(-part for part in (category, *breakers)), category


def rate_five(ranking, cards):
    faces = tuple(sorted(card // 4 + 2 for card in cards))
    return rate(ranking, faces, len({card % 4 for card in cards}) == 1)


# name: hole cards, board cards, ranking, low ranking, lowest card
GAMES = {
    "holdem": (2, 5, "high", None, 0),
    "shortdeck": (2, 5, "short", None, 16),
    "shortdeck-trips": (2, 5, "short-trips", None, 16),
    "omaha": (4, 5, "high", None, 0),
    "omaha5": (5, 5, "high", None, 0),
    "omaha6": (6, 5, "high", None, 0),
    "omaha8": (4, 5, "high", "low8", 0),
    "omaha5-8": (5, 5, "high", "low8", 0),
    "stud": (7, 0, "high", None, 0),
    "stud8": (7, 0, "high", "low8", 0),
    "razz": (7, 0, "razz", None, 0),
    "draw": (5, 0, "high", None, 0),
    "deuce7": (5, 0, "deuce7", None, 0),
}


@cache
def best(game, ranking, hole, board):
    if game.startswith("omaha"):
        fives = [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
    else:
        fives = combinations(hole + board, 5)
    return max((rate_five(ranking, five) for five in fives), key=lambda rated: rated[0])


def top_seats(values):
    top = max(values, default=())
    return [seat for seat, value in enumerate(values) if value == top != ()]


def deals(players, size, deck, weight=1):
    """Each player maps the cards they may start from to a weight; the rest are dealt."""
    if not players:
        yield (), deck, weight
        return
    promised = {card for later in players[1:] if len(later) == 1 for card in next(iter(later))}
    for start, hand_weight in players[0].items():
        if deck.issuperset(start):
            for rest in combinations(sorted(deck - set(start) - promised), size - len(start)):
                hole = tuple(start) + rest
                more = deals(players[1:], size, deck - set(hole), weight * hand_weight)
                yield from (((hole, *holes), left, total) for holes, left, total in more)


def equity(game, players, board=(), dead=()):
    """Sums by weight for each seat, and under "combos" and "next" for each of those."""
    size, board_size, high, low, lowest = GAMES[game]
    deck = frozenset(range(lowest, 52)) - set(board) - set(dead)
    sums = [Counter() for _ in players]
    combos = [defaultdict(Counter) for _ in players]
    following = defaultdict(Counter)
    for holes, left, weight in deals(players, size, deck):
        for runout in combinations(sorted(left), board_size - len(board)):
            river = tuple(board) + runout
            rated = [best(game, high, hole, river) for hole in holes]
            highs = top_seats([value for value, _ in rated])
            lows = top_seats([best(game, low, hole, river)[0] for hole in holes]) if low else []
            for seat, hole in enumerate(holes):
                high_share = (seat in highs) / len(highs) / (2 if lows else 1)
                low_share = (seat in lows) / len(lows) / 2 if lows else 0
                outcome = {
                    "weight": weight,
                    "win": weight * (highs == [seat]),
                    "tie": weight * (seat in highs and len(highs) > 1),
                    "high": weight * high_share,
                    "low": weight * low_share,
                    "equity": weight * (high_share + low_share),
                    "scoop": weight * (high_share + low_share == 1),
                    rated[seat][1]: weight,
                }
                sums[seat].update(outcome)
                combos[seat][tuple(sorted(hole, reverse=True))].update(outcome)
                for card in runout if seat == 0 else ():
                    following[card].update(outcome)
    best.cache_clear()
    return {"seats": sums, "combos": combos, "next": following}


def matchings(strengths, hero, opponents):
    """The deals that nobody wins from the hero, by their number of ties: a recursion over cards."""

    @cache
    def count(cards, hands):
        if not hands:
            return Counter({0: 1})
        if len(cards) < 2 * hands:
            return Counter()
        found = Counter(count(cards[1:], hands))
        for at in range(1, len(cards)):
            strength = strengths[cards[0], cards[at]]
            if strength <= hero:
                for ties, ways in count(cards[1:at] + cards[at + 1 :], hands - 1).items():
                    found[ties + (strength == hero)] += ways
        return found

    by_ties = count(tuple(sorted({card for pair in strengths for card in pair})), opponents)
    return tuple(by_ties[ties] for ties in range(opponents + 1))


def cut_pots(bets, live, pot):
    """Chip by chip: the nth chips of all bets go to the live seats that put in an nth chip."""
    pots = Counter({tuple(live): pot})
    for chip in range(1, max(bets) + 1):
        payers = [seat for seat, bet in enumerate(bets) if bet >= chip]
        seats = [seat for seat in live if bets[seat] >= min(chip, max(bets[s] for s in live))]
        unmatched = len(payers) == 1 and payers[0] not in live
        pots[tuple(payers if unmatched else seats)] += len(payers)
    return [(amount, seats) for seats, amount in pots.items() if amount]


def pot_shares(game, holes, board, seats):
    """The winners of the high and of the low, among some of the seats."""
    _, _, high, low, _ = GAMES[game]
    halves = [[best(game, half, holes[s], board)[0] for s in seats] for half in (high, low) if half]
    return [[seats[at] for at in top_seats(values)] for values in halves if top_seats(values)]


def all_in(game, players, pots, board=(), dead=()):
    """Each seat's equity in each pot, given as its seats."""
    size, board_size, _, _, lowest = GAMES[game]
    deck, total = frozenset(range(lowest, 52)) - set(board) - set(dead), 0
    shares = [Counter() for _ in pots]
    for holes, left, weight in deals(players, size, deck):
        for runout in combinations(sorted(left), board_size - len(board)):
            total += weight
            for pot_share, seats in zip(shares, pots, strict=True):
                halves = pot_shares(game, holes, tuple(board) + runout, seats)
                for won in halves:
                    pot_share.update(dict.fromkeys(won, weight / len(halves) / len(won)))
    return [
        [pot_share[seat] / total for seat in seats]
        for pot_share, seats in zip(shares, pots, strict=True)
    ]


def outcomes(game, players, pots, boards, dead=()):
    """The chance of each payout, over every deal and every runout of one board or two."""
    size, board_size, _, _, lowest = GAMES[game]
    deck, found = frozenset(range(lowest, 52)).difference(*boards, dead), Counter()

    def rivers(boards, left):
        if not boards:
            yield ()
            return
        for runout in combinations(sorted(left), board_size - len(boards[0])):
            for later in rivers(boards[1:], left - set(runout)):
                yield (boards[0] + runout, *later)

    @cache
    def winners(holes, board):
        return tuple(tuple(map(tuple, pot_shares(game, holes, board, seats))) for _, seats in pots)

    for holes, left, weight in deals(players, size, deck):
        for finished in rivers(boards, left):
            found[tuple(winners(holes, board) for board in finished)] += weight
    paid, total = Counter(), sum(found.values())
    for by_board, weight in found.items():
        chips = [Fraction()] * len(players)
        for by_pot in by_board:
            for (amount, _), halves in zip(pots, by_pot, strict=True):
                for won in halves:
                    for seat in won:
                        chips[seat] += Fraction(amount, len(boards) * len(halves) * len(won))
        paid[tuple(map(float, chips))] += weight / total
    best.cache_clear()
    return paid


def icm(stacks, prizes, began=None):
    """By the definition: every order of finishing, each place drawn by the chips that are left."""
    began, money = began or stacks, [Fraction()] * len(stacks)
    prizes = [*prizes, *[0] * len(stacks)]
    alive = [seat for seat, stack in enumerate(stacks) if stack]
    for order in permutations(alive):
        chance = Fraction(1)
        for place, seat in enumerate(order):
            chance *= Fraction(stacks[seat]) / sum(
                Fraction(stacks[player]) for player in order[place:]
            )
        for place, seat in enumerate(order):
            money[seat] += chance * Fraction(prizes[place])
    busted = [began[seat] for seat, stack in enumerate(stacks) if not stack]
    for seat in set(range(len(stacks))) - set(alive):
        first, equals = (
            len(alive) + sum(player > began[seat] for player in busted),
            busted.count(began[seat]),
        )
        money[seat] = sum(prizes[first : first + equals]) / equals
    return list(map(float, money))
