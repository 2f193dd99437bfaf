"""A spot as one HTML file, with no script and nothing to load, for someone without pokerodds."""

from collections.abc import Iterator
from html import escape
from typing import cast

import pokerodds as po
from pokerodds.base.errors import collect_warnings
from pokerodds.base.results import Record
from pokerodds.cards.card import card_set, cards_in
from pokerodds.views.blocks import Command
from pokerodds.views.html import page
from pokerodds.views.question import spot_title
from pokerodds.views.studies.study import StudyView

from .form import CalculatorForm
from .panels import outs_view
from .query import Query
from .solution import answer_spot

_FILE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }}
body {{ max-width: 680px; margin: 0 auto; padding: 16px }}
section {{ overflow-x: auto; border-top: 1px solid #8884 }}
</style>
<h1>A spot to study</h1>
{sections}
<p>If <code>pokerodds ui</code> is running, <a href="{link}">this link</a> opens the spot.</p>
</html>
"""


def handout(query: Query) -> Iterator[Record]:
    """The file's text: the answer, each range, the next card, the command and the link."""
    form, link = CalculatorForm(query), query.text("link")
    if query.has_errors:
        raise po.PokerError("correct the field that has an error first")
    if not link.startswith(("http://", "https://")):
        raise po.PokerError("the link to the spot must be a web address")
    with collect_warnings():
        view, command = answer_spot(form)
        sections = {"The answer": view.html()}
        sections |= dict(_range_section(form, seat) for seat in form.range_seats)
        if outs := outs_view(form):
            sections[f"The next card, for player {form.chosen + 1}"] = outs.html()
    sections["To ask it again"] = page([Command(command)])
    body = [f"<section><h2>{name}</h2>{html}</section>" for name, html in sections.items()]
    title = escape(spot_title(view.result.question))
    yield {"text": _FILE.format(title=title, sections="\n".join(body), link=escape(link))}


def _range_section(form: CalculatorForm, seat: int) -> tuple[str, str]:
    """The heading and the HTML of one seat's range."""
    hands, *others = form.players_from(seat)
    heading, seat_range = f"Player {seat + 1}'s range", cast(po.Range, hands)
    if form.second_board is None:
        study = po.study(
            seat_range, against=others, **form.card_arguments, **form.sampling_arguments
        )
        return heading, StudyView(study).html()
    # A study has one board, so here it has no equity, and all the other known cards are dead.
    dead = cards_in(form.seen & ~card_set(form.board))
    study = po.study(seat_range, form.board, dead=dead, game=form.game.name)
    return f"{heading}, on the first board", StudyView(study).html()
