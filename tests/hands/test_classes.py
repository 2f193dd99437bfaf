import random
from math import comb

import pytest

import naive
import pokerodds as po
from naive_classes import classes
from support import text

BOARDS = "Th9h4c KhKd7c Ah8h7h 7h7d7c Ah6d7c 9h8d7c6s Ah8h7h6h KhKd7c7d "
BOARDS += "9h9d9c9s QsJs8d7d 9h8h7h6hTh AhAdAcKsKd 9h8d7c6sTs KhJh9h7h7d"


def names(game):
    hits = po.breakdown("random", "Th9h8c", game=game)
    return [*hits.made, *hits.draws, *hits.features]


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "shortdeck-trips", "omaha", "omaha5"])
@pytest.mark.slow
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


def test_omahas_flush_draws_are_the_hands_with_two_spades():
    hits = po.breakdown("random", "Js8s3d", game="omaha")
    assert (len(hits.live), len(hits.live.keep("flush_draw", "Js8s3d"))) == (211_876, 45_265)
    assert sum(map(len, hits.made.values())) == 211_876


def test_six_cards_have_classes_too():
    hands = po.Range("AA", "omaha6").keep("set+", "As8s3d")
    assert len(hands) == 3 * comb(46, 4) + comb(46, 3)
