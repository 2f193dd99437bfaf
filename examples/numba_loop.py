"""Call the evaluator inside a compiled loop."""

import numba

import pokerodds as po
from pokerodds.jit import evaluate


@numba.njit
def total_strength(hands):
    total = 0
    for row in range(len(hands)):
        total += evaluate(hands[row])
    return total


if __name__ == "__main__":
    hands = po.deal_many(100_000, 7, seed=1)
    print("agrees with evaluate_many:", total_strength(hands) == po.evaluate_many(hands).sum())
