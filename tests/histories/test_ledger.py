"""The money in a hand. Every expected figure is worked out by hand from the lines above it."""

from decimal import Decimal

import pytest

import pokerodds as po
from support import stars, text

BLINDS = "Birch: posts small blind $1; Cedar: posts big blind $2;"
BOARD = (
    """*** FLOP *** [2c 7d 9h]; *** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3c];"""
)
STEAL = f"""{BLINDS} Ash: raises $4 to $6; Birch: folds; Cedar: folds
    Uncalled bet ($4) returned to Ash; Ash collected $5 from pot; Total pot $5 | Rake $0"""


@pytest.fixture
def hand_of(saved):
    def call(*parts, **options):
        hands = po.read_histories(saved(stars(*parts, **options)))
        found = list(hands)
        assert hands.skipped == []
        return found[0]

    return call


def nets(hand):
    return [seat.net for seat in hand.seats]


def test_amounts_are_decimals(hand_of):
    hand = hand_of(STEAL)
    amounts = hand.big_blind, hand.fees, *hand.seats[0][1:2], *hand.seats[0][3:6]
    assert set(map(type, amounts)) == {Decimal}


@pytest.mark.parametrize(
    "play",
    [
        STEAL,
        STEAL.replace("Uncalled bet ($4) returned to Ash;", ""),
        STEAL.replace("Uncalled bet ($4) returned to Ash;", "").replace("$5", "$9"),
        STEAL.replace("Birch: folds", 'Cedar said, "Ash: raises $9 to $15"; Birch: folds'),
        STEAL.replace("Birch: folds", "Birch has timed out; Dune joins the table; Birch: folds"),
    ],
    ids=["printed", "left out", "in the win", "chat", "other lines"],
)
def test_an_uncalled_bet_is_not_put_in(hand_of, play):
    hand = hand_of(play)
    assert (nets(hand), hand.seats[0].put_in) == ([3, -1, -2], 2)


@pytest.mark.parametrize(
    "name",
    ["Birch: folds", "A B", "Cedar ($5 in chips)", "[x] (y)", "Seat 2: Birch", "Birch2", "=1"],
)
def test_a_name_can_hold_anything(hand_of, name):
    hand = hand_of(STEAL.replace("Ash", name), f"{name} $100, Birch $100, Cedar $100")
    assert (hand.seats[0].name, nets(hand)) == (name, [3, -1, -2])


def test_a_fold_by_a_player_with_no_seat_is_refused(saved):
    hands = po.read_histories(saved(stars(STEAL.replace("Ash: raises", "Elm: folds; Ash: raises"))))
    assert list(hands) == []
    assert [skipped.reason for skipped in hands.skipped] == ["a player folds who has no seat"]


def test_a_player_who_is_all_in_on_the_ante_wins_only_that_much_of_each(hand_of):
    hand = hand_of(
        f"""Ash: posts the ante 3 and is all-in; Birch: posts the ante 10; Cedar: posts the ante 10
        Birch: posts small blind 50; Cedar: posts big blind 100; Birch: calls 50; Cedar: checks
        {BOARD} Cedar collected 214 from side pot; Ash collected 9 from main pot
        Total pot 223 Main pot 9. Side pot 214. | Rake 0""",
        "Ash 3, Birch 900, Cedar 900",
        "Tournament #7, $10+$1 USD Hold'em No Limit - Level V (50/100)",
    )
    assert hand.pots == ((9, (0, 1, 2)), (214, (1, 2)))
    assert (nets(hand), hand.unit, hand.big_blind) == ([6, -110, 104], "tournament chips", 100)


@pytest.mark.parametrize(
    ("post", "call", "dead"),
    [
        ("small & big blinds $3", "Ash: checks", 1),
        ("small blind $1", "Ash: calls $2", 1),
        ("big blind $2", "Ash: checks", 0),
    ],
)
def test_a_missed_small_blind_is_dead_and_a_big_one_plays(hand_of, post, call, dead):
    hand = hand_of(
        f"""{BLINDS} Ash: posts {post}; {call}; Birch: folds; Cedar: raises $6 to $8; Ash: folds
        Cedar collected ${5 + dead} from pot; Total pot ${5 + dead} | Rake $0"""
    )
    assert nets(hand) == [-2 - dead, -1, 3 + dead]


def test_a_straddle_plays_and_is_not_the_big_blind(hand_of):
    hand = hand_of(
        f"""{BLINDS} Ash: posts straddle $4; Birch: folds; Cedar: calls $2; Ash: raises $8 to $12
        Cedar: folds; Ash collected $9 from pot; Total pot $9 | Rake $0"""
    )
    assert (nets(hand), hand.big_blind) == ([5, -1, -4], 2)


SHOVE = f"{BLINDS} Ash: raises $98 to $100 and is all-in; Birch: folds; Cedar: calls $98;"


