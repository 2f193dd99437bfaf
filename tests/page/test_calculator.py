import re
import shlex

import pytest

import pokerodds as po
from browsing import cell, deal, downloaded, expect, expect_figures, seat, settle, visit

VILLAIN = "22+,ATs+,KQs,AQo+"


def test_it_opens_ready_for_two_cards_a_board_and_random_opponents(page):
    page.goto("./")
    expect(page.locator("#figures")).to_contain_text("Pick your cards")
    deal(page, "Ah Kh")
    expect_figures(page, po.odds("AhKh"))
    deal(page, "Kd 9h 4h 2c 7s")
    page.get_by_label("Random opponents", exact=True).fill("21")
    page.get_by_label("One opponent more").click()
    expect_figures(page, po.odds("AhKh", "Kd9h4h2c7s", 22))
    expect(page.locator("#deck .elsewhere")).to_have_text(["A♥\ufe0e", "K♥\ufe0e"])
    deal(page, "7s")  # takes it back
    expect_figures(page, po.odds("AhKh", "Kd9h4h2c", 22))


@pytest.mark.served
def test_the_deck_deals_your_cards_first_after_back_and_after_reset(page):
    visit(page)
    deal(page, "As Ks")
    page.go_back()
    expect(seat(page, 1)).to_have_value("As")
    deal(page, "Qd 2c 3c 4c")
    expect_figures(page, po.odds("AsQd", "2c3c4c"))
    page.get_by_role("button", name="Reset").click()
    deal(page, "Ah Ad")
    expect_figures(page, po.odds("AhAd"))


@pytest.mark.served
def test_seats_are_added_typed_in_and_removed(page):
    visit(page, seats="ace of hearts, 10♥", board="Kd 9h 4h")
    expect(cell(page, "Th", "#deck")).to_contain_class("elsewhere")
    page.get_by_role("button", name="Add a seat").click()
    deal(page, "Qs Qc")
    page.get_by_role("button", name="Add a seat").click()
    seat(page, 3).fill(VILLAIN)
    page.get_by_label("Dead, as text").fill("2h")
    result = po.equity(["AhTh", "QsQc", VILLAIN], "Kd9h4h", "2h")
    expect_figures(page, result)
    expect(page.get_by_label("Equity: Player 3")).to_have_text(f"{result.players[2].equity:.2%}")
    page.get_by_label("Remove Player 2").click()
    expect_figures(page, po.equity(["AhTh", VILLAIN], "Kd9h4h", "2h"))


@pytest.mark.parametrize(
    ("game", "seats", "board", "names"),
    [
        ("shortdeck", ["AhKh", "TT+"], "Kd9h6h", ("equity", "win", "tie")),
        ("omaha8", ["As2sKh3d", "AA"], "4c5d9h", ("equity", "high", "low", "scoop")),
        ("razz", ["A23", "45K"], "", ("equity", "win", "tie")),
        ("omaha6", ["AsAhKsKh9d8d", "random", "random"], "", ("equity", "win", "tie")),
    ],
)
@pytest.mark.served
def test_other_games_give_the_librarys_figures(page, game, seats, board, names):
    visit(page, seats=seats, opponents=0, board=board)
    page.get_by_label("Game").select_option(game)
    expect_figures(page, po.equity(seats, board, game=game, seed=0), names)


def test_a_second_board_can_share_the_first_ones_cards(page):
    visit(page, seats=["AhKh", "QsQc"], opponents=0, board="Qh7h2c")
    page.get_by_label("Second board").check()
    deal(page, "Qh 7h 2c")
    result = po.equity(["AhKh", "QsQc"], "Qh7h2c", second_board="Qh7h2c")
    expect(page.locator("#details")).to_contain_text(f"{result.players[0].scoop:.2%}")
    expect(page.locator("#figures")).to_contain_text("Board 2")
    expect(page.locator("#figures")).to_contain_text(f"Scoop{result.players[0].scoop:.2%}")


