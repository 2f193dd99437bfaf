import json
import re

import pytest

import pokerodds as po
from browsing import cell, deal, downloaded, drag, expect, expect_figures, seat, visit


def text(page):
    return page.locator("#editor textarea")


def test_dragging_paints_and_rubs_out_and_each_stroke_is_one_undo(page):
    visit(page)
    expect(page.locator("#editor .grid button").nth(14)).to_have_text("KK")
    drag(page, cell(page, "AKs"), cell(page, "A9s"))
    expect(text(page)).to_have_value("A9s+")
    page.locator("#editor").get_by_label("Brush").fill("50")
    drag(page, cell(page, "AKo"), cell(page, "AJo"))
    expect(seat(page, 1)).to_have_value("A9s+,AJo+:0.5")
    expect_figures(page, po.equity(["A9s+,AJo+:0.5", "random"]))
    drag(page, cell(page, "AJo"), cell(page, "AQo"))
    expect(text(page)).to_have_value("A9s+,AKo:0.5")
    page.keyboard.press("Control+z")
    expect(text(page)).to_have_value("A9s+,AJo+:0.5")
    page.get_by_role("button", name="Undo").click()
    expect(text(page)).to_have_value("A9s+")


@pytest.mark.served
def test_undo_takes_back_a_change_made_anywhere_and_each_seat_has_its_own(page):
    visit(page, seats=["AA", "KK"], opponents=0)
    seat(page, 1).fill("22+,A2s+")
    page.get_by_label("Deal to: You").click()
    deal(page, "7d")
    seat(page, 2).fill("QQ")
    page.get_by_role("button", name="You", exact=True).click()
    page.get_by_role("button", name="Undo").click()
    expect(seat(page, 1)).to_have_value("22+,A2s+")
    expect(seat(page, 2)).to_have_value("QQ")


@pytest.mark.served
def test_painting_does_not_wait_for_the_server(page):
    visit(page, seats="AA")
    held = []
    page.route("**/ask", held.append, times=2)
    cell(page, "KK").click()
    cell(page, "QQ").click()
    expect(page.locator("#editor .grid [aria-pressed=true] span")).to_have_text(["AA", "KK", "QQ"])
    expect(text(page)).to_have_value("AA")
    for route in reversed(held):
        route.continue_()
    expect(text(page)).to_have_value("QQ+")


@pytest.mark.served
def test_the_text_the_slider_and_the_suits_keep_in_step_and_leave_the_filters(page):
    visit(page, board="Kd9h4h")
    text(page).fill("[50]KK[/50], AhKh / flop: pair+")
    expect(cell(page, "KK")).to_have_accessible_name(re.compile("50% held"))
    page.locator("#editor").get_by_label("Top").fill("3")
    expect(text(page)).to_have_value("3% / flop: pair+")
    page.get_by_role("button", name="Suits").click()
    cell(page, "76o").click()
    cell(page, "7s6d").click()
    expect(text(page)).to_have_value(f"{po.Range('3%') | '7s6d'} / flop: pair+")


def test_an_omaha_range_is_typed_and_counted(page):
    visit(page, game="omaha")
    text(page).fill("AA$ds")
    expect(page.locator("#editor")).to_contain_text(f"{len(po.Range('AA$ds', 'omaha'))} hands")
    expect(page.locator("#editor .grid")).to_be_hidden()


@pytest.mark.served
def test_a_range_is_saved_by_name_for_every_port_and_can_be_taken_back(page, start):
    name = "<b>Button</b>"
    visit(page, seats="22+,AJs+")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#library")).to_contain_text(f"Saved “{name}”")
    page.goto(start().address)
    page.get_by_label("Saved ranges").select_option(name)
    expect(text(page)).to_have_value("22+,AJs+")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_label("Saved ranges")).to_have_text("Saved (0)")
    page.get_by_role("button", name="Take it back").click()
    expect(page.get_by_label("Saved ranges")).to_contain_text(name)


