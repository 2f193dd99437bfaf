import csv
import pickle
import random
from itertools import permutations

import numpy as np
import pytest

import naive
import pokerodds as po
from pokerodds import Category
from support import TRAPS, reference, text


@pytest.mark.parametrize(
    ("cards", "name", "five", "high_card"),
    [
        ("AhKhKd9s9h4c2d", "two pair, kings and nines, ace kicker", "KhKd9s9hAh", "Ah"),
        ("Ah2d3c4s5dKc9h", "straight, five high", "5d4s3c2dAh", "5d"),
        ("6h6d6c2s2dKcKh", "full house, sixes full of kings", "6h6d6cKhKc", "Kh"),
        ("AsKsQsJsTs9s", "royal flush", "AsKsQsJsTs", "As"),
        ("As2s3s4s5s", "straight flush, five high", "5s4s3s2sAs", "5s"),
        ("2s2h2d2cTs", "four of a kind, deuces, ten kicker", "2s2h2d2cTs", "Ts"),
        ("JdAcAd7dQd4dTd", "flush, A-Q-J-T-7", "AdQdJdTd7d", "Ad"),
        ("9s9h9d4c2d", "three of a kind, nines, 4-2 kickers", "9s9h9d4c2d", "9s"),
        ("KhKd9s7h4c", "one pair, kings, 9-7-4 kickers", "KhKd9s7h4c", "Kh"),
        ("QhKdAs2h3c", "high card, A-K-Q-3-2", "AsKdQh3c2h", "As"),
    ],
)
def test_a_hand_has_its_name_and_best_five(cards, name, five, high_card):
    hand = po.best_hand(cards)
    assert (str(hand), text(hand.cards), str(hand.high_card)) == (name, five, high_card)


def test_a_shape_is_ordered_by_count_and_then_rank():
    assert po.best_hand("AhKh", "Kd9s9h").shape == ((11, 2), (7, 2), (12, 1))


@pytest.mark.parametrize(
    ("cards", "parts"),
    [
        ("2s2h2d2cTs", "FOUR_OF_A_KIND THREE_OF_A_KIND ONE_PAIR"),
        ("2s2h2dTcTs", "FULL_HOUSE THREE_OF_A_KIND TWO_PAIR ONE_PAIR"),
        ("AsKsQsJsTs", "ROYAL_FLUSH STRAIGHT_FLUSH FLUSH STRAIGHT"),
        ("2s2h3d3cTs", "TWO_PAIR ONE_PAIR"),
        ("As2h3d4c5s", "STRAIGHT"),
        ("As2h3d4c6s", ""),
    ],
)
def test_a_hand_contains_its_parts(cards, parts):
    found = {category.name for category in Category if po.best_hand(cards).contains(category)}
    assert found == {"HIGH_CARD", *parts.split()}


def test_hands_compare_as_at_the_table_and_pickle():
    wheel, six_high = po.best_hand("Ah2d3c4s5d"), po.best_hand("6h2d3c4s5d")
    assert wheel < six_high >= wheel
    assert len({wheel, po.best_hand("As2c3c4s5h"), pickle.loads(pickle.dumps(wheel))}) == 1
    with pytest.raises(po.DealError, match="different rules"):
        assert wheel < po.best_hand("Ah2d3c4s5d", game="razz")


def test_lowball_and_split_hands_read_as_lows():
    assert str(po.best_hand("Ah2d3c4s5dKcKh", game="razz")) == "5-4-3-2-A low"
    assert str(po.best_hand("Ah2d3c4s6d", game="razz").high_card) == "6d"
    assert str(po.best_hand("Ah2d3c4s5d", game="2-7")) == "A-5-4-3-2 low"
    assert po.best_hand("Ah2d3c4s5d", game="2-7").kev_rank is None
    assert str(po.best_hand("Ah2hKsKd", "3c5d8hKcTs", "PLO8").low) == "8-5-3-2-A low"
    assert po.best_hand("Ah9hKsKd", "3c5d8hKcTs", "plo8").low is None


@pytest.mark.parametrize("trap", [t for t in TRAPS if "players" not in t], ids=lambda t: t["trap"])
def test_hands_that_other_evaluators_got_wrong(trap):
    if "cards" in trap:
        assert 7463 - po.evaluate(trap["cards"]) == trap["kev_rank"]
        return
    hands = [po.best_hand(hand, trap["board"], trap["game"]) for hand in trap["hands"]]
    assert [seat for seat, hand in enumerate(hands) if hand == max(hands)] == trap["winners"]
    assert list(po.winners(trap["hands"], trap["board"], trap["game"])) == trap["winners"]
    if "kev_ranks" in trap:
        assert [hand.kev_rank for hand in hands] == trap["kev_ranks"]


def test_card_order_and_suit_names_change_nothing():
    rng = random.Random(1)
    for _ in range(300):
        cards = rng.sample(range(52), rng.randint(5, 7))
        for suits in rng.sample(list(permutations(range(4))), 4):
            renamed = [card - card % 4 + suits[card % 4] for card in rng.sample(cards, len(cards))]
            assert po.evaluate(renamed) == po.evaluate(cards) == po.evaluate(text(renamed))


