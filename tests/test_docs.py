"""The manual's examples give what they show, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest

import pokerodds as po
from pokerodds.rules.games import GAMES
from support import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


SESSIONS = [
    session.split("\n", 1)
    for page in PAGES
    for block in blocks(page, "console")
    for session in re.split(r"^\$ pokerodds ", block, flags=re.MULTILINE)[1:]
]


@pytest.mark.parametrize(("line", "shown"), SESSIONS, ids=[line for line, _ in SESSIONS])
def test_commands_print_what_the_manual_shows(cli, monkeypatch, line, shown):
    monkeypatch.chdir(ROOT)
    assert cli("", *shlex.split(line)) == (0, shown, "")


@pytest.mark.parametrize(
    "text",
    [po.__doc__, *filter(None, ("\n".join(blocks(page, "pycon")) for page in PAGES))],
    ids=lambda text: ascii(text[27:60]),
)
def test_python_examples_give_what_the_manual_shows(monkeypatch, text):
    monkeypatch.chdir(ROOT)
    example = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_public_name_and_game_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in po.__all__ if not re.search(rf"\b{name}\b", manual)] == []
    assert [
        game for game in GAMES if f"`{game}`" not in (ROOT / "docs/games.md").read_text("utf-8")
    ] == []
