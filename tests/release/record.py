"""Records what a release stores, reads and deals, for test_release.py to hold later ones to.

Run it once for each release, with that release's own interpreter:

    python tests/release/record.py COMMIT
"""

import json
import pickle
import sys
import zlib
from pathlib import Path

import pokerodds as po

SESSION = Path(__file__).parents[2] / "examples" / "session.txt"
SAMPLED = "samples=200_000, seed=1"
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
    "po.Range.from_array([n % 7 / 8 for n in range(1326)])",
    "po.Range('AA$ds', 'omaha')",
    "po.Range('AAKK,QQJJ@50,JT98$ds@12.5', 'omaha8')",
    "po.Range('AAK@30,KKQ', 'omaha').keep('set+', 'Kd9h4h')",
    "po.Range('AAK@30,KKQ', 'omaha') - 'AAK@10'",
    "po.Range('AAKKQ,AAQQJ@50', 'omaha5')",
    "po.Range('AAKKQQ', 'omaha6')",
    "po.Range('none', 'omaha')",
    "po.Range({hand: (n + 1) / 300 for n, hand in enumerate(omaha_hands(300))}, 'omaha')",
    "po.equity([po.Range('QQ+,AKs:0.5'), 'Ah', 'random'], '9h4hKd2c', '2d')",
    "po.equity([po.Range('AAKK', 'omaha'), po.parse_many(omaha_hands(9))], 'Kd9h4h', '', 'plo')",
    "po.equity(['AsAd', '15% / flop: top_pair+,fd'], 'Th9h4c')",
    "po.equity(['A234', '45K6'], dead='KQ', game='razz')",
    "po.all_in(['AhKh', 'QQ', '7s7d'], [25, 100, 60], 'Kd9h4h', pot=15, categories=True)",
    f"po.all_in(['AK', 'QQ', '22+'], [25, 100, 60], {SAMPLED})",
    "po.outs([po.Range('AKs'), 'QQ+'], 'Qh7h2c', '3d')",
    "po.grid(['AA,KK', 'QQ+', 'JJ'], 'Ah9h8c', game='shortdeck')",
    "po.breakdown('AAKK,JT98@50', 'Kd9h4h', '2c', 'omaha')",
    "po.flop_report('TT+,AK:0.5', 'trips', against='99+')",
    "po.flops('trips')",
    "po.side_pots([25, 100, 60], pot=15)",
    "po.HandIndex([2, 3])",
    "po.equity(['AhKh', 'QsQc'], 'Kd9h4h', second_board='2c7sTd')",
    "po.equity(['KhJd', 'JJ+,77,AJs,KQs:0.5'], 'Jh7h2c9s3d')",
    "po.all_in(['AhKh', 'QsQd'], [25, 100], outcomes=True)",
    "po.all_in(['AJo', 'random'], [9, 24], pot=2, prizes=[50, 30, 20], others=[12, 1])",
    "po.study('TT+,AQ+ / flop: pair+', 'Kd9h4h', against='QQ+,AK')",
    "po.study('TT+', flops='trips')",
    "po.icm([5000, 3000, 2000], [50, 30, 20])",
    "list(po.read_histories(SESSION))",
    "po.review(SESSION)",
    "po.Skipped('hands.txt', 3, 'it is cut short')",
    *(f"po.{name}('why')" for name in po.__all__ if name.endswith(("Error", "Warning"))),
    *(f"po.{name}" for name in po.__all__),
    "po.reference.odds",
    "po.treys.from_card",
]

# A later release may answer these in another way, so what they showed is stored with them.
ANSWERS_THAT_MAY_CHANGE = [
    "po.replay(next(po.read_histories(SESSION)))",
    "po.replay(list(po.read_histories(SESSION))[3], '25% / flop: top_pair+,fd')",
    "po.push_fold([10, 10])",
    "po.push_fold([6, 3, 12, 0.8], prizes=[50, 30, 20], others=[9], fixed={0: '40%'})",
]

GAMES = "holdem shortdeck shortdeck-trips omaha omaha5 omaha6 omaha8 omaha5-8 stud stud8 razz"
HOLDEM_TEXTS = (
    "22+,A2s+:0.5,KTo+@25,!AsAh|15%-30%|[50]AK,0.5(QQ JJ)[/50]|{75:AQs,KQs,24:T9s}|ppt:A:xx!K@40"
)
OMAHA_TEXTS = (
    "AA$ds,KK$ss@50|AAxx:50%,JT98ss,!AAA*|( AA , KK ) : hh|9876 - 5432|[A-Q][5-2]!RR|{$W$W$W}2"
    "|$0g$ds:0.25|[50]AA,KK**[/50]|0.5(AAKK,QQJJ:0.5)|{75:AA**,KK**}|ppt:A h:15%@10, AxKx+|$np"
)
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
    *(
        f"po.HandIndex({rounds}).index(po.deal_many(5, {sum(rounds)}, seed=8)).tolist()"
        for rounds in ([2], [2, 3], [2, 3, 1, 1], [2, 5], [4, 3])
    ),
    *(f"digest('{share}%', '{game}')" for game in ("omaha", "omaha8") for share in (1, 15, 60)),
    *(f"digest({text!r}, 'holdem')" for text in HOLDEM_TEXTS.split("|")),
    *(f"digest({text!r}, 'omaha')" for text in OMAHA_TEXTS.split("|")),
]


def digest(text, game):
    return zlib.crc32(repr(list(po.Range(text, game).items())).encode())


def omaha_hands(count):
    return po.format_many(po.deal_many(count, 4, seed=9, dead="Kd9h4h"))


def shuffled(seed, game):
    deck = po.Deck(seed, game)
    deck.shuffle()
    deck.deal(5)
    return deck


def compute(expression):
    return eval(expression, globals())


if __name__ == "__main__":
    stem = Path(__file__).with_name(sys.argv[1])
    pickles = {
        (expression, protocol): pickle.dumps(compute(expression), protocol)
        for expression in VALUES
        for protocol in (2, 5)
    }
    stem.with_suffix(".pickle").write_bytes(pickle.dumps(pickles, 4))
    answers = {expression: compute(expression) for expression in ANSWERS_THAT_MAY_CHANGE}
    shown = {key: (pickle.dumps(answer), answer.to_dict()) for key, answer in answers.items()}
    (stem.parent / "answers" / stem.name).with_suffix(".pickle").write_bytes(pickle.dumps(shown, 4))
    lines = [f"{json.dumps(deal)}: {json.dumps(compute(deal))}" for deal in DEALS]
    stem.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
