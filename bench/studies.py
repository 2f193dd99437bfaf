"""Studying a spot: outs, grids, flop reports, side pots and outcomes."""

import sys

import pokerodds as po

from .harness import memory, time_ratio
from .inputs import range_spots, spots


def views():
    hands = [(one, other, board) for one, other, board in spots(4, 101, 2, 2, 3)]
    randoms = [(hole, "random", "random", "random", board) for hole, board in spots(5, 31, 2, 3)]
    for view, what, inputs, target in [
        # The kernel is a small part of either call, and `outs` has far more figures to return.
        (po.outs, "two hands", hands, "<= 4 (aim 3)"),
        (po.outs, "a hand and three random", randoms, "<= 3"),
        (po.outs, "two ranges", range_spots(6, 51, 3), "<= 3"),
        (po.grid, "two ranges", range_spots(7, 51, 3), "<= 3"),
    ]:
        yield time_ratio(
            f"`{view.__name__}` on a flop, {what}", "`equity`", target, inputs,
            lambda spot, view=view: view(spot[:-1], spot[-1], threads=1),
            lambda spot: po.equity(spot[:-1], spot[-1], threads=1),
        )  # fmt: skip


def flop_reports():
    yield time_ratio(
        "`flop_report` against a range", "1,755 `equity` calls", "<= 1.5",
        [(po.Range(f"{28 + n}%"), po.Range(f"{13 + n}%")) for n in range(4)],
        lambda both: po.flop_report(both[0], against=both[1], threads=1).equity,
        lambda both: [po.equity(both, flop, threads=1).exact for flop in po.flops("all")],
    )  # fmt: skip


def side_pots():
    for what, inputs in [
        ("three Omaha hands on a flop", [(*spot, "omaha") for spot in spots(11, 101, 4, 4, 4, 3)]),
        (
            "three hold'em hands preflop",
            [(*spot, "", "holdem") for spot in spots(12, 101, 2, 2, 2)],
        ),
    ]:
        yield time_ratio(
            f"`all_in`, {what}", "`equity`", "<= 2" if "Omaha" in what else "", inputs,
            lambda spot: po.all_in(spot[:3], [25, 100, 60], spot[3], game=spot[4], threads=1),
            lambda spot: po.equity(spot[:3], spot[3], game=spot[4], threads=1),
        )  # fmt: skip


def outcomes():
    def on_boards(spot, count):
        *players, board, second, game = spot
        second_board = second if count == 2 else None
        return po.equity(players, board, game=game, second_board=second_board, seed=1, threads=1)

    def chips(hands, outcomes):
        return po.all_in(hands, [25, 100, 60], outcomes=outcomes, threads=1)

    omaha = [(*spot, "omaha") for spot in spots(13, 101, 4, 4, 4, 3, 3)]
    ranges = [(hand, "15%", "30%", *flops, "holdem") for hand, *flops in spots(14, 21, 2, 3, 3)]
    for what, target, inputs in [
        ("three Omaha hands", "<= 5", omaha),
        ("a hand against two ranges, to the default error", "<= 5", ranges),
    ]:
        yield time_ratio(
            f"Two flops, {what}", "one flop", target, inputs,
            lambda spot: on_boards(spot, 2), lambda spot: on_boards(spot, 1),
        )  # fmt: skip
    yield time_ratio(
        "Outcomes of three hold'em hands preflop, with side pots", "without", "<= 4",
        spots(15, 101, 2, 2, 2),
        lambda hands: chips(hands, True), lambda hands: chips(hands, False),
    )  # fmt: skip


def omaha_memory():
    for job, most, call in [
        ("an Omaha hand against `15%`", 8, "equity(['AsKsQdJc', '15%'], 'Th9h4c', game='omaha')"),
        ("`A*****` against a random hand", 10, "equity(['A*****', 'random'], game='omaha6')"),
    ]:
        yield memory(job, most, sys.executable, "-c", f"import pokerodds; pokerodds.{call}")


JOBS = [views, flop_reports, side_pots, outcomes, omaha_memory]
