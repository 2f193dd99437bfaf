"""A player's results over many hands, both actual and all-in adjusted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from math import fsum, sqrt

from pokerodds.base.errors import PokerError, listing, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.jobs import OptionalExecutor, Progress, Runner
from pokerodds.base.public import public
from pokerodds.base.results import Plottable, Shown
from pokerodds.histories.hand import TOURNAMENT_CHIPS, PlayedHand, Skipped
from pokerodds.histories.reading import find_copies
from pokerodds.histories.sources import Paths

from .leaks import Leaks, leaks_of
from .rows import ReviewRow, review_rows
from .whose_hands import (
    Names,
    PlayersHands,
    candidates,
    players_by_site,
    players_result,
    read_names,
    read_players_hands,
    seats_named,
)

_ZERO = Decimal(0)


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

    def by(self, group: str, unit: str | None = None) -> Leaks:
        """The results and statistics by "position", "hand", "stakes" or "site".

        They are of the hands in one `unit`, by default the most played.
        """
        units = list(self.totals)
        if unit is not None and unit not in units:
            known = listing(list(map(quote, units)), "or")
            raise PokerError(f"these hands are in {known}, not in {quote(unit)}")
        return leaks_of(self.rows, group, unit or units[0])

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
    with Runner(threads, progress, executor).in_processes() as runner:
        return review_of(read_players_hands(paths, player, review_rows, runner))


def review_of(hands: PlayersHands[ReviewRow]) -> Review:
    rows = sorted(hands.results, key=playing_order)
    by_unit = defaultdict[str, list[ReviewRow]](list)
    for row in rows:
        by_unit[row.unit].append(row)
    units = sorted(by_unit, key=lambda unit: -len(by_unit[unit]))
    return Review(
        players=FrozenMap(hands.names),
        totals=FrozenMap({unit: totals_of(by_unit[unit]) for unit in units}),
        rows=tuple(rows),
        skipped=hands.skipped,
        repeated=hands.repeated,
        absent=hands.absent,
    )


def playing_order(row: ReviewRow) -> datetime:
    return row.time or datetime.max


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
    found = [candidates(lambda hand, seats: [hand] * len(seats), names, hand) for hand in copies]
    [players] = players_by_site([copy.players for copy in found], names).values()
    chosen = players_result(found, players)
    assert chosen, "a site's players are among its candidates"
    return chosen[1], chosen[0]


def totals_of(rows: Sequence[ReviewRow]) -> Totals:
    def bb_per_100(amounts: Iterable[Decimal]) -> float:
        in_blinds = [amount / row.big_blind for amount, row in zip(amounts, rows, strict=True)]
        return float(100 * sum(in_blinds) / len(rows))

    nets, adjusted = [row.net for row in rows], [row.adjusted for row in rows]
    # A tournament's chips are worth less with each level, so its luck is weighed in big blinds.
    all_ins = [
        (float(row.net - row.adjusted) / scale, row.deviation / scale)
        for row in rows
        if row.deviation and (scale := float(row.big_blind) if row.unit == TOURNAMENT_CHIPS else 1)
    ]
    above_ev = fsum([luck for luck, _ in all_ins])
    deviation = sqrt(fsum([spread**2 for _, spread in all_ins]))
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
