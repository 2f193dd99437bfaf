"""Seeded random questions. Each repeat gets a new one, so no cache of answers can help."""

import random

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]


def spots(seed, count, *sizes, deck=DECK):
    """`count` deals and a spare, each as a text for every size."""
    rng = random.Random(seed)
    for _ in range(count + 1):
        cards = rng.sample(deck, sum(sizes))
        yield ["".join(cards.pop() for _ in range(size)) for size in sizes]


def wide_range(rng):
    """About 18% of hands."""
    pair, suited, offsuit = rng.choice("234"), rng.choice("789T"), rng.choice("89T")
    return f"{pair}{pair}+,A2s+,K{suited}s+,Q9s+,J9s+,T9s,98s,A{offsuit}o+,KJo+"


def tight_range(rng):
    """About 10% of hands."""
    pair, ace, king = rng.choice("567"), rng.choice("89T"), rng.choice("9TJ")
    return f"{pair}{pair}+,A{ace}s+,K{king}s+,QJs,AJo+,KQo"


def range_spots(seed, count, board):
    rng, seen = random.Random(seed), {}
    while len(seen) <= count:
        seen[wide_range(rng), tight_range(rng), "".join(rng.sample(DECK, board))] = None
    return list(seen)
