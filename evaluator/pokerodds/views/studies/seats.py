"""One seat's cards or range as a page shows it, as JSON values.

`seen` is always every card that is known to be somewhere, the seat's included.
"""

from pokerodds.analysis.entrants import Entrant
from pokerodds.base.results import Record
from pokerodds.cards.card import Board, CardSet, format_cards
from pokerodds.hands.classes import Classes, class_groups
from pokerodds.ranges.editing import RangeText
from pokerodds.ranges.filters import STREET_CARDS
from pokerodds.ranges.range import Range, combo_weights, part_of, unblocked, weights_of
from pokerodds.rules.games import Game, count_cards, find_game

from ..question import hand_noun
from ..words import amount, percent
from .ranges import HEADINGS, describe_size, share_of_all


def seat_status(seat: Entrant, game: Game, seen: CardSet) -> str:
    """What a seat was read as, in a few words."""
    if seat.hands:
        return describe_size(unblocked(seat.hands, seen), seen)
    known = seat.known.bit_count() + len(seat.ranks)
    if known == game.hole:
        return "These very cards" if seat.ranks else f"Holds {format_cards(seat.known)}"
    return f"{count_cards(known)}, and the rest at random" if known else "A random hand"


def range_data(hands: Range) -> Record:
    """A range's size, and in a game with a grid, the weight of each combo."""
    weights = combo_weights(hands) if find_game(hands.game).has_combos else []
    return {"weights": weights, "share": share_of_all(hands), "size": describe_size(hands)}


def kept_weights(seat: Entrant, seen: CardSet) -> list[float | None]:
    """The weight of each combo after a seat's filters, or None for one that never reached them."""
    live = combo_weights(unblocked(seat.stages[0].before, seen ^ seat.known))
    kept = combo_weights(seat.stages[-1].kept)
    return [after if before else None for before, after in zip(live, kept, strict=True)]


def _combo_numbers(hands: Range) -> list[int]:
    return [number for number, weight in enumerate(combo_weights(hands)) if weight]


def streets_dealt(board: Board) -> dict[str, Board]:
    """Each street that a board has reached, and the board as it stood then."""
    return {street: board[:size] for street, size in STREET_CARDS.items() if size <= len(board)}


def classes_data(
    seat: Entrant, text: RangeText, game: Game, board: Board, others_cards: CardSet, board_note: str
) -> Record:
    """The classes, as a filter means them, of a seat's hands that reach the board's last street.

    `board_note` ends the caption, to say which board it is.
    """
    street = list(streets_dealt(board))[-1]
    earlier = [stage.kept for stage in seat.stages if STREET_CARDS[stage.street] < len(board)]
    unfiltered = seat.as_range(game) if seat.unfiltered is None else seat.unfiltered
    live = unblocked(earlier[-1] if earlier else unfiltered, others_cards)
    classes = Classes(game, board, weights_of(live).bits)
    ticks, also_kept = text.ticks(street, game)

    def row(name: str) -> Record:
        part = part_of(live, classes(name))
        share = part.weight / (live.weight or 1)
        return {
            "name": name,
            "tick": ticks.get(name, 0),
            "combos": _combo_numbers(part) if game.has_combos else [],
            "count": amount(part.weight),
            "percent": percent(share, 1),
            "share": share,
        }

    groups = zip(HEADINGS.values(), class_groups(game, len(board)), strict=True)
    noun = hand_noun(game.name) if live.weight == 1 else f"{hand_noun(game.name)}s"
    caption = f"Exact, of {amount(live.weight)} {noun} on the {street}{board_note}."
    if also_kept:
        caption += f" The filter also keeps {', '.join(also_kept)}."
    return {
        "groups": {heading: list(map(row, names)) for heading, names in groups},
        "caption": caption,
        "canFilter": not seat.known or bool(text.filters),
    }
