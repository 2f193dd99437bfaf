"""Exact equity of one hand, or a few, against a range on a flop or later.

Each two cards get the set of rivers on which they beat the hand. An opposing hand's set is then the
union of its combos' sets, which plays all its rivers at once.
"""

from pokerodds.base.jobs import Runner
from pokerodds.base.slices import slices_for
from pokerodds.cards.card import CardSet
from pokerodds.core.kernels import play_against_range
from pokerodds.core.sums import Sums
from pokerodds.engine import costs
from pokerodds.engine.job import Job
from pokerodds.engine.spot import Spot
from pokerodds.engine.tally import Tally

_MOST_LISTED = 300_000  # hands of a seat with random cards


def applies(job: Job) -> bool:
    spot, wanted = job.spot, job.spot.wanted
    if len(spot.seats) != 2 or not spot.game.has_board or spot.to_come > 2:
        return False
    if wanted.categories or wanted.combos or wanted.pots:
        return False
    if spot.second_board is not None and not _are_flops(spot.board, spot.second_board):
        return False
    return not any(
        seat.unlisted_range or (seat.missing and seat.ways(spot.deck) > _MOST_LISTED)
        for seat in spot.seats
    )


def _are_flops(*boards: CardSet) -> bool:
    return all(board.bit_count() == 3 for board in boards)


def cost(job: Job) -> float:
    spot = job.spot
    mine, theirs = sorted(seat.ways(spot.deck) for seat in spot.seats)
    listed = sum(seat.ways(spot.deck) for seat in spot.seats if seat.missing)
    return 2e-5 + costs.listing_seconds(listed) + mine * costs.against_range_seconds(spot, theirs)


def run(job: Job, runner: Runner) -> Tally:
    spot = job.spot.listed()
    mine, theirs = (seat.ways(spot.deck) for seat in spot.seats)
    seconds = costs.against_range_seconds(spot, theirs)
    my_parts = slices_for(mine * seconds, mine)
    # Each part of their hands compares all combos afresh, which may take a third of its time.
    their_parts = slices_for(seconds, int(seconds / costs.against_range_seconds(spot, 0) / 3))
    return Tally(spot, runner.total(_play, (spot, my_parts), my_parts * their_parts))


def _play(spot: Spot, my_parts: int, part: int, parts: int) -> Sums:
    """The sums over one part of each seat's hands."""
    (mine, theirs), (their_part, my_part) = spot.seats, divmod(part, my_parts)
    seats = mine.part(my_part, my_parts), theirs.part(their_part, parts // my_parts)
    return play_against_range(spot._replace(seats=seats).for_core())
