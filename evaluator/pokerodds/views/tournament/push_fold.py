"""The view of shove or fold: who shoves what and who calls, or else one seat's grids."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from math import floor, log10
from statistics import median

from pokerodds.base.errors import listing
from pokerodds.base.results import Record
from pokerodds.ranges.range import Range
from pokerodds.rules.positions import positions
from pokerodds.tournament.push_fold import PushFold
from pokerodds.tournament.table import CLEAR_ERRORS, DecisionKey, seats_in

from ..blocks import Block, Column, Facts, Table, Together, label_column, percent_column
from ..heat import HeatGrid, gain_heats, hand_grid
from ..pictures import Picture
from ..view import View, to_json
from ..words import Line, amount, amounts, bold, bounty_words, faint, line, money_format, percent

_DEEP = 25  # big blinds, above which players have better plays than these
_OFTEN = 0.01  # the share of hands in which an overcall must come up to be shown
_GRIDS_DRAWN = 3
_JSON_FIELDS = (
    *("stacks", "blinds", "ante", "bb_ante", "prizes", "others", "bounties", "progressive"),
    *("values", "stderr", "seed", "exploitability", "exact"),
)
_VERBS = "shoves", "calls", "overcalls"  # by the number of seats that are all in
FORCED = "it has nothing to add or to call"


@dataclass(frozen=True)
class PushFoldView(View[PushFold]):
    seat: int | None = None  # whose grids are shown, in place of every seat's ranges

    def hands(self, key: DecisionKey) -> Range:
        return self._ranges[key]

    @cached_property
    def _ranges(self) -> dict[object, Range]:
        result = self.result
        return dict([*result.shove.items(), *result.call.items(), *result.overcall.items()])

    def share(self, key: DecisionKey) -> float:
        """The share of all hands that a decision goes all in with."""
        return self.hands(key).weight / 1326

    def name(self, key: DecisionKey) -> str:
        """Such as "CO shoves", "BTN calls CO" or "BB overcalls CO and BTN"."""
        *all_in, seat = [self._positions[number] for number in seats_in(key)]
        verb = _VERBS[min(len(all_in), 2)]
        return f"{seat} {verb} {listing(all_in)}".rstrip()

    def title(self, key: DecisionKey) -> str:
        fixed = ", fixed" if key in self.result.fixed else ""
        return f"{self.name(key)} with {percent(self.share(key), 1)}{fixed}"

    @property
    def _positions(self) -> tuple[str, ...]:
        return positions(len(self.result.stacks))

    def _keys(self) -> list[DecisionKey]:
        """The decisions of the chosen seat or else of all, each before the answers to it."""
        openers = self.result.opened or ()
        keys = [key for key in self.result.gains if self.seat in (None, seats_in(key)[-1])]
        return sorted(keys, key=lambda key: [(seat in openers, seat) for seat in seats_in(key)])

    def _keys_that_matter(self) -> list[DecisionKey]:
        """Those decisions without the overcalls that seldom come up, unless they are fixed."""
        result = self.result
        keys = [
            key
            for key in self._keys()
            if key not in result.overcall or key in result.fixed or result.chances[key] >= _OFTEN
        ]
        return keys if self.seat is None else sorted(keys, key=lambda key: len(seats_in(key)))

    def blocks(self) -> list[Block]:
        """The ranges or the grids, and then the table, where a terminal leaves it in view."""
        keys = self._keys_that_matter()
        if self.seat is None:
            by_shover = groupby(keys, lambda key: seats_in(key)[0])
            decisions: list[Block] = [self._ranges_after(list(group)) for _, group in by_shover]
        else:
            decisions = list(map(self._with_grid, keys))
        notes = self._notes(rare=len(self._keys()) - len(keys))
        return [*decisions, notes, self._facts(), self.seats_table(), self.method()]

    def _ranges_after(self, keys: list[DecisionKey]) -> Facts:
        """The range of one shove, and indented below it, those of the calls and the overcalls."""
        labels = []
        for key in keys:
            *all_in, seat = [self._positions[number] for number in seats_in(key)]
            deed = f"overcalls {', '.join(all_in[1:])}" if all_in[1:] else _VERBS[len(all_in)]
            labels.append(f"{'  ' * len(all_in)}{seat} {deed}")
        width = max(map(len, labels))
        return Facts(
            {
                f"{label:{width}} {percent(self.share(key), 1):>6}": self._listed(key)
                for label, key in zip(labels, keys, strict=True)
            }
        )

    def _listed(self, key: DecisionKey) -> str:
        if key in self.result.forced:
            return f"as {FORCED}"
        hands = str(self.hands(key)).replace(",", ", ")
        return f"{hands} (fixed)" if key in self.result.fixed and self.seat is None else hands

    def _with_grid(self, key: DecisionKey) -> Block:
        if key in self.result.forced:
            return line(bold(self.title(key)), f", as {FORCED}")
        return Together([line(bold(self.title(key)), f": {self._listed(key)}"), self.grid(key)])

    def _notes(self, rare: int) -> Line:
        notes = []
        if self.seat is None and self.result.gain_stderrs:
            notes.append("A hand with a share, such as K9o:0.4, is too close to call.")
        if rare:
            overcalls = "1 overcall comes" if rare == 1 else f"{rare} overcalls come"
            notes.append(
                f"{overcalls} up in under {_OFTEN:.0%} of hands, and only --json has those."
            )
        if self.seat is None:
            notes.append("--seat shows what each hand gains.")
        return faint(" ".join(notes)) if notes else ()

    def grid(self, key: DecisionKey) -> HeatGrid:
        """Each hand's gain over folding. An opener has only the hands that it raises."""
        gains, errors = self.result.gains[key], self.result.gain_stderrs.get(key, {})
        if opened := (self.result.opened or {}).get(seats_in(key)[-1]):
            gains = {name: gain for name, gain in gains.items() if opened[1] & name}
        too_close = {n for n in gains if errors and abs(gains[n]) <= CLEAR_ERRORS * errors[n]}
        heats = gain_heats({name: gain / self._unit[0] for name, gain in gains.items()}, too_close)
        return hand_grid(*heats, "Blue pays.", self.caption(key), "holdem")

    def caption(self, key: DecisionKey) -> str:
        """What a decision's grid shows, and how closely."""
        unit, unit_name = self._unit
        if not (errors := self.result.gain_stderrs.get(key)):
            return f"Gain over folding, in {unit_name}."
        error = _two_digits(median(errors.values()) / unit)
        return f"Gain over folding, in {unit_name}, ± {error}. ~ is too close to call."

    @cached_property
    def _unit(self) -> tuple[float, str]:
        """A unit for all grids and its name, in which a call gains at most two digits."""
        result = self.result
        unit, name = (1, "prize money") if result.prizes else (result.blinds[1], "big blinds")
        common = [gains for key, gains in result.gains.items() if key not in result.overcall]
        largest = max([max(map(abs, gains.values())) for gains in common]) / unit
        digits = floor(log10(largest)) if largest > 1e-9 * max(result.values) / unit else 0
        scale = 10.0 ** (digits - 1 if digits > 0 else digits if result.prizes else 0)
        return unit * scale, name if scale == 1 else f"units of {scale:,g} {name}"

    def _facts(self) -> Facts:
        result = self.result
        antes = {"ante": result.ante, "big-blind ante": result.bb_ante}
        extras = [f", {name} {amount(size)}" for name, size in antes.items() if size]
        raises = [
            f"{self._positions[seat]} to {amount(size)} with {percent(hands.weight / 1326, 1)}"
            for seat, (size, hands) in (result.opened or {}).items()
        ]
        facts = {
            "Blinds": amounts(result.blinds) + "".join(extras),
            "Raise": "".join(raises),
            "Prizes": amounts(result.prizes or ()),
            "Other stacks": amounts(result.others),
            "Bounties": bounty_words(result.bounties, result.progressive),
        }
        return Facts(facts)

    def seats_table(self) -> Table:
        result = self.result
        value = money_format(max(result.values))
        columns = [
            Column("seat", style="faint"),
            label_column("position", "Seat"),
            Column("stack", "Stack", amount),
            Column("big_blinds", "In bb", "{:,.1f}".format),
            percent_column("shoves", digits=1, style="bold"),
            Column("value", "Expects" if result.prizes is None else "Prize money", value),
        ]
        rows: list[Record] = [
            {
                "seat": seat + 1,
                "position": self._positions[seat],
                "stack": stack,
                "big_blinds": stack / result.blinds[1],
                "shoves": self.share(seat) if seat in result.shove else None,
                "value": result.values[seat],
            }
            for seat, stack in enumerate(result.stacks)
        ]
        return Table(columns, rows)

    def method(self) -> Together:
        """How the answer was reached, how far it is from an equilibrium, and what it assumes."""
        result, lines = self.result, []
        most = _two_digits(max(result.exploitability, 1e-6))
        if result.seed is None:
            most = "nothing" if result.exact else f"at most {most}"
        else:
            most, error = f"about {most}", _two_digits(result.stderr)
            lines.append(
                f"Sampled: the values' standard error is up to {error}, seed {result.seed}."
            )
        unit = "prize money" if result.prizes else "chips"
        seat = "a seat that is not fixed" if result.fixed else "a seat"
        lines.append(f"Exploitability: {seat} gains {most} in {unit} by changing.")
        if not result.chances and len(result.stacks) > 2:  # as a release before overcalls stored it
            lines.append("Assuming one caller, folded cards ignored, and no later hands.")
        else:
            lines.append("Assuming equal skill, no limps and no later hands.")
        if sorted(result.stacks)[-2] > _DEEP * result.blinds[1]:
            lines.append(f"Over {_DEEP} big blinds, there are better plays than shove or fold.")
        return Together(list(map(faint, lines)))

    def rows(self) -> list[Record]:
        """A row for each decision and starting hand."""
        rows = []
        for key in self._keys():
            seats, hands = seats_in(key), self.hands(key)
            decision = {"decision": self.name(key), "shover": seats[0] + 1, "seat": seats[-1] + 1}
            errors = self.result.gain_stderrs.get(key, {})
            for name, gain in self.result.gains[key].items():
                hand = {"hand": name, "chance": hands.get(name, 0.0), "gain": gain}
                rows.append(decision | hand | {"stderr": errors.get(name, 0.0)})
        return rows

    def json(self) -> Record:
        result, opened = self.result, None
        for seat, (size, hands) in (result.opened or {}).items():
            opened = {"seat": seat, "amount": size, "range": str(hands)}
        fields = {name: to_json(getattr(result, name)) for name in _JSON_FIELDS}
        return fields | {
            "opened": opened,
            "decisions": list(map(self._decision_json, self._keys())),
        }

    def _decision_json(self, key: DecisionKey) -> Record:
        result, seats = self.result, seats_in(key)
        return {
            "shover": seats[0],
            "seat": seats[-1],
            "all_in": list(seats[:-1]),
            "chance": result.chances.get(key),
            "range": str(self.hands(key)),
            "share": self.share(key),
            "fixed": key in result.fixed,
            "forced": key in result.forced,
            "gains": dict(result.gains[key]),
            "gain_stderrs": to_json(result.gain_stderrs.get(key)),
        }

    def picture(self) -> Picture:
        """The first few grids, side by side."""
        picture, keys = None, self._keys_that_matter() or self._keys()
        for key in reversed(keys[:_GRIDS_DRAWN]):
            grid, left_out = self.grid(key), 0 if picture else len(keys) - _GRIDS_DRAWN
            more = f" {left_out} more are not drawn." if left_out > 0 else ""
            picture = Picture(self.title(key), grid.caption + more, grid, picture)
        assert picture, "every seat has a decision"
        return picture


def _two_digits(number: float) -> str:
    return f"{Decimal(f'{number:.2g}'):f}"
