import csv
import pickle
import random
from fractions import Fraction
from itertools import combinations, groupby
from math import comb, prod

import pytest

import naive
import pokerodds as po
from pokerodds import reference as plain
from support import cases, reference

SPOTS = [
    list(rows)
    for _, rows in groupby(cases("odds.csv"), lambda row: (row["hole"], row["board"], row["dead"]))
]


@pytest.mark.parametrize("rows", SPOTS, ids=lambda rows: rows[0]["hole"] + rows[0]["board"])
def test_known_odds(rows):
    hole, board, dead = (rows[0][key] for key in ("hole", "board", "dead"))
    table = po.odds_table(hole, board, [int(row["opponents"]) for row in rows], dead)
    for row, result in zip(rows, table, strict=True):
        assert result == po.odds(hole, board, result.opponents, dead)
        assert result.win + result.tie + result.lose == 1
        for key in ("win", "tie", "equity"):
            slack = 0 if len(board) == 10 else Fraction(1, 10**11)
            assert abs(getattr(result, key) - Fraction(row[key])) <= slack


def test_a_starting_hand_needs_suits_only_when_other_cards_are_known():
    assert po.odds("AKs") == po.odds("kaS") == po.odds("AhKh") != po.odds("AKo")
    assert po.odds("1010", "", 3) == po.odds("TsTh", "", 3)
    with pytest.raises(po.CardError, match="needs its suits"):
        po.odds("AKs", dead="2c")


def test_nine_opponents_make_more_deals_than_64_bits_hold():
    result = po.odds("AsKs", "QsJsTs2d3c", 9)
    assert result.deals_by_ties[0] == result.deals == comb(45, 18) * prod(range(1, 18, 2)) > 2**64


