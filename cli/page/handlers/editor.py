"""A range as the editor shows it, and as text again after an edit. The page does neither."""

from collections.abc import Iterator

import pokerodds as po
from pokerodds.analysis.entrants import Entrant, read_player
from pokerodds.base.errors import collect_warnings
from pokerodds.base.limits import MIN_WEIGHT, real_number, whole_number
from pokerodds.base.results import Record
from pokerodds.cards.card import Cards
from pokerodds.ranges.editing import RangeText, with_comments_of
from pokerodds.ranges.files.saved import saved_text
from pokerodds.ranges.range import combo_weights, from_combo_weights
from pokerodds.ranges.scanner import blank_comments
from pokerodds.rules.games import Game, find_game
from pokerodds.views.studies.seats import range_data

from .query import Query


def read_seat(text: str, game: Game, board: Cards = "", number: int = 0) -> Entrant:
    """The player that a seat's text describes. A blank seat is a random hand."""
    refuse_file(text)
    return read_player(number, text if blank_comments(text).strip() else "random", game, board)


def refuse_file(text: str) -> None:
    """Refuses a text such as @file, since the page may read no file by its name."""
    if text.startswith("@"):
        raise po.PokerError("the page reads no file by its name; use the button Open a file")


def hands_in_grid(text: str, game: Game, seat: Entrant | None = None) -> po.Range:
    """The hands of a text without filters, which `seat` has if it was read already.

    A blank seat has none, so that painting starts afresh.
    """
    if blank_comments(text).strip() in ("", "none"):
        return po.Range("none", game.name)
    seat = seat or read_seat(text, game)
    return seat.as_range(game) if seat.unfiltered is None else seat.unfiltered


def edit(query: Query) -> Iterator[Record]:
    """A range after some changes. Each says what a thing is to be, so it can be sent twice."""
    game, text = find_game(query.text("game")), RangeText.of(query.text("text"))
    for top in query.items("top", float):
        share = real_number("the top share", top, 0, 100)
        text = text._replace(hands=f"{share:g}%" if share else "none")
    for street in "flop", "turn", "river":
        if shares := query.mapping(street, float):
            text = text.with_class_shares(street, shares, game)
    with collect_warnings():  # the answer to the new text will have them
        hands = hands_in_grid(text.hands, game)
    if paint := query.mapping("paint", float):
        game.check_has_combos("painting is", po.RangeError)
        weights = combo_weights(hands)
        for combo, weight in paint.items():
            number = int(combo) if combo.isdecimal() and len(combo) < 5 else -1
            number = whole_number("a combo", number, 0, len(weights) - 1)
            weights[number] = weight and real_number("a weight", weight, MIN_WEIGHT, 1)
        hands = from_combo_weights(weights, game)
        text = text._replace(hands=str(hands))
    yield {"text": with_comments_of(query.text("text"), str(text)), "range": range_data(hands)}


def open_file(query: Query) -> Iterator[Record]:
    """The range in a file that the page sent."""
    game = find_game(query.text("game"))
    for file in query.files[:1]:
        with collect_warnings() as notes:
            text = saved_text(file, query.text("name") or None, game)
            hands = po.Range(text, game.name)
        yield {"text": str(hands), "note": ". ".join(notes)}


def export(query: Query) -> Iterator[Record]:
    """A range as plain hands, which other programs read: a filter is applied, and not written."""
    game, board = find_game(query.text("game")), query.text("board")
    text = RangeText.of(query.text("text"))
    text = text.until(len(po.parse_cards(board)) if text.filters else 0)
    with collect_warnings():
        hands = read_seat(str(text), game, board).as_range(game)
    note = "the file has the hands that the filters keep on this board" if text.filters else ""
    yield {"text": f"{hands}\n", "note": note}
