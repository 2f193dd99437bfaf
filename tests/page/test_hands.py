import zipfile

import pytest

import pokerodds as po
from browsing import cell, expect, expect_figures, seat, settle, visit
from support import SAMPLES, SESSION, SITE, TOURNAMENT, stars

FOLDS = (
    "Ash: posts small blind $1; Birch: posts big blind $2; *** HOLE CARDS ***; Cedar: folds;"
    "Ash: folds; Uncalled bet ($1) returned to Birch; Birch collected $2 from pot;"
    "*** SUMMARY ***; Total pot $2 | Rake $0"
)


def ids(page):
    return page.locator("#hand-table tbody button")


def test_a_zip_gives_the_totals_a_graph_and_a_table_that_sorts(page, tmp_path):
    with zipfile.ZipFile(tmp_path / "hands.zip", "w") as archive:
        archive.write(SESSION, "session.txt")
        archive.writestr("<i>notes</i>.txt", "No hands here.")
    report = po.review(SESSION)
    visit(page, screen="hands")
    page.get_by_label("Choose files").set_input_files(tmp_path / "hands.zip")
    expect(page.locator("#totals")).to_contain_text(f"{report.totals['USD'].expected:+.2f}")
    expect(page.locator("#skipped")).to_contain_text("hands.zip/<i>notes</i>.txt")
    expect(page.locator("#winnings polyline")).to_have_count(4)
    page.get_by_role("button", name="Won").click()
    expect(ids(page)).to_have_text([row.id for row in sorted(report.rows, key=lambda r: -r.net)])
    page.get_by_label("All-ins").check()
    expect(ids(page)).to_have_text(["2044", "2042"])
    page.get_by_label("All-ins").uncheck()
    page.get_by_label("Find a hand").fill("KJo")
    expect(ids(page)).to_have_text(["2041"])
    page.get_by_label("Player", exact=True).fill("Nobody")
    page.keyboard.press("Enter")
    expect(page.locator("#drop-message")).to_contain_text("played in none")
    expect(page.locator("#totals")).to_be_hidden()


def test_a_dropped_hand_is_stepped_through_and_its_decision_opens_in_the_calculator(page):
    visit(page)
    files = page.evaluate_handle(
        "text => { const transfer = new DataTransfer();"
        "transfer.items.add(new File([text], 'a.txt')); return transfer }",
        SESSION.read_text("utf-8"),
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    page.get_by_role("button", name="2044").click()
    hand = next(hand for hand in po.read_histories(SESSION) if hand.id == "2044")
    last = po.replay(hand).decisions[-1]
    page.locator(".log .bold").last.click()
    pot = sum(action.amount for action in hand.actions[:-1])
    expect(page.locator(".pot")).to_have_text(f"Pot {pot}")
    expect(page.locator(".figures")).to_contain_text(f"{last.equity:.1%}")
    page.get_by_role("button", name="Open in the calculator").click()
    expect(seat(page, 1)).to_have_value(last.cards)
    expect_figures(page, po.equity([last.cards, *last.against], last.board))
    expect(page.locator(".verdict")).to_contain_text(f"You need {last.needed:.2%}")
    page.go_back()
    if not SITE:
        page.reload()  # the server still has the hands
    page.get_by_role("button", name="The result").click()
    page.keyboard.press("ArrowLeft")
    page.get_by_label("Next action").click()
    expect(page.locator(".player.hero")).to_contain_text(f"{hand.seat(hand.hero).net:+.2f}")


def test_files_that_name_no_hero_ask_who_you_are_and_many_hands_come_in_pages(page, saved):
    visit(page, screen="hands")
    file = saved("".join(stars(FOLDS, id=number) for number in range(1, 2501)))
    page.get_by_label("Choose files").set_input_files(file)
    page.get_by_role("button", name="Ash").click()
    expect(page.locator("#totals")).to_contain_text("-2,500")
    expect(ids(page)).to_have_count(15)
    page.get_by_label("Last page").click()
    expect(ids(page).last).to_have_text("2500")
    page.get_by_label("Find a hand").fill("#1234")
    expect(ids(page)).to_have_text(["1234"])


def test_a_link_to_hands_that_the_server_lacks_says_what_to_do(page):
    visit(page, screen="hands", review="0123", hand=2)
    expect(page.locator("#drop-message")).to_contain_text("drop the files here again")


def test_a_dropped_folder_is_read_with_those_inside_it(page, tmp_path):
    (tmp_path / "March").mkdir()
    (tmp_path / "March" / "session.txt").write_bytes(SESSION.read_bytes())
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    visit(page, screen="hands")
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})
    expect(ids(page)).to_have_count(4)
    expect(page.locator("#skipped")).to_be_hidden()


def test_a_chosen_name_keeps_the_other_sites_and_is_forgotten_at_the_next_drop(page, saved):
    visit(page, screen="hands")
    page.get_by_label("Choose files").set_input_files(
        [saved(stars(FOLDS)), SAMPLES / "ignition.txt"]
    )
    page.get_by_role("button", name="Ash").click()
    expect(ids(page)).to_have_count(1 + len(po.review(SAMPLES / "ignition.txt").rows))
    page.get_by_label("Choose files").set_input_files(SESSION)
    expect(ids(page)).to_have_count(4)
    expect(page.get_by_label("Player", exact=True)).to_have_value("")


