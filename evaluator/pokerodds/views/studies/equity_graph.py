"""The graph of ranges' equity distributions, as JSON values for a page."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from pokerodds.analysis.equity import Equity
from pokerodds.analysis.lineup import Lineup
from pokerodds.analysis.studies.grid import BANDS, grid_of
from pokerodds.base.jobs import Progress, Runner
from pokerodds.base.results import Record
from pokerodds.ranges.range import unblocked

from ..data import grid_data
from .grid import PlayerGridView


def graph_by_combo(result: Equity, seats: Sequence[int], chosen: int) -> Record:
    """A curve for each of those seats, and the equity of each of the chosen seat's hands."""
    grid, curves, error = grid_of(result), {}, 0.0
    for seat in seats:
        combos = list((grid.players[seat].combos or {}).values())
        curves[seat] = _curve((combo.equity, combo.chance) for combo in combos)
        error = max([error, *[combo.stderr for combo in combos]])
    method = "Exact." if grid.exact else f"Sampled: a combo's standard error is up to {error:.1%}."
    caption = f"Equity in %, {'exact' if grid.exact else 'sampled'}."
    player = grid.players[chosen]
    heats = PlayerGridView(player).grid()._replace(caption=caption)
    equities = {name: f"{100 * combo.equity:.1f}" for name, combo in (player.combos or {}).items()}
    return {
        "curves": curves,
        "method": method,
        "grid": grid_data(heats) if equities else None,
        "combos": equities,
    }


def graph_by_band(lineup: Lineup, seat: int, may_be_exact: bool, progress: Progress) -> Record:
    """The curve of a lineup's first player, who is the page's `seat`, in tenths of equity.

    Omaha has too many hands for more than that.
    """
    from pokerodds.analysis.studies.equity_distribution import omaha_distribution

    live = unblocked(lineup.entrants[0].as_range(lineup.game), lineup.seen)
    shares, tried = omaha_distribution(lineup, live, may_be_exact, Runner(progress=progress))
    curve = _curve(((band + 0.5) / BANDS, share) for band, share in enumerate(shares))
    method = f"{'Exact' if tried is None else 'Sampled'}, in bands of {1 / BANDS:.0%}."
    return {"curves": {seat: curve}, "method": method, "grid": None, "combos": {}}


def _curve(hands: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """The points of a step curve, from each hand's equity and chance, in percent.

    It falls from the best equity to the worst, and each step is as wide as its chance.
    """
    falling = sorted([(equity, chance) for equity, chance in hands if chance], reverse=True)
    edges = list(accumulate([chance for _, chance in falling], initial=0.0))
    return [
        (round(100 * edge, 2), round(100 * equity, 2))
        for number, (equity, _) in enumerate(falling)
        for edge in edges[number : number + 2]
    ]
