"""Records what a release stores and deals, for test_release.py to hold later releases to.

Run it once for each release, with that release's own interpreter:

    python tests/release/record.py COMMIT
"""

import json
import pickle
import sys
from pathlib import Path

import pokerodds as po

SAMPLED = "samples=2000, seed=1"
VALUES = [
    "po.Card('Ah')",
    "po.parse_cards('AhKd2c')",
    "po.Category.FLUSH",
    "po.Range('QQ+,AKs:0.5,7h6h:0.125')",
    "po.Range('66+,A6s:0.25', 'shortdeck')",
    "po.Range('AA') - 'AA'",
    "po.Range('random')",
    "shuffled(3, 'holdem')",
    "po.best_hand('AhKh', 'Kd9s9h4c2d')",
    "po.best_hand('Ah2hKsKd', '3c5d8hKcTs', 'omaha8')",
    "po.best_hand('Ah6c', '7d8s9s', 'shortdeck')",
    "po.best_hand('Ah6c', '6d6s9s', 'shortdeck-trips')",
    "po.best_hand('Ah2c3c4c5c', game='razz')",
    "po.best_hand('7h2c3c4c5c', game='deuce7')",
    "po.odds('AhKh', 'Kd9h4h2c', 3, categories=True)",
    "po.odds_table('7c7d', opponents=[1, 9])",
    "po.chart(2)",
    "po.equity(['AhKh', 'QQ+,AKs:0.5'], 'Kd9h4h', categories=True, combos=True)",
    "po.equity(['As2s3dKd', 'KsKhQsJh'], '4c5dJs', game='omaha8')",
    f"po.equity(['AA', 'KK', 'random'], {SAMPLED})",
    "po.outs(['Ah3d', 'AsKc'], 'Ad9c9h2s')",
    "po.outs(['AhKh', 'QsQc'], 'Qh7h2c')",
    f"po.outs(['AhKh', 'QQ+'], 'Qh7h2c', {SAMPLED})",
    "po.grid(['TT+,AQs', 'QQ+'], 'Kd9h4h')",
    "po.breakdown('TT+,AQ+:0.5,JTs', 'Kd9h4h')",
    "po.pot_odds(0.4, 150, 50)",
    "po.frequencies(5)",
    "po.frequencies(7, hands=1000, seed=1)",
    "po.table_arrays()['flush_test']",
    *(f"po.{name}('why')" for name in po.__all__ if name.endswith(("Error", "Warning"))),
    *(f"po.{name}" for name in po.__all__),
    "po.reference.odds",
    "po.treys.from_card",
]

GAMES = "holdem shortdeck shortdeck-trips omaha omaha5 omaha6 omaha8 omaha5-8 stud stud8 razz"
DEALS = [
    *(f"[int(card) for card in shuffled({seed}, 'holdem')]" for seed in (0, 1, 2**64 - 1)),
    "[int(card) for card in shuffled(7, 'shortdeck')]",
    "po.deal_many(4, 7, seed=1).tolist()",
    "po.deal_many(40_000, 9, seed=2, dead='AhKh')[::9999].tolist()",
    "po.deal_many(3, 5, seed=3, game='shortdeck').tolist()",
    *(
        f"list(po.frequencies({cards}, hands={hands}, seed=5).values())"
        for cards in (5, 6, 7)
        for hands in (1, 1000, 181_818, 181_819, 1_000_000)
    ),
    *(
        f"list(po.frequencies(hands=400_000, seed=6, game='{game}').values())"
        for game in [*GAMES.split(), "draw", "deuce7"]
    ),
]


def shuffled(seed, game):
    deck = po.Deck(seed, game)
    deck.shuffle()
    deck.deal(5)
    return deck


def compute(expression):
    return eval(expression, {"po": po, "shuffled": shuffled})


if __name__ == "__main__":
    stem = Path(__file__).with_name(sys.argv[1])
    pickles = {
        (expression, protocol): pickle.dumps(compute(expression), protocol)
        for expression in VALUES
        for protocol in (2, 5)
    }
    stem.with_suffix(".pickle").write_bytes(pickle.dumps(pickles, 4))
    lines = [f"{json.dumps(deal)}: {json.dumps(compute(deal))}" for deal in DEALS]
    stem.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
