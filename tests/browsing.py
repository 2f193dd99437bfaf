"""Actions, locators and assertions that the browser tests share."""

from urllib.parse import urlencode

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="the browser needs Playwright").expect


def visit(page, **state):
    page.goto("./#" + urlencode({"v": 1, **state}, doseq=True))
    page.locator("main:visible").wait_for()
    settle(page)


def settle(page):
    """Waits until the page has the answers to all of its questions."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def seat(page, number):
    """The text box of a seat, counting from 1."""
    name = f"Player {number}" if number > 1 else "You"
    return page.get_by_label(f"{name}: cards or a range")


def deal(page, cards):
    for card in cards.split():
        page.click(f"#deck [name='{card}']")


def cell(page, name, within="#editor"):
    return page.locator(f"{within} [name='{name}']")


def drag(page, first, last):
    """Drags from one cell to another in one move, so that the page must find those between."""
    first.hover()
    page.mouse.down()
    box = last.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.up()


def expect_figures(page, result, names=("equity", "win", "tie")):
    first = result.players[0] if hasattr(result, "players") else result
    about = "" if result.exact else "≈"
    figures = [f"{about}{float(getattr(first, name)):.2%}" for name in names]
    expect(page.locator("#figures .share b")).to_have_text(figures)
    expect(page.locator("#figures .badge")).to_have_text("Exact" if result.exact else "Sampled")


def downloaded(page, button):
    """Clicks a button, and returns the path of the file that it downloads."""
    with page.expect_download() as waiting:
        page.get_by_role("button", name=button, exact=True).click()
    return waiting.value.path()
