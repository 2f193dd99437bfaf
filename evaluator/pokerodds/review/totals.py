"""A player's results over many hands, both actual and all-in adjusted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import partial
from math import fsum, sqrt
from typing import Any, NamedTuple

from pokerodds.base.errors import PokerError, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.public import public
from pokerodds.base.results import Plottable, Shown
from pokerodds.cards.card import format_in_order
from pokerodds.histories.hand import PlayedHand, PlayedSeat, Skipped, cards_on
from pokerodds.histories.reading import Histories, find_copies
from pokerodds.histories.sources import Paths

from .all_in_ev import AllInEv, all_in_evs
from .whose_hands import (
    Candidates,
    Names,
    candidate_seats,
    candidates,
    players_by_site,
    players_result,
    read_names,
    seats_named,
)

_ZERO = Decimal(0)


@public
class ReviewRow(NamedTuple):
    """One hand of a review. The fields after `showdown` are set only for an adjusted all-in."""

    id: str
    site: str
    time: datetime | None
    game: str
    unit: str
    big_blind: Decimal
    player: str
    cards: str
    net: Decimal
    fees: Decimal  # the part of them that came out of the player's winnings
    showdown: bool
    expected: Decimal | None = None
    street: str | None = None
    equity: float | None = None
    board: str | None = None
    against: str | None = None
    deviation: float | None = None  # the standard one of `net`; None too after a cash-out
    exact: bool | None = None

    @property
    def adjusted(self) -> Decimal:
        """The all-in adjusted result: the expected one if there is one, or else the actual."""
        return self.net if self.expected is None else self.expected


@public
@dataclass(frozen=True)
class Totals(Shown):
    """A player's results in one unit, such as dollars or tournament chips."""

    _view = "review.totals.TotalsView"

    hands: int
    all_ins: int  # the hands that are adjusted
    net: Decimal
    expected: Decimal
    net_bb100: float
    expected_bb100: float
    fees: Decimal
    luck: float | None  # in standard deviations; None if the cards could change no all-in


@public
@dataclass(frozen=True, repr=False)
class Review(Plottable):
    """A player's totals over many hands, with a row for each hand."""

    _view = "review.totals.ReviewView"

    players: Mapping[str, str]  # the name on each site; the first, if there are several
    totals: Mapping[str, Totals]  # by unit, the most played first
    rows: tuple[ReviewRow, ...]  # in order of time, and then those with no date
    skipped: tuple[Skipped, ...]
    repeated: int  # copies of hands, which count once
    absent: int  # hands that the player was not dealt into

    @property
    def exact(self) -> bool:
        return all(row.exact is not False for row in self.rows)

    def __repr__(self) -> str:
        nets = ", ".join(f"{totals.net:+} {unit}" for unit, totals in self.totals.items())
        return f"<Review of {len(self.rows):,} hands: {nets}; {len(self.skipped):,} skipped>"


def review(
    paths: Paths,
    player: Names = None,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
) -> Review:
    """One player's results in the hands at `paths`, which are as for `read_histories`.

    `player` is a name or several. On a site where none of them played, the player is whoever
    saved the files.

    Reading is Python, so `threads` counts processes. They import the main script again, so they
    start only if asked for.
    """
    names = read_names(player)
    with Runner(threads, progress, executor).in_processes() as runner:
        histories = Histories(paths, partial(candidate_rows, names), runner)
        return review_of(histories.copies_by_hand(), histories, names)


def review_of(
    hands: list[list[Candidates[ReviewRow]]], histories: Histories[Any], names: Sequence[str]
) -> Review:
    """The review of `hands`, which are the copies of each hand that `histories` has read."""
    if not hands:
        reasons = "".join([f"\n  {skipped}" for skipped in histories.skipped[:5]])
        raise PokerError(
            f"no hand could be read{':' if reasons else ', as there are none'}{reasons}"
        )
    players = players_by_site([copy for copies in hands for copy in copies], names)
    rows = [row for copies in hands if (row := players_result(copies, players[copies[0].site]))]
    rows.sort(key=lambda row: row.time or datetime.max)
    by_unit = defaultdict[str, list[ReviewRow]](list)
    for row in rows:
        by_unit[row.unit].append(row)
    units = sorted(by_unit, key=lambda unit: -len(by_unit[unit]))
    return Review(
        players=FrozenMap({site: site_names[0] for site, site_names in players.items()}),
        totals=FrozenMap({unit: _totals(by_unit[unit]) for unit in units}),
        rows=tuple(rows),
        skipped=tuple(histories.skipped),
        repeated=histories.repeated,
        absent=len(hands) - len(rows),
    )


