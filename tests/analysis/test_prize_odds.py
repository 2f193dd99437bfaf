import pytest

import naive
import pokerodds as po
from support import assert_covers, holes

PRIZES, TURN = [50, 30, 20, 5], "Qh7h2c9s"


def naive_prizes(players, stacks, pot, others, folds=False):
    live = range(folds, len(players))
    pots = naive.cut_pots([0, *stacks[1:]] if folds else stacks, live, pot)
    paid = naive.outcomes("holdem", list(map(holes, players)), pots, [po.parse_cards(TURN)])
    money = [0] * len(players)
    for (first, *rest), chance in paid.items():
        ends = [stacks[0] if folds else first, *rest, *others]
        for seat, prize in enumerate(naive.icm(ends, PRIZES, [*stacks, *others])[: len(players)]):
            money[seat] += chance * prize
    return money


@pytest.mark.parametrize(
    ("players", "stacks", "others"),
    [
        (["AhKh", "QJs,77"], [9, 24], [12, 1]),
        (["AhKh", "QsJd", "AsKs,JTs:0.5"], [25, 100, 60], [8]),
        (["AhKh", "QsJd", "QdJs"], [30, 12, 12], [0]),  # two bust together, and above the other
        (["TT,88", "AhKh", "JsTs", "QcTc"], [40, 10, 70, 20], []),
    ],
)
def test_prizes_equal_a_plain_enumeration(players, stacks, others):
    result = po.all_in(players, stacks, TURN, pot=3, prizes=PRIZES, others=others)
    called, odds = naive_prizes(players, stacks, 3, others), result.prize_odds
    assert [one.prize for one in result.players] == pytest.approx(called, rel=1e-9)
    assert odds.fold == pytest.approx(naive_prizes(players, stacks, 3, others, folds=True)[0])
    assert (odds.fold + odds.ev, odds.stderr) == (pytest.approx(called[0]), 0)
    assert result.outcomes is None


def test_on_the_bubble_a_call_that_pays_in_chips_loses_money():
    result = po.all_in(["AJo", "random"], [9, 24], pot=2, prizes=[50, 30, 20], others=[12, 1])
    fold, win = (naive.icm([*ends, 12, 1], [50, 30, 20])[0] for ends in ([9, 26], [20, 15]))
    odds = result.prize_odds
    assert (odds.call, odds.pot, odds.needed) == (9, 11, 0.45)
    assert (odds.prize_needed, round(odds.prize_needed, 2)) == (pytest.approx(fold / win), 0.76)
    assert odds.equity == pytest.approx(result.showdown.players[0].equity)
    assert result.players[0].ev > 0 > odds.ev


def test_when_the_winner_takes_all_money_needs_what_chips_do():
    odds = po.all_in(["AJo", "TT"], [30, 9], pot=2, prizes=[100], others=[12]).prize_odds
    assert (odds.call, odds.prize_needed) == (9, pytest.approx(odds.needed))


def test_a_hand_that_cannot_lose_needs_no_equity():
    odds = po.all_in(["AhKh", "QsQd"], [5, 5], "2h7h9h3c4d", prizes=[2, 1]).prize_odds
    assert (odds.prize_needed, odds.ev) == (None, pytest.approx(0.5))


@pytest.mark.slow
def test_sampled_prizes_state_honest_errors():
    spot = {"players": ["AhKh", "QQ+,77", "15%"], "stacks": [25, 100, 60], "board": TURN}
    spot |= {"pot": 5, "prizes": PRIZES, "others": [30]}
    exact = po.all_in(**spot).players
    runs = [po.all_in(**spot, samples=2000, seed=seed).players for seed in range(200)]
    assert_covers(
        [
            [(a.prize - b.prize) / a.prize_stderr for a, b in zip(run, exact, strict=True)]
            for run in runs
        ]
    )


def test_others_need_prizes():
    with pytest.raises(po.PokerError, match="give prizes too"):
        po.all_in(["AA", "KK"], [1, 2], others=[3])


def knockout(players, stacks, bounties, **options):
    """What the bounties add to each player's prize money, on a river that pairs nobody."""
    with_them, without = (
        po.all_in(players, stacks, "2c3d7h8sJc", prizes=[1], **more).players
        for more in ({"bounties": bounties, **options}, {})
    )
    return [one.prize - other.prize for one, other in zip(with_them, without, strict=True)]


@pytest.mark.parametrize("progressive", [1, 0.5])
def test_a_bounty_goes_to_the_winner_of_the_pot_with_the_last_chips(progressive):
    """PokerStars' example: 200 has the best hand and takes 100's bounty, and 1,000 takes 400's."""
    players, stacks = ["9h9d", "AhAd", "QhQd", "KhKd"], [100, 200, 400, 1000]
    added = knockout(players, stacks, [10, 20, 40, 80], progressive=progressive)
    left = 150 - 50 * progressive  # which the 700 and the 1,000 chips will win
    expected = [0, 10 * progressive + left * 7 / 17, 0, 40 * progressive + left * 10 / 17]
    assert added == pytest.approx(expected)


def test_a_split_pot_shares_the_bounty():
    added = knockout(["9h9d", "AhAd", "AsAc"], [10, 20, 40], [12, 0, 0])
    assert added == pytest.approx([0, 6, 6])


def test_bounties_need_prizes():
    with pytest.raises(po.PokerError, match="prizes"):
        po.all_in(["AA", "KK"], [5, 5], bounties=[1, 1])
