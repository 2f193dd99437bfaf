"""What a range's screen is made of: its size, its grid, and how it hits a board."""

from dataclasses import replace
from math import comb

from pokerodds.analysis.studies.breakdown import Breakdown
from pokerodds.base.question import Question
from pokerodds.base.results import Record
from pokerodds.cards.card import CardSet, card_set
from pokerodds.cards.combos import STARTING_HANDS, combo_names, combos_of
from pokerodds.ranges.range import Range, short_text
from pokerodds.rules.games import find_game

from ..blocks import BarColumn, Block, Column, Facts, Table, label_column
from ..heat import BLUES, Heat, HeatGrid, hand_grid
from ..pictures import Bars, Picture
from ..question import (
    filter_facts,
    first_player,
    hand_noun,
    question_facts,
    spot_title,
    versus_facts,
)
from ..view import View
from ..words import Line, amount, percent, plural

_MAX_IN_JSON = 2000  # hands that are written out one by one
HEADINGS = {"made": "Made hand", "draws": "Draw", "features": "Feature"}
# Each hand is in one row of these, which the names must make plain.
_DRAW_NAMES = {
    "combined": "flush + straight draw",
    "flush_draw": "flush draw only",
    "open_ended": "open ended only",
    "gutshot": "gutshot only",
}
_OMAHA_SHAPES = {
    "no pair": "$np",
    "one pair": "RR$nt!RROO",
    "two pair": "RROO$nt",
    "trips": "RRR",
    "double-suited": "xxyy",
    "single-suited": "xx!xxyy",
    "rainbow": "*!xx",
}


class BreakdownView(View[Breakdown]):
    @property
    def _seen(self) -> CardSet:
        return card_set(self.result.question.board) | card_set(self.result.question.dead)

    def blocks(self) -> list[Block]:
        return [range_facts(self.result.live, self._seen, self.result.question), *self.tables()]

    def tables(self) -> list[Table]:
        return class_tables(self.rows(), _count_column(self.result.live))

    def rows(self) -> list[Record]:
        return [
            _part_row(group, name, part, self.result.live)
            for group in HEADINGS
            for name, part in getattr(self.result, group).items()
        ]

    def json(self) -> Record:
        return range_json(self.result.live, self._seen, self.result.question) | self.classes()

    def classes(self) -> Record:
        """The JSON of each class, by group and name."""
        total, by_group = self.result.live.weight or 1, dict[str, Record]()
        for group in HEADINGS:
            ranges = getattr(self.result, group).items()
            by_group[group] = {name: _part_json(part, part.weight / total) for name, part in ranges}
        return by_group

    def picture(self) -> Picture:
        return class_picture(self.rows(), spot_title(self.result.question))


def range_facts(live: Range, seen: CardSet, question: Question) -> Facts:
    """The heading of a range's screen. The question's first player is the range."""
    facts: dict[str, str | Line] = {"Range": first_player(question, 400)}
    label = "Keeping" if question.flops else "{street}"
    range_streets = [street for street in question.streets if not street.player]
    facts |= filter_facts(range_streets, live.game, label)
    facts |= {
        "Size": describe_size(live, seen),
        "Against": versus_facts(question).get("Against", ""),
    }
    others = tuple(street for street in question.streets if street.player)
    return question_facts(replace(question, streets=others), facts)


def describe_size(live: Range, seen: CardSet = 0) -> str:
    """A range's size in words, such as "34 combos: 2.6% of all hands"."""
    size = plural(len(live), hand_noun(live.game))
    size += "" if live.weight == len(live) else f", {amount(live.weight)} by weight"
    return (
        f"{size}: {percent(share_of_all(live, seen), 1)} of all {'possible ' if seen else ''}hands"
    )


def range_json(live: Range, seen: CardSet, question: Question) -> Record:
    counted = [street for street in question.streets if street.before and not street.player]
    streets = [{key: getattr(street, key) for key in street._fields[1:]} for street in counted]
    weights = dict(live) if len(live) <= _MAX_IN_JSON else None
    size = _part_json(live, share_of_all(live, seen))
    return {"game": live.game, **size, "weights": weights, "streets": streets}


def _part_json(hands: Range, share: float) -> Record:
    text = short_text(hands, _MAX_IN_JSON)
    return {"range": text, "combos": len(hands), "weight": hands.weight, "share": share}


def share_of_all(live: Range, seen: CardSet = 0) -> float:
    """A range's weight, as a share of all the hands that the `seen` cards leave possible."""
    game = find_game(live.game)
    return live.weight / comb((game.deck & ~seen).bit_count(), game.hole) if live else 0.0


def weight_grid(live: Range, seen: CardSet) -> HeatGrid:
    """The grid of starting hands, coloured by how much of each the range holds."""
    names, combo_weights, values = combo_names(), dict(live), {}
    for hand in STARTING_HANDS:
        weights = [
            combo_weights.get(names[combo], 0) for combo in combos_of(*hand) if not combo & seen
        ]
        if any(weights):
            mean = sum(weights) / len(weights)
            label = str(hand) if mean == 1 else f"{min(99, max(1, round(100 * mean)))}%"
            values[str(hand)] = Heat(label, BLUES[int(mean * (len(BLUES) - 1))])
    legend = list(map(Heat, ("1%", "33%", "67%", "100%"), BLUES))
    caption = "A % is the part held, as a mean over suits."
    return hand_grid(values, legend, "At least that much is held.", caption, live.game)


def shape_table(live: Range) -> Table:
    """An Omaha range by its pairs and its suits, as it has no grid."""
    ranges = {name: live & f"ppt:{pattern}" for name, pattern in _OMAHA_SHAPES.items()}
    rows = [_part_row("shape", name, part, live) for name, part in ranges.items()]
    return _class_table("Shape", rows, _count_column(live))


def _part_row(group: str, name: str, part: Range, live: Range) -> Record:
    size = {"combos": len(part), "weight": part.weight, "share": part.weight / (live.weight or 1)}
    return {"group": group, "class": name, **size}


def _count_column(live: Range) -> Column:
    title = f"{hand_noun(live.game).title()}s"
    return Column("weight", title.rjust(len(amount(live.weight))), amount)


def class_tables(rows: list[Record], *more: Column) -> list[Table]:
    """A table for each group of classes that has any hands. `more` are extra columns."""
    tables = [
        _class_table(title, [row for row in rows if row["group"] == group], *more)
        for group, title in HEADINGS.items()
    ]
    return [table for table in tables if table.rows]


def _class_table(heading: str, rows: list[Record], *more: Column) -> Table:
    """The table of one group of classes, padded so that several such tables line up."""
    name = label_column("class", heading, lambda name: _class_name(name).ljust(21))
    share = Column("share", "Share", lambda share: percent(share, 1).rjust(6))
    shown = [row for row in rows if row["share"]]
    return Table([name, *more, share, BarColumn("share", 32)], shown)


def class_picture(rows: list[Record], title: str) -> Picture:
    shown = [row for row in rows if row["share"] and row["group"] != "features"]
    names, shares = [_class_name(row["class"]) for row in shown], [row["share"] for row in shown]
    return Picture(title, "The share of the range in each class.", Bars(names, {"share": shares}))


def _class_name(name: str) -> str:
    return _DRAW_NAMES.get(name, name.replace("_", " "))
