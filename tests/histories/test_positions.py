"""Positions count back from the big blind, over the seats that were dealt in."""

import re

import pytest

import pokerodds as po
from support import reference_histories, stars


def positions(saved, seats, small, big, button=1, out=()):
    """By seat number, the positions in a hand that is folded to the big blind."""
    dealt = [seat for seat in seats if seat not in out]
    after = dealt.index(big) + 1
    folders = (dealt[after:] + dealt[:after])[:-1]
    lines = [
        "PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2026/03/07 20:15:00 ET",
        f"Table 'Lyra' 10-max Seat #{button} is the button",
        *[f"Seat {n}: P{n} ($100 in chips){' is sitting out' if n in out else ''}" for n in seats],
        f"P{small}: posts small blind $1" if small else "",
        f"P{big}: posts big blind $2",
        "*** HOLE CARDS ***",
        *[f"P{seat}: folds" for seat in folders],
        f"P{big} collected ${3 if small else 2} from pot",
        "*** SUMMARY ***",
        f"Total pot ${3 if small else 2} | Rake $0",
    ]
    [hand] = po.read_histories(saved("\n".join(filter(None, lines))))
    return {int(seat.name[1:]): seat.position for seat in hand.seats}


@pytest.mark.parametrize("count", range(2, 10))
def test_a_full_table_has_the_names_that_shove_uses(saved, count):
    found = positions(saved, range(1, count + 1), small=count - 1, big=count, button=count - 2)
    names = ["UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB"]
    assert list(found.values()) == names[-count:]


def test_empty_seats_do_not_count(saved):
    found = positions(saved, [1, 4, 6, 9], small=9, big=1, button=6)
    assert found == {4: "CO", 6: "BTN", 9: "SB", 1: "BB"}


def test_a_player_who_sits_out_has_no_position(saved):
    found = positions(saved, [1, 2, 3, 4, 5], small=4, big=5, button=3, out=[2])
    assert found == {1: "CO", 2: None, 3: "BTN", 4: "SB", 5: "BB"}


def test_with_a_dead_button_the_last_seat_before_the_blinds_is_the_button(saved):
    found = positions(saved, [1, 2, 4, 5], small=4, big=5, button=3)
    assert found == {1: "CO", 2: "BTN", 4: "SB", 5: "BB"}


def test_with_no_small_blind_nobody_is_the_small_blind(saved):
    found = positions(saved, [1, 2, 3, 5], small=None, big=5, button=3)
    assert found == {1: "HJ", 2: "CO", 3: "BTN", 5: "BB"}


def test_heads_up_the_button_is_the_small_blind(saved):
    assert positions(saved, [2, 7], small=7, big=2, button=7) == {7: "SB", 2: "BB"}


def test_a_newcomer_who_posts_a_blind_is_not_the_big_blind(saved):
    play = """Birch: posts small blind $1; Cedar: posts big blind $2; Dill: posts big blind $2
        *** HOLE CARDS ***; Dill: checks; Ash: folds; Birch: folds; Cedar: raises $4 to $6
        Dill: folds; Uncalled bet ($4) returned to Cedar; Cedar collected $5 from pot
        *** SUMMARY ***; Total pot $5 | Rake $0"""
    [hand] = po.read_histories(saved(stars(play, "Ash $100, Birch $100, Cedar $100, Dill $100")))
    assert [seat.position for seat in hand.seats] == ["BTN", "SB", "BB", "CO"]


def test_real_positions_agree_with_the_summary_that_the_site_prints():
    printed, names = {}, {"button": "BTN", "small blind": "SB", "big blind": "BB"}
    for path in reference_histories("ggpoker-session").rglob("*.txt"):
        for hand in path.read_text("utf-8").split("Poker Hand #")[1:]:
            seats = re.findall(r"^Seat \d+: (\w+) ?\((button|small blind|big blind)\)", hand, re.M)
            printed[hand.partition(":")[0]] = {name: names[seat] for name, seat in seats}
    checked = 0
    for hand in po.read_histories(reference_histories("ggpoker-session")):
        if len(hand.seats) > 2:
            assert {name: hand.seat(name).position for name in printed[hand.id]} == printed[hand.id]
            checked += len(printed[hand.id])
    assert checked > 20_000
