"""The page at 390 pixels, under a finger."""

import pytest

from browsing import cell, expect, seat, settle, visit


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    return page


def swipe(page, start, across, down):
    start.scroll_into_view_if_needed()
    box, session = start.bounding_box(), page.context.new_cdp_session(page)
    for step in range(11):
        point = {"x": box["x"] + 9 + across * step / 10, "y": box["y"] + 9 + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.slow
def test_a_tab_a_grid_and_the_focus_work_on_a_phone(phone):
    visit(phone, screen="hands")
    phone.get_by_role("button", name="Calculator").tap(position={"x": 15, "y": 20}, timeout=3000)
    settle(phone)
    cell(phone, "AA").tap()
    expect(seat(phone, 1)).to_have_value("AA")
    swipe(phone, cell(phone, "AKs"), across=28, down=0)
    expect(seat(phone, 1)).to_have_value("AA,AQs+")

    top = phone.evaluate("scrollY")
    swipe(phone, cell(phone, "KK"), across=3, down=-150)
    phone.wait_for_function(f"() => scrollY > {top}")
    settle(phone)
    expect(seat(phone, 1)).to_have_value("AA,AQs+")

    phone.reload()  # which ends the swipe's glide
    seat(phone, 1).evaluate("box => scrollBy(0, box.getBoundingClientRect().top - 20)")
    seat(phone, 1).focus()
    figures = phone.locator("#answer").bounding_box()
    assert seat(phone, 1).bounding_box()["y"] >= figures["y"] + figures["height"]
