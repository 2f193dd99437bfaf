"""The view of shove or fold: a grid for each decision, and then their ranges."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from math import floor, log10

from pokerodds.base.results import Record
from pokerodds.ranges.range import Range
from pokerodds.tournament.push_fold import Choice, PushFold, positions

from ..blocks import Block, Column, Facts, Table, Together, label_column, percent_column
from ..heat import HeatGrid, gain_heats, hand_grid
from ..pictures import Picture
from ..view import View, to_json
from ..words import amount, amounts, bold, faint, line, money_format, percent

_MODEL = "Assuming one caller, folded cards ignored, no later hands and no bounties."
_DEEP = 25  # big blinds, above which players have better plays than these
_GRIDS_DRAWN = 3
_TABLE = "stacks", "blinds", "ante", "bb_ante", "prizes", "others"


@dataclass(frozen=True)
class PushFoldView(View[PushFold]):
    seat: int | None = None  # whose decisions alone are shown

    def _choices(self) -> list[Choice]:
        """Each shove, and then the calls of it."""
        choices = sorted(self.result.gains, key=_seats)
        return [choice for choice in choices if self.seat in (None, _seats(choice)[1])]

    def hands(self, choice: Choice) -> Range:
        return self.result.shove[choice] if isinstance(choice, int) else self.result.call[choice]

    def _name(self, choice: Choice) -> str:
        shover, seat = (positions(len(self.result.stacks))[number] for number in _seats(choice))
        return f"{seat} shoves" if shover == seat else f"{seat} calls {shover}"

    def share(self, choice: Choice) -> float:
        return self.hands(choice).weight / 1326

    def title(self, choice: Choice) -> str:
        fixed = ", fixed" if choice in self.result.fixed else ""
        return f"{self._name(choice)} with {percent(self.share(choice), 1)}{fixed}"

    def blocks(self) -> list[Block]:
        """Each decision's grid, and then the summary, where a terminal leaves it in view."""
        summary = [self._facts(), self.seats_table(), self._calls_table(), self.method()]
        return [*map(self._decision, self._choices()), *summary]

    def _decision(self, choice: Choice) -> Block:
        if choice in self.result.forced:
            return line(bold(self.title(choice)), ", as it has nothing more to put in")
        hands = str(self.hands(choice)).replace(",", ", ")
        return Together([line(bold(self.title(choice)), f": {hands}"), self.grid(choice)])

    def grid(self, choice: Choice) -> HeatGrid:
        unit, _ = self._unit
        gains = {name: gain / unit for name, gain in self.result.gains[choice].items()}
        return hand_grid(*gain_heats(gains), "Blue pays.", self.caption(), "holdem")

    def caption(self) -> str:
        return f"Gain over folding, in {self._unit[1]}."

    @cached_property
    def _unit(self) -> tuple[float, str]:
        """The unit of every grid's gains, and its name.

        In it, the largest gain has one or two digits before its point.
        """
        result = self.result
        unit, words = (1, "prize money") if result.prizes else (result.blinds[1], "big blinds")
        largest = (
            max(abs(gain) for gains in result.gains.values() for gain in gains.values()) / unit
        )
        digits = floor(log10(largest)) if largest > 1e-9 * max(result.values) / unit else 0
        scale = 10.0 ** (digits - 1 if digits > 0 else digits if result.prizes else 0)
        return unit * scale, words if scale == 1 else f"units of {scale:,g} {words}"

    def _facts(self) -> Facts:
        result = self.result
        antes = {"ante": result.ante, "big-blind ante": result.bb_ante}
        extras = [f", {name} {amount(ante)}" for name, ante in antes.items() if ante]
        facts = {
            "Blinds": amounts(result.blinds) + "".join(extras),
            "Prizes": amounts(result.prizes or ()),
            "Other stacks": amounts(result.others),
        }
        return Facts(facts)

    def seats_table(self) -> Table:
        result, names = self.result, positions(len(self.result.stacks))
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
                "position": names[seat],
                "stack": stack,
                "big_blinds": stack / result.blinds[1],
                "shoves": self.share(seat) if seat in result.shove else None,
                "value": result.values[seat],
            }
            for seat, stack in enumerate(result.stacks)
        ]
        return Table(columns, rows)

    def _calls_table(self) -> Table:
        names = positions(len(self.result.stacks))
        rows: list[Record] = [dict.fromkeys(names) | {"shover": name} for name in names[:-1]]
        for shover, seat in self.result.call:
            rows[shover][names[seat]] = self.share((shover, seat))
        callers = [percent_column(name, name, 1) for name in names[1:]]
        return Table([label_column("shover", "Calls of"), *callers], rows)

    def method(self) -> Together:
        result = self.result
        bound = Decimal(f"{max(result.exploitability, 1e-6):.2g}")
        most = "nothing" if result.exact else f"at most {bound:f}"
        unit = "prize money" if result.prizes else "chips"
        free = " that is not fixed" if result.fixed else ""
        lines = [f"Exploitability: a seat{free} gains {most} in {unit} by changing.", _MODEL]
        if sorted(result.stacks)[-2] > _DEEP * result.blinds[1]:
            lines.append(f"Over {_DEEP} big blinds, there are better plays than shove or fold.")
        if result.forced and len(result.stacks) > 2:
            lines.append("This is rough: a seat that cannot fold loses its chips if another calls.")
        return Together(list(map(faint, lines)))

    def rows(self) -> list[Record]:
        return [
            {
                "decision": self._name(choice),
                "shover": _seats(choice)[0] + 1,
                "seat": _seats(choice)[1] + 1,
            }
            | {"hand": name, "chance": self.hands(choice).get(name, 0.0), "gain": gain}
            for choice in self._choices()
            for name, gain in self.result.gains[choice].items()
        ]

    def json(self) -> Record:
        result = self.result
        decisions = [
            dict(zip(("shover", "seat"), _seats(choice), strict=True))
            | {"range": str(self.hands(choice)), "share": self.share(choice)}
            | {"fixed": choice in result.fixed, "forced": choice in result.forced}
            | {"gains": dict(result.gains[choice])}
            for choice in self._choices()
        ]
        names = *_TABLE, "values", "exploitability", "exact"
        return {name: to_json(getattr(result, name)) for name in names} | {"decisions": decisions}

    def picture(self) -> Picture:
        picture, choices = None, self._choices()
        for choice in reversed(choices[:_GRIDS_DRAWN]):
            grid, left = self.grid(choice), 0 if picture else len(choices) - _GRIDS_DRAWN
            more = f" {left} more are not drawn." if left > 0 else ""
            picture = Picture(self.title(choice), grid.caption + more, grid, picture)
        assert picture, "every seat has a decision"
        return picture


def _seats(choice: Choice) -> tuple[int, int]:
    """The seat that shoves, and the seat that decides."""
    return (choice, choice) if isinstance(choice, int) else choice
