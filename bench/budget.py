"""Whether `auto` keeps its word: the spots that it only just takes to be quick, from every game."""

import random

import pokerodds as po
from pokerodds.analysis.lineup import read_spot
from pokerodds.engine.costs import QUICK_SECONDS
from pokerodds.engine.job import Job
from pokerodds.engine.planner import cheapest
from pokerodds.engine.spot import Wanted
from pokerodds.rules.games import GAMES

from .harness import Row, timed
from .inputs import DECK

TWO_CARDS = ("TT+,AQ+", "66+,A9+,KT+", "66+,A6+,K6+,Q8+,J8+,T8+,98,87,76", "KK+", "AKs,AQo:0.5")
FOUR_CARDS = ("AA", "KK:xxyy", "AKQJ-", "JT98-:xxyy", "A2:$ds", "AAKK", "QQJ", "5%", "20%")


def draw(rng, game):
    """A question: the call, the players, the board and the dead cards."""
    cards = rng.sample(DECK[16:], 36) if "short" in game.name else rng.sample(DECK, 52)

    def take(count):
        return "".join(cards.pop() for _ in range(count))

    def player():
        kind = rng.random()
        if kind < 0.4 and game.board:
            return rng.choice(FOUR_CARDS if game.two_play else TWO_CARDS)
        return take(game.hole - rng.choice((0, 0, 1, 2))) or "random" if kind < 0.85 else "random"

    board = rng.choice((0, 3, 3, 4, 5)) if game.board else 0
    call = po.outs if board in (3, 4) and rng.random() < 0.4 else po.equity
    players = [player() for _ in range(rng.choice((2, 2, 3, 3, 4, 5)))]
    return call, players, take(board), take(rng.choice((0, 0, 1, 2)))


def near_the_budget(seed, each, least=0.35):
    """Up to `each` questions of each game, estimated at `least` of the budget or more."""
    rng = random.Random(seed)
    for game in GAMES.values():
        found = 0
        for _ in range(300):
            call, *question = draw(rng, game)
            try:
                spot = read_spot(*question, game.name, Wanted(next_cards=call is po.outs))
                estimate, _ = cheapest(Job(spot))
                if least * QUICK_SECONDS <= estimate <= QUICK_SECONDS:
                    seconds, _ = timed(call, *question, game.name, threads=1)
                    yield seconds, estimate, (call.__name__, *question, game.name)
                    found += 1
            except po.PokerError:  # the cards drawn can leave a range no hand
                continue
            if found == each:
                break


def auto_budget():
    runs = list(near_the_budget(1, 4))
    overruns = sorted(seconds / estimate for seconds, estimate, _ in runs)
    usual, worst = overruns[len(runs) // 2], overruns[-1]
    job = f"`auto`: time over estimate, at worst, in {len(runs)} spots near its limit"
    yield Row(job, f"{worst:.2f}", f"median {usual:.2f}", worst / usual, "<= 3")


JOBS = [auto_budget]
