import json
import pickle

import pytest

import naive
import pokerodds as po
from support import reference


def nine_counts(found):
    *others, straight_flush, royal = found.values()
    return [*others, straight_flush + royal]


@pytest.mark.parametrize(
    ("key", "cards", "game"),
    [
        ("short_5card", 5, "shortdeck"),
        ("short_7card_straight_over_trips", 7, "shortdeck"),
        ("short_7card_trips_over_straight", 7, "shortdeck-trips"),
        ("omaha4_river", None, "omaha"),
    ],
)
@pytest.mark.slow
def test_published_counts_of_other_games(key, cards, game):
    published = json.loads(reference("frequencies.json"))[key]
    found = po.frequencies(cards, game=game)
    assert (nine_counts(found), found.hands) == (
        [*published["counts"].values()],
        published["total"],
    )


@pytest.mark.parametrize(("cards", "game"), [(5, "holdem"), (6, "holdem"), (7, "6+"), (7, "razz")])
def test_dealt_hands_follow_the_exact_counts(cards, game):
    exact, dealt = (
        po.frequencies(cards, game=game),
        po.frequencies(cards, hands=300_001, seed=1, game=game),
    )
    assert (exact.exact, dealt.exact, dealt.hands, dealt.seed) == (True, False, 300_001, 1)
    for category in po.Category:
        assert abs(dealt.shares[category] - exact.shares[category]) < 4 * dealt.stderrs[category]


@pytest.mark.parametrize("game", naive.GAMES)
def test_a_seed_repeats_the_deal_in_every_game(game):
    first = po.frequencies(hands=20_000, seed=7, game=game, threads=1)
    assert first == po.frequencies(hands=20_000, seed=7, game=game, threads=2)
    assert first != po.frequencies(hands=20_000, seed=8, game=game)
    copy = pickle.loads(pickle.dumps(first))
    assert (copy, copy.game, copy.seed, copy.hands) == (first, game, 7, 20_000)


def test_in_deuce_to_seven_the_wheel_is_counted_as_ace_high():
    high, low = po.frequencies(game="draw"), po.frequencies(game="deuce7")
    assert high[po.Category.STRAIGHT] - low[po.Category.STRAIGHT] == 4**5 - 4
    assert low[po.Category.FLUSH] - high[po.Category.FLUSH] == 4


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"cards": 4}, "from 5 to 7, not 4"),
        ({"cards": 7, "game": "draw"}, "made from 5 cards"),
        ({"hands": 0}, "not 0"),
        ({"seed": 1}, "give `hands` too"),
    ],
)
def test_bad_requests_are_refused(options, says):
    with pytest.raises(po.PokerError, match=says):
        po.frequencies(**options)
