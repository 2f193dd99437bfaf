"""A range as the editor shows it, and as text again after an edit. The page does neither."""

from collections.abc import Iterator

import pokerodds as po
from pokerodds.analysis.entrants import Entrant, read_player
from pokerodds.base.errors import collect_warnings
from pokerodds.base.limits import real_number, whole_number
from pokerodds.base.results import Record
from pokerodds.cards.card import Cards, parse_cards
from pokerodds.cards.combos import combo_names
from pokerodds.ranges.editing import RangeText
from pokerodds.ranges.files.saved import saved_text
from pokerodds.ranges.filters import STREET_CARDS
from pokerodds.rules.games import Game, find_game
from pokerodds.views.studies.ranges import share_of_all, size_words

from .asked import Asked


def read_seat(text: str, game: Game, board: Cards = "", number: int = 0) -> Entrant:
    """One that is left blank is a random hand."""
    refuse_file(text)
    return read_player(number, text or "random", game, board)


def refuse_file(text: str) -> None:
    if text.startswith("@"):
        raise po.PokerError("the page reads no file by its name; use the button Open a file")


def hands_of(text: str, game: Game) -> po.Range:
    """Those that the grid shows. A blank seat has none, so that painting starts afresh."""
    if text in ("", "none"):
        return po.Range("none", game.name)
    return read_seat(text, game).as_range(game)


def range_part(hands: po.Range) -> Record:
    weights = hands.to_array().tolist() if find_game(hands.game).has_combos else []
    return {"weights": weights, "share": share_of_all(hands), "size": size_words(hands)}


def edit(asked: Asked) -> Iterator[Record]:
    """Each change says what a thing is to be, so it does no harm to send one twice."""
    game, text = find_game(asked.text("game")), RangeText.of(asked.text("text"))
    for top in asked.several("top", float):
        share = real_number("the top share", top, 0, 100)
        text = text._replace(hands=f"{share:g}%" if share else "none")
    for street in STREET_CARDS:
        if shares := asked.named(street, float):
            text = text.ticked(street, shares, game)
    with collect_warnings():  # the answer to the new text will have them
        held = hands_of(text.hands, game)
    if paint := asked.named("paint", float):
        weights = held.to_array()
        for combo, weight in paint.items():
            place = int(combo) if combo.isdecimal() and len(combo) < 5 else -1
            weights[whole_number("a combo", place, 0, len(combo_names()) - 1)] = weight
        held = po.Range.from_array(weights, game.name)
        text = text._replace(hands=str(held))
    yield {"text": str(text), "range": range_part(held)}


def open_file(asked: Asked) -> Iterator[Record]:
    game = find_game(asked.text("game"))
    for file in asked.files[:1]:
        with collect_warnings() as notes:
            text = saved_text(file, asked.text("name") or None, game)
            hands = po.Range(text, game.name)
        yield {"text": str(hands), "note": ". ".join(notes)}


def export(asked: Asked) -> Iterator[Record]:
    """As plain hands, which other programs read: a filter is applied, and not written."""
    game, board = find_game(asked.text("game")), asked.text("board")
    text = RangeText.of(asked.text("text"))
    text = text.until(len(parse_cards(board)) if text.filters else 0)
    with collect_warnings():
        hands = read_seat(str(text), game, board).as_range(game)
    note = "the file has the hands that the filters keep on this board" if text.filters else ""
    yield {"text": f"{hands}\n", "note": note}
