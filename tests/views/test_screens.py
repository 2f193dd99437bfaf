"""The terminal, the HTML and the JSON of a result agree."""

import json
import re
import shlex
from bisect import bisect_left
from collections import Counter

import pytest

import pokerodds as po
from pokerodds.base.results import view_of
from pokerodds.cli.render import screen
from results import FLOP, RESULTS, Page, result
from support import SESSION

COMMANDS = {
    "odds table": f"odds AsKs -b {FLOP} -n 1-2",
    "odds": f"odds AsKs -b {FLOP} -n 2 --categories",
    "chart": "chart",
    "frequencies": "freq",
    "dealt frequencies": "freq --cards 7 --deal 1000 --seed 1",
    "outs": f"outs AsKs QQ+,AQs:0.5 -b {FLOP}",
    "range": "range 22+,AQs:0.5",
    "omaha range": "range AA$ds -g omaha",
    "equity": f"equity AsKs QQ+,AQs:0.5 -b {FLOP} --categories --combos",
    "sampled equity": "equity AsKs QQ+,AQs:0.5 --samples 1000 --seed 1",
    "filtered equity": "equity AsAd '15% / flop: top_pair+,fd' -b Th9h4c",
    "all in": f"equity AsKs QsQd 8h7h --stacks 25,100,60 -b {FLOP} --pot 15 --categories",
    "study": f"range '20%,76s:0.5 / flop: pair+' -b {FLOP} -d 2c",
    "study against": "range 40% -b Ks8d3c --vs QQ+ --vs '20% / flop: pair+'",
    "study of flops": "range TT+,AK --vs 99+ --flops trips",
    "omaha study": "range AAKK -b Js8s3d2c --vs QQJJ -g omaha",
    "hand with a low": "rank As2s3dKd -b 7s8d4cKhQh -g omaha8",
    "comparison": "compare Ah2hKsKd As3sQdQc -b 4c5d8hKcTs -g omaha8",
    "icm": "icm 5000,3000,2000 --prizes 50,30,20",
    "push or fold": "shove 8,10,12 --ante 0.1 --prizes 65,35 --fix BTN=40%",
    "all in for prizes": "equity AJo 40% --stacks 9,24 --pot 2 --prizes 5,3 --others 7",
    "review": shlex.join(["review", str(SESSION)]),
    "replay": shlex.join(["review", str(SESSION), "--hand=2044", "--vs=25% / flop: pair+,fd"]),
}


def figures(text):
    """Numbers with a point, a comma or a percent sign, which cards and ranks never have."""
    return Counter(re.findall(r"\d+(?:[.,]\d+)+%?|\d+%", text))


def on_terminal(shown, capsys):
    screen.show(shown, as_json=False)
    return re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)


def numbers_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(item)
    elif isinstance(value, int | float):
        yield value


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_command_prints_what_the_librarys_result_does(cli, capsys, kind):
    words = shlex.split(COMMANDS[kind])
    assert cli("", *words, "--json").json == result(kind).to_dict()
    assert cli("", *words).out == on_terminal(result(kind), capsys)


@pytest.mark.parametrize("kind", RESULTS)
def test_the_terminal_and_the_html_have_the_same_figures(capsys, monkeypatch, kind):
    monkeypatch.setenv("FORCE_COLOR", "1")  # without which there is no legend
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    terminal, html = on_terminal(result(kind), capsys), Page(result(kind)._repr_html_()).text
    assert figures(terminal) == figures(html)
    assert figures(html) or kind in ("flops", "pots", "comparison")


@pytest.mark.parametrize("kind", RESULTS)
def test_every_chance_on_the_screen_is_in_the_json(capsys, kind):
    found = json.loads(json.dumps(result(kind).to_dict(), allow_nan=False))
    assert found == result(kind).to_dict()
    known = sorted(numbers_in(found))
    # Left out: an Omaha range's shapes, and the share of the deck that are outs.
    shown = re.sub(r"Shape  +Hands(.+\n)+|\(.*?\)", "", on_terminal(result(kind), capsys))
    for whole, decimals in re.findall(r"(?<![\d<>])(\d+)\.(\d+)%", shown):
        chance, half = float(f"{whole}.{decimals}") / 100, 0.5001 * 10 ** -(len(decimals) + 2)
        assert bisect_left(known, chance - half) < bisect_left(known, chance + half), chance


def test_a_players_grid_knows_its_game_and_how_many_play():
    first, _, third = po.grid(["AA,KK", "QQ+", "JJ"], "Ah9h8c", game="shortdeck").players
    grid = view_of(first).picture().drawing
    assert ("".join(grid.rows), grid.meaning) == ("AKQJT9876", "Grey is an equal share (33%).")
    assert "You JJ Against AA,KK, QQ+" in Page(third._repr_html_()).text


def test_the_html_has_what_was_asked_for():
    assert "Ends with" in Page(result("all in")._repr_html_()).text
    assert "keeps 57 of 141 combos" in Page(result("filtered equity")._repr_html_()).text
    streets = [
        {
            "player": 1,
            "street": "flop",
            "filter": "top_pair+,fd",
            "before": 141,
            "kept": 57,
            "weight": 57,
        }
    ]
    assert result("filtered equity").to_dict()["streets"] == streets


def test_a_study_shows_every_player(cli):
    equities = po.equity(["40%", "QQ+", "20%"], "Ks8d3c").players
    out = cli("range 40% --vs QQ+ --vs 20% -b Ks8d3c").out
    for seat, (name, one) in enumerate(zip(["40%", "QQ+", "20%"], equities, strict=True), 1):
        assert f"{seat} {name} {one.equity:.2%}" in " ".join(out.split())
        assert f"Share  {name}" in out


@pytest.mark.parametrize(("against", "exact"), [("KK", True), ("KK --vs QQ", False)])
def test_an_omaha_distribution_is_called_an_estimate_only_if_it_is_one(cli, against, exact):
    screen = cli(f"range AAJT$ds -b Th9h4c2s7d --game omaha --vs {against}").out
    assert "90-100%" in screen
    assert ("The bands are from" in screen) != exact
