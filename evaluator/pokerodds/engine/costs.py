"""The cost of each exact method, in seconds on one core, by formulas fitted to the benchmark.

The costs choose the method, and cut its work into slices: pieces of about 10 ms that one thread
does. No clock is read, so the choice is the same on every machine. Sampling reads none of them, so
retuning one never moves a seeded estimate.
"""

from math import comb, perm, prod

from pokerodds.base.slices import slices_for
from pokerodds.cards.card import BITS
from pokerodds.cards.suits import IsomorphicSuits, relabellings
from pokerodds.rules.games import Game

from .spot import Seat, Spot

QUICK_SECONDS = 2.0  # `auto` is exact up to this cost
NEGLIGIBLE_SECONDS = 1e-5  # weighing up the other methods would take longer

# By the number of board cards: the sets of ranks that can come, and roughly the classes of board.
RANK_GROUPS = (6175, 1820, 455, 91, 13, 1)
BOARD_CLASSES = (90_000, 20_000, 2500, 300, 25, 1)
# By the cards to come: how many runouts an Omaha sweep plays for the price of one.
_ALIKE_RUNOUTS = (1, 1.5, 1.8)
# For one class of board, by the number of hole cards.
_AGAINST_ONE_SECONDS = {2: 8e-8, 4: 6e-6, 5: 1.3e-5, 6: 2.6e-5}


def parts_of_boards(spot: Spot, seconds: float) -> int:
    """How many parts to cut the boards into, for a job that takes so many seconds."""
    return slices_for(seconds, RANK_GROUPS[spot.board.bit_count()])


def parts_of_sweep(spot: Spot, isomorphic_suits: IsomorphicSuits) -> int:
    """How many parts to cut a sweep into, by the ranks of its runouts.

    A slice of larger hands must first unpack its lists, so beyond a dozen, those are four times as
    long.
    """
    seconds = sweep_seconds(spot, isomorphic_suits)
    parts = parts_of_boards(spot, seconds) if spot.game.has_board else 1
    if spot.game.has_combos or parts <= 12:
        return parts
    return max(12, parts_of_boards(spot, seconds / 4))


def last_resort(seconds: float) -> float:
    """The cost of a method whose answer would lack something: any quick method goes before it."""
    return max(seconds, QUICK_SECONDS)


def count_seconds(board: int, opponents: int, rivals: bool = False) -> float:
    """The cost of counting one hand against random ones, with so many board cards."""
    levels = (25 if opponents <= 2 else 60) if rivals else 1  # each is a separate count
    walk = 20e-6 if board else 0.6e-6 * opponents  # before the flop, most walks are cached
    return BOARD_CLASSES[board] * (1.5e-6 if opponents <= 2 else walk) * levels


def holes_seconds(holes: int, each: float) -> float:
    """The cost of asking the counting method, or its table, about every hand of a range."""
    return holes * (1e-5 + each)


def deal_seconds(spot: Spot) -> float:
    """The cost of playing one deal of the hole cards over all runouts."""
    if spot.second_board is None:
        return _board_seconds(spot)
    boards = [spot._replace(board=board) for board in {spot.board, spot.second_board}]
    left = spot.deck.bit_count() - sum(
        spot.game.hole - seat.known.bit_count() for seat in spot.seats
    )
    # To pair them, each runout is counted once for each set of its cards.
    pairing = sum(
        comb(left, single.to_come) * (3e-8 + 6e-9 * 2**single.to_come) for single in boards
    )
    return 5e-7 + sum(map(_board_seconds, boards)) + pairing


def _board_seconds(spot: Spot) -> float:
    """The cost of playing one deal of the hole cards over the runouts of one board."""
    game, seats = spot.game, len(spot.seats)
    rankings = 2 if game.splits_pot else 1
    if not spot.to_come:
        return 8e-9 * seats + rankings * (4.5e-8 * comb(game.hole, 2) if game.two_play else 2.8e-8)
    known = spot.board.bit_count()
    each = (1.4e-8 if known < 3 else 1.7e-8) * game.hole if game.two_play else 2e-9
    seconds = 2e-7 + seats * (RANK_GROUPS[known] * rankings * each + BOARD_CLASSES[known] * 2e-9)
    if spot.wanted.outcomes:
        seconds += BOARD_CLASSES[known] * (6e-9 + 3e-9 * seats)
    if spot.wanted.next_cards:  # every runout is credited to each of its cards
        seconds += 5e-9 * seats * comb(spot.deck.bit_count(), spot.to_come)
    return seconds


