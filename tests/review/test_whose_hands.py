"""Whose hands a review takes, and that it loses or doubles none."""

import re

import pytest

import pokerodds as po
from support import SAMPLES, SESSION, reference_histories, stars

STEAL = """Ash: posts small blind $1; Birch: posts big blind $2; *** HOLE CARDS ***
    Dealt to {} [{}]; Cedar: folds; Ash: folds; Uncalled bet ($1) returned to Birch
    Birch collected $2 from pot; *** SUMMARY ***; Total pot $2 | Rake $0"""


def test_a_name_settles_only_the_sites_where_it_played():
    paths = [SAMPLES / name for name in ("ggpoker.txt", "ignition.txt", "winamax.txt")]
    report = po.review(paths)
    assert (report.players["Ignition"], len(report.players)) == ("[ME]", 3)
    for names in report.players["GGPoker"], "[ME]", list(report.players.values()):
        assert po.review(paths, names) == report


def test_choosing_hero_keeps_the_real_hands_of_other_sites():
    paths = [reference_histories(site) for site in ("ggpoker", "ignition")]
    rows = po.review(paths, "Hero").rows
    assert sum(row.site == "Ignition" for row in rows) == len(po.review(paths[1]).rows) == 554


def test_a_log_with_no_owner_is_asked_about_even_among_other_files(cli, saved):
    log = (SAMPLES / "pokernow.csv").read_text("utf-8")
    paths = [SESSION, saved(re.sub(r"(?m)^.*Your hand is.*\n", "", log).replace("Okapi", "Owl"))]
    with pytest.raises(po.PokerError, match="do not say who saved them"):
        po.review(paths)
    found = cli("review --json --player Okapi --player Owl", *map(str, paths)).json
    assert found["players"] == {"PokerStars": "Okapi", "PokerNow": "Owl"}


def test_two_peoples_files_of_one_table_are_asked_about_and_each_gets_their_own(saved):
    ash = saved(stars(STEAL.format("Ash", "7c 2d")), "a.txt")
    birch = saved(stars(STEAL.format("Birch", "As Ad")), "b.txt")
    with pytest.raises(po.PokerError, match=r"several players saved.*'Ash'.*'Birch'"):
        po.review([ash, birch])
    for paths in [ash, birch], [birch, ash]:
        (row,) = po.review(paths, "Birch").rows
        assert (row.cards, row.net) == ("AsAd", 1)


def test_a_hand_with_no_date_goes_last_and_leaves_the_others_in_order(saved):
    hand = STEAL.format("Ash", "7c 2d")
    undated = stars(hand, id=1).replace(" - 2026/03/07 20:15:00 ET", "")
    later, earlier = stars(hand, id=2), stars(hand, id=3).replace("03/07", "03/06")
    assert [row.id for row in po.review(saved(undated + later + earlier)).rows] == ["3", "2", "1"]


@pytest.mark.posix
def test_a_linked_folder_is_read_once_and_a_broken_link_is_reported(tmp_path):
    (tmp_path / "elsewhere").mkdir(), (top := tmp_path / "top").mkdir()
    (tmp_path / "elsewhere" / "hands.txt").write_bytes(SESSION.read_bytes())
    for name, target in ("linked", "../elsewhere"), ("circle", "."), ("broken", "../gone"):
        (top / name).symlink_to(target)
    report = po.review(top)
    assert (len(report.rows), report.repeated) == (4, 0)
    assert [skipped.file for skipped in report.skipped] == [str(top / "broken")]


def test_a_copied_phh_file_with_no_number_counts_once(saved):
    first = re.split(r"(?m)^\[\w+\]$", (SAMPLES / "hands.phhs").read_text("utf-8"))[1]
    text = re.sub(r"(?m)^hand = .*\n", "", first)
    hands = po.read_histories([saved(text, "hand.phh"), saved(text, "hand (copy).phh")])
    assert (len(list(hands)), hands.repeated) == (1, 1)


def test_an_888_hand_that_is_cut_before_its_last_win_is_not_read_as_rake(saved):
    text = """***** 888poker Hand History for Game 1 *****
        $1/$2 Blinds Pot Limit Omaha Hi-Lo - *** 06 01 2026 20:46:21
        Table Lyra 6 Max (Real Money)
        Seat 1 is the button
        Total number of players : 2
        Seat 1: Ash ( $100 )
        Seat 2: Birch ( $100 )
        Ash posts small blind [$1]
        Birch posts big blind [$2]
        ** Dealing down cards **
        Ash calls [$1]
        Birch checks
        ** Dealing flop ** [ 5d, Ks, 7c ]
        ** Dealing turn ** [ Jc ]
        ** Dealing river ** [ 8d ]
        ** Summary **
        Ash shows [ Kh, Kd, Qs, Qd ]
        Birch shows [ Ah, 2d, 3s, Jd ]
        Ash collected [ $1.90 ]
        """
    (whole,) = po.read_histories(saved(text + "Birch collected [ $1.90 ]\n"))
    assert float(whole.fees) == 0.2
    cut = po.read_histories(saved(text))
    assert (list(cut), cut.skipped[0].reason) == ([], "it is cut short, before a win of 'Birch'")
