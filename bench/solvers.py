"""Where solvers, data sets and Omaha players spend their time, beside the newest release.

Where the release has no call for a job, it loops over the first rows with the calls that it has.
"""

import statistics
import tempfile
from pathlib import Path

import pokerodds as po

from .harness import Row, check_agreement, checksum, duration, run
from .inputs import spots
from .release import RELEASE, cold, equity, row, warm, worker


def per_unit(job, target, setup, ours, theirs, repeats=5, tolerance=1e-9):
    """Each side is a question and its number of units, such as rows. Their answers must agree."""
    times, answers = ([], []), [0, 0]
    with worker(False) as new, worker(True) as old:
        for turn in range(repeats + 1):
            for side, (ask, (question, units)) in enumerate(((new, ours), (old, theirs))):
                ((seconds, answers[side]),) = ask([question if turn else f"{setup}; {question}"])
                times[side].append(seconds / units)
    check_agreement(job, *[[answer] for answer in answers], tolerance)
    our_time, other = (statistics.median(side[1:]) for side in times)
    digest = checksum(round(answers[0], 6))
    return Row(job, duration(our_time), duration(other), other / our_time, f">= {target}", digest)


def solvers_showdowns():
    for job, target, texts in (
        ("about 130 x 220 combos", 20, ["10%", "17%"]),
        ("every combo", 3, ["random"] * 2),
    ):
        setup = (
            f"at = [np.flatnonzero(po.Range(t).to_array()) for t in {texts}]; "
            "last = lambda items: __import__('collections').deque(items, 1)[0]; "
            "turn = list(po.parse_cards('Kd9h4h2c')); "
            "boards = [[*turn, c] for c in range(52) if c not in turn]; "
            "w = np.random.default_rng(1).random((48, len(at[1])), np.float32); "
            "full = np.zeros((48, 1326)); full[:, at[1]] = w; "
            "lists = [po.all_combos()[live] for live in at]; "
            "s = hasattr(po, 'Showdown') and po.Showdown(boards, *lists)"
        )
        ours = "last(s.values(w) for _ in range(50))[47].max() / 1000"
        loop = "last(po.combo_outcomes(*pair) for pair in zip(full, boards))"
        theirs = f"({loop} @ [1, 0, -1])[at[0]].max() / 1000"
        name = f"`Showdown.values`, {job}, a river"
        yield per_unit(name, target, setup, (ours, 50 * 48), (theirs, 48), 21, 1e-6)


def solvers_wide_hands():
    setup, board = "r = [po.Range('15%', 'omaha') for _ in 'ab']", "Th9h4c2s7d"
    river = equity("r", board, game="omaha")
    yield per_unit("Two Omaha ranges of 15% on a river", 5, setup, (river, 1), (river, 1), 11)
    flop = f"{equity('r', board[:6], game='omaha')} * 0 + {river}"
    job = "The same on a flop, beside 100 rivers"
    yield per_unit(job, 1, setup, (flop, 1), (river, 0.01), 3)
    for game in ("stud", "razz"):
        questions = [equity(hands, game=game) for hands in spots(4, 3, 3, 3)]
        yield row(f"`{game}`, three cards each", *warm(questions), ">= 10")


