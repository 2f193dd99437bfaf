import pokerodds as po
from browsing import cell, expect, settle, visit


def test_stacks_blinds_and_prizes_give_icm_and_the_grids(page):
    visit(page, screen="tournament")
    page.get_by_role("button", name="Remove a seat").click()
    for name, stack in {"BTN": "5k", "SB": "3,000", "BB": "2000"}.items():
        page.get_by_label(f"Stack of {name}").fill(stack)
    page.get_by_label("Blinds").fill("100/200")
    page.get_by_label("Big-blind ante").fill("200")
    expect(page.locator(".icm-value:visible")).to_have_text(["38.39", "32.75", "28.86"])
    game = po.push_fold([5000, 3000, 2000], (100, 200), bb_ante=200, prizes=[50, 30, 20])
    page.get_by_role("button", name="SB calls BTN").click()
    expect(page.locator("#shover textarea")).to_have_value(str(game.shove[0]))
    expect(page.locator("#caller textarea")).to_have_value(str(game.call[0, 1]))
    expect(cell(page, "AA", "#caller")).to_contain_text(f"{game.gains[0, 1]['AA']:+.1f}")
    expect(page.locator("#decisions")).to_contain_text("one caller")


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


def test_a_bad_stack_is_marked_and_takes_the_solution_away(page):
    visit(page, screen="tournament")
    page.get_by_label("Stack of SB").fill("lots")
    expect(page.get_by_label("Stack of SB")).to_have_attribute("aria-invalid", "true")
    settle(page)
    expect(page.locator("#tournament .grid [aria-pressed=true], .matrix")).to_have_count(0)
