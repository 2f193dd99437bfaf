"""pokerodds beside its peers: one thread each, through the public call."""

import ctypes
import importlib
import random
from functools import partial

import numpy as np
import phevaluator
import pkrbot
import poker_equity
import treys
from xiapl.card import Card as XiaplCard
from xiapl.range import Range as XiaplRange
from xiapl.simulation import RangeEquityMode, SimulationOptions, calculate_range_equity
from xiapl.utils import cards_to_mask

import pokerodds as po

from .harness import TURN, Row, check_agreement, checksum, duel, duration, in_turn, timed, to_error
from .inputs import DECK, range_spots, spots, tight_range, wide_range

pokerfast = importlib.import_module("pokerfast.equity")


def our_equity(players, board="", **options):
    return po.equity(players, board, threads=1, **options).players[0].equity


def same_order(job, ours, theirs):
    """Each evaluator numbers hands differently, so compare the ranks that they give the hands."""
    ranks = [np.unique(values, return_inverse=True)[1] for values in (ours, theirs)]
    if not np.array_equal(*ranks):
        raise SystemExit(f"{job}: the evaluators order the hands differently")


def single_hands():
    def each(evaluate, hands):
        return [evaluate(hand) for hand in hands]

    count, old = 2000, treys.Evaluator()
    their_cards = [pkrbot.Card(name) for name in DECK], [treys.Card.new(name) for name in DECK]
    batches = []
    for seed in range(102):
        hands = po.deal_many(count, seed=seed).tolist()
        batches.append([hands, *([[cards[c] for c in h] for h in hands] for cards in their_cards)])
    for peer, target, sign, theirs in [
        ("pkrbot", ">= 1 (aim 2.5)", 1, lambda b: each(pkrbot.evaluate, b[1])),
        ("phevaluator", "", -1, lambda b: [phevaluator.evaluate_cards(*hand) for hand in b[0]]),
        ("treys", "", -1, lambda b: [old.evaluate(hand[:2], hand[2:]) for hand in b[2]]),
    ]:
        (our_time, other), answers = in_turn(batches, lambda b: each(po.evaluate, b[0]), theirs)
        job = "`evaluate`, a list of seven ints"
        same_order(job, np.ravel(answers[0]), sign * np.ravel(answers[1]))
        yield Row(
            job,
            duration(our_time / count),
            f"{peer} {duration(other / count)}",
            other / our_time,
            target,
            checksum(answers[0]),
        )


def batch_call():
    count, library = 2_000_000, pokerfast._load()
    ours, theirs = np.zeros((2, count), np.uint16)
    pointer, copy = (
        theirs.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort)),
        np.ones((count, 7), np.uint8),
    )
    times, total = [], 0
    for seed in range(12):
        cards = po.deal_many(count, seed=seed)
        data = cards.tobytes()
        times.append(
            [
                timed(po.evaluate_many, cards, threads=1, out=ours)[0],
                timed(library.pf_evaluate, data, count, 7, pointer)[0],
                timed(np.copyto, copy, cards)[0],
            ]
        )
        same_order("evaluate_many", ours, theirs)
        total += int(ours.sum())
    our_time, other, copying = np.median(times[1:], axis=0)
    job, speed = (
        "`evaluate_many`, 2 million hands",
        f"{duration(our_time)} ({count / our_time / 1e6:.0f} M/s)",
    )
    yield Row(
        job,
        speed,
        f"pokerfast {duration(other)}",
        other / our_time,
        ">= 3 (aim 6)",
        checksum(total),
    )
    yield Row(
        "The same, beside a copy of its input",
        duration(our_time),
        f"NumPy {duration(copying)}",
        copying / our_time,
        "",
    )


def random_opponents():
    for street, board, repeats, targets in [
        ("River", 5, 101, (">= 200 (aim 1,000)", ">= 40 (aim 300)")),
        ("Flop", 3, 15, (">= 300 (aim 2,000)", ">= 25 (aim 200)")),
    ]:
        (other, two, nine), answers = in_turn(
            spots(street, repeats, 2, board),
            lambda spot: pokerfast.equity([spot[0], "random", "random"], spot[1])[0],
            lambda spot: float(po.odds(*spot, 2, threads=1).equity),
            lambda spot: float(po.odds(*spot, 9, threads=1).equity),
            turn=TURN,
        )
        check_agreement(street, answers[1], answers[0], 1e-6)
        for count, our_time, target, found in zip(
            (2, 9), (two, nine), targets, answers[1:], strict=True
        ):
            peer = f"pokerfast {duration(other)}" + " against 2" * (count == 9)
            yield Row(
                f"{street} against {count} random",
                duration(our_time),
                peer,
                other / our_time,
                target,
                checksum(found),
            )