def test_a_split_game_pays_both_halves(hand_of):
    hand = hand_of(
        f"""{SHOVE} {BOARD} Ash: shows [As 4s Kd Kh]; Cedar: shows [Jd Jh Qc Tc]
        Cedar collected $99.50 from pot; Ash collected $99.50 from pot; Total pot $201 | Rake $2""",
        game="Omaha Hi/Lo Pot Limit ($1/$2 USD)",
    )
    assert (hand.game, nets(hand), hand.fees) == ("omaha8", [-0.5, -1, -0.5], 2)


def test_running_it_three_times_shares_the_streets_dealt_before(hand_of):
    runs = zip(["FIRST", "SECOND", "THIRD"], ["Js", "Ks", "4d"], ["3c", "5h", "Qd"], strict=True)
    lines = [
        f"*** {run} TURN *** [2c 7d 9h] [{turn}]; *** {run} RIVER *** [2c 7d 9h {turn}] [{river}];"
        for run, turn, river in runs
    ]
    hand = hand_of(
        f"""{SHOVE} *** FLOP *** [2c 7d 9h]; {"".join(lines)} Ash collected $67 from pot
        Cedar collected $67 from pot; Ash collected $67 from pot; Total pot $201 | Rake $0"""
    )
    assert list(map(text, hand.boards)) == ["2c7d9hJs3c", "2c7d9hKs5h", "2c7d9h4dQd"]
    assert nets(hand) == [34, -1, -33]


def test_a_cash_out_is_the_players_net_whoever_wins(hand_of):
    hand = hand_of(
        f"""{SHOVE} {BOARD} Ash: shows [As Ad]; Cedar: shows [Kd Kh]
        Ash cashed out the hand for $160.50 | Cash Out Fee $1.62; Total pot $201 | Rake $3"""
    )
    assert (nets(hand), hand.seats[0].cashed_out) == ([60.5, -1, -100], True)


@pytest.mark.parametrize(
    ("heading", "game", "unit"),
    [
        ("Hold'em No Limit (€1/€2 EUR)", "holdem", "EUR"),
        ("Hold'em No Limit ($1/$2 CAD)", "holdem", "CAD"),
        ("6+ Hold'em No Limit ($1/$2)", "shortdeck", "USD"),
        ("5 Card Omaha Pot Limit ($1/$2 USD)", "omaha5", "USD"),
        ("5 Card Omaha Hi/Lo Pot Limit ($1/$2 USD)", "omaha5-8", "USD"),
        ("8-Game (Omaha Pot Limit, $1/$2 USD)", "omaha", "USD"),
    ],
)
def test_the_heading_gives_the_game_and_the_unit(hand_of, heading, game, unit):
    hand = hand_of(STEAL, game=heading)
    assert (hand.game, hand.unit) == (game, unit)


def test_chips_with_no_currency_are_play_money(hand_of):
    hand = hand_of(STEAL.replace("$", ""), "Ash 99, Birch 99, Cedar 99", "Hold'em No Limit (1/2)")
    assert hand.unit == "play money"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("collected $5", "collected $6", "do not balance: 5 went in, and 6 was won"),
        ("Total pot $5", "Total pot $7", "do not balance: 5 went in, but the pot is 7"),
        ("Rake $0", "Rake $1", "do not balance"),
        ("Ash collected", "Cedar collected", "more than they played for"),
        ("($4) returned", "($3) returned", "takes back 3, but is due 4"),
        ("to $6", "to $600", "adds 600 with 100 behind"),
        ("Birch: folds\n", "", "'Birch' neither calls nor folds"),
        ("Birch: folds", "Birch: folds\nBirch: calls $5", "acts after folding"),
        ("Birch: folds", "Birch: folds\nAsh: buys insurance for $3", "insurance"),
        ("Birch: folds", "Birch: folds [As Kd]\nAsh: shows [As 2c]", "As is dealt twice"),
        ("Total pot $5 | Rake $0", "", "cut short"),
        ("Birch: folds", "Hand cancelled", "cancelled"),
        ("Hold'em No Limit", "Badugi Limit", "another game: 'Badugi'"),
        ("PokerStars Hand", "Elsewhere Hand", "another site"),
        ("Seat 2: Birch", "Seat 2: Ash", "two seats have the name"),
    ],
)
def test_a_doubtful_hand_is_skipped_with_its_place_and_reason(saved, old, new, why):
    first, bad, last = (stars(STEAL, id=number) for number in (1, 2, 3))
    assert old in bad
    hands = po.read_histories(path := saved(first + bad.replace(old, new) + last))
    assert [hand.id for hand in hands] == ["1", "3"]
    [(file, line, reason)] = hands.skipped
    assert (file, line) == (str(path), first.count("\n") + 1)
    assert why in reason
