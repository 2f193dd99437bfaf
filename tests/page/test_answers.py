"""The page's questions, with no server and no browser."""

import json
import random
import shlex
import sys
from collections import Counter, deque

import pytest

import pokerodds as po
from pokerodds.cli.page.handlers.host import Host
from pokerodds.cli.page.handlers.query import Query
from pokerodds.cli.page.handlers.router import answer, setup_json
from pokerodds.cli.page.home import RangesFile
from pokerodds.rules.games import GAMES
from support import RELEASED_PAGE, SAMPLES

REVIEWS = deque(maxlen=1)
SPOT = {"game": "holdem", "seats": ["AhKh", "QQ+"], "board": "Kd9h4h"}


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """The file of saved ranges."""
    monkeypatch.setattr("typer.get_app_dir", lambda name: str(tmp_path / name))
    return tmp_path / "pokerodds" / "ranges.json"


def ask(name, /, *files, **fields):
    fields = {"files": ["upload"] * len(files), "sizes": list(map(len, files)), **fields}
    host = Host(RangesFile(), reviews=REVIEWS)
    query = Query(json.loads(json.dumps({"ask": name, **fields})), b"".join(files), host, max)
    parts = [json.loads(json.dumps(part, allow_nan=False)) for part in answer(query)]
    return {key: value for part in parts for key, value in part.items()}


def test_no_field_names_a_file(tmp_path):
    (file := tmp_path / "range.txt").write_text("AA")
    refusals = [
        ask("calculate", **SPOT | {"seats": [f"@{file}"]})["reading"]["messages"]["seat0"],
        ask("edit", game="holdem", text=f"@{file}"),
        ask("export", game="holdem", text=f" @{file}"),
        ask("tournament", table=["9", "9"], blinds="1/2", fixed={"SB": f"@{file}"})["reading"][
            "messages"
        ]["SB"],
    ]
    assert all("reads no file by its name" in refusal["error"] for refusal in refusals)
    assert "is empty" in ask("open", b"", game="holdem", files=[str(file)])["error"]
    assert "no hand could be read" in ask("review", b"", files=[str(SAMPLES)])["error"]


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"board": "Kd9h4x"}, "board", "'4x' in 'Kd9h4x' is not a card"),
        ({"board": "Kd9h4h2c3c5c"}, "board", "at most 5"),
        ({"dead": "9h"}, "dead", "9h is both in the board and in the dead cards"),
        ({"boards": 2, "second": "2c9h"}, "second", "9h is on both boards"),
        ({"seats": ["AhKh", "AhQd"]}, "seat1", "Ah is both in player 1's hand"),
        ({"seats": ["AhKhQhJh", "QQ"]}, "seat0", "choose the game omaha"),
        ({"seats": ["AhKh", "QQ / flop: set"]}, "seat1", "keeps none"),
        ({"game": "shortdeck"}, "board", "4h is not in the shortdeck deck"),
        ({"pot": "10", "call": "20"}, "call", "more than the pot"),
        ({"stacks": "1,2,3"}, "stacks", "there are 2 players"),
        ({"stacks": "1,2", "prizes": "30/70"}, "prizes", "from first place down"),
    ],
)
def test_each_error_goes_to_its_field_and_leaves_no_figure(fields, field, words):
    found = ask("calculate", **SPOT | fields)
    assert words in found["reading"]["messages"][field]["error"]
    assert not {"figures", "details", "spread", "next"} & set(found)


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"seats": ["AhKh", "76s+"]}, "seat1", "76s+"),
        ({"seats": ["AhKh", "QQ+ / turn: set"]}, "seat1", "left out until that street"),
        ({"board": "Kd"}, "board", "the rest of the flop"),
        ({"pot": "9", "stacks": "1,2"}, "pot", "not used, as there are stacks"),
        ({"boards": 2, "seats": ["AhKh", "QsQc"]}, "second", "To run it twice"),
        ({"call": "5"}, "call", "not used without the pot"),
        ({"stacks": "1,2", "prizes": "5/3/2"}, "prizes", "taken as paid already"),
    ],
)
def test_what_is_assumed_or_left_out_is_said_every_time(fields, field, words):
    for _ in range(2):
        found = ask("calculate", **SPOT | fields)
        assert (words in found["reading"]["messages"][field]["note"], "figures" in found) == (1, 1)


