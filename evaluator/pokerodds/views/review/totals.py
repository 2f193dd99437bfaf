"""The view of a review: the totals, the largest pots, the all-ins and the graph."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property
from heapq import nlargest, nsmallest
from itertools import accumulate
from operator import attrgetter

from pokerodds.base.errors import listing, printable
from pokerodds.base.results import Record
from pokerodds.histories.hand import TOURNAMENT_CHIPS, Skipped
from pokerodds.review.rows import ReviewRow
from pokerodds.review.totals import Review, Totals, totals_of
from pokerodds.review.whose_hands import ME

from ..blocks import Block, Column, Facts, Table, Together, label_column, percent_column
from ..pictures import Graph, Picture
from ..view import View, named_tuple_json
from ..words import Line, bold, decimals_for, faint, line, packed_cards, plural
from .units import as_shown, unit_name

_ALL_INS_SHOWN, _LARGEST_SHOWN, _SKIPPED_SHOWN, _UNITS_DRAWN = 20, 5, 5, 3
_CAPTION = (
    "Won {net:+z,f} ({net_bb100:+z.1f} bb/100), "
    "all-in adjusted {expected:+z,f} ({expected_bb100:+z.1f} bb/100)."
)
_SERIES: dict[str, Callable[[ReviewRow], Decimal]] = {
    "Won": lambda row: row.net,
    "All-in adjusted": lambda row: row.adjusted,
    "At showdown": lambda row: row.net if row.showdown else Decimal(0),
    "Without showdown": lambda row: Decimal(0) if row.showdown else row.net,
}
_HAND_COLUMNS = [
    label_column("id", "Hand", printable),
    label_column("position", "Seat"),
    label_column("cards", "Cards", packed_cards),
]

_signed = "{:+z,f}".format
_net = attrgetter("net")


def _rounded(row: Record, decimals: int) -> Record:
    """A row with its amounts rounded. Each unit has its decimals, which a Decimal keeps."""
    return {
        key: round(value, decimals) if isinstance(value, Decimal) else value
        for key, value in row.items()
    }


def _totals_table(rows: list[Record]) -> Table:
    columns = [
        label_column("unit", "", unit_name),
        Column("hands", "Hands", "{:,}".format),
        Column("net", "Won", _signed, style="bold"),
        Column("net_bb100", "bb/100", "{:+z,.1f}".format),
        Column("expected", "Adjusted", _signed, style="bold"),
        Column("expected_bb100", "bb/100", "{:+z,.1f}".format),
        Column("fees", "Fees", "{:,f}".format),
        Column("luck", "Luck", "{:+z.2f} sd".format),
    ]
    return Table(columns, rows)


class TotalsView(View[Totals]):
    def blocks(self) -> list[Block]:
        return [_totals_table([_rounded(vars(self.result) | {"unit": ""}, 2)])]


class ReviewView(View[Review]):
    def blocks(self) -> list[Block]:
        blocks = self.overview()
        for unit in self.result.totals:
            blocks += [self._largest_block(unit), self._all_ins_block(unit)]
        return [*blocks, skipped_block(self.result.skipped), self.method()]

    def overview(self) -> list[Block]:
        facts = {"Player": self._players(), "Hands": self._counts(), "Played": self._dates()}
        return [Facts(facts), _totals_table(list(map(self._totals, self.result.totals)))]

    def graph(self, unit: str) -> Graph:
        rows = self._rows_in(unit)
        series = {
            name: list(map(float, accumulate(map(amount, rows), initial=Decimal(0))))
            for name, amount in _SERIES.items()
        }
        return Graph(unit_name(unit), series)

    @cached_property
    def shown_rows(self) -> list[ReviewRow]:
        return list(map(as_shown, self.result.rows))

    def _rows_in(self, unit: str) -> list[ReviewRow]:
        return [row for row in self.shown_rows if row.unit == unit]

    def decimals(self, unit: str) -> int:
        """The decimals that the amounts in a unit are written with."""
        if unit == TOURNAMENT_CHIPS:
            return 1
        return decimals_for(
            amount for row in self._rows_in(unit) for amount in (row.net, row.big_blind)
        )

    def _totals(self, unit: str) -> Record:
        totals = self.result.totals[unit]
        if unit == TOURNAMENT_CHIPS:
            totals = totals_of(self._rows_in(unit))
        return _rounded(vars(totals) | {"unit": unit}, self.decimals(unit))

    def _players(self) -> str:
        names = {site: {name: None} for site, name in self.result.players.items()}
        for row in self.result.rows:
            if ME not in names[row.site]:
                names[row.site][row.player] = None
        by_site = [f"{' or '.join(site_names)} on {site}" for site, site_names in names.items()]
        return printable(listing(by_site))

    def _counts(self) -> str:
        result = self.result
        left_out = {
            "skipped": len(result.skipped),
            "repeated and counted once": result.repeated,
            "without this player": result.absent,
        }
        more = [f"{count:,} {what}" for what, count in left_out.items() if count]
        return ", ".join([f"{len(result.rows):,} read", *more])

    def _dates(self) -> str:
        days = sorted({row.time.date() for row in self.result.rows if row.time})
        return " to ".join(map(str, days[:: max(1, len(days) - 1)]))

    def _largest_block(self, unit: str) -> Block:
        rows, decimals = self._rows_in(unit), self.decimals(unit)
        wins = nlargest(_LARGEST_SHOWN, (row for row in rows if row.net > 0), key=_net)
        losses = nsmallest(_LARGEST_SHOWN, (row for row in rows if row.net < 0), key=_net)
        columns = [
            *_HAND_COLUMNS,
            label_column("showdown", "Showdown", lambda shown: "yes" if shown else "no"),
            Column("net", "Won", _signed),
        ]
        table = Table(columns, [_rounded(row._asdict(), decimals) for row in wins + losses[::-1]])
        title = bold(f"Largest wins and losses in {unit_name(unit)}")
        return Together([title, table]) if table.rows else None

    def _all_ins_block(self, unit: str) -> Block:
        rows = [row for row in self._rows_in(unit) if row.expected is not None]
        if not rows:
            return None
        rows.sort(key=lambda row: -abs(row.net - row.adjusted))
        columns = [
            *_HAND_COLUMNS,
            label_column("against", "Against", packed_cards),
            label_column("street", "Street"),
            percent_column("equity", digits=1),
            Column("expected", "Expected", _signed),
            Column("net", "Won", _signed),
        ]
        title = line(
            bold(f"{plural(len(rows), 'all-in')} in {unit_name(unit)}"), ", largest swing first"
        )
        decimals = self.decimals(unit)
        table = Table(columns, [_rounded(row._asdict(), decimals) for row in rows[:_ALL_INS_SHOWN]])
        return Together([title, table, more_line(len(rows) - _ALL_INS_SHOWN, "--csv")])

    def method(self) -> Line:
        if not any(totals.all_ins for totals in self.result.totals.values()):
            return faint("No hand was all in with cards to come and every hand known.")
        sampled = sum(row.exact is False for row in self.result.rows)
        how = f"Exact, but for {plural(sampled, 'sampled all-in')} in stud" if sampled else "Exact"
        return faint(f"{how}. Over many all-ins, luck stays within 2 sd in 19 sessions of 20.")

    def rows(self) -> list[Record]:
        return list(map(named_tuple_json, self.result.rows))

    def json(self) -> Record:
        result = self.result
        return {
            "players": dict(result.players),
            "totals": {unit: totals.to_dict() for unit, totals in result.totals.items()},
            "rows": self.rows(),
            "skipped": list(map(named_tuple_json, result.skipped)),
            "repeated": result.repeated,
            "absent": result.absent,
            "exact": result.exact,
        }

    def picture(self) -> Picture:
        """The graph of winnings, with a panel for each unit."""
        units, picture = list(self.result.totals), None
        for unit in reversed(units[:_UNITS_DRAWN]):
            totals = self._totals(unit)
            caption = _CAPTION.format_map(totals)
            if not picture and (not_drawn := units[_UNITS_DRAWN:]):
                caption += f" Not drawn: {listing(list(map(unit_name, not_drawn)))}."
            title = f"{plural(totals['hands'], 'hand')} in {unit_name(unit)}"
            picture = Picture(title, caption, self.graph(unit), picture)
        assert picture, "a review has a hand"
        return picture


def skipped_block(skipped: Sequence[Skipped]) -> Block:
    lines = [line(printable(str(hand))) for hand in skipped[:_SKIPPED_SHOWN]]
    more = more_line(len(skipped) - _SKIPPED_SHOWN, "--json")
    return Together([bold(f"{len(skipped):,} skipped"), *lines, more]) if skipped else None


def more_line(count: int, flag: str) -> Line:
    return faint(f"and {count:,} more, which {flag} lists") if count > 0 else ()
