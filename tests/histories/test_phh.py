"""PHH, against PokerKit, which plays random hands and writes them."""

import random

import pytest

import pokerodds as po
from support import SAMPLES

pk = pytest.importorskip("pokerkit")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# PokerKit's own shuffle has no seed, so the test picks every card, the burned ones too.
AUTOMATIONS = tuple(one for one in pk.Automation if not one.name.endswith(("DEALING", "BURNING")))


def games(rng):
    ante, blinds = rng.choice([0, 0, 2]), rng.choice([(5, 10), (5, 10), (5, 10, 20)])
    start = AUTOMATIONS, rng.random() < 0.5
    return {
        "holdem": pk.NoLimitTexasHoldem(*start, ante, blinds, 10),
        "big-blind ante": pk.NoLimitTexasHoldem(AUTOMATIONS, False, (0, 10), (5, 10), 10),
        "limit": pk.FixedLimitTexasHoldem(*start, ante, blinds, 10, 20),
        "shortdeck": pk.NoLimitShortDeckHoldem(*start, 3, {-1: 3}, 3),
        "omaha": pk.PotLimitOmahaHoldem(*start, ante, blinds, 10),
        "omaha8": pk.FixedLimitOmahaHoldemHighLowSplitEightOrBetter(*start, ante, blinds, 10, 20),
        "stud": pk.FixedLimitSevenCardStud(*start, 2, 3, 10, 20),
        "stud8": pk.FixedLimitSevenCardStudHighLowSplitEightOrBetter(*start, 2, 3, 10, 20),
        "razz": pk.FixedLimitRazz(*start, 2, 3, 10, 20),
    }


def play(rng, name):
    game, players = games(rng)[name], rng.randint(3, 6)
    if rng.random() < 0.2 and len(getattr(game, "raw_blinds_or_straddles", 0) or ()) < 3:
        players = 2
    stacks = [rng.choice([1, 7, 25, 60, 61, 200, 200, 900]) for _ in range(players)]
    stacks[rng.randrange(players)] += 100
    state = game(stacks, players)

    def cards(count):
        return rng.sample(sorted(state.deck_cards, key=repr), count)

    while state.status:
        if state.can_burn_card():
            state.burn_card(cards(1))
        elif state.can_deal_hole():
            state.deal_hole(cards(1))
        elif state.can_deal_board():
            state.deal_board(cards(state.board_dealing_count))
        elif state.can_post_bring_in():
            state.post_bring_in()
        elif state.checking_or_calling_amount and rng.random() < 0.3:
            state.fold()
        elif state.can_complete_bet_or_raise_to() and rng.random() < 0.3:
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(rng.choice([least, most, rng.randint(least, most)]))
        else:
            state.check_or_call()
    trims = game.ante_trimming_status  # which PokerKit writes only if told
    return pk.HandHistory.from_game_state(game, state, ante_trimming_status=trims), state


def pays_a_missing_low(state):
    """PokerKit halves a side pot when only a player who cannot win it has a low."""
    return any(
        amount and state.get_hand(seat, 0, 1) is None
        for push in state.operations
        if isinstance(push, pk.ChipsPushing) and push.hand_type_index == 1
        for seat, amount in enumerate(push.amounts)
    )


@pytest.mark.parametrize("name", games(random.Random(0)))
def test_random_hands_give_pokerkits_payoffs(tmp_path, name):
    rng = random.Random(name)
    played = [one for one in (play(rng, name) for _ in range(40)) if not pays_a_missing_low(one[1])]
    assert len(played) > 30
    (tmp_path / "hands.phhs").write_text(pk.HandHistory.dumps_all(history for history, _ in played))
    hands = po.read_histories(tmp_path)
    nets = [[seat.net for seat in hand.seats] for hand in hands]
    assert (nets, hands.skipped) == ([state.payoffs for _, state in played], [])


def test_a_player_who_is_all_in_for_part_of_the_ante_loses_only_that(tmp_path):
    (tmp_path / "short.phh").write_text(
        """variant = 'NT'
        ante_trimming_status = true
        antes = [2, 2]
        blinds_or_straddles = [5, 10]
        min_bet = 10
        starting_stacks = [1, 160]
        actions = ['d dh p1 Jc4h', 'd dh p2 8hJs', 'd db 9hKd6s', 'd db 5c', 'd db Kh']"""
    )
    (hand,) = po.read_histories(tmp_path)
    assert (hand.id, [seat.net for seat in hand.seats]) == ("short", [-1, 1])


def test_finishing_stacks_are_not_used_where_a_starting_stack_is_unknown(saved):
    content = (SAMPLES / "hands.phhs").read_text("utf-8").replace("[117, 50]", "[inf, 50]")
    _, hand = po.read_histories(saved(content))
    assert [seat.net for seat in hand.seats] == [-3, 3]