@pytest.mark.parametrize(
    "fields",
    [
        {"seats": ["A♥ K♥", ""], "opponents": 11, "dead": "2c"},
        {"seats": ["AhKh", "QsQc"], "boards": 2, "stacks": "1,500 2k", "middle": "2.5"},
        {"boards": 2, "second": "Kd9h4h"},
        {"stacks": "9 24", "prizes": "50% 30%", "others": "1000"},
        {"game": "razz", "seats": ["A23", ""], "opponents": 2, "dead": "KQ"},
    ],
)
def test_the_command_asks_the_same_question(cli, fields):
    figures = ask("calculate", **SPOT | fields)["figures"]
    printed = cli("", *shlex.split(figures["command"])[1:], "--json").json
    equity = printed["players"][0]["equity"] if "players" in printed else printed["equity"]
    assert figures["equities"][0].lstrip("≈") == f"{equity:.2%}"


@pytest.mark.filterwarnings("ignore:no hand is in backdoor")  # on the turn
@pytest.mark.parametrize(("game", "hands"), [("holdem", "30%"), ("omaha", "AK,JT9")])
def test_a_class_has_what_ticking_it_keeps(game, hands):
    seats = ["2d2s", f"{hands} / flop: pair+,fd / turn: set"]
    hits = ask("calculate", game=game, seats=seats, board="Kd9h4hTc", chosen=1)["hits"]
    reached = po.breakdown(f"{hands} / flop: pair+,fd", "Kd9h4hTc", "2d2s", game).live
    rows = [row for rows in hits["groups"].values() for row in rows]
    assert [row["name"] for row in rows if row["tick"]] == ["set"]
    for row in rows:
        kept = reached.keep(row["name"], "Kd9h4hTc")
        assert row["count"] == f"{len(kept):,}"
        assert game == "omaha" or row["combos"] == sorted(map(po.combo_index, kept))


@pytest.mark.parametrize("chips", [{}, {"stacks": "1 2 3"}])
def test_each_range_is_parsed_once_and_the_spot_is_solved_once(chips):
    calls = Counter()

    def count(frame, event, _):
        if event == "call":
            calls[frame.f_code.co_name] += 1

    seats = ["AhKh", "QQ+,AQs / flop: pair+,fd", "77-22"]
    sys.setprofile(count)
    try:
        found = ask("calculate", **SPOT | chips | {"seats": seats, "chosen": 1})
    finally:
        sys.setprofile(None)
    assert found["spread"]["grid"] and found["hits"]["groups"] and found["next"]["grid"]
    assert (calls["read_range"], calls["solve"]) == (2, 2)  # the other spot is the next card's


def test_the_area_under_a_curve_is_the_ranges_equity():
    seats = ["22+,AJs+:0.5", "15%"]
    curves = ask("calculate", **SPOT | {"seats": seats})["spread"]["curves"]
    for points, player in zip(curves.values(), po.equity(seats, "Kd9h4h").players, strict=True):
        steps = zip(points[::2], points[1::2], strict=True)
        area = sum((right - left) * height for (left, height), (right, _) in steps)
        assert area / 1e4 == pytest.approx(player.equity, abs=2e-4)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_answered(game):
    rules, deck = GAMES[game], json.loads(setup_json())["games"][game]["deck"]
    random.Random(game).shuffle(deck)
    seats = ["".join(deck[at::4][: rules.hole - 1]) for at in (0, 1)]
    spot = {"game": game, "seats": seats, "board": "".join(deck[2::4][: min(4, rules.board)])}
    equity = po.equity(seats, spot["board"], game=game).players[0].equity
    assert ask("calculate", **spot)["figures"]["equities"][0] == f"{equity:.2%}"
    assert f"{equity:.2%}" in ask("handout", **spot, link="http://127.0.0.1:1/#v=1")["text"]


@pytest.mark.parametrize("file", sorted(SAMPLES.iterdir()), ids=lambda file: file.name)
def test_an_upload_is_reviewed_as_its_file_and_each_decision_opens_as_it_was_faced(file):
    player = next(seat.name for seat in next(po.read_histories(file)).seats if seat.cards)
    report, found = po.review(file, player), ask("review", file.read_bytes(), players=[player])
    (unit,) = found["units"].values()
    assert [row["net"][0] for row in unit["rows"]] == [float(row.net) for row in report.rows]
    assert unit["graph"]["Won"][-1][1] == pytest.approx(float(sum(r.net for r in report.rows)))
    hand = next(played for played in po.read_histories(file) if played.id == report.rows[0].id)
    ranges = {seat.name: "random" for seat in hand.seats if seat.status != "out" and not seat.cards}
    steps = ask("replay", review=found["token"], hand=0, ranges=ranges)["steps"]
    spots = [step["spot"] for step in steps if step["isDecision"]]
    for spot, decision in zip(spots, po.replay(hand, ranges, player).decisions, strict=True):
        figures = ask("calculate", **spot)["figures"]
        if decision.bets:
            gain = decision.equity * float(decision.pot + decision.call) - float(decision.call)
            assert f"({gain:+.2f})" in figures["verdict"]
        else:
            assert figures["equities"][0] == f"{decision.equity:.2%}"