def test_the_price_and_the_stacks_give_a_verdict(page):
    visit(page, seats="AJo")
    page.get_by_label("Pot, with the bet").fill("2")
    page.get_by_label("To call").fill("1")
    expect(page.locator(".verdict")).to_contain_text("You need 33.33%: calling pays")
    fields = {
        "stacks behind": "9, 0",
        "bets in front": "1, 25",
        "prizes": "50/30/20",
        "not in": "12 1",
    }
    for label, text in fields.items():
        page.locator("#chips").get_by_label(label).fill(text)
    expect(page.locator(".verdict")).to_contain_text("folding is better. All in, you gain +3.71")
    expect(page.locator("#details")).to_contain_text("76.07% in prize money")
    expect(page.locator(".for-call .message")).to_contain_text("Not used")


def test_the_grid_the_graph_and_the_next_card_are_the_chosen_seats(page):
    visit(page, seats=["AhKh", VILLAIN], opponents=0, board="Kd9h4h", chosen=1)
    hands = po.grid(["AhKh", VILLAIN], "Kd9h4h").players[1].hands
    expect(cell(page, "99").locator("small")).to_have_text(f"{100 * hands['99'].equity:.1f}")
    expect(page.locator("#spread polyline")).to_have_count(1)
    after = po.equity(["AhKh", VILLAIN], "Kd9h4h9s")
    expect(cell(page, "9s", "#next")).to_contain_text(f"{100 * after.players[1].equity:.1f}")
    cell(page, "9s", "#next").click()
    expect_figures(page, after)


def test_classes_highlight_their_combos_and_filter_each_street(page):
    visit(page, seats=["AhKh", VILLAIN], opponents=0, board="Kd9h4h2c", chosen=1)
    sets = page.locator(".hand-class", has=page.get_by_label("set", exact=True))
    expect(sets).to_contain_text(str(len(po.breakdown(VILLAIN, "Kd9h4h2c", "AhKh").made["set"])))
    sets.hover()
    expect(page.locator("#editor .grid .highlighted span")).to_have_text(["KK", "99", "44", "22"])
    page.get_by_label("set", exact=True).check()
    page.get_by_label("middle pair", exact=True).check()
    page.get_by_label("Percent of middle pair").fill("3")
    expect(page.locator("#details")).to_contain_text("middle_pair:0.03")
    page.keyboard.type("0")  # into the same box, although an answer has come since
    expect(seat(page, 2)).to_have_value(f"{VILLAIN} / turn: set,middle_pair:0.3")
    page.get_by_role("button", name="flop", exact=True).click()
    expect(page.locator("#hits")).to_contain_text("combos on the flop")
    page.get_by_label("set", exact=True).check()
    filtered = f"{VILLAIN} / flop: set / turn: set,middle_pair:0.3"
    expect(seat(page, 2)).to_have_value(filtered)
    expect_figures(page, po.equity(["AhKh", filtered], "Kd9h4h2c"))


@pytest.mark.served
def test_a_tick_outlasts_an_answer_that_was_asked_for_before_it(page):
    visit(page, seats=["AhKh", VILLAIN], opponents=0, board="Kd9h4h2c", chosen=1)
    held = {}

    def hold_all_but_the_first_edit(route):
        question = route.request.post_data_json
        if question.get("turn") == {"set": 1}:
            route.continue_()
        else:
            held[question["ask"]] = route

    page.route("**/ask", hold_all_but_the_first_edit)
    page.get_by_label("set", exact=True).check()
    expect(seat(page, 2)).to_have_value(f"{VILLAIN} / turn: set")
    page.get_by_label("middle pair", exact=True).check()
    held["calculate"].continue_()
    settle(page)
    assert page.get_by_label("middle pair", exact=True).is_checked()
    held["edit"].continue_()
    expect(seat(page, 2)).to_have_value(f"{VILLAIN} / turn: set,middle_pair")


