"""What the calculator shows of the chosen seat. A panel is None until the spot calls for it."""

from itertools import accumulate

import pokerodds as po
from pokerodds.analysis.studies.grid import BANDS, grid_of
from pokerodds.base.limits import MAX_PLAYERS
from pokerodds.base.results import Record
from pokerodds.hands.classes import Classes, class_groups
from pokerodds.ranges.filters import STREET_CARDS
from pokerodds.ranges.range import part_of, unblocked, weights_of
from pokerodds.views.data import blocks_data, grid_data
from pokerodds.views.question import hand_noun
from pokerodds.views.studies.grid import PlayerGridView
from pokerodds.views.studies.outs import OutsView
from pokerodds.views.studies.ranges import HEADINGS
from pokerodds.views.words import amount, percent, plain_text

from .editor import read_seat
from .spot import Spot


def hits(spot: Spot) -> Record | None:
    """The classes as a filter means them, of the hands that reach the street."""
    game, text = spot.game, spot.texts[spot.chosen]
    streets = [name for name, size in STREET_CARDS.items() if 2 * size <= len(spot.board)]
    if not streets:
        return None
    street = spot.asked.text("street") if spot.asked.text("street") in streets else streets[-1]
    size = STREET_CARDS[street]
    seat = read_seat(str(text.until(size - 1)), game, spot.board)
    own = spot.places.get(f"player {spot.chosen + 1}'s hand", 0)
    live = unblocked(seat.as_range(game), spot.seen ^ own)
    classes = Classes(game, spot.board[: 2 * size], weights_of(live).bits)
    ticks, others = text.ticks(street, game)

    def row(name: str) -> Record:
        part = part_of(live, classes(name))
        share = part.weight / (live.weight or 1)
        combos = part.to_array().nonzero()[0].tolist() if game.has_combos else []
        figures = {"count": amount(part.weight), "percent": percent(share, 1), "share": share}
        return {"name": name, "tick": ticks.get(name, 0), "combos": combos, **figures}

    groups = {
        heading: list(map(row, names))
        for heading, names in zip(HEADINGS.values(), class_groups(game, size), strict=True)
    }
    size_text = f"{amount(live.weight)} {hand_noun(game.name)}{'s' * (live.weight != 1)}"
    caption = f"Exact, of {size_text} on the {street}"
    caption += "." if spot.second is None else " of the first board."
    caption += f" The filter also keeps {', '.join(others)}." * bool(others)
    return {
        "streets": streets,
        "street": street,
        "groups": groups,
        "caption": caption,
        "canFilter": not seat.known or bool(text.filters),
    }


def spread(spot: Spot) -> Record | None:
    """The equity graph of each range, and the equity of each of the chosen seat's hands."""
    ranges = [number for number, seat in spot.seats.items() if seat.hands]
    if not ranges:
        return None
    if not spot.game.has_combos:
        return _bands(spot, spot.chosen if spot.chosen in ranges else ranges[0])
    how = spot.cards | spot.effort
    grid = grid_of(po.equity(spot.players, second_board=spot.second, combos=True, **how))
    combos = {seat: list((grid.players[seat].combos or {}).values()) for seat in ranges}
    curves = {seat: _curve([(own.equity, own.chance) for own in combos[seat]]) for seat in ranges}
    chosen = grid.players[spot.chosen]
    error = max([own.stderr for seat in ranges for own in combos[seat]], default=0)
    method = "Exact." if grid.exact else f"Sampled: a combo's standard error is up to {error:.1%}."
    caption = f"Equity in %, {'exact' if grid.exact else 'sampled'}."
    heats = PlayerGridView(chosen).grid()._replace(caption=caption)
    return {
        "curves": curves,
        "method": method,
        "grid": grid_data(heats) if chosen.combos else None,
        "combos": {name: f"{100 * own.equity:.1f}" for name, own in (chosen.combos or {}).items()},
    }


def _bands(spot: Spot, seat: int) -> Record:
    """Omaha has too many hands for more than the tenth of equity that each is in."""
    if spot.second is not None:
        return {"empty": "In Omaha, the graph is for one board"}
    hands, *others = spot.from_seat(seat)
    study = po.study(hands, against=others, **spot.cards, **spot.effort)
    bands = [((band + 0.5) / BANDS, own) for band, own in enumerate(study.distribution or ())]
    method = f"{'Exact' if study.exact else 'Sampled'}, in bands of {1 / BANDS:.0%}."
    return {"curves": {seat: _curve(bands)}, "method": method, "grid": None, "combos": {}}


def _curve(hands: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Steps from the best equity to the worst, each as wide as its chance, in percent."""
    falling = sorted([hand for hand in hands if hand[1]], reverse=True)
    edges = list(accumulate([chance for _, chance in falling], initial=0.0))
    return [
        (round(100 * edge, 2), round(100 * equity, 2))
        for at, (equity, _) in enumerate(falling)
        for edge in edges[at : at + 2]
    ]


def next_card(spot: Spot) -> Record | None:
    if len(spot.board) not in (6, 8):
        return None
    if not spot.takes_outs:
        return {"empty": f"This is for one board, and up to {MAX_PLAYERS} players"}
    view = OutsView(po.outs(spot.from_seat(spot.chosen), **spot.cards, **spot.effort))
    outs = blocks_data(view.swings())
    return {"grid": grid_data(view.grid()), "method": plain_text(view.method()), "outs": outs}