def test_a_file_of_two_boards_counts_a_range_as_the_page_does():
    spot = {"game": "omaha", "seats": ["15%", "AsAhKsQd"], "board": "Jd9h4h", "boards": 2}
    spot["second"] = "2c7sTc"
    seen = set(po.parse_cards("AsAhKsQd Jd9h4h 2c7sTc"))
    left = sum(seen.isdisjoint(po.parse_cards(hand)) for hand in po.Range("15%", "omaha"))
    assert f"of {left:,} hands" in ask("calculate", **spot)["hits"]["caption"]
    text = ask("handout", **spot, link="http://127.0.0.1:9000/#v=1")["text"]
    assert (f"{left:,}" in text, 'href="http://127.0.0.1:9000/#v=1"' in text) == (True, True)
    assert "web address" in ask("handout", **spot, link="javascript:alert(1)")["error"]


def test_a_save_replaces_only_the_text_that_the_page_knew_of():
    def save(text, before):
        answer = ask("save", game="holdem", name="a", text=text, before=before)
        return answer.get("replaced"), "error" in answer, [one["text"] for one in answer["ranges"]]

    assert save("AA", before="") == ("", False, ["AA"])
    assert save("KK", before="") == save("", before="QQ") == (None, True, ["AA"])
    assert save("KK", before="AA") == ("AA", False, ["KK"])
    assert save("KK", before="AA") == (None, False, ["KK"])  # sent twice


@pytest.mark.parametrize("file", sorted(RELEASED_PAGE.glob("*.json")), ids=lambda file: file.stem)
def test_a_releases_saved_ranges_keep_opening_and_survive_a_save(stored, file):
    stored.parent.mkdir()
    stored.write_bytes(file.read_bytes())
    names = [saved["name"] for saved in ask("save", game="holdem", name="a", text="22")["ranges"]]
    assert names == ["a", "Button", "Café"]
    for saved in json.loads(file.read_bytes())["ranges"]:
        assert saved in ask("saved", game=saved["game"])["ranges"]


@pytest.mark.parametrize(
    ("content", "fault"), [('{"version": 2}', "later release"), ('{"version": 1, "ra', "damaged")]
)
def test_saved_ranges_that_cannot_be_read_are_never_written_over(stored, content, fault):
    stored.parent.mkdir()
    stored.write_text(content)
    assert fault in ask("save", game="holdem", name="a", text="22")["error"]
    assert stored.read_text() == content


def test_odd_fields_get_an_answer_or_a_message_and_never_a_crash():
    odd = [None, -1, 10**30, 1e300, True, "", "x", "nan", "\ud800", "1e999", "-5", "0", [], [""]]
    odd += [["AA", None], ["0", "0"], {"x": 1}, {"²": 2}, {"SB": ""}, {"SB,BB": "none"}, [101]]
    questions = {
        "calculate": SPOT | {"board": "Kd9h4h2c7s", "boards": 1, "chosen": 0, "opponents": 0}
        | {"street": "", "dead": "", "pot": "2", "call": "", "stacks": "1,2", "prizes": "2"}
        | {"others": ""},
        "edit": {"game": "holdem", "text": "AA", "top": [], "paint": {}, "flop": {}},
        "tournament": {"table": ["4", "4"], "blinds": "1/2", "ante": "", "payouts": "1"}
        | {"field": "", "fixed": {}, "bounties": [], "progressive": "", "decision": ""}
        | {"opener": "SB", "raise": "3", "opening": "AA"},
        "save": {"game": "holdem", "name": "a", "text": "AA"},
        "replay": {"review": "", "hand": 0},
    }  # fmt: skip
    for name, fields in questions.items():
        for field in fields:
            for value in odd:
                assert ask(name, **fields | {field: value}), (name, field, value)
