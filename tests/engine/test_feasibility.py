import random
import re
from itertools import combinations

import pytest

import naive
import pokerodds as po
from pokerodds.analysis.lineup import read_spot
from pokerodds.engine.feasibility import check_dealable
from pokerodds.engine.spot import Wanted
from support import text


@pytest.mark.parametrize("method", ["auto", "exact", "sample"])
@pytest.mark.parametrize(
    ("players", "dead", "game", "culprits"),
    [
        (["AA", "KK", "AA", "random", "AA"], "", "holdem", [1, 3, 5]),
        (["A*,K*"] * 9 + ["22+"], "", "holdem", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        # Nine ranks with three cards each: enough cards for ten pairs, but only nine pairs.
        (["22-TT"] * 10, "2c3c4c5c6c7c8c9cTc", "holdem", list(range(1, 11))),
        (["AA**", "KK**", "AA**"], "Ac", "omaha", [1, 3]),
        (["AAA*,KKK*,QQQ*"] * 4, "", "omaha", [1, 2, 3, 4]),
    ],
)
def test_impossible_deals_name_their_players(players, dead, game, culprits, method):
    with pytest.raises(po.DealError, match="no legal deal") as caught:
        po.equity(players, dead=dead, game=game, method=method)
    assert list(map(int, re.findall(r"player (\d+)", str(caught.value)))) == culprits


def test_a_clash_of_omaha_suits_is_reported():
    with pytest.raises(po.DealError, match=r"found no legal deal for player 1 .* and player 2"):
        po.equity(["AAKKds", "AAKKr"], game="omaha")


def test_the_algebraic_test_agrees_with_a_search():
    rng, verdicts = random.Random(1), []
    for _ in range(150):
        seats = rng.randint(2, 6)
        pairs = list(combinations(rng.sample(range(52), 2 * seats + rng.randint(0, 2)), 2))
        players = [dict.fromkeys(rng.sample(pairs, rng.randint(2, 5)), 1) for _ in range(seats)]
        possible = any(naive.deals(players, 2, frozenset(range(52))))
        spot = read_spot(
            [",".join(map(text, player)) for player in players], "", "", "holdem", Wanted()
        )
        if possible:
            check_dealable(spot)
        else:
            with pytest.raises(po.DealError):
                check_dealable(spot)
        verdicts.append(possible)
    assert 30 < sum(verdicts) < 120
