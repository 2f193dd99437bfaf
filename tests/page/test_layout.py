import pytest

import pokerodds as po
from browsing import cell, expect, expect_figures, seat, settle, visit
from support import SESSION, stars

pytestmark = pytest.mark.served  # the layout is the same whatever answers

BUSY = {"seats": ["AhKh", "15% / flop: pair+"], "board": "Kd9h4h", "chosen": 1, "opponents": 0}
POSITIONS = """() => [...document.querySelectorAll("#calculator :is(.panel, .card-row, .grid)")]
    .map((element) => element.getBoundingClientRect())
    .map((box) => [box.x, box.y + scrollY, box.width])"""


def every_screen(page):
    visit(page, **BUSY)
    yield
    page.get_by_role("button", name="Tournament").click()
    expect(page.locator(".matrix")).to_be_visible()
    yield
    page.get_by_role("button", name="Hands").click()
    page.get_by_label("Choose files").set_input_files(SESSION)
    page.get_by_role("button", name="2044").click()
    expect(page.locator(".log")).to_be_visible()
    yield


def test_every_screen_fits_every_width_and_every_control_has_a_name(page):
    for _ in every_screen(page):
        for width in 390, 760, 1240, 1920:
            page.set_viewport_size({"width": width, "height": 900})
            overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
            assert page.evaluate(overflow) == 0, width
        nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
        roles = "button", "textbox", "checkbox", "slider", "combobox", "spinbutton", "searchbox"
        names = [node["name"]["value"] for node in nodes if node["role"]["value"] in roles]
        assert len(names) > 20
        assert all(names)


@pytest.mark.parametrize("width", [390, 1440])
def test_nothing_moves_as_answers_and_errors_come(page, width):
    page.set_viewport_size({"width": width, "height": 900})
    visit(page, seats=["", ""], opponents=0, chosen=1)
    before = page.evaluate(POSITIONS)
    for state in BUSY, BUSY | {"seats": ["AhKh", "QQ+,nonsense"], "dead": "x", "pot": "y"}:
        visit(page, **state)
        expect(seat(page, 2)).to_have_value(state["seats"][1])
        settle(page)
        after = page.evaluate(POSITIONS)
        moved = [new for new, old in zip(after, before, strict=True) if new != old]
        # On a phone, the last panel of buttons comes after an answer of any length.
        assert len(moved) <= (1 if width == 390 else 0)


def test_the_keyboard_alone_deals_and_paints(page):
    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    visit(page)
    tab_to("#deck button")
    press("ArrowDown Enter ArrowRight Space")
    tab_to("#add-seat")
    press("Enter")
    tab_to("#editor .grid button")
    press("Space ArrowDown ArrowRight Space")
    expect_figures(page, po.equity(["AhKh", "KK+"]))


def test_the_theme_follows_the_system_until_it_is_switched(page):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        return int(colour[4:].split(",")[0]) < 128

    page.emulate_media(color_scheme="dark")
    visit(page)
    assert is_dark()
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    page.locator("main:visible").wait_for()
    assert not is_dark()


CUT_TEXT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility())
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => element.className + ": " + element.textContent.slice(0, 60))"""


@pytest.mark.slow
def test_no_text_is_cut_on_a_laptop(page, saved):
    parts = ".suits button, .editor h2, .below-grid, #stacks .message, #totals, .table-page"
    parts += ", .felt, .player, .player > *, #figures"
    page.set_viewport_size({"width": 1280, "height": 800})
    for _ in every_screen(page):
        assert page.evaluate(CUT_TEXT, parts) == []
    six_cards = (
        "Ash: posts small blind $1; Birch: posts big blind $2; *** HOLE CARDS ***;"
        "Dealt to Ash [As Ks Qd Jd Tc 9c]; Cedar: folds; Ash: raises $4 to $6; Birch: folds;"
        "Uncalled bet ($4) returned to Ash; Ash collected $4 from pot;"
        "*** SUMMARY ***; Total pot $4 | Rake $0"
    )
    file = saved(stars(six_cards, game="6 Card Omaha Pot Limit ($1/$2 USD)", id=777))
    page.get_by_label("Choose files").set_input_files(file)
    page.get_by_role("button", name="777").click()
    expect(page.locator(".player.hero .face")).to_have_count(6)
    assert page.evaluate(CUT_TEXT, parts) == []
    for table in ["9", "9", "9"], ["9", "12.500", "9"]:
        visit(page, screen="tournament", table=table, decision="BTN,SB,BB", fixed="BTN,SB,BB=TT+")
        cell(page, "AKo", "#caller").focus()
        assert page.evaluate(CUT_TEXT, parts) == []


def test_a_browser_that_is_too_old_is_told_so(page):
    page.add_init_script("CSS.supports = () => false")
    page.goto("./")
    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