def crowded_deal(rng, cards):
    """Cards from few ranks or suits, where ties, straights and flushes are common."""
    low, suits = rng.randrange(7), rng.choice([2, 3, 4, 4])
    pool = [c for c in range(52) if c % 4 < suits and (c // 4 - low) % 13 < rng.choice([7, 13])]
    first = rng.sample(pool, min(cards, len(pool)))
    return first + rng.sample(sorted(set(range(52)) - set(first)), 52 - len(first))


@pytest.mark.parametrize("seed", range(40))
def test_counting_equals_dealing_everything_out(seed):
    rng = random.Random(seed)
    board_size, opponents, unseen = rng.choice(
        [
            (5, 1, 45),
            (5, 2, 24),
            (5, 3, 14),
            (5, 4, 11),
            (4, 2, 14),
            (3, 3, 10),
            (1, 1, 12),
            (0, 2, 11),
        ]
    )
    cards = crowded_deal(rng, 2 + board_size + unseen // 2)
    spot = cards[:2], cards[2 : 2 + board_size], opponents, cards[2 + board_size + unseen :]
    assert po.odds(*spot) == plain.odds(*spot)


@pytest.mark.parametrize("seed", range(30))
def test_counting_many_opponents_equals_a_recursion_over_cards(seed):
    cards = crowded_deal(random.Random(seed), 20)
    hole, board, unseen = tuple(cards[:2]), tuple(cards[2:7]), sorted(cards[7:25])
    strengths = {
        pair: naive.best("holdem", "high", pair, board)[0] for pair in combinations(unseen, 2)
    }
    hero = naive.best("holdem", "high", hole, board)[0]
    for result in po.odds_table(hole, board, [5, 9], cards[25:]):
        assert result.deals_by_ties == naive.matchings(strengths, hero, result.opponents)


def test_the_reference_on_a_whole_river():
    assert plain.odds("AhKh", "Kd9h4h2c7s", 2).win == Fraction(40049, 49665)  # cases/odds.csv


@pytest.mark.parametrize("seed", range(8))
def test_odds_are_the_mean_over_the_next_card(seed):
    rng = random.Random(seed)
    cards = crowded_deal(rng, 6)
    size, opponents = 4 if seed < 6 else 3, rng.choice([1, 2, 3, 6, 9, 22])
    hole, board, unseen = cards[:2], cards[2 : 2 + size], cards[2 + size :]
    after = [po.odds(hole, [*board, card], opponents) for card in unseen]
    now = po.odds(hole, board, opponents)
    for key in ("win", "tie", "equity"):
        assert getattr(now, key) == sum(getattr(result, key) for result in after) / len(after)


@pytest.mark.parametrize(
    ("hole", "flop"), [("7s2h", "9h8h6h"), ("Kd4s", "Qc9c2d"), ("5c5d", "AhJh7s")]
)
def test_remembered_graphs_give_what_fresh_ones_do(hole, flop):
    """A flop remembers graphs from river to river; a single river remembers none."""
    known, sizes = po.parse_cards(hole + flop), [4, 9, 14]
    runouts = combinations(set(range(52)) - set(known), 2)
    rivers = [po.odds_table(hole, known[2:] + runout, sizes) for runout in runouts]
    for at, result in enumerate(po.odds_table(hole, flop, sizes)):
        assert result.deals_by_ties == tuple(
            map(sum, zip(*(r[at].deals_by_ties for r in rivers), strict=True))
        )


def test_card_order_and_suit_names_change_nothing():
    rng = random.Random(2)
    for _ in range(40):
        cards, suits = crowded_deal(rng, 9)[:9], rng.sample(range(4), 4)
        renamed = [card - card % 4 + suits[card % 4] for card in cards]
        end, opponents = rng.choice([5, 6, 7]), rng.randint(1, 9)
        first = po.odds(cards[:2], cards[2:end], opponents, cards[7:])
        assert first == po.odds(renamed[1::-1], renamed[2:end][::-1], opponents, renamed[7:])


def test_categories_equal_a_naive_count():
    hole, board, dead = (50, 46), (45, 30, 10, 0), tuple(range(11, 30))
    result = po.odds(hole, board, 3, dead, categories=True)
    hero, villain = naive.equity("holdem", [{hole: 1}, {(): 1}], board, dead)["seats"]
    assert result.categories == {c: Fraction(hero[c], hero["weight"]) for c in po.Category}
    assert result.opponent_categories == {
        c: Fraction(villain[c], hero["weight"]) for c in po.Category
    }
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_long_count_reports_progress_and_is_the_same_on_any_threads():
    reports = []
    one = po.odds("AhKh", "", 2, "2c", threads=1, progress=lambda *report: reports.append(report))
    assert one == po.odds("AhKh", "", 2, "2c", threads=3)
    assert reports == [(done, len(reports)) for done in range(1, len(reports) + 1)]
    assert len(reports) > 1


def test_the_published_counts_against_one_random_hand():
    rows = list(csv.DictReader(reference("preflop-vs-one.csv").splitlines()))
    found = {
        name: (*odds.deals_by_ties, odds.lose * odds.deals) for name, odds in po.chart().items()
    }
    assert found == {r["name"]: (int(r["wins"]), int(r["splits"]), int(r["losses"])) for r in rows}


@pytest.mark.parametrize(
    ("arguments", "error", "says"),
    [
        (("AhAh",), po.CardError, "Ah appears twice"),
        (("AhKh", "Kh2c3c"), po.CardError, "Kh is both in the hand and in the board"),
        (("AhKh", "2c3c4c", 1, "4c"), po.CardError, "4c is both in the board and in the dead"),
        (("Ah",), po.DealError, "'Ah' has 1 card"),
        (("AhKh", "2c3c4c5c6c7c"), po.DealError, "has 6 cards"),
        (("AhKh", "", 0), po.DealError, "from 1 to 22, not 0"),
        (("AhKh", "", 23), po.DealError, "from 1 to 22, not 23"),
        (("AhKh", "", 2.0), po.DealError, "not 2.0"),
        (("AhKh", "", 22, "2c2d"), po.DealError, "seats 21 opponents, not 22"),
    ],
)
def test_bad_questions_are_refused(arguments, error, says):
    with pytest.raises(error, match=says):
        po.odds(*arguments)


@pytest.mark.parametrize("board", ["Qs", "QsQc"])
def test_a_board_that_could_be_an_opponents_hand_warns(cli, board):
    with pytest.warns(UserWarning, match="ask `equity`") as caught:
        assert po.odds("AhKh", board).exact
    assert [warning.filename for warning in caught] == [__file__]
    status, _, err = cli("odds AhKh -b", board)
    assert (status, err.count("note: a board of")) == (0, 1)