@pytest.mark.served
def test_an_error_is_shown_at_its_cause_and_takes_the_figures_away(page):
    visit(page, seats=["AhKh", "QQ+"], opponents=0)
    seat(page, 2).fill("QQ+, AKx, JJ")
    expect(seat(page, 2)).to_have_accessible_description(re.compile("'AKx'"))
    expect(page.locator("#editor .message")).to_contain_text("^^^")
    expect(page.locator("#figures .share")).to_have_count(0)
    cell(page, "22").click()
    expect(page.locator("#toast")).to_contain_text("The range was not changed")
    expect(seat(page, 2)).to_have_value("QQ+, AKx, JJ")
    seat(page, 2).fill("QQ+")
    page.get_by_label("Dead, as text").fill("Ah")
    expect(page.locator("#figures")).to_contain_text("Ah is both in")


def test_reload_and_back_bring_the_spot_again(page):
    visit(page, seats="AhKh")
    deal(page, "Kd 9h 4h")
    page.get_by_label("Dead, as text").press_sequentially("2c3c")
    expect_figures(page, po.odds("AhKh", "Kd9h4h", dead="2c3c"))
    page.wait_for_url("**dead=2c3c")
    page.reload()
    expect_figures(page, po.odds("AhKh", "Kd9h4h", dead="2c3c"))
    page.go_back()  # what was typed is one step
    expect_figures(page, po.odds("AhKh", "Kd9h4h"))


@pytest.mark.served
def test_links_of_version_1_keep_opening(page):
    page.goto(
        "./#v=1&game=shortdeck&seats=AhKh&seats=TT%2B+%2F+flop%3A+pair%2B&opponents=1&chosen=1"
        "&street=flop&board=Kd9h6h7c&boards=2&second=Kd9h6h&dead=6c&middle=3&pot=8&call=1&stacks=9%2C24%2C5"
        "&prizes=5%2C3&others=12"
    )
    result = po.all_in(
        ["AhKh", "TT+ / flop: pair+", "random"], [9, 24, 5], "Kd9h6h7c", "6c", 3, "shortdeck",
        second_board="Kd9h6h", prizes=[5, 3], others=[12], seed=0,
    )  # fmt: skip
    expect(page.locator("#details")).to_contain_text(f"{result.players[0].prize:.3f} by calling")
    page.goto("./#v=1&screen=tournament&decision=BTN%2CBB&fixed=BTN%3D40%25")
    game = po.push_fold([10, 25, 12, 8], prizes=[50, 30, 20], fixed={1: "40%"})
    expect(page.locator("#caller textarea")).to_have_value(str(game.call[1, 3]))


@pytest.mark.served
@pytest.mark.parametrize(
    ("link", "reason"),
    [("v=2&seats=AA", "later release"), ("v=1&seats=AA&game=x", '"game"'), ("v=1&flop=2c", "flop")],
)
def test_a_link_that_cannot_be_read_whole_is_not_opened(page, link, reason):
    page.goto(f"./#{link}")
    expect(page.locator("#toast")).to_contain_text(reason)
    expect(seat(page, 1)).to_have_value("")
    assert page.url.endswith(link)


def test_the_copied_command_gives_the_same_answer(page, cli):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(
        page, seats=["AhKh", "QQ+ # it's $(his)\n/ flop: pair+"], board="Kd9h4h", pot="1k", call=5
    )
    page.get_by_role("button", name="Copy as a command").click()
    expect(page.locator("#toast")).to_contain_text("is copied")
    words = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    answer = cli("", *words[1:], "--json").json
    expect(page.locator("#figures")).to_contain_text(f"{answer['players'][0]['equity']:.2%}")
    assert answer["pot_odds"]["pot"] == 1000


def test_the_saved_file_stands_alone_and_users_text_stays_text(page, tmp_path):
    villain = "QQ+ # <img src=x onerror=alert(1)>"
    visit(page, seats=["AhKh", villain], opponents=0, board="Kd9h4h")
    expect(page.locator("main img")).to_have_count(0)
    file = downloaded(page, "Save as HTML").rename(tmp_path / "spot.html")
    page.goto(file.as_uri())
    equity = po.equity(["AhKh", "QQ+"], "Kd9h4h").players[0].equity
    for words in f"{equity:.2%}", "<img src=x", "Player 2's range", "after each turn card":
        expect(page.locator("body")).to_contain_text(words)
    expect(page.locator("img, script, link")).to_have_count(0)