def known_hands():
    yield duel(
        "Three known hands preflop", "pokerfast", ">= 10 (aim 25)", spots(1, 101, 2, 2, 2),
        our_equity, lambda hands: pokerfast.equity(hands)[0],
    )  # fmt: skip


def xiapl_equity(spot):
    *ranges, board = spot
    cards = cards_to_mask([XiaplCard.from_string(board[at : at + 2]) for at in (0, 2, 4)])
    options = SimulationOptions.exact()
    options.threads = 1
    ranges = map(XiaplRange.from_string, ranges)
    result = calculate_range_equity(*ranges, cards, options, RangeEquityMode.AggregateOnly)
    return result.hero_aggregate_equity


def exact_ranges():
    def ours(spot):
        return our_equity(spot[:-1], spot[-1], method="exact")

    def theirs(spot):
        return pokerfast.equity(list(spot[:-1]), spot[-1])[0]

    job = "Ranges of about 18% and 10%, preflop"
    yield duel(job, "pokerfast", ">= 500 (aim 5,000)", range_spots(2, 7, 0), ours, theirs)
    yield duel(
        "The same on a flop", "xiapl", ">= 20 (aim 50)", range_spots(3, 101, 3), ours, xiapl_equity
    )
    three = [(*spot[:2], "QQ+,AK", spot[2]) for spot in range_spots(4, 15, 3)]
    yield duel("Those and `QQ+,AK` on a flop", "pokerfast", ">= 5 (aim 30)", three, ours, theirs)


def sampled_ranges():
    """Time times variance is a sampler's cost, whatever error it was asked for or reports."""

    def ours(players, board, seed):
        result = po.equity(players, board, method="sample", stderr=5e-4, seed=seed, threads=1)
        return [player.equity for player in result.players]

    def theirs(players, board, _):
        return pokerfast.equity(players, board, exact=False, stdev=5e-4)

    rng = random.Random(5)
    for count, word in ((4, "Four"), (6, "Six")):
        for street, board in (("preflop", ""), ("on a flop", "".join(rng.sample(DECK, 3)))):
            players = [make(rng) for make in (wide_range, tight_range) * (count // 2)]
            calls = (partial(call, players, board) for call in (ours, theirs))
            times, answers = in_turn(range(151), *calls)
            our_time, other = to_error(times, answers)
            yield Row(
                f"{word} ranges {street}, to a measured error of 0.05%",
                duration(our_time),
                f"pokerfast {duration(other)}",
                other / our_time,
                ">= 5 (aim 12)",
                checksum(answers[0]),
            )


def other_games():
    for game, their_name, what, sizes, target in [
        ("omaha", "omaha", "preflop", (4, 4), ">= 50 (aim 300)"),
        ("omaha", "omaha", "flop", (4, 4, 3), ">= 1"),
        ("omaha5", "omaha_five", "preflop", (5, 5), ">= 1"),
        ("omaha6", "omaha_six", "preflop", (6, 6), ">= 1"),
        ("omaha8", "omaha_hi_lo", "preflop", (4, 4), ">= 1"),
        ("omaha5-8", "omaha_five_hi_lo", "preflop", (5, 5), ">= 1"),
        ("holdem", "holdem", "preflop", (2, 2), ">= 1"),
        ("shortdeck", "short_deck", "preflop", (2, 2), ">= 1"),
        ("stud", "stud", "five cards each", (5, 5), ">= 1"),
        ("stud8", "stud_hi_lo", "five cards each", (5, 5), ">= 1"),
        ("razz", "razz", "five cards each", (5, 5), ">= 1"),
        ("draw", "five_card_draw", "drawing two and one", (3, 4), ">= 1"),
        ("deuce7", "deuce_seven", "drawing two and one", (3, 4), ">= 1"),
    ]:
        deals = spots(game, 9, *sizes, deck=DECK[16:] if game == "shortdeck" else DECK)
        yield duel(
            f"`{game}`, two hands, {what}", "poker-equity", target, deals,
            partial(our_exact, game), partial(their_exact, their_name),
        )  # fmt: skip


def our_exact(game, spot):
    return our_equity(spot[:2], "".join(spot[2:]), game=game, method="exact")


def their_exact(game, spot):
    return poker_equity.exact_from_text(game, spot[:2], "".join(spot[2:]))["players"][0]["equity"]


JOBS = [
    single_hands,
    batch_call,
    random_opponents,
    known_hands,
    exact_ranges,
    sampled_ranges,
    other_games,
]
