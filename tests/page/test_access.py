"""Which browsers are let in."""

from browsing import expect, seat
from pokerodds.cli.page.access import write_launcher


def test_a_bookmark_waits_until_its_browser_has_opened_the_printed_address(browser, server):
    with browser.new_context() as context:
        bookmark, printed = context.new_page(), context.new_page()
        bookmark.goto(f"{server.origin}/#v=1&seats=AsAh")
        expect(bookmark.get_by_role("alert")).to_contain_text("address that pokerodds ui printed")
        printed.goto(f"{server.address}#v=1&seats=KsKh")
        expect(printed).to_have_url(f"{server.origin}/#v=1&seats=KsKh")
        expect(bookmark.locator("#figures")).to_contain_text("85.20%")
        printed.goto(f"{server.origin}/?token=wrong#v=1&seats=QsQh")
        expect(seat(printed, 1)).to_have_value("QsQh")
        assert context.cookies() == []


def test_the_file_that_the_browser_is_started_with_lets_it_in(
    browser, server, tmp_path, monkeypatch
):
    monkeypatch.setattr("typer.get_app_dir", lambda name: str(tmp_path / name))
    with browser.new_page() as page:
        page.goto(write_launcher(server.address).as_uri(), wait_until="commit")
        expect(page.locator("#figures")).to_contain_text("Pick your cards")
