import pickle
from collections import Counter

import pytest

import pokerodds as po


def shuffled(seed, **options):
    deck = po.Deck(seed, **options)
    deck.shuffle()
    return deck


def test_a_new_deck_is_in_order():
    assert [po.Deck().card(place) for place in range(1, 53)] == list(range(52))


def test_a_seed_repeats_the_shuffle():
    assert list(shuffled(1)) == list(shuffled(1)) != list(shuffled(2))
    assert sorted(shuffled(1)) == list(range(52))


def test_cards_are_dealt_from_the_top_and_return_with_a_shuffle():
    deck = shuffled(3)
    assert deck.deal(2) + deck.deal(3) == tuple(deck.card(place) for place in range(1, 6))
    assert len(deck) == 47
    assert pickle.loads(pickle.dumps(deck)).deal(47) == deck.deal(47)
    with pytest.raises(po.DealError, match="from 0 to 0, not 1"):
        deck.deal()
    deck.shuffle()
    assert len(deck) == 52


def test_every_card_comes_first_about_equally_often():
    deck, firsts = po.Deck(5), Counter()
    for _ in range(5200):
        deck.shuffle()
        firsts[deck.card(1)] += 1
    assert sum((firsts[card] - 100) ** 2 / 100 for card in range(52)) < 90  # chi-squared, 51 df


def test_a_short_deck_starts_at_six():
    assert sorted(shuffled(1, game="6+")) == list(range(16, 52))


@pytest.mark.parametrize("position", [0, 53])
def test_positions_run_from_1_to_52(position):
    with pytest.raises(po.DealError, match=f"not {position}"):
        po.Deck().card(position)


@pytest.mark.parametrize(
    ("name", "game"), [("Hold\u2019em", "holdem"), ("2–7", "deuce7"), ("6+", "shortdeck")]
)
def test_a_games_name_can_have_any_punctuation(name, game):
    assert po.frequencies(hands=1, game=name).game == game
