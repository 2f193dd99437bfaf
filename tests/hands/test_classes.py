import random
from math import comb

import numpy as np
import pytest

import naive
import pokerodds as po
from naive_classes import classes
from support import text

BOARDS = "Th9h4c KhKd7c Ah8h7h 7h7d7c Ah6d7c 9h8d7c6s Ah8h7h6h KhKd7c7d "
BOARDS += "9h9d9c9s QsJs8d7d 9h8h7h6hTh AhAdAcKsKd 9h8d7c6sTs KhJh9h7h7d"


def names(game):
    hits = po.breakdown("random", "Th9h8c7c6d", game=game)
    return [*hits.made, *hits.draws, *hits.features]


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "shortdeck-trips", "omaha", "omaha5"])
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:no hand is in")
def test_every_class_is_what_a_look_at_the_cards_finds(game):
    rng, (size, *_, lowest) = random.Random(game), naive.GAMES[game]
    boards = [po.parse_cards(board.replace("4c", "6c")) for board in BOARDS.split()]
    boards += [tuple(rng.sample(range(lowest, 52), 3 + at % 3)) for at in range(12)]
    everything, seen = po.Range("random", game), set()
    for board in boards[:: 5 if size == 5 else 1]:
        kept = {name: everything.keep(name, board) for name in names(game)}
        unseen = [card for card in range(lowest, 52) if card not in board]
        holes = [tuple(rng.sample(unseen, size)) for _ in range(60 if size == 2 else 15)]
        holes += [po.parse_cards(next(iter(hands))) for hands in kept.values() if hands]
        for hole in holes:
            found = {name for name, hands in kept.items() if text(hole) in hands}
            assert found == classes(game, hole, board), (text(hole), text(board))
            seen |= found
    assert len(seen) > 15


@pytest.mark.parametrize("board", [*BOARDS.split(), "Td9h4c", "Kh9h4c2c7s", "Kh9h4c2c7h"])
@pytest.mark.parametrize(
    ("game", "hands"), [("shortdeck", "random"), ("omaha", "Q"), ("omaha6", "QcTcJd[K,6]")]
)
@pytest.mark.filterwarnings("ignore:no hand is in")
def test_a_range_is_sorted_as_its_hands_are_one_by_one(game, hands, board):
    """A range's hands share a cache, which rows do not use."""
    board = board.replace("4c", "6c").replace("2c", "8c")
    hits = po.breakdown(hands, board, game=game)
    holes = list(hits.live)
    one_by_one = po.classify_many(po.parse_many(holes), board, game)
    for name, flags in one_by_one.items():
        expected = {holes[at] for at in np.flatnonzero(flags)}
        assert set(hits.live.keep(name, board)) == expected, name


def test_rows_with_the_same_five_cards_each_have_their_own_river():
    boards = [po.parse_cards(board) for board in ("Jh7h2c3s9d", "Jh9d2c3s7h")]
    found = po.classify_many([po.parse_cards("AhQh")] * 2, boards)
    assert found["missed_flush_draw"].tolist() == [True, False]


def test_omahas_flush_draws_are_the_hands_with_two_spades():
    hits = po.breakdown("random", "Js8s3d", game="omaha")
    assert (len(hits.live), len(hits.live.keep("flush_draw", "Js8s3d"))) == (211_876, 45_265)
    assert sum(map(len, hits.made.values())) == 211_876


def test_six_cards_have_classes_too():
    hands = po.Range("AA", "omaha6").keep("set+", "As8s3d")
    assert len(hands) == 3 * comb(46, 4) + comb(46, 3)


@pytest.mark.parametrize("board", [3, 4, 5])
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha", "omaha8", "omaha6"])
@pytest.mark.usefixtures("path")
def test_rows_are_in_the_classes_that_a_look_at_the_cards_finds(game, board):
    rng, (size, *_, lowest) = random.Random(f"{game}{board}"), naive.GAMES[game]
    # Few ranks or suits bring the rarer classes.
    decks = range(lowest, 52), range(28, 52), [c for c in range(lowest, 52) if c % 4 < 2]
    rows = np.array([rng.sample(decks[at % 3], size + board) for at in range(45 // size)])
    found = po.classify_many(rows[:, :size], rows[:, size:], game)
    assert {flags.dtype for flags in found.values()} == {np.dtype(bool)}
    assert ("wrap" in found) == (size > 2)
    for at, row in enumerate(rows.tolist()):
        expected = classes(game, tuple(row[:size]), tuple(row[size:]))
        assert {name for name, flags in found.items() if flags[at]} == expected, text(row)


@pytest.mark.parametrize(
    ("holes", "boards", "says"),
    [
        ([[0, 1], [2, 7]], [[5, 6, 7]] * 2, "row 1: .*twice"),
        ([[0, 1], [2, 52]], [5, 6, 7], "row 1"),
        ([[0, 1]], None, "needs a board of 3 to 5"),
        ([[0, 1, 2, 3]], [5, 6, 7], "holdem deals 2"),
    ],
)
def test_rows_that_have_no_class_are_named(holes, boards, says):
    with pytest.raises(po.PokerError, match=says):
        po.classify_many(holes, boards)
