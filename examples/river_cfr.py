"""Solve a river with one bet and no raise by CFR+, for all hands at once.

A history spells the actions so far: x checks, b bets, f folds and c calls. Player 0 acts first.
"""

import numpy as np
from numpy.typing import NDArray

import pokerodds as po

Floats = NDArray[np.float64]

BOARD, POT, BET = "Kd9h4h2c7s", 100, 75
HANDS = [po.parse_many(list(po.Range(text).keep("all", BOARD))) for text in ("15%", "25%")]
RANGES = [np.ones(len(hands)) for hands in HANDS]
SHOWDOWNS = [po.Showdown(BOARD, HANDS[seat], HANDS[1 - seat]) for seat in (0, 1)]
ACTIONS = {"": "xb", "x": "xb", "b": "fc", "xb": "fc"}

regrets = {history: np.zeros((2, len(HANDS[len(history) % 2]))) for history in ACTIONS}
played = {history: np.zeros_like(regret) for history, regret in regrets.items()}


def normalised(weights: Floats) -> Floats:
    total = weights.sum(axis=0)
    shares: Floats = np.divide(weights, total, out=np.full_like(weights, 0.5), where=total > 0)
    return shares


def payoffs(history: str, player: int, theirs: Floats) -> Floats:
    """What each combo gains over half the pot, summed over the opponent's weights."""
    stake = POT / 2 + (BET if history.endswith("c") else 0)
    if history.endswith("f"):
        folder = (len(history) - 1) % 2
        stake *= -1 if folder == player else 1
    score = SHOWDOWNS[player].reach if history.endswith("f") else SHOWDOWNS[player].values
    values: Floats = stake * score(theirs[None])[0]  # a row for each board, of which there is one
    return values


def train(history: str, player: int, mine: Floats, theirs: Floats) -> Floats:
    """Each combo's value here. Updates the player's regrets and average strategy on the way."""
    if history not in ACTIONS:
        return payoffs(history, player, theirs)
    strategy = normalised(regrets[history])
    branches = zip((history + action for action in ACTIONS[history]), strategy, strict=True)
    if len(history) % 2 != player:
        left, right = (train(after, player, mine, theirs * share) for after, share in branches)
        return left + right
    values = np.array([train(after, player, mine * share, theirs) for after, share in branches])
    value: Floats = (strategy * values).sum(axis=0)
    regrets[history] = np.maximum(regrets[history] + values - value, 0)
    played[history] += mine * strategy
    return value


def best_response(history: str, player: int, theirs: Floats) -> Floats:
    """Each combo's value when it plays as well as it can against the average strategy."""
    if history not in ACTIONS:
        return payoffs(history, player, theirs)
    first, second = (history + action for action in ACTIONS[history])
    if len(history) % 2 == player:
        return np.maximum(
            best_response(first, player, theirs), best_response(second, player, theirs)
        )
    left, right = theirs * normalised(played[history])
    return best_response(first, player, left) + best_response(second, player, right)


def exploitability() -> float:
    """The chips that a best response wins, averaged over the two seats: 0 at an equilibrium."""
    deals = RANGES[0] @ SHOWDOWNS[0].reach(RANGES[1])[0]
    won = sum(RANGES[seat] @ best_response("", seat, RANGES[1 - seat]) for seat in (0, 1))
    return float(won / deals / 2)


if __name__ == "__main__":
    for step in range(1, 1001):
        for seat in (0, 1):
            # Later steps count for more in the average.
            train("", seat, step * RANGES[seat], RANGES[1 - seat])
        if step in (1, 10, 100, 1000):
            print(f"step {step:4}: exploitable for {exploitability() / POT:.3%} of the pot")
