import itertools
import pickle

import numpy as np
import pytest

import pokerodds as po
from support import NAMES


def test_cards_are_numbered_by_rank_then_suit():
    cards = [po.Card(name) for name in NAMES]
    assert cards == list(range(52))
    assert [str(card) for card in cards] == NAMES
    assert [po.Card.from_number(number) for number in range(1, 53)] == cards
    card = po.Card("Ah")
    assert (card, card.rank, card.suit, card.number) == (50, 12, 2, 51)
    assert all(cards)


def test_a_card_prints_and_pickles_as_a_card():
    card = pickle.loads(pickle.dumps(po.Card("Td")))
    assert (repr(card), f"{card}", f"{card:>3}", f"{card:d}") == ("Card('Td')", "Td", " Td", "33")


@pytest.mark.parametrize(
    "written",
    [
        *(
            "AhTh",
            "Ah Th",
            "ah,th",
            "AH TH",
            "Ah10h",
            "A♥T♥",
            "A♡ 10♡",
            "A♥️T♥️",
            "[Ah Th]",
            "['Ah', 'Th']",
        ),
        *(" Ah,\tTh\n", "\ufeffAh\u00a0Th", [50, 34], (po.Card(50), "10h"), np.array([50, 34])),
        np.array([50, 34], np.uint8),
    ],
    ids=ascii,
)
def test_every_way_to_write_cards_reads_the_same(written):
    assert po.parse_cards(written) == (50, 34)
    assert po.odds(written, "2c3c4c5d9s") == po.odds("AhTh", "2c3c4c5d9s")


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("AhXx", "'Xx' in 'AhXx' is not a card"),
        ("AhK", "'K' in 'AhK' is not a card"),
        ("A h", "'A' in 'A h' is not a card"),
        ("1h", "'1h' is not a card"),
        ("Ahah", "Ah appears twice"),
        ("\u212ah", "is not a card"),  # the Kelvin sign, which folds to k
        ([1, 1], "2d appears twice"),
        ([52], "Card.from_number"),
        ([-1], "-1 is not a card"),
        ([2**64 + 1], "is not a card"),
        ([10**5000], "bits is not a card"),
        ([1.0], "1.0 is not a card"),
        ([True], "True is not a card"),
        (["AhKh"], "is not one card"),
        ([268442665], "looks like a treys card"),
        (7, "is not a set of cards"),
        (b"AhKh", "is bytes"),
        (itertools.repeat(3), "appears twice"),
        ("Ah" * 501, "the limit is 1,000"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) and value.isascii() else "-",
)
def test_bad_cards_are_named(written, says):
    with pytest.raises(po.CardError, match=says):
        po.parse_cards(written)


@pytest.mark.parametrize("number", [0, 53, 1.5, "1"])
def test_a_card_number_runs_from_1_to_52(number):
    with pytest.raises(po.CardError, match="from 1 to 52"):
        po.Card.from_number(number)


@pytest.mark.parametrize(
    "written",
    [
        "ten of hearts, Deuce of Clubs",
        "10 Hearts / two clubs",
        "ten_of_hearts|2_of_clubs",
        "H10 C2",
        "hTc2",
        "♥T ♣2",
        "Th - 2c",
        "('Th', '2c')",
        "“Th 2c”",
    ],
    ids=ascii,
)
def test_cards_in_words_or_with_the_suit_first(written):
    assert po.parse_cards(written) == (34, 0)


@pytest.mark.parametrize(
    "written", ["Ah-", "-Ah", "AhsK", "H1", "one of hearts", "12 of clubs", "ace"]
)
def test_what_only_looks_like_cards_is_refused(written):
    with pytest.raises(po.CardError, match="is not a card"):
        po.parse_cards(written)