def candidate_rows(names: Sequence[str], hand: PlayedHand) -> Candidates[ReviewRow]:
    """A row for each player of a hand who may turn out to be the one to review."""
    seats = candidate_seats(hand, names)
    reached_showdown = any(seat.status == "in" for seat in seats.values())
    expected = all_in_evs(hand) if reached_showdown else {}
    rows = {name: _review_row(hand, seat, expected.get(seat.name)) for name, seat in seats.items()}
    return candidates(hand, names, rows)


def find_hand(
    paths: Paths, id: str, player: Names = None, progress: Progress | None = None
) -> tuple[PlayedHand, str]:
    """The player's copy of the hand with that id, and their name in it."""
    copies, given = find_copies(paths, id, progress), read_names(player)
    names = [name for name in given if any(seats_named(hand, [name]) for hand in copies)]
    if given and not names:  # only the other hands tell whether those names are for other sites
        name = review(paths, given, progress=progress).players[copies[0].site]
        if name in given:
            raise PokerError(f"{quote(name)} was not dealt into hand {quote(copies[0].id)}")
    copy_candidates = []
    for hand in copies:
        seats = candidate_seats(hand, names)
        copy_candidates.append(candidates(hand, names, {name: (hand, name) for name in seats}))
    [players] = players_by_site(copy_candidates, names).values()
    chosen = players_result(copy_candidates, players)
    assert chosen, "a site's players are among its candidates"
    return chosen


def _review_row(hand: PlayedHand, seat: PlayedSeat, all_in: AllInEv | None) -> ReviewRow:
    others = []
    if seat.status == "in":
        others = [other for other in hand.seats if other.status == "in" and other is not seat]
    fees = _ZERO
    if seat.won:
        paid_out = sum([pot.amount for pot in hand.pots]) - hand.fees
        fees = round(hand.fees * seat.won / paid_out, 4)
    row = ReviewRow(
        id=hand.id,
        site=hand.site,
        time=hand.time,
        game=hand.game,
        unit=hand.unit,
        big_blind=hand.big_blind,
        player=seat.name,
        cards=format_in_order(seat.cards),
        net=seat.net,
        fees=fees,
        showdown=bool(others),
    )
    if all_in is None:
        return row
    return row._replace(
        cards=format_in_order(cards_on(hand, seat, all_in.street)),
        expected=all_in.expected,
        street=all_in.street,
        equity=all_in.equity,
        board=" / ".join(map(format_in_order, all_in.boards)),
        against=" ".join(
            [format_in_order(cards_on(hand, other, all_in.street)) for other in others]
        ),
        deviation=None if seat.cashed_out else sqrt(all_in.variance),
        exact=all_in.exact,
    )


def _totals(rows: list[ReviewRow]) -> Totals:
    def bb_per_100(amounts: Iterable[Decimal]) -> float:
        in_blinds = [amount / row.big_blind for amount, row in zip(amounts, rows, strict=True)]
        return float(100 * sum(in_blinds) / len(rows))

    nets, adjusted = [row.net for row in rows], [row.adjusted for row in rows]
    all_ins = [row for row in rows if row.deviation]
    deviation = sqrt(fsum([(row.deviation or 0) ** 2 for row in all_ins]))
    above_ev = float(sum([row.net - row.adjusted for row in all_ins]))
    return Totals(
        hands=len(rows),
        all_ins=sum(row.expected is not None for row in rows),
        net=sum(nets, _ZERO),
        expected=sum(adjusted, _ZERO),
        net_bb100=bb_per_100(nets),
        expected_bb100=bb_per_100(adjusted),
        fees=sum([row.fees for row in rows], _ZERO),
        luck=above_ev / deviation if deviation > 1e-6 else None,
    )