def test_an_opponent_who_did_not_show_gets_a_range_box_in_the_replay(page):
    visit(page, screen="hands")
    page.get_by_label("Choose files").set_input_files(SESSION)
    page.get_by_role("button", name="2041").click()
    page.locator(".log .bold").last.click()
    expect(page.get_by_role("button", name="Open in the calculator")).to_be_disabled()
    box = page.get_by_label("who did not show")
    box.press_sequentially("QQ++")
    expect(page.locator("#replay-ranges .error")).to_contain_text("QQ++")
    box.press("Backspace")
    box.press_sequentially(",AJ")
    last = po.replay(next(po.read_histories(SESSION)), "QQ+,AJ").decisions[-1]
    expect(page.locator("#replay .figures")).to_contain_text(f"{last.equity:.1%}")
    page.get_by_role("button", name="Open in the calculator").click()
    expect(seat(page, 2)).to_have_value("QQ+,AJ")


def dealt(cards, **options):
    return stars(
        FOLDS.replace("*** HOLE CARDS ***", f"*** HOLE CARDS ***; Dealt to Ash [{cards}]"),
        **options,
    )


@pytest.mark.slow
def test_a_search_for_cards_finds_them_in_every_unit_and_not_in_ids(page, saved):
    in_euros = dealt("9s 9d", id=3, game="Hold'em No Limit ($1/$2 EUR)").replace("$", "€")
    file = saved(dealt("9h 9c", id=1) + dealt("7h 2c", id=1990) + in_euros)
    visit(page, screen="hands")
    page.get_by_label("Choose files").set_input_files(file)
    expect(ids(page)).to_have_text(["1", "1990"])
    page.get_by_label("Find a hand").fill("99")
    expect(ids(page)).to_have_text(["1", "3"])
    page.get_by_label("Find a hand").fill("199")
    expect(ids(page)).to_have_text(["1990"])


@pytest.mark.slow
def test_hands_sort_by_luck_and_outlast_a_bad_drop_and_their_file_growing(page, saved):
    file, report = saved(SESSION.read_bytes()), po.review(SESSION)
    all_ins = [row for row in report.rows if row.expected is not None]
    visit(page, screen="hands")
    page.get_by_label("Choose files").set_input_files(file)
    page.get_by_label("All-ins").check()
    for sign in -1, 1:
        page.get_by_role("button", name="Luck").click()
        by_luck = sorted(all_ins, key=lambda row: sign * (row.net - row.expected))
        expect(ids(page)).to_have_text([row.id for row in by_luck])

    page.get_by_label("Choose files").set_input_files(saved("No hands here.", "notes.txt"))
    expect(page.locator("#drop-message")).to_contain_text("still that of the earlier files")
    expect(page.locator("#totals")).to_be_visible()

    file.write_bytes(SESSION.read_bytes() + b"\n\n")
    page.get_by_label("Player", exact=True).fill(report.rows[0].player)
    page.keyboard.press("Enter")
    expect(page.locator("#drop-message")).to_be_empty()
    expect(page.locator("#totals")).to_be_visible()


@pytest.mark.slow
def test_a_hand_with_unknown_cards_is_stepped_through_by_keys_and_a_loss_is_red(page, saved):
    visit(page, screen="hands")
    page.get_by_label("Choose files").set_input_files(saved(stars(FOLDS)))
    page.locator("#drop-message").get_by_role("button", name="Ash").click()
    ids(page).first.click()
    expect(page.locator("#replay")).to_contain_text("not in the file, so there is no equity")
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".player.hero .loss")).to_have_text("-1")
    colours = page.locator(".player .action").evaluate_all(
        "actions => actions.map((action) => getComputedStyle(action).color)"
    )
    assert colours[0] != colours[1]


def test_a_row_or_a_cell_of_the_leaks_lists_its_hands(page):
    visit(page, screen="hands")
    page.get_by_label("Choose files").set_input_files(SESSION)
    leaks, row = page.locator("#leaks"), po.review(SESSION).by("position")["BB"]
    expect(leaks).to_contain_text(f"{row.expected_bb100:+,.0f} ±{row.stderr_bb100:,.0f}")
    leaks.get_by_role("button", name="BB").click()
    expect(ids(page)).to_have_text(["2041", "2044"])
    page.get_by_label("Group the hands").select_option("hand")
    cell(page, "QQ", "#leaks").click()
    expect(ids(page)).to_have_text(["2042"])
    page.locator("#group").click()
    expect(ids(page)).to_have_count(4)
    expect(page.locator("#grades")).to_be_hidden()


def test_a_mistake_opens_its_spot_in_the_tournament_screen(page):
    [worst] = po.grade(TOURNAMENT, prizes=[45, 27, 18], depth=2).rows
    visit(page, screen="hands")
    page.get_by_label("Choose files").set_input_files(TOURNAMENT)
    grades = page.locator("#grades")
    grades.get_by_label("At most, in bb").fill("2")
    grades.get_by_label("Prizes").fill("18, 27")
    grades.get_by_role("button", name="Grade them").click()
    expect(grades.get_by_label("Prizes")).to_have_attribute("aria-invalid", "true")
    grades.get_by_label("Prizes").fill("45, 27, 18")
    grades.get_by_role("button", name="Grade them").click()
    expect(grades).to_contain_text(f"1 decision, 1 mistake, total cost {worst.cost:.1f}")
    grades.get_by_role("button", name=worst.id).click()
    expect(page.get_by_role("heading", name="BB calls BTN")).to_be_visible()
    settle(page)
    expect(cell(page, "KQs", "main:visible").last).to_contain_text(f"{worst.gain:.1f}")
