"""Where solvers, data sets and Omaha players spend their time, beside the newest release."""

import statistics
import tempfile
from pathlib import Path

import pokerodds as po

from .harness import Row, check_agreement, checksum, run
from .inputs import spots
from .release import NO_SLOWER, RELEASE, cold, equity, per_unit, row, warm

FLOAT32 = 1e-6  # what the order of additions can change in single precision


def showdowns(cards, ranges):
    """Statements that prepare a `showdown` on each river of a board, and a `reach` for it."""
    return (
        f"lists = [po.all_combos()[po.Range(text).to_array() > 0] for text in {ranges}]; "
        f"dealt = list(po.parse_cards({cards!r})); "
        "rivers = [[*dealt, card] for card in range(52) if card not in dealt]; "
        "showdown = po.Showdown([dealt] if len(dealt) == 5 else rivers, *lists); "
        "shape = len(showdown.boards), len(lists[1]); "
        "reach = np.random.default_rng(1).random(shape, np.float32); "
        "last = lambda items: __import__('collections').deque(items, 1)[0]"
    )


def solvers_showdowns():
    for hands, ranges, target in (
        ("about 130 x 220 combos", ["10%", "17%"], ">= 1.5 (aim 3)"),
        ("every combo", ["random"] * 2, ">= 1.2 (aim 2.5)"),
    ):
        values = "last(map(showdown.values, [reach] * {}))[-1].max() / 1000".format
        job = f"`Showdown.values`, {hands}, one river"
        yield per_unit(
            job,
            showdowns("Kd9h4h2c7s", ranges),
            values(1000),
            1000,
            21,
            target=target,
            tolerance=FLOAT32,
        )
        job = "The same with 48 rivers a call, a river"
        yield per_unit(
            job, showdowns("Kd9h4h2c", ranges), values(50), 50 * 48, 21, tolerance=FLOAT32
        )


def solvers_wide_hands():
    setup = "ranges = [po.Range('15%', 'omaha') for _ in 'ab']"
    river, flop = (equity("ranges", board, game="omaha") for board in ("Th9h4c2s7d", "Th9h4c"))
    yield per_unit("Two Omaha ranges of 15% on a river", setup, river, 1, 11)
    yield per_unit("The same on a flop", setup, flop, 1, 5, target=">= 2")
    for game in ("stud", "razz"):
        questions = [equity(hands, game=game) for hands in spots(4, 3, 3, 3)]
        yield row(f"`{game}`, three cards each", *warm(questions))


def solvers_rows():
    def dealt(rows, hole, board):
        deals = f"deals = po.deal_many({rows}, {hole + 5}, seed=1); "
        holes, boards = f"deals[:, :{hole}].copy()", f"deals[:, {hole}:{hole + board}].copy()"
        return f"{deals}holes, boards = {holes}, {boards}"

    many = "po.equity_many([holes, villain], boards, {!r}, threads=1)[:20, 0].sum()".format
    for street, cards in (("rivers", 5), ("flops", 3)):
        setup = f"{dealt(10**6, 2, cards)}; villain = po.Range('15%')"
        job = f"A million hands against `15%` on {street}, a row"
        yield per_unit(job, setup, many("holdem"), 10**6, 1)
    setup = f"{dealt(2000, 4, 5)}; villain = po.Range('15%', 'omaha')"
    yield per_unit("Omaha hands against `15%` on rivers, a row", setup, many("omaha"), 2000, 3)

    top_pairs = "po.classify_many(holes, boards, threads=1)['top_pair'].sum()"
    yield per_unit("`classify_many`, a row", dealt(10**6, 2, 3), top_pairs, 10**6)

    table = (
        "rng = np.random.default_rng(1); "
        "deals = rng.random((10**5, 52)).argsort()[:, :17].astype('u1'); "
        "holes, boards = deals[:, :12].reshape(-1, 6, 2), deals[:, 12:]; "
        "bets = rng.integers(1, 4, (10**5, 6)) * 25"
    )
    payouts = "po.payouts_many(holes, boards, bets)[:500, 0].sum()"
    yield per_unit("`payouts_many`, six seats, a row", table, payouts, 10**5)

    apart = "po.evaluate_many(holes, boards, threads=1)[-1]"
    job = "`evaluate_many`, holes and boards apart, a row"
    yield per_unit(job, dealt(10**6, 2, 5), apart, 10**6, 11)


def solvers_small_calls():
    turns = [equity(s[:2], s[2]) for s in spots(2, 501, 2, 2, 4)]
    yield row("Two known hands on a turn", *warm(turns))
    for job, question in {
        "`flop_report` of 30%": "po.flop_report('30%', threads=1).made['set']",
        "`flop_report` of 40% against 30%":
            "po.flop_report('40%', against='30%', threads=1).equity",
    }.items():  # fmt: skip
        yield row(job, *cold(question))
    one = "len(po.breakdown({!r}, {!r}, game='omaha').made['set'])".format
    yield row("Omaha: `breakdown` of one hand", *warm([one(*spot) for spot in spots(5, 21, 4, 3)]))
    vectors = "weights = np.random.default_rng(1).random((64, 1326))"
    outcomes = "po.combo_outcomes(weights, 'Kd9h4h2c7s', threads=1)[63, 0, 2]"
    yield per_unit("64 vectors on a river, a row", vectors, outcomes, 64, 51)


def solvers_walk_in_c():
    source, found = Path(__file__).with_name("walk.c"), []
    with tempfile.TemporaryDirectory() as folder:
        _, table = po.export_tables(folder)
        for headers in (folder, RELEASE / "pokerodds/include"):
            run("cc", "-O3", "-I", headers, source, table, "-o", Path(folder, str(len(found))))
            found.append([])
        for side in (0, 1) * 5:
            found[side].append(list(map(float, run(Path(folder, str(side))).split())))
    (our_time, total), (other, expected) = map(statistics.median_low, found)
    check_agreement("the walk", [total], [expected], 0)
    rates = [f"{133.78456 / seconds:.0f} M/s" for seconds in (our_time, other)]
    yield Row("All 133,784,560 hands in C", *rates, other / our_time, NO_SLOWER, checksum(total))


JOBS = [solvers_showdowns, solvers_wide_hands, solvers_rows, solvers_small_calls, solvers_walk_in_c]
