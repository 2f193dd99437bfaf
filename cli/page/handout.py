"""A spot as one HTML file, with no script and nothing to load, for someone without pokerodds."""

from collections.abc import Iterator
from html import escape

import pokerodds as po
from pokerodds.base.errors import collect_warnings
from pokerodds.base.results import Record, view_of
from pokerodds.cards.card import card_set, format_cards
from pokerodds.views.blocks import Command
from pokerodds.views.html import page
from pokerodds.views.question import spot_title

from .asked import Asked
from .calculator import main_view
from .spot import Spot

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


def handout(asked: Asked) -> Iterator[Record]:
    spot = Spot(asked)
    if asked.has_errors:
        raise po.PokerError("mend the field that has an error first")
    with collect_warnings():
        view = main_view(spot)
        sections = {"The answer": view.html(), **dict(_studies(spot))}
    sections["To ask it again"] = page([Command(spot.command(view.result.exact))])
    body = [f"<section><h2>{name}</h2>{own}</section>" for name, own in sections.items()]
    title = escape(spot_title(view.result.question))
    link = escape(asked.text("link"))
    if not link.startswith(("http://", "https://")):
        raise po.PokerError("the link to the spot must be a web address")
    yield {"text": _FILE.format(title=title, sections="\n".join(body), link=link)}


def _studies(spot: Spot) -> Iterator[tuple[str, str]]:
    for number in [number for number, seat in spot.seats.items() if seat.hands]:
        hands, *others = spot.from_seat(number)
        title = f"Player {number + 1}'s range"
        if spot.second is None:
            study = po.study(hands, against=others, **spot.cards, **spot.effort)
        else:  # a study has one board, so it has no equity here, and the other cards are dead
            dead = format_cards(spot.seen & ~card_set(spot.board) & ~spot.seats[number].known)
            study = po.study(hands, board=spot.board, dead=dead, game=spot.game.name)
            title += ", on the first board"
        yield title, view_of(study).html()
    if len(spot.board) in (6, 8) and spot.takes_outs:
        outs = po.outs(spot.from_seat(spot.chosen), **spot.cards, **spot.effort)
        yield f"The next card, for player {spot.chosen + 1}", view_of(outs).html()
