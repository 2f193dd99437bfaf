"""Reviewing hand histories: made-up PokerStars sessions, six-handed, one hand in 100 all in."""

import random
import sys
import tempfile
import warnings
from pathlib import Path

import pokerodds as po

from .harness import PEAK, Row, duration, in_turn, python, run, time_ratio, timed
from .inputs import DECK
from .release import row, warm

STREETS = {"FLOP": 3, "TURN": 4, "RIVER": 5}


def dollars(cents):
    return f"${cents / 100:.2f}"


def play(rng, raiser, caller, board, stack):
    """The lines after a raise to 1.50, what each of the two put in, and whether they showed."""
    roll = rng.random()
    if roll < 0.5:
        return [f"{caller}: folds", f"Uncalled bet ($1.00) returned to {raiser}"], 50, False
    lines, put_in = [f"{caller}: calls $1.00"], 150
    for street, size in STREETS.items():
        before = f"[{' '.join(board[: size - 1])}] " if size > 3 else ""
        lines.append(
            f"*** {street} *** {before}[{' '.join(board[size - 1 if before else 0 : size])}]"
        )
        if put_in == stack:
            continue
        bet = stack - put_in if roll > 0.99 else min(rng.randint(50, 2 * put_in), stack - put_in)
        lines += [f"{caller}: checks", f"{raiser}: bets {dollars(bet)}"]
        if roll <= 0.99 and rng.random() < 0.45:
            lines += [f"{caller}: folds", f"Uncalled bet ({dollars(bet)}) returned to {raiser}"]
            return lines, put_in, False
        lines.append(f"{caller}: calls {dollars(bet)}")
        put_in += bet
    return lines, put_in, True


def hand(rng, number):
    """The hero raises from the button, and only the big blind may call."""
    names = ["Hero", *[f"player{rng.randrange(10**6)}{seat}" for seat in range(5)]]
    stacks, cards = [rng.randint(4000, 9000) for _ in names], rng.sample(DECK, 9)
    holes, board = {"Hero": cards[:2], names[2]: cards[2:4]}, cards[4:]
    action, put_in, is_shown = play(rng, "Hero", names[2], board, min(stacks[0], stacks[2]))
    pot, winner = 2 * put_in + 25, "Hero"
    if is_shown:
        action.append("*** SHOW DOWN ***")
        action += [f"{name}: shows [{' '.join(hole)}]" for name, hole in holes.items()]
        winner = list(holes)[po.winners(holes.values(), board)[0]]
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ($0.25/$0.50 USD) - 2026/03/07 20:15:02 ET",
        "Table 'Lyra' 6-max Seat #1 is the button",
        *[f"Seat {at + 1}: {names[at]} ({dollars(stacks[at])} in chips)" for at in range(6)],
        f"{names[1]}: posts small blind $0.25",
        f"{names[2]}: posts big blind $0.50",
        "*** HOLE CARDS ***",
        f"Dealt to Hero [{' '.join(holes['Hero'])}]",
        *[f"{name}: folds" for name in names[3:]],
        "Hero: raises $1.00 to $1.50",
        f"{names[1]}: folds",
        *action,
        f"{winner} collected {dollars(pot - pot // 20)} from pot",
        "*** SUMMARY ***",
        f"Total pot {dollars(pot)} | Rake {dollars(pot // 20)}",
        *[f"Seat {at + 1}: {names[at]} folded before Flop" for at in (1, 3, 4, 5)],
    ]
    return "\n".join(lines) + "\n\n\n\n"


def session(folder, seed, hands):
    rng, path = random.Random(seed), Path(folder, f"{seed}.txt")
    path.write_text("".join(hand(rng, number) for number in range(hands)))
    return path


def reviewed(path):
    report = po.review(path)
    assert not report.skipped, report.skipped[0]
    return len(report.rows)


def reviews():
    from pokerkit import HandHistory

    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        sessions = [session(folder, seed, 5000) for seed in range(6)]
        (seconds,), _ = in_turn(sessions, reviewed)
        few = session(folder, 9, 200).read_text()
        other, count = timed(lambda: len(list(HandHistory.from_pokerstars(few))))
        rate = f"{5000 / seconds:,.0f} hands/s"
        yield Row("`review`, all-ins included", rate, "", 5000 / seconds, ">= 3000 hands/s")
        peer = f"PokerKit reads {count / other:,.0f} hands/s"
        yield Row("The same", rate, peer, 5000 / seconds * other / count, "")
        nets = [f"po.review({str(path)!r}).totals['USD'].net" for path in sessions * 2]
        yield row("5,000 hands, beside the newest release", *warm(nets))

        large, parts = session(folder, 10, 50_000), sessions[:5]
        yield time_ratio(
            "`review`, 50,000 hands", "5,000 hands ten times", "<= 1.2", range(4),
            lambda _: reviewed(large), lambda _: list(map(reviewed, parts * 2)),
        )  # fmt: skip

        command = sys.executable, "-m", "pokerodds", "review", large, "--threads"
        (one, _), (two, _) = timed(run, *command, "1"), timed(run, *command, "2")
        yield Row("The command on two cores", duration(two), f"one {duration(one)}", two / one, "")

        fewer = session(folder, 11, 20_000)
        for call, code, target in [
            ("read_histories", "for _ in po.read_histories(path): pass", "<= 200 bytes"),
            ("review", "po.review(path)", "<= 1500 bytes"),
        ]:
            code = f"import sys, pokerodds as po; path = sys.argv[1]\n{code}"
            big, small = (int(python(PEAK, sys.executable, "-c", code, p)) for p in (large, fewer))
            sizes = f"{big / 1024:.0f} MB", f"20,000 hands {small / 1024:.0f} MB"
            for_each_hand = 1024 * (big - small) / 30_000
            yield Row(
                f"Peak memory: `{call}`, 50,000 hands", *sizes, for_each_hand, target, leeway=1
            )


JOBS = [reviews]
