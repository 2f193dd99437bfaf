"""Grades a player's shoves, calls and folds, against the equilibrium of each table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import partial
from math import fsum
from typing import NamedTuple

from pokerodds.base.errors import PokerError
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.jobs import Progress, Runner
from pokerodds.base.limits import real_number
from pokerodds.base.public import public
from pokerodds.base.results import Tabular
from pokerodds.cards.card import card_set
from pokerodds.cards.combos import starting_hand
from pokerodds.hands.pots import MAX_CHIPS
from pokerodds.histories.hand import PlayedHand, PlayedSeat, Skipped
from pokerodds.histories.sources import Paths
from pokerodds.ranges.range import Range
from pokerodds.tournament.payoffs import check_prizes
from pokerodds.tournament.table import CLEAR_ERRORS

from .shove_spots import LeftOut, ShoveSpot, shove_spot
from .whose_hands import Names, read_players_hands

BIG_BLINDS, PRIZE_MONEY = "big blinds", "prize money"
_STAGES = 10  # of progress, of which reading is the first
_MAX_DEPTH = 10_000
_EVEN = 1e-5  # of all that the table has: with two seats, a mixed hand's gain is within this of 0


@public
class GradeRow(NamedTuple):
    """One graded decision. `gain`, `cost` and `stderr` are in `unit`."""

    id: str
    site: str
    time: datetime | None
    position: str
    cards: str
    stack: float  # in big blinds
    facing: str  # such as "CO all in", or empty if all before have folded
    action: str  # "shove", "call" or "fold"
    gain: float  # of going all in, over folding
    cost: float  # 0 for the better choice, and for one within the error
    stderr: float
    unit: str  # "big blinds" or "prize money"
    command: str


@public
@dataclass(frozen=True, repr=False)
class Grades(Tabular):
    """A player's graded decisions, and the count of those that could not be graded."""

    _view = "review.grades.GradesView"

    rows: tuple[GradeRow, ...]  # the costliest first
    costs: Mapping[str, float]  # the total, by unit
    left_out: Mapping[str, int]  # hands, by the reason
    skipped: tuple[Skipped, ...]
    prizes: tuple[float, ...] | None  # as given
    exact: bool  # whether nothing was sampled

    def __repr__(self) -> str:
        mistakes = sum(row.cost > 0 for row in self.rows)
        return f"<Grades of {len(self.rows):,} decisions, with mistakes in {mistakes:,}>"


class GradeOptions(NamedTuple):
    """The arguments of `grade`, checked."""

    prizes: tuple[float, ...] | None
    chips: float | None
    opens: str | None
    depth: float


class Decided(NamedTuple):
    """A player's part in one hand, and what the hand shows of its tournament."""

    spot: ShoveSpot | str  # or why there is none
    tournament: tuple[str, str] | None  # the site, and its id
    is_first_table: bool
    players: int  # at the table
    chips: Decimal  # all of theirs