def solvers_rows():
    deal = "d = po.deal_many(10**6, seed=1); h = d[:, :2].copy(); r = po.Range('15%')"
    many = "po.equity_many([h[:{0}], r], b[:{0}], {2!r}, threads=1)[:{1}, 0].sum()".format
    for street, end, target in (("rivers", 7, 50), ("flops", 5, 40)):
        sides = [(many(rows, 200, "holdem"), rows) for rows in (10**6, 200)]
        job = f"A million hands against `15%` on {street}, a row"
        yield per_unit(job, target, f"{deal}; b = d[:, 2:{end}].copy()", *sides, 2)
    omaha = "d = po.deal_many(2000, 9, seed=1); h, b = d[:, :4], d[:, 4:]"
    sides = [(many(rows, 20, "omaha"), rows) for rows in (2000, 20)]
    job = "Omaha hands against `15%` on rivers, a row"
    yield per_unit(job, 15, f"{omaha}; r = po.Range('15%', 'omaha')", *sides, 3)

    names = "[''.join(map(str, po.parse_cards(hole))) for hole in h[:200]]"
    flops = f"{deal}; b = d[:, 2:5].copy(); names = {names}"
    ours = "po.classify_many(h, b, threads=1)['top_pair'][:200].sum()"
    theirs = "sum(len(po.breakdown(*one).made['top_pair']) for one in zip(names, b))"
    yield per_unit("`classify_many`, a row", 300, flops, (ours, 10**6), (theirs, 200))

    table = (
        "g = np.random.default_rng(1); d = g.random((10**5, 52)).argsort()[:, :17].astype('u1'); "
        "h, b = d[:, :12].reshape(-1, 6, 2), d[:, 12:]; bets = g.integers(1, 4, (10**5, 6)) * 25; "
        "rows = list(zip(h[:500].tolist(), b[:500].tolist(), bets[:500].tolist()))"
    )
    ours = "po.payouts_many(h, b, bets)[:500, 0].sum()", 10**5
    theirs = "sum(po.payouts(*one)[0] for one in rows)", 500
    yield per_unit("`payouts_many`, six seats, a row", 30, table, ours, theirs)

    apart = "po.evaluate_many(h, b, threads=1)[-1]", 10**6
    job = "`evaluate_many`, holes and boards apart, a row"
    yield per_unit(job, 4, f"{deal}; b = d[:, 2:].copy()", apart, apart, 11)


def solvers_small_calls():
    turns = [equity(s[:2], s[2]) for s in spots(2, 501, 2, 2, 4)]
    yield row("Two known hands on a turn", *warm(turns), ">= 1.5")
    for job, question in {
        "`flop_report` of 30%": "po.flop_report('30%', threads=1).made['set']",
        "`flop_report` of 40% against 30%":
            "po.flop_report('40%', against='30%', threads=1).equity",
    }.items():  # fmt: skip
        yield row(job, *cold(question), ">= 5")
    one = "len(po.breakdown({!r}, {!r}, game='omaha').made['set'])".format
    hands = [one(*spot) for spot in spots(5, 21, 4, 3)]
    yield row("Omaha: `breakdown` of one hand", *warm(hands), ">= 2")
    vectors = "w = np.random.default_rng(1).random((64, 1326))"
    ours = "po.combo_outcomes(w, 'Kd9h4h2c7s', threads=1)[63, 0, 2]", 64
    theirs = "[po.combo_outcomes(one, 'Kd9h4h2c7s') for one in w][63][0, 2]", 64
    yield per_unit("64 vectors on a river, beside a loop, a row", 1, vectors, ours, theirs, 51)


def solvers_walk_in_c():
    source, found = Path(__file__).with_name("walk.c"), []
    with tempfile.TemporaryDirectory() as folder:
        _, table = po.export_tables(folder)
        for options in (["-I", folder], ["-DCHECKED", "-I", RELEASE / "pokerodds/include"]):
            run("cc", "-O3", *options, source, table, "-o", Path(folder, str(len(found))))
            found.append([])
        for side in (0, 1) * 5:
            found[side].append(list(map(float, run(Path(folder, str(side))).split())))
    (our_time, total), (other, expected) = (sorted(side)[2] for side in found)
    check_agreement("the walk", [total], [expected], 0)
    rates = [f"{133.78456 / seconds:.0f} M/s" for seconds in (our_time, other)]
    yield Row("All 133,784,560 hands in C", *rates, other / our_time, ">= 2", checksum(total))


JOBS = [solvers_showdowns, solvers_wide_hands, solvers_rows, solvers_small_calls, solvers_walk_in_c]
