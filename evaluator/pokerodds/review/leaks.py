"""A player's results and statistics, grouped by position, starting hand, stakes or site."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from typing import Any, NamedTuple

from pokerodds.base.errors import PokerError, listing, quote
from pokerodds.base.frozen import FrozenMap
from pokerodds.base.public import public
from pokerodds.base.results import Plottable
from pokerodds.cards.card import card_set
from pokerodds.cards.combos import starting_hand
from pokerodds.rules.positions import POSITIONS

from .rows import ReviewRow

STATISTICS = "vpip", "pfr", "three_bet", "cbet", "showdown"
# With fewer hands, the big pots that make most of a win rate's error may not have come yet.
FEWEST_HANDS = 30


@public
class LeakRow(NamedTuple):
    """The hands of one group. A statistic is a share of its chances, or None with no chance."""

    hands: int
    net_bb100: float
    expected_bb100: float  # all-in adjusted
    stderr_bb100: float | None  # of that; None for one hand
    net_stderr_bb100: float | None
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    cbet: float | None
    showdown: float | None
    chances: Mapping[str, int]  # by statistic
    stderrs: Mapping[str, float | None]  # by statistic


@public
@dataclass(frozen=True, repr=False)
class Leaks(Mapping[str, LeakRow], Plottable):
    """The hands of a review in one unit, with a `LeakRow` for each group."""

    _view = "review.leaks.LeaksView"

    by: str
    unit: str
    rows: Mapping[str, LeakRow]
    left_out: int  # hands of the unit that are in no group
    exact: bool  # whether each all-in is; the rates are still those of a sample

    def __getitem__(self, group: str) -> LeakRow:
        return self.rows[group]

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        hands = sum(row.hands for row in self.values())
        return f"<Leaks of {hands:,} hands in {self.unit}, by {self.by}: {len(self)} rows>"


def _starting_hand(row: ReviewRow) -> str | None:
    is_known = row.game == "holdem" and len(row.cards) == 4
    return str(starting_hand(card_set(row.cards))) if is_known else None


def _stakes(row: ReviewRow) -> str:
    """The big blind, such as "0.10" or "200", and then the game unless it is hold'em."""
    whole, _, fraction = f"{row.big_blind.normalize():f}".partition(".")
    big_blind = f"{whole}.{fraction:0<2}" if fraction else whole
    return big_blind if row.game == "holdem" else f"{big_blind} {row.game}"


class Grouping(NamedTuple):
    group_of: Callable[[ReviewRow], str | None]
    order: Callable[[list[ReviewRow]], Any]  # the sort key of a group, from its hands


GROUPINGS = {
    "position": Grouping(lambda row: row.position, lambda rows: POSITIONS.index(rows[0].position)),
    "hand": Grouping(_starting_hand, lambda rows: -fsum(_adjusted_bb(rows)) / len(rows)),
    "stakes": Grouping(_stakes, lambda rows: (rows[0].game, rows[0].big_blind)),
    "site": Grouping(lambda row: row.site, lambda rows: -len(rows)),
}


def check_grouping(by: object) -> str:
    if not isinstance(by, str) or by not in GROUPINGS:
        raise PokerError(f"hands are grouped by {listing(list(GROUPINGS), 'or')}, not {quote(by)}")
    return by


def leaks_of(rows: Iterable[ReviewRow], by: str, unit: str) -> Leaks:
    """The table of those rows that are in the unit."""
    grouping, groups = GROUPINGS[check_grouping(by)], defaultdict[Any, list[ReviewRow]](list)
    for row in rows:
        if row.unit == unit:
            groups[grouping.group_of(row)].append(row)
    left_out = len(groups.pop(None, ()))
    names = sorted(groups, key=lambda name: grouping.order(groups[name]))
    exact = all(row.exact is not False for group in groups.values() for row in group)
    return Leaks(
        by, unit, FrozenMap({name: _leak_row(groups[name]) for name in names}), left_out, exact
    )


def _adjusted_bb(rows: Sequence[ReviewRow]) -> list[float]:
    return [float(row.adjusted / row.big_blind) for row in rows]


def _leak_row(rows: Sequence[ReviewRow]) -> LeakRow:
    net, net_error = _rate_per_100([float(row.net / row.big_blind) for row in rows])
    expected, expected_error = _rate_per_100(_adjusted_bb(rows))
    tries = {
        name: [did for row in rows if (did := getattr(row, name)) is not None]
        for name in STATISTICS
    }
    tries["showdown"] = [row.showdown for row in rows if row.saw_flop]
    return LeakRow(
        hands=len(rows),
        net_bb100=net,
        expected_bb100=expected,
        stderr_bb100=expected_error,
        net_stderr_bb100=net_error,
        chances=FrozenMap({name: len(tried) for name, tried in tries.items()}),
        stderrs=FrozenMap({name: _share_error(tried) for name, tried in tries.items()}),
        **{name: sum(tried) / len(tried) if tried else None for name, tried in tries.items()},
    )


def _rate_per_100(results: list[float]) -> tuple[float, float | None]:
    """The mean of a hundred hands, and its standard error."""
    hands = len(results)
    mean = fsum(results) / hands
    squares = fsum([(result - mean) ** 2 for result in results])
    return 100 * mean, 100 * sqrt(squares / (hands - 1) / hands) if hands > 1 else None


def _share_error(tries: list[bool]) -> float | None:
    """A share's standard error by Agresti and Coull, by which 0 of 3 does not look certain."""
    padded_share = (sum(tries) + 2) / (len(tries) + 4)
    return sqrt(padded_share * (1 - padded_share) / (len(tries) + 4)) if tries else None
