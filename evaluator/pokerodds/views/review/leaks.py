"""The view of a review by position, starting hand, stakes or site."""

from math import inf

from pokerodds.base.errors import printable
from pokerodds.base.results import Record
from pokerodds.review.leaks import FEWEST_HANDS, STATISTICS, LeakRow, Leaks
from pokerodds.tournament.table import CLEAR_ERRORS

from ..blocks import Block, Column, Table, Together, label_column
from ..heat import MIDDLE, SCALE, Heat, HeatGrid, gain_heats, hand_grid
from ..pictures import Bars, Picture
from ..view import View, named_tuple_json
from ..words import Line, bold, faint, line, plain_text, plural
from .units import unit_name

_TITLES = dict(zip(STATISTICS, ("VPIP", "PFR", "3-bet", "C-bet", "Showdown"), strict=True))
_WHY_LEFT_OUT = {"position": "no position, as in stud", "hand": "other games, or cards not known"}
_BLINDS_NOTES = {
    "position": "The blinds count too: always folding loses 50 bb/100 in the SB and 100 in the BB.",
    "hand": "The blinds count too: at six seats, a hand that is always folded loses .25 a deal.",
}
_WORST_HANDS = 8
_OFTEN_PLAYED = 0.25  # a VPIP

Estimate = tuple[float, float | None]  # and its standard error


def is_clear(row: LeakRow) -> bool:
    """Whether a group's adjusted win rate is further from 0 than noise would take it."""
    return row.hands >= FEWEST_HANDS and abs(row.expected_bb100) > CLEAR_ERRORS * (
        row.stderr_bb100 or 0
    )


def _is_played_at_a_loss(row: LeakRow) -> bool:
    """Whether a hand is a clear loser by choice. One that is always folded loses only blinds."""
    return is_clear(row) and row.expected_bb100 < 0 and (row.vpip or 0) >= _OFTEN_PLAYED


def _noisy_heat(big_blinds: float) -> Heat:
    """The grey cell of a result that may be noise, to about one digit."""
    decimals = 1 if abs(big_blinds) < 0.95 else 0
    text = f"{big_blinds:+.{decimals}f}".replace("0.", ".") if abs(big_blinds) >= 0.05 else "0"
    return Heat(f"~{text}", SCALE[MIDDLE])


def _with_error(estimate: Estimate, sign: str = "") -> Line:
    value, error = estimate
    error_text = "" if error is None else f" ±{max(error, 1):,.0f}"  # as ±0 would look certain
    return line(f"{value:{sign}z,.0f}", faint(error_text))


class LeaksView(View[Leaks]):
    def blocks(self) -> list[Block]:
        if self.result.by != "hand" or not self.result:
            return [self.title(), self.table(), self.notes()]
        losers = [name for name, row in self.result.items() if _is_played_at_a_loss(row)]
        losers.sort(key=lambda name: self.result[name].expected_bb100 * self.result[name].hands)
        heading = bold("The hands that you often play, and that lost clear of noise")
        none = line("No hand that you often play lost clear of noise.")
        worst = Together([heading, self.table(losers[:_WORST_HANDS])]) if losers else none
        return [self.title(), self.grid(), worst, self.notes()]

    def title(self) -> Line:
        hands = plural(sum(row.hands for row in self.result.values()), "hand")
        return bold(f"{hands} in {unit_name(self.result.unit)}, by {self.result.by}")

    def table(self, groups: list[str] | None = None) -> Table:
        columns = [
            label_column("group", self.result.by.capitalize(), printable),
            Column("hands", "Hands", "{:,}".format),
            Column("net", "Won", lambda rate: _with_error(rate, "+")),
            Column("expected", "Adjusted", lambda rate: _with_error(rate, "+")),
            *[Column(name, title, _with_error) for name, title in _TITLES.items()],
        ]
        return Table(columns, list(map(self._estimates, groups or self.result)))

    def _estimates(self, group: str) -> Record:
        row = self.result[group]
        percents: Record = dict.fromkeys(STATISTICS)
        for name in STATISTICS:
            if error := row.stderrs[name]:
                percents[name] = 100 * getattr(row, name), 100 * error
        return {
            "group": group,
            "hands": row.hands,
            "net": (row.net_bb100, row.net_stderr_bb100),
            "expected": (row.expected_bb100, row.stderr_bb100),
            **percents,
        }

    def grid(self) -> HeatGrid:
        per_hand = {name: row.expected_bb100 / 100 for name, row in self.result.items()}
        cells, legend = gain_heats(per_hand)
        for name, row in self.result.items():
            if not is_clear(row):
                cells[name] = _noisy_heat(per_hand[name])
        caption = (
            "All-in adjusted big blinds won each time the hand was dealt. ~ marks one that is "
            f"within two errors of 0, or was dealt under {FEWEST_HANDS} times."
        )
        return hand_grid(cells, legend, "bb a hand", caption, "holdem")

    def notes(self) -> Block:
        result = self.result
        lines = [
            "Win rates are in bb/100, and the rest in % of chances. ± is one standard error: a "
            "difference within two errors can be noise."
        ]
        if result.by in _BLINDS_NOTES:
            lines.append(_BLINDS_NOTES[result.by])
        if result.left_out:
            lines.append(
                f"Left out: {plural(result.left_out, 'hand')} ({_WHY_LEFT_OUT[result.by]})."
            )
        return Together(list(map(faint, lines)))

    def rows(self) -> list[Record]:
        rows = []
        for group, row in self.result.items():
            figures = row._asdict()
            chances, stderrs = figures.pop("chances"), figures.pop("stderrs")
            figures |= {f"{name}_chances": count for name, count in chances.items()}
            figures |= {f"{name}_stderr": error for name, error in stderrs.items()}
            rows.append({self.result.by: group, **figures})
        return rows

    def json(self) -> Record:
        rows = {group: named_tuple_json(row) for group, row in self.result.items()}
        return super().json() | {"rows": rows}

    def picture(self) -> Picture:
        title = plain_text(self.title())
        if self.result.by == "hand":
            return Picture(title, self.grid().caption, self.grid())
        labels = [
            printable(f"{group}: {plural(row.hands, 'hand')}, ±{row.stderr_bb100 or inf:,.0f}")
            for group, row in self.result.items()
        ]
        series = {
            "Won": [row.net_bb100 for row in self.result.values()],
            "All-in adjusted": [row.expected_bb100 for row in self.result.values()],
        }
        caption = "In bb/100. ± is one standard error of the adjusted rate."
        return Picture(title, caption, Bars(labels, series, "{:+z,.0f}".format))
