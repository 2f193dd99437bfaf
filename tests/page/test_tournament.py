import pytest

import pokerodds as po
from browsing import cell, expect, settle, visit


@pytest.mark.served
def test_stacks_blinds_and_prizes_give_icm_and_the_grids(page):
    visit(page, screen="tournament")
    page.get_by_role("button", name="Remove CO").click()
    for name, stack in {"BTN": "5k", "SB": "3,000", "BB": "2000"}.items():
        page.get_by_label(f"Stack of {name}").fill(stack)
    page.get_by_label("Blinds").fill("100/200")
    page.get_by_label("Big-blind ante").fill("200")
    expect(page.locator(".icm-value:visible")).to_have_text(["38.39", "32.75", "28.86"])
    game = po.push_fold([5000, 3000, 2000], (100, 200), bb_ante=200, prizes=[50, 30, 20])
    page.get_by_role("button", name="SB calls BTN with").click()
    expect(page.locator("#shover textarea")).to_have_value(str(game.shove[0]))
    expect(page.locator("#caller textarea")).to_have_value(str(game.call[0, 1]))
    expect(cell(page, "AA", "#caller")).to_contain_text(f"{game.gains[0, 1]['AA']:+.1f}")
    expect(page.locator("#decisions")).to_contain_text("standard error")


def test_painting_an_opponents_range_gives_the_best_reply_until_it_is_released(page):
    visit(page, screen="tournament", table=[10, 10], payouts="")
    solved = po.push_fold([10, 10])
    cell(page, "72o", "#shover").click()
    painted = po.push_fold([10, 10], fixed={0: solved.shove[0] | "72o"})
    expect(page.locator("#caller textarea")).to_have_value(str(painted.call[0, 1]))
    page.locator("#shover").get_by_label("Top").fill("40")
    reply = po.push_fold([10, 10], fixed={0: "40%"}).call[0, 1]
    expect(page.locator("#caller textarea")).to_have_value(str(reply))
    page.get_by_role("button", name="Release", exact=True).click()
    expect(page.locator("#caller h2")).to_have_text("BB calls SB with 37.4%")


@pytest.mark.served
def test_a_bad_stack_is_marked_and_takes_the_solution_away(page):
    visit(page, screen="tournament")
    page.get_by_label("Stack of SB").fill("lots")
    expect(page.get_by_label("Stack of SB")).to_have_attribute("aria-invalid", "true")
    settle(page)
    expect(page.locator("#tournament .grid [aria-pressed=true], .matrix")).to_have_count(0)
    expect(page.locator("#tournament")).not_to_contain_text("Solved")


def test_the_hand_is_clicked_through_to_an_overcall(page):
    visit(page, screen="tournament", table=[6, 9, 12], payouts="")
    game = po.push_fold([6, 9, 12])
    page.get_by_label("BTN: All in").click()
    page.get_by_label("SB: All in").click()
    expect(page.locator("#caller h2")).to_contain_text("BB overcalls BTN and SB")
    expect(page.locator("#caller textarea")).to_have_value(str(game.overcall[0, 1, 2]))
    page.get_by_label("SB: Fold").click()
    expect(page.locator("#caller textarea")).to_have_value(str(game.call[0, 2]))
    page.get_by_label("BTN: Fold").click()
    expect(page.locator("#shover textarea")).to_have_value(str(game.shove[1]))


@pytest.mark.slow
def test_bounties_and_a_raise_are_solved_and_their_faults_marked(page):
    visit(page, screen="tournament", table=[25, 18], payouts="")
    page.get_by_label("Bounty of SB").fill("4")
    expect(page.get_by_label("Bounty of BB")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Bounty of BB").fill("6")
    page.get_by_label("Bounty paid at once").fill("50%")
    page.get_by_label("Raised by").select_option("SB")
    page.get_by_label("With the range").fill("50%")
    page.get_by_label("Raise to").fill("30")
    expect(page.locator("#raise")).to_contain_text("cannot raise to 30")
    page.get_by_label("Raise to").fill("2.2")
    game = po.push_fold([25, 18], bounties=[4, 6], progressive=0.5, opened={0: (2.2, "50%")})
    expect(page.locator("#shover textarea")).to_have_value(str(game.shove[1]))
    expect(page.locator("#caller textarea")).to_have_value(str(game.call[1, 0]))


@pytest.mark.slow
def test_a_seat_that_cannot_fold_takes_no_paint_and_loses_its_hold(page):
    visit(page, screen="tournament", table=[10, 10], payouts="", fixed=["SB,BB=TT+"])
    page.get_by_label("Stack of BB").fill("0.8")
    expect(page.get_by_text("The hold on SB,BB is dropped")).to_be_visible()
    expect(page.locator("#caller h2")).to_have_text("BB calls SB with 100.0%")
    cell(page, "72o", "#caller").click(force=True)
    settle(page)
    expect(page.locator("#caller h2")).to_have_text("BB calls SB with 100.0%")
    expect(page.get_by_role("button", name="Release all")).to_be_disabled()


@pytest.mark.slow
def test_a_removed_seat_takes_its_stack_and_the_others_keep_their_holds(page):
    visit(page, screen="tournament", table=[7, 8, 9], payouts="", fixed=["BTN=40%", "SB=AA"])
    page.get_by_role("button", name="Remove SB").click()
    expect(page.get_by_text("The hold on SB is dropped")).to_be_visible()
    reply = po.push_fold([7, 9], fixed={0: "40%"}).call[0, 1]
    expect(page.locator("#caller textarea")).to_have_value(str(reply))
