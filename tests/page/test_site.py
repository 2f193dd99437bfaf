"""What is particular to the page with no server. `make test-site` runs these."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

import pokerodds as po
from browsing import cell, expect, expect_figures, seat, settle, visit
from pokerodds.cli.page.handlers.host import Host
from pokerodds.cli.page.handlers.query import Query
from pokerodds.cli.page.handlers.router import answer, json_line
from support import SESSION, SITE

pytestmark = pytest.mark.skipif(not SITE, reason="`make test-site` builds the site for these")

ASK = """async (question) => {
  const { ask } = await import(new URL("app/ask.js", document.querySelector("[type=module]").src));
  const parts = [];
  await ask(question, (part) => parts.push(part));
  return parts;
}"""
CACHED_PAGES = """async () => {
  const holdsPage = (name) => caches.match(location.pathname, { cacheName: name });
  const names = await caches.keys();
  await navigator.serviceWorker.ready;
  return (await Promise.all(names.map(holdsPage))).every(Boolean) ? names : [];
}"""
SPOTS = [
    {"seats": ["AhKh"], "opponents": 8},
    {"seats": ["AhKh"], "opponents": 9, "board": "Kd9h4h", "dead": "2c"},
    {"seats": ["22+,AJ+", "30%"], "opponents": 0},
    {"seats": ["AhKh", "15% / flop: pair+,fd", "QQ+"], "board": "Kd9h4h", "chosen": 1},
    {"seats": ["5%", "5%", "10%", "10%", "15%", "5%"]},
    {"seats": ["AQo", "50%"], "stacks": "8,0", "bets": "1,25", "prizes": "50,30", "others": "9"},
    {"game": "omaha", "seats": ["AhKhQdJd", "15%"], "board": "Kd9h4h2c", "chosen": 1},
    {"game": "omaha6", "seats": ["AhKhQdJd5c4c", "AA$ds"], "board": "Kd9h4h2c7s", "chosen": 1},
    {"game": "omaha8", "seats": ["Ah2h3dKs", "AsAd5c4c"], "board": "Kd9h4h"},
    {"game": "omaha", "seats": ["Ah2h3dKs", "AsAd5c4c"], "board": "Kd9h4h", "boards": 2},
    {"game": "shortdeck", "seats": ["AhKh", "QQ+"], "board": "Kd9h6h"},
    {"game": "razz", "seats": ["A2345", "A2367"]},
]


def spot_question(fields):
    return {"ask": "calculate", "game": "holdem", "opponents": 0, "boards": 1} | fields


def native_answer(question):
    query = Query(question, b"", Host(saved_ranges=None), lambda done, total: None)
    return [json.loads(json_line(part)) for part in answer(query)]


def by_name(parts):
    """The last part of each name, with its floats to nine digits."""
    merged = {name: value for part in parts for name, value in part.items()}
    return json.loads(json.dumps(merged), parse_float=lambda text: float(f"{float(text):.9g}"))


def test_exact_and_seeded_answers_equal_the_native_ones(page):
    table = {"ask": "tournament", "blinds": "0.5/1"}
    field = {"payouts": "50,30,20", "field": "12x40"}
    tables = [table | field | {"table": ["10", "8"]}, table | {"table": ["6", "9", "12"]}]
    visit(page)
    export = {"ask": "export", "game": "omaha", "text": "AAKK:0.5,QQJJ$ds"}
    for question in [*map(spot_question, SPOTS), *tables, export]:
        expected = by_name(native_answer(question))
        assert "shares" in expected.get("figures", ()) or {"solution", "text"} & {*expected}
        assert by_name(page.evaluate(ASK, question)) == expected, question


def test_the_page_takes_clicks_while_python_loads_and_fetches_little(page, host):
    held, fetched = [], set()
    page.context.on("request", lambda request: fetched.add(request.url.removeprefix(host.address)))
    page.context.route("**/manifest.json", held.append, times=1)
    page.goto("./")
    cell(page, "Ah", "#deck").click()
    cell(page, "Kh", "#deck").click()
    expect(seat(page, 1)).to_have_value("AhKh")
    expect(page.get_by_role("progressbar", name="Loading")).to_be_visible()
    held[0].continue_()
    expect_figures(page, po.odds("AhKh"))
    cell(page, "QQ").click()
    settle(page)
    files = [host.folder / name for name in fetched if (host.folder / name).is_file()]
    assert any(file.suffix == ".wasm" for file in files)
    assert not [file for file in files if file.name.startswith(("numpy", "razz", "chardet"))]
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) < 12e6


def test_a_newer_question_stops_one_that_would_never_end(page):
    page.goto("./#v=1&seats=AhKh&opponents=15&dead=2c")
    page.locator("#answer progress[value]").or_(
        page.locator("#seats [title^=Holds]")
    ).first.wait_for()
    page.get_by_role("button", name="Tournament").click()  # which leaves that one running
    expect(page.locator(".matrix")).to_be_visible()
    page.get_by_role("button", name="Calculator").click()
    page.get_by_label("Clear: Dead").click()
    expect_figures(page, po.odds("AhKh", opponents=15))


def cached_builds(page, wanted):
    for _ in range(300):
        if (names := page.evaluate(CACHED_PAGES)) == [wanted]:
            break
        page.wait_for_timeout(100)
    return names


def test_a_second_visit_works_offline_and_a_new_build_replaces_the_cached_one(page, host):
    [build] = filter(Path.is_dir, host.folder.iterdir())
    visit(page, seats="AhKh")
    assert cached_builds(page, f"{host.address}{build.name}/") == [f"{host.address}{build.name}/"]

    newer = shutil.move(build, build.with_name("f" * len(build.name)))
    for index in host.folder / "index.html", newer / "index.html":
        index.write_text(index.read_text("utf-8").replace(build.name, newer.name), "utf-8")
    page.reload()
    assert cached_builds(page, f"{host.address}{newer.name}/") == [f"{host.address}{newer.name}/"]

    with host.switched_off():
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        expect_figures(page, po.odds("AhKh"))
        page.get_by_label("Game").select_option("shortdeck")
        expect(page.locator("#figures")).to_contain_text("could not be downloaded")


def test_saved_ranges_outlast_the_tab(page):
    visit(page, seats="22+")
    page.get_by_label("Name", exact=True).fill("pairs")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Export all keeps a copy")
    page.reload()
    expect(page.get_by_label("Saved ranges")).to_contain_text("pairs")


def with_in_worker(page, code):
    """Runs some code in the worker before its own."""

    def prepend(route):
        route.fulfill(response=(response := route.fetch()), body=f"{code};{response.text()}")

    page.context.route("**/worker.js", prepend)


def test_a_browser_that_keeps_nothing_says_so_and_still_answers(page):
    with_in_worker(page, "indexedDB.open = () => { throw new Error('blocked') }")
    visit(page, seats="AhKh")
    expect(page.locator("#library")).to_contain_text("will not keep saved ranges")
    expect_figures(page, po.odds("AhKh"))


def test_running_out_of_memory_gets_a_message_and_the_next_question_an_answer(page):
    fault = "if (parts.length) throw new RangeError('Array buffer allocation failed')"
    with_in_worker(
        page, f"Blob = class extends Blob {{ constructor(parts) {{ {fault}; super() }} }}"
    )
    visit(page, screen="hands", seats="AhKh")
    page.get_by_label("Choose files").set_input_files(SESSION)
    expect(page.locator("#drop-message")).to_contain_text("ran out of memory")
    page.get_by_role("button", name="Calculator").click()
    expect_figures(page, po.odds("AhKh"))