@pytest.mark.parametrize("game", naive.GAMES)
def test_showdowns_in_every_game_agree_with_naive_rules(game):
    rng = random.Random(game)
    size, board_size, high, low, lowest = naive.GAMES[game]
    for _ in range(150):
        deck = [c for c in range(lowest, 52) if c % 4 < 2 or rng.random() < 0.6]
        deck = rng.sample(deck if len(deck) > 24 else range(lowest, 52), 3 * size + board_size)
        held = size if board_size or size == 5 else rng.randint(5, 7)
        holes = [tuple(deck[seat * size :][:held]) for seat in range(3)]
        board = tuple(deck[3 * size :][: rng.randint(3, 5)])
        for ranking in filter(None, (high, low)):
            rated = [naive.best(game, ranking, hole, board) for hole in holes]
            is_low = ranking == low
            expected = tuple(naive.top_seats([value for value, _ in rated]))
            assert po.winners(holes, board, game, low=is_low) == expected
            hand = po.best_hand(holes[0], board, game)
            hand = hand.low if is_low else hand
            assert (naive.rate_five(ranking, hand.cards) if hand else ((), None)) == rated[0]
            many = po.evaluate_many([holes[0]], [board], game=game, low=is_low)
            assert many.tolist() == [hand.strength if hand else 0]
            if hand and game.startswith("omaha"):
                assert len(set(hand.cards) & set(holes[0])) == 2


@pytest.mark.parametrize(
    ("call", "error", "says"),
    [
        (lambda: po.evaluate([0, 0, 1, 2, 3]), po.CardError, "2c appears twice"),
        (lambda: po.evaluate([0, 1, 2, 3, 52]), po.CardError, "52 is not a card"),
        (lambda: po.evaluate([0, 1, 2, 3, 265]), po.CardError, "265 is not a card"),
        (lambda: po.evaluate([0, 2, 3, 4, True]), po.CardError, "True is not a card"),
        (lambda: po.evaluate("AhKhQhJh"), po.DealError, "has 4 cards"),
        (lambda: po.evaluate(list(range(8))), po.DealError, "has 8 cards"),
        (lambda: po.evaluate("AhKh", "QhJhTh"), TypeError, "use best_hand"),
        (lambda: po.best_hand("AhKh", "Ah2c3c"), po.CardError, "Ah is both in the hand and in"),
        (lambda: po.best_hand("AhKh"), po.DealError, "needs 5 to 7, or a board"),
        (lambda: po.best_hand("AhKh", "2c3c4c", "omaha"), po.DealError, "omaha deals 4"),
        (lambda: po.best_hand("AhKh", "5c6c7c", "6+"), po.CardError, "5c is not in the shortdeck"),
        (lambda: po.best_hand("AhKh", "5c6c7c", "stud"), po.DealError, "stud has no board"),
        (lambda: po.best_hand("AhKh5c6c7c", game="go"), po.PokerError, "not a known game"),
        (lambda: po.winners(["AhKh", "AhQd"], "2c3c4c"), po.CardError, "hand 1 and in hand 2"),
        (lambda: po.winners("AhKh", "2c3c4c"), po.DealError, "an entry for each player"),
        (lambda: po.winners(["AhKh"], "2c3c4c", low=True), po.PokerError, "no low half"),
        (lambda: po.winners(["Ah2c3c4c5c"], "", "stud8", low="high"), po.PokerError, "or False"),
        (lambda: po.category_of(7463), po.PokerError, "from 1 to 7,462"),
    ],
)
def test_bad_hands_are_refused(call, error, says):
    assert po.evaluate(cards="2c3c4c5c7d") == 1  # so that the compiled path has its table
    with pytest.raises(error, match=says):
        call()


def test_the_uci_poker_hand_set():
    rows = np.loadtxt(reference("uci-poker-hand.data").splitlines(), int, delimiter=",")
    cards = 4 * ((rows[:, 1:10:2] - 2) % 13) + rows[:, 0:10:2] - 1
    assert len(rows) == 25010
    assert np.array_equal(po.category_many(po.evaluate_many(cards)), rows[:, 10])


def test_project_euler_54():
    lines = reference("euler-54.txt").splitlines()
    assert sum(po.winners([line[:14], line[15:]]) == (0,) for line in lines) == 376


def test_cactus_kevs_classes():
    rows = list(csv.DictReader(reference("kev-classes.csv").splitlines()))
    assert [po.best_hand(row["example"]).kev_rank for row in rows] == list(range(1, 7463))


@pytest.mark.parametrize("name", ["six", "seven", "plo4", "plo5", "plo6"])
def test_pokerhandevaluators_ranks(name):
    rows = list(csv.reader(reference(f"phe-{name}.csv").splitlines()))[1:]
    cards = po.parse_many(row[:-1] for row in rows)
    if name.startswith("plo"):
        strengths = po.evaluate_many(cards[:, 5:], cards[:, :5], game=name)
    else:
        strengths = po.evaluate_many(cards)
    assert (7463 - strengths).tolist() == [int(row[-1]) for row in rows]