@pytest.mark.served
def test_a_newer_question_cancels_the_older_whose_answer_is_never_shown(page):
    visit(page, seats="AhKh")
    held = []
    page.route("**/ask", held.append, times=1)
    seat(page, 1).fill("7c2d")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_event("requestfailed") as cancelled:
        seat(page, 1).fill("AsAd")
    assert "7c2d" in cancelled.value.post_data
    held[0].continue_()
    settle(page)
    expect_figures(page, po.odds("AsAd"))


@pytest.mark.served
def test_a_stopped_server_is_reported_and_the_page_goes_on_when_it_is_back(page, start):
    server = start()
    page.goto(f"{server.address}#v=1&seats=AhKh")
    expect_figures(page, po.odds("AhKh"))
    server.kill()
    server.wait()
    seat(page, 1).fill("QsQc")
    expect(page.get_by_role("alert")).to_contain_text("The server has stopped")
    expect(page.locator("#figures .share")).to_have_count(0)
    start(server.port)
    expect_figures(page, po.odds("QsQc"))
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.slow
def test_a_click_takes_back_any_dealt_card_and_the_next_goes_in_its_place(page):
    board = page.get_by_label("Board, as text")
    visit(page, seats="AhKh", board="Kd9h4h2c")
    deal(page, "Kh Qh")
    expect(seat(page, 1)).to_have_value("AhQh")
    deal(page, "9h Kd 8s 7s 3d")
    expect(board).to_have_value("8s7s4h2c3d")
    board.fill("Kd9h4x")
    deal(page, "2s")
    expect(page.locator("#toast")).to_contain_text("is not cards")
    expect(board).to_have_value("Kd9h4x")


@pytest.mark.slow
def test_a_removed_seat_takes_its_chips_and_its_undo_and_tab_chooses_no_seat(page):
    visit(page, seats=["AhKh", "QQ"], opponents=0, chosen=1)
    seat(page, 2).fill("JJ")
    page.get_by_role("button", name="Add a seat").click()
    seat(page, 3).fill("TT")
    page.get_by_label("Or all in").fill("25, 100, 60")
    page.get_by_label("The bets in front").fill("1, 2, 3")
    settle(page)
    seat(page, 1).focus()
    expect(page.locator("#editor h2")).to_have_text("Player 3's range")
    page.get_by_label("Remove Player 2").click()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    expect(page.get_by_label("Or all in")).to_have_value("25, 60")
    expect(page.get_by_label("The bets in front")).to_have_value("1, 3")


@pytest.mark.slow
def test_a_filter_that_keeps_nothing_can_be_unticked_from_a_later_street(page):
    visit(page, seats=["AhKh", "QQ+ / flop: flush"], board="Kd9h4h2c", opponents=0, chosen=1)
    page.get_by_role("checkbox", name="flush", exact=True).click()
    expect(seat(page, 2)).to_have_value("QQ+")


@pytest.mark.slow
def test_an_error_marks_the_box_that_is_wrong_and_no_other(page):
    spot = {"seats": ["AhKh", "QQ"], "opponents": 0}
    all_in = {"stacks": "9,9", "prizes": "2,1"}
    for wrong, fields in [
        ("pot", {"pot": "1e30", "call": "5"}),
        ("middle", all_in | {"middle": "1e30"}),
        ("bets", all_in | {"bets": "1,1e30"}),
        ("others", all_in | {"others": "1e30"}),
        ("prizes", all_in | {"prizes": "1,2"}),
    ]:
        visit(page, **spot, **fields)
        expect(page.locator("#chips [aria-invalid=true]")).to_have_attribute("name", wrong)
