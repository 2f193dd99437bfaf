"""The links of each release open as the same question, and get an answer."""

from urllib.parse import parse_qs

from browsing import expect, settle
from support import RELEASED_PAGE

STATE = """import(new URL("app/state.js", document.querySelector("[type=module]").src))
    .then((module) => module.state)"""


def test_released_links_open_whole(page):
    links = [link for file in RELEASED_PAGE.glob("*.txt") for link in file.read_text().split()]
    assert links
    for link in links:
        page.goto("about:blank")
        page.goto(f"./#{link}")
        page.locator("#figures .share:visible, #decisions button:visible").first.wait_for()
        settle(page)
        state = page.evaluate(STATE) | {"v": 1}
        for key, values in parse_qs(link).items():
            assert values == (state[key] if isinstance(state[key], list) else [str(state[key])])
        expect(page.locator(".error:visible, .alarm:visible")).to_have_count(0)
