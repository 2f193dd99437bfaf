import shlex
from decimal import Decimal

import pytest

import pokerodds as po
from support import CASES, SAMPLES, SESSION, reference_histories, stars

FOLD, _, STEAL, SET = po.read_histories(SESSION)
SIDE_POT = next(po.read_histories(SAMPLES / "pokerstars.txt"))
HERO_IN_A_SIDE_POT = CASES / "histories" / "side-pot.txt"
RANGE = "25% / flop: pair+,fd,sd / river: 2p+,missed_draw:0.33"


def equity(*spot):
    return po.equity(*spot).players[0].equity


def test_each_decision_has_its_pot_price_and_class():
    found = [
        (one.street, one.action, one.pot, one.call, one.hand_class)
        for one in po.replay(FOLD).decisions
    ]
    assert found == [
        ("preflop", "call", 2.25, 1, None),
        ("flop", "check", 3.25, 0, "top_pair"),
        ("flop", "call", 5.25, 2, "top_pair"),
        ("turn", "check", 7.25, 0, "top_pair"),
        ("river", "check", 7.25, 0, "top_pair"),
        ("river", "fold", 12.75, 5.5, "top_pair"),
    ]
    assert po.replay(FOLD).decisions[-1].needed == pytest.approx(5.5 / 18.25)


def test_a_short_stack_is_priced_on_what_it_can_win():
    last = po.replay(SIDE_POT).decisions[-1]
    assert (last.pot, last.call) == (3 + 20 + 50, 47)


def test_opponents_hold_what_they_showed():
    first, *_, last = po.replay(SET).decisions
    assert (first.against, last.against) == (("AhQh",), ("AhQh",))
    assert last.equity == equity(["9c9d", "AhQh"], "9h8h2s")


def test_an_opponent_who_did_not_show_gives_a_price_but_no_equity(cli):
    last = po.replay(FOLD).decisions[-1]
    assert (last.against, last.equity, last.command) == (("unknown",), None, "")
    assert po.replay(FOLD, "random").decisions[-1].equity == equity(["KhJd", "random"], last.board)
    out = cli("review --hand 2041", str(SESSION)).out
    assert ("30.1%" in out, "--vs" in out) == (True, True)


def test_an_open_is_against_the_big_blind_and_has_no_price():
    (only,) = po.replay(STEAL, "random").decisions
    big_blind = [action.player for action in STEAL.actions if action.kind == "blind"][-1]
    assert (only.opponents, only.needed) == ((big_blind,), None)
    assert only.equity == pytest.approx(float(po.odds("As5s").equity))


def test_players_who_have_not_acted_are_no_opponents(saved):
    play = """Birch: posts small blind $1; Cedar: posts big blind $2; *** HOLE CARDS ***
        Dealt to Ash [Qs Qd]; Dale: raises $4 to $6; Ash: folds; Birch: folds; Cedar: folds
        Uncalled bet ($4) returned to Dale; Dale collected $5 from pot; *** SUMMARY ***
        Total pot $5 | Rake $0"""
    (hand,) = po.read_histories(saved(stars(play, "Ash $99, Birch $99, Cedar $99, Dale $99")))
    (only,) = po.replay(hand, {"Dale": "10%"}).decisions
    assert (only.opponents, only.needed, only.equity) == (("Dale",), 0.4, equity(["QsQd", "10%"]))


def gain_of(decision):
    return decision.equity * float(decision.pot + decision.call) - float(decision.call)


def test_each_side_pot_counts_by_its_size():
    (hand,) = po.read_histories(HERO_IN_A_SIDE_POT)
    assert gain_of(po.replay(hand).decisions[-1]) == pytest.approx(59.93, abs=0.005)


def test_real_hands_with_a_premium_open_or_an_unshown_all_in():
    hands = {hand.id: hand for hand in po.read_histories(reference_histories("ggpoker-session"))}
    queens = po.replay(hands["RC3792513860"], "random").decisions[0]
    assert (queens.needed, round(queens.equity, 3)) == (None, 0.799)  # the published figure
    fold = po.replay(hands["RC3792509671"]).decisions[-1]
    assert (fold.equity, round(fold.needed, 3)) == (None, 0.226)


def test_a_ranges_filters_apply_from_their_own_street():
    decisions = po.replay(FOLD, RANGE).decisions
    assert decisions[0].equity == equity(["KhJd", "25%"])
    assert decisions[3].equity == equity(["KhJd", "25% / flop: pair+,fd,sd"], "Jh7h2c9s")
    assert decisions[5].equity == equity(["KhJd", RANGE], "Jh7h2c9s3d")


def test_ranges_can_go_by_name_and_any_player_with_known_cards_can_be_replayed():
    last = po.replay(SIDE_POT, {"RiverOtter": po.Range("AK")}, player="Okapi").decisions[-1]
    assert (last.cards, last.against) == ("QsQd", ("AK", "8c7c"))
    assert po.replay(SIDE_POT, player="Okapi").net == Decimal(-50)


@pytest.mark.parametrize(
    ("hand", "ranges"),
    [(FOLD, RANGE), (SET, None), (SIDE_POT, "15%"), (*po.read_histories(HERO_IN_A_SIDE_POT), None)],
)
def test_the_command_gives_the_same_figures(cli, hand, ranges):
    for decision in po.replay(hand, ranges).decisions[-2:]:
        found = cli("", *shlex.split(decision.command)[1:], "--json").json
        if decision.needed is None:
            assert (found["players"][0]["equity"], found["pot_odds"]) == (decision.equity, None)
        else:
            figures = [found["pot_odds"][key] for key in ("equity", "needed", "ev")]
            assert figures == pytest.approx([decision.equity, decision.needed, gain_of(decision)])


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((FOLD, None, "Okapi"), "does not show the cards of 'Okapi'"),
        ((FOLD, None, "Nobody"), "no player 'Nobody'.*'wren77', 'Okapi' or 'RiverOtter'"),
        ((FOLD, {"Nobody": "AA"}), "no player 'Nobody'"),
        ((FOLD, {"AhKh": 1}), "a range for each name"),
        ((FOLD, "AA / flip: set"), "flip"),
        (("2041",), "one hand from read_histories"),
    ],
)
def test_a_question_that_the_hand_cannot_answer_is_refused(arguments, says):
    with pytest.raises(po.PokerError, match=says):
        po.replay(*arguments)