def last_seat_seconds(spot: Spot) -> tuple[float, float]:
    """The costs of ranking all the last seat's hands, and of counting them against one deal."""
    hands, halves = spot.seats[-1].ways(spot.deck), 3 if spot.game.splits_pot else 1
    counting = halves * (3e-8 + hands * 2e-11 * len(spot.seats))
    return 1e-5 + hands * deal_seconds(spot), deal_seconds(spot) + counting


def deals_to_a_slice(spot: Spot, last_at_once: bool, seconds: float) -> int:
    """How many deals of an enumeration take about so many seconds."""
    ranking, each = last_seat_seconds(spot) if last_at_once else (0, deal_seconds(spot))
    return max(1, int(max(seconds, 4 * ranking) / each))


def enumeration_seconds(spot: Spot, isomorphic_suits: IsomorphicSuits, last_at_once: bool) -> float:
    choices = spot.choices()
    ranking, each = last_seat_seconds(spot) if last_at_once else (0, deal_seconds(spot))
    deals = float(min(prod(choices[:-1] if last_at_once else choices), 10**100))
    # Every hand is looked up in an unlisted range, but only those in it are played.
    played = prod(seat.unlisted_range.density for seat in spot.seats if seat.unlisted_range)
    look_up = 3e-8 if played < 1 else 0
    return ranking + deals * (each * played / relabellings(isomorphic_suits) + look_up)


def against_one_seconds(spot: Spot) -> float:
    game = spot.game
    each = _AGAINST_ONE_SECONDS[game.hole] * (5 if game.splits_pot else 1)
    return 1e-5 + BOARD_CLASSES[spot.board.bit_count()] * (each + 1e-8 * len(spot.seats))


def against_range_seconds(spot: Spot, theirs: int) -> float:
    """The cost of comparing all combos with one hand, and playing it against `theirs` hands."""
    cards, game = spot.deck.bit_count(), spot.game
    halves = 2 if game.splits_pot or spot.second_board is not None else 1
    turns = cards if spot.to_come == 2 or spot.wanted.next_cards else 1
    playing = turns * theirs * (2e-9 + 5e-10 * comb(game.hole, 2))
    return halves * (perm(cards, spot.to_come) * 4e-6 + playing)


def most_unswept_hands(spot: Spot, theirs: int) -> int:
    """Up to how many Omaha hands are quicker to play one by one than to sweep, against `theirs`."""
    sweeping = comb(spot.deck.bit_count(), spot.to_come) * river_seconds(spot.game, 1, theirs)
    return int(sweeping / against_range_seconds(spot, theirs))


def listing_seconds(hands: int) -> float:
    """The cost of listing so many random hands."""
    return hands * 4e-7


def river_seconds(game: Game, mine: int, theirs: int) -> float:
    """The cost of sweeping `mine` hands against `theirs` on one river."""
    if game.has_combos:
        return 2.8e-7 + 1.7e-9 * min(mine + theirs, 600)
    sweeps, hands = (6 if game.has_board else 10) if game.splits_pot else 1, mine + theirs
    return sweeps * (2e-5 + hands * (1.6e-8 + 8e-14 * hands))  # long lists outgrow the cache


def sweep_seconds(spot: Spot, isomorphic_suits: IsomorphicSuits) -> float:
    runouts, choices = comb(spot.deck.bit_count(), spot.to_come), spot.choices()
    if not spot.game.has_combos:
        each = river_seconds(spot.game, *[seat.ways(spot.deck) for seat in spot.seats])
        each /= 1 if spot.wanted.next_cards else _ALIKE_RUNOUTS[min(spot.to_come, 2)]
    elif len(choices) == 2:
        each = river_seconds(spot.game, *choices)
    else:
        *fixed, narrow, middle, wide = sorted(choices)
        three = 1.4e-6 + (narrow + middle + wide) * (6e-8 + 2.8e-10 * min(middle, 600))
        each = prod(fixed) * three
    return 2e-5 + runouts * (2e-8 + each / relabellings(isomorphic_suits))


def vector_seconds(board: int) -> float:
    """The cost of every combo against one vector of weights, with so many board cards."""
    return 5e-6 + 1.5e-6 * comb(52 - board, 5 - board)


def hands_seconds(game: Game, seats: int, board: int) -> float:
    """The cost of one row of known hands, with so many board cards."""
    return deal_seconds(Spot(game, board=sum(BITS[:board]), deck=0, seats=(Seat(0),) * seats))