def test_a_file_of_several_ranges_offers_them_and_an_export_reads_back(page, tmp_path):
    file = tmp_path / "chart.csv"
    file.write_text("hand;call;raise\r\nAA;0;1\r\nKQs;0,75;0,25\r\n", "utf-16")
    visit(page)
    page.get_by_label("Open a file").set_input_files(file)
    page.get_by_label("Range in the file").select_option("raise")
    expect(text(page)).to_have_value("AA,KQs:0.25")
    assert po.Range.read(downloaded(page, "Export")) == po.Range.read(file, "raise")


def save_as(page, name, button="Save"):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name=button, exact=True).click()


def test_a_second_tab_is_warned_and_a_replaced_range_returns_to_its_own_game(page):
    visit(page, game="shortdeck", seats="AA")
    visit(other := page.context.new_page(), game="shortdeck", seats="KK")
    expect(other.get_by_label("Saved ranges")).to_have_text("Saved (0)")
    save_as(page, "mine")
    expect(page.locator("#library")).to_contain_text("Saved “mine”")
    save_as(other, "mine")
    expect(other.locator("#library")).to_contain_text("Another tab has saved a different range")
    other.get_by_role("button", name="Replace").dblclick()
    expect(other.locator("#library")).to_contain_text("Saved “mine”")
    other.get_by_label("Game").select_option("omaha")
    other.get_by_role("button", name="Take it back").click()
    expect(other.locator("#library")).to_contain_text("Saved “mine” in Short deck")
    expect(other.get_by_label("Saved ranges")).to_have_text("Saved (0)")
    other.get_by_label("Game").select_option("shortdeck")
    other.get_by_label("Saved ranges").select_option("mine")
    expect(text(other)).to_have_value("AA")


@pytest.mark.served
def test_a_share_is_a_percentage_or_a_fraction_and_anything_else_changes_nothing(page):
    visit(page, seats="15% / flop: top_pair:0.5", board="Kd9h4h")
    box = page.get_by_label("Percent of top pair that goes on")
    for typed, share in ("150", "0.5"), ("1/3", "0.3333333333"), ("12,5%", "0.125"):
        box.select_text()
        box.press_sequentially(typed)
        errors = page.locator("#hits .error", has_text="not a share")
        expect(errors).to_have_count(1 if typed == "150" else 0)
        box.blur()
        expect(text(page)).to_have_value(f"15% / flop: top_pair:{share}")


@pytest.mark.slow
def test_painting_keeps_the_comments_and_a_saved_range_can_be_chosen_again(page):
    visit(page, seats="# tight\nAA")
    save_as(page, "aces")
    for _ in range(2):
        page.get_by_label("Saved ranges").select_option("aces")
        expect(text(page)).to_have_value("# tight\nAA")
        cell(page, "KK").click()
        expect(text(page)).to_have_value("KK+\n# tight")
        expect(page.get_by_label("Saved ranges")).to_have_value("")


@pytest.mark.slow
def test_all_saved_ranges_are_exported_and_an_import_replaces_none(page, saved):
    def ranges_file(*texts):
        ranges = [{"name": "open", "game": game, "text": text} for game, text in texts]
        return saved(json.dumps({"version": 1, "ranges": ranges}), "ranges.json")

    visit(page, game="omaha5")
    page.get_by_label("Import all").set_input_files(ranges_file(("omaha5", "AA")))
    expect(page.locator("#library")).to_contain_text("1 of 1")
    again = ranges_file(("omaha5", "AA"), ("omaha5", "KK"), ("omaha6", "QQ"))
    page.get_by_label("Import all").set_input_files(again)
    expect(page.locator("#library")).to_contain_text("2 of 3")
    page.get_by_label("Import all").set_input_files(saved("22+", "range.txt"))
    expect(page.locator("#library")).to_contain_text("is not a file that Export all wrote")
    exported = json.loads(downloaded(page, "Export all").read_text())["ranges"]
    assert [tuple(one.values()) for one in exported if one["name"].startswith("open")] == [
        ("open", "omaha5", "AA"),
        ("open (2)", "omaha5", "KK"),
        ("open", "omaha6", "QQ"),
    ]