def grade(
    paths: Paths,
    player: Names = None,
    prizes: Iterable[float] | None = None,
    chips: float | None = None,
    opens: str | Range | None = None,
    depth: float = 20,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Grades:
    """What each shove-or-fold decision cost a player. `paths` and `player` are as for `review`.

    A decision counts if it faced an all-in, or was at most `depth` big blinds deep. One after a
    small raise needs `opens`, the range of such raises. `prizes` apply where a table holds all the
    `chips` in play, which need no giving for a single-table tournament.
    """
    options, runner = read_options(prizes, chips, opens, depth), Runner(threads, progress)
    with runner.stage(0, _STAGES).in_processes() as reader:
        hands = read_players_hands(paths, player, partial(decisions_in, options), reader)
    solver = runner.stage(1, _STAGES, _STAGES - 1)
    return grade_decisions(hands.results, options, hands.skipped, solver)[0]


def read_options(
    prizes: Iterable[float] | None = None,
    chips: float | None = None,
    opens: str | Range | None = None,
    depth: float = 20,
) -> GradeOptions:
    if chips is not None and prizes is None:
        raise PokerError("chips says where the prizes apply, so give prizes too")
    if opens is not None and not Range(opens):
        raise PokerError("the range for opens is empty")
    return GradeOptions(
        prizes=None if prizes is None else check_prizes(prizes),
        chips=None if chips is None else real_number("chips", chips, 1, MAX_CHIPS),
        opens=opens if isinstance(opens, str | None) else str(Range(opens)),
        depth=real_number("depth, in big blinds,", depth, 0, _MAX_DEPTH),
    )


def decisions_in(
    options: GradeOptions, hand: PlayedHand, seats: Sequence[PlayedSeat]
) -> Iterator[Decided]:
    """What grading needs of a hand, for each of some seats."""
    stacks = [seat.stack for seat in hand.seats if seat.stack]
    tournament = (hand.site, hand.tournament) if hand.tournament else None
    for seat in seats:
        try:
            spot: ShoveSpot | str = shove_spot(hand, seat, options.depth, options.opens)
        except LeftOut as reason:
            spot = str(reason)
        yield Decided(spot, tournament, hand.is_first_table, len(stacks), sum(stacks, Decimal(0)))


def grade_decisions(
    hands: Sequence[Decided], options: GradeOptions, skipped: Iterable[Skipped], runner: Runner
) -> tuple[Grades, list[ShoveSpot]]:
    """The grades, and the spot of each of their rows."""
    single_tables = _single_table_tournaments(hands)
    left_out, spots = Counter[str](), []
    for hand in hands:
        if isinstance(hand.spot, str):
            left_out[hand.spot] += 1
            continue
        has_every_chip = hand.tournament in single_tables
        if options.chips:
            has_every_chip = float(hand.chips) == options.chips
        spots.append(hand.spot.for_prizes(options.prizes if has_every_chip else None))
    graded = [(_grade(spot, runner.stage(n, len(spots))), spot) for n, spot in enumerate(spots)]
    graded.sort(key=lambda pair: -pair[0].cost)
    rows = tuple([row for row, _ in graded])
    units = sorted({row.unit for row in rows})
    grades = Grades(
        rows=rows,
        costs=FrozenMap({u: fsum([row.cost for row in rows if row.unit == u]) for u in units}),
        left_out=FrozenMap(left_out.most_common()),
        skipped=tuple(skipped),
        prizes=options.prizes,
        exact=not any(row.stderr for row in rows),
    )
    return grades, [spot for _, spot in graded]


def _single_table_tournaments(hands: Iterable[Decided]) -> set[tuple[str, str]]:
    """The tournaments whose hands show that they had only one table.

    That table's chips never change. That alone can be chance, so it must also be the tournament's
    first table, or have played down to two.
    """
    by_tournament = defaultdict[tuple[str, str], list[Decided]](list)
    for hand in hands:
        if hand.tournament:
            by_tournament[hand.tournament].append(hand)
    single_tables = set()
    for tournament, played in by_tournament.items():
        sizes = {hand.players for hand in played}
        is_alone = all(hand.is_first_table for hand in played) or min(sizes) == 2 < max(sizes)
        if is_alone and len({hand.chips for hand in played}) == 1:
            single_tables.add(tournament)
    return single_tables


def _grade(spot: ShoveSpot, runner: Runner) -> GradeRow:
    """Solves the whole table, so that the cards of those who folded count too."""
    [(game, _)] = spot.question().answers(runner.threads, runner.progress)
    name = str(starting_hand(card_set(spot.cards)))
    gain = game.gains[spot.key][name]
    stderr = game.gain_stderrs[spot.key][name] if game.gain_stderrs else 0.0
    loss = gain if spot.action == "fold" else -gain
    return GradeRow(
        id=spot.id,
        site=spot.site,
        time=spot.time,
        position=spot.positions[spot.seat],
        cards=spot.cards,
        stack=spot.table.stacks[spot.seat],
        facing=spot.facing(),
        action=spot.action,
        gain=gain,
        cost=loss if loss > max(CLEAR_ERRORS * stderr, _EVEN * sum(game.values)) else 0.0,
        stderr=stderr,
        unit=PRIZE_MONEY if spot.prizes else BIG_BLINDS,
        command=spot.command(),
    )
